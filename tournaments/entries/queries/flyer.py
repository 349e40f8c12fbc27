"""What an event's page says before play starts."""

from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Round, SignUp, Tournament
from tournaments.places import places_on_offer


class Fee(NamedTuple):
    name: str  # Empty for the event's ordinary entry fee.
    amount: Decimal
    until: date | None = None

    @property
    def label(self) -> str:
        return self.name or _("Entry fee")


def all_fees(tournament: Tournament) -> list[Fee]:
    tiers = [
        Fee(tier["name"], Decimal(tier["amount"]), tier["until"] and date.fromisoformat(tier["until"]))
        for tier in tournament.fee_tiers
    ]
    return [Fee("", tournament.entry_fee), *tiers] if tournament.entry_fee else tiers


def fees_on_offer(tournament: Tournament) -> list[Fee]:
    return [fee for fee in all_fees(tournament) if fee.until is None or fee.until >= tournament.club.today()]


def days_of(tournament: Tournament) -> dict[date, list[tuple[int, datetime]]]:
    """The rounds that have a time, by day."""
    days = defaultdict(list)
    for number in sorted(set(Round.objects.filter(division__tournament=tournament).values_list("number", flat=True))):
        if at := tournament.time_of(number):
            days[at.astimezone(tournament.club.zone).date()].append((number, at))
    return dict(days)


def room_to_enter(tournament: Tournament) -> int | None:
    """How many more can enter, with a place or on the waiting list. None if there is no limit."""
    if tournament.most_waiting is None or (free := places_on_offer(tournament)) is None:
        return None
    return free + max(tournament.most_waiting - tournament.sign_ups.filter(state=SignUp.State.WAITING).count(), 0)
