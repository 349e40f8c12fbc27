import shutil
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import to_locale

from tilehall import catalogues


class Command(BaseCommand):
    help = "Bring the catalogues in tilehall/locale up to date with the code."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing, and fail on any faulty string")

    def handle(self, *args: Any, **options: Any) -> None:
        if not shutil.which("xgettext"):
            raise CommandError("Finding the strings needs GNU gettext.")
        folder = settings.LOCALE_PATHS[0]
        codes = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        paths = {code: folder / to_locale(code) / "LC_MESSAGES" / "django.po" for code in codes}
        if missing := [path for path in paths.values() if not path.exists()]:
            raise CommandError(f"There is no {missing[0]}. See docs/languages.md.")
        strings, count = catalogues.extract(folder.parents[1]), 0
        for code, path in paths.items():
            if not options["check"]:
                catalogues.update(path, strings)
            faults = list(catalogues.faults(path, strings))
            count += len(faults)
            for fault in faults if options["check"] else ():
                self.stdout.write(f"{code}: {fault}")
            self.stdout.write(f"{code}: {len(strings)} strings, {len(faults)} to mend")
        if options["check"] and count:
            raise CommandError("Run `python manage.py translations`, then mend the strings above.")
