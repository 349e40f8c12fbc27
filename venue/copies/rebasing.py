"""Tying a laptop's rows to the home's under a new loan, when the laptop keeps its event."""

from collections.abc import Callable, Hashable, Mapping

from venue.copies.changes import Listed, moment_of
from venue.copies.numbering import ENTRANT, GAME
from venue.copies.packing import Packer, since
from venue.copies.tables import LOG
from venue.models import Loan, Twin


def entrants_in(rows: Listed) -> dict[Hashable, int]:
    return {row["player_id"]: row["id"] for row in rows.get(ENTRANT, ())}


def games_in(rows: Listed) -> dict[Hashable, int]:
    players = {entrant: player for player, entrant in entrants_in(rows).items()}
    rounds = {row["id"]: (row["division_id"], row["number"]) for row in rows.get("tournaments.round", ())}
    return {
        (rounds[row["round_id"]], players[row["first_id"]], players[row["second_id"]]): row["game_id"]
        for row in rows.get("tournaments.pairing", ())
        if row["game_id"] is not None
    }


def entries_in(rows: Listed) -> dict[Hashable, int]:
    """Entries of one moment and kind are told apart by their order."""
    found: dict[Hashable, int] = {}
    for row in rows.get(LOG.label, ()):
        key, nth = moment_of(row), 0
        while (key, nth) in found:
            nth += 1
        found[key, nth] = row["id"]
    return found


# The rows that something outside a copy points at. Any other is simply written afresh at the home.
KNOWN_BY: Mapping[str, Callable[[Listed], dict[Hashable, int]]] = {
    ENTRANT: entrants_in,
    GAME: games_in,
    LOG.label: entries_in,
}


def tie_to_the_homes(loan: Loan, theirs: Listed) -> None:
    """Ids are no guide, since a home that was restored gives the same ones out again."""
    ours, twins = since({}, Packer(loan).pack())["rows"], []
    for table, by_what_it_is in KNOWN_BY.items():
        here, there = by_what_it_is(ours), by_what_it_is(theirs)
        twins += [
            Twin(loan=loan, table=table, in_copy=there[key], here=-here[key]) for key in here.keys() & there.keys()
        ]
    Twin.objects.bulk_create(twins, 500)
