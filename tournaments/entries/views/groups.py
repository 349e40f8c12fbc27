"""The form that enters several people, and the page that manages their entries."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.entries.forms import ContactForm, GroupAddressForm, PersonForm
from tournaments.entries.queries.flyer import room_to_enter
from tournaments.entries.queries.statuses import each_person_once, statuses_of
from tournaments.entries.services import entering, own_entries
from tournaments.entries.views.entering import strangers_network
from tournaments.links import group_by_key, sign_up_path
from tournaments.models import SignUp, Tournament
from tournaments.places import places_on_offer
from tournaments.scope import event_page, visible_tournament
from web.forms import refusals_as_messages, refusals_on
from web.numbers import number_in

BLANK_ROWS = 3


def people_on(sent: QueryDict | None, tournament: Tournament) -> list[PersonForm]:
    rows = (number_in(sent.get("rows"), 100) or 0) + BLANK_ROWS * ("more" in sent) if sent else 0
    count = min(max(rows, BLANK_ROWS), entering.MOST_FROM_A_SOURCE)
    return [PersonForm(sent, tournament, number) for number in range(1, count + 1)]


def group_sign_up(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament, sent = visible_tournament(request, tournament_id), request.POST if request.method == "POST" else None
    contact, people = ContactForm(sent), people_on(sent, tournament)
    if "more" not in request.POST and contact.is_valid() and all(person.is_valid() for person in people):
        with refusals_on(contact):
            named = [person.values() for person in people if person.has_changed()]
            network = strangers_network(request, tournament)
            group = entering.sign_up_group(tournament=tournament, people=named, network=network, **contact.cleaned_data)
            return redirect(sign_up_path(group))
    context = {
        "contact": contact,
        "people": people,
        "may_add": len(people) < entering.MOST_FROM_A_SOURCE,
        "free": places_on_offer(tournament),
        "room": room_to_enter(tournament),
    }
    return event_page(request, tournament, "entries/group_form", **context)


@never_cache
def entry_group(request: HttpRequest, key: str) -> HttpResponse:
    group = group_by_key(key)
    tournament, sent = group.tournament, {request.POST.get("do"): request.POST}
    if "withdraw" in request.POST:
        leaver = get_object_or_404(group.sign_ups, pk=number_in(request.POST.get("entry")))
        with refusals_as_messages(request):
            own_entries.withdraw_sign_up(sign_up=leaver)
        return redirect(request.path)
    address, person = (
        GroupAddressForm(sent.get("address"), initial=vars(group)),
        PersonForm(sent.get("add"), tournament, 1),
    )
    person.empty_permitted = False
    if address.is_valid():
        with refusals_on(address):
            own_entries.change_groups_address(group=group, **address.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    if person.is_valid():
        with refusals_on(person):
            entering.add_to_group(group=group, network=strangers_network(request, tournament), **person.values())
            return redirect(request.path)
    statuses = each_person_once([status for status in statuses_of(tournament) if status.sign_up.group == group])
    context = {
        "rows": [(status, sign_up_path(status.sign_up)) for status in statuses],
        "to_pay": sum(status.account.to_pay for status in statuses if status.state == SignUp.State.PLACED),
        "may_change": not tournament.has_begun(),
        "address": address,
        "person": person,
    }
    return event_page(request, tournament, "entries/group", **context)
