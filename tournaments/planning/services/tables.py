"""Which table each game is played at."""

import itertools
from collections.abc import Iterator, Sequence

from django.db.models import Count, Q

from tournaments.changes.door import Change
from tournaments.models import Entrant, Pairing, Round, Tournament
from tournaments.planning.queries.pairing_input import pairing_input, stored_input


def unavailable(tournament: Tournament, round_: Round, *, with_drafts: bool = True) -> set[int]:
    others = Pairing.objects.filter(round__division__tournament=tournament).exclude(round__division=round_.division)
    in_use = others.filter(Q(round__number=round_.number) | ~Q(round__state=Round.State.CLOSED))
    if not with_drafts:
        in_use = in_use.exclude(round__state=Round.State.DRAFT)
    return {*in_use.order_by().values_list("table", flat=True).distinct(), *tournament.tables_out_of_use}


def fixed_tables(tournament: Tournament) -> dict[int, int]:
    entrants = Entrant.objects.filter(division__tournament=tournament, is_withdrawn=False)
    return {pk: table for pk, table in entrants.exclude(fixed_table=None).values_list("pk", "fixed_table") if table}


def free_tables(tournament: Tournament, round_: Round, taken: set[int] | None = None) -> Iterator[int]:
    """A division's tables follow those of the divisions above it, passing over any that is used or kept for someone."""
    above = tournament.divisions.filter(position__lt=round_.division.position)
    sizes = above.annotate(size=Count("entrants", filter=Q(entrants__is_withdrawn=False))).values_list(
        "size", flat=True
    )
    kept = {*fixed_tables(tournament).values(), *tournament.tables_out_of_use}
    # Those above need a table for each game that is not at a fixed one.
    fixed_above = Entrant.objects.filter(division__in=above, is_withdrawn=False).exclude(fixed_table=None).count()
    needed = sum(size // 2 for size in sizes) - (fixed_above + 1) // 2
    ordinary = (table for table in itertools.count(1) if table not in kept)
    taken = unavailable(tournament, round_) if taken is None else taken
    return (table for table in itertools.islice(ordinary, max(needed, 0), None) if table not in taken)


def tables_for(
    tournament: Tournament, round_: Round, games: Sequence[tuple[int, int]], ranking: Sequence[int], taken: set[int]
) -> list[int]:
    """Fixed tables first, the better-placed player's if both have one; then the others in order."""
    fixed, taken = fixed_tables(tournament), set(taken)
    game_of = {player: at for at, game in enumerate(games) for player in game}
    chosen: dict[int, int] = {}
    for player in ranking:
        if player in fixed and player in game_of and game_of[player] not in chosen and fixed[player] not in taken:
            chosen[game_of[player]] = fixed[player]
            taken.add(fixed[player])
    free = free_tables(tournament, round_, taken)
    return [chosen.get(at) or next(free) for at in range(len(games))]


def seat_drafts_again(change: Change) -> None:
    """Each draft keeps its games, and gets the tables that it would get now."""
    if not (change.wrote(Pairing, Entrant) or change.changed("tables_out_of_use")):
        return
    tournament, moved = change.tournament, []
    drafted: set[int] = set()
    drafts = Round.objects.filter(division__tournament=tournament, state=Round.State.DRAFT)
    for round_ in drafts.select_related("division").order_by("division__position"):
        pairings = list(round_.pairings.order_by("pk"))
        ranking = [player.id for player in (stored_input(round_) or pairing_input(round_)).field]
        taken = unavailable(tournament, round_, with_drafts=False) | drafted
        tables = tables_for(tournament, round_, [(game.first_id, game.second_id) for game in pairings], ranking, taken)
        drafted.update(tables)
        for pairing, table in zip(pairings, tables, strict=True):
            if pairing.table != table:
                pairing.table = table
                moved.append(pairing)
    Pairing.objects.filter(pk__in=[pairing.pk for pairing in moved]).update(table=0)  # Two may exchange tables.
    Pairing.objects.bulk_update(moved, ["table"])
