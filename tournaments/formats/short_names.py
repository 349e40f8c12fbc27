"""Tables that list each game from both sides, with a player's whole name in their own row and less in the others."""

from collections import defaultdict
from functools import cache

from text.name_forms import short_forms_of
from text.names import fold, speaking_order
from tournaments.formats.game_rows import ResultRow


def with_opponents_in_full(rows: list[ResultRow]) -> list[ResultRow]:
    """An opponent called Ada is the Ada Quill whose own row has the same game.

    Where no row does, as after a slip in a score, she is whoever Ada always is in that division.
    """

    @cache
    def forms(name: str) -> list[str]:
        """The name as it is written comes first."""
        return [fold(name), *short_forms_of(speaking_order(name))]

    own = {row.player1 for row in rows}
    short = {form for name in own for form in forms(name)[1:]} - {forms(name)[0] for name in own}
    unclear = {at: row for at, row in enumerate(rows) if forms(row.player2)[0] in short}
    if not unclear:
        return rows
    sides = defaultdict(set)
    for row in (row for row in rows if row.score1 and row.score2):
        sides[row.event, row.date, row.division, row.score1, row.score2, forms(row.player2)[0]].add(row.player1)
    fitting: dict[int, set[str]] = {}
    usual: dict[object, set[str]] = defaultdict(set)
    for at, row in unclear.items():
        mirror, written = (row.event, row.date, row.division, row.score2, row.score1), forms(row.player2)[0]
        met = {name for form in forms(row.player1) for name in sides.get((*mirror, form), ())} - {row.player1}
        fitting[at] = {name for name in met if written in forms(name)}
        usual[row.event, row.date, row.division, row.player2] |= fitting[at]
    for at, row in unclear.items():
        if len(names := fitting[at] or usual[row.event, row.date, row.division, row.player2]) == 1:
            rows[at] = row._replace(player2=min(names))
    return rows
