import getpass
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from clubs.models import User
from clubs.services.accounts import appoint_director, issue_token
from tilehall.database import migrate_if_needed
from web.refusals import Refusal


class Command(BaseCommand):
    help = "Make a director, and the club if it is new. The last line printed is an API token."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USER")
        parser.add_argument("--club", required=True, metavar="SLUG")
        parser.add_argument("--club-name", default="", help="the name of a new club (default: from its slug)")
        parser.add_argument("--no-input", action="store_true", help="set no password; changepassword sets one later")

    def handle(self, *args: Any, username: str, club: str, club_name: str, no_input: bool, **options: Any) -> None:
        migrate_if_needed()
        password = None if no_input or User.objects.filter(username=username).exists() else self.ask_password()
        try:
            user, directed = appoint_director(username=username, password=password, slug=club, club_name=club_name)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        self.stdout.write(f"{user.username} directs {directed.name}. Keep this API token; it is not shown again:")
        self.stdout.write(issue_token(user=user, name="createdirector"))

    def ask_password(self) -> str:
        try:
            password, again = getpass.getpass(), getpass.getpass("Password (again): ")
        except EOFError:
            raise CommandError("No password was typed. Use --no-input to set none.") from None
        if password != again:
            raise CommandError("The two passwords differ.")
        return password
