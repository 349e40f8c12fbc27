"""What every reader gives and every writer takes."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from text.decoding import CHOOSABLE, decode, garbled_words, unusual_words
from text.names import LONGEST_NAME, is_visible
from text.translation import gettext_noop as _
from tournaments.formats.layouts import LAYOUT_QUESTION, UNUSED, Layout, TableView
from tournaments.formats.remarks import FormatError, Remark

MOST_PLAYERS, MOST_ROUNDS, HIGHEST_RATING = 2000, 100, 4000
LOWEST_SCORE, HIGHEST_SCORE = -500, 1500
MOST_ASKED_APART = 10
CONCESSIONS = ("time", "resigned")  # As a stored result names its ending.
FORFEIT = "forfeit"  # How a table's game is conceded until it has its round. It then becomes two unplayed rounds.


class KeptFigures(NamedTuple):
    """What a table gives for any of its players. Where it keeps a figure, an empty cell means that there is none."""

    bingos: bool = False
    words: bool = False


class FileHighlights(NamedTuple):
    """One player's bingos and best word."""

    bingos: int | None = None
    best_word: str = ""
    best_word_score: int | None = None

    def over(self, older: "FileHighlights", kept: KeptFigures) -> "FileHighlights":
        """With the older bingos, or the older word, if this one's table does not keep those."""
        return (self if kept.words else older)._replace(bingos=self.bingos if kept.bingos else older.bingos)

    def together_with(self, other: "FileHighlights") -> "FileHighlights":
        counts = [one.bingos for one in (self, other) if one.bingos is not None]
        best = max(self, other, key=lambda one: (one.best_word_score or 0, bool(one.best_word)))
        return best._replace(bingos=sum(counts) if counts else None)


class FileRound(NamedTuple):
    """One round of one player. A round that they did not play has none."""

    opponent: int  # Their number in the division, from 1; 0 for a bye or forfeit.
    score: int | None  # None while the game is on. For a bye, the spread that it is worth.
    starts: bool = False
    half_wins: int = 0  # Of a bye. In an export, of a game too, as the scores do not always say who won.
    table: int = 0
    is_provisional: bool = False
    conceded: str = ""  # One of CONCESSIONS, if the player lost in that way, whatever the scores.
    is_forfeit: bool = False  # Of a round with no opponent, where the file tells that from a bye.
    highlights: FileHighlights | None = None
    day: date | None = None  # If it is not the event's first.

    @classmethod
    def bye(cls, spread: int) -> "FileRound":
        return cls(0, spread, half_wins=2 * (spread > 0))


@dataclass(slots=True)
class FilePlayer:
    name: str  # As written.
    line: int = 1
    rating: int | None = None
    entries: dict[int, FileRound] = field(default_factory=dict)  # By round.
    penalties: dict[int, int] = field(default_factory=dict)
    off: int | None = None  # If withdrawn, the spread of each round missed.
    team: str = ""
    division: str = ""  # In a list of people.
    category: str = ""
    details: dict[str, str] = field(default_factory=dict)  # See `layouts.DETAILS`.
    member: str = ""  # In a pasted list, the id of the player whom the name means.
    # By day, with None for the event's first: what a card gives for all its games together.
    card: dict[date | None, FileHighlights] = field(default_factory=dict)
    id: str = ""
    tags: Mapping[str, Any] = field(default_factory=dict)  # tsh's other tags, which are written back unchanged.


class Meeting(NamedTuple):
    round: int
    first: int
    second: int
    scores: tuple[int, int] | None
    table: int
    conceded: tuple[str, str]
    highlights: tuple[FileHighlights | None, FileHighlights | None]
    day: date | None

    def turned(self) -> "Meeting":
        scores, conceded, highlights = self.scores and self.scores[::-1], self.conceded[::-1], self.highlights[::-1]
        return Meeting(self.round, self.second, self.first, scores, self.table, conceded, highlights, self.day)


@dataclass(slots=True)
class FileDivision:
    name: str
    people: list[FilePlayer] = field(default_factory=list)
    round_names: dict[int, str] = field(default_factory=dict)

    @property
    def rounds(self) -> int:
        return max((max(person.entries, default=0) for person in self.people), default=0)

    def meetings(self) -> Iterator[Meeting]:
        """Each game once, with whoever started first."""
        for own, person in enumerate(self.people, 1):
            for round_, entry in person.entries.items():
                if entry.opponent > own:
                    other = self.people[entry.opponent - 1].entries[round_]
                    scores = None if entry.score is None or other.score is None else (entry.score, other.score)
                    conceded, highlights = (entry.conceded, other.conceded), (entry.highlights, other.highlights)
                    game = Meeting(round_, own, entry.opponent, scores, entry.table, conceded, highlights, entry.day)
                    yield game.turned() if other.starts and not entry.starts else game


