"""How a service stops to ask, when what was sent may be a slip or cannot be taken back."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from web.refusals import Refusal, wants_json

YES = "yes"
CANCEL = "cancel"  # As a choice, it replaces the link that leads back, so that the form can show what was typed.
# The page that asks has tokens of its own.
NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "once", "answer")


class Question(Exception):
    """Nothing was saved. The page sends the same form again, with one of the choices as its `answer`."""

    def __init__(self, detail: str, choices: Mapping[str, str], *, back: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.choices = choices  # The label of each button, by its answer.
        self.back = back  # Where Cancel leads, if the form is sent to an address that has no page.


class AskedInPlace(Refusal):
    """A question about scores, which stands beside the boxes so that the desk's keys never leave them.

    Sending the same scores again, as `confirmed`, is the answer yes.
    """

    def __init__(self, code: str, detail: str, scores: Sequence[int], *, field: str | None = None) -> None:
        super().__init__(code, detail, field=field)
        self.confirmation = confirmation_of(scores)


def confirmation_of(scores: Sequence[int]) -> str:
    return " ".join(map(str, scores))


def ask(request: HttpRequest, question: Question) -> HttpResponse:
    """A script gets the question as JSON, and a plain form gets a page."""
    choices = list(question.choices.items())
    if wants_json(request):
        answer = {
            "code": "question",
            "detail": "",
            "question": question.detail,
            "choices": choices,
            "confirmation": request.POST.get("confirmed", ""),  # An unusual score stays confirmed meanwhile.
        }
        return JsonResponse(answer, status=409)
    fields = [(name, value) for name, values in request.POST.lists() for value in values if name not in NOT_SENT_AGAIN]
    back = "" if CANCEL in question.choices else question.back or request.get_full_path()
    context = {"question": question.detail, "choices": choices, "fields": fields, "back": back}
    return render(request, "web/question.html", context)


class AskQuestions(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, raised: Exception) -> HttpResponse | None:
        return ask(request, raised) if isinstance(raised, Question) else None
