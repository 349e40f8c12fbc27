from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.dialogs.base import (
    Dialog,
    DialogGroup,
    DivisionChoice,
    EntrantChoice,
    Numbers,
    PairingChoice,
    round_number,
    tick,
)
from tournaments.models import Entrant, Round
from tournaments.planning.services import unpublishing
from tournaments.repairs import seating

HIGHEST_TABLE = 30_000


class MoveBye(Dialog):
    slug = "move-bye"
    heading = _("Give the bye to someone else")
    service = seating.move_bye
    advice = _("Whoever has the bye takes their game.")
    entrant = EntrantChoice(withdrawn=False)
    number = round_number()


class PairTwo(Dialog):
    slug = "pair-two"
    heading = _("Two people play who were not paired")
    service = seating.pair_two
    advice = _("For the wrong people having played, or two left without a game. Opponents left over play each other.")
    one = EntrantChoice(_("One player"))
    other = EntrantChoice(_("The other player"))
    number = round_number()


class WrongStarter(Dialog):
    slug = "starter"
    heading = _("The wrong player started")
    service = seating.record_starter
    entrant = EntrantChoice(_("Who really went first"))
    number = round_number()


class MoveTable(Dialog):
    slug = "move-table"
    heading = _("Move a game to another table")
    service = seating.move_table
    pairing = PairingChoice()
    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=HIGHEST_TABLE)


class FixTable(Dialog):
    slug = "fixed-table"
    heading = _("Keep someone at one table")
    service = seating.fix_table
    advice = _("For every round that is not published yet. It never changes their opponent, and is never published.")
    entrant = EntrantChoice()
    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=HIGHEST_TABLE, required=False)
    remember = tick(_("Remember it for later events"), initial=True)

    def present_values(self) -> dict[str, Any]:
        return self.values_of("entrant", table="fixed_table")


class CloseTables(Dialog):
    slug = "close-tables"
    heading = _("Take tables out of use")
    service = seating.close_tables
    tables = Numbers(_("Tables"))

    def present_values(self) -> dict[str, Any]:
        return {"tables": ", ".join(map(str, self.tournament.tables_out_of_use))}


class PairAgain(Dialog):
    slug = "pair-again"
    heading = _("Pair an unstarted round again")
    service = unpublishing.pair_again
    advice = _("Its pairings are taken down, with any byes and forfeits, and a new draft is made.")
    division = DivisionChoice()
    number = round_number()

    def rounds_meant(self, rounds: Sequence[Round], entrants: Collection[Entrant] | None = None) -> list[int]:
        """Only a division's latest round can be taken back."""
        return [round_.number for round_ in rounds if round_.is_published][-1:]


class KeepPairings(Dialog):
    slug = "keep-pairings"
    heading = _("Keep the pairings")
    service = unpublishing.keep_pairings
    shows_preview = False
    division = DivisionChoice()
    number = round_number()


DIALOGS = DialogGroup(
    _("Pairings and tables"),
    [MoveBye, PairTwo, WrongStarter, MoveTable, FixTable, CloseTables, PairAgain],
    unlisted=[KeepPairings],
)
