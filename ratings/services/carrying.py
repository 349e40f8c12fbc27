"""The ratings that a club takes home when it leaves an association. The caller has checked permission.

Each member's rating is carried over as it stood a year ago, and each change since then on its own date. So an event of
that year which counts at home later, because it waited or was sent in late, is rated in its place among the others.
"""

import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from uuid import UUID

from django.db.models import Max

from clubs.models import Club, Player
from games.models import Game, Seat
from jobs.kinds import Attempt
from jobs.services import queue
from ratings.models import Adjustment, Period, Pool, Seed
from ratings.models.figures import read_state
from ratings.queries.joining import carried_from
from ratings.queries.ledger import Ledger, histories_in
from ratings.services.moving import held_in
from ratings.services.staleness import locked, queue_replay
from ratings.systems.interface import State

CARRY_AFRESH = "ratings.carry_afresh"
CHANGE_BY_CHANGE = timedelta(366)
History = list[tuple[date, State]]


def carry_ratings_home(club: Club, left: Pool, own: Pool) -> None:
    """Each member goes on from their present rating."""
    left = locked(left.pk)
    states, at_home = Ledger.now(left).states, Ledger.now(locked(own.pk)).states
    members = [player for player in club.memberships.values_list("player", flat=True) if player.hex in states]
    played_at_home = {player: state.day or 0 for player, state in at_home.items()}
    # Someone who has played at home since, in games that the association left out, goes on from those.
    histories = {
        player: history
        for player, history in histories_in(left, members).items()
        if history[-1][0].toordinal() >= played_at_home.get(player.hex, 0)
    }
    # Whoever had only a starting rating there keeps the rating that they have at home, or else starts from that one.
    Seed.objects.bulk_create(
        Seed(
            pool=own, player_id=player, rating=round(states[player.hex].rating), system=left.system, dated=club.today()
        )
        for player in members
        if player not in histories and player.hex not in at_home
    )
    # What counts at home already is in the association's ratings, or was left out of them, so it must come first.
    last_at_home = own.periods.filter(is_withdrawn=False).aggregate(last=Max("played_on"))["last"] or date.min
    waiting = [period.played_on for period in held_in(left, club)]
    start = min([max(club.today() - CHANGE_BY_CHANGE, last_at_home), *waiting])
    write_carried(club, left, own, histories, min(last_at_home, start), start)
    queue_replay(own, club=club)


def steps_to_carry(history: History, earliest: date, start: date) -> Iterator[tuple[date, State, State | None]]:
    """The state at the `start`, or else the first, and then each later one with the one that it followed."""
    first = max(sum(day <= start for day, _state in history) - 1, 0)
    day, state = history[first]
    yield max(day, earliest), state, None
    for (_day, previous), (day, state) in pairwise(history[first:]):
        yield day, state, previous


def write_carried(
    club: Club, left: Pool, own: Pool, histories: Mapping[UUID, History], earliest: date, start: date
) -> None:
    """Each count of games includes those that never left the club's own list."""
    seats = Seat.objects.filter(game__period_game__period__pool=own, game__period_game__period__played_on__lte=earliest)
    games_at_home = Counter(seats.exclude(score=None).values_list("player", flat=True))
    adjustments, periods = [], []
    for player, history in histories.items():
        for day, state, previous in steps_to_carry(history, earliest, start):
            periods.append(
                Period(pool=own, club=club, subject=f"{Period.CARRIED}{left.pk}:{uuid.uuid4()}", played_on=day)
            )
            exact = state if previous else state._replace(games=state.games + games_at_home[player])
            figures = {"exact": json.dumps(exact), "previous": json.dumps(previous) if previous else ""}
            adjustments.append(
                Adjustment(
                    period=periods[-1], player_id=player, rating=round(state.rating), system=left.system, **figures
                )
            )
    Period.objects.bulk_create(periods)
    Adjustment.objects.bulk_create(adjustments)


def carry_again(keep: Player, drop: Player, since: datetime) -> None:
    """When a merge is undone: a rating that was carried home for the two as one is worked out again for each."""
    carried = Period.objects.filter(subject__startswith=Period.CARRIED, is_withdrawn=False, adjustment__player=keep)
    for own_id, left_id in {(period.pool_id, period.subject.split(":")[1]) for period in carried}:
        own, left = locked(own_id), Pool.objects.filter(pk=left_id).first()
        if left is None or carried_from(left, own).filter(is_withdrawn=False, adjustment__player=drop).exists():
            continue  # Each had their own, from before the merge.
        theirs = list(carried_from(left, own) & carried)
        club, first, last = theirs[0].club, theirs[0].played_on, theirs[-1].played_on
        members = list(club.memberships.filter(player__in=[keep, drop]).values_list("player", flat=True))
        histories = {
            player: until_leaving
            for player, history in histories_in(left, members).items()
            if (until_leaving := [(day, state) for day, state in history if day <= last])
        }
        Period.objects.filter(pk__in=[period.pk for period in theirs]).update(is_withdrawn=True)
        write_carried(club, left, own, histories, first, first)
        queue_replay(own, club=club)


def follow_correction(game: Game) -> None:
    """A club that has left still corrects its own games, and its own list must follow."""
    if game.revision > 1 and Period.objects.filter(club=game.club_id, subject__startswith=Period.CARRIED).exists():
        for pool in Pool.objects.filter(periods__games__game=game).exclude(club=game.club_id):
            queue(CARRY_AFRESH, {"pool": pool.pk, "club": str(game.club_id)}, club_id=game.club_id)


def with_new_figures(carried: Sequence[Adjustment], history: History) -> Iterator[Adjustment]:
    """One player's, since their last whole rating. They stay as they are unless the history has the same dates."""
    first = max((at for at, adjustment in enumerate(carried) if not adjustment.previous), default=0)
    whole, *changes = carried[first:]
    states = [step for step in history if step[0] <= carried[-1].period.played_on][-len(changes) - 1 :]
    if not states or [day for day, _state in states[1:]] != [change.period.played_on for change in changes]:
        return
    previous = None
    for adjustment, (_day, state) in zip([whole, *changes], states, strict=True):
        exact = state if previous else state._replace(games=read_state(whole.exact).games)
        adjustment.rating, adjustment.exact = round(state.rating), json.dumps(exact)
        adjustment.previous, previous = json.dumps(previous) if previous else "", state
        yield adjustment


def carry_afresh(attempt: Attempt) -> None:
    with attempt.finishing():
        left = locked(attempt.payload["pool"])
        for own in Pool.objects.filter(club=attempt.payload["club"]).exclude(pk=left.pk):
            periods = carried_from(left, own).filter(is_withdrawn=False)
            carried: dict[UUID, list[Adjustment]] = defaultdict(list)
            found = Adjustment.objects.filter(period__in=periods, system=left.system).select_related("period")
            for adjustment in found.order_by("period__played_on", "period"):
                carried[adjustment.player_id].append(adjustment)
            histories = histories_in(left, list(carried)) if carried else {}
            if fresh := [one for player in histories for one in with_new_figures(carried[player], histories[player])]:
                Adjustment.objects.bulk_update(fresh, ["rating", "exact", "previous"], batch_size=200)
                queue_replay(own, club=own.club)
