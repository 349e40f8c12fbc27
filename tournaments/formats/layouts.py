"""How a table is laid out: what it lists, which row is its heading, and what each column means."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from text.names import fold

PEOPLE, GAMES, NOTHING = "people", "games", "nothing"
UNUSED = "unused"
NAME_PARTS = ("name", "given", "surname", "leading surname")
DAYS = ("joined_on", "left_on", "paid_until")
# What a club keeps about a member, by the names of its own fields.
DETAILS = ("email", "phone", "federation_numbers", "access_needs", "fixed_table", "country", "birth_year", *DAYS)
OWN_SCORES = "own scores"  # Of the player whom the column's heading names.
SCORES_AGAINST = "scores against"  # Of the row's player, against the one whom the column's heading names.
OF_PLAYERS = ("player1", "player2", "winner", "loser")
OF_SCORES = ("score1", "score2", "both scores", "winning score", "losing score", OWN_SCORES, SCORES_AGAINST)
OF_A_SIDE = ("bingos", "word", "word points")  # With 1 or 2 after it, each is of that player.
OWN_BINGOS, OWN_WORD = "own bingos", "own word"  # Of the player whom the column's heading names.
OF_HIGHLIGHTS = (
    *(meaning + side for side in "12" for meaning in OF_A_SIDE),
    *("word", "word points", "word by"),  # The game's best word, whoever played it.
    *(OWN_BINGOS, OWN_WORD),
)
MEANINGS_OF = {
    PEOPLE: (*NAME_PARTS, "rating", "team", "division", "category", *DETAILS, "expiry"),
    GAMES: (
        *OF_PLAYERS,
        *OF_SCORES,
        *("result", "spread", "starter", "player3", "table"),
        *("round", "division", "date", "year", "event"),
        *OF_HIGHLIGHTS,
    ),
    NOTHING: (),
}
LAYOUT_QUESTION = re.compile(r"(?:table\d+\.)?(?:kind|heading|skip|column\d+)")
LINE_RANGES = re.compile(r"(?:[ ,;]*[0-9]{1,7}(?: ?[-–] ?[0-9]{1,7})?(?![0-9])){0,100}[ ,;]*")
Row = tuple[int, list[str]]  # With its line.
Label = dict[str, str]  # What a subheading says of the rows below it, such as {"round": "2"}.
Lines = Iterator[tuple[int, list[str] | Label]]


class Grid(NamedTuple):
    """Rows of cells, of which nothing is understood yet."""

    top: list[Row]  # The first that are not empty.
    rest: Iterator[Row]
    typed_from: int | None = None  # For a typed list, split into cells by `typed_lists`: the line of its heading, or 0.
    marks: Mapping[int, str] = MappingProxyType({})  # Of a sheet's rows that are struck through or hidden, by line.
    has_typed_games: bool = False  # Its lines were split into cells by `typed_games`.
    notes: Mapping[int, str] = MappingProxyType({})  # Those on a sheet's cells, by line.
    is_hidden: bool = False  # It is a sheet that its workbook hides.


class Layout(NamedTuple):
    kind: str
    heading: int  # Its line, or 0 for none.
    meanings: list[str]  # By column.


def times_across(meanings: list[str]) -> int:
    """How many lists of people, or blocks of games, stand side by side. The games of a match share their players."""
    pairs = min(meanings.count("score1"), meanings.count("score2"))
    return max(1, pairs, *map(meanings.count, ("name", "player2", "loser", "both scores")))


def heading_key(cells: list[str]) -> str:
    """What a club's choice is remembered by."""
    return hashlib.sha256("|".join(map(fold, cells)).rstrip("|").encode()).hexdigest()


@dataclass(slots=True)
class TableView:
    """A table as the director is shown it. Its questions and answers begin with `prefix`."""

    title: str
    prefix: str
    layout: Layout
    rows: list[Row]  # The first, and some later ones that are left out.
    left_out: set[int] = field(default_factory=set)
    samples: dict[int, dict[str, None]] = field(default_factory=dict)  # Some values of each column with no heading.
    doubts: list[str] = field(default_factory=list)  # Without the prefix.
    skip: str = ""  # The lines that the director leaves out, as typed.
    chosen_for: str = ""  # The key of its heading, if the director has said how to read it.
    is_remembered: bool = False
    heading_key: str = ""  # Tables that have the same one are read alike.


def ranges_in(text: str) -> list[range]:
    """Of "3, 8-10"."""
    found = re.findall(r"([0-9]{1,7})(?: ?[-–] ?([0-9]{1,7}))?", text)
    return [range(int(first), int(last or first) + 1) for first, last in found]
