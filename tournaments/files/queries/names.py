"""The names in an upload, and the members that they could mean."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Max

from clubs.matching import Matches, spoken
from games.models import Seat
from text.names import LONGEST_NAME, name_key
from tournaments.formats.events import FileEvent, FilePlayer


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


def doubts_in(matches: Matches) -> list[dict[str, Any]]:
    """The names that could be a member's, and when each such member last played."""
    doubts: list[dict[str, Any]] = [
        {"name": name, "members": [{"id": pk, "name": matches.label(pk)} for pk in near]}
        for name, near in matches.near.items()
    ]
    offered = [member for doubt in doubts for member in doubt["members"]]
    seats = Seat.objects.filter(player__in={member["id"] for member in offered}).order_by().values_list("player")
    last_played = {str(pk): day.isoformat() for pk, day in seats.annotate(Max("game__played_on"))}
    for member in offered:
        member["last_played"] = last_played.get(member["id"])
    return doubts
