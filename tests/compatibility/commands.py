"""The commands that this version has, each with its options, as their help gives them."""

import contextlib
import io
import re
from importlib import import_module

from django.core.management import BaseCommand, get_commands, load_command_class

from tilehall.cli import FILE_COMMANDS

# Django's own, which the manual sends people to.
STOCK = ("changepassword", "check", "migrate")
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def help_of(command):
    if command not in FILE_COMMANDS:
        return load_command_class(get_commands()[command], command).create_parser("tilehall", command).format_help()
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        import_module(f"tilehall.cli.{command}").main(["--help"])
    return printed.getvalue()


def commands():
    ours = [name for name, app in get_commands().items() if app in ("tilehall", "games")]
    found, djangos = {}, OPTION.findall(BaseCommand().create_parser("tilehall", "any").format_help())
    for command in sorted([*FILE_COMMANDS, *ours, *STOCK]):
        usage = help_of(command)
        found[command] = sorted(set(OPTION.findall(usage)).difference(djangos))
    return found
