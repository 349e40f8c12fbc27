"""The club's roster, and each member's page."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import panels
from clubs.access import actor_of, directed_club
from clubs.duplicates import likely_duplicates
from clubs.forms import NameForm
from clubs.mail.bulk import choose_for_member, has_unsubscribed
from clubs.mail.setting_up import has_mail
from clubs.member_forms import DetailsForm, DuesForm, MemberForm, MergeForm, NewsForm
from clubs.models import Membership
from clubs.privacy.downloads import data_download
from clubs.privacy.services import erase_person, export_person, mentions_of, texts_to_review
from clubs.register import RegisterForm, headings, register_of
from clubs.services.member_links import member_path, revoke_member_link, send_links
from clubs.services.members import change_membership, keep_restored_member, record_dues, remove_dues
from clubs.services.merging import merge_players
from clubs.services.players import choose_privacy, clubs_beyond, is_home, rename_player
from clubs.services.visitors import add_member
from web.addresses import site_address
from web.downloads import table_download
from web.forms import refusals_as_messages, refusals_on


def membership_of(request: HttpRequest, slug: str, player_id: UUID) -> Membership:
    members = directed_club(request, slug).memberships.filter(is_erased=False)
    return get_object_or_404(members.select_related("player"), player=player_id)


def acting_on(request: HttpRequest, member: Membership) -> dict[str, Any]:
    return {"actor": actor_of(request), "club": member.club, "player": member.player}


def roster(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = NameForm(request.POST if "name" in request.POST else None)
    if form.is_valid():
        with refusals_on(form):
            add_member(actor=actor_of(request), club=club, answer=request.POST.get("answer", ""), **form.cleaned_data)
            return redirect("admin:players", slug)
    wanted = RegisterForm(request.GET, auto_id="find_%s")
    members = register_of(club, **wanted.choices())
    if "send_links" in request.POST:
        with refusals_as_messages(request):
            count = send_links(actor=actor_of(request), club=club, members=members)
            messages.success(request, _("Letters on their way: %(count)d.") % {"count": count})
        return redirect(request.get_full_path())
    if kind := request.GET.get("download"):
        columns = {name: str(field.label) for name, field in DetailsForm.base_fields.items()}
        columns["paid_until"] = _("Paid until")
        rows = [[member.player.full_name, *(getattr(member, name) for name in columns)] for member in members]
        return table_download(f"{slug}-members", [[_("Name"), *columns.values()], *rows], kind)
    shown = Paginator(members, 200).get_page(request.GET.get("page"))
    context = {
        "club": club,
        "form": form,
        "page": shown,
        "wanted": wanted,
        "headings": headings(wanted.choices().get("sort", "")),
        "has_mail": has_mail(),
    }
    return render(request, "clubs/admin/players.html", context)


@transaction.atomic
def change_name(by: dict[str, Any], answer: str, name: str = "", privacy: str = "") -> None:
    if name:
        rename_player(**by, name=name)
    if privacy:
        choose_privacy(**by, privacy=privacy, answer=answer)


def player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    member = membership_of(request, slug, player_id)
    club, person, by = member.club, member.player, acting_on(request, member)
    sent = {request.POST.get("form", "name"): request.POST or None}
    at_home = is_home(by["actor"], person)
    form = MemberForm(sent.get("name"), person, at_home=at_home)
    details = DetailsForm(sent.get("details"), initial=vars(member))
    dues = DuesForm(sent.get("dues"), initial={"paid_on": club.today(), "until": f"{club.today().year}-12-31"})
    news = NewsForm(sent.get("news"))
    for filled in (form, details, news, dues):
        if filled.is_valid():
            with refusals_on(filled):
                if filled is form:
                    change_name(by, request.POST.get("answer", ""), **form.changes())
                elif filled is details:
                    change_membership(**by, **details.changes())
                elif filled is news:
                    choose_for_member(actor=by["actor"], member=member, **news.cleaned_data)
                else:
                    record_dues(**by, **dues.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect(request.path)
    context = {
        "club": club,
        "player": person,
        "to_review": texts_to_review(club, person),
        "form": form,
        "details": details,
        "dues": dues,
        "own_link": site_address(request) + member_path(member),
        "can_mail": has_mail() and bool(member.email),
        "has_address": bool(member.email),
        "has_unsubscribed": has_unsubscribed(club, member.email),
        "payments": club.dues.filter(player=person),
        "panels": panels.MEMBER_PAGE.render(request, member),
    }
    return render(request, "clubs/admin/player.html", context)


@require_POST
def dues_removal(request: HttpRequest, slug: str, dues_id: int) -> HttpResponse:
    dues = get_object_or_404(directed_club(request, slug).dues, pk=dues_id)
    remove_dues(actor=actor_of(request), dues=dues)
    return redirect("admin:player", slug, dues.player_id)


@require_POST
def export(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    member = membership_of(request, slug, player_id)
    return data_download(export_person(**acting_on(request, member)))


@require_POST
def own_link(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    member, actor = membership_of(request, slug, player_id), actor_of(request)
    with refusals_as_messages(request):
        if "revoke" in request.POST:
            revoke_member_link(actor=actor, member=member)
            messages.success(request, _("The old link no longer works."))
        elif "send" in request.POST:
            count = send_links(actor=actor, club=member.club, members=[member])
            messages.success(request, _("Letters on their way: %(count)d.") % {"count": count})
    return redirect("admin:player", slug, player_id)


def erase(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    member = membership_of(request, slug, player_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            erase_person(**acting_on(request, member), ticked=request.POST.getlist("mention"))
            messages.success(request, _("The data of %(name)s was erased.") % {"name": member.player.stand_in})
            return redirect("admin:players", slug)
    is_shared = clubs_beyond(actor_of(request), member.player).exists()
    context: dict[str, Any] = {"club": member.club, "player": member.player, "is_shared": is_shared}
    context["mentions"] = mentions_of(**acting_on(request, member))
    return render(request, "clubs/admin/erase.html", context)


@require_POST
def keep(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    keep_restored_member(actor=actor_of(request), member=membership_of(request, slug, player_id))
    return redirect("admin:club", slug)


def duplicates(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = MergeForm(request.POST or None, club)
    if form.is_valid():
        with refusals_on(form):
            merge_players(actor=actor_of(request), club=club, **form.cleaned_data)
            return redirect(request.path)
    merges = club.log.filter(action="players.merged", before__isnull=False).select_related("actor")[:10]
    context = {"club": club, "form": form, "pairs": likely_duplicates(club), "page": merges}
    context["panels"] = panels.DUPLICATES_PAGE.render(request, club)
    return render(request, "clubs/admin/duplicates.html", context)
