"""Rounds that count without a game."""

from collections.abc import Collection, Iterable

from tournaments.models import Entrant, Pairing, Round, Tournament, Unplayed
from tournaments.rounds.services.results import settle_round

MISSED_KINDS: dict[str, Unplayed.Kind] = {
    Entrant.Missed.FORFEIT: Unplayed.Kind.FORFEIT_LOSS,
    Entrant.Missed.BYE: Unplayed.Kind.BYE,
}


def count_missed(tournament: Tournament, missed: Iterable[tuple[Round, Entrant, str]]) -> None:
    """In a bracket a missed round counts as nothing, since a bye there takes its holder to the next stage."""
    Unplayed.objects.bulk_create(
        Unplayed.scored(tournament, round_, entrant.pk, MISSED_KINDS[missed_as])
        for round_, entrant, missed_as in missed
        if missed_as in MISSED_KINDS and not round_.knocks_out(entrant.pk)
    )


def forfeit(tournament: Tournament, pairing: Pairing, *, absent: Collection[int]) -> None:
    """Settle an open game against those absent. For other services, which hold the lock and will log it."""
    pairing.is_forfeited = True
    pairing.save(update_fields=["is_forfeited"])
    for entrant_id in (pairing.first_id, pairing.second_id):
        kind = Unplayed.Kind.FORFEIT_LOSS if entrant_id in absent else Unplayed.Kind.FORFEIT_WIN
        Unplayed.scored(tournament, pairing.round, entrant_id, kind).save()
    settle_round(pairing.round)
