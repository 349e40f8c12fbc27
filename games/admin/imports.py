from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubs.access import actor_of, directed_club
from games.forms.games import EncodingForm, ImportForm, MatchForm
from games.models import GameImport
from games.services.imports import begin_import, choose_encoding, match_players, names_to_match
from jobs.models import Job
from text.limits import LARGEST_UPLOAD
from web.forms import refusals_on


def upload(request: HttpRequest, slug: str) -> HttpResponse:
    club = directed_club(request, slug)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_on(form):
            uploads, room = [], LARGEST_UPLOAD + 1
            for file in form.cleaned_data["files"]:
                uploads.append((file.name, file.read(room)))
                room -= len(uploads[-1][1])
            options = {name: form.cleaned_data[name] for name in ("tile_set", "played_on")}
            batch = begin_import(actor=actor_of(request), club=club, uploads=uploads, **options)
            return redirect("admin:game-import", slug, batch.pk)
    return render(request, "games/admin/upload.html", {"club": club, "form": form})


def progress(request: HttpRequest, slug: str, import_id: int) -> HttpResponse:
    club = directed_club(request, slug)
    batch = get_object_or_404(club.game_imports.defer("archive"), pk=import_id)
    is_matching, chooses = batch.stage == GameImport.Stage.MATCHING, "encoding" in request.POST
    encoding = EncodingForm(request.POST if chooses else None, initial={"encoding": batch.encoding})
    if encoding.is_valid():
        with refusals_on(encoding):
            choose_encoding(actor=actor_of(request), batch=batch, **encoding.cleaned_data)
            return redirect(request.path)
    form = None
    if is_matching and (names := names_to_match(batch)):
        form = MatchForm(None if chooses else request.POST or None, club, names)
        if form.is_valid():
            with refusals_on(form):
                match_players(actor=actor_of(request), batch=batch, matches=form.matches())
                return redirect(request.path)
    games = club.games.filter(pk__in=[found["game"] for found in batch.files if "game" in found])
    context = {
        "club": club,
        "batch": batch,
        "form": form,
        "encoding": encoding if is_matching and not all(found.get("is_ascii") for found in batch.files) else None,
        "job": Job.objects.filter(subject=batch.subject).last(),
        "entry": club.log.filter(subject=batch.subject, action="games.imported").first(),
        "stored": set(games.values_list("pk", flat=True)),
        "unattached": set(games.filter(host="").exclude(file_hash="").values_list("pk", flat=True)),
        "refused": [found for found in batch.files if "error" in found],
        "added": sum("error" not in found and not found.get("is_copy") for found in batch.files),
        "copies": sum(bool(found.get("is_copy")) for found in batch.files),
        "readable": [found for found in batch.files if "error" not in found],
    }
    return render(request, "games/admin/import.html", context)
