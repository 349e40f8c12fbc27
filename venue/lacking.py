"""Results that a laptop has and its home lacks, kept in a form that outlives their rows."""

from typing import Any

from tournaments.models import Pairing, Tournament
from venue.queries import Played, results_of


def described(tournament: Tournament, results: list[Played]) -> list[dict[str, Any]]:
    """In a form that outlives their rows. Names are looked up when they are shown, in case one has been erased."""
    tables = dict(Pairing.objects.filter(round__division__tournament=tournament).values_list("game", "table"))
    return [
        {"mark": result.fingerprint(), "round": result.round, "table": tables[result.game], "seats": result.seats}
        for result in results
    ]


def at_table(row: dict[str, Any]) -> str:
    """The two sites may have other ids for walk-ins, so the same scores at the same table are the same result too."""
    return f"{row['round']} {row['table']} {[(score, place) for _player, score, place in row['seats']]}"


def once_each(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return list({row["mark"]: row for row in rows}.values())


def not_here(tournament: Tournament, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those of some described results that the event does not have on this laptop."""
    here = described(tournament, results_of(tournament))
    marks, tables = {row["mark"] for row in here}, set(map(at_table, here))
    return once_each([row for row in rows if row["mark"] not in marks and at_table(row) not in tables])
