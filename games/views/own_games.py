"""A member's games on their own page, and starting a casual one."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from clubs.choices import PersonField
from clubs.models import Membership, Player
from clubs.services.member_links import member_by_link, member_path
from games.queries.rules import rule_choices
from games.queries.sheets import sheet_path
from games.services.casual import start_casual_game
from web.forms import refusals_on

GAMES_ON_A_PAGE = 12


class CasualGameForm(forms.Form):
    def __init__(self, data: Any, member: Membership) -> None:
        super().__init__(data)
        others = Player.objects.present_members_of(member.club).exclude(pk=member.player_id)
        self.fields["opponent"] = PersonField(others, label=_("Opponent"), empty_label="")
        self.fields["rules"] = forms.ChoiceField(label=_("Rules"), choices=rule_choices(member.club))
        self.fields["goes_first"] = forms.BooleanField(label=_("I go first"), required=False, initial=True)


@never_cache
def casual_game(request: HttpRequest, member_id: int, signature: str) -> HttpResponse:
    member = member_by_link(member_id, signature)
    form = CasualGameForm(request.POST or None, member)
    if form.is_valid():
        with refusals_on(form):
            return redirect(sheet_path(start_casual_game(member=member, **form.cleaned_data)))
    return render(request, "games/casual.html", {"club": member.club, "form": form, "back": member_path(member)})


def own_games(request: HttpRequest, member: Membership) -> str:
    """Only this club's, since its directors hold the page's link, and each game here has a private link of its own."""
    games = member.club.games.filter(seats__player=member.player_id, is_practice=False).exclude(
        pk__in=member.player.seats.filter(place=None).exclude(game__host="").values("game")
    )
    latest = games.order_by("-played_on", "-pk").select_related("rules").prefetch_related("seats__player")
    page = Paginator(latest, GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "games": [(game, "" if game.revision or game.file_hash else sheet_path(game)) for game in page],
        "page": page,
        "start": member_path(member, "games:casual"),
    }
    return render_to_string("games/own_games.html", context, request)
