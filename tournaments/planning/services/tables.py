"""Which table each game is played at."""

import itertools
from collections.abc import Iterator, Sequence

from django.db.models import Count, Q

from tournaments.models import Entrant, Pairing, Round, Tournament
from tournaments.planning.queries.pairing_input import pairing_input, stored_input


def unavailable(tournament: Tournament, round_: Round) -> set[int]:
    others = Pairing.objects.filter(round__division__tournament=tournament).exclude(round__division=round_.division)
    in_use = others.filter(Q(round__number=round_.number) | ~Q(round__state=Round.State.CLOSED))
    return {*in_use.order_by().values_list("table", flat=True).distinct(), *tournament.tables_out_of_use}


def fixed_tables(tournament: Tournament) -> dict[int, int]:
    entrants = Entrant.objects.filter(division__tournament=tournament, is_withdrawn=False)
    return {pk: table for pk, table in entrants.exclude(fixed_table=None).values_list("pk", "fixed_table") if table}


def free_tables(tournament: Tournament, round_: Round) -> Iterator[int]:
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
    taken = unavailable(tournament, round_)
    return (table for table in itertools.islice(ordinary, max(needed, 0), None) if table not in taken)


def tables_for(
    tournament: Tournament, round_: Round, games: Sequence[tuple[int, int]], ranking: Sequence[int]
) -> list[int]:
    """Fixed tables first, the better-placed player's if both have one; then the others in order."""
    fixed, taken = fixed_tables(tournament), unavailable(tournament, round_)
    game_of = {player: at for at, game in enumerate(games) for player in game}
    chosen: dict[int, int] = {}
    for player in ranking:
        if player in fixed and player in game_of and game_of[player] not in chosen and fixed[player] not in taken:
            chosen[game_of[player]] = fixed[player]
            taken.add(fixed[player])
    free = free_tables(tournament, round_)
    return [chosen.get(at) or next(free) for at in range(len(games))]


def seat_draft_again(tournament: Tournament, round_: Round, ranking: Sequence[int]) -> None:
    """Keep a draft's games, and give them the tables that they would get now."""
    pairings = list(round_.pairings.order_by("pk"))
    tables = tables_for(tournament, round_, [(game.first_id, game.second_id) for game in pairings], ranking)
    moved = []
    for pairing, table in zip(pairings, tables, strict=True):
        if pairing.table != table:
            pairing.table = table
            moved.append(pairing)
    Pairing.objects.bulk_update(moved, ["table"])


def seat_drafts_again(tournament: Tournament) -> None:
    drafts = Round.objects.filter(division__tournament=tournament, state=Round.State.DRAFT)
    Pairing.objects.filter(round__in=drafts).update(table=0)  # So that one draft's old tables do not block another.
    for round_ in drafts.select_related("division").order_by("division__position"):
        situation = stored_input(round_) or pairing_input(round_)
        seat_draft_again(tournament, round_, [player.id for player in situation.field])
