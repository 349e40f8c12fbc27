"""The pages that ask for a letter, and those that a letter leads to."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from clubs.access import visible_club
from clubs.links import DeadLink, Signer
from clubs.mail.bulk import choose_bulk_mail, unsubscribe_subject
from clubs.mail.forms import AddressForm
from clubs.mail.setting_up import has_mail
from clubs.models import Club
from clubs.services.accounts import reset_password
from clubs.services.member_links import send_lost_links
from clubs.services.passwords import ask_for_reset, user_by_reset_link


def ask_for_address(request: HttpRequest, send: Callable[[str], None], **context: Any) -> HttpResponse:
    """The answer is the same for any address, so that it tells nobody who is known here."""
    form = AddressForm(request.POST or None)
    if form.is_valid() and has_mail():
        send(form.cleaned_data["email"])
        messages.success(request, _("If that address is known here, a link is on its way to it."))
        return redirect(request.path)
    return render(request, "clubs/mail/ask.html", {"form": form, "has_mail": has_mail(), **context})


def lost_link(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    return ask_for_address(
        request,
        lambda address: send_lost_links(club=club, address=address),
        club=club,
        heading=_("Your own page"),
        without_mail=_("Ask a director for the link to your own page."),
    )


def forgot_password(request: HttpRequest) -> HttpResponse:
    return ask_for_address(
        request,
        lambda address: ask_for_reset(address=address),
        heading=_("Reset your password"),
        without_mail=_("Ask whoever runs this site to set a new one for you."),
    )


@never_cache
def new_password(request: HttpRequest, user_id: int, key: str) -> HttpResponse:
    user = user_by_reset_link(user_id, key)
    form = SetPasswordForm(user, request.POST or None)
    if form.is_valid():
        # The new password ends this link, and every session that the old one began.
        reset_password(user=user, password=form.cleaned_data["new_password1"])
        messages.success(request, _("Your password is changed."))
        return redirect("admin:login")
    return render(request, "clubs/mail/new_password.html", {"form": form, "username": user.username})


@csrf_protect
def unsubscribe_page(request: HttpRequest, club: Club, digest: str) -> HttpResponse:
    """It takes a button, because mail scanners open every link."""
    if request.method == "POST":
        choose_bulk_mail(club=club, digest=digest, is_wanted="again" in request.POST)
        return redirect(request.path)
    context = {"club": club, "is_unsubscribed": club.unsubscribed.filter(digest=digest).exists()}
    return render(request, "clubs/mail/unsubscribe.html", context)


@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, slug: str, digest: str, key: str) -> HttpResponse:
    club = Club.objects.filter(slug=slug).first()
    if club is None or not Signer().accepts(key, unsubscribe_subject(club, digest), 0):
        raise DeadLink
    # A mail program's own Unsubscribe button sends this, with no cookie, and follows no redirect (RFC 8058).
    if request.POST.get("List-Unsubscribe") == "One-Click":
        choose_bulk_mail(club=club, digest=digest, is_wanted=False)
        return HttpResponse()
    return unsubscribe_page(request, club, digest)
