"""A forgotten password is reset by whoever can start Tilehall on its own computer.

The address that a request comes from proves nothing, since a proxy's is the computer's own. So the launcher opens the
browser with a one-time key, and that browser may choose a new password for a quarter of an hour.
"""

import time

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.mail.setting_up import has_mail
from clubs.services.accounts import reset_password
from clubs.views import PASSWORD_BACKEND
from tilehall.laptop.forms import NewPasswordForm
from tilehall.laptop.running import use_key
from web.forms import refusals_on

TRUSTED_UNTIL = "at_the_laptop_until"
TRUSTED_SECONDS = 15 * 60


@never_cache
@require_safe
def opened(request: HttpRequest, key: str) -> HttpResponse:
    """A used key still leads to the site, as browsers reopen old addresses."""
    if use_key(key):
        request.session[TRUSTED_UNTIL] = time.time() + TRUSTED_SECONDS
    return redirect("admin:index")


@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    if request.session.get(TRUSTED_UNTIL, 0) < time.time():
        return render(request, "tilehall/laptop/forgotten.html", {"has_mail": has_mail()})
    form = NewPasswordForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            reset_password(**form.cleaned_data)
            del request.session[TRUSTED_UNTIL]
            login(request, form.cleaned_data["user"], PASSWORD_BACKEND)
            messages.success(request, _("Your password is changed."))
            return redirect("admin:index")
    return render(request, "tilehall/laptop/forgotten.html", {"form": form})
