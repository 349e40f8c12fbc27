"""So that `tilehall help` lists it. `tilehall serve` itself goes straight to `cli.serve`, without loading Django."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tilehall.cli import serve
from tilehall.serving.launcher import CannotServe


class Command(BaseCommand):
    help = serve.__doc__ or ""
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        serve.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            serve.serve_alone(**options)
        except CannotServe as error:
            raise CommandError(str(error)) from None
