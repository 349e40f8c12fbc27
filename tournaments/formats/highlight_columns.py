"""Finding a table's columns of bingos and best words, and whose they are."""

import re
from itertools import pairwise
from typing import NamedTuple

from tournaments.formats.contents import Contents, mostly
from tournaments.formats.headings import POINTS, SCORE, meaning_of, player_heading
from tournaments.formats.layouts import OWN_BINGOS, OWN_SCORES, OWN_WORD, Row, times_across
from tournaments.formats.text import plain

WORD = (
    r"(?:best|high(?:est)?|top|big(?:gest)?)(?: scoring)? (?:word|play|move|turn)|word"
    r"|(?:лучшее )?слово|лучший ход|(?:en iyi |en yüksek )?kelime|từ (?:hay|tốt|cao điểm) nhất"
)
KINDS = {
    "word points": rf"(?:{WORD}) (?:{SCORE}|{POINTS}|value)|очки за слово|очки слова|kelime puanı|điểm (?:của )?từ",
    "word by": rf"(?:{WORD}) by|чь[её] слово|автор слова",
    "bingos": r"bingos?|bonuses|bonus words|бинго|бонусы|скр[аэ]бб?лы|bingolar|bingo sayısı|số bingo",
    "word": WORD,
}
PATTERNS = {kind: re.compile(rf"(?<![^\W\d])(?:{words})(?![^\W\d])", re.IGNORECASE) for kind, words in KINDS.items()}
# What else the heading may say, once it is folded and without spaces.
WHOSE = {
    "1": re.compile(r"(?:p|player|игрока?|oyuncu|nguoichoi)?[1aа]|home|my|own|players?|игрока"),
    "2": re.compile(r"(?:p|player|игрока?|oyuncu|nguoichoi)?[2bб]|away"),
    "opponent": re.compile(r"(?:r|g|game)?\d*(?:opp|opponents?|their|against|соперника|rakip|rakibin|doithu)\d*"),
    "winner": re.compile(r"winners?|winning|победителя|kazanan(?:ın)?"),
    "loser": re.compile(r"losers?|losing|проигравшего|kaybeden(?:in)?"),
    "": re.compile(r"(?:r|g|rd|round|game|тур|партия)?\d*|total|noof|numberof|played|made|scored|count|всего"),
}
BY = re.compile(r"(?:played )?by|who|whose|автор|кто|чь[её]|kim|của", re.IGNORECASE)
ITS_POINTS = re.compile(r"its points|value|worth", re.IGNORECASE)
NAMED = "named"


class HighlightColumn(NamedTuple):
    kind: str  # One of KINDS.
    whose: str  # One of WHOSE, or NAMED if the heading has the name of a player who has a column of scores.


def kind_and_rest(heading: str) -> tuple[str, str]:
    for kind, pattern in PATTERNS.items():
        if found := pattern.search(heading := heading[:60]):
            return kind, re.sub(r"['’]s\b", "", f"{heading[: found.start()]} {heading[found.end() :]}").strip(" :-()")
    return "", ""


def is_headed_as_a_score(heading: str) -> bool:
    return (meaning_of(heading) or ("",))[0] in ("score", "score1", "score2")


def gives_word_points(at: int, cells: list[str], column: list[str]) -> bool:
    """Beside a word, "Points" may be 1 for a win. It may be the game's score too, unless other columns have those."""
    if not (is_headed_as_a_score(cells[at]) or ITS_POINTS.fullmatch(cells[at])):
        return False
    others = [cell for before, cell in pairwise(["", *cells]) if kind_and_rest(before)[0] != "word"]
    hundreds = r"\d" if sum(map(is_headed_as_a_score, others)) > 1 else "1"
    return not any(column) or mostly(column, re.compile(rf"{hundreds}?\d\d(?:\.0)?").fullmatch)


