"""What an event's page says before play starts."""

from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext as _

from games.rule_descriptions import PRESET_NAMES
from tournaments.entries.queries.places import playing
from tournaments.models import Division, Entrant, Prize, Round, Tournament
from tournaments.setup.queries.divisions import rules_of, word_list_of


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


class DivisionFacts(NamedTuple):
    division: Division
    rounds: int
    rules: str
    word_list: str
    entrants: list[Entrant]  # The strongest first.
    prizes: list[Prize]


def divisions_of(tournament: Tournament) -> list[DivisionFacts]:
    fields = defaultdict(list)
    entrants = playing(tournament).select_related("player")
    for entrant in sorted(entrants, key=lambda entrant: entrant.seeding):
        fields[entrant.division_id].append(entrant)
    divisions = tournament.divisions.annotate(planned=Count("rounds")).order_by("position")
    return [
        DivisionFacts(
            division,
            division.planned,
            (rules := rules_of(division)).name or str(PRESET_NAMES[rules.preset]),
            word_list_of(division),
            fields[division.pk],
            list(division.prizes.all()),
        )
        for division in divisions.select_related("rules", "pool").prefetch_related("prizes")
    ]


def days_of(tournament: Tournament) -> dict[date, list[tuple[int, datetime]]]:
    """The rounds that have a time, by day."""
    days = defaultdict(list)
    for number in sorted(set(Round.objects.filter(division__tournament=tournament).values_list("number", flat=True))):
        if at := tournament.time_of(number):
            days[at.astimezone(tournament.club.zone).date()].append((number, at))
    return dict(days)
