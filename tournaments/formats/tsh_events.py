"""Whole events in tsh's files: divisions, NASPA's plain submission, the archive and `tourney.js`."""

import json
import re
from collections.abc import Mapping
from typing import Any

from text.translation import gettext_noop as _
from tournaments.formats import tsh
from tournaments.formats.events import FileDivision, FileEvent, FilePlayer, FileRound, Reading, rating_or_none
from tournaments.formats.remarks import FormatError
from tournaments.formats.tsh_config import Config, apply_config, read_config

UNDERSTOOD = (*tsh.COUNTED_TAGS, "team")
HEADING = re.compile(r"\s*#division\s+(\S.*)", re.IGNORECASE)
Source = tuple[list[str], int]  # A `.t` file's lines, and the number of the first.


def person_of(player: tsh.TshPlayer) -> FilePlayer:
    person = FilePlayer(player.name, player.line, rating_or_none(player.rating), team=player.team, id=player.id)
    person.tags = {tag: values for tag, values in player.public_tags.items() if tag not in UNDERSTOOD}
    person.off = (player.figure("off") or 0) if player.is_withdrawn else None
    for round_, opponent in enumerate(player.opponents, 1):
        score = player.score(round_)
        if opponent:
            table = player.figure("board", round_) or 0
            person.entries[round_] = FileRound(opponent, score, player.figure("p12", round_) == 1, table=table)
        elif opponent == 0 and score is not None:
            person.entries[round_] = FileRound.bye(score)
    rounds = range(1, len(player.tags.get("penalty", ())) + 1)
    person.penalties = {round_: spread for round_ in rounds if (spread := player.figure("penalty", round_))}
    return person


def read_divisions(lines: list[str], name: str, first_line: int = 1) -> list[FileDivision]:
    """A `.t` file, in which `#division` lines start further divisions."""
    starts = [(0, name), *((at, found[1].strip()) for at, line in enumerate(lines) if (found := HEADING.match(line)))]
    divisions = []
    for (start, title), (end, _next) in zip(starts, [*starts[1:], (len(lines), "")], strict=True):
        if any(line.strip() and not line.lstrip().startswith("#") for line in lines[start:end]):
            players = tsh.read_division("\n".join(lines[start:end]), first_line=first_line + start).players
            divisions.append(FileDivision(title, list(map(person_of, players))))
    return divisions


def read_configured(config: Config, files: Mapping[str, Source], name: str, reading: Reading) -> FileEvent:
    """`files` are by their names in lower case. A lone file is the lone division's, whatever it is called now."""
    event = FileEvent(name)
    for title, (file, line) in config.divisions.items():
        source = files.get(file.lower().rpartition("/")[2])
        if source is None and len(files) == len(config.divisions) == 1:
            [source] = files.values()
        if source is None:
            raise FormatError(_("%(name)s is missing: send it too"), line, name=file[:80])
        try:
            event.divisions += read_divisions(source[0], title, source[1])
        except FormatError as error:
            error.file = file if source[1] == 1 else ""
            raise
    apply_config(config, event, reading)
    return event


def read_archive(lines: list[str], name: str, reading: Reading) -> FileEvent:
    files: dict[str, Source] = {}
    outside, inside = [], None
    for number, line in enumerate(lines, 1):
        if line.strip().startswith("#begin_file name="):
            inside = files.setdefault(line.partition("=")[2].strip().lower(), ([], number + 1))[0]
        elif line.strip().startswith("#end_file"):
            inside = None
        elif inside is not None:
            inside.append(line)
        outside.append(line if inside is None else "")
    if inside is not None:
        raise FormatError(_("the file is cut short: %(text)s is missing"), len(lines), text="#end_file")
    return read_configured(read_config(outside), files, name, reading)


def read_scoreboard(text: str, name: str, reading: Reading) -> FileEvent:
    """`tourney.js` is JSON, but for its wrapper and bare `undefined`."""
    body = re.sub(
        r'"(?:[^"\\]++|\\.)*+"?|undefined',
        lambda found: "null" if found[0] == "undefined" else found[0],
        text[text.find("{") : text.rfind("}") + 1],
    )
    try:
        data = json.loads(body)
        event, config = FileEvent(name), Config(values=dict(data["config"]))
        for division in data["divisions"]:
            players = [player_of(row, number) for number, row in enumerate(division["players"][1:], 1)]
            for player in players:
                tsh.check_opponents(player, players)
            event.divisions.append(FileDivision(str(division["name"]), list(map(person_of, players))))
    except FormatError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise FormatError(_("the file is damaged or locked"), getattr(error, "lineno", 1)) from None
    apply_config(config, event, reading)
    return event


def player_of(row: dict[str, Any], number: int) -> tsh.TshPlayer:
    def words(values: list[Any]) -> tuple[str, ...]:
        return tuple(tsh.NO_VALUE if value is None else str(value) for value in values)

    tags = {tag: words(values) for tag, values in (row.get("etc") or {}).items() if isinstance(values, list)}
    for tag in tsh.COUNTED_TAGS:
        tsh.figures(tags.get(tag, ()), 1)
    suffix, rating = tsh.SUFFIX.search(row["name"]), re.match(r"[0-9]{0,9}", str(row.get("rating")))
    return tsh.TshPlayer(
        number=number,
        line=1,
        name=tsh.SUFFIX.sub("", row["name"]).strip(),
        rating=int(rating[0] or 0) if rating else 0,
        id=suffix[1] if suffix else "",
        opponents=tsh.figures(words(row["pairings"]), 1),
        scores=tsh.figures(words(row["scores"]), 1),
        tags=tags,
    )
