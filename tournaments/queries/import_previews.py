"""What an upload would add to a club, and which of its names are in doubt."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _
from rapidfuzz import fuzz, process

from clubs.models import Club, Player
from clubs.names import LONGEST_NAME, fold
from games.models import Seat
from games.services.imports import one_line
from tournaments.formats.events import Event, Person, Reading, standings
from tournaments.formats.remarks import Remark
from tournaments.formats.text import name_key, speaking_order
from tournaments.models import Import, ImportedEvent
from tournaments.queries.import_overlaps import overlaps

MOST_SHOWN, MOST_IN_A_DIVISION, MOST_CANDIDATES, LIKENESS = 50, 8, 5, 85
NAMESAKE = re.compile(r" \(\d+\)$")


def told(remark: Remark) -> str:
    reason = one_line(remark.worded(_), 2200)
    if remark.line:
        return _("Line %(line)d: %(reason)s") % {"line": remark.line, "reason": reason}
    return reason[:1].upper() + reason[1:]


@lru_cache(maxsize=8192)
def spoken(name: str) -> str:
    return speaking_order(unicodedata.normalize("NFC", name).replace("\u200b", "")) or "?"


def names_of(people: Sequence[Person]) -> list[str]:
    """In speaking order. Two of one name in a list are two people, so the second is numbered."""
    seen: Counter[str] = Counter()
    names = []
    for name in (spoken(person.name) for person in people):
        seen[key := name_key(name)] += 1
        names.append(name if seen[key] == 1 else f"{name[: LONGEST_NAME - 10]} ({seen[key]})")
    return names


def fingerprint(event: Event) -> str:
    """The same for an event in any format, whatever its file is called."""
    games = []
    for division in event.divisions:
        names = [name_key(name) for name in names_of(division.people)]
        for name, person in zip(names, division.people, strict=True):
            met = [(at, names[each.opponent - 1], each.score) for at, each in person.entries.items() if each.opponent]
            games.append((name, sorted(met)))
    played = sorted(repr(each) for each in games if each[1])
    content = played or repr((event.name, event.played_on, games))
    return hashlib.sha256(repr(content).encode()).hexdigest()


def new_events(club: Club, events: Iterable[Event]) -> dict[str, Event]:
    """By fingerprint, in order of play."""
    stored = ImportedEvent.objects.filter(batch__club=club, batch__stage=Import.Stage.DONE)
    known, found = set(stored.values_list("fingerprint", flat=True)), dict[str, Event]()
    for event in sorted(events, key=lambda each: each.played_on or club.today()):
        if (key := fingerprint(event)) not in known:
            found.setdefault(key, event)
    return found


def everyone_in(events: Iterable[Event], people: Sequence[Person]) -> dict[str, tuple[str, Person]]:
    """By name in lower case: the name, and its first appearance, or its first with a rating."""
    found: dict[str, tuple[str, Person]] = {}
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


def outline(event: Event, club: Club, *, with_standings: bool) -> dict[str, Any]:
    divisions = [
        {
            "name": one_line(division.name),
            "players": len(division.people),
            "rounds": division.rounds,
            "standings": [row._asdict() for row in standings(event, division)[:MOST_IN_A_DIVISION] if with_standings],
        }
        for division in event.divisions[:MOST_SHOWN]
    ]
    return {
        "name": one_line(event.name),
        "date": event.played_on and event.played_on.isoformat(),
        "rounds": max(event.rounds, *(division.rounds for division in event.divisions)),
        "divisions": divisions,
        "has_namesake": club.tournaments.filter(
            name=one_line(event.name), starts_on=event.played_on or date.min
        ).exists(),
    }


def preview_of(club: Club, reading: Reading) -> dict[str, Any]:
    new = new_events(club, reading.events)
    events = list(new.values())
    everyone = everyone_in(events, reading.people)
    sure, doubts = match_names(club, [name for name, _person in everyone.values()], any_order=bool(reading.federation))
    return {
        "is_list": not reading.events,
        "federation": reading.federation,
        "dated": reading.dated and reading.dated.isoformat(),
        "event_count": len(events),
        "known_events": len(reading.events) - len(events),
        "overlaps": overlaps(club, new, likeness_key),
        "undated": sum(not event.played_on for event in events),
        "games": sum(1 for event in events for division in event.divisions for _game in division.meetings()),
        "events": [outline(event, club, with_standings=len(events) <= 3) for event in events[:MOST_SHOWN]],
        "people": [{"name": spoken(each.name), "rating": each.rating} for each in reading.people[:MOST_SHOWN]],
        "members": sure,
        "new_count": len(everyone) - len(sure) - len(doubts),
        "doubts": doubts,
        "questions": reading.questions,
        "unanswered": reading.unanswered,
        "notes": list(map(told, reading.notes[:MOST_SHOWN])),
        "faults": list(map(told, reading.faults[:MOST_SHOWN])),
        "repairs": list(map(told, reading.repairs)),
    }
