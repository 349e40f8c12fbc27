"""The other sites that were found on a Windows laptop, where two Pythons each had their own."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from tilehall import windows_data
from tilehall.folders import windows_home


class FoundSite(NamedTuple):
    folder: Path
    clubs: list[str]
    changed_at: datetime
    is_open: bool
    opens_next: bool


def found_sites() -> list[FoundSite]:
    """All that have a club, if one of them is running and there is another."""
    home = windows_home()
    folders = windows_data.sites_in(home)
    if len(folders) < 2 or settings.DATA_FOLDER not in folders:
        return []
    chosen = windows_data.chosen_site(home)
    sites = [
        FoundSite(
            folder=folder,
            clubs=clubs,
            changed_at=datetime.fromtimestamp(windows_data.last_changed(folder), UTC),
            is_open=folder == settings.DATA_FOLDER,
            opens_next=folder == chosen,
        )
        for folder in folders
        if (clubs := windows_data.clubs_in(folder))
    ]
    return sites if len(sites) > 1 else []


def open_next(name: str) -> None:
    for site in found_sites():
        if site.folder.name == name:
            windows_data.choose_site(windows_home(), site.folder)
