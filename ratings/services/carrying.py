"""The ratings that a club takes home when it leaves an association. The caller has checked permission.

Each member's rating is carried over as it stood a year ago, and each change since then on its own date. So an event of
that year which counts at home later, because it waited or was sent in late, is rated in its place among the others.
The changes after it are then worked out again, as if the association had rated it too.
"""

import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from datetime import date, datetime, timedelta
from itertools import takewhile
from uuid import UUID

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from clubs.models import Club, Player
from games.models import Seat
from jobs.kinds import Attempt
from ratings.models import Adjustment, Period, Pool, Seed
from ratings.models.figures import read_state
from ratings.queries.joining import carried_from
from ratings.queries.ledger import Ledger, Milepost, histories_in
from ratings.services.moving import held_in
from ratings.services.staleness import locked, queue_replay
from ratings.systems.interface import State

CHANGE_BY_CHANGE = timedelta(366)
HOW_IT_RATES = ("system", "club_rules")
History = list[Milepost]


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
        if history[-1].day.toordinal() >= played_at_home.get(player.hex, 0)
    }
    # What counts at home already is in the association's ratings, or was left out of them, so it must come first.
    last_at_home = own.periods.filter(is_withdrawn=False).aggregate(last=Max("played_on"))["last"] or date.min
    waiting = [period.played_on for period in held_in(left, club)]
    start = min([max(club.today() - CHANGE_BY_CHANGE, last_at_home), *waiting])
    carry_seeds(left, own, [player for player in members if player.hex not in at_home], histories, start)
    store(adjustments_for(club, left, own, histories, min(last_at_home, start), start))
    # An event of today that the association has not rated yet may be played after the club has left.
    last = max([club.today() - timedelta(1), *(history[-1].day for history in histories.values())])
    own.carried[str(left.pk)] = {
        "players": [player.hex for player in histories],
        "until": last.isoformat(),
        "last_period": Period.objects.aggregate(last=Max("pk"))["last"] or 0,
        "left_at": timezone.now().isoformat(),
        "held": list(left.periods.exclude(hold="").exclude(club=club).values_list("subject", flat=True)),
        **{name: getattr(left, name) for name in HOW_IT_RATES},
    }
    own.save(update_fields=["carried"])
    queue_replay(own, club=club)


def carry_seeds(left: Pool, own: Pool, players: Iterable[UUID], histories: Mapping[UUID, History], start: date) -> None:
    """Whoever had not played by the `start` begins from the association's starting rating."""
    new = [player for player in players if player not in histories or histories[player][0].day > start]
    seeds = left.seeds.filter(player__in=new).values("player_id", "rating", "system", "dated")
    Seed.objects.bulk_create(Seed(pool=own, carried_from=left, **seed) for seed in seeds)


def steps_to_carry(
    history: History, seed: State | None, earliest: date, start: date, at_home: Collection[int]
) -> Iterator[tuple[date, State, str]]:
    """The state at the `start`, and then each later one, with what `Adjustment.previous` takes.

    The periods `at_home` are rated there, so their changes are not carried.
    """
    early = list(takewhile(lambda post: post.day <= start and post.period not in at_home, history))
    previous = json.dumps(seed) if seed else Adjustment.NEWCOMER
    if early:
        yield max(early[-1].day, earliest), early[-1].state, ""
        previous = json.dumps(early[-1].state)
    for post in history[len(early) :]:
        if post.period not in at_home:
            yield post.day, post.state, previous
        previous = json.dumps(post.state)


def adjustments_for(
    club: Club,
    left: Pool,
    own: Pool,
    histories: Mapping[UUID, History],
    earliest: date,
    start: date,
    at_home: Collection[int] = (),
) -> list[Adjustment]:
    """Each count of games includes those that never left the club's own list."""
    seats = Seat.objects.filter(game__period_game__period__pool=own, game__period_game__period__played_on__lte=earliest)
    games_at_home = Counter(seats.exclude(score=None).values_list("player", flat=True))
    seeds, adjustments = Ledger.after(left, None, left.system).states, []
    for player, history in histories.items():
        for day, state, previous in steps_to_carry(history, seeds.get(player.hex), earliest, start, at_home):
            period = Period(pool=own, club=club, subject=f"{Period.CARRIED}{left.pk}:{uuid.uuid4()}", played_on=day)
            exact = state if previous else state._replace(games=state.games + games_at_home[player])
            figures = {"rating": round(state.rating), "exact": json.dumps(exact), "previous": previous}
            adjustments.append(Adjustment(period=period, player_id=player, system=left.system, **figures))
    return adjustments


def store(adjustments: Sequence[Adjustment]) -> None:
    Period.objects.bulk_create(adjustment.period for adjustment in adjustments)
    Adjustment.objects.bulk_create(adjustments)


def until(last: date, histories: Mapping[UUID, History]) -> dict[UUID, History]:
    cut = {player: [post for post in history if post.day <= last] for player, history in histories.items()}
    return {player: history for player, history in cut.items() if history}


def standing(left: Pool, own: Pool) -> QuerySet[Period]:
    return carried_from(left, own).filter(is_withdrawn=False).select_related("adjustment")


def wholes_among(carried: Sequence[Period]) -> dict[UUID, Period]:
    """Each player's last rating that was carried whole, and not as a change. It makes their earlier ones history."""
    return {period.adjustment.player_id: period for period in carried if not period.adjustment.previous}


def since_each_whole(carried: Sequence[Period]) -> set[Period]:
    found, have_their_whole = set(), set()
    for period in reversed(carried):
        if period.adjustment.player_id not in have_their_whole:
            found.add(period)
        if not period.adjustment.previous:
            have_their_whole.add(period.adjustment.player_id)
    return found


