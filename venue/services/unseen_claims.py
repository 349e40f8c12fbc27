"""Keeping the scores that phones sent to the home, when a laptop goes on with its own copy after a recall."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from clubs.models import Player
from games.models import Claim
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.repairs.identity import entrant_for
from venue.models import Loan
from venue.services.claims import note_refused, waiting

NO_GAME = 0


class SeatInRound(NamedTuple):
    """A player's seat at a game, as two sites know it even if each paired the round for itself."""

    round: int
    player: UUID
    opponent: UUID


def places_in(tournament: Tournament) -> dict[SeatInRound, tuple[int, int, Entrant]]:
    """The game, seat and entrant of each."""
    pairings = Pairing.objects.filter(round__division__tournament=tournament).select_related("first", "second", "round")
    return {
        SeatInRound(one.round.number, own.player_id, other.player_id): (one.game_id, seat, own)
        for one in pairings
        for seat, (own, other) in enumerate([(one.first, one.second), (one.second, one.first)])
        if one.game_id
    }


def claims_from_phones(tournament: Tournament) -> dict[tuple[SeatInRound, int, int], datetime]:
    """When each score and opponent's score was sent, whether it has been taken or still waits for the laptop."""
    places = places_in(tournament)
    by_seat = {(game, seat): place for place, (game, seat, _entrant) in places.items()}
    by_entrant = {(game, entrant.pk): place for place, (game, _seat, entrant) in places.items()}
    found = {}
    for claim in Claim.objects.filter(game__pairing__round__division__tournament=tournament):
        if claim.seat is not None and (place := by_seat.get((claim.game_id, claim.seat))):
            found[place, claim.scores[claim.seat], claim.scores[1 - claim.seat]] = claim.at
    for sent in waiting(tournament):
        if place := by_entrant.get((sent.game_id, sent.entrant_id)):
            found[place, sent.score, sent.against] = sent.at
    return found


@contextmanager
def keeping_claims(loan: Loan) -> Iterator[None]:
    """Around storing a loan's first copy. After a recall, the laptop is sent the claims that it never saw."""
    before = claims_from_phones(loan.event)
    yield
    after, places = claims_from_phones(loan.event), places_in(loan.event)
    waiting(loan.event).exclude(game_id__in=[game for game, _seat, _entrant in places.values()]).delete()
    for (place, score, against), at in before.items():
        # One for a game that the laptop does not have goes too, so that the desk and the phone hear of its refusal.
        game, _seat, entrant = places.get(place) or (NO_GAME, 0, entrant_for(loan.event, Player(pk=place.player)))
        if entrant is None:
            note_refused(loan, str(Player.objects.get(pk=place.player)), score, against)
        elif (place, score, against) not in after:
            facts = {"game_id": game, "score": score, "against": against, "at": at}
            entrant.forwarded_claims.create(link_counter=entrant.link_counter, **facts)
