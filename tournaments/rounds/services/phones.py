"""Players' private links, and the results that come through them."""

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from clubs.models import User
from games.services.claims import ClaimState, submit_claim
from games.services.results import Outcome
from tournaments.locking import lock, lock_as_director, log
from tournaments.models import Entrant, Pairing, Tournament
from web.refusals import Conflict


@transaction.atomic
def claim_result(*, entrant: Entrant, pairing_id: int, score: int, against: int) -> ClaimState:
    """The caller has checked the entrant's link. The claim names its game, so it cannot land in another round."""
    if lock(entrant.division.tournament_id).finished_at:
        raise Conflict("finished", _("The tournament is finished. Please see the director."))
    pairing = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), pk=pairing_id).select_related("game").first()
    if pairing is None or pairing.game is None:
        raise Conflict("game_gone", _("Not saved: this game is no longer being played. Reload the page."))
    seat = int(pairing.second_id == entrant.pk)
    return submit_claim(
        game=pairing.game, seat=seat, outcome=Outcome.by_score([against, score] if seat else [score, against])
    )


@transaction.atomic
def revoke_link(*, actor: User, tournament: Tournament, entrant: Entrant | None) -> None:
    """With no entrant, the check-in tablet's link."""
    tournament = lock_as_director(actor, tournament)
    holder = Entrant.objects.filter(pk=entrant.pk) if entrant else Tournament.objects.filter(pk=tournament.pk)
    holder.update(link_counter=F("link_counter") + 1)
    log(actor, tournament, "link.revoked" if entrant else "tablet.revoked", about={"name": str(entrant)})


@transaction.atomic
def note_codes_printed(*, actor: User, tournament: Tournament, address: str) -> None:
    tournament = lock_as_director(actor, tournament)
    if address != tournament.printed_address:
        Tournament.objects.filter(pk=tournament.pk).update(printed_address=address)
        log(actor, tournament, "codes.printed", about={"address": address})