@dataclass(slots=True)
class FileEvent:
    name: str
    divisions: list[FileDivision] = field(default_factory=list)
    played_on: date | None = None
    rounds: int = 0  # As planned, if the file says.
    caps: list[int] = field(default_factory=list)  # By round; the last one repeats.
    bye_spread: int = 50
    settings: dict[str, Any] = field(default_factory=dict)  # tsh's ids for a submission, to be written back.
    table: str = field(default="", compare=False)  # The prefix of the table that it was read from.
    is_only_dated: bool = field(default=False, compare=False)  # Its table names no event and no division.
    has_numbered_rounds: bool = field(default=False, compare=False)
    keeps: KeptFigures = field(default=KeptFigures(), compare=False)

    def capped(self, margin: int, round_: int) -> int:
        cap = self.caps[min(round_, len(self.caps)) - 1] if self.caps else abs(margin)
        return max(-cap, min(cap, margin))


def is_played(event: FileEvent) -> bool:
    """Whether any of its games has scores."""
    return any(game.scores for division in event.divisions for game in division.meetings())


class FileStanding(NamedTuple):
    name: str
    wins: float
    spread: int


def standings(event: FileEvent, division: FileDivision) -> list[FileStanding]:
    """By wins, then spread, then order in the file."""
    rows = []
    for person in division.people:
        half_wins, spread = 0, sum(person.penalties.values())
        for round_, entry in person.entries.items():
            other = division.people[entry.opponent - 1].entries[round_] if entry.opponent else FileRound(0, 0)
            if entry.score is not None and other.score is not None:
                margin = entry.score - other.score
                lead = bool(other.conceded) - bool(entry.conceded) or margin
                half_wins += half_wins_for(lead) if entry.opponent else entry.half_wins
                spread += event.capped(margin, round_)
        rows.append(FileStanding(person.name, half_wins / 2, spread))
    return sorted(rows, key=lambda row: (-row.wins, -row.spread))


def half_wins_for(margin: int) -> int:
    return 1 + (margin > 0) - (margin < 0)


class Slip(NamedTuple):
    """A line that can be read in more than one way."""

    line: int
    options: dict[str, str]  # Each possible answer, with a sample.


class LineRead(NamedTuple):
    """A game as it was understood, beside the text that it came from."""

    line: int
    written: str
    played_on: date | None
    round: str  # As written.
    sides: list[tuple[str, int | None, bool]]  # Each name, score and whether it won. A bye's other name is empty.


def digest_of_question(question: str, options: dict[str, str]) -> str:
    """The same wherever in the file its line has moved to."""
    return hashlib.sha256(repr((question.partition(":")[0], options)).encode()).hexdigest()[:24]


