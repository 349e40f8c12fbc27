"""The director's pages for mail."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.access import actor_of, directed_club
from clubs.mail import kept
from clubs.mail.account import fault_in
from clubs.mail.bulk import links_open_from_home, recipients_among
from clubs.mail.composing import compose
from clubs.mail.forms import OutboxForm, OwnEmailForm
from clubs.mail.setting_up import has_mail, has_moved
from clubs.models import Club, Letter
from clubs.register import RegisterForm, register_of
from clubs.services.passwords import set_own_email
from web.addresses import address_for_mail, is_only_for_this_laptop
from web.forms import refusals_as_messages, refusals_on, valid
from web.questions import YES

LETTERS_ON_A_PAGE = 50


def write(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    wanted = RegisterForm({"show": "present", **request.GET.dict()})
    return compose(request, club, recipients_among(register_of(club, **wanted.choices())))


def act_on_letters(request: HttpRequest, club: Club) -> None:
    pressed = valid(OutboxForm(request.POST))
    chosen = {"actor": actor_of(request), "club": club, "with_earlier": pressed["with_earlier"]}
    if pressed["withdraw"]:
        count = kept.withdraw(**chosen, letter_id=pressed["withdraw"], is_sure=request.POST.get("answer") == YES)
        told = _("Letters that will not be sent: %(count)d.")
    else:
        count = kept.send_again(**chosen, letter_id=pressed["again"] or 0)
        told = _("Letters on their way: %(count)d.")
    if count:
        messages.success(request, told % {"count": count})
    else:
        messages.info(request, _("Nothing was changed, since that mail is no longer waiting."))


def outbox(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            act_on_letters(request, club)
        return redirect(request.get_full_path())
    letters = kept.letters_seen_by(actor_of(request), club)
    listed = letters.defer("body").annotate(is_kept=~Q(body="")).order_by("-is_kept", "state", "-pk")
    context = {
        "club": club,
        "page": Paginator(listed, LETTERS_ON_A_PAGE).get_page(request.GET.get("page")),
        **kept.unsent(letters).aggregate(
            unsent=Count("pk"),
            held=Count("pk", filter=Q(state=Letter.State.FAILED)),
            can_go=Count("pk", filter=kept.CAN_GO),
            newest=Max("pk"),
        ),
        "has_mail": has_mail(),
        "has_moved": has_moved(),
        "phones_are_out": is_only_for_this_laptop(address_for_mail()),
        "fault": fault_in(settings.EMAIL_URL),
        "site": address_for_mail(),
        "links_work": links_open_from_home(),
    }
    return render(request, "clubs/mail/outbox.html", context)


def own_email(request: HttpRequest) -> HttpResponse:
    user = actor_of(request)
    form = OwnEmailForm(request.POST or None, initial={"email": user.email})
    if form.is_valid():
        with refusals_on(form):
            set_own_email(user=user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    return render(request, "clubs/mail/own_email.html", {"form": form})
