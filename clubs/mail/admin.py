"""The director's pages for mail."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.access import actor_of, directed_club
from clubs.mail.bulk import recipients_among
from clubs.mail.composing import compose
from clubs.mail.forms import OwnEmailForm
from clubs.models import Letter
from clubs.register import RegisterForm, register_of
from clubs.services.passwords import set_own_email
from web.forms import refusals_on

LISTED = 200


def write(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    wanted = RegisterForm({"show": "present", **request.GET.dict()})
    return compose(request, club, recipients_among(register_of(club, **wanted.choices())))


def outbox(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    letters = club.letters.defer("body").order_by("-pk")
    shown = [*letters.exclude(state=Letter.State.SENT)[:LISTED], *letters.filter(state=Letter.State.SENT)[:LISTED]]
    return render(request, "clubs/mail/outbox.html", {"club": club, "letters": shown, "has_mail": settings.HAS_MAIL})


def own_email(request: HttpRequest) -> HttpResponse:
    user = actor_of(request)
    form = OwnEmailForm(request.POST or None, initial={"email": user.email})
    if form.is_valid():
        with refusals_on(form):
            set_own_email(user=user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    return render(request, "clubs/mail/own_email.html", {"form": form})
