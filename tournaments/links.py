"""The private links of an event: each player's, each entry's, and the check-in tablet's."""

from typing import TypeVar

from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from clubs.links import DeadLink, Signer
from tournaments.models import Entrant, EntryGroup, SignUp, Tournament
from web.numbers import number_in

Keyed = TypeVar("Keyed", SignUp, EntryGroup)


def entrant_subject(entrant: Entrant) -> str:
    return f"entrant:{entrant.division.tournament_id}:{entrant.pk}"


def card_of(entrant: Entrant, signer: Signer) -> str:
    return entrant.card or f"{entrant.pk}/{signer.sign(entrant_subject(entrant), entrant.link_counter)}"


def phone_path(entrant: Entrant, signer: Signer) -> str:
    return reverse("tournaments:phone", args=card_of(entrant, signer).split("/"))


def entrant_by_link(entrant_id: int, signature: str) -> Entrant:
    card, signer = f"{entrant_id}/{signature}", Signer()
    found = Entrant.objects.select_related("player", "division__tournament__club").filter(
        Q(pk=entrant_id) | Q(card=card)
    )
    for entrant in found:
        if constant_time_compare(card, card_of(entrant, signer)):
            return entrant
    raise DeadLink


def tablet_path(tournament: Tournament) -> str:
    return reverse(
        "tournaments:tablet", args=[tournament.pk, Signer().sign(tournament.subject, tournament.link_counter)]
    )


def check_tablet_link(tournament: Tournament, signature: str) -> None:
    if tournament.finished_at or not Signer().accepts(signature, tournament.subject, tournament.link_counter):
        raise DeadLink


def sign_up_key(entry: SignUp | EntryGroup, signer: Signer | None = None) -> str:
    subject = f"{'sign-up' if isinstance(entry, SignUp) else 'entry-group'}:{entry.tournament_id}:{entry.pk}"
    return f"{entry.pk}-{(signer or Signer()).sign(subject, entry.link_counter)}"


def sign_up_path(entry: SignUp | EntryGroup, signer: Signer | None = None) -> str:
    route = "tournaments:entry" if isinstance(entry, SignUp) else "tournaments:entry-group"
    return reverse(route, args=[sign_up_key(entry, signer)])


def by_key(model: type[Keyed], key: str) -> Keyed:
    number = number_in(key.partition("-")[0], 10**15)
    found = model.objects.select_related("tournament__club").filter(pk=number or 0).first()
    if found is None or not constant_time_compare(key, sign_up_key(found)):
        raise DeadLink
    return found


def sign_up_by_key(key: str) -> SignUp:
    sign_up = by_key(SignUp, key)
    return (sign_up.leads_on and sign_up.folded_into) or sign_up


def group_by_key(key: str) -> EntryGroup:
    return by_key(EntryGroup, key)
