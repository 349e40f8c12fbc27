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
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels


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


def serve(*, host: str, port: int, workers: int, lanes: list[str], address: str, announce: Callable[[], None]) -> None:
    multiprocessing.set_start_method("spawn", force=True)
    for lane in lanes:
        threading.Thread(target=keep_job_process, args=(lane,), daemon=True).start()
    threading.Thread(target=when_serving, args=(address, announce), daemon=True).start()
    Granian(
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
    ).serve(target_loader=load_site)
