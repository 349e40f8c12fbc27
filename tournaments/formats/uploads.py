"""Reading whatever a director sends: one file, several or a zip. The content says what each is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from itertools import chain
from pathlib import PurePosixPath

from text import archives
from text.decoding import codec_named
from text.limits import LARGEST_UPLOAD
from text.names import name_key, speaking_order
from text.translation import gettext_noop as _
from tournaments.formats import mending, rating_lists, tou, tsh_events
from tournaments.formats.dates import settle_strays
from tournaments.formats.earlier_games import EarlierGames
from tournaments.formats.events import (
    FileEvent,
    FilePlayer,
    Reading,
    check_limits,
    check_name,
    is_played,
    rating_or_none,
)
from tournaments.formats.grids import ROWS_ABOVE, columns_named, sheet_grid, text_grid
from tournaments.formats.layouts import GAMES, NOTHING, Grid, Layout, TableView
from tournaments.formats.line_by_line import is_plain
from tournaments.formats.listed_names import settle_listed_names
from tournaments.formats.markup import MARKUP, markup_sheets
from tournaments.formats.odd_names import LEAVE_OUT
from tournaments.formats.picking import lay_out, table_of
from tournaments.formats.remarks import FormatError
from tournaments.formats.results import read_results
from tournaments.formats.rosters import read_roster, without_repeats
from tournaments.formats.spellings import settle_spellings_across_tables
from tournaments.formats.tables import FileTable, joined
from tournaments.formats.text import lines_of
from tournaments.formats.tsh_config import read_config
from tournaments.formats.workbooks import is_workbook, sheets

TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
KNOWN = (".t", ".tsh", ".tou", "tourney.js", ".dat", ".rt", ".rt2", *TABLES)
T_LINE = re.compile(r"#division\s|[^;]*[^;\s]\s+\d+(?: +\d+)+ *;[ \d-]*(?:;|$)")
Files = list[tuple[PurePosixPath, bytes]]


def read_upload(
    uploads: Iterable[tuple[str, bytes]],
    answers: Mapping[str, str] | None = None,
    remembered: Mapping[str, Layout] | None = None,
    *,
    for_preview: bool = False,
    today: date | None = None,
    earlier_answers: Mapping[str, str] | None = None,
) -> Reading:
    """A fault may come of a wrong guess at a table's layout. If that is in doubt, or `for_preview`, it is not raised,
    but is the reading's `problem`."""
    reading = Reading(answers or {}, dict(remembered or {}), today, earlier_answers or {})
    try:
        read_files(unpacked(uploads), reading)
    except FormatError as error:
        if not (reading.is_layout_in_doubt or (for_preview and reading.tables)):
            raise
        reading.problem, reading.events, reading.people = error, [], []
    return reading


def read_files(files: Files, reading: Reading) -> None:
    earlier = EarlierGames()
    for path, data in read_tsh_folders(files, reading):
        with blaming(path.name):
            before = len(reading.events), len(reading.people)
            read_file(path, data, reading, earlier)
            check(reading.events[before[0] :], reading.people[before[1] :])
    if not (reading.events or reading.people):
        if any(view.layout.kind == NOTHING and view.doubts for view in reading.tables):
            raise FormatError(_("this looks like neither a list of players nor a table of games"), None)
        raise FormatError(_("the file has no players"))
    if reading.events:
        settle_spellings_across_tables(reading)
        fit_list_to_events(reading)
    for number, event in enumerate(reading.events, 1):
        if event.played_on and not reading.tables and is_played(event):  # A table's reader has asked about its own.
            corrected = settle_strays([(1, event.played_on)], f"event{number}.", reading)
            event.played_on = corrected.get(event.played_on, event.played_on)
    if reading.faults:
        reading.ask("repair", {"yes": ""})
    divisions = [division for event in reading.events for division in event.divisions]
    dummies = sorted(
        {division.people[number - 1].name for division in divisions for number in mending.dummies_in(division)}
    )
    if dummies and reading.ask("dummies", {"keep": "", "byes": ", ".join(dummies)}) == "byes":
        for division in divisions:
            mending.replace_dummies(division)


def fit_list_to_events(reading: Reading) -> None:
    """Beside results, a list is there for its ratings and addresses, and may put a name's words in another order."""

    def words(name: str) -> tuple[str, ...]:
        return tuple(sorted(name_key(speaking_order(name)).split()))

    if not any(person.rating or person.details for person in reading.people):  # Such as a zip's README.
        moot = ("line:", "extra:")
        reading.questions = {name: offer for name, offer in reading.questions.items() if not name.startswith(moot)}
    if not reading.people:
        return
    settle_listed_names(reading)
    spellings: dict[tuple[str, ...], set[str]] = {}
    for person in (person for event in reading.events for division in event.divisions for person in division.people):
        spellings.setdefault(words(person.name), set()).add(speaking_order(person.name))
    listed = Counter(words(person.name) for person in reading.people)
    for person in reading.people:
        if listed[key := words(person.name)] == 1 == len(spellings.get(key, ())):
            [person.name] = spellings[key]
    bare = [person for person in reading.people if not (person.rating or person.details)]
    if idle := [person.name[:60] for person in bare if words(person.name) not in spellings]:
        reading.note(
            _("these have no game, rating or address, and are left out: %(names)s"), names=", ".join(idle[:20])
        )
    reading.people = [person for person in reading.people if person.rating or person.details]


