"""Putting a service's question to the person who sent a form."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from games.questions import Question
from web.forms import answer_in_place

# The page that asks has tokens of its own.
NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "once", "answer")


def answer_or_ask(request: HttpRequest, act: Callable[[], str | None]) -> HttpResponse:
    """As `answer_in_place`, for an action that may raise a Question."""
    try:
        return answer_in_place(request, act)
    except Question as question:
        return ask(request, question)


def ask(request: HttpRequest, question: Question, *, back: str = "") -> HttpResponse:
    """A script gets the question as JSON, and a plain form gets a page. Cancel leads to `back`."""
    choices = list(question.choices.items())
    if request.headers.get("Accept") == "application/json":
        answer = {
            "code": "question",
            "detail": "",
            "question": question.detail,
            "choices": choices,
            "confirmation": request.POST.get("confirmed", ""),  # An unusual score stays confirmed meanwhile.
        }
        return JsonResponse(answer, status=409)
    fields = [(name, value) for name, values in request.POST.lists() for value in values if name not in NOT_SENT_AGAIN]
    context = {"question": question.detail, "choices": choices, "fields": fields, "back": back or request.path}
    return render(request, "games/question.html", context)
