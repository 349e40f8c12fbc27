"""Writing an event as tsh's files, as NASPA's plain submission and as rows of results."""

import re
import unicodedata
from collections.abc import Iterator

from text.names import speaking_order
from text.translation import gettext_noop as _
from tournaments.formats.events import FileDivision, FileEvent, FilePlayer, FileRound
from tournaments.formats.remarks import FormatError
from tournaments.formats.tsh import NO_VALUE

ASCII = str.maketrans(dict(zip("ıđĐðłŁøØ’", "idDdlLoO'", strict=True)) | {"ß": "ss", "æ": "ae", "Æ": "Ae", "þ": "th"})
Rows = Iterator[list[str | int | None]]


def bye_spread(entry: FileRound) -> int:
    """Where the spread alone says who won, a won bye must be worth something."""
    return max(entry.score or 0, 1) if entry.half_wins == 2 else entry.score or 0


def t_line(person: FilePlayer, rounds: int, *, with_tags: bool = True) -> str:
    # A number that stands alone would be read as the rating, a semicolon as the field's end and "#" as a comment.
    name = re.sub(r" (?=\d[\d.+]*(?: |$))|[;\\]|^#", "_", person.name) + (
        f":{person.id}" if person.id and with_tags else ""
    )
    entries = [person.entries.get(round_, FileRound(0, 0)) for round_ in range(1, rounds + 1)]
    scores = [entry.score if entry.opponent else bye_spread(entry) for entry in entries]
    while scores and scores[-1] is None:
        scores.pop()
    opponents = " ".join(str(entry.opponent) for entry in entries)
    head = f"{name:<22} {person.rating or 0:>5}" if with_tags else f"{name} {person.rating or 0}"
    fields = [f"{head} {opponents}".rstrip(), " ".join(NO_VALUE if score is None else str(score) for score in scores)]
    tags = {
        **person.tags,
        "board": [entry.table for entry in entries],
        "p12": [2 - entry.starts if entry.opponent else 0 for entry in entries],
        "penalty": [person.penalties.get(number, 0) for number in range(1, max(person.penalties, default=0) + 1)],
        "off": [] if person.off is None else [person.off],
        "team": person.team.split(),
    }
    for tag, values in sorted(tags.items()):
        if values and with_tags:
            fields.append(re.sub(r"[;\\]", r"\\\g<0>", " ".join(" ".join(map(str, [tag, *values])).split())))
    return "; ".join(fields)


def labels(event: FileEvent) -> list[str]:
    """tsh wants one word for a division, which also names its file."""
    words = [re.sub(r"\W+", "_", division.name) for division in event.divisions]
    unique = len({word.lower() for word in words}) == len(words)
    return words if unique else [f"{word}_{number}" for number, word in enumerate(words, 1)]


def tsh_files(event: FileEvent) -> dict[str, str]:
    def quoted(text: object) -> str:
        return "'" + re.sub(r"['\\]", r"\\\g<0>", " ".join(str(text).split())) + "'"

    files, config = {}, []
    for label, division in zip(labels(event), event.divisions, strict=True):
        rounds = division.rounds
        files[f"{label.lower()}.t"] = "".join(f"{t_line(person, rounds)}\n" for person in division.people)
        config.append(f"division {label} {label.lower()}.t")
    settings = {key: quoted(value) for key, value in event.settings.items()}
    settings |= {"event_name": quoted(event.name), "event_date": quoted(event.played_on)}
    settings |= {"max_rounds": str(event.rounds), "bye_spread": str(event.bye_spread), "tfile_encoding": "'utf8'"}
    settings |= {"spread_cap": str(event.caps)} if event.caps else {}
    config += [f"config {key} = {value}" for key, value in settings.items()]
    return {"config.tsh": "\n".join([*config, ""]), **files}


def tsh_archive(event: FileEvent) -> str:
    files = tsh_files(event)
    config = files.pop("config.tsh")
    return config + "".join(f"#begin_file name={name}\n{text}#end_file name={name}\n" for name, text in files.items())


def naspa_submission(event: FileEvent) -> str:
    lines = []
    for label, division in zip(labels(event), event.divisions, strict=True):
        rounds = division.rounds
        lines += [f"#division {label}", "#ratingcheck off"]
        lines += [t_line(person, rounds, with_tags=False) for person in division.people]
    apart = unicodedata.normalize("NFKD", "\r\n".join([*lines, ""]).translate(ASCII))
    text = "".join(letter for letter in apart if not unicodedata.combining(letter))
    if foreign := next((line for line in text.splitlines() if not line.isascii()), ""):
        raise FormatError(_("this format needs Latin letters: %(text)s"), None, text=foreign[:30])
    return text


def games_of(division: FileDivision) -> list[tuple[int, str, int, str, int]]:
    """By round, with the starter first, and byes as games against "Bye"."""
    names = ["Bye", *(speaking_order(person.name) for person in division.people)]
    games = [
        (game.round, names[game.first], game.scores[0], names[game.second], game.scores[1])
        for game in division.meetings()
        if game.scores
    ]
    for name, person in zip(names[1:], division.people, strict=True):
        games += [(at, name, bye_spread(entry), "Bye", 0) for at, entry in person.entries.items() if not entry.opponent]
    return sorted(games, key=lambda game: game[0])


def absp_rows(event: FileEvent) -> Rows:
    yield ["Division", "Round", "Player1", "Score1", "Player2", "Score2"]
    for division in event.divisions:
        for round_, one, score, other, against in games_of(division):
            yield [division.name, round_, one, score, other, against]


def coco_rows(event: FileEvent, division: FileDivision) -> Rows:
    yield ["Submitted On", "Round", "Winner", "Winners Score", "Opponent", "Opponents Score"]
    for round_, one, score, other, against in games_of(division):
        sides: list[str | int] = [one, score, other, against]
        yield [
            f"{event.played_on:%m/%d/%Y}",
            round_,
            *(sides[2:] + sides[:2] if against > score and other != "Bye" else sides),
        ]
