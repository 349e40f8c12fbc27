"""A list as people type it: a name on each line, perhaps a rating, and whatever else came to mind."""

import csv
import re
from contextlib import suppress

from text.names import PARTICLES, SUFFIXES
from tournaments.formats.dates import is_only_a_date
from tournaments.formats.headings import columns_in, label_in
from tournaments.formats.layouts import UNUSED

TYPED_MEANINGS = ["name", "rating", "email", UNUSED]
THOUSANDS = r"\d[,. \u202f]\d{3}\b"
NUMBER = rf"{THOUSANDS}|\d{{3,4}}(?:[.,]\d+|[*?Pp])|\d{{1,9}}(?:[.,]0+)?"
# After a mere space a small number is part of the name, as in "Player 12".
RATED = re.compile(
    rf"(?P<name>[\W\d]*+\w.*?) ?(?:[\t,;|][\s,;|]*+|\(|\s(?=0$|[1-9]\d\d|{THOUSANDS}))"
    rf"(?P<rating>{NUMBER})\)?(?P<rest>[\s,;|(].*)?"
)
LIST_MARK = re.compile(r"^(?:\d{1,4}(?:[.)]|(?:st|nd|rd|th)[.):]?\s|=)|\d{1,2}[\t,;|]|[-*•])\s*(?=\D)")
LEADING = re.compile(r"(\d{1,9})[\s,;|]+(\D.*)")
UNRATED = re.compile(r"(?:^|[\s,;]+)\(?(?:unrated|unr|new|n/a|-)\)?$")
ADDRESS = re.compile(r"<?(?<![^\s,;|<>()\"])([^\s,;|<>()\"@]++@[^\s,;|<>()\"]+\.\w+)>?")
QUOTED = re.compile(r'(?:^|[\t,;|]) *"[^"]*" *(?:$|[\t,;|\d<])')
HEADING = re.compile(r"(?:name|player|names|players)\W+rating", re.IGNORECASE)
LONGEST_LINE = 400
FIGURE = re.compile(r"(?<![^\s,;|(])[-+−]?\d[\d.:/–-]*½?(?![^\s,;|)&*])")
VERB = re.compile(r"\s(beats?|def\.?|defeated|lost to|drew with)\s")
SHARED_PLACE = re.compile(r"^\s*(?:=(\d+)|(\d+)(?:=|st|nd|rd|th)=?)(?=\s)")
PLACE_HEADING = re.compile(r"(?:pos|position|place|rank)\.?\s", re.IGNORECASE)
GAME = re.compile(r"\s(?:vs?\.?|beat|beats|def\.?|defeated|lost to|drew with)\s|\s[-–—:]\s")
TALLY = re.compile(r"\s[-+−]\d{1,4}(?:\s|$)|\s\d\d?(?:\.5|½)? (?:wins?|points?|pts|games?)\b|\s\d\d?[-–]\d\d?(?:\s|$)")
REMARK = re.compile(r" [-–—] (?=[a-zа-я])| (?=\((?:(?:not |un)?paid|maybe|late|tbc|confirmed|owes [^)]*)\)$)")
COUNTRY = re.compile(r"^([A-Z]{2,3}) (?=\w[a-z]*\W? \w*[a-z])")
# A phone or membership number after a name. No rating begins with 0, or has a hyphen.
OTHER_NUMBER = re.compile(r"(?<=\D)\s(?=\+\d|0\d\d|\(\d{3}\) ?\d|\d{3,}-\d{3}|#\d|[A-Z]{2}\d{4})")


def is_code(before: str, after: str) -> bool:
    """As in "Ada Quill, NZL", but not in "QUILL, ADA" or "Quill, AJ"."""
    return after.isupper() and after.isalpha() and len(after) <= 3 and " " in before.strip() and not before.isupper()


def is_surname_first(before: str, after: str) -> bool:
    """Whether it is plain that a comma stands within one name."""
    words = [word for word in before.lower().replace(".", "").split() if word not in PARTICLES | SUFFIXES]
    return after.strip(" .").lower() in SUFFIXES or len(words) <= 1


