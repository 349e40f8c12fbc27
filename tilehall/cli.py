"""The `tilehall` command, which is also `manage.py`."""

import importlib
import io
import os
import sys

from tilehall import file_commands
from tilehall.folders import data_folder


def main() -> None:
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name must not crash a console that cannot show it.
    if arguments and arguments[0] in file_commands.names():
        sys.exit(importlib.import_module(f"tilehall.file_commands.{arguments[0]}").main(arguments[1:]))
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        # Decided before the settings load, so that invented data can never reach a real database or queue.
        os.environ["TILEHALL_DATA"] = str(data_folder() / "demo")
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tilehall.settings"

    from django.core.management import execute_from_command_line

    execute_from_command_line(["tilehall", *arguments])
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print("\n[files]", *file_commands.names(), sep="\n    ")
