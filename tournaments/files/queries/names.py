"""The names in an upload, and the members that they could mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from uuid import UUID

from django.db.models import Max

from clubs.matching import Matches, match_names, spoken
from clubs.models import Club
from clubs.particulars import particulars_of
from games.models import Seat
from text.likeness import MOST_CANDIDATES
from text.name_forms import familiar_forms
from text.names import LONGEST_NAME, name_key
from tournaments.formats.events import FileEvent, FilePlayer, Reading
from tournaments.lists.kept import NameInDoubt, OfferedMember
from tournaments.lists.roster_changes import phone_key, present_details


def names_of(people: Sequence[FilePlayer]) -> list[str]:
    """In speaking order. Two of one name in a list are two people, so the second is numbered."""
    seen: Counter[str] = Counter()
    names = []
    for name in (spoken(person.name) for person in people):
        seen[key := name_key(name)] += 1
        names.append(name if seen[key] == 1 else f"{name[: LONGEST_NAME - 10]} ({seen[key]})")
    return names


def everyone_in(events: Iterable[FileEvent], people: Sequence[FilePlayer]) -> dict[str, tuple[str, FilePlayer]]:
    """By name in lower case: the name, and its first appearance, or its first with a rating."""
    found: dict[str, tuple[str, FilePlayer]] = {}
    for group in (people, *(division.people for event in events for division in event.divisions)):
        for name, person in zip(names_of(group), group, strict=True):
            if (key := name_key(name)) not in found or (person.rating and not found[key][1].rating):
                found[key] = name, person
    return found


def numbers_in(details: Mapping[str, str]) -> list[str]:
    numbers = (part.strip().lstrip("#0").upper() for part in re.split("[,;]", details.get("federation_numbers", "")))
    return [number for number in numbers if re.search(r"\d", number)]


def marks_of(details: Mapping[str, str]) -> list[str]:
    """What hardly two people share: a membership number, or a phone with an address. A family may share either one."""
    marks = numbers_in(details)
    if details.get("phone") and details.get("email"):
        marks.append(f"{phone_key(details['phone'])} {details['email'].lower()}")
    return marks


def may_be_another(listed: Mapping[str, str], member: Mapping[str, str]) -> bool:
    """Whether a row differs from a member in two of number, address and phone, and agrees in none."""
    own, theirs = (
        [set(numbers_in(one)), {one.get("email", "").lower()} - {""}, {phone_key(one.get("phone", ""))} - {""}]
        for one in (listed, member)
    )
    differences = [one.isdisjoint(other) for one, other in zip(own, theirs, strict=True) if one and other]
    return len(differences) > 1 and all(differences)


def doubt_namesakes(club: Club, people: Sequence[FilePlayer], matches: Matches) -> None:
    """A newcomer with a member's name must not take that member's place."""
    listed = {name: person for name, person in zip(names_of(people), people, strict=True) if person.details}
    present = present_details(club, set(matches.sure.values())) if listed else {}
    for name, person in listed.items():
        member = present.get(matches.sure.get(name_key(name), ""))
        if member and may_be_another(person.details, member):
            matches.near[name] = [matches.sure.pop(name_key(name))]


def offer_full_forms(names: Sequence[str], reading: Reading, matches: Matches) -> None:
    """A club's own book uses several forms of one name, so a member who is in it in full is offered too.

    A surname alone is no sign of a member who stands beside the name in one list or division.
    """
    groups: dict[str, set[int]] = defaultdict(set)  # By a member's id, or else by the name's key.
    divisions = (division.people for event in reading.events for division in event.divisions)
    for at, people in enumerate((reading.people, *divisions) if names and matches.full_names else ()):
        for key in map(name_key, names_of(people)):
            groups[matches.sure.get(key, key)].add(at)
    members = {pk: name for pk, name in matches.full_names.items() if pk not in matches.origins}
    found = familiar_forms(names, members, lambda name, pk: groups[name_key(name)].isdisjoint(groups[pk]))
    for name, offered in found.items():
        matches.near[name] = list(dict.fromkeys([*matches.near.get(name, ()), *offered]))


def matches_for(club: Club, everyone: Mapping[str, tuple[str, FilePlayer]], reading: Reading) -> Matches:
    """A row under another name may yet be the member whose number it has."""
    names = [name for name, _person in everyone.values()]
    numbered = [(name, spoken(one.name)) for name, one in everyone.values() if name != spoken(one.name)]
    is_official = bool(reading.federation)
    matches = match_names(club, names, any_order=is_official, in_full=is_official, repeated=list(chain(*numbered)))
    if not reading.federation:
        doubt_namesakes(club, reading.people, matches)
        offer_full_forms([name for name in names if name_key(name) not in matches.sure], reading, matches)
    unsure = [
        (name, marks)
        for name, person in zip(names_of(reading.people), reading.people, strict=True)
        if name_key(name) not in matches.sure and (marks := marks_of(person.details))
    ]
    holders, taken = defaultdict(list), set(matches.sure.values())
    members = club.memberships.filter(is_erased=False).values("player", "federation_numbers", "phone", "email")
    for member in members.order_by("pk") if unsure else ():
        pk = str(member["player"])
        for mark in marks_of({field: str(value) for field, value in member.items()}) if pk not in taken else ():
            holders[mark].append(pk)
    for name, marks in unsure:
        if found := [pk for mark in marks for pk in holders.get(mark, ())][:MOST_CANDIDATES]:
            matches.near[name] = list(dict.fromkeys([*found, *matches.near.get(name, ())]))
    return matches


def doubts_in(club: Club, matches: Matches) -> list[NameInDoubt]:
    """The names that could be a member's, and what the club knows of each such member."""
    offered = {UUID(pk) for near in matches.near.values() for pk in near}
    seats = Seat.objects.filter(player__in=offered).order_by().values_list("player")
    last_played = {str(pk): day.isoformat() for pk, day in seats.annotate(Max("game__played_on"))}
    particulars = particulars_of(club, offered)

    def member(pk: str) -> OfferedMember:
        known = particulars.get(UUID(pk), "")
        return {"id": pk, "name": matches.label(pk), "particulars": known, "last_played": last_played.get(pk)}

    return [{"name": name, "members": list(map(member, near))} for name, near in matches.near.items()]