@dataclass(slots=True)
class Reading:
    """What has been understood of an upload, and what the director was asked and answered."""

    answers: Mapping[str, str] = field(default_factory=dict)  # By question.
    remembered: dict[str, Layout] = field(default_factory=dict)  # What the club chose before, by `heading_key`.
    today: date | None = None  # Without it, no date is taken to be in the future.
    # What the club answered about its book before, by `digest_of_question`. A book comes again each week.
    earlier_answers: Mapping[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)  # By question, of those whose answers may be kept so.
    tables: list[TableView] = field(default_factory=list)
    problem: FormatError | None = None  # What stopped the reading, where the director may yet set it right.
    events: list[FileEvent] = field(default_factory=list)
    people: list[FilePlayer] = field(default_factory=list)  # Of a roster or rating list.
    lines_read: list[LineRead] = field(default_factory=list)  # The first games of each table.
    has_unusual_table: bool = False  # Of games, so the director is asked to check those.
    federation: str = ""  # Whose rating list it is.
    dated: date | None = None
    unusual_words: str = ""  # A few with letters beyond ASCII, for the director to check.
    is_garbled: bool = False  # The likeliest encoding gives letters that no name has.
    notes: list[Remark] = field(default_factory=list)
    questions: dict[str, dict[str, str]] = field(default_factory=dict)  # Each possible answer, with a sample.
    faults: list[Remark] = field(default_factory=list)  # Where the file disagrees with itself.
    repairs: list[Remark] = field(default_factory=list)  # What was done about them, if the director agrees.

    def note(self, template: str, line: int | None = None, **facts: Any) -> None:
        self.notes.append(Remark(template, facts, line))

    def note_once(self, template: str) -> None:
        """For what may hold for every line of a file."""
        if all(note.template != template for note in self.notes):
            self.note(template)

    def note_unused(self, view: TableView, heading: list[str], also: Collection[str] = ()) -> None:
        """Name each column that holds something and is not used: by its heading, or else by what it holds."""
        meanings = dict(enumerate(view.layout.meanings))
        columns = {at: ", ".join(values) for at, values in view.samples.items()}
        columns |= {at: cell for at, cell in enumerate(heading) if cell}
        names = [name for at, name in sorted(columns.items()) if meanings.get(at, UNUSED) in (UNUSED, *also)]
        if told := ", ".join(dict.fromkeys(name[:60] for name in names if name)):
            self.note(_("these columns are not used: %(names)s"), view.layout.heading or None, names=told)

    def ask(self, question: str, options: dict[str, str]) -> str:
        """Reading goes on with the first option, so that there is a preview, but nothing is stored unanswered."""
        for option, sample in options.items():
            self.questions.setdefault(question, {}).setdefault(option, sample)
        if ":" in question and any(options.values()):  # It quotes the line or the names that it is about.
            self.digests[question] = digest = digest_of_question(question, options)
            if question not in self.answers and digest in self.earlier_answers:
                self.answers = {**self.answers, question: self.earlier_answers[digest]}
        answer = self.answers.get(question, "")
        return answer if answer in options else next(iter(options))

    def ask_about(
        self, topic: str, prefix: str, slips: Sequence[Slip], most_apart: int = MOST_ASKED_APART
    ) -> list[str]:
        """Return an answer for each slip. A table with many slips of one kind gets one question about them all."""
        if len(slips) > most_apart:
            lines = ", ".join(str(slip.line) for slip in slips[:MOST_ASKED_APART])
            options = {key: f"{sample} (+{len(slips) - 1}: {lines}…)" for key, sample in slips[0].options.items()}
            return [self.ask(f"{topic}:{prefix}all", options)] * len(slips)
        names: list[str] = []
        for slip in slips:
            name = f"{topic}:{prefix}{slip.line}"
            while name in names:  # Sheets that are read as one table each have a line of that number.
                name += "+"
            names.append(name)
        return [self.ask(name, slip.options) for name, slip in zip(names, slips, strict=True)]

    def decode(self, data: bytes, declared: str = "") -> str:
        """Text that is not Unicode has only a likely encoding, so the others are offered, each with a sample."""
        text, encoding = decode(data, declared and (self.answers.get("encoding") or declared))
        if not declared and not text.isascii() and (encoding in CHOOSABLE or "\ufffd" in text):
            texts = {other: decode(data, other)[0] for other in dict.fromkeys([encoding, *CHOOSABLE])}
            offered = [other for other in texts if other in CHOOSABLE]
            if garbled_words(text):
                self.is_garbled = True
                offered.sort(key=lambda other: garbled_words(texts[other]))
            text = texts[self.ask("encoding", {other: unusual_words(texts[other]) for other in offered})]
        self.unusual_words = self.unusual_words or unusual_words(text)
        return text

    @property
    def unanswered(self) -> list[str]:
        """The likeliest encoding stands unless the director chooses another, or its letters look wrong."""
        asked = (name for name in self.questions if name != "encoding" or self.is_garbled)
        return [name for name in asked if self.answers.get(name) not in self.questions[name]]

    @property
    def is_layout_in_doubt(self) -> bool:
        return any(map(LAYOUT_QUESTION.fullmatch, self.unanswered))


def check_name(name: str, line: int) -> None:
    if (
        not is_visible(name)
        or len(name) > LONGEST_NAME
        or any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in name)
    ):
        raise FormatError(_("a name needs 1 to 200 printable characters"), line)


def check_round(round_: int, line: int) -> None:
    if not 1 <= round_ <= MOST_ROUNDS:
        raise FormatError(_("rounds are from 1 to 100, not %(round)d"), line, round=round_)


def check_size(players: int, line: int) -> None:
    if players > MOST_PLAYERS:
        raise FormatError(_("a division can have at most 2,000 players"), line)


def check_limits(division: FileDivision) -> None:
    for number, person in enumerate(division.people, 1):
        check_size(number, person.line)
        check_name(person.name, person.line)
        for round_, entry in person.entries.items():
            check_round(round_, person.line)
            check_score(entry.score or 0, person.line, LOWEST_SCORE if entry.opponent else -HIGHEST_SCORE)
        for round_, spread in person.penalties.items():
            check_round(round_, person.line)
            check_score(spread, person.line, -HIGHEST_SCORE)


def check_score(score: int, line: int, lowest: int = LOWEST_SCORE) -> None:
    if not lowest <= score <= HIGHEST_SCORE:
        raise FormatError(_("a score is from -500 to 1,500, not %(score)d"), line, score=score)


def rating_or_none(rating: int | None) -> int | None:
    """Woogles fills the place of a rating with a larger number."""
    return rating if rating and 0 < rating <= HIGHEST_RATING else None
