"""The processes that run jobs and make copies. Each is started when its bell rings, and ends when it has been idle.

They are processes and not threads, because a busy thread would hold up every page.
"""

import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from jobs import bells
from tilehall.serving.children import load_django

COPIES = "copies"
LANES = ("urgent", "ordinary")  # `jobs.models.Lane`, which the launcher cannot import without loading Django.
PAUSE_SECONDS = 1  # One that cannot start must not be tried again without pause.


def work(name: str) -> None:
    load_django()
    bells.answer(name)
    if name == COPIES:
        from tilehall.backups.automatic import copy_until_idle

        copy_until_idle()
    else:
        from jobs.polling import work_until_idle
        from tilehall import celery  # noqa: F401

        work_until_idle(name)


def copy_once() -> None:
    load_django()
    from tilehall.backups.automatic import try_copying
    from tilehall.backups.second_folder import second_folder

    if not try_copying():
        print("No last backup could be made. Your latest changes are on this computer only.", flush=True)
    elif (second := second_folder()) and not second.is_current:
        print(f"The last backup is on this computer only. It could not be copied to {second.path}", flush=True)


def started(target: Callable[..., None], *arguments: str) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=target, args=arguments, daemon=True)
    process.start()
    return process


class Background:
    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.processes: dict[str, BaseProcess] = {}
        self.paused_until = dict.fromkeys(names, 0.0)
        for name in names:
            bells.answer(name)  # Left from an earlier run. The web process rings again for any work that is left too.

    def tend(self) -> None:
        """Start those that are asked for, and replace any that was killed."""
        for name, process in list(self.processes.items()):
            if process.exitcode is not None:
                del self.processes[name]
                if process.exitcode:
                    bells.ring(name)
                    self.paused_until[name] = time.monotonic() + PAUSE_SECONDS
        for name in bells.ringing():
            if name in self.names and name not in self.processes and time.monotonic() >= self.paused_until[name]:
                self.processes[name] = started(work, name)

    def end(self) -> None:
        for process in self.processes.values():
            process.terminate()
            process.join()
