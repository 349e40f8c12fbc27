"""Writing a copy into the database. It is untrusted: every id in it is looked up among the event's own rows."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.db.models import JSONField

from clubs import audit
from clubs.models import AuditEntry, Player, User
from clubs.privacy.masking import mask_of
from games.models import Claim, FrozenRules, Result, Seat
from games.rules.options import Rules
from games.scores import HIGHEST, LOWEST
from games.services.games import freeze_data
from tournaments.changes.sign_ups import follow_entrants, release_sign_ups
from tournaments.models import Entrant, Tournament, Unplayed
from tournaments.rounds.services.results import HOST
from venue.copies.changes import UNSENT
from venue.copies.envelope import from_newer
from venue.copies.numbering import GAME, GONE, ids_for_copy
from venue.copies.older import has_paid_column, with_payments
from venue.copies.packing import PEOPLE, RULES, Packer, Row
from venue.copies.tables import CLUB_ACTIONS, EVENT, GAMES, LOG, NUMBERED, PAYMENTS, SEATS, TABLES, CopiedTable
from venue.models import Loan, Twin

BATCH = 500


def check_outcome(scores: list[Any], places: list[Any]) -> None:
    for score, place in zip(scores, places, strict=True):
        if place not in (None, 1, 2) or not (score is None or (type(score) is int and LOWEST <= score <= HIGHEST)):
            raise ValueError(f"{score} points and place {place}")


def check_row(row: Any) -> None:
    """What the fields themselves cannot check."""
    if isinstance(row, Seat):
        check_outcome([row.score], [row.place])
        if row.position > 1:
            raise ValueError("a third seat")
    elif isinstance(row, Result | Claim):
        (first, second), places = row.scores, row.places
        check_outcome([first, second], places)
    elif isinstance(row, Entrant) and not re.fullmatch(r"[0-9]{1,18}/[-\w]{20}", row.card, re.ASCII):
        raise ValueError("a player's link")
    elif isinstance(row, Tournament):
        row.time_of(1)  # Reads the whole timetable.


def make_way_for(entrants: list[Entrant]) -> list[Player]:
    """For entrants who have turned out to be someone else.

    Two may have changed places, and nobody can hold two, so spare players hold them until they are written.
    """
    present = dict(Entrant.objects.filter(pk__in=[one.pk for one in entrants]).values_list("pk", "player"))
    changed = [one for one in entrants if present.get(one.pk, one.player_id) != one.player_id]
    spares = Player.objects.bulk_create(Player().set_name("?") for _entrant in changed)
    for entrant, spare in zip(changed, spares, strict=True):
        Entrant.objects.filter(pk=entrant.pk).update(player=spare)
    return spares


class Store:
    """Writes one copy, for services that have the event's door open. It raises what `refusing_damage` catches."""

    def __init__(self, loan: Loan, event_id: UUID, players: Mapping[str, UUID]) -> None:
        self.loan, self.tournament, self.players = loan, Tournament(pk=event_id), players
        self.rules: dict[str, int] = {}
        for_copy = ids_for_copy(loan)
        # By table: our id for each id in the copy. Read first, as a game is found by its pairing, which may go.
        self.known: dict[str, dict[Any, Any]] = {}
        for table in TABLES:
            label = NUMBERED.get(table.references[table.key])
            ours = table.rows_of(self.tournament).order_by().values_list("pk", flat=True)
            self.known[table.label] = {for_copy(label, pk) if label else str(pk): pk for pk in ours}

    def renumber(self, table: str, in_copy: int) -> int:
        return int(self.known[table].get(in_copy, GONE))

    def rules_id(self, digest: str) -> int:
        if digest not in self.rules:
            self.rules[digest] = FrozenRules.objects.get(digest=digest).pk
        return self.rules[digest]

    def value_of(self, table: CopiedTable, name: str, value: Any) -> Any:
        column, model = table.columns[name], table.references.get(name)
        if value is None and column.null:
            return None
        finders: dict[Any, Callable[[Any], Any]] = {
            Player: self.players.__getitem__,
            FrozenRules: self.rules_id,
            User: lambda _is_from_a_desk: self.loan.author_id,
        }
        if column.is_relation and model:
            return finders[model](value) if model in finders else self.known[model._meta.label_lower][value]
        if name in table.holds_ids:
            return table.holds_ids[name](value, self.renumber)
        if isinstance(column, JSONField) and column.default in (list, dict) and type(value) is not column.default:
            raise TypeError(f"{table.label}.{name}")
        if (value := column.to_python(value)) not in column.empty_values:
            column.validate(value, None)
            column.run_validators(value)
        return value

    def instance(self, table: CopiedTable, row: Row) -> Any:
        if row.keys() - table.columns.keys():
            raise from_newer()
        ours = {"club_id": self.loan.club_id, "host": HOST, "is_from_afar": True}
        values = {name: value for name, value in ours.items() if name.removesuffix("_id") in table.stays}
        # An entry can undo one in the same copy, so that link is made once both have ids.
        later = {"undoes_id", table.key} if table.is_numbered else set()
        made = table.model(**values, **{name: self.value_of(table, name, row[name]) for name in row.keys() - later})
        if table.is_numbered:
            made.pk = self.known[table.label].get(row[table.key])
        if isinstance(made, Unplayed) and made.half_wins == 1:  # A copy made by 0.2.0 calls that a bye.
            made.kind = Unplayed.Kind.DRAWN
        check_row(made)
        return made

    def write(self, table: CopiedTable, rows: list[Row]) -> None:
        known, manager = self.known[table.label], table.model._default_manager
        made = {row[table.key]: self.instance(table, row) for row in rows}
        old = [row for key, row in made.items() if key in known]
        new = {key: row for key, row in made.items() if key not in known}
        if table is EVENT and any(row.pk != self.tournament.pk for row in made.values()):
            raise ValueError("another event")
        if table.is_written_afresh:
            manager.filter(pk__in=[row.pk for row in old]).delete()
        spares = make_way_for(old) if table.model is Entrant else []
        if old:
            columns = [table.columns[name].name for name in rows[0] if name != table.key]
            key = [table.columns[table.key].name]
            manager.bulk_create(old, BATCH, update_conflicts=True, unique_fields=key, update_fields=columns)
        if spares:
            Player.objects.filter(pk__in=[spare.pk for spare in spares]).delete()
            follow_entrants(self.tournament)
        manager.bulk_create(new.values(), BATCH)
        known |= {key: row.pk for key, row in new.items()}
        if table.is_numbered:
            twins = (Twin(loan=self.loan, table=table.label, in_copy=key, here=row.pk) for key, row in new.items())
            unique = ["loan", "table", "in_copy"]
            Twin.objects.bulk_create(twins, BATCH, update_conflicts=True, unique_fields=unique, update_fields=["here"])

    def lists_already(self, row: Row) -> bool:
        """Each site notes for itself the changes that did not travel."""
        own = AuditEntry.objects.filter(club=self.loan.club_id, subject=row["subject"], is_from_afar=False)
        return row["action"] == UNSENT and own.filter(action=UNSENT, about__key=row["about"]["key"]).exists()

    def write_log(self, rows: list[Row]) -> None:
        """The entries that were made here are never changed, because Undo takes their word."""
        known = self.known[LOG.label]
        sent_before = [known[row["id"]] for row in rows if row["id"] in known]
        ours = set(AuditEntry.objects.filter(pk__in=sent_before, is_from_afar=False).values_list("pk", flat=True))
        rows = [row for row in rows if known.get(row["id"]) not in ours]
        rows = [row for row in rows if row["id"] in known or not self.lists_already(row)]
        subjects = {self.tournament.subject, *(f"game:{key}" for key in self.known[GAME])}
        for row in rows:
            if row["subject"] not in subjects or row["action"] in CLUB_ACTIONS:
                raise ValueError("a log entry about something else")
            if row["action"] not in audit.MESSAGES:
                raise from_newer()
        self.write(LOG, rows)
        for row in rows:
            if row["undoes_id"] is not None:
                AuditEntry.objects.filter(pk=known[row["id"]]).update(undoes=known[row["undoes_id"]])
        for entry in AuditEntry.objects.filter(pk__in=[known[row["id"]] for row in rows]).select_related("undoes"):
            audit.sentence(entry)  # One that could not be worded would break the club's whole log.

    def delete(self, table: CopiedTable, gone: list[Any]) -> None:
        known = self.known[table.label]
        if ours := [known.pop(key) for key in gone if key in known]:
            if table.model is Entrant:
                release_sign_ups(Entrant.objects.filter(pk__in=ours))
            table.model._default_manager.filter(pk__in=ours).delete()

    def changes_in(self, whole: Mapping[str, list[Row]]) -> tuple[dict[str, list[Row]], dict[str, list[Any]]]:
        """Comparing a row is far quicker than checking and writing it."""
        ours, rows, gone = Packer(self.loan).pack() if self.known[EVENT.label] else {}, {}, {}
        for table in TABLES:
            sent = {row[table.key]: row for row in whole.get(table.label, ())}
            rows[table.label] = [row for key, row in sent.items() if ours.get(table.label, {}).get(key) != row]
            gone[table.label] = [key for key in self.known[table.label] if key not in sent]
        return rows, gone

    def keep_own_payments(self, lacking: list[str], *, is_old: bool) -> list[str]:
        """Payments only add, so those that a copy lacks are handed down to the laptop. Return those that go after all.

        In an old copy, an entrant who has no payment was marked as unpaid.
        """
        theirs = PAYMENTS.rows_of(self.tournament).filter(player__in=self.players.values() if is_old else ())
        going = set(lacking) & {str(line.pk) for line in theirs}
        self.loan.own_payments = sorted(set(lacking) - going)
        return list(going)

    def with_own_texts(self, sent: Row) -> Row:
        """The event's row. A text that left with a name masked, and comes back as it left, keeps the name."""
        own, mask = Tournament.objects.values(*EVENT.texts).get(pk=self.tournament.pk), mask_of(self.loan.club)
        return sent | {name: text for name, text in own.items() if mask(text) == sent.get(name)}

    def store(self, copy: Mapping[str, Any]) -> None:
        rows, gone = with_payments(copy), copy["gone"]
        if rows.keys() - {PEOPLE, RULES, *self.known}:
            raise from_newer()
        for rules in rows.get(RULES, ()):
            Rules.from_data(rules["data"])
            freeze_data(rules["data"])
        if copy["base"] is None:
            rows, gone = self.changes_in(rows)
            if self.loan.is_home:
                gone[PAYMENTS.label] = self.keep_own_payments(gone[PAYMENTS.label], is_old=has_paid_column(copy))
        if gone.get(EVENT.label):
            raise ValueError("no event")
        if self.loan.is_home and self.known[EVENT.label]:
            rows = {**rows, EVENT.label: list(map(self.with_own_texts, rows.get(EVENT.label, ())))}
        tables = [table for table in TABLES if table is not LOG]  # The log only grows.
        for table in reversed(tables):
            if not table.is_deleted_last:
                self.delete(table, gone.get(table.label, []))
        for table in tables:
            self.write(table, rows.get(table.label, []))
        for table in reversed(tables):
            self.delete(table, gone.get(table.label, []))
        self.write_log(rows.get(LOG.label, []))
        games, seats = (table.rows_of(self.tournament).count() for table in (GAMES, SEATS))
        if games != len(self.known[GAME]) or seats != 2 * games:
            raise ValueError("a game with no table, or without its two players")
