"""Runs the web server, and beside it the laptop's job processes."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import threading
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from wsgiref.types import WSGIApplication

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

WATCH_SECONDS = 0.25


class WakingEvent(threading.Event):
    """Before Python 3.14, Windows cannot interrupt a wait that has no timeout, so Ctrl+C would go unheard."""

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not super().wait(WATCH_SECONDS):
            pass
        return super().wait(timeout)


def end_with_parent() -> None:
    """Otherwise a killed launcher leaves its children serving, with nothing holding the lock."""
    parent = multiprocessing.parent_process()
    if parent is None:
        return

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def load_site(target: str) -> WSGIApplication:
    end_with_parent()
    from tilehall.wsgi import application

    return application


def work_on_jobs(lane: str) -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the launcher's to handle.
    import django

    django.setup()
    from jobs.polling import poll_for_ever

    poll_for_ever(lane)


def keep_job_process(lane: str) -> None:
    """A process and not a thread: a busy job would otherwise hold up every page."""
    while threading.main_thread().is_alive():
        process = multiprocessing.Process(target=work_on_jobs, args=(lane,), name=f"tilehall-{lane}-jobs", daemon=True)
        process.start()
        multiprocessing.connection.wait([process.sentinel])
        time.sleep(1)


def check_port(host: str, port: int) -> None:
    """Raise OSError if the port is taken. Granian itself would share it with another copy, silently."""
    with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET):
        pass


def when_serving(address: str, then: Callable[[], None]) -> None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        try:
            opener.open(f"{address}/static/tilehall/icon.svg", timeout=5).close()
            break
        except OSError:
            time.sleep(0.1)
    then()


def web_server(host: str, port: int, workers: int) -> MPServer:
    server = MPServer(
        "tilehall.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=4,  # The default is hundreds, which only queue on the database.
        backpressure=4096,
        backlog=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=3,  # A phone's idle connection must not hold up Ctrl+C.
        log_level=LogLevels.error,
    )
    server.main_loop_interrupt = WakingEvent()
    return server


def serve_phones(host: str, port: int, workers: int) -> None:
    end_with_parent()
    web_server(host, port, workers).serve(target_loader=load_site)


def follow_switch(wanted_host: Callable[[], str | None], port: int, workers: int, ending: threading.Event) -> None:
    """Phones have a server of their own on the same port, so the switch never interrupts the director's pages.

    It listens on one address, as not every system lets a server for all addresses share a port with the director's.
    """
    while not ending.wait(WATCH_SECONDS):
        if (host := wanted_host()) is None:
            continue
        process = multiprocessing.get_context("spawn").Process(target=serve_phones, args=(host, port, workers))
        process.start()
        while wanted_host() == host and process.is_alive() and not ending.wait(WATCH_SECONDS):
            pass
        process.terminate()
        process.join()
        ending.wait(1)  # One that cannot start must not be tried again without pause.


def stop_when_asked(server: MPServer, stop_file: Path) -> None:
    while not stop_file.exists():
        time.sleep(WATCH_SECONDS)
    time.sleep(1)  # The page that says so still needs its stylesheet.
    server.signal_handler_interrupt()  # type: ignore[no-untyped-call]


def serve(
    *,
    host: str,
    port: int,
    workers: int,
    lanes: list[str],
    address: str,
    announce: Callable[[], None],
    host_for_phones: Callable[[], str | None],
    stop_file: Path,
) -> None:
    multiprocessing.set_start_method("spawn", force=True)
    server, ending = web_server(host, port, workers), threading.Event()
    for lane in lanes:
        threading.Thread(target=keep_job_process, args=(lane,), daemon=True).start()
    threading.Thread(target=when_serving, args=(address, announce), daemon=True).start()
    threading.Thread(target=stop_when_asked, args=(server, stop_file), daemon=True).start()
    phones = threading.Thread(target=follow_switch, args=(host_for_phones, port, workers, ending))
    phones.start()
    try:
        server.serve(target_loader=load_site)
    finally:
        ending.set()
        phones.join()
