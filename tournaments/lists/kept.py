"""The shape of what is kept of a reading, as JSON, while a director looks it over."""

from typing import Any, NotRequired, TypedDict


class TableRow(TypedDict):
    line: int
    cells: list[str]
    is_left_out: bool


class TableData(TypedDict):
    title: str
    prefix: str  # How the questions about it begin.
    kind: str
    heading: int
    meanings: list[str]
    skip: str
    rows: list[TableRow]
    doubts: list[str]
    is_remembered: bool
    chosen_for: str
    follows: str | None  # The prefix of an earlier table with the same heading, whose picker serves both.


class DetailChange(TypedDict):
    name: str
    field: str
    label: str
    before: Any
    after: Any


class OfferedMember(TypedDict):
    id: str
    name: str
    particulars: str
    last_played: str | None
    changes: NotRequired[list[DetailChange]]  # These two are there if the file lists the person's details.
    may_rename: NotRequired[bool]


class NameInDoubt(TypedDict):
    name: str
    members: list[OfferedMember]


class DivisionOutline(TypedDict):
    name: str
    players: int
    rounds: int
    standings: list[dict[str, Any]]


class EventOutline(TypedDict):
    name: str
    date: str | None
    rounds: int
    divisions: list[DivisionOutline]
    has_namesake: bool


class ShownLine(TypedDict):
    line: int
    written: str
    when: str
    sides: list[tuple[str, Any, bool]]  # Each one's name and score, and whether they won.


class ListedPerson(TypedDict):
    name: str
    rating: int | None


class GameInDoubt(TypedDict):
    """Games of the file that the club may have, but not just as the file has them."""

    key: str
    topic: str  # What differs: "scores", "no_result", "date", "date_and_scores", "player", or more: "rewritten".
    in_file: list[str]
    in_club: list[str]
    count: int
    answers: list[str]


class BookOutline(TypedDict):
    """What the upload would add as club nights."""

    is_likely: bool  # It looks like a club's book, so this is the default.
    new_nights: int
    new_games: int
    new_members: int
    last_day: str | None
    known_games: int
    known_elsewhere: int  # Those of them that the club has outside its nights.
    new_highlights: int  # The games that the club has, and that gain bingos or a best word.
    renoted: list[str]  # The latest few of them.
    not_renoted: list[str]  # The latest few for which the book differs from what was given at the night.
    unplayed: int
    years: list[tuple[int, int, int]]  # Each year that gains games, with how many dates and games.
    listed: list[tuple[str, str]]  # The date and the scores of each new game, if there are only a few.
    doubts: list[GameInDoubt]
    gone_games: int  # Those that an earlier book gave for these dates, and that this one lacks.
    gone: list[str]  # The first few of them.


class Preview(TypedDict):
    """What an upload would add. The API gives it as it is."""

    tables: list[TableData]
    problem: str
    changes: list[DetailChange]
    is_list: bool
    federation: str
    dated: str | None
    is_played: bool
    written_date: str | None  # That of a lone event, as its file gives it.
    event_count: int
    known_events: int
    overlaps: dict[str, dict[str, Any]]  # By fingerprint, the club's tournament that has the same games.
    undated: int
    undated_events: dict[str, str]  # Their names, by fingerprint.
    games: int
    events: list[EventOutline]
    lines_read: list[ShownLine]
    has_unusual_table: bool
    people: list[ListedPerson]
    is_cut_short: bool
    members: dict[str, str]  # The id of the member whom each name surely means.
    new_count: int
    doubts: list[NameInDoubt]
    questions: dict[str, dict[str, str]]  # For each, a sample of what each answer would give.
    unusual_words: str
    unanswered: list[str]
    notes: list[str]
    faults: list[str]
    repairs: list[str]
    book: NotRequired[BookOutline]  # If it can be stored as nights.
