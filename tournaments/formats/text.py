"""From the ways in which people write things to values."""

import re
import unicodedata

from text.names import fold, without_unseen
from text.translation import gettext_noop as _
from tournaments.formats.remarks import FormatError

WHOLE = re.compile(r"([+-]?)(\d{1,3}(?:[,.' ]\d{3}){1,2}|\d{1,9})(?:[.,]0+)?", re.ASCII)
RATING = re.compile(rf"(?:(?P<decimal>\d{{2,4}}[.,]\d+)|(?P<whole>{WHOLE.pattern})) ?(?:[*?Pp]|\([Pp]\))?", re.ASCII)
A_SCORE = re.compile(r"(?<![\w.:/])[1-9]\d\d(?!\w)")  # As it stands among words.
BOTH_SCORES = re.compile(r"(-?\d+) ?[-–—:/] ?(-?\d+)")
SCIENTIFIC = re.compile(r"-?[0-9](?:[.,](?P<decimals>[0-9]+))?[Ee]\+?(?P<power>[0-9]{1,2})")


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", without_unseen(text).replace("\u00a0", " ").rstrip("\x1a"))


def plain(text: str) -> str:
    """Folded, and without spaces."""
    return fold(text).replace(" ", "")


def is_shortened(text: str) -> bool:
    """Whether a spreadsheet has rounded a number to fit its column, as it shows 7700900123 as 7.70090E+09."""
    found = SCIENTIFIC.fullmatch(text)
    return bool(found and len(found["decimals"] or "") < int(found["power"]))


def whole_number(text: str, line: int) -> int:
    if text.isascii() and text.isdigit() and len(text) <= 9:  # As nearly all are.
        return int(text)
    if is_shortened(text):
        raise FormatError(_("a spreadsheet has shortened %(text)s, and lost its last digits"), line, text=text[:20])
    if SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.6f}"
    found = WHOLE.fullmatch(unicodedata.normalize("NFKC", text).replace("\u2212", "-").replace("\u2019", "'"))
    if found is None:
        raise FormatError(_("%(text)r is not a whole number"), line, text=text[:20])
    return int(found[1] + re.sub(r"\D", "", found[2]))


def round_number(text: str, line: int) -> int:
    """Of "3", "R3", "Round 3" or "3 тур"."""
    found = re.fullmatch(r"[^\d/-]*(\d{1,9})(?:\.0+)?\D*", text)
    return int(found[1]) if found else whole_number(text, line)
