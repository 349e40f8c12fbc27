import re
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, cast

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from clubs.choices import PersonField
from clubs.matching import candidates, origins_of_visitors, with_origin
from clubs.models import Player, User
from clubs.particulars import particulars_of_namesakes
from text.names import LONGEST_NAME, fold
from tournaments.lists.paste_field import preview_for
from tournaments.models import Division, Entrant, Pairing, Prize, Round, Tournament, Trait
from tournaments.models.entrants import Marks
from tournaments.namesakes import EntrantField, give_marks
from tournaments.planning.services.readiness import named_table
from tournaments.previews.effects import Effect, Moved, preview
from tournaments.snapshot import Snapshot
from tournaments.standings.present_rounds import present_rounds
from web.menus import MOST_LISTED, FindableChoice
from web.numbers import number_in


class ScopedChoice(forms.ModelChoiceField[Any]):
    """A choice among one tournament's own things."""

    title: Any = ""

    def __init__(self, label: Any = None, **options: Any) -> None:
        super().__init__(None, label=label or self.title, **{"empty_label": "", **options})

    def within(self, tournament: Tournament) -> QuerySet[Any]:
        raise NotImplementedError


class EntrantChoice(ScopedChoice, EntrantField):
    title = _("Player")

    def __init__(self, label: Any = None, *, withdrawn: bool | None = None, **options: Any) -> None:
        super().__init__(label, **options)
        self.only = {} if withdrawn is None else {"is_withdrawn": withdrawn}

    def within(self, tournament: Tournament) -> QuerySet[Entrant]:
        entrants = Entrant.objects.filter(division__tournament=tournament, **self.only)
        return entrants.select_related("player").order_by("player__sort_name")


class MemberChoice(ScopedChoice, PersonField):
    title = _("Or a member")

    def within(self, tournament: Tournament) -> QuerySet[Player]:
        self.origins = origins_of_visitors(tournament.club) | particulars_of_namesakes(tournament.club)
        return candidates(tournament.club).exclude(entries__division__tournament=tournament)

    def label_from_instance(self, player: Player) -> str:
        return with_origin(player.full_name, self.origins.get(str(player.pk)))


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


