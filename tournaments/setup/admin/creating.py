"""Making a tournament, and its timetable."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.access import actor_of, directed_club
from games.queries.rules import rule_choices
from jobs.services import wait_briefly
from ratings.forms import event_fields
from tournaments.lists.paste_field import preview_for
from tournaments.models import Round, Trait
from tournaments.planning.services.drafts import request_pairing
from tournaments.scope import directed_tournament, event_page, require_offered
from tournaments.setup.dialogs import Timetable
from tournaments.setup.forms import SetUpForm
from tournaments.setup.services.creating import set_up_tournament
from tournaments.standings.seeding import unrated_notice
from web.forms import refusals_as_messages, refusals_on


def new_tournament(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor = directed_club(request, slug), actor_of(request)
    form = SetUpForm(request.POST or None, initial={"starts_on": club.today()})
    preview_for(form, club)
    form.fields.update(event_fields(club))
    form.fields["rules"] = forms.ChoiceField(label=_("Rules"), choices=rule_choices(club))
    if form.is_valid():
        with refusals_on(form):
            tournament = set_up_tournament(actor=actor, club=club, **form.cleaned_data)
            if "pair" in request.POST:
                with refusals_as_messages(request):
                    first = list(Round.objects.filter(division__tournament=tournament, number=1))
                    wait_briefly(request_pairing(actor=actor, tournament=tournament, rounds=first))
                    if notice := unrated_notice(tournament):
                        messages.info(request, notice)
                    return redirect("admin:control", tournament.pk)
            return redirect("admin:entrants", tournament.pk)
    return render(request, "tournaments/setup/admin/new.html", {"club": club, "form": form})


def timetable(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = require_offered(directed_tournament(request, tournament_id), Trait.ROUNDS)
    numbers = sorted(set(Round.objects.filter(division__tournament=tournament).values_list("number", flat=True)))
    return event_page(
        request,
        tournament,
        "setup/admin/timetable",
        form=Timetable(None, tournament),
        times=[(number, tournament.time_of(number)) for number in numbers],
    )
