"""What goes on each printout."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from clubs.links import Signer
from tournaments.fees import Accounts
from tournaments.links import phone_path
from tournaments.models import Trait
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import RoundSheet, by_round, by_surname
from tournaments.standings.awards import awards
from tournaments.standings.charts import cells, rounds_on, wall_chart
from tournaments.standings.rating_report import rating_report
from tournaments.standings.scorecards import PLAYED, cards_of
from tournaments.standings.tables import division_tables

BLANK_SLIPS = 6
ROUNDS_ACROSS = 8  # What fits across a page on its side.


class Wanted(NamedTuple):
    floor: Floor
    number: int | None = None  # The latest round if none.
    since: int | None = None  # The revision that is on the wall; the one before the latest if none.

    @property
    def sheets(self) -> list[RoundSheet]:
        return self.floor.published_sheets(self.number)


def by_table(wanted: Wanted) -> dict[str, Any]:
    return {"sheets": wanted.sheets}


def roster(wanted: Wanted) -> dict[str, Any]:
    tournament = wanted.floor.tournament
    return {"entrants": Accounts(tournament).beside(by_surname(tournament))}


def by_name(wanted: Wanted) -> dict[str, Any]:
    return {"rounds": by_round(wanted.sheets, len(wanted.floor.divisions))}


def missing(wanted: Wanted) -> dict[str, Any]:
    if wanted.number:
        return {"sheets": [RoundSheet(sheet.round, sheet.awaited, []) for sheet in wanted.sheets]}
    return {"sheets": wanted.floor.awaited_sheets()}


def changed(wanted: Wanted) -> dict[str, Any]:
    def changes(sheet: RoundSheet) -> RoundSheet:
        tables = [table for table in sheet.tables if table.pairing.revision > (wanted.since or 0)]
        return RoundSheet(sheet.round, tables, sheet.unplayed, sheet.idle)

    return {"sheets": [changes(sheet) for sheet in wanted.sheets]}


def slips(wanted: Wanted) -> dict[str, Any]:
    sheets = wanted.sheets
    return {"sheets": sheets, "slips": [(sheet.round, table) for sheet in sheets for table in sheet.missing]}


def standings_after(wanted: Wanted) -> dict[str, Any]:
    """Beside each player stands their game in the next round, if that is published."""
    divisions, has_rounds = [], Trait.ROUNDS in wanted.floor.tournament.traits
    for table in division_tables(wanted.floor, wanted.number):
        cards = cards_of(wanted.floor, table.division)
        played = (line.round for card in cards.values() for line in card.lines if line.kind == PLAYED)
        after = wanted.number or max(played, default=0)
        upcoming = {pk: cells(card, cards, after + 1)[-1] for pk, card in cards.items() if has_rounds}
        paired = after + 1 if any(cell.line for cell in upcoming.values()) else None
        rows = [(row, upcoming.get(row.entrant.pk)) for row in table.rows]
        divisions.append((table.division, table.progress, paired, rows, table.teams, table.notes))
    return {"divisions": divisions}


def cards_with_codes(wanted: Wanted) -> dict[str, Any]:
    signer, address, found = Signer(), wanted.floor.tournament.printed_address, []
    for division in wanted.floor.divisions:
        cards, rounds = cards_of(wanted.floor, division), len(wanted.floor.rounds_by_division[division.pk])
        for card in cards.values():
            link = address + phone_path(card.entrant, signer) if address else ""
            found.append((card.entrant, cells(card, cards, rounds), link))
    return {"cards": sorted(found, key=lambda card: card[0].player.sort_key)}


def wall(wanted: Wanted) -> dict[str, Any]:
    charts = []
    for division in wanted.floor.divisions:
        cards = cards_of(wanted.floor, division)
        rounds = max(rounds_on(cards), 1)
        rows = wall_chart(cards, rounds)
        for first in range(0, rounds, ROUNDS_ACROSS):
            charts.append((division, [(row, across[first : first + ROUNDS_ACROSS]) for row, across in rows]))
    return {"charts": charts}


def ratings(wanted: Wanted) -> dict[str, Any]:
    return {"divisions": rating_report(wanted.floor.tournament)}


def prizes(wanted: Wanted) -> dict[str, Any]:
    """In reading order: the lowest division and the smallest prize first."""
    divisions = wanted.floor.divisions[::-1]
    return {"divisions": [(division, awards(wanted.floor, division)[::-1]) for division in divisions]}


@dataclass(frozen=True, slots=True)
class Printout:
    title: Any
    template: str
    gather: Callable[[Wanted], dict[str, Any]]


PRINTOUTS = {
    "roster": Printout(_("Roster and check-in sheet"), "roster", roster),
    "by-name": Printout(_("Pairings by name"), "by_name", by_name),
    "by-table": Printout(_("Pairings by table"), "by_table", by_table),
    "changed": Printout(_("Tables that changed"), "by_table", changed),
    "aloud": Printout(_("Pairings to read aloud"), "aloud", by_table),
    "slips": Printout(_("Result slips"), "slips", slips),
    "blank-slips": Printout(_("Blank slips"), "slips", lambda wanted: {"slips": [(None, None)] * BLANK_SLIPS}),
    "missing": Printout(_("Missing results"), "by_table", missing),
    "standings": Printout(_("Standings"), "standings", standings_after),
    "scorecards": Printout(_("Scorecards"), "scorecards", cards_with_codes),
    "wall-chart": Printout(_("Wall chart"), "wall_chart", wall),
    "ratings": Printout(_("Rating report"), "ratings", ratings),
    "prizes": Printout(_("Prizes"), "prizes", prizes),
}
