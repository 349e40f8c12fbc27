from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from clubs.models import Club
from games.services.words import download_wordnik, store_list
from web.refusals import Refusal


class Command(BaseCommand):
    help = "Download the open Wordnik list of English words for a club, and verify its checksum."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--club", required=True, metavar="SLUG")

    def handle(self, *args: Any, **options: Any) -> None:
        club = Club.objects.filter(slug=options["club"]).first()
        if club is None:
            raise CommandError(f"There is no club called {options['club']}.")
        try:
            words = download_wordnik(club)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        store_list(None, words)
        self.stdout.write(f"{words.name}: {words.size:,} words.")
