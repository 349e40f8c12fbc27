"""An event in other programs' formats, with players' full names, and what each would get wrong."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F
from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rapidfuzz import fuzz

from clubs.models import Player
from ratings.models import NationalRating
from text.names import SUFFIXES, fold
from tournaments.files.queries.federations import FEDERATIONS, listed_on, national_list_for, usual_federation
from tournaments.formats import faults, writing
from tournaments.formats.events import FileDivision, FileEvent, FilePlayer, FileRound
from tournaments.formats.remarks import FormatError
from tournaments.formats.tou import write_tou
from tournaments.lists.remarks import told
from tournaments.models import ImportedEvent, Round, Tournament
from tournaments.standings.scorecards import Scorecard, scorecards
from web.downloads import as_csv, download
from web.refusals import Conflict


def surname_first(name: str, surname_words: int) -> str:
    words = name.split()
    if "," in name or len(words) < 2 or not words[-1][0].isalpha():
        return name
    cut = -(surname_words or 1 + (words[-1].strip(".").lower() in SUFFIXES))
    return f"{' '.join(words[cut:])}, {' '.join(words[:cut])}" if words[:cut] else name


def as_listed(own: str, listed: str) -> str:
    """The list's spelling, surname first. NASPA writes QUILL ADA, so our own name says where the comma goes."""
    surname, _comma, given = own.partition(", ")
    words = listed.split()
    if "," in listed or not given or len(words) < 2:
        return listed
    likeness = [fuzz.ratio(fold(listed), fold(order)) for order in (f"{given} {surname}", f"{surname} {given}")]
    cut = min(len(surname.split()), len(words) - 1)
    if likeness[0] >= likeness[1]:
        return surname_first(listed, cut)
    cut = max(len(words) - len(given.split()), 1)
    return f"{' '.join(words[:cut])}, {' '.join(words[cut:])}"


def person_of(
    card: Scorecard, numbers: Mapping[int, int], tournament: Tournament, extras: dict[str, Any]
) -> FilePlayer:
    entrant = card.entrant
    name = surname_first(entrant.own_name, extras.get("surname_words", 0))
    person = FilePlayer(
        name, rating=entrant.seed_rating, team=entrant.team, id=extras.get("id", ""), tags=extras.get("tags", {})
    )
    if entrant.is_withdrawn:
        person.off = {"bye": tournament.bye_spread, "forfeit": -tournament.forfeit_spread}.get(entrant.missed_as, 0)
    for line in card.lines:
        game = (
            FileRound(
                numbers[line.opponent], line.score, line.started, line.half_wins, line.table or 0, line.is_provisional
            )
            if line.opponent
            else None
        )
        person.entries[line.round] = game or FileRound(0, line.spread, half_wins=line.half_wins)
    for penalty in card.penalties:
        at = max(penalty.round, 1)
        person.penalties[at] = person.penalties.get(at, 0) + penalty.spread
    return person


def event_of(tournament: Tournament, listed: Mapping[UUID, NationalRating] | None = None) -> FileEvent:
    """With a national list, its names and ratings. Those who are not on it are unrated."""
    source = ImportedEvent.objects.filter(tournament=tournament).first() or ImportedEvent()
    rounds = max(Round.objects.filter(division__tournament=tournament).values_list("number", flat=True), default=0)
    event = FileEvent(tournament.name, [], tournament.starts_on, rounds, tournament.spread_caps, tournament.bye_spread)
    federation = FEDERATIONS.get(usual_federation(tournament))
    event.settings = ({"realm": federation.realm} if federation and federation.realm else {}) | source.settings
    for division in tournament.divisions.all():
        cards = sorted(scorecards(division).values(), key=lambda card: card.entrant.seeding)
        numbers = {card.entrant.pk: number for number, card in enumerate(cards, 1)}
        people = [person_of(card, numbers, tournament, source.extras.get(str(card.entrant.pk), {})) for card in cards]
        for person, card in zip(people, cards, strict=True) if listed else ():
            row = (listed or {}).get(card.entrant.player_id)
            person.rating = row.rating if row else None
            person.name = as_listed(person.name, row.name) if row and row.name else person.name
        event.divisions.append(FileDivision(division.name, people))
    return event


def zipped(name: str, files: Mapping[str, bytes | str]) -> HttpResponse:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, content in files.items():
            archive.writestr(file, content)
    return download(f"{name}.zip", "application/zip", packed.getvalue())


def plain_file(name: str, content: bytes) -> HttpResponse:
    return download(name, "application/octet-stream", content)


def coco(event: FileEvent) -> HttpResponse:
    files = [as_csv(event.name, writing.coco_rows(event, division)) for division in event.divisions]
    if len(files) == 1:
        return files[0]
    return zipped(
        event.name, {f"{label}.csv": file.content for label, file in zip(writing.labels(event), files, strict=True)}
    )


class Export(NamedTuple):
    title: Any
    checks: Sequence[faults.Check]
    write: Callable[[FileEvent], HttpResponse]


EXPORTS = {
    "tsh": Export(_("tsh folder"), faults.IN_TSH, lambda event: zipped(event.name, writing.tsh_files(event))),
    "archive": Export(
        _("tsh archive"),
        faults.IN_TSH,
        lambda event: plain_file(f"{event.name}.tsh", writing.tsh_archive(event).encode()),
    ),
    "naspa": Export(
        _("NASPA submission"),
        faults.IN_NASPA,
        lambda event: plain_file(f"{event.name}.txt", writing.naspa_submission(event).encode()),
    ),
    "tou": Export("WESPA .TOU", faults.IN_TOU, lambda event: plain_file(f"{event.name}.tou", write_tou(event))),
    "coco": Export("CoCo CSV", faults.IN_COCO, coco),
    "absp": Export("ABSP CSV", faults.IN_CSV, lambda event: as_csv(event.name, writing.absp_rows(event))),
}


def faults_of(event: FileEvent, kind: str) -> list[str]:
    """The games and people that this file would get wrong."""
    return [told(remark) for check in EXPORTS[kind].checks for remark in check(event)]


def names_left_at_home(tournament: Tournament) -> list[str]:
    """A fault of every file that a borrowed event gives, if some of its players hide or shorten their names."""
    if not tournament.web_address:
        return []
    players = Player.objects.filter(entries__division__tournament=tournament, full_name=F("name"))
    names = ", ".join(players.exclude(privacy=Player.Privacy.FULL).values_list("name", flat=True))
    fault = gettext("Only the event's home has the whole names of %(names)s, so take this file from there.")
    return [fault % {"names": names}] if names else []


def exports_of(tournament: Tournament) -> list[tuple[str, Any, list[str]]]:
    """Each kind of file, with its title and faults."""
    event, common = event_of(tournament), names_left_at_home(tournament)
    return [(kind, offered.title, common + faults_of(event, kind)) for kind, offered in EXPORTS.items()]


def export(tournament: Tournament, kind: str, listed: Mapping[UUID, NationalRating] | None = None) -> HttpResponse:
    event = event_of(tournament, listed)
    entries = (entry for division in event.divisions for person in division.people for entry in person.entries.values())
    if kind not in ("tsh", "archive", "naspa") and all(entry.score is None for entry in entries):
        raise Conflict("no_results", gettext("This format holds only results, and there are none yet."))
    try:
        return EXPORTS[kind].write(event)
    except FormatError as error:
        raise Conflict("format_too_narrow", told(error.remark)) from None


def export_for_rating(tournament: Tournament, federation: str) -> HttpResponse:
    return export(tournament, FEDERATIONS[federation].export, listed_on(national_list_for(tournament, federation)))
