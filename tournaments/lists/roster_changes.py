"""What a list of people says of members that differs from what the club has."""

import re
from collections.abc import Collection, Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils.translation import gettext_noop

from clubs.member_forms import DetailsForm, DuesForm
from clubs.models import Club
from tournaments.formats.events import FilePlayer, Reading
from tournaments.formats.layouts import DAYS, DETAILS
from tournaments.lists.kept import DetailChange

DETAIL_FIELDS = {
    name: (DetailsForm.base_fields | {"paid_until": DuesForm.base_fields["until"]})[name] for name in DETAILS
}
Details = dict[str, str]  # By field, as text.


def as_text(value: object) -> str:
    return "" if value is None else str(value)


def phone_key(phone: str) -> str:
    """The same for a number that a spreadsheet has stripped of its spaces and its leading zero."""
    return re.sub(r"\D", "", phone).lstrip("0")


def drop_unusable_details(reading: Reading) -> None:
    """Each must pass as it would on a member's page. The director is told of those that do not."""
    for person in reading.people:
        for name, text in list(person.details.items()):
            try:
                if name in DAYS and not text[:4].isdigit():  # The reader made no date of it.
                    raise ValidationError("")
                person.details[name] = as_text(DETAIL_FIELDS[name].clean(text))
            except ValidationError:
                del person.details[name]
                reading.note(gettext_noop("this text is left out: %(text)s"), person.line, text=text[:60])


def present_details(club: Club, players: Collection[str]) -> dict[str, Details]:
    """By player's id."""
    paid = dict(club.dues.order_by().values_list("player").annotate(Max("until")))
    members = club.memberships.filter(is_erased=False).values("player", *(set(DETAILS) - {"paid_until"}))
    return {
        str(member["player"]): {name: as_text(member.get(name)) for name in DETAILS}
        | {"paid_until": as_text(paid.get(member["player"]))}
        for member in members
        if str(member["player"]) in players
    }


def changes_to(present: Details, person: FilePlayer) -> dict[str, tuple[str, str]]:
    """Before and after, by field. An empty cell erases nothing, and dues that are paid stay paid."""
    changes = {name: (present[name], text) for name, text in person.details.items() if text != present[name]}
    if "paid_until" in changes and changes["paid_until"][1] < changes["paid_until"][0]:
        del changes["paid_until"]
    if "phone" in changes and changes["phone"][1] == phone_key(changes["phone"][0]):
        del changes["phone"]
    after = present | person.details
    if after["left_on"] and after["left_on"] < after["joined_on"]:  # The club's date gives way to the list's.
        changes |= {name: (present[name], "") for name in ("joined_on", "left_on") if name not in person.details}
    return changes


def told_changes(present: Mapping[str, Details], pk: str, name: str, person: FilePlayer) -> Iterable[DetailChange]:
    for field, (before, after) in changes_to(present[pk], person).items() if pk in present else ():
        yield {"name": name, "field": field, "label": str(DETAIL_FIELDS[field].label), "before": before, "after": after}
