"""Reading an event into plain values, and telling what differs between two readings."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import F
from django.db.models.functions import Coalesce

from clubs.links import Signer
from clubs.models import Player, User
from clubs.privacy.masking import mask_for, mask_of
from games.models import FrozenRules
from tournaments.links import card_of
from tournaments.models import Entrant
from venue.copies.numbering import ENTRANT, Renumber, ids_for_copy
from venue.copies.tables import EVENT, LOG, NUMBERED, TABLES, CopiedTable
from venue.models import Loan
from web.spelling import spell

Row = dict[str, Any]
Rows = dict[str, dict[Any, Row]]  # By table, and then by id.
PEOPLE, RULES = "people", "rules"
PLAIN = (str, int, float, list, dict)


def digest_of_name(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:12]


class Packer:
    def __init__(self, loan: Loan) -> None:
        self.loan, self.tournament = loan, loan.event
        self.renumber: Renumber = ids_for_copy(loan)
        entrants = Entrant.objects.filter(division__tournament=self.tournament)
        self.entrants = list(entrants.select_related("player", "division"))
        # Someone who has paid and been taken off the list is still in the accounts.
        payers = Player.objects.filter(payments__tournament=self.tournament)
        self.players = {*(entrant.player for entrant in self.entrants), *payers}
        self.event_mask = mask_of(self.tournament)
        self.mask = mask_for(loan.club_id, {entrant.player_id for entrant in self.entrants})
        self.rules: dict[int, FrozenRules] = {}

    def digest_of(self, rules_id: int) -> str:
        if rules_id not in self.rules:
            self.rules[rules_id] = FrozenRules.objects.get(pk=rules_id)
        return self.rules[rules_id].digest

    def converters(self, table: CopiedTable) -> dict[str, Callable[[Any], Any]]:
        """What turns each column's value into the one that travels."""
        found: dict[str, Callable[[Any], Any]] = {}
        for name, model in table.references.items():
            if model in NUMBERED:
                found[name] = partial(self.renumber, NUMBERED[model])
            elif model is FrozenRules:
                found[name] = self.digest_of
            elif model is User:  # Accounts do not travel. It matters only that a claim came from a desk.
                found[name] = bool
        return found | {name: partial(inner, renumber=self.renumber) for name, inner in table.holds_ids.items()}

    def rows_of(self, table: CopiedTable) -> dict[Any, Row]:
        converters, rows = self.converters(table), {}
        columns = [Coalesce("actor__username", "made_by") if name == "made_by" else F(name) for name in table.columns]
        for values in table.rows_of(self.tournament).values_list(*columns):
            row = dict(zip(table.columns, values, strict=True))
            for name, value in row.items():
                if value is not None and name in converters:
                    row[name] = converters[name](value)
                elif value is not None and not isinstance(value, PLAIN):
                    row[name] = spell(value)
            if self.loan.is_home:  # The laptop is not told the hidden names, so it could not mask them itself.
                mask = self.event_mask if table is EVENT else self.mask
                row |= {name: mask(row[name]) for name, text in table.texts.items() if text.covers(row[name])}
            rows[row[table.key]] = row
        return rows

    def person(self, player: Player) -> Row:
        """The home needs a walk-in's whole name, to find them among its members.

        A laptop asks for a name to be hidden only if that was chosen on it. The home may have shown it again since.
        """
        name = player.name if self.loan.is_home else player.full_name
        key, loan = str(player.pk), self.loan
        marks = {
            "is_as_told": loan.home_privacy.get(key) == player.privacy,
            "is_corrected": loan.home_names.get(key) not in (None, digest_of_name(name)),
            "set_at": player.privacy_set_at,
            "is_answered": loan.answers.get(key),  # So that the row travels again, with the name.
        }
        return {"id": key, "name": name, "privacy": player.privacy} | {mark: how for mark, how in marks.items() if how}

    def pack(self) -> Rows:
        rows, signer = {table.label: self.rows_of(table) for table in TABLES}, Signer()
        for entrant in self.entrants:
            rows[ENTRANT][self.renumber(ENTRANT, entrant.pk)]["card"] = card_of(entrant, signer)
        for entry in rows[LOG.label].values():
            if entry["undoes_id"] not in rows[LOG.label]:
                entry["undoes_id"] = None
        rows[PEOPLE] = {str(player.pk): self.person(player) for player in sorted(self.players, key=lambda one: one.pk)}
        rows[RULES] = {rules.digest: {"id": rules.digest, "data": rules.data} for rules in self.rules.values()}
        return rows


def since(base: Rows, rows: Rows) -> dict[str, Any]:
    """A copy's `rows` and `gone`: what must be written to `base`, and deleted from it."""
    changed = {
        label: [row for key, row in table.items() if base.get(label, {}).get(key) != row]
        for label, table in rows.items()
    }
    gone = {label: [key for key in table if key not in rows[label]] for label, table in base.items()}
    return {
        "rows": {label: found for label, found in changed.items() if found},
        "gone": {label: found for label, found in gone.items() if found},
    }
