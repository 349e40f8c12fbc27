"""The club's log, and undoing its entries."""

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import audit
from clubs.access import actor_of, directed_club
from clubs.audit.undo import hidden_effects_of, undo_entry
from clubs.models import AuditEntry
from web.forms import refusals_as_messages
from web.questions import YES, Question


def log_page(request: HttpRequest, entries: QuerySet[AuditEntry]) -> Page[AuditEntry]:
    return Paginator(entries.select_related("actor", "undoes"), 100).get_page(request.GET.get("page"))


def log(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    return render(request, "clubs/admin/log.html", {"club": club, "page": log_page(request, club.log.all())})


@require_POST
def undo(request: HttpRequest, slug: str, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(directed_club(request, slug).log, pk=entry_id)
    actor = actor_of(request)
    back = request.POST.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("admin:club-log", args=[slug])
    with refusals_as_messages(request):
        if request.POST.get("answer") != YES and (effects := hidden_effects_of(actor, entry)):
            raise Question(" ".join(effects), {YES: _("Undo")}, back=back)
        undo_entry(actor=actor, entry=entry)
        messages.success(request, _("Undone: %(sentence)s") % {"sentence": audit.sentence(entry)})
    return redirect(back)
