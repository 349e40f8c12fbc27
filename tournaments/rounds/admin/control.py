"""The control page, and its buttons."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of
from jobs.services import wait_briefly
from tournaments.models import Round, Tournament, Trait
from tournaments.planning.services.drafts import request_pairing, swap_players
from tournaments.rounds.forms import SwapForm
from tournaments.rounds.queries.attention import (
    claimed_tables,
    meeting_against_rules,
    paired_on_old_results,
    recounted_tables,
    stranded,
)
from tournaments.rounds.queries.clocks import running_clocks
from tournaments.rounds.queries.control import control
from tournaments.rounds.queries.desk import games_for_the_desk, players_without_a_game
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.clock import extend_clock, pause_clock, resume_clock
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.rounds.services.publishing import publish_rounds, start_rounds
from tournaments.scope import directed_tournament, directs, event_page, own_tournament
from tournaments.standings.seeding import unrated_notice
from web.addresses import site_address
from web.forms import refusals_as_messages
from web.numbers import number_in

EXTENSION_MINUTES = 5


def has_stale_codes(tournament: Tournament, address: str) -> bool:
    is_in_use = not tournament.finished_at and tournament.whereabouts != Tournament.Whereabouts.LENT
    return is_in_use and tournament.printed_address not in ("", address, tournament.web_address)


def control_context(request: HttpRequest, floor: Floor, shown_round: int | None) -> dict[str, Any]:
    tournament = floor.tournament
    is_director, address = directs(request, tournament), site_address(request)
    state = control(floor, with_drafts=is_director, shown_round=shown_round)
    claimed = claimed_tables(floor)
    return {
        "tournament": tournament,
        "club": tournament.club,
        "floor": floor,
        "control": state,
        "clocks": running_clocks(floor),
        "desk_games": games_for_the_desk(floor),
        "desk_others": players_without_a_game(floor),
        "shown_round": shown_round,
        "directs": is_director,
        "claimed": claimed,
        "disputed": {claim.table.pairing.pk for claim in claimed if claim.is_dispute},
        "sent_in": {claim.table.pairing.pk for claim in claimed},
        "stranded": stranded(floor),
        "recounted": recounted_tables(floor) if is_director else [],
        "against_rules": meeting_against_rules(floor) if is_director else [],
        "old_results": paired_on_old_results(floor),
        "address": address,
        "has_stale_codes": has_stale_codes(tournament, address),
    }


def control_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = own_tournament(request, tournament_id)
    if Trait.FIXTURES in tournament.traits:
        return redirect("admin:league", tournament.pk)
    context = control_context(request, Floor(tournament), number_in(request.GET.get("round")))
    return render(request, "tournaments/rounds/admin/control.html", context)


def control_regions(request: HttpRequest, floor: Floor, shown_round: int | None) -> str:
    """The page's live regions without its frame."""
    context = control_context(request, floor, shown_round)
    return render_to_string("tournaments/rounds/admin/control/regions_alone.html", context, request)


def rounds_seen(request: HttpRequest, tournament: Tournament) -> tuple[list[Round], dict[int, int]]:
    """The rounds that the page's button was for, each sent as "id:revision"."""
    sent = (value.partition(":") for value in request.POST.getlist("round"))
    seen = {number_in(pk) or 0: number_in(revision) or 0 for pk, _colon, revision in sent}
    return list(Round.objects.filter(division__tournament=tournament, pk__in=seen)), seen


@require_POST
def step(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament, actor = directed_tournament(request, tournament_id), actor_of(request)
    rounds, seen = rounds_seen(request, tournament)
    with refusals_as_messages(request):
        match request.POST.get("step"):
            case "pair":
                wait_briefly(request_pairing(actor=actor, tournament=tournament, rounds=rounds))
                if any(round_.number == 1 for round_ in rounds) and (notice := unrated_notice(tournament)):
                    messages.info(request, notice)
            case "publish" | "publish-and-start" as chosen:
                also = chosen != "publish"
                publish_rounds(actor=actor, tournament=tournament, rounds=rounds, seen_revisions=seen, and_start=also)
            case "start":
                start_rounds(actor=actor, tournament=tournament, rounds=rounds)
            case "finish" | "finish-early" as chosen:
                wait_briefly(finish_tournament(actor=actor, tournament=tournament, early=chosen != "finish"))
                return redirect("admin:standings", tournament.pk)
    return redirect("admin:control", tournament.pk)


@require_POST
def clock(request: HttpRequest, tournament_id: UUID, round_id: int) -> HttpResponse:
    tournament, actor = directed_tournament(request, tournament_id), actor_of(request)
    round_ = get_object_or_404(Round, pk=round_id, division__tournament=tournament)
    with refusals_as_messages(request):
        match request.POST.get("do"):
            case "pause":
                pause_clock(actor=actor, round_=round_)
            case "resume":
                resume_clock(actor=actor, round_=round_)
            case "extend":
                extend_clock(actor=actor, round_=round_, minutes=EXTENSION_MINUTES)
            case "shorten":
                extend_clock(actor=actor, round_=round_, minutes=-EXTENSION_MINUTES)
    return redirect("admin:control", tournament.pk)


@require_POST
def swap(request: HttpRequest, tournament_id: UUID, round_id: int) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    round_ = get_object_or_404(Round, pk=round_id, division__tournament=tournament)
    form = SwapForm(request.POST, round_)
    if form.is_valid():
        one, other, revision = (form.cleaned_data[name] for name in ("one", "other", "revision"))
        with refusals_as_messages(request):
            swap_players(actor=actor_of(request), round_=round_, one=one, other=other, seen_revision=revision)
    else:
        return event_page(request, tournament, "rounds/admin/swap", form=form)
    return redirect("admin:control", tournament.pk)


def offer_games(request: HttpRequest, tournament: Tournament) -> None:
    """For the pages that add players, from which the control page's offer cannot be seen."""
    if Trait.ROUNDS not in tournament.traits:
        return
    told = _("Round %(round)d: %(one)s and %(other)s are both without a game. You can pair them under Control.")
    for one, other in stranded(Floor(tournament)):
        messages.warning(request, told % {"round": one.round.number, "one": one.entrant, "other": other.entrant})
