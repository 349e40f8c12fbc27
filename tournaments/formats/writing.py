"""Writing an event as tsh's files, as NASPA's plain submission and as rows of results."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from anyascii import anyascii

from text.names import name_key, speaking_order
from tournaments.formats.events import FileDivision, FileEvent, FilePlayer, FileRound
from tournaments.formats.tsh import NO_VALUE
from tournaments.formats.tsh_config import REALMS

BOM = "\ufeff"  # Without it, tsh reads a config or an archive as Latin-1.
Rows = Iterator[list[str | int | None]]


def in_ascii(text: str) -> str:
    """José is Jose, and Иван is Ivan."""
    return " ".join(anyascii(text).split()) or "_"


def numbered(name: str, count: int) -> str:
    return f"{name} ({count})" if count > 1 else name


def names_apart(
    event: FileEvent, spell: Callable[[str, int], str] = numbered, key_of: Callable[[str], str] = name_key
) -> list[list[str]]:
    """By division, for formats that know players by name alone. `spell` writes the first or a later one of a name."""
    taken: Counter[str] = Counter()

    def written(person: FilePlayer) -> str:
        name = speaking_order(person.name)
        taken[key := key_of(spell(name, 1))] += 1
        return spell(name, taken[key])

    return [list(map(written, division.people)) for division in event.divisions]


def tie_setting(event: FileEvent) -> str:
    """The tsh setting that makes ties of just the byes that are, if there is one. A round missed is a bye worth 0."""
    byes = [
        entry
        for division in event.divisions
        for rounds in [range(1, division.rounds + 1)]
        for person in division.people
        for round_ in rounds
        if not (entry := person.entries.get(round_, FileRound(0, 0))).opponent
    ]
    if not any(entry.half_wins == 1 for entry in byes):
        return ""
    if all(entry.half_wins == 1 for entry in byes):
        return "all_byes_tie"
    return "zero_byes_tie" if all((entry.half_wins == 1) == (not bye_spread(entry)) for entry in byes) else ""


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
    """tsh keeps only the ASCII letters and digits of a division's name, which also names its file."""
    words = [re.sub(r"[^A-Za-z0-9]", "", in_ascii(division.name)) or "A" for division in event.divisions]
    unique = len({word.lower() for word in words}) == len(words)
    return words if unique else [f"{word}x{number}" for number, word in enumerate(words, 1)]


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
    # What a realm implies is unsaid, unless the event goes by it.
    implied = REALMS.get(event.settings.get("realm", "").lower(), {})
    settings |= {"all_byes_tie": "0"} if "all_byes_tie" in implied else {}
    settings |= {"spread_cap": "undef"} if "spread_cap" in implied and not event.caps else {}
    settings |= {ties: "1"} if (ties := tie_setting(event)) else {}
    config += [f"config {key} = {value}" for key, value in settings.items()]
    return {"config.tsh": BOM + "\n".join([*config, ""]), **files}


def tsh_archive(event: FileEvent) -> str:
    files = tsh_files(event)
    config = files.pop("config.tsh")
    return config + "".join(f"#begin_file name={name}\n{text}#end_file name={name}\n" for name, text in files.items())


def naspa_submission(event: FileEvent) -> str:
    lines = []
    for label, division in zip(labels(event), event.divisions, strict=True):
        rounds = division.rounds
        lines += [f"#division {label}", "#ratingcheck off"]
        lines += [
            t_line(replace(person, name=in_ascii(person.name)), rounds, with_tags=False) for person in division.people
        ]
    return "\r\n".join([*lines, ""])


def games_of(
    event: FileEvent, division: FileDivision, *, without_blank_losses: bool = False
) -> list[tuple[int, str, int, str, int]]:
    """By round, with the starter first, and byes as games against "Bye".

    A lost bye with no spread is 0–0, which CoCo would count as half a win, so it can be left out.
    """
    names = ["Bye", *names_apart(event)[event.divisions.index(division)]]
    games = [
        (game.round, names[game.first], game.scores[0], names[game.second], game.scores[1])
        for game in division.meetings()
        if game.scores
    ]
    for name, person in zip(names[1:], division.people, strict=True):
        for round_, entry in person.entries.items():
            if not entry.opponent and (entry.score or entry.half_wins or not without_blank_losses):
                games.append((round_, name, bye_spread(entry), "Bye", 0))
    return sorted(games, key=lambda game: game[0])


def absp_rows(event: FileEvent) -> Rows:
    yield ["Division", "Round", "Player1", "Score1", "Player2", "Score2"]
    for division in event.divisions:
        for round_, one, score, other, against in games_of(event, division):
            yield [division.name, round_, one, score, other, against]


def coco_rows(event: FileEvent, division: FileDivision) -> Rows:
    yield ["Submitted On", "Round", "Winner", "Winners Score", "Opponent", "Opponents Score"]
    for round_, one, score, other, against in games_of(event, division, without_blank_losses=True):
        sides: list[str | int] = [one, score, other, against]
        yield [
            f"{event.played_on:%m/%d/%Y}",
            round_,
            *(sides[2:] + sides[:2] if against > score and other != "Bye" else sides),
        ]
