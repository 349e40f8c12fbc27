"""The ratings that a club takes home when it leaves an association. The caller has checked permission."""

import json
import uuid
from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime
from uuid import UUID

from django.db.models import Max

from clubs.models import Club, Player
from games.models import Seat
from ratings.models import Adjustment, Period, Pool, Seed
from ratings.models.figures import read_state
from ratings.queries.joining import settled_in
from ratings.queries.ledger import Ledger, steps_of
from ratings.services.moving import held_in
from ratings.services.staleness import locked, queue_replay
from ratings.systems.interface import State


def carry_ratings_home(club: Club, left: Pool, own: Pool) -> None:
    """Each member goes on from their present rating. It is dated before the events that have yet to count."""
    left = locked(left.pk)
    states, at_home = Ledger.now(left).states, Ledger.now(locked(own.pk)).states
    members = [player for player in club.memberships.values_list("player", flat=True) if player.hex in states]
    settled = set(club.memberships.filter(settled_in(left)).values_list("player", flat=True))
    # Whoever had only a starting rating there keeps the rating that they have at home, or else starts from that one.
    Seed.objects.bulk_create(
        Seed(
            pool=own, player_id=player, rating=round(states[player.hex].rating), system=left.system, dated=club.today()
        )
        for player in members
        if player not in settled and player.hex not in at_home
    )
    carried = {player: states[player.hex] for player in members if player in settled}
    played = [date.fromordinal(int(state.day)) for state in carried.values() if state.day]
    last_at_home = own.periods.filter(is_withdrawn=False).aggregate(last=Max("played_on"))["last"]
    last_counted = max(filter(None, [*played, last_at_home]), default=club.today())
    dated = min([last_counted, *(period.played_on for period in held_in(left, club))])
    write_carried(club, left, own, dated, carried, at_home)
    queue_replay(own, club=club)


def write_carried(
    club: Club, left: Pool, own: Pool, dated: date, states: Mapping[UUID, State], at_home: Mapping[str, State]
) -> None:
    """Each count of games includes those that never left the club's own list."""
    seats = Seat.objects.filter(game__period_game__period__pool=own, game__period_game__period__played_on__lte=dated)
    games_at_home = Counter(seats.exclude(score=None).values_list("player", flat=True))
    periods = Period.objects.bulk_create(
        Period(pool=own, club=club, subject=f"{Period.CARRIED}{left.pk}:{uuid.uuid4()}", played_on=dated)
        for _player in states
    )
    adjustments = []
    for period, (player, state) in zip(periods, states.items(), strict=True):
        home = at_home.get(player.hex, state)
        whole = state._replace(
            games=max(state.games + games_at_home[player], home.games), day=max(state.day or 0, home.day or 0) or None
        )
        figures = {"rating": round(state.rating), "system": left.system, "exact": json.dumps(whole)}
        adjustments.append(Adjustment(period=period, player_id=player, **figures))
    Adjustment.objects.bulk_create(adjustments)


def carry_again(keep: Player, drop: Player, since: datetime) -> None:
    """When a merge is undone: a rating that was carried home for the two as one is worked out again for each."""
    carried = Adjustment.objects.filter(period__subject__startswith=Period.CARRIED, period__is_withdrawn=False)
    for adjustment in carried.filter(player=keep).select_related("period__club", "period__pool"):
        period, state = adjustment.period, read_state(adjustment.exact)
        left = Pool.objects.filter(pk=period.subject.split(":")[1]).first()
        if left is None or carried.filter(player=drop, period__pool=period.pool, period__played_on=period.played_on):
            continue  # Each had their own, from before the merge.
        ledger = Ledger.after(left, None, left.system)
        last_day = max(period.played_on, date.fromordinal(int(state.day or 1)))
        for step in steps_of(left.periods.filter(played_on__lte=last_day)):
            ledger.take(step)
        members = period.club.memberships.filter(player__in=[keep, drop]).values_list("player", flat=True)
        states = {player: ledger.states[player.hex] for player in members if player.hex in ledger.states}
        Period.objects.filter(pk=period.pk).update(is_withdrawn=True)
        write_carried(period.club, left, period.pool, period.played_on, states, {})
        queue_replay(period.pool, club=period.club)
