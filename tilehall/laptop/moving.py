"""The page that moves a site to another laptop: it holds the Outbox here, and makes the backup to carry."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.mail.kept import hold_restored_letters
from clubs.mail.setting_up import has_mail, has_moved, moved_file
from tilehall.admin import require_owner
from tilehall.backups import automatic, copies
from tilehall.backups.second_folder import second_folder
from tilehall.laptop.context import is_at_laptop


def begin_move() -> None:
    moved_file().touch()
    automatic.try_copying()


def use_this_laptop_again() -> None:
    """The other laptop may have sent the letters that waited, so a director decides whether they go."""
    if has_moved():
        hold_restored_letters()
        moved_file().unlink(missing_ok=True)


def move(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    # Each button names the state that it wants, so a second press or an old page cannot flip it back.
    step = request.POST.get("step") if is_at_laptop(request) else None
    if step == "move":
        begin_move()
        return redirect(request.path)
    if step == "stay":
        use_this_laptop_again()
        messages.success(request, _("This laptop sends letters again. Any that were waiting are in the Outbox."))
        return redirect("admin:site-status")
    context = {
        "has_moved": has_moved(),
        "has_mail": has_mail(),
        "second": second_folder(),
        "copies_fail": copies.are_failing(),
    }
    return render(request, "tilehall/laptop/move.html", context)
