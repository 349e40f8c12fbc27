"""Taking a director's word on how a table is laid out, and remembering it."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from clubs.models import Club
from tournaments.formats.layouts import LINE_RANGES, MEANINGS_OF, UNUSED
from tournaments.lists.kept import TableData
from tournaments.lists.tables import answers_of
from web.refusals import BadInput


def is_offered(table: TableData, answers: Mapping[str, str], question: str) -> bool:
    answer, asked = answers[question], question.removeprefix(table["prefix"])
    if asked == "kind":
        return answer in MEANINGS_OF
    if asked == "heading":
        return answer in {"0", *(str(row["line"]) for row in table["rows"])}
    if asked == "skip":
        if not LINE_RANGES.fullmatch(answer):
            raise BadInput("unknown_answer", _("Give lines by their numbers, such as 3, 8-10."))
        return True
    return answer in (UNUSED, *MEANINGS_OF.get(answers.get(f"{table['prefix']}kind", table["kind"]), ()))


def with_layout_answers(
    earlier: Mapping[str, str], answers: Mapping[str, str], tables: Iterable[TableData]
) -> tuple[dict[str, str], set[str]]:
    """All the answers that now stand, and the questions that were about these tables.

    With another heading or kind, what was said of the columns no longer holds.
    """
    standing, taken = dict(earlier), set()
    for table in tables:
        present, prefix = answers_of(table), table["prefix"]
        own = present.keys() & answers.keys()
        if not all(is_offered(table, answers, question) for question in own):
            raise BadInput("unknown_answer", _("Choose one of the answers offered."))
        if any(answers[question] != present[question] for question in own & {f"{prefix}kind", f"{prefix}heading"}):
            standing = {key: answer for key, answer in standing.items() if not key.startswith(f"{prefix}column")}
        taken |= own
    return standing | dict(answers), taken


def remember_layouts(club: Club, tables: Iterable[TableData]) -> None:
    """For other services, which have checked permission."""
    for table in tables:
        if table["chosen_for"]:
            layout = {"kind": table["kind"], "meanings": table["meanings"]}
            club.table_layouts.update_or_create(heading=table["chosen_for"], defaults=layout)
