"""The night's QR link, through which anyone in the room can send in a game."""

from django.urls import reverse

from clubs.links import Signer
from nights.models import Night


def night_path(night: Night) -> str:
    return reverse("nights:phone", args=[night.pk, Signer().sign(night.subject, night.link_counter)])


def is_nights_link(night: Night, signature: str) -> bool:
    return Signer().accepts(signature, night.subject, night.link_counter)