def unquoted(line: str) -> tuple[str, bool]:
    """Quotation marks around a cell go, and those in Robert "Bob" Smith stay. Also say if there were any."""
    if not QUOTED.search(line):
        return line, False
    separator = next((mark for mark in "\t;|," if mark in re.sub(r'"[^"]*"', "", line)), ",")
    with suppress(csv.Error):
        line = "\t".join(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    return line, True


def recipients_in(typed: str) -> list[str]:
    """The people in a line that was copied from a mail's To or Cc. Any other line is one person's."""
    if len(re.findall(r"<[^\s<>@]++@[^\s<>]++>", typed)) < 2:
        return [typed]
    marked = ADDRESS.sub("\\g<0>\n", re.sub(r"(?i)^(?:to|cc|bcc):", "", typed))
    return [person for part in marked.split("\n") if (person := part.strip(",; \t"))]


def spaced_heading(typed: str) -> list[str]:
    """The cells of a heading such as "Pos  Name  W  L". It is empty for any other line."""
    cells = typed.split() if PLACE_HEADING.match(typed) and "  " not in typed else re.split(r"\s{2,}|\t", typed)
    return cells if len(cells) > 1 and "name" in columns_in(cells) and not FIGURE.search(typed) else []


def words_and_figures(typed: str) -> list[str]:
    """The cells of a line that only spaces divide: each figure is one, and so are the words between two figures.

    A word such as "beat" says who won, and comes last so that the columns of lines without one stay in step.
    """
    whole = typed.strip()
    if label_in([whole]) or typed.startswith("#") or is_only_a_date(whole):
        return [whole]
    if heading := spaced_heading(whole[:LONGEST_LINE]):
        return heading
    line = GAME.sub("\t", FIGURE.sub("\t\\g<0>\t", SHARED_PLACE.sub(r"\1\2", typed[:LONGEST_LINE])))
    parts = (" ".join(part.split()).strip(",;|()&* ") for part in line.split("\t"))
    cells = [cell for part in parts for cell in COUNTRY.sub("\\1\t", part, count=1).split("\t") if cell]
    return cells + VERB.findall(typed[:LONGEST_LINE])[:1]


def is_a_table(lines: list[str]) -> bool:
    """Whether the lines have more than names and ratings: several figures, two players, or a count after each name."""
    texts = [LIST_MARK.sub("", text.strip()[:LONGEST_LINE]) for text in lines if text.strip()]
    texts = [re.sub(THOUSANDS, "1000", re.sub(r"^\d\d?\s", "", text)) for text in texts if not label_in([text])]
    figured = [text for text in texts if FIGURE.search(text)]
    scored = [text for text in figured if re.search(r"\d\d ?[-–:] ?\d\d", text) or len(re.findall(r"\d{3}", text)) > 1]
    spaced = [text for text in figured if len(FIGURE.findall(text)) > 2 or text in scored or TALLY.search(text)]
    met = [text for text in texts if re.search(r"\w (?:vs?\.?|beat|beats) \w", text)]
    counted = [found[1] for text in texts if (found := re.fullmatch(r"(\D+ \D+) [1-9]\d?", text))]
    is_counted = len(set(counted)) == len(counted) > max(len(texts) / 2, 1)
    return 2 * len(spaced) > len(figured) >= len(texts) / 3 or 2 * len(met) > len(texts) or is_counted


def cells_of(typed: str, *, surname_first: bool) -> list[str]:
    """As TYPED_MEANINGS. With `surname_first`, the list as a whole has its surnames before commas."""
    line, was_quoted = unquoted(
        re.sub(" +", " ", typed[:LONGEST_LINE].lstrip("> ").strip())
    )  # A reply quotes with ">".
    if label_in([line]) or line.startswith("#"):
        return [line]
    address, rest = ADDRESS.search(line), []
    line = LIST_MARK.sub("", ADDRESS.sub("", line, count=1).strip(",;| \t"))
    leading = LEADING.fullmatch(line)
    line = leading[2] if leading else line
    line, *numbered = OTHER_NUMBER.split(line, maxsplit=1)
    if rated := RATED.fullmatch(line):
        name, rating = rated["name"], rated["rating"]
        rest.append(rated["rest"] or "")
    else:
        name, rating = UNRATED.sub("", line), ""
    if leading and not rating and len(leading[1]) in (3, 4):
        rating = leading[1]
    elif leading:
        rest.insert(0, leading[1])
    name, *others = re.split(r"[\t;|]", name.strip(",;| \t").removesuffix(" -"))
    name, *remarks = REMARK.split(name, maxsplit=1)
    before, *after = (part.strip() for part in name.split(","))
    if after and not is_code(before, after[0]) and (surname_first or was_quoted or is_surname_first(before, after[0])):
        before += f", {after.pop(0)}"
    extra = (part.strip(",;| \t") for part in (*after, *remarks, *others, *rest, *numbered))
    cells = [
        before.rstrip(": ") if rating else before,
        rating,
        address[1] if address else "",
        ", ".join(filter(None, extra)),
    ]
    return [" ".join(cell.split()) for cell in cells]
