"""What is coming up at a club: signing up, and the calendar feed."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from clubs.forms import NameForm
from clubs.models import Club
from tournaments.models import Tournament
from tournaments.scope import event_page
from tournaments.setup.queries.calendar import calendar_of
from tournaments.setup.services import sign_ups
from web.addresses import site_address
from web.forms import refusals_on


class SignUpForm(NameForm):
    email = forms.EmailField(label=_("Email"), max_length=254, required=False)
    phone = forms.CharField(label=_("Phone"), max_length=40, required=False, widget=forms.TelInput)


def sign_up(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.visible_to(request.user), pk=tournament_id)
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            sign_ups.sign_up(tournament=tournament, **form.cleaned_data)
            messages.success(request, _("Thank you. The club's directors will see your sign-up."))
            return redirect(tournament.club)
    return event_page(request, tournament, "setup/sign_up", form=form)


@require_safe
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club.objects.public(), slug=slug)
    return HttpResponse(calendar_of(club, site_address(request)), content_type="text/calendar; charset=utf-8")
