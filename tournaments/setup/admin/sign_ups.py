from collections import defaultdict
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubs.access import actor_of
from clubs.models import Player
from text.names import fold
from tournaments.models import Tournament
from tournaments.scope import directed_tournament, event_page
from tournaments.setup.services.sign_ups import accept_sign_up, allow_sign_ups, decline_sign_up
from web.forms import refusals_as_messages, valid


def answer(request: HttpRequest, tournament: Tournament) -> None:
    actor, action = actor_of(request), request.POST.get("do")
    if action in ("open", "close"):
        allow_sign_ups(actor=actor, tournament=tournament, is_open=action == "open")
        return
    form = forms.Form(request.POST)
    form.fields["request"] = forms.ModelChoiceField(tournament.sign_ups.all())
    if action == "decline":
        decline_sign_up(actor=actor, **valid(form))
        return
    form.fields["division"] = forms.ModelChoiceField(tournament.divisions.all())
    form.fields["member"] = forms.ModelChoiceField(Player.objects.members_of(tournament.club), required=False)
    accept_sign_up(actor=actor, **valid(form))


def sign_ups(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            answer(request, tournament)
        return redirect(request.path)
    namesakes = defaultdict(list)
    for member in Player.objects.members_of(tournament.club):
        namesakes[member.full_search_name].append(member)
    return event_page(
        request,
        tournament,
        "setup/admin/sign_ups",
        divisions=list(tournament.divisions.all()),
        waiting=[(sign_up, namesakes[fold(sign_up.name)]) for sign_up in tournament.sign_ups.all()],
    )
