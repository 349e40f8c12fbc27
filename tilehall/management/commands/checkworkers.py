from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from jobs.heartbeats import heartbeats
from jobs.models import Lane


class Command(BaseCommand):
    help = "Exit with status 1 unless the workers have been heard from lately."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lane", choices=Lane.values, help="check this one only")

    def handle(self, *args: Any, lane: str | None, **options: Any) -> None:
        if silent := [
            heartbeat.lane for heartbeat in heartbeats() if lane in (None, heartbeat.lane) and not heartbeat.is_recent
        ]:
            raise CommandError(f"No worker is taking {' or '.join(silent)} jobs. Check the workers, beat and Redis.")
        self.stdout.write("The workers are alive.")
