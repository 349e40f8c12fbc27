import os
import threading
import time
import webbrowser
from argparse import ArgumentParser, BooleanOptionalAction
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connections
from django.urls import reverse
from filelock import FileLock, Timeout

from clubs.models import User
from clubs.services.accounts import invite_founder, invite_to_sign_in
from jobs.models import Lane
from tilehall.backups.automatic import keep_copying, try_copying
from tilehall.database import migrate_if_needed
from tilehall.demo import demo_director
from tilehall.laptop import running
from tilehall.serving import launcher
from web import phone_switch
from web.addresses import is_loopback

EVERY_NETWORK = "0.0.0.0"
USUAL_PORT = 8000
SPARE_PORTS = 20


def usable_port(host: str, port: int | None, may_move: bool) -> int:
    """Whoever double-clicks cannot choose a port, so they get the next free one."""
    if port is None and may_move:
        for spare in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS):
            with suppress(OSError):
                launcher.check_port(host, spare)
                return spare
    port = USUAL_PORT if port is None else port
    try:
        launcher.check_port(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}. Try another --port.") from None
    return port


def demo_path() -> str:
    return reverse("welcome", args=[invite_to_sign_in(demo_director())])


def sign_in_path() -> str:
    return reverse("opened", args=[running.issue_key()])


def host_for_phones() -> str | None:
    return None if settings.ON_EVERY_NETWORK else next(iter(phone_switch.open_addresses()), None)


def advice_on_phones(host: str, port: int) -> list[str]:
    if is_loopback(host) and not phone_switch.is_on():
        remedy = "choose Phones in the site" if settings.ON_LAPTOP else "start with --venue"
        return [f"Only this computer can reach it. To let phones in, {remedy}."]
    found = phone_switch.open_addresses() if phone_switch.is_on() else [host]
    lines = [f"Phones on this network: http://{address}:{port}/" for address in found]
    return lines or ["This computer is on no network yet, so phones cannot reach it."]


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
        parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}")
        parser.add_argument("--workers", type=int, default=1, help="web processes")
        parser.add_argument("--demo", action="store_true", help="open a separate data folder with an invented club")
        parser.add_argument(
            "--open", dest="opens", action=BooleanOptionalAction, help="open the browser, also if it is running already"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        settings.DATA_FOLDER.mkdir(parents=True, exist_ok=True, mode=0o700)
        if settings.REDIS_URL:
            self.serve(**options | {"opens": False})
            return
        # One launcher to a data folder: its job processes take every running job at their start to be abandoned.
        lock = FileLock(settings.DATA_FOLDER / "serve.lock", timeout=0)
        while True:
            with suppress(Timeout):
                lock.acquire()
                break
            if not options["opens"]:
                raise CommandError(f"Tilehall is already running on the data in {settings.DATA_FOLDER}.")
            if site := running.running_site():
                self.open_running(site, options["demo"])
                return
            time.sleep(launcher.WATCH_SECONDS)  # The other is still starting, or is about to end.
        try:
            self.serve(**options)
        finally:
            lock.release()

    def open_running(self, site: running.Running, demo: bool) -> None:
        path = demo_path() if demo else sign_in_path() if User.objects.exists() else site.set_up_path
        self.stdout.write("Tilehall is running already.")
        self.open_browser(site.address + path)

    def open_browser(self, link: str) -> None:
        self.stdout.write(f"Opening your browser. If it does not open, go to {link}")
        self.stdout.flush()
        webbrowser.open(link)

    def serve(self, *, host: str, port: int | None, workers: int, demo: bool, opens: bool, **options: Any) -> None:
        running.clear_notes()
        if opens:
            self.stdout.write("Starting Tilehall. Leave this window open while you use it.")
        port = usable_port(host, port, may_move=opens)
        try:
            migrate_if_needed()
        except OperationalError as error:
            raise CommandError(f"The database is down or full: {error}") from None
        local = {EVERY_NETWORK: "127.0.0.1", "::": "::1"}.get(host, host)
        is_server = bool(settings.REDIS_URL or settings.SITE_URL or settings.TRUSTED_PROXIES)
        settings.ON_EVERY_NETWORK, settings.ON_LAPTOP = local != host, is_loopback(local) and not is_server
        os.environ["TILEHALL_ON_EVERY_NETWORK"] = str(settings.ON_EVERY_NETWORK)
        os.environ["TILEHALL_ON_LAPTOP"] = str(settings.ON_LAPTOP)
        address = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
        os.environ["TILEHALL_SERVED_AT"] = address
        lines = [f"Tilehall is running at {address}/", f"Its data is in {settings.DATA_FOLDER}"]
        lines += advice_on_phones(host, port)
        # An https site redirects every plain address, so its link must be the public one.
        sign_in_at, first_path = settings.SITE_URL if settings.IS_HTTPS else address, ""
        if demo:
            self.stdout.write("Opening the demo. Its club, people and results are invented.")
            first_path = demo_path()
            lines.append(f"Sign in as the demo's director (works once): {sign_in_at}{first_path}")
        elif key := invite_founder():
            first_path = reverse("welcome", args=[key])
            lines.append(f"Set up your club (works once): {sign_in_at}{first_path}")
        threading.Thread(target=keep_copying, daemon=True).start()
        connections.close_all()

        def announce() -> None:
            if not settings.REDIS_URL:
                running.note_running(running.Running(sign_in_at, first_path))
            self.stdout.write("\n".join(["", *lines, "Press Ctrl+C to stop.", ""]))
            self.stdout.flush()
            if opens:
                self.open_browser(sign_in_at + (first_path or sign_in_path()))

        launcher.serve(
            host=host,
            port=port,
            workers=workers,
            lanes=[] if settings.REDIS_URL else Lane.values,
            address=address,
            announce=announce,
            host_for_phones=host_for_phones,
            stop_file=running.stop_file(),
        )
        running.clear_notes()
        try_copying()
        self.stdout.write("Tilehall has stopped.")
