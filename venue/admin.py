"""The director's pages for an event that travels."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from clubs import audit
from clubs.access import actor_of, directed_club
from clubs.models import Player
from games.scores import scoreline
from jobs.models import Job
from tournaments.models import Tournament
from tournaments.rounds.admin.control import offer_games
from tournaments.scope import directed_tournament, own_tournament
from venue.calling import loan_in
from venue.copies.envelope import Message, seal, unseal
from venue.models import Loan
from venue.services import borrowing, desk_news, lending, naming, receiving, returning, unsent
from venue.services.claims import has_a_dispute
from venue.services.exchanging import JOIN
from venue.services.receiving import Received
from venue.templatetags.venue import venue_line
from web.addresses import site_address
from web.downloads import download
from web.forms import refusals_as_messages
from web.numbers import number_in
from web.refusals import BadInput, Conflict

LONGEST_REASON = 500
RECEIVED = {
    Received.STORED: gettext_lazy("The copy has been stored."),
    Received.OLD: gettext_lazy("This site has that copy, or a later one, already."),
    Received.LISTED: gettext_lazy(
        "That laptop no longer runs the event, so its copy was not stored. Whatever it has that this site lacks is "
        "listed below."
    ),
}


def link_of(request: HttpRequest, loan: Loan) -> str:
    return site_address(request) + lending.link_path(loan)


def uploaded(request: HttpRequest) -> Message:
    if "file" not in request.FILES:
        raise BadInput("no_file", _("Choose a file."))
    return unseal(request.FILES["file"])


def as_file(tournament: Tournament, name: str, message: Message) -> HttpResponseBase:
    """Streamed, since a form's plain answer is remembered, and a second press would save the old copy again."""
    file = download(f"{tournament.name} - {name}.tilehall", "application/octet-stream", seal(message))
    return StreamingHttpResponse([file.content], headers=dict(file.headers))


def seen_loan(request: HttpRequest, loans: Any) -> Loan:
    """A button acts on the loan that its page showed, never on a later one."""
    for loan in loans.open():
        if str(loan.pk) == request.POST.get("loan"):
            return loan  # type: ignore[no-any-return]
    raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))


def act_on_event(request: HttpRequest, tournament: Tournament) -> HttpResponseBase | None:
    actor, sent = actor_of(request), request.POST
    match sent.get("do"):
        case "offer":
            lending.offer_event(actor=actor, tournament=tournament)
        case "revoke":
            lending.revoke_offer(actor=actor, loan=seen_loan(request, tournament.loans.filter(is_home=True)))
        case "file-out":
            loan = seen_loan(request, tournament.loans.filter(is_home=True))
            message = receiving.send_as_file(actor=actor, loan=loan) | {"link": link_of(request, loan)}
            return as_file(tournament, _("to the venue"), message)
        case "file-in":
            received = receiving.receive_file(actor=actor, tournament=tournament, message=uploaded(request))
            (messages.warning if received == Received.LISTED else messages.success)(request, RECEIVED[received])
        case "recall":
            seen_loan(request, tournament.loans)
            lending.recall_event(actor=actor, tournament=tournament, reason=sent.get("reason", "")[:LONGEST_REASON])
            messages.success(request, _("The event is here again. Enter any missing results from their slips."))
        case "publish":
            borrowing.request_publishing(actor=actor, tournament=tournament, link=sent.get("link", ""))
        case "hand-back":
            seen_loan(request, tournament.loans)
            returning.hand_back(actor=actor, tournament=tournament)
        case "file-home":
            message = returning.copy_as_file(actor=actor, tournament=tournament)
            return as_file(tournament, _("copy %(number)d") % message["copy"], message)
        case "send-again" if sent.get("link", "").strip():
            borrowing.request_sending_again(actor=actor, tournament=tournament, link=sent["link"])
        case "send-again":
            returning.send_again(actor=actor, tournament=tournament)
        case "stored":
            returning.note_stored(actor=actor, tournament=tournament)
        case "choose":
            keeps_own, seen = sent.get("copy") == "own", number_in(sent.get("seen")) or 0
            borrowing.choose_copy(actor=actor, tournament=tournament, keeps_own=keeps_own, seen=seen)
        case "dealt-with":
            unsent.mark_dealt_with(actor=actor, tournament=tournament, seen=number_in(sent.get("seen")))
        case "who" if at_home := tournament.loans.filter(is_home=True).last():
            naming.say_who(actor=actor, loan=at_home, key=sent.get("key", ""), answer=sent.get("who", ""))
        case "who":
            desk_news.name_walk_in(
                actor=actor,
                tournament=tournament,
                key=sent.get("key", ""),
                answer=sent.get("who", ""),
                was=sent.get("was"),
            )
        case "add-entry":
            desk_news.add_late_entry(actor=actor, tournament=tournament, key=sent.get("key", ""))
            offer_games(request, tournament)
        case "match-entry":
            entrant = number_in(sent.get("entrant")) or 0
            desk_news.match_late_entry(actor=actor, tournament=tournament, key=sent.get("key", ""), entrant_id=entrant)
        case "pass-over":
            desk_news.pass_over(actor=actor, tournament=tournament, key=sent.get("key", ""))
        case "keep":
            returning.keep_here(actor=actor, tournament=tournament)
        case "remove":
            returning.remove_given_back(actor=actor, tournament=tournament)
            return redirect("admin:club", tournament.club.slug)
    return None


