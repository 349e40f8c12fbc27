"""The director's form for writing to some people, which the register, an event and a night share."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs.access import actor_of
from clubs.mail.bulk import links_open_from_home, not_yet_written_to, reachable, write_to
from clubs.mail.outbox import Recipient
from clubs.mail.setting_up import has_mail
from clubs.models import Club
from web.forms import refusals_on
from web.questions import CANCEL, YES, Question

LONGEST_BODY = 20_000
OTHERS = "others"


class ReadyText(NamedTuple):
    """A letter that Tilehall words, lazily, so that each reader gets it in their language."""

    subject: StrOrPromise
    body: StrOrPromise


class LetterForm(forms.Form):
    subject = forms.CharField(label=_("Subject"), max_length=200)
    body = forms.CharField(label=_("Message"), max_length=LONGEST_BODY, widget=forms.Textarea({"rows": 10}))


def without_repeats(club: Club, chosen: list[Recipient], text: dict[str, Any], answer: str) -> list[Recipient]:
    """Ask before anyone gets the same letter a second time."""
    others = not_yet_written_to(club, chosen, **text)
    if answer == YES or len(others) == len(chosen):
        return chosen
    if answer == OTHERS and others:
        return others
    asked = _("This letter has gone already to %(count)d of these %(all)d addresses, or waits for them in the Outbox.")
    choices = {OTHERS: str(_("Send it only to the others"))} if others else {}
    choices |= {YES: str(_("Send it to all again")), CANCEL: str(_("Cancel"))}
    raise Question(asked % {"count": len(chosen) - len(others), "all": len(chosen)}, choices)


def compose(
    request: HttpRequest,
    club: Club,
    people: Sequence[Recipient],
    ready: ReadyText | None = None,
    *,
    is_news: bool = True,
    **context: Any,
) -> HttpResponse:
    """`context` may name another `frame`, and `groups` of people to switch between."""
    sent = request.POST if request.method == "POST" else None
    form, listed = forms.Form(sent) if ready else LetterForm(sent), reachable(club, people, is_news=is_news)
    # Only those who were ticked on the page as it was seen, whoever has joined the group since.
    ticked = {person.address for person in listed} if sent is None else set(sent.getlist("to"))
    answer = request.POST.get("answer", "")
    if form.is_valid() and answer != CANCEL:
        with refusals_on(form):
            chosen = [person for person in listed if person.address in ticked]
            text = ready._asdict() if ready else form.cleaned_data
            chosen = without_repeats(club, chosen, text, answer)
            count = write_to(
                actor=actor_of(request), club=club, people=chosen, is_automatic=bool(ready), is_news=is_news, **text
            )
            messages.success(request, _("Letters on their way: %(count)d.") % {"count": count})
            return redirect(request.get_full_path())
    reached = {person.address.lower() for person in listed}
    context = {
        "frame": "clubs/admin/frame.html",
        **context,
        "club": club,
        "form": form,
        "ready": ready,
        "is_news": is_news,
        "has_mail": has_mail(),
        "links_work": links_open_from_home(),
        "reads_the_account": settings.ON_LAPTOP and actor_of(request).is_superuser,  # Answers reach them there.
        "people": [(person, person.address in ticked) for person in listed],
        "namesakes": [name for name, count in Counter(person.name for person in listed).items() if count > 1],
        "addresses": ", ".join(person.address for person in listed),
        "left_out": [person.name for person in people if person.address.lower() not in reached],
    }
    return render(request, "clubs/mail/compose.html", context)
