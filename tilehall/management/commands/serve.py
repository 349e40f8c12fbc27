import os
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connections
from django.urls import reverse
from filelock import FileLock, Timeout

from clubs.services.accounts import invite_founder, invite_to_sign_in
from jobs.models import Lane
from tilehall.backups.automatic import keep_copying, try_copying
from tilehall.database import migrate_if_needed
from tilehall.demo import demo_director
from tilehall.serving import launcher
from web.addresses import is_loopback, network_addresses

EVERY_NETWORK = "0.0.0.0"


class Command(BaseCommand):
    help = "Migrate, then serve the site and run its jobs."
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> Any:
        # cli.py must see --demo spelt out, to choose the data folder before the settings load.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **options)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: this computer only)"
        )
        parser.add_argument(
            "--venue", dest="host", action="store_const", const=EVERY_NETWORK, help="let phones on this network in"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="web processes")
        parser.add_argument("--demo", action="store_true", help="open a separate data folder with an invented club")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        settings.DATA_FOLDER.mkdir(parents=True, exist_ok=True, mode=0o700)
        if settings.REDIS_URL:
            self.serve(host, port, workers, demo)
            return
        try:
            # One launcher to a data folder: its job processes take every running job at their start to be abandoned.
            with FileLock(settings.DATA_FOLDER / "serve.lock", timeout=0):
                self.serve(host, port, workers, demo)
        except Timeout:
            raise CommandError(f"Tilehall is already running on the data in {settings.DATA_FOLDER}.") from None

    def serve(self, host: str, port: int, workers: int, demo: bool) -> None:
        try:
            launcher.check_port(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}. Try another --port.") from None
        try:
            migrate_if_needed()
        except OperationalError as error:
            raise CommandError(f"The database is down or full: {error}") from None
        os.environ["TILEHALL_ON_EVERY_NETWORK"] = str(host in (EVERY_NETWORK, "::"))
        local = {EVERY_NETWORK: "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
        lines = [f"Tilehall is running at {address}/", f"Its data is in {settings.DATA_FOLDER}"]
        if local == host and is_loopback(host):
            lines.append("Only this computer can reach it. Start with --venue to let phones in.")
        elif for_phones := ([host] if local == host else network_addresses()):
            lines += [f"Phones on this network: http://{ip}:{port}/" for ip in for_phones]
        else:
            lines.append("This computer is on no network yet, so phones cannot reach it.")
        # An https site redirects every plain address, so its link must be the public one.
        sign_in_at = settings.SITE_URL if settings.IS_HTTPS else address
        if demo:
            self.stdout.write("Opening the demo. Its club, people and results are invented.")
            link = reverse("clubs:welcome", args=[invite_to_sign_in(demo_director())])
            lines.append(f"Sign in as the demo's director (works once): {sign_in_at}{link}")
        elif key := invite_founder():
            lines.append(f"Set up your club (works once): {sign_in_at}{reverse('clubs:welcome', args=[key])}")
        threading.Thread(target=keep_copying, daemon=True).start()
        connections.close_all()

        def announce() -> None:
            self.stdout.write("\n".join(["", *lines, "Press Ctrl+C to stop.", ""]))
            self.stdout.flush()

        lanes = [] if settings.REDIS_URL else Lane.values
        launcher.serve(host=host, port=port, workers=workers, lanes=lanes, address=address, announce=announce)
        try_copying()
