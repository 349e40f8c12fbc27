"""Each site has its own ids. In a copy a row has its first id, negated if it was made on the laptop."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from pairing.field import Situation
from venue.models import Loan

# Given a table's label and an id, the row's id on the other side.
Renumber = Callable[[str, int], int]
ENTRANT, GAME = "tournaments.entrant", "games.game"
GONE = 0  # For a row that some JSON still names, though it has been deleted.


def ids_for_copy(loan: Loan) -> Renumber:
    twins: dict[str, dict[int, int]] = defaultdict(dict)
    for table, in_copy, here in loan.twins.values_list("table", "in_copy", "here"):
        twins[table][here] = in_copy
    sign = 1 if loan.is_home else -1
    return lambda table, here: twins[table].get(here, sign * here)


def in_clauses(clauses: Iterable[Any], renumber: Renumber) -> list[Any]:
    return [
        [code, facts | {key: renumber(ENTRANT, facts[key]) for key in ("one", "other") if key in facts}]
        for code, facts in clauses
    ]


def in_paired_from(paired_from: dict[str, Any], renumber: Renumber) -> Any:
    situation = Situation.from_data(paired_from["situation"]).renumbered(lambda entrant: renumber(ENTRANT, entrant))
    renumbered = {
        "situation": situation.as_data(),
        "notices": in_clauses(paired_from["notices"], renumber),
        "byes": [[renumber(ENTRANT, entrant), in_clauses(why, renumber)] for entrant, why in paired_from["byes"]],
    }
    return json.loads(json.dumps(paired_from | renumbered))  # With lists for tuples, as the other side will read it.


def in_forecast(counts: list[list[int]], renumber: Renumber) -> list[list[int]]:
    return [[renumber(ENTRANT, entrant), *runs] for entrant, *runs in counts]


def in_subject(subject: str, renumber: Renumber) -> str:
    kind, _colon, key = subject.partition(":")
    return f"game:{renumber(GAME, int(key))}" if kind == "game" else subject


def in_about(about: dict[str, Any], renumber: Renumber) -> dict[str, Any]:
    return about | {"game": renumber(GAME, about["game"])} if "game" in about else about
