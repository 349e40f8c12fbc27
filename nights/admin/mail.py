from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.formats import date_format
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from clubs.access import actor_of, require_director
from clubs.mail.bulk import recipients_among
from clubs.mail.composing import ReadyText, compose
from clubs.models import Player
from nights.models import Night
from nights.queries.recap import recap


def recap_subject(night: Night) -> str:
    return _("Club night, %(date)s") % {"date": date_format(night.played_on)}


def mail_recap(request: HttpRequest, night_id: UUID) -> HttpResponse:
    night = get_object_or_404(Night.objects.staffed_by(request.user), pk=night_id)
    club, group = night.club, request.GET.get("group", "")
    require_director(actor_of(request), club)
    players = (
        Player.objects.present_members_of(club)
        if group == "members"
        else Player.objects.filter(attendance__night=night)
    )
    members = club.memberships.filter(player__in=players, is_erased=False).select_related("player")
    return compose(
        request,
        club,
        recipients_among(members.order_by("player__sort_name")),
        ReadyText(lazy(recap_subject, str)(night), lazy(recap, str)(night)),
        groups=[("", _("Those who came")), ("members", _("Present members"))],
        group=group,
    )
