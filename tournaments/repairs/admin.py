"""The repairs page, what can happen to one player, and the log with its undo buttons."""

from uuid import UUID

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from clubs.admin.log import log_page
from games.models import Game
from games.queries.log import log_subjects
from tournaments.models import Entrant, Pairing
from tournaments.namesakes import EntrantField, tell_from_others
from tournaments.repairs.dialogs import attendance, fixtures, scores, seating
from tournaments.repairs.offers import offers_for
from tournaments.rounds.queries.floor import Floor
from tournaments.scope import directed_tournament, event_page
from tournaments.setup import dialogs as setup
from tournaments.tabs import TABS


def log(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    games = Game.objects.filter(pairing__round__division__tournament=tournament)
    is_its_own = Q(subject=tournament.subject) | Q(subject__in=log_subjects(games))
    page = log_page(request, tournament.club.log.filter(is_its_own))
    return event_page(request, tournament, "repairs/admin/log", page=page)


def repairs(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    finder = forms.Form(request.GET or None, auto_id="%s")
    entrants = Entrant.objects.filter(division__tournament=tournament).select_related("player")
    finder.fields["entrant"] = EntrantField(entrants, empty_label="")
    if finder.is_valid():
        return redirect("admin:entrant", tournament.pk, finder.cleaned_data["entrant"].pk)
    in_tabs = {page.arguments for tab in TABS for page in tab.pages} | {("timetable",)}
    groups = [
        (
            heading,
            [(form.slug, form.heading) for form in listed if form.suits(tournament) and (form.slug,) not in in_tabs],
        )
        for heading, listed, _rest in (
            fixtures.DIALOGS,
            attendance.DIALOGS,
            seating.DIALOGS,
            setup.DIALOGS,
            scores.DIALOGS,
        )
    ]
    return event_page(
        request,
        tournament,
        "repairs/admin/repairs",
        groups=[(heading, dialogs) for heading, dialogs in groups if dialogs],
        finder=finder,
        sheets=Floor(tournament).published_sheets(),
    )


def entrant_page(request: HttpRequest, tournament_id: UUID, entrant_id: int) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    entrant = get_object_or_404(Entrant, pk=entrant_id, division__tournament=tournament)
    theirs = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), game__isnull=False, is_forfeited=False)
    pairings = theirs.select_related("round__division__tournament", "first__player", "second__player").defer(
        "round__paired_from"
    )
    games = []
    for pairing in pairings.prefetch_related("game__seats").order_by("-round__number"):
        scores = [seat.score for seat in pairing.game.seats.all() if seat.score is not None] if pairing.game else []
        is_first = pairing.first == entrant
        games.append((pairing, pairing.second if is_first else pairing.first, scores if is_first else scores[::-1]))
    tell_from_others([entrant, *(opponent for _pairing, opponent, _scores in games)])
    context = {"entrant": entrant, "offers": offers_for(entrant), "games": games}
    return event_page(request, tournament, "repairs/admin/entrant", **context)
