"""The pages of an association's secretary and ratings officer, and of its clubs' directors."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import actor_of, directed_club
from clubs.models import AuditEntry, Club
from clubs.services.merging import MERGED_ACROSS
from jobs.models import Job
from jobs.services import wait_briefly
from ratings.forms import InviteForm
from ratings.models import Period
from ratings.queries.associations import shared_by
from ratings.queries.joining import history_of, members_on_joining
from ratings.queries.waiting import HAS_GAMES, to_look_at, waiting_events
from ratings.services import approval, associations, joining
from ratings.services.periods import TAKEN_OFF
from ratings.services.publishing import publish_list
from series.associations import queries
from series.associations.forms import IntroductionForm, MergeAssociatesForm, PublishListForm
from series.associations.services import merge_associates
from web.forms import refusals_as_messages, refusals_on

ENTRIES_SHOWN = 10
NEWS_FOR = timedelta(21)


def membership(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor, asked = directed_club(request, slug), actor_of(request), request.POST.get("do", "")
    sent = {asked: request.POST}
    invite, introduce = InviteForm(sent.get("invite")), IntroductionForm(sent.get("introduce"), club)
    if action := next((name for name in ("join", "leave", "remove") if name in request.POST), None):
        known = queries.clubs_and_invited(club) if action == "remove" else queries.associations_of(club)
        other = next((row.club for row in known if str(row.club.pk) == request.POST.get("club")), None)
        with refusals_as_messages(request):
            is_leaving = action == "leave" and club.pool_uses.filter(pool__club=other, is_accepted=True).exists()
            with_games = request.POST.get("join") != "ratings"
            if job := associations.change_membership(
                actor=actor, club=club, action=action, other=other, with_games=with_games
            ):
                wait_briefly(job)
            if is_leaving:
                messages.success(request, _("The club is on its own list, with its members' present ratings."))
        return redirect(request.path)
    if invite.is_valid():
        with refusals_on(invite):
            associations.invite_to_association(actor=actor, association=club, **invite.cleaned_data)
            return redirect(request.path)
    if introduce.is_valid():
        with refusals_on(introduce):
            associations.introduce_member(actor=actor, club=club, **introduce.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = {
        "club": club,
        "is_association": shared_by(club).exists(),
        "own_clubs": queries.clubs_and_invited(club),
        "associations": queries.associations_of(club),
        "waits_for": set(Club.objects.filter(own_pools__uses__in=club.pool_uses.filter(waiting_history__isnull=False))),
        "has_games_left_out": Period.objects.filter(
            pool__club=club, pool__is_shared=False, games__isnull=False
        ).exists(),
        "invite": invite,
        "introduce": introduce,
    }
    return render(request, "series/admin/membership.html", context)


def joining_page(request: HttpRequest, slug: str, association_id: UUID) -> HttpResponse:
    """What accepting an invitation would do to each member's rating."""
    club = directed_club(request, slug)
    use = club.pool_uses.filter(pool__club=association_id).select_related("pool__club").order_by("pool").first()
    if use is None or use.is_accepted:
        return redirect("admin:association", slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            if members_on_joining(use) is None:
                wait_briefly(joining.request_forecast(actor=actor_of(request), club=club, association=use.pool.club))
        return redirect(request.path)
    job = Job.objects.filter(subject=f"{joining.FORESEE}:{use.pk}").last()
    context = {
        "club": club,
        "association": use.pool.club,
        "needs_approval": use.pool.needs_approval,
        "history": history_of(club),
        "members": members_on_joining(use),
        "job": job if job and job.state != Job.State.DONE else None,
    }
    return render(request, "series/admin/joining.html", context)


def decide(request: HttpRequest, asked: str, by: dict[str, Any]) -> None:
    seen = request.POST.getlist("seen")
    if asked == "approve":
        jobs = approval.approve_events(**by, seen=seen)
    elif asked == "send_back":
        jobs = approval.send_back(**by, seen=seen, reason=request.POST.get("reason", "")[:500])
    elif asked in ("bring", "start_afresh"):
        job = joining.decide_on_history(**by, seen=request.POST.get("seen", ""), is_approved=asked == "bring")
        jobs = [job] if job else []
    else:
        approval.require_approval(**by, is_required=asked == "require")
        jobs = []
    for job in jobs:
        wait_briefly(job)


def still_off_the_list(association: Club) -> list[AuditEntry]:
    """The log's lines about approved events that their clubs have lately taken back."""
    lately = association.log.filter(action=TAKEN_OFF, at__gt=timezone.now() - NEWS_FOR)[:ENTRIES_SHOWN]
    by_event = {entry.about["subject"]: entry for entry in lately}
    periods = Period.objects.filter(HAS_GAMES, pool__club=association, subject__in=by_event, is_withdrawn=False)
    back = set(periods.values_list("subject", flat=True))
    return [entry for subject, entry in by_event.items() if subject not in back]


def officer(request: HttpRequest, slug: str) -> HttpResponse:
    club, asked = directed_club(request, slug), request.POST.get("do", "")
    by: dict[str, Any] = {"actor": actor_of(request), "association": club}
    sent = {asked: request.POST}
    publish, merge = PublishListForm(sent.get("publish"), club), MergeAssociatesForm(sent.get("merge"), club)
    if asked in ("approve", "send_back", "require", "drop", "bring", "start_afresh"):
        with refusals_as_messages(request):
            decide(request, asked, by)
        return redirect(request.path)
    if publish.is_valid():
        with refusals_on(publish):
            return redirect(publish_list(**by, **publish.cleaned_data))
    if merge.is_valid():
        with refusals_on(merge):
            merge_associates(**by, keep=merge.cleaned_data["keep"].pk, drop=merge.cleaned_data["drop"].pk)
            return redirect(request.path)
    pools, waiting = list(shared_by(club)), waiting_events(club)
    context = {
        "club": club,
        "pools": pools,
        "is_association": bool(pools),
        "needs_approval": any(pool.needs_approval for pool in pools),
        "waiting": waiting,
        "histories": queries.histories_waiting(club),
        "more": to_look_at(club).count() - len(waiting),
        "published": queries.published_lists(request.user).filter(pool__club=club),
        "publish": publish,
        "merge": merge,
        "taken_off": still_off_the_list(club),
        "pairs": queries.duplicates_in(club),
        "page": club.log.filter(action=MERGED_ACROSS, before__isnull=False).select_related("actor")[:ENTRIES_SHOWN],
    }
    return render(request, "series/admin/officer.html", context)