def lacking_rows(loan: Loan) -> list[dict[str, Any]]:
    players = Player.objects.in_bulk([player for row in loan.lacking for player, _score, _place in row["seats"]])
    rows = []
    for row in sorted(loan.lacking, key=lambda row: (row["round"], row["table"])):
        names = [str(players.get(UUID(player), "?")) for player, _score, _place in row["seats"]]
        rows.append({**row, "scores": scoreline(names, [score for _player, score, _place in row["seats"]])})
    return rows


def try_at_publishing(tournament: Tournament) -> Job | None:
    """The last, unless the event has moved on: why it failed is then no longer news."""
    job = Job.objects.filter(subject=f"{JOIN}:{tournament.pk}").last()
    if job is None or job.finished_at is None:
        return job
    return None if tournament.club.log.filter(subject=tournament.subject, at__gt=job.finished_at).exists() else job


def event_venue(request: HttpRequest, tournament_id: UUID) -> HttpResponseBase:
    tournament = directed_tournament(request, tournament_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            if response := act_on_event(request, tournament):
                return response
        return redirect(request.path)
    loan = tournament.loans.last()
    context: dict[str, Any] = {"tournament": tournament, "club": tournament.club, "loan": loan}
    context["job"] = try_at_publishing(tournament)
    if loan and loan.is_home:
        context |= {"link": link_of(request, loan), "walk_ins": naming.walk_ins_of(loan)}
    elif loan:
        context |= {"lacking": lacking_rows(loan), "news": desk_news.news_on(loan)}
        context["withdrawals"] = tournament.club.log.filter(subject=tournament.subject, action=desk_news.WITHDREW)
        if rival := loan.rival and borrowing.rival_of(loan):
            context["differences"] = borrowing.differences(loan, rival)
    context["left_behind"] = [(entry, audit.sentence(entry)) for entry in unsent.still_left_behind(tournament)]
    context["needs_a_look"] = tournament.loans.filter(needs_a_look=True).exists()
    is_back_with_news = loan and loan.is_home and loan.state == Loan.State.RETURNED and loan.needs_a_look
    context["is_disputed"] = bool(is_back_with_news and has_a_dispute(tournament))
    return render(request, "venue/admin/event.html", context)


@require_safe
def line(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = own_tournament(request, tournament_id)
    return render(request, "venue/admin/line.html", venue_line(tournament))


def other_sites(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor = directed_club(request, slug), actor_of(request)
    offers = club.loans.filter(is_home=True, tournament=None)
    if request.method == "POST":
        with refusals_as_messages(request):
            match request.POST.get("do"):
                case "borrow":
                    borrowing.request_borrowing(actor=actor, link=request.POST.get("link", ""))
                case "file":
                    borrowing.require_owner(actor)
                    event = borrowing.borrow_from_file(actor=actor, message=uploaded(request))
                    return redirect("admin:venue" if event.loans.exclude(rival=None) else "admin:control", event.pk)
                case "offer":
                    lending.offer_place(actor=actor, club=club)
                case "revoke":
                    lending.revoke_offer(actor=actor, loan=seen_loan(request, offers))
        return redirect(request.path)
    job = Job.objects.filter(subject=JOIN).last() if actor.is_superuser else None
    context = {
        "club": club,
        "job": job,
        "arrived": job and Loan.objects.open().filter(pk=loan_in(job.payload["link"]), is_home=False).first(),
        "undecided": Loan.objects.filter(club__roles__user=actor).exclude(rival=None).select_related("tournament"),
        "offers": [(offer, link_of(request, offer)) for offer in offers],
    }
    return render(request, "venue/admin/other_sites.html", context)
