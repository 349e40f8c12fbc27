"""Players' private links, and the results that come through them."""

from datetime import date
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from clubs.doors import checked_already
from clubs.models import User
from games.hosts import game_gone
from games.scores import check_scores
from games.services.claims import MOST_CLAIMS, ClaimState, submit_claim, too_many_claims
from games.services.results import Outcome, changing_game
from tournaments.changes.door import changing, log, tell_tables
from tournaments.models import Entrant, Pairing, Tournament, Trait
from tournaments.rounds.services.fixtures import date_by_player
from web.refusals import Conflict


def claim_result(
    *, entrant: Entrant, pairing_id: int, score: int, against: int, played_on: date | None = None
) -> ClaimState:
    """The caller has checked the entrant's link. The claim names its game, so it cannot land in another round."""
    anywhere: dict[str, Any] = {"needs": None, "even_finished": True, "even_away": True}
    with changing(None, entrant.division.tournament, by=checked_already, only_results=True, **anywhere) as tournament:
        if tournament.finished_at:
            raise Conflict("finished", _("The tournament is finished. Please see the director."))
        pairing = (
            Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), pk=pairing_id).select_related("game").first()
        )
        if pairing is None or pairing.game is None:
            raise game_gone()
        if entrant.card or tournament.whereabouts:
            entrant.forwarded_claims.filter(is_refused=True).delete()  # They have been told of those.
        if tournament.whereabouts == Tournament.Whereabouts.LENT:
            return forward_claim(tournament, entrant, pairing, score, against)
        seat = int(pairing.second_id == entrant.pk)
        scores = [against, score] if seat else [score, against]
        if Trait.FIXTURES in tournament.traits:
            with changing_game(pairing.game) as locked:
                if not locked.is_settled:
                    date_by_player(tournament, pairing, played_on, entrant, scores)
        return submit_claim(game=pairing.game, seat=seat, outcome=Outcome.by_score(scores))


def forward_claim(tournament: Tournament, entrant: Entrant, pairing: Pairing, score: int, against: int) -> ClaimState:
    """Keep it for the laptop's next call. The laptop decides, as it would for a phone in the hall."""
    opponent = pairing.second if pairing.first_id == entrant.pk else pairing.first
    check_scores([str(entrant), str(opponent)], [score, against])
    own = entrant.forwarded_claims.filter(game_id=pairing.game_id or 0)
    if own.values_list("score", "against").last() != (score, against):
        if own.count() >= MOST_CLAIMS:
            raise too_many_claims()
        facts = {"game_id": pairing.game_id, "link_counter": entrant.link_counter, "score": score, "against": against}
        entrant.forwarded_claims.create(**facts)
        tell_tables(tournament, pairing.pk)
    return ClaimState.FORWARDED


def revoke_link(*, actor: User, tournament: Tournament, entrant: Entrant | None) -> None:
    """With no entrant, the check-in tablet's link."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if entrant:
            Entrant.objects.filter(pk=entrant.pk).update(link_counter=F("link_counter") + 1, card="")
        else:
            Tournament.objects.filter(pk=tournament.pk).update(link_counter=F("link_counter") + 1)
        log(actor, tournament, "link.revoked" if entrant else "tablet.revoked", about={"name": str(entrant)})


def note_codes_printed(*, actor: User, tournament: Tournament, address: str) -> None:
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if address != tournament.printed_address:
            Tournament.objects.filter(pk=tournament.pk).update(printed_address=address)
            log(actor, tournament, "codes.printed", about={"address": address})
