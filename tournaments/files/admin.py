"""Importing files, and exporting an event."""

from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of, directed_club
from jobs.services import wait_briefly
from tournaments.files.forms import ConfirmForm, PasteForm, UploadForm
from tournaments.files.night_store import IMPORT_PAGE, NIGHTS
from tournaments.files.queries.exports import EXPORTS, export
from tournaments.files.queries.previews import kept_preview
from tournaments.files.services import importing
from tournaments.files.services.undoing import STORED
from tournaments.lists.kept import Preview, TableData
from tournaments.lists.paste_field import paste_in, paste_preview
from tournaments.lists.picker import Picker
from tournaments.lists.questions import QuestionsForm
from tournaments.models import Import, Tournament
from tournaments.scope import directed_tournament
from web.forms import refusals_as_messages, refusals_on


def directed_import(request: HttpRequest, slug: str, batch_id: int) -> Import:
    return get_object_or_404(directed_club(request, slug).imports.defer("archive"), pk=batch_id)


def upload(request: HttpRequest, slug: str) -> HttpResponse:
    club, is_paste = directed_club(request, slug), "text" in request.POST
    files = UploadForm(request.POST, request.FILES) if request.method == "POST" and not is_paste else UploadForm()
    paste = PasteForm(request.POST if is_paste else None)
    if (form := paste if is_paste else files).is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            sent = [ContentFile(given["text"].encode(), _("Pasted") + ".txt")] if is_paste else given["files"]
            batch = importing.begin_import(actor=actor_of(request), club=club, files=sent)
            wait_briefly(importing.last_job(batch))
            return redirect("admin:import", slug, batch.pk)
    kept = club.imports.exclude(stage=Import.Stage.UNDONE, stored_at=None)
    recent = kept.only("name", "stage", "at", "club")[:30]
    return render(
        request, "tournaments/files/admin/upload.html", {"club": club, "files": files, "paste": paste, "recent": recent}
    )


def how_to_show(preview: Preview, pickers: list[Picker]) -> dict[str, Any]:
    """One picker serves the sheets that have its heading. For a book, those that are in no doubt are folded away."""
    is_book = importing.usual_store(preview) == NIGHTS
    in_doubt = {table["prefix"] for table in preview["tables"] if table["doubts"]}

    def is_folded(table: TableData) -> bool:
        if table["doubts"]:
            return table.get("follows") in in_doubt
        return not preview["problem"] and (is_book or table.get("follows") is not None)

    return {
        "is_book": is_book,
        "pickers": [picker for picker in pickers if not is_folded(picker.table)],
        "folded_pickers": [picker for picker in pickers if is_folded(picker.table)],
        "has_news": importing.adds_to_nights(preview) or (preview["event_count"] and not is_book),
    }


def progress(request: HttpRequest, slug: str, batch_id: int) -> HttpResponse:
    batch, actor = directed_import(request, slug, batch_id), actor_of(request)
    job = importing.last_job(batch)
    batch.refresh_from_db(fields=["stage", "preview", "added_players"])  # After the job, which may just have ended.
    context: dict[str, Any] = {"club": batch.club, "batch": batch, "job": job}
    if batch.stage == Import.Stage.PREVIEW:
        preview = kept_preview(batch)
        titles = {table["prefix"]: table["title"] for table in preview["tables"] if len(preview["tables"]) > 1}
        answers = request.POST if "answer" in request.POST else None
        questions = QuestionsForm(answers, preview["questions"], batch.answers, titles=titles)
        confirm = ConfirmForm(request.POST if "confirm" in request.POST else None, preview)
        pickers = [Picker(table) for table in preview["tables"] if table["rows"]]
        for picker in pickers:
            if request.POST.get("table") == picker.table["prefix"]:
                with refusals_as_messages(request):
                    layout = picker.answers_in(request.POST)
                    wait_briefly(importing.answer_questions(actor=actor, batch=batch, answers=layout))
                return redirect(request.path)
        if questions.is_valid():
            with refusals_on(questions):
                wait_briefly(importing.answer_questions(actor=actor, batch=batch, answers=questions.answers()))
                return redirect(request.path)
        if confirm.is_valid():
            with refusals_on(confirm):
                wait_briefly(importing.confirm_import(actor=actor, batch=batch, choices=confirm.choices()))
                return redirect(request.path)
        context |= {"preview": preview, "questions": questions, "confirm": confirm, **how_to_show(preview, pickers)}
        context["possible_changes"] = [
            change for doubt in preview["doubts"] for member in doubt["members"] for change in member.get("changes", ())
        ]
    elif batch.stage == Import.Stage.DONE:
        context["tournaments"] = Tournament.objects.filter(source__batch=batch)
        context["panels"] = IMPORT_PAGE.render(request, batch)
        context["entry"] = batch.club.log.filter(subject=batch.subject, action=STORED).first()
    elif batch.stage == Import.Stage.UNDONE and job.is_over:
        stayed = batch.club.memberships.filter(player__in=batch.added_players, is_erased=False)
        context["stayed"] = ", ".join(sorted(stayed.values_list("player__full_name", flat=True)))
    return render(request, "tournaments/files/admin/import.html", context)


@require_POST
def preview_paste(request: HttpRequest, slug: str) -> HttpResponse:
    """The part of a form that shows what was understood of its pasted list. It changes nothing."""
    preview = paste_preview(directed_club(request, slug), paste_in(request.POST, "players"))
    return render(request, "tournaments/lists/paste_preview.html", {"paste": preview})


@require_POST
def discard(request: HttpRequest, slug: str, batch_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        importing.discard_import(actor=actor_of(request), batch=directed_import(request, slug, batch_id))
    return redirect("admin:imports", slug)


def export_event(request: HttpRequest, tournament_id: UUID, kind: str) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    if kind not in EXPORTS:
        raise Http404
    with refusals_as_messages(request):
        return export(tournament, kind)
    return redirect("admin:printouts", tournament.pk)
