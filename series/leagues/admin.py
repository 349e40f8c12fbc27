from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from clubs.access import actor_of, directed_club, require_director
from clubs.links import Signer
from games.queries.rules import rule_choices
from ratings.forms import event_fields
from series.leagues import services
from series.leagues.forms import ChangeLeagueForm, FixtureDateForm, NewLeagueForm, NextSeasonForm
from series.leagues.near_copies import near_copies
from series.leagues.publishing import start_league
from series.leagues.queries import misplaced, proposed_tables, with_fixtures
from series.models import League
from tournaments.links import phone_path
from tournaments.lists.paste_field import preview_for
from tournaments.models import Entrant
from tournaments.rounds.queries.attention import claimed_tables, recounted_tables
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.fixtures import redate_fixture
from tournaments.scope import directs, own_tournament
from web.addresses import site_address
from web.forms import refusals_as_messages, refusals_on, valid
from web.numbers import number_in

USUAL_LENGTH = timedelta(weeks=12)


def new_league(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    dates = {"starts_on": club.today(), "deadline": club.today() + USUAL_LENGTH}
    form = NewLeagueForm(request.POST or None, initial=dates)
    preview_for(form, club)
    form.fields.update(event_fields(club))
    form.fields["rules"] = forms.ChoiceField(label=_("Rules"), choices=rule_choices(club))
    if form.is_valid():
        with refusals_on(form):
            league = services.create_league(actor=actor_of(request), club=club, **form.cleaned_data)
            return redirect("admin:league", league.pk)
    return render(request, "series/admin/new_league.html", {"club": club, "form": form})


def own_league(request: HttpRequest, league_id: UUID) -> League:
    tournament = own_tournament(request, league_id)
    league = get_object_or_404(League, pk=league_id)
    league.tournament = tournament
    return league


def directed_league(request: HttpRequest, league_id: UUID) -> League:
    league = own_league(request, league_id)
    require_director(actor_of(request), league.tournament.club)
    return league


def act(request: HttpRequest, league: League) -> None:
    actor = actor_of(request)
    if "start" in request.POST:
        start_league(actor=actor, league=league)
    elif "close" in request.POST:
        services.close_season(actor=actor, league=league, seen_unplayed=number_in(request.POST.get("unplayed_count")))
    else:
        redate_fixture(actor=actor, tournament=league.tournament, **valid(FixtureDateForm(request.POST)))
        messages.success(request, _("Saved."))


def links_of(request: HttpRequest, floor: Floor) -> list[tuple[Entrant, str]]:
    site, signer = site_address(request), Signer()
    ordered = sorted(floor.entrants, key=lambda entrant: entrant.player.sort_key)
    return [(entrant, site + phone_path(entrant, signer)) for entrant in ordered if not entrant.is_withdrawn]


def one_league(request: HttpRequest, league_id: UUID) -> HttpResponse:
    """A desk helper sees the fixtures, and can enter their results."""
    league = directed_league(request, league_id) if request.method == "POST" else own_league(request, league_id)
    tournament = league.tournament
    if request.POST.keys() & {"start", "close", "pairing_id"}:
        with refusals_as_messages(request):
            act(request, league)
        return redirect(request.path)
    form = ChangeLeagueForm(request.POST or None, initial={**vars(league), "deadline": tournament.last_day})
    if form.is_valid():
        with refusals_on(form):
            services.change_league(actor=actor_of(request), league=league, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    floor, is_director = Floor(tournament), directs(request, tournament)
    tables = with_fixtures(league, floor)
    context: dict[str, Any] = {
        "club": tournament.club,
        "tournament": tournament,
        "league": league,
        "form": form,
        "tables": tables,
        "has_started": services.has_started(league),
        "unplayed_count": sum(fixture.table.is_open for table in tables for fixture in table.fixtures),
        "is_overdue": tournament.last_day < tournament.club.today(),
        "directs": is_director,
        "claimed": claimed_tables(floor),
        "recounted": recounted_tables(floor) if is_director else [],
        "near_copies": near_copies(tournament) if is_director else [],
        "links": links_of(request, floor) if is_director else [],
        "misplaced": misplaced(league) if is_director and not services.has_started(league) else [],
        "following": League.objects.filter(previous=league).first(),
    }
    return render(request, "series/admin/league.html", context)


def next_season(request: HttpRequest, league_id: UUID) -> HttpResponse:
    league = directed_league(request, league_id)
    if following := League.objects.filter(previous=league).first():
        return redirect("admin:league", following.pk)
    form = NextSeasonForm(request.POST or None, league, proposed_tables(league))
    if form.is_valid():
        with refusals_as_messages(request):
            made = services.next_season(actor=actor_of(request), league=league, **form.arguments())
            return redirect("admin:league", made.pk)
        return redirect(request.path)  # With the tables as they are now.
    context = {"club": league.tournament.club, "tournament": league.tournament, "league": league, "form": form}
    return render(request, "series/admin/next_season.html", context)
