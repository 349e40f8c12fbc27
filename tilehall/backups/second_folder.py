"""The automatic copies can also go to a second folder, such as a USB stick."""

import ctypes
import os
import string
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tilehall.backups.copies import KEPT, copies, drop_stale
from tilehall.backups.writing import copy_whole
from web.phone_switch import text_in
from web.refusals import BadInput

NAME = "Tilehall backups"
MOST_OFFERED = 5
REMOVABLE_OR_FIXED = (2, 3)  # Of Windows's kinds of drive. Asking a network drive or a DVD can take many seconds.


class SecondFolder(NamedTuple):
    path: Path
    is_present: bool
    is_current: bool
    is_failing: bool  # It is out, or the last try at copying to it failed while it was in.


def note_file() -> Path:
    return Path(settings.DATA_FOLDER) / "second-folder"


def failure_file() -> Path:
    return Path(settings.DATA_FOLDER) / "second-folder-failed"


def chosen_folder() -> Path | None:
    return folder_noted_in(note_file())


def folder_noted_in(note: Path) -> Path | None:
    """A stick can come back under another letter or name, so the folder is also looked for on every drive."""
    if not (text := text_in(note)):
        return None
    noted = Path(text)
    if os.access(noted, os.R_OK):
        return noted
    elsewhere = (drive.joinpath(*noted.parts[start:]) for drive in drives() for start in range(1, len(noted.parts)))
    return next((folder for folder in elsewhere if os.access(folder, os.R_OK)), noted)


def drives() -> list[Path]:
    """Where each system puts a USB stick."""
    if sys.platform == "win32":
        roots = (f"{letter}:\\" for letter in string.ascii_uppercase[3:])
        places = [Path(root) for root in roots if ctypes.windll.kernel32.GetDriveTypeW(root) in REMOVABLE_OR_FIXED]
    else:
        places = [*Path("/Volumes").glob("*"), *Path("/media").glob("*/*"), *Path("/run/media").glob("*/*")]
    return sorted(place for place in places if os.access(place, os.W_OK) and os.path.ismount(place))


def choose_folder(typed: str) -> None:
    """An empty text turns the second folder off, and leaves the copies that are in it."""
    if not (typed := typed.strip().strip('"')):  # Windows's "Copy as path" adds the quotation marks.
        note_file().unlink(missing_ok=True)
        return
    place = Path(typed)
    # Each data folder has its own, so that a new laptop's copies never push out those of the one that was lost.
    folder = place / f"{NAME} {salted_hmac(NAME, '').hexdigest()[:6]}"
    try:
        if not (place.is_absolute() and place.is_dir()):
            raise BadInput("no_folder", _("There is no such folder. Give its whole path."), field="folder")
        if place.resolve().is_relative_to(settings.DATA_FOLDER):
            detail = _("That folder is part of Tilehall's own data, and would be lost with it. Choose another.")
            raise BadInput("folder_in_data", detail, field="folder")
        # Not for this user alone: on the laptop that needs the backups, nobody is that user.
        folder.mkdir(exist_ok=True)
        copy_newest_to(folder)
    except OSError as error:
        detail = _("Nothing can be saved in that folder (%(cause)s).") % {"cause": error.strerror}
        raise BadInput("folder_unwritable", detail, field="folder") from None
    note_file().write_text(str(folder), "utf-8")
    failure_file().unlink(missing_ok=True)


def choose_as_before(former_data: Path) -> None:
    """Go on copying to the stick of a site that was set aside, if that stick is in."""
    former = folder_noted_in(former_data / note_file().name)
    if former and os.access(former, os.R_OK):
        with suppress(BadInput):
            choose_folder(str(former.parent))


@cache
def open_to_other_laptops(folder: Path) -> None:
    """0.2.0 made the folder for one user alone, which a stick with NTFS or ext4 enforces on other computers too."""
    if not any(folder.is_relative_to(drive) for drive in drives()):
        return
    with suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform == "win32":
            subprocess.run(["icacls", folder, "/reset", "/t", "/q"], capture_output=True, timeout=30)
        else:
            folder.chmod(folder.stat().st_mode | 0o055)


def copy_newest_to(folder: Path) -> None:
    """The newest of each occasion, which also brings a stick up to date after it has been away."""
    for occasion in KEPT:
        for newest in copies(occasion)[:1]:
            if (target := folder / newest.name).exists():
                continue
            # Written aside and moved, so that a stick that is pulled out never holds half a backup under its name.
            draft = folder / f".{newest.name}.draft"
            for stale in folder.glob(".*.draft"):  # Or those of a full stick would keep it full.
                stale.unlink()
            with newest.open("rb") as source, draft.open("wb") as file:
                copy_whole(source, file)
            draft.replace(target)
            drop_stale(target, occasion)


def catch_up() -> None:
    """A stick that is out or full stops nothing. The owner's pages say that it is behind."""
    if folder := chosen_folder():
        with suppress(OSError):
            try:
                copy_newest_to(folder)
            except OSError:
                if os.access(folder, os.R_OK):  # Or a stick that was only out would be called full when it is back.
                    failure_file().touch()
            else:
                failure_file().unlink(missing_ok=True)
                open_to_other_laptops(folder)


def second_folder() -> SecondFolder | None:
    if (folder := chosen_folder()) is None:
        return None
    is_present = os.access(folder, os.R_OK)
    is_current = is_present and all((folder / new.name).exists() for new in copies()[:1])
    return SecondFolder(folder, is_present, is_current, not is_present or (not is_current and failure_file().exists()))


def backups_on_drives() -> list[Path]:
    """Newest first."""
    patterns = (f"{NAME} */*.zip", f"*/{NAME} */*.zip")
    found = (backup for drive in drives() for pattern in patterns for backup in drive.glob(pattern))
    return sorted(found, key=lambda backup: backup.name, reverse=True)[:MOST_OFFERED]
