"""An empty site's first page: found a club, or restore a backup."""

from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.models import Club, Invitation, User
from clubs.models.accounts import digest_of
from clubs.services.accounts import found_site, use_invitation
from clubs.views import PASSWORD_BACKEND
from games.services.rule_sets import choose_game
from tilehall.backups.layout import BackupRefused
from tilehall.backups.restoring import Since, restore_file, restore_from
from tilehall.backups.second_folder import backups_on_drives, choose_as_before, chosen_folder
from tilehall.laptop.forms import FirstClubForm, RestoreForm
from tilehall.laptop.setting_aside import backups_set_aside, last_set_aside
from web.forms import refusals_as_messages, refusals_on

LIKELY_GAME = {"ru": "russian", "tr": "turkish"}  # By the language of the page.


@transaction.atomic
def set_up_site(*, invitation: Invitation, game: str, **account_and_club: str) -> User:
    owner = found_site(invitation=invitation, **account_and_club)
    if game:
        choose_game(actor=owner, club=Club.objects.staffed_by(owner).get(), game=game)
    return owner


@never_cache
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    invitation = Invitation.objects.filter(digest=digest_of(key)).first()
    if invitation is None:
        return render(request, "clubs/link_used.html", status=404)
    if invitation.user:
        with refusals_as_messages(request):
            use_invitation(invitation)
            login(request, invitation.user, PASSWORD_BACKEND)
        return redirect("admin:index")
    form = FirstClubForm(request.POST or None, initial={"game": LIKELY_GAME.get(get_language() or "", "classic")})
    if form.is_valid():
        with refusals_on(form):
            login(request, set_up_site(invitation=invitation, **form.cleaned_data), PASSWORD_BACKEND)
            return redirect("admin:index")
    context = {"form": form, "key": key, "was_set_aside": bool(backups_set_aside())}
    return render(request, "tilehall/laptop/welcome.html", context)


def say_restored(request: HttpRequest, since: Since) -> None:
    messages.success(request, _("The backup is restored. Sign in as you did before."))
    if since.readdressed:
        told = _(
            "These addresses were given after that backup, so Tilehall no longer has them. "
            "Copy them now, and enter again those that are right before you write to anyone: %(members)s"
        )
        messages.warning(request, told % {"members": ", ".join(since.readdressed)})
    if settings.ON_LAPTOP and not chosen_folder():
        messages.warning(request, _("Backups now go to no USB stick. Choose one under Back up or stop."))
    if since.erased:
        told = _(
            "These people were erased after the backup was made, and their data is back. Erase them again: %(names)s."
        )
        messages.warning(request, told % {"names": ", ".join(since.erased)})


@never_cache
def restore(request: HttpRequest, key: str) -> HttpResponse:
    if not Invitation.objects.filter(digest=digest_of(key), user=None).exists():
        return render(request, "clubs/link_used.html", status=404)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    found = [*backups_set_aside(), *backups_on_drives()] if settings.ON_LAPTOP else []
    found.sort(key=lambda backup: backup.name, reverse=True)
    form = RestoreForm(*sent, found=found)
    if form.is_valid():
        try:
            if upload := form.cleaned_data["file"]:
                since = restore_file(upload.file, found)
            else:
                since = restore_from(Path(form.cleaned_data["found"]), found)
        except (BackupRefused, OSError) as refusal:
            form.add_error(None, _("Nothing was restored.") + f" {refusal}")
        else:
            if former_data := last_set_aside():
                choose_as_before(former_data)
            say_restored(request, since)
            return redirect("admin:login")
    return render(request, "tilehall/laptop/restore.html", {"form": form, "key": key})
