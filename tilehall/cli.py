"""The `tilehall` command, which is also `manage.py`."""

import os
import sys

from tilehall.folders import data_folder


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        # Decided before the settings load, so that invented data can never reach a real database or queue.
        os.environ["TILEHALL_DATA"] = str(data_folder() / "demo")
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tilehall.settings"

    from django.core.management import execute_from_command_line

    execute_from_command_line(["tilehall", *arguments])
