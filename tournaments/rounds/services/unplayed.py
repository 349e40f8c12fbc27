"""Rounds that count without a game."""

from collections.abc import Collection, Iterable

from tournaments.changes.following import settle_round
from tournaments.models import Entrant, Pairing, Round, Tournament, Unplayed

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


def settle_without_playing(
    tournament: Tournament, pairing: Pairing, first: Unplayed.Kind, second: Unplayed.Kind
) -> None:
    """Give each side of an open game its outcome. For other services, which have the door open and will log it."""
    pairing.is_forfeited = True
    pairing.save(update_fields=["is_forfeited"])
    Unplayed.scored(tournament, pairing.round, pairing.first_id, first).save()
    Unplayed.scored(tournament, pairing.round, pairing.second_id, second).save()
    settle_round(pairing.round)


def forfeit(tournament: Tournament, pairing: Pairing, *, absent: Collection[int]) -> None:
    first, second = (
        Unplayed.Kind.FORFEIT_LOSS if entrant_id in absent else Unplayed.Kind.FORFEIT_WIN
        for entrant_id in (pairing.first_id, pairing.second_id)
    )
    settle_without_playing(tournament, pairing, first, second)
