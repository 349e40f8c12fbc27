"""What the doors of tournaments, nights and games share: seeing what a change writes, and checking it afterwards.

A door learns which tables were written from the statements themselves, so no service can forget to say.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Model
from django.utils.translation import gettext as _

from clubs.access import require_desk, require_director
from clubs.invariants import Breach, Invariant
from clubs.models import Club, User
from web.refusals import Conflict

WRITE = re.compile(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "?(\w+)')
# Who may make a change. Each raises NotAllowed, given the actor and the event's club.
Permission = Callable[[Any, Club], None]
DIRECTORS: Permission = require_director
DESK: Permission = require_desk


def checked_already(actor: User | None, club: Club) -> None:
    """The permission of a job, or of a service that has checked a private link or the actor's role itself."""


class WouldBreak(Conflict):
    def __init__(self, breach: Breach) -> None:
        detail = _("Not saved, because it would put something wrong in the records. %(detail)s")
        super().__init__("would_break", detail % {"detail": breach.detail})
        self.breach = breach


class Watch:
    """Sees every statement while a door is open. `scope` has the ids of the events or games that it is for."""

    def __init__(self, kind: str, scope: Collection[Any], invariants: Sequence[Invariant]) -> None:
        self.kind = kind  # As their subjects in the log begin: "tournament", "night" or "game".
        self.scope = scope
        self.invariants = invariants
        self.change: Any = None  # What the door gave its caller, for a service inside that opens the same door.
        self.tried: set[str] = set()
        self.written: set[str] = set()
        self.earlier_breaches: dict[Invariant, list[Breach]] = {}

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        if not (write := WRITE.match(sql)):
            return execute(sql, params, many, context)
        self.note_earlier_breaches(write[1])
        outcome = execute(sql, params, many, context)
        if sql.startswith("INSERT") or context["cursor"].rowcount:
            self.written.add(write[1])
        return outcome

    def note_earlier_breaches(self, table: str) -> None:
        """An event that is wrong already must not be stuck, so only a new breach refuses a change.

        Nothing that an invariant reads has changed until the first write to one of its tables, so that is when to look.
        """
        if table not in self.tried:
            self.tried.add(table)
            for invariant in self.invariants:
                if invariant not in self.earlier_breaches and any(
                    table == one._meta.db_table for one in invariant.reads
                ):
                    self.earlier_breaches[invariant] = invariant.breaches(self.scope)

    def wrote(self, *models: type[Model]) -> bool:
        return any(model._meta.db_table in self.written for model in models)

    def require_no_new_breach(self) -> None:
        for invariant, earlier in self.earlier_breaches.items():
            if self.wrote(*invariant.reads) and len(found := invariant.breaches(self.scope)) > len(earlier):
                raise WouldBreak(next((breach for breach in found if breach not in earlier), found[0]))


def watch_of(kind: str, pk: object) -> Watch | None:
    """That of the door which this transaction has open already for the event, if it has one."""
    watches = (wrapper for wrapper in connection.execute_wrappers if isinstance(wrapper, Watch))
    return next((watch for watch in watches if watch.kind == kind and pk in watch.scope), None)


@contextmanager
def watching(kind: str, scope: Collection[Any] = (), invariants: Sequence[Invariant] = ()) -> Iterator[Watch]:
    """The caller holds a transaction and its locks. The invariants are checked as the block ends."""
    watch = Watch(kind, scope, invariants)
    with connection.execute_wrapper(watch):
        yield watch
    watch.require_no_new_breach()
