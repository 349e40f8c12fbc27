"""Every dialog works the same way: fill it in, see its effect, confirm."""

import hashlib
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubs import audit
from clubs.access import actor_of
from jobs.models import Job
from jobs.services import wait_briefly
from tournaments.dialogs.base import Dialog
from tournaments.models import Tournament
from tournaments.scope import directed_tournament, event_page, require_offered
from web.forms import refusals_on


def fingerprint(seen: object) -> str:
    return hashlib.sha256(repr(seen).encode(errors="replace")).hexdigest()[:16]


def carry_out(request: HttpRequest, form: Dialog) -> HttpResponse:
    log = form.tournament.club.log.filter(subject=form.tournament.subject)
    latest = log.values_list("pk", flat=True).first() or 0
    made = form.carry_out(actor_of(request))
    if isinstance(made, Job):
        wait_briefly(made)
    if entry := log.filter(pk__gt=latest).first():
        messages.success(request, audit.sentence(entry))
    if isinstance(made, Tournament):
        for entry in made.club.log.filter(subject=made.subject, action="copy.left_out"):
            messages.warning(request, audit.sentence(entry))
    form.after_saving(request)
    if form.returns_to == "admin:index":
        return redirect(form.returns_to)
    return redirect(form.returns_to, made.pk if isinstance(made, Tournament) else form.tournament.pk)


def dialog(request: HttpRequest, tournament_id: UUID, slug: str, dialogs: Mapping[str, type[Dialog]]) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    if slug not in dialogs:
        raise Http404
    if trait := dialogs[slug].offered_with:
        require_offered(tournament, trait)
    data: dict[str, Any] | None = request.POST.dict() if request.method == "POST" else None
    form = dialogs[slug](data, tournament, request.GET.dict())
    context: dict[str, Any] = {"form": form}
    if data is not None and form.is_valid():
        with refusals_on(form):
            if not form.shows_preview:
                return carry_out(request, form)
            # Confirming does what was previewed. If the form or its effect has changed, it is previewed again.
            typed = fingerprint([(name, form[name].value()) for name in form.fields if name != "revision"])
            if "revision" in form.fields and not data.get("previewed", "").startswith(typed):
                data["revision"] = form.cleaned_data["revision"] = form.cleaned_data["pairing"].game.revision
            effect = form.effect(actor_of(request))
            previewed = typed + fingerprint(effect.told)
            if data.get("previewed") == previewed:
                return carry_out(request, form)
            context |= {"effect": effect, "ratings": form.moved_ratings(), "previewed": previewed}
    return event_page(request, tournament, "dialogs/admin/dialog", **context)
