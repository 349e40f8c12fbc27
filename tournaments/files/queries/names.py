"""The names in an upload, and the members that they could mean."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import Max
from rapidfuzz import fuzz, process

from clubs.models import Club, Player
from games.models import Seat
from text.names import LONGEST_NAME, fold, name_key, speaking_order
from tournaments.formats.events import FileEvent, FilePlayer

MOST_CANDIDATES, LIKENESS = 5, 85
NAMESAKE = re.compile(r" \(\d+\)$")


@lru_cache(maxsize=8192)
def spoken(name: str) -> str:
    return speaking_order(unicodedata.normalize("NFC", name).replace("\u200b", "")) or "?"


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


def likeness_key(name: str) -> str:
    return " ".join(sorted(fold(NAMESAKE.sub("", name)).split())) or name


def match_names(club: Club, names: Sequence[str], *, any_order: bool) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """The member who is surely meant by a name, and the names that could be a member's. NASPA writes QUILL ADA."""
    members = {str(pk): name for pk, name in Player.objects.members_of(club).values_list("pk", "full_name")}
    key_of = likeness_key if any_order else lambda name: name_key(spoken(name))
    called, shared = defaultdict(list), {NAMESAKE.sub("", name) for name in names if NAMESAKE.search(name)}
    for pk, name in members.items():
        called[key_of(name)].append(pk)
    sure, uses = {}, Counter(map(key_of, names))
    for name in names:
        alone = uses[key_of(name)] == 1 and (name not in shared or key_of(f"{name} (2)") in called)
        if alone and len(called.get(key_of(name), ())) == 1:
            sure[name_key(name)] = called[key_of(name)][0]
    taken = set(sure.values())  # Whoever is in the file under their own name is not offered for another.
    by_digits: dict[str, dict[str, str]] = defaultdict(dict)  # "Player 12" is no slip for "Player 13".
    for pk, name in members.items():
        if pk not in taken:
            key = likeness_key(name)
            by_digits[re.sub(r"\D", "", key)][pk] = key
    doubts: list[dict[str, Any]] = []
    for name in (name for name in names if name_key(name) not in sure):
        others = by_digits[re.sub(r"\D", "", key := likeness_key(name))]
        if near := process.extract(key, others, scorer=fuzz.ratio, score_cutoff=LIKENESS, limit=MOST_CANDIDATES):
            doubts.append({"name": name, "members": [{"id": pk, "name": members[pk]} for _key, _score, pk in near]})
    offered = [member for doubt in doubts for member in doubt["members"]]
    seats = Seat.objects.filter(player__in={member["id"] for member in offered}).order_by().values_list("player")
    last_played = {str(pk): day.isoformat() for pk, day in seats.annotate(Max("game__played_on"))}
    for member in offered:
        member["last_played"] = last_played.get(member["id"])
    return sure, doubts
