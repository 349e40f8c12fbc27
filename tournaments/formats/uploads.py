"""Reading whatever a director sends: one file, several or a zip. The content says what each is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath

from text import archives
from text.decoding import codec_named
from text.limits import LARGEST_UPLOAD
from text.names import name_key, speaking_order
from text.translation import gettext_noop as _
from tournaments.formats import mending, rating_lists, tables, tou, tsh_events
from tournaments.formats.events import FileEvent, FilePlayer, Reading, check_limits, check_name, rating_or_none
from tournaments.formats.paste import listed_in, read_paste
from tournaments.formats.remarks import FormatError
from tournaments.formats.results import read_results
from tournaments.formats.text import lines_of
from tournaments.formats.tsh_config import read_config

KNOWN = (".t", ".tsh", ".tou", "tourney.js", ".csv", ".tsv", ".xlsx", ".txt", ".dat", ".rt", ".rt2")
T_LINE = re.compile(r"#division\s|[^;]*[^;\s]\s+\d+(?: +\d+)+ *;[ \d-]*(?:;|$)")
Files = list[tuple[PurePosixPath, bytes]]


def read_upload(uploads: Iterable[tuple[str, bytes]], answers: Mapping[str, str] | None = None) -> Reading:
    reading = Reading(answers or {})
    for path, data in read_tsh_folders(unpacked(uploads), reading):
        with blaming(path.name):
            before = len(reading.events), len(reading.people)
            read_file(path, data, reading)
            check(reading.events[before[0] :], reading.people[before[1] :])
    if not (reading.events or reading.people):
        raise FormatError(_("the file has no players"))
    if reading.events:
        fit_list_to_events(reading)
    if reading.faults:
        reading.ask("repair", {"yes": ""})
    divisions = [division for event in reading.events for division in event.divisions]
    dummies = sorted(
        {division.people[number - 1].name for division in divisions for number in mending.dummies_in(division)}
    )
    if dummies and reading.ask("dummies", {"keep": "", "byes": ", ".join(dummies)}) == "byes":
        for division in divisions:
            mending.replace_dummies(division)
    return reading


def fit_list_to_events(reading: Reading) -> None:
    """Beside results, a list is there for its ratings and addresses, and may put a name's words in another order."""

    def words(name: str) -> tuple[str, ...]:
        return tuple(sorted(name_key(speaking_order(name)).split()))

    if not reading.people:
        return
    spellings: dict[tuple[str, ...], set[str]] = {}
    for person in (person for event in reading.events for division in event.divisions for person in division.people):
        spellings.setdefault(words(person.name), set()).add(speaking_order(person.name))
    listed = Counter(words(person.name) for person in reading.people)
    for person in reading.people:
        if listed[key := words(person.name)] == 1 == len(spellings.get(key, ())):
            [person.name] = spellings[key]
    bare = [person for person in reading.people if not (person.rating or person.email)]
    if idle := [person.name[:60] for person in bare if words(person.name) not in spellings]:
        reading.note(
            _("these have no game, rating or address, and are left out: %(names)s"), names=", ".join(idle[:20])
        )
    reading.people = [person for person in reading.people if person.rating or person.email]


@contextmanager
def blaming(file: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        error.file = error.file or file
        raise


def check(events: list[FileEvent], people: list[FilePlayer]) -> None:
    for event in events:
        event.divisions = [division for division in event.divisions if division.people]
        if not event.divisions:
            raise FormatError(_("the file has no players"))
        for division in event.divisions:
            check_limits(division)
    for person in people:
        check_name(person.name, person.line)
        if person.name.isdigit():
            raise FormatError(_("no column is called %(name)s"), person.line, name="Name")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data and b"[Content_Types].xml" in data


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
                    if is_workbook(content):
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


def read_file(path: PurePosixPath, data: bytes, reading: Reading) -> None:
    if is_workbook(data):
        read_workbook(path.stem, data, reading)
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
    elif filled[0].startswith("NICK") and "NAME" in filled[0][:14]:
        rating_lists.read_wespa(lines, reading)
    elif any(T_LINE.match(line[:2000]) for line in filled):
        reading.events.append(FileEvent(path.stem, tsh_events.read_divisions(lines, path.stem)))
    elif (table := tables.text_table(lines)) and len(table.heading) > 1:
        read_table(table, path.stem, reading)
    elif rating_lists.NASPA_ROW.fullmatch(filled[0]):
        rating_lists.read_naspa(lines, reading)
    elif path.suffix.lower() in (".txt", ".csv", ".tsv"):
        read_names(text, reading)
    else:
        raise FormatError(_("this is no kind of file that Tilehall reads; save a spreadsheet as XLSX or CSV"))


def read_workbook(name: str, data: bytes, reading: Reading) -> None:
    sheets = tables.sheets(data)
    found = tables.joined([(title, tables.table_in(iter(rows))) for title, rows in sheets if rows])
    if found and not any(table for _title, table in found):
        rows = next(rows for _title, rows in sheets if rows)
        read_names("\n".join("\t".join(cells) for _line, cells in rows), reading)
        return
    of_results = sum(1 for _title, table in found if table and holds_results(table))
    for title, table in found:
        if table:
            read_table(table, f"{name} {title}" if of_results > 1 else name, reading)
        else:
            reading.note(_("the sheet %(name)s has no known heading, and is left out"), name=title)


def holds_results(table: tables.FileTable) -> bool:
    return bool({"player1", "player2", "score1", "score2"} & table.columns.keys())


def read_table(table: tables.FileTable, name: str, reading: Reading) -> None:
    unused = table.unused
    if holds_results(table):
        reading.events += read_results(table, name, reading)
    else:
        unused += [table.heading[table.columns["score"]]] if "score" in table.columns else []
        listed = listed_in(table)
        if "expiry" in table.columns and all(pasted.name.isupper() for pasted, _email in listed):
            reading.federation = "NASPA"
        # One name and address twice is a form that was sent again, and the later one stands.
        once = {
            (name_key(pasted.name), email.lower() or at): (pasted, email) for at, (pasted, email) in enumerate(listed)
        }
        reading.people += [
            FilePlayer(one.name, one.line, rating_or_none(one.rating), email=to) for one, to in once.values()
        ]
    if unused:
        reading.note(_("these columns are not used: %(names)s"), table.line, names=", ".join(dict.fromkeys(unused)))


def read_names(text: str, reading: Reading) -> None:
    """With no heading, several figures on a line are more likely results than a player."""
    first = [line for line in lines_of(text)[:10] if len(re.findall(r"(?<![^,;\t])\d+(?![^,;\t])", line)) > 2]
    if first:
        raise FormatError(_("no column is called %(name)s"), name="Player1")
    reading.people += [
        FilePlayer(pasted.name, pasted.line, rating_or_none(pasted.rating)) for pasted in read_paste(text)
    ]
