"""What must always hold in the data. Each app writes its invariants once, for its door and for `checkdata`."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Field, Model, QuerySet, UUIDField
from django_stubs_ext import StrOrPromise

from web.prepared import Prepared

# The ids of the events, games or players to look at. None means all on the site.
Scope = Collection[Any] | None


class Breach(NamedTuple):
    check: str
    subject: str  # As in the log, such as "tournament:<id>".
    detail: str  # It gives ids and numbers, and never a name, since the site's owner may not know the club's members.


@dataclass(frozen=True, slots=True)
class Invariant:
    name: str
    find: Callable[[Scope], Iterable[tuple[str, str]]]  # The subject and the detail of each breach.
    # A door checks it when a change writes to any of these. With none, it is too slow for that.
    reads: tuple[type[Model], ...] = ()

    def breaches(self, scope: Scope = None) -> list[Breach]:
        return [Breach(self.name, subject, detail) for subject, detail in self.find(scope)]


class NoRows:
    """Finds the rows that must not exist.

    `rows` builds a query for them, `owner` is the path from a row to the event or game that it belongs to, and `told`
    is a sentence whose placeholders are filled from the paths in `facts`.
    """

    def __init__(
        self,
        rows: Callable[[], QuerySet[Any]],
        owner: str,
        kind: str,
        told: StrOrPromise,
        key: "type[Field[Any, Any]]" = UUIDField,
        **facts: str,
    ) -> None:
        self.kind = kind
        self.told = told
        self.facts = facts
        self.owner = owner
        self.query: Callable[[], QuerySet[Any, Any]] = lambda: rows().order_by().values_list(owner, *facts.values())
        self.of_all = Prepared(self.query)
        self.of_one = Prepared(lambda pk: self.query().filter(**{owner: pk}), key)

    def __call__(self, scope: Scope) -> Iterator[tuple[str, str]]:
        if scope is None:
            rows = self.of_all()
        elif len(scope) == 1:
            rows = self.of_one(*scope)
        else:
            rows = list(self.query().filter(**{f"{self.owner}__in": scope}))
        for owner, *values in rows:
            yield f"{self.kind}:{owner}", str(self.told) % dict(zip(self.facts, values, strict=True))


INVARIANTS: list[Invariant] = []


def register_invariants(invariants: Iterable[Invariant]) -> None:
    INVARIANTS.extend(invariants)


def all_breaches() -> list[Breach]:
    return sorted(breach for invariant in INVARIANTS for breach in invariant.breaches())
