from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import audit
from clubs.access import actor_of, directed_club, is_director, require_director
from clubs.models import Player
from clubs.register import lapsed_members
from games.models import Game
from games.queries.paper import recounts_to_settle
from jobs.models import Job
from nights.admin.actions import ACTIONS, is_unanswered
from nights.forms import GameReportForm, HonoursForm, NoteForm, SeasonForm, SettingsForm, StartForm, WhoInsteadForm
from nights.links import night_path, weekly_sheet_path
from nights.models import Night
from nights.queries.highlight_boxes import highlight_boxes
from nights.queries.honours import choices_of
from nights.queries.recap import recap
from nights.queries.seasons import seasons_of
from nights.queries.tonight import date_of_tonight, games_of, not_here, people_of, suggestions
from nights.services.identity import reassign_attendance
from nights.services.nights import delete_night, start_night
from nights.services.seasons import choose_honours, delete_season, save_season
from web.addresses import site_address
from web.forms import answer_in_place, refusals_as_messages, refusals_on, valid
from web.numbers import number_in


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    with refusals_as_messages(request):
        return redirect(
            "admin:night", start_night(actor=actor_of(request), club=club, **valid(StartForm(request.POST))).pk
        )
    return redirect("admin:club", slug)


def tonight(request: HttpRequest, night_id: UUID) -> HttpResponse:
    night = get_object_or_404(Night.objects.staffed_by(request.user), pk=night_id)
    if request.method == "POST":
        if (action := ACTIONS.get(request.POST.get("do", ""))) is None:
            raise Http404
        return answer_in_place(request, lambda: action(actor_of(request), night, request.POST))
    busy = Job.objects.filter(subject=night.subject, state__in=[Job.State.QUEUED, Job.State.RUNNING]).exists()
    games = games_of(night)
    people = people_of(night, games)
    is_tonight = night.played_on == date_of_tonight(night.club)
    # A night that is typed up from cards has nobody to seat.
    typed_up = not is_tonight and not any(game.table for game in games)
    context = {
        "night": night,
        "typed_up": typed_up,
        "is_tonight": is_tonight,
        "highlight_boxes": highlight_boxes(night),
        "note": NoteForm(None, night),
        "sheet_link": site_address(request) + weekly_sheet_path(night),
        "club": night.club,
        "directs": is_director(request.user, night.club),
        "busy": busy,
        "people": sorted(
            people, key=lambda person: (person.attendance.state == "gone", person.attendance.player.sort_key)
        ),
        "playing": [game for game in games if not game.has_result],
        "finished": [game for game in games[::-1] if game.has_result],
        "claimed": [game for game in games if game.open_claims],
        "disputed": [game for game in games if game.has_result and game.is_dispute],
        "odd": [played for played in games if played.oddity],
        "recounts": recounts_to_settle(Game.objects.filter(pk__in=night.games.values("game"))),
        "members": not_here(night),
        "lapsed": lapsed_members(night.club, night.played_on),
        "fees": sum(person.attendance.fee_paid or 0 for person in people),
        "report": GameReportForm(None, Player.objects.members_of(night.club), in_full=True),
        "settings": SettingsForm(None, night),
        "link": site_address(request) + night_path(night),
        **({"recap": recap(night)} if night.closed_at else suggestions(night, people)),
    }
    return render(request, "nights/admin/tonight.html", context)


@require_POST
def delete(request: HttpRequest, night_id: UUID) -> HttpResponse:
    night = get_object_or_404(Night.objects.staffed_by(request.user), pk=night_id)
    with refusals_as_messages(request):
        delete_night(actor=actor_of(request), night=night)
        messages.success(request, audit.sentence(night.club.log.filter(subject=night.subject)[0]))
        return redirect("admin:club", night.club.slug)
    return redirect("admin:night", night.pk)


def not_this_person(request: HttpRequest, night_id: UUID, attendance_id: int) -> HttpResponse:
    night = get_object_or_404(Night.objects.staffed_by(request.user), pk=night_id)
    require_director(actor_of(request), night.club)
    attendance = get_object_or_404(night.attendance, pk=attendance_id)
    form = WhoInsteadForm(request.POST or None, attendance)
    if form.is_valid():
        with refusals_on(form):
            reassign_attendance(actor=actor_of(request), attendance=attendance, **form.cleaned_data)
            messages.success(request, audit.sentence(night.club.log.filter(subject=night.subject)[0]))
            return redirect("admin:night", night.pk)
    context = {"night": night, "club": night.club, "attendance": attendance, "form": form}
    return render(request, "nights/admin/not_this_person.html", context)


def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    if "delete" in request.POST:
        season = get_object_or_404(club.seasons, pk=number_in(request.POST.get("season_id")))
        delete_season(actor=actor_of(request), season=season, asks=is_unanswered(request.POST))
        return redirect("admin:seasons", slug)
    honours = HonoursForm(request.POST if "honours" in request.POST else None, choices_of(club))
    if honours.is_valid():
        choose_honours(actor=actor_of(request), club=club, **honours.arguments())
        messages.success(request, _("Saved."))
        return redirect("admin:seasons", slug)
    known, sent = seasons_of(club), None if honours.is_bound else request.POST or None
    # A sent form is matched by number first, as its season may have been renamed since it was shown.
    chosen = club.seasons.filter(pk=number_in(request.POST.get("season_id")) or 0).first()
    chosen = chosen or next((season for season in known if season.name == request.GET.get("season")), None)
    form = SeasonForm(sent, initial=vars(chosen) | {"season_id": chosen.pk} if chosen else None)
    if form.is_valid():
        with refusals_on(form):
            save_season(actor=actor_of(request), club=club, **form.cleaned_data)
            return redirect("admin:seasons", slug)
    return render(
        request,
        "nights/admin/seasons.html",
        {"club": club, "seasons": known, "form": form, "honours": honours, "nights": club.nights.all()},
    )