def highlight_columns(top: list[Row], heading: int) -> dict[int, HighlightColumn]:
    cells, found = dict(top).get(heading, []), dict[int, HighlightColumn]()
    names = {plain(player_heading(cell)) for cell in cells}
    for at, cell in enumerate(cells):
        kind, rest = kind_and_rest(cell)
        whose = next((whose for whose, pattern in WHOSE.items() if pattern.fullmatch(plain(rest))), None)
        before = found.get(at - 1, HighlightColumn("", ""))
        if kind and whose is not None:
            found[at] = HighlightColumn(kind, whose or (before.whose if kind == "word points" else ""))
        elif kind in ("bingos", "word") and plain(rest) in names:
            found[at] = HighlightColumn(kind, NAMED)
        elif before.kind == "word" and cell and gives_word_points(at, cells, Contents(top, heading).columns[at]):
            found[at] = HighlightColumn("word points", before.whose)
        elif before.kind in ("word", "word points") and BY.fullmatch(cell):
            found[at] = HighlightColumn("word by", "")
    return found


def without_columns(top: list[Row], columns: dict[int, HighlightColumn], heading: int) -> list[Row]:
    """Words and their points look like players and scores, so the other columns are guessed without them."""
    return [
        (line, ["" if at in columns and line >= heading else cell for at, cell in enumerate(cells)])
        for line, cells in top
    ]


class Owners:
    """Whose each such column is, given what the other columns mean."""

    def __init__(self, columns: dict[int, HighlightColumn], meanings: list[str], cells: list[str]) -> None:
        self.columns, self.meanings, self.games = columns, meanings, times_across(meanings)
        where = {meaning: at for at, meaning in reversed(list(enumerate(meanings)))}
        self.first, self.second = where.get("player1", where.get("winner")), where.get("player2", where.get("loser"))
        self.is_card = meanings.count("player1") == 1 < meanings.count("player2")
        is_one_sided = "score1" in where and not {"score2", "spread"} & where.keys()
        headed = [meaning_of(cells[at]) for at in (self.first, self.second) if at is not None and at < len(cells)]
        is_against = [meaning and meaning[0] for meaning in headed] == ["name", "player2"]
        self.is_row_one_players = self.is_card or is_one_sided or (is_against and self.games == 1)

    def side_of(self, at: int) -> str:
        """It is empty if nothing says."""
        kind, whose = self.columns[at]
        if kind == "word points" and self.columns.get(at - 1) == ("word", whose):
            return self.side_of(at - 1)
        if self.is_card:  # A figure in the heading numbers the game.
            return "2" if whose == "opponent" else "1"
        if whose in ("winner", "loser"):
            return "" if "player1" in self.meanings else "12"[whose == "loser"]
        if whose or self.first is None:
            return {"opponent": "2"}.get(whose, whose)
        alike = [other for other, column in self.columns.items() if column == (kind, "")]
        if self.second is not None:
            in_order = "12" if self.first < self.second else "21"
            if len(alike) == 2 * self.games:
                return in_order[alike.index(at) % 2]
            if min(self.first, self.second) < at < max(self.first, self.second):
                return in_order[0]
        is_other_marked = (kind, "opponent") in self.columns.values()
        return "1" if self.is_row_one_players or is_other_marked else ""

    def meaning_of(self, at: int, says_by_whom: bool) -> str:
        kind, whose = self.columns[at]
        if whose == NAMED:
            return {"bingos": OWN_BINGOS, "word": OWN_WORD}.get(kind, "") if OWN_SCORES in self.meanings else ""
        if says_by_whom and kind != "bingos" and not whose:
            return kind
        side = "" if kind == "word by" or OWN_SCORES in self.meanings else self.side_of(at)
        return side and kind + side


def highlight_meanings(
    columns: dict[int, HighlightColumn], meanings: list[str], top: list[Row], heading: int
) -> dict[int, str]:
    """Less the columns that could be either player's."""
    owners, contents = Owners(columns, meanings, dict(top)[heading]), Contents(top, heading)
    words = [at for at, column in columns.items() if column == ("word", "")]
    has_names = len(words) == 1 and mostly(contents.columns[words[0]], re.compile(r"[^\W\d]\W.*[^\W\d]{2}").search)
    says_by_whom = ("word by", "") in columns.values() or (has_names and not owners.side_of(words[0]))
    found = {at: meaning for at in columns if (meaning := owners.meaning_of(at, says_by_whom))}
    # Once in a row of several games, it is for them all. That means nothing where the games have different players.
    counts = {owners.games, *([1] if meanings.count("player1") == 1 else [])}
    every = list(found.values())
    return {
        at: meaning
        for at, meaning in found.items()
        if meaning in (OWN_BINGOS, OWN_WORD) or every.count(meaning) in counts
    }
