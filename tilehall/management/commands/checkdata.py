import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tilehall.data_check import check_data
from tilehall.database import is_up_to_date


class Command(BaseCommand):
    help = "Check that the site's records agree with each other, and change nothing. Exit with status 1 if any do not."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object a line, and nothing else")

    def handle(self, *args: Any, **options: Any) -> None:
        if not is_up_to_date():
            raise CommandError("There is no data of this version here. Start Tilehall once, and then check again.")
        breaches = check_data()
        for breach in breaches:
            self.stdout.write(json.dumps(breach._asdict()) if options["json"] else ": ".join(breach))
        if breaches:
            raise CommandError(f"Problems found: {len(breaches)}.")
        if not options["json"]:
            self.stdout.write("No problem was found in the data.")
