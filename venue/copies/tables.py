"""Which rows make up an event. Every column of these tables travels, unless it is listed as staying."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import AutoField, Field, Model, Q, QuerySet

from clubs.audit.messages import MESSAGES as CLUB_MESSAGES
from clubs.models import AuditEntry
from games.models import Claim, Game, Highlights, Result, Seat, TranscriptEvent
from games.queries.log import log_subjects
from tournaments.models import (
    Division,
    Entrant,
    Forecast,
    Pairing,
    PairRule,
    Payment,
    Penalty,
    Prize,
    Round,
    RoundClock,
    Tournament,
    Unplayed,
)
from venue.copies import numbering
from web.texts import Declared, Use, fields_for

# These speak of the club's members, and other features take their word. Those about sign-ups are the home's alone.
CLUB_ACTIONS = CLUB_MESSAGES.keys() - {"entry.undone"}
SIGN_UP_ACTIONS = "sign_up"
OF_GAME = "pairing__round__division__tournament"


@dataclass(frozen=True)
class CopiedTable:
    model: type[Model]
    event: str  # The path from a row to its tournament.
    stays: tuple[str, ...] = ()  # Each site has its own values for these.
    # For each column of JSON or text that holds ids: a function of its value and `renumber`, which changes them.
    holds_ids: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    is_deleted_last: bool = False  # What pointed at a row may have moved to another, in the same copy.
    is_written_afresh: bool = False  # Two rows may have exchanged values that must be unique.

    @cached_property
    def label(self) -> str:
        return self.model._meta.label_lower

    @cached_property
    def key(self) -> str:
        return self.model._meta.pk.attname

    @cached_property
    def is_numbered(self) -> bool:
        """Each site gives its own ids to such rows."""
        return isinstance(self.model._meta.pk, AutoField)

    @cached_property
    def columns(self) -> dict[str, "Field[Any, Any]"]:
        return {column.attname: column for column in self.model._meta.concrete_fields if column.name not in self.stays}

    @cached_property
    def texts(self) -> dict[str, Declared]:
        """Free text, which may hold a hidden name."""
        return fields_for(self.model, Use.FREE)

    @cached_property
    def references(self) -> dict[str, Any]:
        """The model whose id each column holds."""
        found = {name: column.related_model for name, column in self.columns.items() if column.is_relation}
        return {self.key: self.model} | found

    def rows_of(self, tournament: Tournament) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.event: tournament.pk}).order_by("pk")


class Payments(CopiedTable):
    def rows_of(self, tournament: Tournament) -> QuerySet[Any]:
        """Those of entries that were never accepted stay at the home, with the entries."""
        return super().rows_of(tournament).exclude(player=None)


class Log(CopiedTable):
    def rows_of(self, tournament: Tournament) -> QuerySet[Any]:
        games = log_subjects(GAMES.rows_of(tournament))
        entries = AuditEntry.objects.filter(Q(subject=tournament.subject) | Q(subject__in=games))
        return entries.exclude(action__in=CLUB_ACTIONS).exclude(action__startswith=SIGN_UP_ACTIONS).order_by("pk")


EVENT = CopiedTable(
    Tournament,
    "pk",
    stays=(
        *("kind", "extra_places", "added_players", "most_waiting", "accepts"),
        *("club", "pool", "seed_list", "link_counter"),
        *("version", "recent_tables", "whereabouts", "copied_at", "web_address"),
    ),
)
GAMES = CopiedTable(
    Game,
    OF_GAME,
    stays=("club", "host", "source", "is_practice", "same_as"),
    is_deleted_last=True,
)
PAYMENTS = Payments(Payment, "tournament", stays=("sign_up",))
SEATS = CopiedTable(Seat, f"game__{OF_GAME}")
LOG = Log(
    AuditEntry,
    "subject",
    stays=("club", "actor", "is_from_afar"),
    holds_ids={"subject": numbering.in_subject, "about": numbering.in_about},
)
# Each comes after those that it points at.
TABLES = [
    EVENT,
    CopiedTable(Division, "tournament", stays=("pool",), is_deleted_last=True),
    CopiedTable(Entrant, "division__tournament", stays=("stands_in_for",)),  # A league does not travel.
    PAYMENTS,
    CopiedTable(Penalty, "entrant__division__tournament"),
    CopiedTable(Prize, "division__tournament"),
    CopiedTable(PairRule, "division__tournament"),
    CopiedTable(Forecast, "division__tournament", holds_ids={"counts": numbering.in_forecast}),
    CopiedTable(RoundClock, "tournament"),
    CopiedTable(Round, "division__tournament", holds_ids={"paired_from": numbering.in_paired_from}),
    GAMES,
    CopiedTable(
        Pairing, "round__division__tournament", holds_ids={"why": numbering.in_clauses}, is_written_afresh=True
    ),
    CopiedTable(Unplayed, "round__division__tournament", is_written_afresh=True),
    SEATS,
    CopiedTable(Result, f"game__{OF_GAME}", stays=("author",)),
    CopiedTable(Claim, f"game__{OF_GAME}"),
    CopiedTable(TranscriptEvent, f"game__{OF_GAME}"),
    CopiedTable(Highlights, f"seat__game__{OF_GAME}", stays=("bingos_missed",)),
    LOG,
]
NUMBERED = {table.model: table.label for table in TABLES if table.is_numbered}


def layout_digest() -> str:
    """The same on two sites exactly if each can store all that the other sends."""
    return hashlib.sha256(repr([(table.label, sorted(table.columns)) for table in TABLES]).encode()).hexdigest()[:16]
