"""Where a site keeps its data."""

import os
import secrets
import sys
from pathlib import Path

import platformdirs
from filelock import FileLock

from tilehall.windows_data import site_folder


def windows_home() -> Path:
    return Path.home().resolve() / "Tilehall data"


def data_folder() -> Path:
    if chosen := os.environ.get("TILEHALL_DATA"):
        return Path(chosen).expanduser().resolve()
    usual = platformdirs.user_data_path("tilehall", appauthor=False)
    return site_folder(windows_home(), usual.parent) if sys.platform == "win32" else usual


def stored_secret_key() -> str:
    """Return the data folder's key for sessions and forms, making it on first use."""
    path = data_folder() / "secret-key"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Written aside and moved, so that a crash cannot leave an empty key.
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():  # Processes that start together must end with the same key.
                draft = path.with_suffix(".draft")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return path.read_text()
