"""The page on which an imported game gets its date, or joins its event."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from clubs.access import actor_of
from games.admin.games import directed_game
from games.hosts import setting_of
from games.models import Game
from games.queries.sheets import sheet_of
from games.scores import scoreline
from games.services.attaching import attach_game, date_game, games_it_could_be
from web.forms import day_field, refusals_on

MOST_OFFERED = 30


class AttachForm(forms.Form):
    target = forms.ChoiceField(
        label=_("Which game is it?"),
        required=False,
        widget=forms.RadioSelect,
        help_text=_("An event's game takes the moves, and keeps its own result and date."),
    )
    played_on = day_field(_("Date"))

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, initial={"played_on": game.played_on, "target": ""})
        own = set(game.seats.values_list("player", "score"))
        offered = list(games_it_could_be(game).prefetch_related("seats__player"))
        offered.sort(key=lambda other: -len(own & {(seat.player_id, seat.score) for seat in other.seats.all()}))
        self.games = {str(other.pk): other for other in offered[:MOST_OFFERED]}
        choices = [(pk, described(other)) for pk, other in self.games.items()]
        self.fields["target"].choices = [*choices, ("", _("A game outside any event, on this date:"))]  # type: ignore[attr-defined]


def described(game: Game) -> str:
    seats, setting = game.seats.all(), setting_of(game)
    parts = [date_format(game.played_on), setting.event if setting else ""]
    if setting and setting.round:
        parts.append(_("Round %(number)s") % {"number": setting.round})
    parts.append(scoreline([seat.full_name for seat in seats], [seat.score for seat in seats]))
    return " · ".join(filter(None, parts))


def attach(request: HttpRequest, game_id: int) -> HttpResponse:
    game = directed_game(request, game_id)
    form = AttachForm(request.POST or None, game)
    if form.is_valid():
        with refusals_on(form):
            if target := form.games.get(form.cleaned_data["target"]):
                attach_game(actor=actor_of(request), game=game, target=target)
            else:
                date_game(actor=actor_of(request), game=game, played_on=form.cleaned_data["played_on"])
            messages.success(request, _("Saved."))
            return redirect(target or game)
    sheet = sheet_of(game)
    context = {"club": game.club, "game": game, "form": form, "scores": scoreline(sheet.names, sheet.totals)}
    return render(request, "games/admin/attach.html", context)
