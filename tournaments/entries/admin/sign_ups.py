"""The director's pages for entries."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from clubs.access import actor_of
from clubs.choices import CandidateField
from clubs.mail.composing import compose
from clubs.matching import candidates
from clubs.register import lapsed_members
from tournaments.entries.dialogs import AddFee, AddQuestion, EntryRules
from tournaments.entries.queries.flyer import all_fees
from tournaments.entries.queries.recipients import EVERYONE, GROUPS, Readers, recipients_of
from tournaments.entries.queries.review import NEW, reviews_of
from tournaments.entries.queries.statuses import EntryStatus, each_person_once, status_of, statuses_of
from tournaments.entries.services import accepting, answering, folding, payments
from tournaments.entries.services.accepting import Acceptance
from tournaments.links import sign_up_path
from tournaments.models import SignUp, Tournament
from tournaments.places import free_places
from tournaments.scope import directed_tournament, event_page
from web.addresses import site_address
from web.downloads import Cell, table_download
from web.forms import refusals_as_messages, refusals_on
from web.numbers import ids_among, number_in
from web.refusals import BadInput

BY_RATING = "rating"  # In place of a division.


def acceptances(request: HttpRequest, tournament: Tournament, ticked: set[int]) -> Iterator[Acceptance]:
    chosen = [request.POST.get(f"member{sign_up}", "") for sign_up in ticked]
    members = {str(member.pk): member for member in candidates(tournament.club).filter(pk__in=ids_among(chosen))}
    divisions = {BY_RATING: None, **{str(division.pk): division for division in tournament.divisions.all()}}
    unmatched = []
    for sign_up in tournament.sign_ups.filter(pk__in=ticked, state__in=SignUp.UNANSWERED):
        member, division = (request.POST.get(f"{name}{sign_up.pk}", "") for name in ("member", "division"))
        if (member != NEW and member not in members) or division not in divisions:
            unmatched.append(sign_up.name)
        else:
            yield Acceptance(sign_up.pk, members.get(member), divisions[division])
    if unmatched:
        detail = _("Nobody was accepted. Choose a member, or a new one, and a division for each of these: %(names)s.")
        raise BadInput("unmatched", detail % {"names": ", ".join(unmatched)})


def answer(request: HttpRequest, tournament: Tournament) -> None:
    by: dict[str, Any] = {"actor": actor_of(request), "tournament": tournament}
    action = "clear" if "clear" in request.POST else request.POST.get("do")
    ticked = {number_in(sign_up, 10**15) or 0 for sign_up in request.POST.getlist("ticked")}
    if action in ("open", "close"):
        answering.allow_sign_ups(**by, is_open=action == "open")
    elif pair := request.POST.get("fold"):
        later, first = (number_in(pk, 10**15) or 0 for pk in pair.partition(":")[::2])
        folding.fold_sign_up(**by, later=later, first=first, answer=request.POST.get("answer", ""))
        messages.success(request, _("The two entries are now one, which keeps the earlier turn."))
    elif not ticked:
        raise BadInput("nobody_ticked", _("Tick someone first."))
    elif action == "accept":
        chosen = list(acceptances(request, tournament, ticked))
        count = accepting.accept_sign_ups(**by, acceptances=chosen, answer=request.POST.get("answer", ""))
        messages.success(request, _("Entries accepted: %(count)d.") % {"count": count})
    elif action == "remove":
        count = answering.remove_sign_ups(**by, sign_ups=ticked)
        messages.success(request, _("Entries moved to Withdrawn: %(count)d.") % {"count": count})
    elif action == "clear":
        count = answering.clear_sign_ups(**by, sign_ups=ticked)
        messages.success(request, _("Entries deleted for good: %(count)d.") % {"count": count})
    elif action in ("paid", "unpaid"):
        count = payments.mark_paid(**by, sign_ups=ticked, is_paid=action == "paid")
        messages.success(request, _("Accounts changed: %(count)d.") % {"count": count})


def also_sent(sign_up: SignUp) -> str | None:
    """What was not kept of the entries that were folded into it."""
    told = ([one.phone, *(f"{text} {answer}" for text, answer in one.answers.items())] for one in sign_up.folded.all())
    return "; ".join(text for texts in told for text in texts if text) or None


def answer_to(question: str, sign_up: SignUp) -> str | None:
    """A caterer reads only this column, so it has a folded entry's answer where the one that was kept has none."""
    others = (
        f"{one.answers[question]} ({_('Also sent')})" for one in sign_up.folded.all() if one.answers.get(question)
    )
    return sign_up.answers.get(question) or next(others, None)


