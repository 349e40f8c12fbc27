from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.matching import candidates
from clubs.models import Player
from text.names import LONGEST_NAME
from tournaments.dialogs.base import (
    Dialog,
    DialogGroup,
    DivisionChoice,
    EntrantChoice,
    MemberChoice,
    round_number,
    tick,
)
from tournaments.models import Entrant, Tournament, Trait
from tournaments.repairs import attendance, identity
from tournaments.setup.forms import paste_field


def missed_as(label: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=Entrant.Missed.choices, initial=Entrant.Missed.DID_NOT_PLAY.value)


class Latecomers(Dialog):
    slug = "latecomers"
    heading = _("Someone arrived late")
    service = attendance.add_latecomers
    expert_fields = ("missed_as", "as_ties")
    advice = _("Latecomers play each other, or whoever has the bye. No other table moves.")
    players = paste_field(3)
    member = MemberChoice(required=False)
    division = DivisionChoice()
    missed_as = missed_as(_("Rounds missed count as"))
    play_now = tick(_("Play in the round that is going on"), initial=True)
    as_ties = tick(_("Pair them as if the rounds missed were ties"))


class NoShow(Dialog):
    slug = "no-show"
    heading = _("Someone did not turn up")
    service = attendance.record_no_show
    advice = _("They lose by forfeit, and their opponent wins.")
    entrant = EntrantChoice()
    number = round_number()
    both = tick(_("The opponent is absent too"))
    pair_next = tick(_("Pair them in the next round"), initial=True)


class Withdraw(Dialog):
    slug = "withdraw"
    heading = _("Someone withdraws")
    service = attendance.withdraw
    advice = _("Games already played stay. An open game is forfeited.")
    entrant = EntrantChoice(withdrawn=False)
    missed_as = missed_as(_("Later rounds count as"))


class Return(Dialog):
    slug = "return"
    heading = _("Someone comes back")
    offered_with = None
    service = attendance.bring_back
    entrant = EntrantChoice(withdrawn=True)


class MissedRound(Dialog):
    slug = "missed-round"
    heading = _("Change what a missed round counts as")
    service = attendance.recount_missed_round
    entrant = EntrantChoice()
    number = round_number()
    missed_as = missed_as(_("Rounds missed count as"))


class CandidateChoice(MemberChoice):
    """Those who are entered are offered too."""

    def within(self, tournament: Tournament) -> QuerySet[Player]:
        super().within(tournament)
        return candidates(tournament.club)


class NotThisPerson(Dialog):
    slug = "not-this-person"
    heading = _("Not this person")
    offered_with = Trait.REAL
    service = identity.reassign_entrant
    returns_to = "admin:entrants"
    advice = _(
        "The wrong member was taken for a player. This event's games go to the right person, and both are rated "
        "again. If that person is entered too, the two change places. Their scorecards get new QR codes."
    )
    entrant = EntrantChoice(_("Entered by mistake"))
    member = CandidateChoice(_("It was really this member"), required=False)
    name = forms.CharField(label=_("Or a new member, called"), required=False, max_length=LONGEST_NAME)
    with_entry = forms.NullBooleanField(
        label=_("Who sent the entry form and made any payments?"),
        widget=forms.RadioSelect(choices=[(True, _("The right person")), (False, _("The one entered by mistake"))]),
        required=False,
    )
    was = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, tournament, initial)
        if self.present_values():  # The page is about one player.
            menu = cast(EntrantChoice, self.fields["entrant"])
            menu.queryset = menu.among.filter(pk=self.number_asked("entrant"))

    def present_values(self) -> dict[str, Any]:
        return self.values_of("entrant", was="player")


DIALOGS = DialogGroup(_("Comings and goings"), [Latecomers, NoShow, Withdraw, Return, MissedRound, NotThisPerson])
