from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from text.names import LONGEST_NAME
from tilehall.help import manual


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    night, tournament, *others = manual.pages().values()
    typed = request.GET.get("q", "")[:LONGEST_NAME].strip()
    context = {
        "first": [(night, "night"), (tournament, "control")],
        "for_directors": [page for page in others if page.name not in manual.FOR_PROGRAMMERS],
        "for_programmers": [page for page in others if page.name in manual.FOR_PROGRAMMERS],
        "typed": typed,
        "found": manual.search(typed) if typed else [],
    }
    return render(request, "tilehall/help/contents.html", context)


@require_safe
def page(request: HttpRequest, topic: str) -> HttpResponse:
    if topic not in manual.pages():
        raise Http404
    return render(request, "tilehall/help/page.html", {"page": manual.pages()[topic]})


@require_safe
@cache_control(max_age=3600)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    file = Path(settings.DOCS_FOLDER) / "images" / f"{name[:LONGEST_NAME]}.png"
    if not file.is_file():
        raise Http404
    return HttpResponse(file.read_bytes(), content_type="image/png")
