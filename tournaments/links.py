"""The private links of an event: each player's, and the check-in tablet's."""

from django.urls import reverse

from clubs.links import DeadLink, Signer
from tournaments.models import Entrant, Tournament


def entrant_subject(entrant: Entrant) -> str:
    return f"entrant:{entrant.division.tournament_id}:{entrant.pk}"


def phone_path(entrant: Entrant, signer: Signer) -> str:
    return reverse("tournaments:phone", args=[entrant.pk, signer.sign(entrant_subject(entrant), entrant.link_counter)])


def entrant_by_link(entrant_id: int, signature: str) -> Entrant:
    entrant = Entrant.objects.select_related("player", "division__tournament__club").filter(pk=entrant_id).first()
    if entrant is None or not Signer().accepts(signature, entrant_subject(entrant), entrant.link_counter):
        raise DeadLink
    return entrant


def tablet_path(tournament: Tournament) -> str:
    return reverse(
        "tournaments:tablet", args=[tournament.pk, Signer().sign(tournament.subject, tournament.link_counter)]
    )


def check_tablet_link(tournament: Tournament, signature: str) -> None:
    if tournament.finished_at or not Signer().accepts(signature, tournament.subject, tournament.link_counter):
        raise DeadLink
