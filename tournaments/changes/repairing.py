"""A change that can be undone. The log keeps the rows that it changed, before and after."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, OuterRef, QuerySet, Subquery

from clubs.models import User
from games.models import Game
from tournaments.changes.door import changing, log
from tournaments.models import Entrant, Pairing, PairRule, Penalty, Prize, Round, Tournament, Unplayed

# By kind of row, then id: its fields, or None where the row does not exist.
Rows = dict[str, dict[str, dict[str, Any] | None]]
# These move on by themselves, and are no reason to refuse an undo.
VOLATILE = {"number", "link_counter", "card", "is_checked_in", "fee_due", "revision", "version", "recent_tables"}
PLACING = ("pairing", "unplayed")


def tracked(tournament: Tournament) -> dict[str, QuerySet[Any]]:
    """In an order in which rows can be made again. Drafts are left out: they notice changes by themselves."""
    published = {"round__division__tournament": tournament, "round__state__in": Round.PUBLIC_STATES}
    return {
        "tournament": Tournament.objects.filter(pk=tournament.pk),
        "entrant": Entrant.objects.filter(division__tournament=tournament),
        "pairing": Pairing.objects.filter(**published),
        "unplayed": Unplayed.objects.filter(**published),
        "penalty": Penalty.objects.filter(entrant__division__tournament=tournament),
        "prize": Prize.objects.filter(division__tournament=tournament),
        "pair_rule": PairRule.objects.filter(division__tournament=tournament),
    }


def tracked_rows(tournament: Tournament) -> Rows:
    rows: Rows = {
        kind: {str(row["id"]): row for row in found.order_by().values()} for kind, found in tracked(tournament).items()
    }
    reversed_starts = Game.objects.filter(pairing__round__division__tournament=tournament, first_seat=1)
    return {**rows, "start": {str(pk): {"first_seat": 1} for pk in reversed_starts.values_list("pk", flat=True)}}


def as_stored(value: Any) -> Any:
    return json.loads(json.dumps(value, cls=DjangoJSONEncoder))


def differences(rows: Rows, others: Rows) -> Rows:
    """What `rows` has that `others` does not."""
    found: Rows = {}
    for kind in rows:
        for pk in rows[kind].keys() | others[kind].keys():
            own, other = rows[kind].get(pk), others[kind].get(pk)
            if own and other:
                if changed := {
                    name: value for name, value in own.items() if other[name] != value and name not in VOLATILE
                }:
                    found.setdefault(kind, {})[pk] = changed
            else:
                found.setdefault(kind, {})[pk] = own
    return found


@dataclass(slots=True)
class Repair:
    tournament: Tournament  # Locked.
    about: dict[str, Any] = field(default_factory=dict)  # What its sentence in the log needs.


@contextmanager
def repairing(actor: User, tournament: Tournament, action: str, reason: str = "", **allowed: Any) -> Iterator[Repair]:
    """Open the event's door, and log whatever the block changes so that it can be undone. `allowed` are the door's."""
    with changing(actor, tournament, **allowed) as tournament:
        repair = Repair(tournament)
        before = tracked_rows(tournament)
        yield repair
        after = tracked_rows(tournament)
        if old := differences(before, after):
            raise_revisions(before, after, old)
            new = differences(after, before)
            log(actor, tournament, action, about=repair.about, before=old, after=new, reason=reason)


def raise_revisions(before: Rows, after: Rows, changed: Rows) -> None:
    """A round's revision tells a stale page, and a pairing's tells the tables that changed after printing."""
    rows = (side[kind].get(pk) for side in (before, after) for kind in PLACING for pk in changed.get(kind, ()))
    rounds = Round.objects.filter(pk__in={row["round_id"] for row in rows if row})
    if rounds.update(revision=F("revision") + 1):
        its_round = Round.objects.filter(pk=OuterRef("round")).order_by().values("revision")
        Pairing.objects.filter(pk__in=changed.get("pairing", ())).update(revision=Subquery(its_round))


def fields_changed(changed: Rows, kind: str) -> set[str]:
    return {name for row in changed.get(kind, {}).values() for name in row or ()}