def as_table(statuses: list[EntryStatus], readers: Readers) -> list[list[Cell]]:
    sent = (one for status in statuses for one in (status.sign_up, *status.sign_up.folded.all()))
    questions = list(dict.fromkeys(text for one in sent for text in one.answers))
    headings = [
        _("Name"),
        _("Email"),
        _("Phone"),
        _("State"),
        _("Rating"),
        _("Division"),
        _("Team"),
        _("Category"),
        _("Fee"),
        _("Paid"),
    ]
    rows: list[list[Cell]] = [[*headings, *questions, _("Also sent"), _("Player")]]
    for status in statuses:
        sign_up, holder, account = status.sign_up, status.holder, status.account
        who = [
            sign_up.name,
            readers.of(sign_up).address,
            sign_up.phone,
            str(status.state.label),
        ]
        where = [
            status.entrant.seed_rating if status.entrant else sign_up.rating,
            str(holder.division or ""),
            holder.team,
            holder.category,
        ]
        money = [
            None if status.is_repeat else float(account.fee),
            None if account.fee_paid is None else float(account.fee_paid),
        ]
        answers = [answer_to(question, sign_up) for question in questions]
        rows.append(
            [*who, *where, *money, *answers, also_sent(sign_up), status.entrant.full_name if status.entrant else None]
        )
    return rows


def sign_ups(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            answer(request, tournament)
            return redirect(request.path)
    statuses = [status for status in statuses_of(tournament) if status.sign_up.state != SignUp.State.FOLDED]
    statuses = each_person_once(statuses)
    prefetch_related_objects([status.sign_up for status in statuses], "folded")
    readers = Readers(tournament)
    if kind := request.GET.get("download"):
        return table_download(tournament.name, as_table(statuses, readers), kind)
    statuses = [replace(status, address=readers.of(status.sign_up).address) for status in statuses]
    if source := request.GET.get("source"):
        statuses = [status for status in statuses if status.sign_up.source == source]
    reviews = reviews_of(tournament, [status for status in statuses if status.sign_up.state in SignUp.UNANSWERED])
    # After a refusal the page keeps what was ticked and chosen.
    rows = [
        {
            "review": review,
            "member": request.POST.get(f"member{review.status.sign_up.pk}", review.proposed),
            "division": request.POST.get(f"division{review.status.sign_up.pk}", BY_RATING),
        }
        for review in reviews
    ]
    answered = [status for status in statuses if status.sign_up.state not in SignUp.UNANSWERED]
    return event_page(
        request,
        tournament,
        "entries/admin/sign_ups",
        unanswered=[
            (_("To accept"), [row for row, review in zip(rows, reviews, strict=True) if not review.status.position]),
            (_("Waiting list"), [row for row, review in zip(rows, reviews, strict=True) if review.status.position]),
        ],
        answered=[
            (_("Accepted"), [status for status in answered if status.state == SignUp.State.PLACED], False),
            (_("Entered twice"), [status for status in answered if status.is_repeat], False),
            (_("Withdrawn"), [status for status in answered if status.state == SignUp.State.WITHDRAWN], True),
        ],
        has_any=bool(statuses),
        ticked={number_in(sign_up, 10**15) for sign_up in request.POST.getlist("ticked")},
        divisions=[(str(division.pk), division.name) for division in tournament.divisions.all()],
        lapsed=lapsed_members(tournament.club, tournament.starts_on),
        free=free_places(tournament),
        page_link=site_address(request) + tournament.get_absolute_url(),
    )


def one_sign_up(request: HttpRequest, tournament_id: UUID, sign_up_id: int) -> HttpResponse:
    """For an entry whose member is not among those proposed, and for its private link."""
    tournament = directed_tournament(request, tournament_id)
    sign_up, actor = get_object_or_404(tournament.sign_ups, pk=sign_up_id), actor_of(request)
    if "revoke" in request.POST:
        answering.replace_link(actor=actor, sign_up=sign_up)
        return redirect(request.path)
    divisions = tournament.divisions.all()
    form = forms.Form(request.POST or None, initial={"member": sign_up.player})
    form.fields["member"] = CandidateField(
        tournament.club, label=_("Player"), required=False, empty_label=_("A new member")
    )
    form.fields["division"] = forms.ModelChoiceField(
        divisions, label=_("Division"), required=False, empty_label=_("By their rating and their wish")
    )
    if form.is_valid():
        with refusals_on(form):
            accepted = [Acceptance(sign_up.pk, **form.cleaned_data)]
            accepting.accept_sign_ups(actor=actor, tournament=tournament, acceptances=accepted)
            return redirect("admin:sign-ups", tournament.pk)
    context = {
        "status": status_of(sign_up),
        "form": form if sign_up.state in SignUp.UNANSWERED else None,
        "link": site_address(request) + sign_up_path(sign_up),
        "groups_link": sign_up.group and site_address(request) + sign_up_path(sign_up.group),
    }
    return event_page(request, tournament, "entries/admin/sign_up", **context)


def entry_form(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    rules, add_fee, add_question = (dialog(None, tournament) for dialog in (EntryRules, AddFee, AddQuestion))
    context = {"rules": rules, "add_fee": add_fee, "add_question": add_question, "fees": all_fees(tournament)}
    return event_page(request, tournament, "entries/admin/entry_form", **context)


def write(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament, group = directed_tournament(request, tournament_id), request.GET.get("group", EVERYONE)
    group = group if group in GROUPS else EVERYONE
    page: dict[str, Any] = {
        "frame": "tournaments/admin/frame.html",
        "tournament": tournament,
        "groups": GROUPS.items(),
        "group": group,
    }
    return compose(request, tournament.club, recipients_of(tournament, group), is_news=group == EVERYONE, **page)
