"""What a cell says of who won a game: by a name, a letter such as W, a word or a pair of figures."""

import re

from tournaments.formats.spellings import player_key
from tournaments.formats.text import BOTH_SCORES, plain

FIRST, TIE, SECOND = 1, 0, -1
WON = "w|win|won|wins|winner|beat|beats|def|defeated|победа|выигрыш|galibiyet|kazandı|thắng"
LOST = "l|loss|lost|lose|loser|lost to|поражение|проигрыш|mağlubiyet|kaybetti|thua"
TIED = "d|t|draw|drawn|drew|drew with|tie|tied|ничья|berabere|hòa"
# As the first player sees them.
RESULT_WORDS = {
    plain(word): side for words, side in ((WON, FIRST), (LOST, SECOND), (TIED, TIE)) for word in words.split("|")
}
OTHER_MARKS = {
    **dict.fromkeys(("1", "p1", "player1", "h", "home", "first", "y", "yes", "true"), FIRST),
    **dict.fromkeys(("0", "2", "p2", "player2", "away", "second", "opponent", "n", "no", "false"), SECOND),
    **dict.fromkeys(("05", "½", "½½", "0505", "="), TIE),
}
# The headings of columns in which a win or a loss is ticked.
TICKED = dict.fromkeys(("w", "win", "won"), FIRST) | dict.fromkeys(("l", "loss", "lost"), SECOND)
TICKS = {"1", "1.0", "x", "y", "yes", "true", "w", "l", "✓", "✔", "√"}
WHO_WON = re.compile(r"([^,;.]+?) (?:won|wins|by \d+)\b", re.IGNORECASE)
WHO_CONCEDED = re.compile(r"([^,;.]+?) (?:resign(?:ed|s)|conceded|lost on time|timed out)\b", re.IGNORECASE)


def plain_mark(cell: str) -> str:
    return "".join(sign for sign in cell if sign in "½=") or plain(cell[:40].removesuffix(".0"))


def side_named(cell: str, first: str, second: str) -> int | None:
    """The player whom a cell names, in whole or by some of their words, such as the given name alone."""
    named = player_key(cell)
    if named in (player_key(first), player_key(second)):
        return FIRST if named == player_key(first) else SECOND
    words = set(named.replace(".", "").split())
    fits = [side for side, name in ((FIRST, first), (SECOND, second)) if words <= set(player_key(name).split())]
    return fits[0] if len(fits) == 1 and len(named) > 1 else None


def side_reported(text: str, first: str, second: str) -> int | None:
    """The winner in a remark such as "Ben won" or "Ben by 12"."""
    found = WHO_WON.search(text[:200])
    return side_named(found[1], first, second) if found else None


def side_conceding(text: str, first: str, second: str) -> int | None:
    """The loser in a remark such as "Ben resigned"."""
    found = WHO_CONCEDED.search(text[:200])
    return side_named(found[1].strip(), first, second) if found else None


def side_meant(cell: str, first: str, second: str) -> int | None:
    """FIRST, SECOND or TIE, or None for a cell that is not understood."""
    if side := side_named(cell, first, second) or side_reported(cell, first, second):
        return side
    if pair := BOTH_SCORES.fullmatch(cell[:20]):
        return sign_of(int(pair[1]) - int(pair[2]))
    mark = plain_mark(cell)
    return RESULT_WORDS.get(mark, OTHER_MARKS.get(mark, SECOND if mark == "a" else None))


def sign_of(margin: int) -> int:
    return (margin > 0) - (margin < 0)
