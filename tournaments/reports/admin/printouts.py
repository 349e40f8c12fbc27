"""Printouts, which the browser prints or saves as PDF, and the same tables as spreadsheets."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from clubs.access import actor_of
from tournaments.files.queries.exports import exports_of
from tournaments.models import Tournament, Trait
from tournaments.reports.moments import OF_A_LEAGUE, moment_of
from tournaments.reports.printouts import PRINTOUTS, Printout, Wanted
from tournaments.reports.spreadsheets import SPREADSHEETS
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.phones import note_codes_printed
from tournaments.scope import directed_tournament, event_page
from web.addresses import phones_can_reach, site_address
from web.downloads import table_download
from web.forms import refusals_as_messages
from web.numbers import number_in


def printouts_of(tournament: Tournament) -> dict[str, Printout]:
    return PRINTOUTS if Trait.ROUNDS in tournament.traits else {slug: PRINTOUTS[slug] for slug in OF_A_LEAGUE.printouts}


def printouts(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    if request.method == "POST":
        address = ("for_web" in request.POST and tournament.web_address) or site_address(request)
        with refusals_as_messages(request):
            note_codes_printed(actor=actor_of(request), tournament=tournament, address=address)
            return redirect("admin:printout", tournament.pk, "scorecards")
    numbers, chosen = Floor(tournament).published_numbers, number_in(request.GET.get("round"))
    moment = moment_of(tournament)
    return event_page(
        request,
        tournament,
        "reports/admin/printouts",
        moment=moment,
        needed={slug: PRINTOUTS[slug] for slug in moment.printouts},
        others={slug: sheet for slug, sheet in printouts_of(tournament).items() if slug not in moment.printouts},
        numbers=numbers,
        number=chosen or len(numbers),
        chosen=chosen,
        address=site_address(request),
        reachable=phones_can_reach(site_address(request)),
    )


def files(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    return event_page(
        request, tournament, "reports/admin/files", spreadsheets=SPREADSHEETS, exports=exports_of(tournament)
    )


def printout(request: HttpRequest, tournament_id: UUID, slug: str) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    if slug not in printouts_of(tournament):
        raise Http404
    chosen = PRINTOUTS[slug]
    wanted = Wanted(Floor(tournament), number_in(request.GET.get("round")), number_in(request.GET.get("since")))
    context = {"title": chosen.title, "now": timezone.now(), **chosen.gather(wanted)}
    return event_page(request, tournament, f"reports/print/{chosen.template}", **context)


def spreadsheet(request: HttpRequest, tournament_id: UUID, slug: str) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    if slug not in SPREADSHEETS:
        raise Http404
    title, rows = SPREADSHEETS[slug]
    return table_download(f"{tournament.name} - {title}", rows(tournament), request.GET.get("as"))
