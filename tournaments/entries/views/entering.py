"""The entry form, and an entry's own page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access import is_director
from clubs.models import Membership
from clubs.services.member_links import member_by_link
from tournaments.entries.forms import ChangeEntryForm, EntryForm
from tournaments.entries.queries.flyer import room_to_enter
from tournaments.entries.queries.statuses import status_of
from tournaments.entries.services import entering, own_entries
from tournaments.links import sign_up_by_key, sign_up_path
from tournaments.models import Tournament
from tournaments.places import places_on_offer
from tournaments.scope import event_page, visible_tournament
from web.addresses import network_of
from web.forms import refusals_as_messages, refusals_on


def strangers_network(request: HttpRequest, tournament: Tournament) -> str | None:
    """A director who types in the entries that came by telephone is no stranger."""
    return None if is_director(request.user, tournament.club) else network_of(request)


def entry_form(request: HttpRequest, tournament: Tournament, member: Membership | None) -> HttpResponse:
    form = EntryForm(request.POST if request.method == "POST" else None, tournament, for_member=bool(member))
    if form.is_valid():
        with refusals_on(form):
            if member:
                made = entering.sign_up_member(tournament=tournament, member=member, **form.values())
            else:
                network = strangers_network(request, tournament)
                made = entering.sign_up(tournament=tournament, network=network, **form.values())
            return redirect(sign_up_path(made))
    room = {"free": places_on_offer(tournament), "room": room_to_enter(tournament)}
    return event_page(request, tournament, "entries/form", form=form, member=member, **room)


def sign_up(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return entry_form(request, visible_tournament(request, tournament_id), None)


@never_cache
def member_sign_up(request: HttpRequest, tournament_id: UUID, member_id: int, signature: str) -> HttpResponse:
    member = member_by_link(member_id, signature)
    return entry_form(request, get_object_or_404(member.club.tournaments, pk=tournament_id), member)


@never_cache
def entry(request: HttpRequest, key: str) -> HttpResponse:
    own = sign_up_by_key(key)
    if "withdraw" in request.POST:
        with refusals_as_messages(request):
            own_entries.withdraw_sign_up(sign_up=own)
        return redirect(request.path)
    status, tournament = status_of(own), own.tournament
    form = ChangeEntryForm(request.POST or None, status)
    if form.is_valid():
        with refusals_as_messages(request):
            if not own_entries.change_sign_up(sign_up=own, **form.values()):
                messages.success(
                    request,
                    _(
                        "Saved. The new address has been sent a link of its own, and this one has ended. "
                        "Your phone number is not passed on."
                    ),
                )
                return redirect(tournament)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = {
        "status": status,
        "form": form,
        "may_change": status.stands and not own.is_leaving and not tournament.has_begun(),
    }
    return event_page(request, tournament, "entries/entry", **context)
