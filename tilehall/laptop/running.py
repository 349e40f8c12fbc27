"""Notes that the launcher, its web processes and a second launcher leave each other in the data folder."""

import json
import secrets
import time
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

KEY_SECONDS = 10 * 60


class Running(NamedTuple):
    address: str
    set_up_path: str  # Empty if the site had an owner when it started.


def running_file() -> Path:
    return Path(settings.DATA_FOLDER) / "running.json"


def stop_file() -> Path:
    return Path(settings.DATA_FOLDER) / "stop"


def keys_folder() -> Path:
    return Path(settings.DATA_FOLDER) / "laptop-keys"


def note_running(running: Running) -> None:
    draft = running_file().with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_text(json.dumps(running))
    draft.replace(running_file())


def running_site() -> Running | None:
    if stop_file().exists():
        return None  # It would be gone before a browser had opened.
    try:
        return Running(*json.loads(running_file().read_text()))
    except FileNotFoundError:
        return None


def clear_notes() -> None:
    for file in [running_file(), stop_file(), *keys_folder().glob("*")]:
        file.unlink(missing_ok=True)


def issue_key() -> str:
    """Proof of sitting at the laptop: only a program that can write in the data folder can make one."""
    key = secrets.token_hex(20)
    keys_folder().mkdir(exist_ok=True, mode=0o700)
    (keys_folder() / key).touch()
    return key


def use_key(key: str) -> bool:
    for file in keys_folder().glob("*"):
        if secrets.compare_digest(file.name.encode(), key.encode()):
            try:
                age = time.time() - file.stat().st_mtime
                file.unlink()
            except FileNotFoundError:
                return False  # Another request used it first.
            return age < KEY_SECONDS
    return False
