"""Runs the web server, and beside it the background processes. It never loads Django, so it is small and quick."""

import multiprocessing
import socket
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

from tilehall.serving.background import Background
from tilehall.serving.children import end_with_parent
from tilehall.serving.web_process import Start, load_site

WATCH_SECONDS = 0.25


class CannotServe(Exception):
    """The reason is worded for whoever started the site."""


class WakingEvent(threading.Event):
    """Before Python 3.14, Windows cannot interrupt a wait that has no timeout, so Ctrl+C would go unheard."""

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not super().wait(WATCH_SECONDS):
            pass
        return super().wait(timeout)


def check_port(host: str, port: int) -> None:
    """Raise OSError if the port is taken. Granian itself would share it with another copy, silently."""
    with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET):
        pass


def web_server(host: str, port: int, workers: int) -> MPServer:
    server = MPServer(
        "tilehall.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        # Two for visitors, two for slow work, and two more. The default is hundreds, which only queue on the database.
        blocking_threads=6,
        backpressure=4096,
        backlog=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=3,  # A phone's idle connection must not hold up Ctrl+C.
        log_level=LogLevels.error,
    )
    if sys.platform == "win32":
        server.main_loop_interrupt = WakingEvent()
    return server


def serve_phones(host: str, port: int, workers: int) -> None:
    end_with_parent()
    web_server(host, port, workers).serve(target_loader=load_site)


class PhonesServer:
    """Phones have a server of their own on the same port, so the switch never interrupts the director's pages.

    It listens on one address, as not every system lets a server for all addresses share a port with the director's.
    """

    def __init__(self, port: int, workers: int) -> None:
        self.port = port
        self.workers = workers
        self.host: str | None = None
        self.process: multiprocessing.process.BaseProcess | None = None
        self.paused_until = 0.0

    def follow(self, host: str | None) -> None:
        """Listen on that address from now on, or on none."""
        if self.process and (host != self.host or not self.process.is_alive()):
            self.process.terminate()
            self.process.join()
            self.process = None
            self.paused_until = time.monotonic() + 1  # One that cannot start must not be tried again without pause.
        if host and not self.process and time.monotonic() >= self.paused_until:
            spawning = multiprocessing.get_context("spawn")
            self.host, self.process = host, spawning.Process(target=serve_phones, args=(host, self.port, self.workers))
            self.process.start()


class Launcher:
    def __init__(self, *, host: str, port: int, workers: int, background: list[str], demo: bool, opens: bool) -> None:
        multiprocessing.set_start_method("spawn", force=True)
        self.server = web_server(host, port, workers)
        if opens:
            # Closing the window sends SIGHUP, which granian would take as a request to reload.
            self.server.signal_handler_reload = self.server.signal_handler_interrupt  # type: ignore[method-assign]
        self.phones = PhonesServer(port, workers)
        self.background = Background(background)
        self.trouble: Connection
        self.trouble, tell = multiprocessing.Pipe(duplex=False)
        self.start = Start(host, port, demo, opens, multiprocessing.Lock(), multiprocessing.Event(), tell)
        self.ending = threading.Event()

    def watch(self, host_for_phones: Callable[[], str | None], stop_file: Path) -> None:
        """One thread does all the watching, as each waking costs an idle laptop more than what is looked at."""
        is_prepared = False
        while not stop_file.exists() and not self.trouble.poll():
            try:
                # Remembered, since asking takes a lock that a killed web process could leave held.
                if is_prepared := is_prepared or self.start.is_prepared.is_set():
                    self.background.tend()
                    self.phones.follow(host_for_phones())
            except OSError as error:
                print(f"Could not start a process, and will try again: {error}", file=sys.stderr)
            if self.ending.wait(WATCH_SECONDS):
                return
        time.sleep(1)  # The page that says it has stopped still needs its stylesheet.
        self.server.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    def serve(self, host_for_phones: Callable[[], str | None], stop_file: Path) -> None:
        watcher = threading.Thread(target=self.watch, args=(host_for_phones, stop_file))
        watcher.start()
        try:
            self.server.serve(target_loader=self.start.load)
        finally:
            self.ending.set()
            watcher.join()
            self.phones.follow(None)
            self.background.end()
        if self.trouble.poll():
            raise CannotServe(self.trouble.recv())
