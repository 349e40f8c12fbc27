"""Migrate, then serve the site and run its jobs."""

import os
import sys
import time
from argparse import ArgumentParser, BooleanOptionalAction
from contextlib import suppress
from typing import Any

import django
from django.conf import settings
from filelock import FileLock, Timeout

from tilehall.laptop import running, setting_aside
from tilehall.serving import background
from tilehall.serving.launcher import WATCH_SECONDS, CannotServe, Launcher, check_port
from web import phone_switch
from web.networks import is_loopback

EVERY_NETWORK = "0.0.0.0"
USUAL_PORT = 8000
SPARE_PORTS = 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this computer only)")
    parser.add_argument(
        "--venue", dest="host", action="store_const", const=EVERY_NETWORK, help="let phones on this network in"
    )
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}")
    parser.add_argument("--workers", type=int, default=1, help="web processes")
    parser.add_argument("--demo", action="store_true", help="open a separate data folder with an invented club")
    parser.add_argument(
        "--open", dest="opens", action=BooleanOptionalAction, help="open the browser, also if it is running already"
    )


def usable_port(host: str, port: int | None, may_move: bool) -> int:
    """Whoever double-clicks cannot choose a port, so they get the next free one."""
    if port is None and may_move:
        for spare in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS):
            with suppress(OSError):
                check_port(host, spare)
                return spare
    port = USUAL_PORT if port is None else port
    try:
        check_port(host, port)
    except (OSError, OverflowError) as error:
        raise CannotServe(f"Cannot listen on {host} port {port}: {error}. Try another --port.") from None
    return port


def host_for_phones() -> str | None:
    return None if settings.ON_EVERY_NETWORK else next(iter(phone_switch.open_addresses()), None)


def note_where_served(host: str, port: int) -> None:
    """In the settings, and in the environment from which the other processes read theirs."""
    local = {EVERY_NETWORK: "127.0.0.1", "::": "::1"}.get(host, host)
    is_server = bool(settings.REDIS_URL or settings.SITE_URL or settings.TRUSTED_PROXIES)
    settings.ON_EVERY_NETWORK, settings.ON_LAPTOP = local != host, is_loopback(local) and not is_server
    os.environ["TILEHALL_ON_EVERY_NETWORK"] = str(settings.ON_EVERY_NETWORK)
    os.environ["TILEHALL_ON_LAPTOP"] = str(settings.ON_LAPTOP)
    os.environ["TILEHALL_SERVED_AT"] = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"


def serve(*, host: str, port: int | None, workers: int, demo: bool, opens: bool, **others: Any) -> None:
    running.clear_notes()
    if opens:
        print("Starting Tilehall. Leave this window open while you use it.", flush=True)
    port = usable_port(host, port, may_move=opens)
    note_where_served(host, port)
    if setting_aside.is_possible() and (place := setting_aside.set_aside_if_due()):
        print(f"Your data is set aside in {place}. Choose Restore a backup on the welcome page.", flush=True)
    names = [background.COPIES, *([] if settings.REDIS_URL else background.LANES)]
    launcher = Launcher(host=host, port=port, workers=workers, background=names, demo=demo, opens=opens)
    launcher.serve(host_for_phones, running.stop_file())
    running.clear_notes()
    if launcher.start.is_prepared.is_set():
        background.started(background.copy_once).join()
    print("Tilehall has stopped.")


def open_running(site: running.Running, *, demo: bool) -> None:
    django.setup()
    from tilehall.serving import greeting

    greeting.open_running(site, demo=demo)


def serve_alone(**options: Any) -> None:
    settings.DATA_FOLDER.mkdir(parents=True, exist_ok=True, mode=0o700)
    if settings.REDIS_URL:
        serve(**options | {"opens": False})
        return
    # One launcher to a data folder: its job processes take every running job at their start to be abandoned.
    lock = FileLock(settings.DATA_FOLDER / "serve.lock", timeout=0)
    while True:
        with suppress(Timeout):
            lock.acquire()
            break
        if not options["opens"]:
            raise CannotServe(f"Tilehall is already running on the data in {settings.DATA_FOLDER}.")
        if site := running.running_site():
            open_running(site, demo=options["demo"])
            return
        time.sleep(WATCH_SECONDS)  # The other is still starting, or is about to end.
    try:
        serve(**options)
    finally:
        lock.release()


def main(arguments: list[str]) -> int:
    # The command must see --demo spelt out, to choose the data folder before the settings load.
    parser = ArgumentParser("tilehall serve", description=__doc__, allow_abbrev=False)
    add_arguments(parser)
    try:
        serve_alone(**vars(parser.parse_args(arguments)))
    except CannotServe as error:
        print(error, file=sys.stderr)
        return 1
    return 0
