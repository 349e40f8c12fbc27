"""Reading the copies that earlier releases made."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid5

from venue.copies.numbering import ENTRANT
from venue.copies.packing import Row
from venue.copies.tables import PAYMENTS


def has_paid_column(copy: Mapping[str, Any]) -> bool:
    """In 0.2.0 what an entrant had paid was a column of theirs."""
    return any("fee_paid" in row for row in copy["rows"].get(ENTRANT, ()))


def with_payments(copy: Mapping[str, Any]) -> dict[str, list[Row]]:
    """The copy's rows, with any such column turned into payments."""
    rows: dict[str, list[Row]] = copy["rows"]
    if not has_paid_column(copy):
        return rows
    entrants, payments = [], []
    for entrant in map(dict, rows[ENTRANT]):
        if (paid := entrant.pop("fee_paid")) is not None:
            key = str(uuid5(UUID(copy["event"]), entrant["player_id"]))
            payments.append(
                {"id": key, "tournament_id": copy["event"], "player_id": entrant["player_id"], "amount": paid}
            )
            entrant["fee_due"] = paid
        entrants.append(entrant)
    return {**rows, ENTRANT: entrants, PAYMENTS.label: payments}
