"""Where data is kept on Windows.

The Microsoft Store's Python redirects whatever is written under AppData into its own package, which Windows deletes
when that Python is uninstalled. So data is kept in the user's own folder, and any that 0.2.0 left under AppData is
moved there. Each Python may have had a site of its own, so every site gets a numbered folder, and a note names the one
in use.
"""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

DATABASE = "tilehall.sqlite3"
JOURNAL = f"{DATABASE}-wal"  # It holds the latest changes if the site was not stopped cleanly.
REDIRECTED = "Packages/*/LocalCache/Local/tilehall"


def sites_in(home: Path) -> list[Path]:
    return sorted(home.glob("site-*"))


def note_in(home: Path) -> Path:
    return home / "in-use.txt"


def choose_site(home: Path, site: Path) -> None:
    draft = note_in(home).with_suffix(".draft")
    draft.write_text(site.name, "utf-8")
    draft.replace(note_in(home))


def chosen_site(home: Path) -> Path | None:
    name = note_in(home).read_text("utf-8-sig").strip() if note_in(home).exists() else ""
    return next((site for site in sites_in(home) if site.name == name), None)


def last_changed(site: Path) -> float:
    """Reading a database can leave an empty journal, which is no change."""
    files = [file.stat() for file in (site / DATABASE, site / JOURNAL) if file.exists()]
    return max((file.st_mtime for file in files if file.st_size), default=0)


def clubs_in(site: Path) -> list[str]:
    """Their names. A site that was started but never set up has none."""
    try:
        with closing(sqlite3.connect(f"{(site / DATABASE).as_uri()}?mode=ro", uri=True)) as database:
            return [name for (name,) in database.execute("SELECT name FROM clubs_club ORDER BY name")]
    except sqlite3.Error:
        return []


def next_free(home: Path) -> Path:
    return next(site for number in count(1) if not (site := home / f"site-{number}").exists())


def move_in(folder: Path, home: Path) -> Path:
    """Return where the folder is now. One that an older Tilehall is running on stays, until a later start."""
    try:
        for lock in [*folder.glob("serve.lock"), *folder.glob("demo/serve.lock")]:
            FileLock(lock, timeout=0).acquire().lock.release()
        return folder.rename(next_free(home))  # One step, so a crash cannot leave half of it in each place.
    except (Timeout, OSError):
        return folder


def take_redirected_files(part: Path, site: Path) -> None:
    """A Store Python that opens an ordinary folder's database puts only its new files in its package."""
    is_journal_newest = (part / JOURNAL).exists() and last_changed(part) >= last_changed(site)
    journal = [part / JOURNAL] if is_journal_newest else []
    for file in [*journal, *part.glob("backups/*.zip")]:
        if not (target := site / file.relative_to(part)).exists():
            with suppress(OSError):
                target.parent.mkdir(exist_ok=True)
                file.rename(target)


def gather(home: Path, app_data: Path) -> list[Path]:
    """Move every site out of AppData, and return where they are now."""
    # The redirected folders go first. While one is there, its Python sees it in place of the ordinary one.
    found = [move_in(folder, home) for folder in sorted(app_data.glob(REDIRECTED))]
    if (ordinary := app_data / "tilehall").exists():
        parts = [folder for folder in found if not (folder / DATABASE).exists()]
        found.append(move_in(ordinary, home))
        for part in parts if (found[-1] / DATABASE).exists() else ():
            take_redirected_files(part, found[-1])
    return found


def site_folder(home: Path, app_data: Path) -> Path:
    """At first the site in use is the one with a club that was changed last. After that, only its owner changes it."""
    home.mkdir(exist_ok=True)
    with FileLock(home / "moving.lock"):
        found, chosen = gather(home, app_data), chosen_site(home)
        if chosen and (not found or clubs_in(chosen)):
            return chosen
        sites = [*sites_in(home), *found] or [next_free(home)]
        best = max(sites, key=lambda site: (bool(clubs_in(site)), last_changed(site)))
        if best.parent == home:
            best.mkdir(exist_ok=True)
            choose_site(home, best)
        else:
            note_in(home).unlink(missing_ok=True)
        return best
