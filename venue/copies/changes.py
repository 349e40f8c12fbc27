"""The changes that a copy of an event shows, in a form that two sites can compare."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs import audit
from clubs.models import AuditEntry
from tournaments.snapshot import grouped
from venue.copies.packing import Packer, Row, digest_of_name, since
from venue.copies.tables import LOG
from venue.models import Loan

OF_THE_LOAN = "loan."  # These entries of the log change nothing in the event, but for one.
UNSENT, REPLACED = "loan.unsent", "loan.replaced"
WALK_IN_NAMED = "loan.walk_in_named"
# What the home does of these holds whichever copy goes on.
NEVER_REPLACED = ("fee.paid", "fee.returned", "entrant.paid", "entrant.unpaid", "result.claimed", WALK_IN_NAMED)
MOVES = "moves"  # How the key of a recorded move begins.
Listed = Mapping[str, Iterable[Row]]  # A copy's `rows`.


class Made(NamedTuple):
    key: str  # Its content, and after a bar its moment. Changes that are alike share a content, and are counted.
    told: str
    is_the_laptops: bool
    at: datetime | None = None
    action: str = ""


def moment_of(row: Row) -> str:
    """What tells an entry of the log from any other, on both sites."""
    return f"{datetime.fromisoformat(row['at']).timestamp():.6f} {row['action']}"


def payment_in(about: Row) -> str:
    """A payer is known by name where that is enough, since a walk-in has another id on each site."""
    payer = about["player"] if about.get("has_namesake") else digest_of_name(about["name"])
    return f"{payer} {Decimal(about['sum']):.2f}"


def content_of(row: Row) -> str:
    """What makes it one change, although each site made it for itself."""
    about, after = row["about"], row["after"]
    if row["action"] == "result.recorded" and "table" in about:
        return f"result {about['round']} {about['table']} {after['scores']} {after['places']} {after['ending']}"
    if row["action"] in ("fee.paid", "entrant.paid") and "sum" in about:
        return f"paid {payment_in(about)}"
    if row["action"] == "fee.returned" and "sum" in about:
        return f"returned {payment_in(about)}"
    if row["action"] == "entrants.added":
        return f"added {digest_of_name(str(sorted(about['names'])))}"
    if row["action"] == "repair.latecomers":
        return f"late {digest_of_name(str([about['names'], about['games']]))}"
    if row["action"] in ("round.published", "round.started"):  # Its pairing is a change of its own.
        return f"{row['action']} {about['round']} {digest_of_name(about['division'])}"
    if row["action"] == WALK_IN_NAMED:
        return f"{about['who']} {WALK_IN_NAMED}"
    if row["action"] == "result.claimed" and "table" in about:
        return f"claim {about['round']} {about['table']} {about['seat']} {about['scores']}"
    return moment_of(row)


def logged_in(rows: Listed) -> list[Made]:
    entries = {row["id"]: row for row in rows.get(LOG.label, ())}

    def entry_of(row: Row) -> AuditEntry:
        undone = entries.get(row["undoes_id"])
        facts = {name: row[name] for name in ("action", "about", "before", "after", "reason")}
        return AuditEntry(**facts, undoes=AuditEntry(**{name: undone[name] for name in facts}) if undone else None)

    def told(row: Row) -> str:
        if row["action"] == "round.paired":  # Its publishing is not listed if the other site published that round too.
            return _(
                "Round %(round)d of division %(division)s was paired. The two sites may have other tables."
            ) % dict(row["about"])
        is_whole = row["action"] != "entry.undone" or row["undoes_id"] in entries
        return audit.sentence(entry_of(row)) if is_whole else _("A change was undone.")

    changes = (
        row for row in entries.values() if row["action"] == WALK_IN_NAMED or not row["action"].startswith(OF_THE_LOAN)
    )
    return [
        Made(
            f"{content_of(row)}|{moment_of(row)}",
            told(row),
            row["id"] < 0,
            datetime.fromisoformat(row["at"]),
            row["action"],
        )
        for row in changes
    ]


def moves_in(rows: Listed) -> list[Made]:
    """A move on a scoresheet is not logged."""
    numbers = {row["id"]: row["number"] for row in rows.get("tournaments.round", ())}
    tables = {
        row["game_id"]: {"round": numbers.get(row["round_id"], 0), "table": row["table"]}
        for row in rows.get("tournaments.pairing", ())
    }
    told = _("Moves were recorded in round %(round)d, at table %(table)d.")
    return [
        Made(f"{MOVES} {table['round']} {table['table']}", told % table, move["id"] < 0)
        for move in rows.get("games.transcriptevent", ())
        if (table := tables.get(move["game_id"]))
    ]


def changes_in(rows: Listed) -> list[Made]:
    return [*logged_in(rows), *moves_in(rows)]


def own_changes(loan: Loan) -> list[Made]:
    return changes_in(since({}, Packer(loan).pack())["rows"])


def content_in(key: str) -> str:
    return key.partition("|")[0]


def moment_in(key: str) -> str:
    return key.rpartition("|")[2]


def not_among(changes: Iterable[Made], keys: Iterable[str]) -> list[Made]:
    """Each once, in the order in which they were made.

    A change that has travelled is known by its moment, since a name in it may have been hidden on one site only.
    """
    lacking, unmatched = list(changes), list(keys)
    for part_of in (moment_in, content_in):
        by_part, still_lacking = grouped(unmatched, part_of), []
        for change in lacking:
            if alike := by_part[part_of(change.key)]:
                alike.pop()
            else:
                still_lacking.append(change)
        lacking, unmatched = still_lacking, [key for alike in by_part.values() for key in alike]
    return list(dict.fromkeys(lacking))
