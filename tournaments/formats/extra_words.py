"""Names with something more beside them: a title, an office, a footnote's mark or a remark."""

import re
from collections import Counter

from tournaments.formats.events import Reading, Slip

NAME_ALONE = "name alone"
BEGINNING = re.compile(r"^(?:(?:Mrs?|Ms|Miss|Mx|Dr|Prof|Revd?|Canon|Sir|Dame)\.? )+(?!and |& )(?=\S+ \S)|^[*†‡]+ ?")
REMARKS = (
    r"(?:(?:vice|hon|club|life)\.?[ -])?(?:chair(?:man|woman|person)?|president|treasurer|secretary|captain|director"
    r"|organi[sz]er|committee|member|guest|visitor|lapsed|withdrawn|(?:not |un)?paid)"
)
ENDING = re.compile(rf" ?[*†‡]+$| [-–—] \D+$| \((?i:{REMARKS})\)$| \([a-z][^()]*\)$| [$£€] ?[\d.]+$")
# In lower case, and after a surname: an office, or a few words of any kind.
LOOSE_REMARK = re.compile(rf"(?<=\S)( [^\sa-z]\S*) {REMARKS}$|^([A-Z]\S+ [A-Z]\S+)(?: [a-z][a-z'’]*){{2,4}}$")
COUNT = re.compile(r"(\D+ \D+) \d\d")


def name_alone(text: str) -> str:
    return LOOSE_REMARK.sub(r"\1\2", ENDING.sub("", BEGINNING.sub("", text)))


def settle_extra_words(rows: list[tuple[int, dict[str, str]]], prefix: str, reading: Reading) -> None:
    """Ask about each, and shorten those that the director says. A list of numbered names keeps its numbers."""
    written = [row["name"] for _line, row in rows]
    alone = [name_alone(name) if len(name) < 250 else name for name in written]
    if 2 * sum(name[-1:].isdigit() for name in written) < len(written):
        alone = [found[1] if (found := COUNT.fullmatch(name[:250])) else name for name in alone]
    uses = Counter(alone)  # What tells two namesakes apart is part of their names.
    longer = [at for at, name in enumerate(alone) if name and name != written[at] and uses[name] == 1]
    slips = [Slip(rows[at][0], {NAME_ALONE: alone[at][:60], "as written": written[at][:60]}) for at in longer]
    for at, answer in zip(longer, reading.ask_about("extra", prefix, slips), strict=True):
        if answer == NAME_ALONE:
            rows[at][1]["name"] = alone[at]