@contextmanager
def blaming(file: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        error.file = error.file or file
        raise


@contextmanager
def naming_the_sheet(reading: Reading, sheet: str) -> Iterator[None]:
    """The notes that the block makes are about this sheet, since a line's number alone could be any sheet's."""
    earlier = len(reading.notes)
    yield
    reading.notes[earlier:] = [note._replace(sheet=sheet) for note in reading.notes[earlier:]]


def check(events: list[FileEvent], people: list[FilePlayer]) -> None:
    for event in events:
        event.divisions = [division for division in event.divisions if division.people]
        if not event.divisions:
            raise FormatError(_("the file has no players"))
        for division in event.divisions:
            check_limits(division)
    for person in people:
        check_name(person.name, person.line)


def unpacked(uploads: Iterable[tuple[str, bytes]]) -> Files:
    files: Files = []
    room = archives.Room()
    for name, data in uploads:
        with blaming(name):
            try:
                inside = [(name, data)]
                if data.startswith(b"PK\x03\x04") and (name.lower().endswith(".zip") or not is_workbook(data)):
                    members = archives.members(name, data, KNOWN, LARGEST_UPLOAD, room)
                    inside = [(f"{PurePosixPath(name).stem}/{member}", content) for member, content in members]
                for member, content in inside:
                    if max(len(data), len(content)) > LARGEST_UPLOAD:
                        raise FormatError(_("a file can be at most 30 MB"))
                    if is_workbook(content) and content.startswith(b"PK"):
                        list(archives.members(member, content, (), 0, room))  # Only to hold it to the limits.
                    files.append((PurePosixPath(member.replace("\\", "/")), content))
            except archives.BadArchive:
                raise FormatError(_("the file is damaged or locked")) from None
            except archives.ArchiveTooLarge:
                raise FormatError(_("an archive can hold at most 10,000 files and 200 MB")) from None
    return files


def read_tsh_folders(files: Files, reading: Reading) -> Files:
    """A folder's `.t` files are one event. Return the other files, less the copies that tsh keeps beside a config."""
    folders: dict[PurePosixPath, Files] = {}
    for path, data in files:
        if path.suffix.lower() == ".t" or (path.suffix.lower() == ".tsh" and not is_archive(data)):
            folders.setdefault(path.parent, []).append((path, data))
    configured: set[PurePosixPath] = set()
    for folder in sorted(folders):
        if configured.intersection(folder.parents):
            continue
        divisions = [(path, data) for path, data in folders[folder] if path.suffix.lower() == ".t"]
        configs = sorted(set(folders[folder]) - set(divisions), key=lambda file: file[0].name.lower() != "config.tsh")
        event = FileEvent(folder.name or folders[folder][0][0].stem)
        for path, data in configs[:1] or divisions:
            with blaming(path.name):
                lines = lines_of(reading.decode(data))
                if configs:
                    config = read_config(lines)
                    encoding = codec_named(str(config.settings.get("tfile_encoding", "")))
                    sources = {at.name.lower(): (lines_of(reading.decode(t, encoding)), 1) for at, t in divisions}
                    event = tsh_events.read_configured(config, sources, event.name, reading)
                    configured |= {folder} if folder.name else set()
                else:
                    event.divisions += tsh_events.read_divisions(lines, path.stem)
                check([event], [])
        reading.events.append(event)
    taken = {path for group in folders.values() for path, _data in group}
    return [(path, data) for path, data in files if path not in taken and not configured.intersection(path.parents)]


def is_archive(data: bytes) -> bool:
    return b"#begin_file" in data.replace(b"\0", b"")


def read_file(path: PurePosixPath, data: bytes, reading: Reading, earlier: EarlierGames) -> None:
    if is_workbook(data):
        grids = [
            (title, sheet_grid(rows)._replace(marks=marks, notes=notes, is_hidden=is_hidden))
            for title, rows, marks, notes, is_hidden in sheets(data)
            if rows
        ]
        read_grids(grids, path, reading, earlier)
        return
    text = reading.decode(data)
    if "\0" in text:
        raise FormatError(_("this is no kind of file that Tilehall reads; save a spreadsheet as XLSX or CSV"))
    lines = lines_of(text)
    filled = [line.strip() for line in lines[:200] if line.strip()] or [""]
    if tou.HEADER.match(filled[0]) or path.suffix.lower() == ".tou":
        reading.events.append(tou.read_tou(lines, path.stem, reading))
    elif re.match(r"(?:var +)?newt *=", filled[0]):
        reading.events.append(tsh_events.read_scoreboard(text, path.stem, reading))
    elif is_archive(data):
        reading.events.append(tsh_events.read_archive(lines, path.stem, reading))
    elif MARKUP.match(text):
        read_grids([(title, sheet_grid(rows)) for title, rows in markup_sheets(text) if rows], path, reading, earlier)
    elif rating_lists.is_wespa(lines):
        rating_lists.read_wespa(lines, reading)
    elif any(T_LINE.match(line[:2000]) for line in filled):
        reading.events.append(FileEvent(path.stem, tsh_events.read_divisions(lines, path.stem)))
    elif rating_lists.is_naspa(rating_lists.tabbed_rows(lines[:ROWS_ABOVE])):
        rating_lists.read_naspa(rating_lists.tabbed_rows(lines), reading)
    elif columns_named(grid := text_grid(lines)) or path.suffix.lower() in TABLES:
        read_grids([("", grid)], path, reading, earlier)
    else:
        raise FormatError(_("this is no kind of file that Tilehall reads; save a spreadsheet as XLSX or CSV"))


def read_grids(grids: list[tuple[str, Grid]], path: PurePosixPath, reading: Reading, earlier: EarlierGames) -> None:
    """A file's sheets, by title. Beside one with a known heading, the others are left out unless they are asked for."""
    grids = sorted(((title, grid) for title, grid in grids if grid.top), key=lambda sheet: sheet[1].is_hidden)
    visible = [grid for _title, grid in grids if not grid.is_hidden]
    if len(visible) == 1 and rating_lists.is_naspa((only := visible[0]).top):  # Saved again from a spreadsheet.
        rating_lists.read_naspa(chain(only.top, only.rest), reading)
        return
    has_known = any(map(columns_named, visible))
    found: list[tuple[str, FileTable]] = []
    views = {}
    for title, grid in grids:
        is_spare = (has_known or grid.is_hidden or (found and grid.typed_from is not None)) and not columns_named(grid)
        shown = f"{path.name}, {title}" if len(grids) > 1 else path.name
        views[title] = view = lay_out(grid, shown, reading, unless_chosen=NOTHING if is_spare else "")
        if view.layout.kind == NOTHING or (grid.is_hidden and not is_wanted_though_hidden(view, reading)):
            view.left_out.update(dict(view.rows))
            reading.note(_("%(name)s is left out"), name=shown)
        else:
            with blaming(shown), naming_the_sheet(reading, title if len(grids) > 1 else ""):
                found.append((title, table_of(grid, view, reading)._replace(title=title)))
    tables = joined(found)
    of_results = sum(table.layout.kind == GAMES for _title, table in tables)
    for title, table in tables:
        is_one_sheet = (title, table) in found
        sheet = title if is_one_sheet and len(grids) > 1 else ""
        with blaming(views[title].title if is_one_sheet else path.name), naming_the_sheet(reading, sheet):
            if table.layout.kind == GAMES:
                name = f"{path.stem} {title}" if of_results > 1 else path.stem
                reading.events += read_results(table, name, reading, earlier)
            elif len(tables) - of_results == 1 or is_wanted(table, reading):
                read_people(table, reading)
    for title, table in found:
        # These belong to an entry in a tournament, which a club's list of people is not.
        of_an_entry = () if table.layout.kind == GAMES else ("team", "division", "category")
        reading.note_unused(views[title], table.heading, of_an_entry)
        reading.has_unusual_table |= table.layout.kind == GAMES and not is_plain(table, views[title])


def is_wanted_though_hidden(view: TableView, reading: Reading) -> bool:
    """A hidden sheet may be an earlier year's, or a draft of one that is shown."""
    return reading.ask(f"hidden sheet:{view.prefix}all", {LEAVE_OUT: view.title[-80:], "count": ""}) != LEAVE_OUT


def is_wanted(table: FileTable, reading: Reading) -> bool:
    """One of a workbook's several lists of people may be of past members, of last year's, or of other clubs' people."""
    options = {"people": table.title[:60], LEAVE_OUT: table.title[:60]}
    if reading.ask(f"sheet:{table.prefix}all", options) == LEAVE_OUT:
        reading.note(_("%(name)s is left out"), name=table.title[:60])
        return False
    return True


def read_people(table: FileTable, reading: Reading) -> None:
    listed = read_roster(table, reading)
    if "expiry" in table.columns and all(person.name.isupper() for person in listed):
        reading.federation = "NASPA"
    # One name and address twice is a form that was sent again, and the later one stands.
    once: dict[tuple[str, object], FilePlayer] = {}
    for at, person in enumerate(listed):
        if person.rating and not rating_or_none(person.rating):
            reading.note(_("this text is left out: %(text)s"), person.line, text=str(person.rating))
            person.rating = None
        if (key := (name_key(person.name), person.details.get("email", "").lower() or at)) in once:
            reading.note(_("this line is left out: %(text)s"), once[key].line, text=person.name[:60])
        once[key] = person
    people = list(once.values())
    reading.people += people if reading.federation else without_repeats(people, table.prefix, reading)
