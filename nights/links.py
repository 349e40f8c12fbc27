"""A night's links: the QR code's, through which anyone in the room can send in a game, and the weekly sheet's."""

from django.urls import reverse

from clubs.links import Signer
from nights.models import Night


def night_path(night: Night) -> str:
    return reverse("nights:phone", args=[night.pk, Signer().sign(night.subject, night.link_counter)])


def is_nights_link(night: Night, signature: str) -> bool:
    return Signer().accepts(signature, night.subject, night.link_counter)


def signed_sheet_path(night: Night) -> str:
    """It opens the sheet for whoever is given it, and only reads."""
    return reverse("nights:shared-sheet", args=[night.pk, Signer().sign(f"{night.subject}:sheet", night.link_counter)])


def weekly_sheet_path(night: Night) -> str:
    return reverse("nights:weekly-sheet", args=[night.pk]) if night.club.is_public else signed_sheet_path(night)


def is_sheets_link(night: Night, signature: str) -> bool:
    return Signer().accepts(signature, f"{night.subject}:sheet", night.link_counter)
