"""How a web process starts. The launcher never loads Django, so migrating and greeting are done here."""

import sys
import threading
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Event, Lock
from wsgiref.types import WSGIApplication

from django.conf import settings

from tilehall.serving.children import load_django, loading_code


def load_site(target: str) -> WSGIApplication:
    load_django()
    # A result gives up the processor at each of its queries, and would wait 5 ms each time for a slow page to yield.
    sys.setswitchinterval(0.0005)
    settings.JOB_URGENT_HERE = not settings.REDIS_URL
    with loading_code():
        from tilehall.wsgi import application

        import_module(settings.ROOT_URLCONF)
    return application


@dataclass(frozen=True, slots=True)
class Start:
    """What the launcher shares with the director's web processes, and with any that later takes the place of one."""

    host: str
    port: int
    demo: bool
    opens: bool
    greeter: Lock  # The first process takes it and keeps it.
    is_prepared: Event
    trouble: Connection  # For the reason why the site cannot start.

    def load(self, target: str) -> WSGIApplication:
        application = load_site(target)
        from django.core.management import CommandError
        from django.db import OperationalError, connections

        from tilehall.serving.patrol import patrol_for_ever

        try:
            self.prepare()
        except CommandError as error:
            self.give_up(str(error))
        except OperationalError as error:
            self.give_up(f"The database is down or full: {error}")
        connections.close_all()
        threading.Thread(target=patrol_for_ever, daemon=True).start()
        return application

    def prepare(self) -> None:
        from tilehall.database import migrate_if_needed
        from tilehall.serving import greeting

        if not self.is_prepared.is_set():
            migrate_if_needed()
        if self.greeter.acquire(block=False):
            path = greeting.first_path(demo=self.demo)
            options = {"host": self.host, "port": self.port, "demo": self.demo, "opens": self.opens}
            threading.Thread(target=greeting.announce, args=[path], kwargs=options, daemon=True).start()
        self.is_prepared.set()

    def give_up(self, reason: str) -> None:
        """Wait to be ended by the launcher, as granian would replace a process that ended by itself."""
        self.trouble.send(reason)
        threading.Event().wait()
