"""A member's own page, reached by a signed link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs import panels
from clubs.mail.bulk import reachable, recipients_among
from clubs.member_forms import OwnDetailsForm
from clubs.privacy.downloads import data_download
from clubs.services.member_links import member_by_link
from clubs.services.own_details import change_own_details, export_own_data
from clubs.services.players import home_of
from web.forms import refusals_on


@never_cache
def own_page(request: HttpRequest, member_id: int, signature: str) -> HttpResponse:
    member = member_by_link(member_id, signature)
    club, player = member.club, member.player
    if "export" in request.POST:
        return data_download(export_own_data(member=member))
    wants_mail = bool(reachable(club, recipients_among([member])))
    form = OwnDetailsForm(request.POST or None, member, wants_mail=wants_mail, may_rename=home_of(player) == member)
    if form.is_valid():
        with refusals_on(form):
            change_own_details(member=member, **form.changes())
            messages.success(request, _("Saved."))
            return redirect(request.path)
    payments = list(club.dues.filter(player=player))
    context = {
        "club": club,
        "player": player,
        "form": form,
        "payments": payments,
        "has_lapsed": bool(payments) and payments[0].until < club.today(),
        "panels": panels.OWN_PAGE.render(request, member),
    }
    return render(request, "clubs/own_page.html", context)
