from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.db.models import Max, QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.choices import ByName
from clubs.models import Player, User
from tournaments.models import Division, Entrant, Pairing, Prize, Round, Tournament
from tournaments.services.previews import Effect, preview

DIALOGS: dict[str, type["Dialog"]] = {}


class ScopedChoice(forms.ModelChoiceField[Any]):
    """A choice among one tournament's own things."""

    title: Any = ""

    def __init__(self, label: Any = None, **options: Any) -> None:
        super().__init__(None, label=label or self.title, **{"empty_label": "", **options})

    def within(self, tournament: Tournament) -> QuerySet[Any]:
        raise NotImplementedError


class EntrantChoice(ScopedChoice):
    title = _("Player")
    iterator = ByName

    def __init__(self, label: Any = None, *, withdrawn: bool | None = None, **options: Any) -> None:
        super().__init__(label, **options)
        self.only = {} if withdrawn is None else {"is_withdrawn": withdrawn}

    def within(self, tournament: Tournament) -> QuerySet[Entrant]:
        entrants = Entrant.objects.filter(division__tournament=tournament, **self.only)
        return entrants.select_related("player").order_by("player__sort_name")

    def label_from_instance(self, entrant: Entrant) -> str:
        return entrant.player.full_name


class MemberChoice(ScopedChoice):
    title = _("Or a member")
    iterator = ByName

    def within(self, tournament: Tournament) -> QuerySet[Player]:
        return Player.objects.members_of(tournament.club).exclude(entries__division__tournament=tournament)


class DivisionChoice(ScopedChoice):
    title = _("Division")

    def within(self, tournament: Tournament) -> QuerySet[Division]:
        return tournament.divisions.all()


class PrizeChoice(ScopedChoice):
    title = _("Prize")

    def within(self, tournament: Tournament) -> QuerySet[Prize]:
        return Prize.objects.filter(division__tournament=tournament).select_related("division")

    def label_from_instance(self, prize: Prize) -> str:
        return f"{prize.division}: {prize}"


class PairingChoice(ScopedChoice):
    title = _("Game")

    def within(self, tournament: Tournament) -> QuerySet[Pairing]:
        pairings = Pairing.objects.filter(round__division__tournament=tournament, game__isnull=False)
        ordered = pairings.order_by("-round__number", "table").defer("round__paired_from")
        return ordered.select_related("round", "first__player", "second__player")

    def label_from_instance(self, pairing: Pairing) -> str:
        told = _("round %(round)d, table %(table)d (%(first)s v %(second)s)")
        return told % {
            "round": pairing.round.number,
            "table": pairing.table,
            "first": pairing.first,
            "second": pairing.second,
        }


def round_number() -> forms.IntegerField:
    return forms.IntegerField(label=_("Round"), min_value=1, max_value=100)


def reason() -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=500)


def tick(label: Any, *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, initial=initial)


class Dialog(forms.Form):
    slug: ClassVar[str]
    heading: ClassVar[Any]
    advice: ClassVar[Any] = ""
    group: ClassVar[Any] = None  # Its heading on the repairs page, if it is listed there.
    returns_to: ClassVar[str] = "admin:control"
    shows_effect: ClassVar[bool] = True
    deletes: ClassVar[bool] = False  # For good, so its button is red.
    service: ClassVar[Callable[..., object]]

    def __init_subclass__(cls) -> None:
        DIALOGS[cls.slug] = cls

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        self.tournament = tournament
        super().__init__(data, initial={**self.present_values(), **(initial or {})})
        for name, field in self.fields.items():
            if isinstance(field, ScopedChoice):
                field.queryset = field.within(tournament)
            if isinstance(field, DivisionChoice) and len(divisions := list(field.within(tournament))) == 1:
                field.widget, self.initial[name] = forms.HiddenInput(), divisions[0].pk
        if "number" in self.fields and self.initial.get("number") is None:
            self.fields["number"].required = False
            self.fields["number"].help_text = _("Leave it empty for the round that their division is in.")

    def present_values(self) -> dict[str, Any]:
        """With divisions out of step, the round is not known until the player is."""
        numbers = set(self.latest_rounds.values()) or {1}
        return {"number": numbers.pop() if len(numbers) == 1 else None}

    @cached_property
    def latest_rounds(self) -> dict[UUID, int]:
        published = Round.objects.filter(division__tournament=self.tournament, state__in=Round.PUBLIC_STATES)
        return dict(published.order_by().values_list("division").annotate(Max("number")))

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if "number" in values and values["number"] is None:
            chosen = (each for each in values.values() if isinstance(each, Entrant | Division))
            divisions = (each.division_id if isinstance(each, Entrant) else each.pk for each in chosen)
            if division := next(divisions, None):
                values["number"] = self.latest_rounds.get(division, 1)
                self.data = {**self.data, "number": str(values["number"])}  # Confirming keeps the round previewed.
            elif not self.errors:
                self.add_error("number", self.fields["number"].error_messages["required"])
        return values

    def carry_out(self, actor: User) -> object:
        return type(self).service(actor=actor, tournament=self.tournament, **self.cleaned_data)

    def effect(self, actor: User) -> Effect:
        return preview(self.tournament, lambda: self.carry_out(actor))