def come_home_since(left: Pool, own: Pool) -> QuerySet[Period]:
    """The events that have begun to count on the club's own list since it left."""
    later = own.periods.filter(pk__gt=own.carried[str(left.pk)]["last_period"], is_withdrawn=False)
    return later.filter(adjustment=None)


def figures_in(adjustments: Iterable[Adjustment]) -> Counter[tuple[object, ...]]:
    """A whole rating's count of games is left out, as `correct` may keep the old one."""
    return Counter(
        (one.player_id, one.previous, one.period.played_on, one.exact)
        if one.previous
        else (one.player_id, read_state(one.exact).rating)
        for one in adjustments
    )


def correct(old: Adjustment, fresh: Adjustment) -> None:
    """A whole rating's count of games never grows, since any that the club has rated on the same day come after it."""
    state = read_state(fresh.exact)
    if not old.previous:
        state = state._replace(games=min(state.games, read_state(old.exact).games))
    old.rating, old.system, old.exact, old.previous = fresh.rating, fresh.system, json.dumps(state), fresh.previous
    old.save()


def place_of(adjustment: Adjustment) -> tuple[UUID, date | None]:
    """A fresh figure corrects one that has the same place. A whole rating stays on the day that it has."""
    return adjustment.player_id, adjustment.period.played_on if adjustment.previous else None


def counted_though_held(club: Club, left: Pool, own: Pool) -> list[Period]:
    """Holding one of the club's events, or one that it has counted, takes it only off the association's list."""
    taken = own.carried[str(left.pk)]
    never_counted = Q(subject__in=taken["held"], approved_at__lt=taken["left_at"])
    has_counted = Q(approved_at__isnull=False) & ~never_counted
    return list(left.periods.exclude(hold="").filter(Q(club=club) | has_counted, is_withdrawn=False))


def as_it_was_left(left: Pool, own: Pool) -> Pool:
    """A copy that is never saved. A club's list does not follow the association to another rating system."""
    pool, taken = copy(left), own.carried[str(left.pk)]
    for name in HOW_IT_RATES:
        if getattr(pool, name) != taken[name]:
            setattr(pool, name, taken[name])
            pool.stale_from = date.min
    return pool


def rewrite(club: Club, left: Pool, own: Pool, carried: Sequence[Period], players: Collection[UUID]) -> None:
    """Work out again what was carried for some players.

    Each figure is corrected where it stands, to keep its place among that day's events.
    """
    left = as_it_was_left(left, own)
    wholes, outdated = wholes_among(carried), since_each_whole(carried)
    days = [period.played_on for period in wholes.values()] or [date.min]
    clubs_events = left.periods.filter(club=club, is_withdrawn=False).values_list("played_on", flat=True)
    last = max([date.fromisoformat(own.carried[str(left.pk)]["until"]), *clubs_events])
    at_home = list(come_home_since(left, own).filter(played_on__range=(max(days), last)))
    histories = until(last, histories_in(left, players, [*counted_though_held(club, left, own), *at_home]))
    before, new = figures_in(period.adjustment for period in outdated), []
    afresh = adjustments_for(club, left, own, histories, min(days), max(days), {period.pk for period in at_home})
    if figures_in(afresh) == before:
        return
    by_place = defaultdict(list)
    for period in (period for period in carried if period in outdated):
        by_place[place_of(period.adjustment)].append(period)
    for fresh in afresh:
        if there := by_place[place_of(fresh)]:
            correct(there[0].adjustment, fresh)
            outdated.remove(there.pop(0))
        else:
            new.append(fresh)
    Period.objects.filter(pk__in=[period.pk for period in outdated]).update(is_withdrawn=True)
    store(new)
    queue_replay(own, club=club)


def carry_again(keep: Player, drop: Player, since: datetime) -> None:
    """When a merge is undone: a rating that was carried home for the two as one is worked out again for each."""
    carried = Period.objects.filter(subject__startswith=Period.CARRIED, is_withdrawn=False, adjustment__player=keep)
    for own_id, left_id in {(period.pool_id, period.carried_from) for period in carried}:
        own, left = locked(own_id), Pool.objects.filter(pk=left_id).first()
        if left is None or standing(left, own).filter(adjustment__player=drop).exists():
            continue  # Each had their own, from before the merge.
        theirs = list(standing(left, own).filter(adjustment__player=keep))
        club, start = theirs[0].club, date.min if theirs[0].adjustment.previous else theirs[0].played_on
        members = set(club.memberships.filter(player__in=[keep, drop]).values_list("player", flat=True))
        own.seeds.filter(carried_from=left, player__in=[keep, drop]).delete()
        unseeded = members - set(own.seeds.values_list("player", flat=True))
        carry_seeds(left, own, unseeded, until(theirs[-1].played_on, histories_in(left, members)), start)
        rewrite(club, left, own, theirs, members)
        queue_replay(own, club=club)


def carry_afresh(attempt: Attempt) -> None:
    with attempt.finishing():
        left, club = locked(attempt.payload["pool"]), Club.objects.get(pk=attempt.payload["club"])
        for own in club.own_pools.all():
            if taken := own.carried.get(str(left.pk)):
                # Someone whose only event there was made unrated has nothing carried, until it is rated again.
                carried = list(standing(left, own))
                players = {*map(UUID, taken["players"]), *(period.adjustment.player_id for period in carried)}
                rewrite(club, left, locked(own.pk), carried, players)
