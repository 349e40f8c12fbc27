"""The register: a club's members as a table to sort and filter, and whose dues have run out."""

from collections.abc import Callable
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.db.models import Max, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from clubs.roster import memberships_of, roster_of
from text.names import LONGEST_NAME, fold
from web.sorting import alphabetical, by_name

# Higher apps add to these: the members' ratings, and the last day on which each app saw each of them.
# Each gives rows of a `player` and a value.
RATINGS: list[Callable[[Club], QuerySet[Any, tuple[UUID, int]]]] = []
SIGHTINGS: list[Callable[[Club], QuerySet[Any, tuple[UUID, date]]]] = []

AWAY_DAYS = 365
FEW_MEMBERS = 100  # Up to this many are looked up one by one, which is quicker than reading the whole club.
SORTED_BY = {
    "name": _("Name"),
    "rating": _("Rating"),
    "last_seen": _("Last seen"),
    "paid_until": _("Paid until"),
    "country": _("Country"),
    "birth_year": _("Birth year"),
}


class Group(NamedTuple):
    label: Any
    holds: Callable[[Any], object]


GROUPS = {
    "": Group(_("Everyone"), lambda member: True),
    "present": Group(_("Present members"), lambda member: not member.has_left),
    "paid": Group(_("Dues paid"), lambda member: member.paid_until and not member.has_lapsed),
    "lapsed": Group(_("Dues lapsed"), lambda member: member.has_lapsed and not member.has_left),
    "unpaid": Group(_("Never paid"), lambda member: not member.paid_until and not member.has_left),
    "away": Group(_("Not seen for a year"), lambda member: member.is_away and not member.has_left),
    "left": Group(_("Left the club"), lambda member: member.has_left),
}


class RegisterForm(forms.Form):
    search = forms.CharField(
        label=_("Find a member"), max_length=LONGEST_NAME, required=False, widget=forms.TextInput({"type": "search"})
    )
    show = forms.ChoiceField(
        label=_("Show"), choices=[(key, group.label) for key, group in GROUPS.items()], required=False
    )
    country = forms.CharField(label=_("Country"), max_length=60, required=False)
    born_from = forms.IntegerField(label=_("Born in or after"), required=False)
    born_until = forms.IntegerField(label=_("Born in or before"), required=False)
    sort = forms.ChoiceField(
        choices=[(sign + key, key) for key in SORTED_BY for sign in ("", "-")], required=False, widget=forms.HiddenInput
    )

    def choices(self) -> dict[str, Any]:
        """What cannot be read is left out, and the form says so."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


def register_of(
    club: Club,
    *,
    search: str = "",
    show: str = "",
    country: str = "",
    born_from: int | None = None,
    born_until: int | None = None,
    sort: str = "",
) -> list[Any]:
    """Memberships, each with `rating`, `last_seen`, `paid_until`, `has_lapsed`, `has_left` and `is_away`."""
    members = with_facts(club, roster_of(club, search))
    members = [member for member in members if GROUPS[show].holds(member) and fold(country) in fold(member.country)]
    if born_from:
        members = [member for member in members if member.birth_year and member.birth_year >= born_from]
    if born_until:
        members = [member for member in members if member.birth_year and member.birth_year <= born_until]
    return in_order(members, sort) if sort else members


def in_register(club: Club, player_id: UUID) -> Any:
    """One member, as `register_of` gives them."""
    return with_facts(club, [get_object_or_404(memberships_of(club), player=player_id)])[0]


def with_facts(club: Club, members: list[Any]) -> list[Any]:
    today = club.today()
    whose = Q(player__in=[member.player_id for member in members]) if len(members) <= FEW_MEMBERS else Q()
    ratings = dict(rating for source in RATINGS for rating in source(club).filter(whose))
    last_seen = dict(sorted(sighting for source in SIGHTINGS for sighting in source(club).filter(whose)))
    for member in members:
        member.rating, member.last_seen = ratings.get(member.player_id), last_seen.get(member.player_id)
        member.has_lapsed = member.paid_until is not None and member.paid_until < today
        member.has_left = member.left_on is not None and member.left_on <= today
        member.is_away = (today - (member.last_seen or member.joined_on or today)).days > AWAY_DAYS
    return members


def in_order(members: list[Any], sort: str) -> list[Any]:
    """A minus sign reverses it. Those with nothing in the column come last either way."""
    column = sort.removeprefix("-")
    texts: dict[str, Callable[[Any], Any]] = {
        "name": lambda member: by_name(member.player.full_name),
        "country": lambda member: member.country and alphabetical(member.country),
    }
    key = texts.get(column, attrgetter(column))
    filled = sorted(filter(key, members), key=key, reverse=sort.startswith("-"))
    return filled + [member for member in members if not key(member)]


class Heading(NamedTuple):
    label: Any
    sort: str  # What pressing it asks for.
    order: str  # How the table is sorted by it now, in ARIA's words.


def headings(sort: str) -> list[Heading]:
    return [
        Heading(label, f"-{key}" if sort == key else key, {key: "ascending", f"-{key}": "descending"}.get(sort, ""))
        for key, label in SORTED_BY.items()
    ]


def lapsed_members(club: Club, day: date) -> set[UUID]:
    """Those who have left by that day, or whose dues run out before it. Someone who never paid is a guest."""
    paid = club.dues.order_by().values("player").annotate(last=Max("until")).filter(last__lt=day)
    left = club.memberships.filter(left_on__lte=day)
    return {*paid.values_list("player", flat=True), *left.values_list("player", flat=True)}
