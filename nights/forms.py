from functools import cached_property
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.choices import CandidateField, MemberField, PersonField
from clubs.models import Player
from games.forms.scores import ScoreField, ScoresForm
from games.queries.rules import rule_choices
from games.scores import query_unusual
from nights.models import LONGEST_NOTE, Attendance, HonourChoices, Night, Season
from nights.queries.honours import HONOURS, title_for
from nights.services.matching import GameReport
from ratings.models import Pool
from text.names import LONGEST_NAME
from web.forms import DAY_BOX, ChangeForm, day_field, valid
from web.money import MoneyField


class StartForm(forms.Form):
    played_on = day_field(_("Date"), required=False)


class SettingsForm(ChangeForm, forms.ModelForm[Night]):
    played_on = day_field(_("Date"), required=False)
    field_order = ["played_on"]

    class Meta:
        model = Night
        fields = Night.SETTINGS

    def __init__(self, data: Any, night: Night) -> None:
        super().__init__(data, initial={name: getattr(night, name) for name in (*Night.SETTINGS, "played_on")})
        self.fields["rules"] = forms.ChoiceField(label=_("Rules"), choices=rule_choices(night.club))
        self.fields["fee"] = MoneyField(label=_("Fee"))
        pools = Pool.objects.of_club(night.club)
        self.fields["pool"] = forms.ModelChoiceField(pools, label=_("Rating pool"), required=False, empty_label="")
        if len(pools) < 2:
            del self.fields["pool"]

    def clean_played_on(self) -> Any:
        return self.cleaned_data["played_on"] or self.initial["played_on"]


class HighlightsForm(ChangeForm, forms.Form):
    """One player's. `nights/highlights.html` has its boxes."""

    bingos = forms.IntegerField(label=_("Bingos"), required=False, min_value=0)
    best_word = forms.CharField(label=_("Best word"), required=False, max_length=45)
    best_word_score = forms.IntegerField(label=_("Its points"), required=False, min_value=0)

    def changed_boxes(self) -> dict[str, Any]:
        """A form that had no such boxes changes nothing."""
        typed = valid(self)
        return {name: typed[name] for name in self.changed_data if self.add_prefix(name) in self.data}


class GameReportForm(ScoresForm):
    is_own = forms.BooleanField(label=_("This is from the first player's own card"), required=False)
    answer = forms.CharField(required=False)

    def __init__(self, data: Any, players: QuerySet[Player], *, in_full: bool = False) -> None:
        """`in_full` is for the club's own staff, who see a hidden member's name."""
        super().__init__(data)
        menu = MemberField if in_full else PersonField
        self.fields["player"] = menu(players, label=_("Player"), empty_label="")
        self.fields["player"].widget.attrs["data-stays"] = "is_own"  # A card holds several of its owner's games.
        self.fields["opponent"] = menu(players, label=_("Opponent"), empty_label="")
        self.fields["score0"].label, self.fields["score1"].label = _("Score"), _("Opponent's score")

    def arguments(self, *, is_own: bool = False) -> dict[str, Any]:
        """For `report_game`, once any unusual score has been confirmed."""
        typed = self.cleaned_data
        if not self.is_confirmed:
            query_unusual([typed["player"].name, typed["opponent"].name], self.scores)
        report = GameReport(
            typed["player"], typed["opponent"], self.scores[0], self.scores[1], is_own or typed["is_own"]
        )
        own, theirs = (valid(HighlightsForm(self.data, prefix=prefix)) for prefix in (None, "their"))
        return {"report": report, "asks": True, "answer": typed["answer"], "theirs": theirs, **own}


class TableScoresForm(ScoresForm):
    revision = forms.IntegerField()
    reason = forms.CharField(required=False, max_length=500)

    def __init__(self, data: Any, seats: int) -> None:
        super().__init__(data)
        self.fields.update({f"score{seat}": ScoreField() for seat in range(2, seats)})


class AttendanceForm(forms.ModelForm[Attendance]):
    fee_paid = MoneyField(label=_("Paid"), required=False)

    class Meta:
        model = Attendance
        fields = ["word_list", "fee_paid", "is_newcomer"]


class SeasonForm(ChangeForm, forms.ModelForm[Season]):
    season_id = forms.IntegerField(required=False, min_value=1, max_value=2**31, widget=forms.HiddenInput)

    class Meta:
        model = Season
        fields = ["name", "starts_on", "ends_on", "minimum_games"]
        widgets = {"starts_on": DAY_BOX, "ends_on": DAY_BOX}

    @cached_property
    def untouched(self) -> set[str]:
        """A season that is new, or was deleted since, has no present values to keep."""
        return super().untouched if self.initial else set()


class HonoursForm(ChangeForm, forms.ModelForm[HonourChoices]):
    mark = forms.IntegerField(label=_("Count the games over"), min_value=100, max_value=1000)

    class Meta:
        model = HonourChoices
        fields = ["mark", "counts_tournaments"]

    def __init__(self, data: Any, choices: HonourChoices) -> None:
        shown = {key: key not in choices.hidden for key in HONOURS}
        super().__init__(data, initial=shown | {"mark": choices.mark, "counts_tournaments": choices.counts_tournaments})
        titles = {key: title_for(honour, choices.mark) for key, honour in HONOURS.items()}
        self.fields = {
            key: forms.BooleanField(label=title, required=False) for key, title in titles.items()
        } | self.fields

    def arguments(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        hidden = [key for key in HONOURS if not typed.pop(key)]
        return {"hidden": hidden, **typed}


class NoteForm(ChangeForm, forms.Form):
    note = forms.CharField(
        label=_("Your own paragraph"), required=False, max_length=LONGEST_NOTE, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, data: Any, night: Night) -> None:
        super().__init__(data, initial={"note": night.note})


class WhoInsteadForm(forms.Form):
    name = forms.CharField(label=_("Or a new member, called"), required=False, max_length=LONGEST_NAME)
    was = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, attendance: Attendance) -> None:
        super().__init__(data, initial={"was": attendance.player_id})
        night = attendance.night
        menu = CandidateField(night.club, label=_("It was really this member"), required=False, empty_label="")
        menu.queryset = menu.among.exclude(attendance__night=night)
        self.fields = {"member": menu, **self.fields}
