"""What an upload would add to a club, and which of its names are in doubt."""

import hashlib
from collections.abc import Iterable
from datetime import date
from typing import cast

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.matching import spoken
from clubs.models import Club
from text.likeness import NAMESAKE
from text.names import name_key, one_line
from tournaments.files.night_store import may_be_nights, night_store
from tournaments.files.queries.member_sheets import leave_out_old_details
from tournaments.files.queries.names import doubts_in, everyone_in, matches_for, names_of
from tournaments.files.queries.overlaps import overlaps
from tournaments.formats.events import FileEvent, LineRead, Reading, is_played, standings
from tournaments.lists.kept import DivisionOutline, EventOutline, Preview, ShownLine
from tournaments.lists.remarks import MOST_IN_A_DIVISION, MOST_LINES, MOST_SHOWN, told
from tournaments.lists.roster_changes import present_details, told_changes
from tournaments.lists.tables import tables_data
from tournaments.models import Import, ImportedEvent

LONGEST_SAMPLE = 4000  # An answer may quote a dozen rows, with their remarks.


def fingerprint(event: FileEvent) -> str:
    """The same for an event in any format, whatever its file is called."""
    games = []
    for division in event.divisions:
        names = [name_key(name) for name in names_of(division.people)]
        for name, person in zip(names, division.people, strict=True):
            met = [(at, names[line.opponent - 1], line.score) for at, line in person.entries.items() if line.opponent]
            games.append((name, sorted(met)))
    played = sorted(repr(game) for game in games if game[1])
    content = played or repr((event.name, event.played_on, games))
    return hashlib.sha256(repr(content).encode()).hexdigest()


def new_events(club: Club, events: Iterable[FileEvent]) -> dict[str, FileEvent]:
    """By fingerprint, in order of play."""
    stored = ImportedEvent.objects.filter(batch__club=club, batch__stage=Import.Stage.DONE)
    known, found = set(stored.values_list("fingerprint", flat=True)), dict[str, FileEvent]()
    for event in sorted(events, key=lambda event: event.played_on or club.today()):
        if (key := fingerprint(event)) not in known:
            found.setdefault(key, event)
    return found


def outline(event: FileEvent, club: Club, *, with_standings: bool) -> EventOutline:
    divisions: list[DivisionOutline] = [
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
        "date": event.played_on.isoformat() if event.played_on else None,
        "rounds": max(event.rounds, *(division.rounds for division in event.divisions)),
        "divisions": divisions,
        "has_namesake": club.tournaments.filter(
            name=one_line(event.name), starts_on=event.played_on or date.min
        ).exists(),
    }


def shown_line(read: LineRead) -> ShownLine:
    round_ = _("Round %(number)s") % {"number": read.round} if read.round.isdecimal() else read.round
    day = date_format(read.played_on) if read.played_on else ""
    when = " · ".join(filter(None, [day, one_line(round_)]))
    sides = [(one_line(name), score, has_won) for name, score, has_won in read.sides]
    return {"line": read.line, "written": one_line(read.written), "when": when, "sides": sides}


def plain_name(name: str) -> str:
    return name_key(spoken(NAMESAKE.sub("", name)))


def preview_of(club: Club, reading: Reading) -> Preview:
    new = new_events(club, reading.events)
    events = list(new.values())
    undated = [(key, one_line(event.name)) for key, event in new.items() if not event.played_on]
    everyone = everyone_in(reading.events if may_be_nights(reading) else events, reading.people)
    matches = matches_for(club, everyone, reading)
    book = night_store().recognise(club, reading.events, matches) if may_be_nights(reading) else None
    if book:
        leave_out_old_details(reading, matches)
    sure, doubts = matches.sure, doubts_in(club, matches)
    listed = {name_key(name): person for name, person in zip(names_of(reading.people), reading.people, strict=True)}
    present = present_details(club, matches.full_names) if any(person.details for person in reading.people) else {}
    for doubt in doubts:
        person = listed.get(name_key(doubt["name"]))
        for member in doubt["members"]:
            if person:
                member["changes"] = list(told_changes(present, member["id"], member["name"], person))
            if person or (book and book.knows_as(doubt["name"], member["id"])):
                is_other_name = plain_name(doubt["name"]) != plain_name(matches.full_names[member["id"]])
                member["may_rename"] = is_other_name and not (reading.federation or member["id"] in matches.origins)
    preview: Preview = {
        "tables": tables_data(reading),
        "problem": told(reading.problem.remark) if reading.problem else "",
        "changes": [
            change
            for key, pk in sure.items()
            if key in listed and listed[key].details
            for change in told_changes(present, pk, matches.full_names[pk], listed[key])
        ],
        "is_list": not reading.events,
        "federation": reading.federation,
        "dated": reading.dated.isoformat() if reading.dated else None,
        "is_played": any(map(is_played, events)),
        "written_date": events[0].played_on.isoformat() if len(events) == 1 and events[0].played_on else None,
        "event_count": len(events),
        "known_events": len(reading.events) - len(events),
        "overlaps": overlaps(club, new, book),
        "undated": len(undated),
        "undated_events": dict(undated[:MOST_SHOWN]),
        "games": sum(1 for event in events for division in event.divisions for _game in division.meetings()),
        "events": [outline(event, club, with_standings=len(events) <= 3) for event in events[:MOST_SHOWN]],
        "lines_read": list(map(shown_line, reading.lines_read[:MOST_LINES])),
        "has_unusual_table": reading.has_unusual_table,
        "people": [{"name": spoken(person.name), "rating": person.rating} for person in reading.people[:MOST_SHOWN]],
        "is_cut_short": max(len(events), len(reading.people), len(reading.notes)) > MOST_SHOWN
        or any(len(division.people) > MOST_IN_A_DIVISION for event in events for division in event.divisions),
        "members": sure,
        "new_count": len(everyone) - len(sure) - len(doubts),
        "doubts": doubts,
        "questions": {
            question: {answer: one_line(sample, LONGEST_SAMPLE) for answer, sample in options.items()}
            for question, options in reading.questions.items()
        },
        "unusual_words": reading.unusual_words,
        "unanswered": reading.unanswered,
        "notes": list(dict.fromkeys(map(told, reading.notes[:MOST_SHOWN]))),
        "faults": list(map(told, reading.faults[:MOST_SHOWN])),
        "repairs": list(map(told, reading.repairs)),
    }
    if book:
        preview["book"] = book.outline(listed.keys())
        # A book that gives mostly the games that the club has is being read rightly.
        preview["has_unusual_table"] &= preview["book"]["known_games"] <= preview["book"]["new_games"]
    return preview


def kept_preview(batch: Import) -> Preview:
    """For an import at the stage PREVIEW. At any other it has none."""
    return cast(Preview, batch.preview)
