"""Lines among people that may be a title, a section's label or a footer."""

import re

from text.names import fold
from text.translation import gettext_noop as _
from tournaments.formats.dates import DATE_WORD, is_only_a_date
from tournaments.formats.events import Reading, Slip
from tournaments.formats.layouts import NAME_PARTS
from tournaments.formats.tables import NO_VALUE, FileTable

LABEL_WORDS = set(
    fold(
        "csw twl nwl otcwl collins sowpods naspa wespa absp scrabble open novice novices beginners intermediate "
        "advanced experts masters premier recreational juniors seniors youth adults kids children ladies men women "
        "cup trophy classic memorial festival matchplay weekend "
        "division divisions section group tournament championship league club season list waiting waitlist reserves "
        "entries entrants players members guests visitors newcomers participants unrated withdrawn cancelled "
        "confirmed unconfirmed unpaid total totals number average fee fees updated printed generated exported "
        "paid lapsed former honorary inactive resigned deceased committee revised "
        "page continued notes thanks please contact director organiser organizer venue standings results ratings "
        "bye tba tbc tbd vacant турнир клуб список участники резерв итоги turnuva liste yedekler"
    ).split()
)
ALSO_SURNAMES = {"collins", "masters", "page", "list", "bye", "men"}  # These are labels only where they stand alone.
NO_NAME = re.compile(
    r"</?t[rd]\b|[{}\[\]\\]|[:!?]\s|[!?]$|\bwww\.|://|\S@\S|[$£€] ?\d"  # Markup, a sentence, an address or a price.
    r"|\b(?:19|20)\d\d\b|\d[/.:-]\d|^\d+ \D|(?:^|\s)[-+]\d|^[Pp]age \d"  # A date or a count.
    r"|\s(?:&|and|vs?\.?)\s"  # Two people.
)
GREETING = re.compile(r"(?:hi|hello|dear|good (?:morning|afternoon|evening)) ")
SIGN_OFF = re.compile(
    r"(?:\w+ ){0,2}(?:regards|wishes|thanks|sincerely)|cheers|thank you|all the best|see you .*|sent from .*"
)
LONGEST_IN_WORDS, LONGEST_IN_LOWER_CASE = 7, 3
LEAVE_OUT, PERSON, DIVISION, OTHERS = "leave out", "person", "division", "others"
Record = dict[str, str]


def is_prose(text: str) -> bool:
    """Whether a text has what no name does: markup, a date, a price, or the length of a sentence."""
    words = text.split()
    in_lower_case = sum(word.islower() and len(word) > 3 for word in words)
    is_sentence = len(words) > LONGEST_IN_WORDS or (
        len(words) > LONGEST_IN_LOWER_CASE and 0 < in_lower_case < len(words) - 1 and in_lower_case > 1
    )
    return bool(NO_NAME.search(text)) or is_sentence


def look_like_names(texts: list[str]) -> bool:
    """Of a table's first rows. Many single words in one case and in order are a word list."""
    is_word_list = len(texts) > 5 and all(map(str.isalpha, texts)) and texts == sorted(texts)
    if is_word_list and (all(map(str.isupper, texts)) or all(map(str.islower, texts))):
        return False
    return 2 * sum(bool(re.search(r"[^\W\d]|^#\d", text)) and not is_prose(text) for text in texts) >= len(texts) > 0


def whole_name(row: Record) -> str:
    return " ".join(row[part] for part in ("leading surname", "name", "given", "surname") if row.get(part))


def odd_rows(rows: list[tuple[int, Record]], table: FileTable) -> list[int]:
    """Their places in the list."""
    names = [whole_name(row) for _line, row in rows]
    most = len(rows) / 2
    are_long = sum(" " in name for name in names) >= most
    are_capitals = sum(name.isupper() for name in names) > most
    parts = {"given", "surname", "leading surname"} & table.columns.keys()
    are_split = len(parts) > 1 and sum(all(map(row.get, parts)) for _line, row in rows) >= most
    details = table.columns.keys() - {*NAME_PARTS, "division"}
    are_full = bool(table.heading) and sum(any(map(row.get, details)) for _line, row in rows) > most
    lines = {line for line, _row in rows}
    are_spaced = sum(line + 1 in lines for line in lines) < most - 1
    found, lone_words, is_signed_off = [], [], False
    for at, ((line, row), name) in enumerate(zip(rows, names, strict=True)):
        words = (folded := fold(name)).split()
        is_signed_off = is_signed_off or bool(at and SIGN_OFF.fullmatch(folded))  # An email's signature follows.
        labels = sum(word in LABEL_WORDS and (len(words) == 1 or word not in ALSO_SURNAMES) for word in words)
        is_bare = not any(cell for meaning, cell in row.items() if meaning not in (*NAME_PARTS, "division"))
        is_set_apart = not are_spaced and line - 1 not in lines and 0 < at < len(rows) - 1
        is_one_word = are_long and len(words) == 1 and not name.startswith("#")
        stands_out = is_one_word and (are_split or are_full or is_set_apart or (name.isupper() and not are_capitals))
        heads_more = are_full and is_set_apart and row["division"] == rows[at - 1][1]["division"]
        is_title = not (at or table.heading or are_spaced) and len(rows) > 2 and rows[1][0] > line + 1
        if (
            is_prose(name)
            or is_signed_off
            or row.get("gone") == name  # The label above those who have left.
            or (not at and GREETING.match(folded))
            or NO_VALUE.fullmatch(name)
            or 2 * labels > len(words)
            or (labels and all(word in LABEL_WORDS or DATE_WORD.fullmatch(word) for word in words))
            or (is_bare and (labels or stands_out or heads_more or is_title or is_only_a_date(name)))
        ):
            found.append(at)
        elif is_bare and is_one_word:
            lone_words.append(at)
    has_sections = len(found) > 1  # Then a lone word may well head another.
    return sorted(found + lone_words) if has_sections else found


def settle_odd_names(rows: list[tuple[int, Record]], table: FileTable, reading: Reading) -> list[tuple[int, Record]]:
    """The rows that are people, as the director says. A label may give the division of the rows below it."""
    odd = odd_rows(rows, table)
    meanings = dict.fromkeys((PERSON, DIVISION, OTHERS), "")
    slips = [Slip(rows[at][0], {LEAVE_OUT: whole_name(rows[at][1])[:60]} | meanings) for at in odd]
    answers = dict(zip(odd, reading.ask_about("line", table.prefix, slips), strict=True))
    people, division, replaced, answer = [], "", "", PERSON
    for at, (line, row) in enumerate(rows):
        answer = answers.get(at, OTHERS if answer == OTHERS else PERSON)  # Others go on until the next such line.
        if answer in (LEAVE_OUT, OTHERS):
            reading.note(_("this line is left out: %(text)s"), line, text=whole_name(row)[:60])
        elif answer == DIVISION:
            division, replaced = whole_name(row), row["division"]
        else:
            if division and row["division"] == replaced:
                row["division"] = division
            people.append((line, row))
    return people
