"""The `tilehall` command, which is also `manage.py`."""

import importlib
import io
import os
import sys

from tilehall.folders import data_folder

# These only read files, so they run without Django and start quickly. Each is a module here, with a `main`.
FILE_COMMANDS = ("backtest", "checkgame", "pair", "placegame", "rate", "reviewgame", "standings")


def main() -> None:
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name must not crash a console that cannot show it.
    if arguments and arguments[0] in FILE_COMMANDS:
        sys.exit(importlib.import_module(f"tilehall.cli.{arguments[0]}").main(arguments[1:]))
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        # Decided before the settings load, so that invented data can never reach a real database or queue.
        os.environ["TILEHALL_DATA"] = str(data_folder() / "demo")
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tilehall.settings"
    if arguments[:1] == ["serve"]:
        # Every process of this run must use one folder, even if the owner chooses another for the next start.
        os.environ["TILEHALL_DATA"] = str(data_folder())
        sys.exit(importlib.import_module("tilehall.cli.serve").main(arguments[1:]))

    from django.core.management import execute_from_command_line

    execute_from_command_line(["tilehall", *arguments])
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print("\n[files]", *FILE_COMMANDS, sep="\n    ")
