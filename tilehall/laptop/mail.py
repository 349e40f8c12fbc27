"""The page on which a laptop's owner sets up mail."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.validators import RegexValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from clubs.mail import setting_up
from clubs.mail.account import HIGHEST_PORT, Encryption, read_account
from clubs.mail.outbox import send_waiting_now
from tilehall.admin import require_owner
from tilehall.laptop.context import is_at_laptop
from web.email_addresses import EmailField
from web.forms import refusals_on

HOST_NAME = r"^([A-Za-z0-9-]{1,63}\.)+[A-Za-z0-9-]{1,63}$"


class MailAccountForm(forms.Form):
    address = EmailField(label=_("Send letters from"))
    password = forms.CharField(
        label=_("Password"),
        max_length=200,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text=_("Many providers want an “app password” here. You make one in your mail account's settings."),
    )
    host = forms.CharField(
        label=_("Outgoing mail server"),
        max_length=200,
        validators=[RegexValidator(HOST_NAME, _("Give only the server's name, such as smtp.example.org."))],
        help_text=_("Your provider's help calls it the SMTP server. Gmail's is smtp.gmail.com."),
    )
    port = forms.IntegerField(label=_("Port"), initial=Encryption.STARTTLS.value, min_value=1, max_value=HIGHEST_PORT)
    user = forms.CharField(label=_("User name, if it is not the address"), max_length=200, required=False)


def saved_values() -> dict[str, object]:
    if settings.EMAIL_URL or not setting_up.has_mail():
        return {}
    account = read_account(setting_up.mail_url())
    user = "" if account.user == account.sender else account.user
    return {"address": account.sender, "host": account.host, "port": account.port, "user": user}


def mail_account(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    # From a phone, the password would cross the venue's network unencrypted.
    can_change = is_at_laptop(request) and not settings.EMAIL_URL
    if can_change and "forget" in request.POST:
        setting_up.forget_account()
        messages.success(request, _("Mail is turned off, and the password is deleted."))
        return redirect(request.path)
    saved = saved_values()
    form = MailAccountForm(request.POST or None, initial=saved)
    if can_change and form.is_valid():
        with refusals_on(form):
            setting_up.save_account(**form.cleaned_data)
            send_waiting_now()
            messages.success(request, _("The mail server accepted the password. Mail is set up."))
            return redirect(request.path)
    context = {"form": form, "saved": saved, "can_change": can_change, "is_set_outside": bool(settings.EMAIL_URL)}
    return render(request, "tilehall/laptop/mail.html", context)