class PairingChoice(ScopedChoice, FindableChoice):
    title = _("Game")
    hint = _("Type a name, or the round and the table: 3 12")

    def within(self, tournament: Tournament) -> QuerySet[Pairing]:
        self.tournament = tournament
        order = ["-round__number", "table"]
        if Trait.FIXTURES in tournament.traits:
            self.hint, order = _("Type a name"), ["first__player__sort_name", "second__player__sort_name"]
        pairings = Pairing.objects.filter(round__division__tournament=tournament, game__isnull=False)
        ordered = pairings.order_by(*order).defer("round__paired_from")
        return ordered.select_related("round__division__tournament", "first__player", "second__player")

    @cached_property
    def marks(self) -> dict[int, Marks]:
        return {entrant.pk: entrant.marks for entrant in Snapshot(self.tournament).entrants}

    def label_from_instance(self, pairing: Pairing) -> str:
        give_marks([pairing.first, pairing.second], self.marks)
        return f"{pairing.first.full_name} – {pairing.second.full_name}" if pairing.is_fixture else named_table(pairing)

    def matching(self, typed: str) -> list[Pairing]:
        """Two numbers are a round and a table. One is a table, or beside a name a round."""
        words = fold(typed[:LONGEST_NAME]).replace(",", " ").split()
        numbers = [number_in(word, 10_000) for word in words if word.isdecimal()]
        names, found = [word for word in words if not word.isdecimal()], self.among
        if len(numbers) > 1:
            found = found.filter(round__number=numbers[0], table=numbers[1])
            labels = fold(f"round table {_('Round')} {_('Table')}").split()
            names = [word for word in names if not any(label.startswith(word) for label in labels)]
        elif numbers:
            found = found.filter(round__number=numbers[0]) if names else found.filter(table=numbers[0])
        for word in names:
            found = found.filter(
                Q(first__player__full_search_name__contains=word) | Q(second__player__full_search_name__contains=word)
            )
        return list(found[: MOST_LISTED + 1]) if words else []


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
    returns_to: ClassVar[str] = "admin:control"
    offered_with: ClassVar[Trait | None] = Trait.ROUNDS  # The events that have its page. None means every kind.
    shows_preview: ClassVar[bool] = True
    deletes: ClassVar[bool] = False  # For good, so its button is red.
    expert_fields: ClassVar[tuple[str, ...]] = ()  # They are folded away, unless one of them is wrong.
    prefilled: ClassVar[tuple[str, ...]] = ()  # Needed, but `present_values` has them, so a program may leave them out.
    service: ClassVar[Callable[..., object]]

    def __init__(self, data: Any, tournament: Tournament, initial: Mapping[str, Any] | None = None) -> None:
        self.tournament, self.asked = tournament, initial or {}
        super().__init__(data, initial={**self.present_values(), **(initial or {})})
        preview_for(self, tournament.club)
        for name, field in self.fields.items():
            if isinstance(field, ScopedChoice):
                field.queryset = field.within(tournament)
            if isinstance(field, DivisionChoice) and len(divisions := list(field.within(tournament))) == 1:
                field.widget, self.initial[name] = forms.HiddenInput(), divisions[0].pk
        if "number" in self.fields and self.initial.get("number") is None:
            self.fields["number"].required = False
            self.fields["number"].help_text = _("Leave it empty if their division has only one round in play.")

    @classmethod
    def must_be_sent(cls, name: str) -> bool:
        """Whether the API refuses every call without this field. A lone round or division is filled in."""
        field = cls.base_fields[name]
        has_default = (
            field.initial is not None or name in ("number", *cls.prefilled) or isinstance(field, DivisionChoice)
        )
        return field.required and not has_default

    @classmethod
    def suits(cls, tournament: Tournament) -> bool:
        return cls.offered_with is None or cls.offered_with in tournament.traits

    def hide_unless(self, trait: Trait, *names: str) -> None:
        """Keep these fields off the page of an event that lacks the trait. They go on as they are."""
        for name in () if trait in self.tournament.traits else names:
            self.fields[name].widget = forms.HiddenInput()

    def offer(self, name: str, choices: Sequence[tuple[str, Any]]) -> None:
        """Show a text field as a menu. Its service checks the value, since the API knows of no menu."""
        self.fields[name].widget = forms.Select(choices=choices)

    @property
    def template_name(self) -> str:
        return "tournaments/dialogs/admin/fields.html"

    def everyday(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.expert_fields]

    def expert(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in self.expert_fields]

    def shows_expert(self) -> bool:
        return any(field.errors for field in self.expert())

    def present_values(self) -> dict[str, Any]:
        """The round is filled in only if no other could be meant, in any division."""
        if "number" not in self.base_fields:
            return {}
        numbers = {number for rounds in Snapshot(self.tournament).plans for number in self.rounds_meant(rounds)} or {1}
        return {"number": numbers.pop() if len(numbers) == 1 else None}

    def number_asked(self, name: str, most: int = 10**15) -> int | None:
        return number_in(str(self.asked.get(name)), most)

    def values_of(self, name: str, **paths: str) -> dict[str, Any]:
        """Some fields of whatever the link or the request chose in the field `name`, for a dialog that changes it."""
        choices = cast(ScopedChoice, self.base_fields[name]).within(self.tournament)
        row = choices.filter(pk=self.number_asked(name)).values_list(*paths.values()).first()
        return dict(zip(paths, row, strict=True)) if row else {}

    def rounds_meant(self, rounds: Sequence[Round], entrants: Collection[Entrant] | None = None) -> list[int]:
        return possible_rounds(rounds, entrants)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if "number" in values and values["number"] is None and not self.errors:
            entrants = [value for value in values.values() if isinstance(value, Entrant)]
            self.choose_round(entrants[0].division if entrants else values.get("division"), entrants)
        return values

    def choose_round(self, division: Division | None, entrants: Collection[Entrant]) -> None:
        if division is None:
            self.add_error("number", self.fields["number"].error_messages["required"])
            return
        numbers = self.rounds_meant(list(division.rounds.defer("paired_from")), entrants) or [1]
        if len(numbers) > 1:
            question = _("Which round? These all wait for results: %(rounds)s.")
            self.add_error("number", question % {"rounds": ", ".join(map(str, numbers))})
            return
        self.cleaned_data["number"] = numbers[0]
        self.data = {**self.data, "number": str(numbers[0])}  # Confirming keeps the round previewed.

    def carry_out(self, actor: User) -> object:
        return type(self).service(actor=actor, tournament=self.tournament, **self.cleaned_data)

    def after_saving(self, request: HttpRequest) -> None:
        """Leave any further message for the page that comes next."""

    def effect(self, actor: User) -> Effect:
        # A rollback does not mend the objects that the service changed, so the preview gets copies.
        values = {name: copy(value) for name, value in self.cleaned_data.items()}
        return preview(self.tournament, lambda: type(self).service(actor=actor, tournament=self.tournament, **values))

    def moved_ratings(self) -> list[Moved]:
        """For the preview of a dialog that changes a game's scores."""
        return []


class DialogGroup(NamedTuple):
    heading: Any
    listed: Sequence[type[Dialog]]  # On the repairs page.
    unlisted: Sequence[type[Dialog]] = ()


def possible_rounds(rounds: Sequence[Round], entrants: Collection[Entrant] | None = None) -> list[int]:
    """Of one division's rounds, those that wait for a result. With `entrants`, a provisional one must be theirs."""
    provisional = Pairing.objects.filter(round__in=rounds, game__is_provisional=True)
    if entrants is not None:
        provisional = provisional.filter(Q(first__in=entrants) | Q(second__in=entrants))
    present = (round_.number for round_ in present_rounds(rounds))
    return sorted({*present, *provisional.values_list("round__number", flat=True)})


class Numbers(forms.RegexField):
    """Whole numbers, with commas or spaces between them."""

    def __init__(self, label: Any, **options: Any) -> None:
        unreadable = {"invalid": _("Type whole numbers, with commas between them.")}
        pattern = r"^[0-9]{1,4}([\s,]+[0-9]{1,4})*$"
        super().__init__(pattern, label=label, required=False, max_length=2000, error_messages=unreadable, **options)

    def clean(self, value: Any) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", super().clean(str(value or "").strip(", ")))]
