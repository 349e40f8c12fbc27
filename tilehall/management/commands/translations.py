import contextlib
import re
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.commands import makemessages

from tilehall import catalogues

NOT_PRODUCT = ["tests", "benchmarks", "docs", "packaging", "dist"]


class SortedMessages(makemessages.Command):
    """Sorted and without dates or line numbers, a catalogue changes only when a string does."""

    msgmerge_options = [*makemessages.Command.msgmerge_options, "--sort-output", "--no-fuzzy-matching"]


class Command(BaseCommand):
    help = "Bring the catalogues in tilehall/locale up to date with the code."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing, and fail on any faulty string")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = settings.LOCALE_PATHS[0]
        before = {path: path.read_bytes() for path in catalogues.catalogues_in(folder)}
        codes = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        tidily = {"no_location": True, "no_obsolete": True, "no_wrap": True, "verbosity": 0}
        with contextlib.chdir(folder.parents[1]):
            call_command(SortedMessages(), locale=codes, ignore=NOT_PRODUCT, **tidily)
        faults = []
        for path, old in before.items():
            code = path.parents[1].name
            path.write_bytes(re.sub(rb'"POT-Creation-Date.*\n', b"", path.read_bytes()))
            faults += [f"{code}: {fault}" for fault in catalogues.faults(path)]
            if options["check"] and path.read_bytes() != old:
                faults.append(f"{code}: the catalogue is out of date")
                path.write_bytes(old)
        self.stdout.write("\n".join([*faults, f"Strings to mend: {len(faults)}"]))
        if options["check"] and faults:
            raise CommandError("Run `python manage.py translations`, then mend the strings above.")
