"""Two sites in one process. The test database is the home's, and a laptop puts a SQLite file in its place."""

import io
import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.test import Client

from clubs.services.accounts import appoint_director
from jobs.models import Job
from jobs.polling import run_queued
from tests.events import Event
from tournaments.models import Tournament
from venue.copies.envelope import seal, unseal
from venue.services import exchanging
from venue.services.borrowing import request_borrowing
from venue.services.lending import link_path, offer_event
from web.refusals import Conflict


@contextmanager
def using(database):
    before, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = before


class Network:
    """Carries a laptop's calls to the home's own view."""

    def __init__(self):
        self.home, self.is_up, self.loses_answers, self.sent = connections["default"], True, False, []

    def post(self, link, body):
        with using(self.home):
            # The type is given twice, as the test client leaves it out for an empty body.
            headers = {"Accept": "application/json", "Content-Type": "application/gzip"}
            return Client().post(urlsplit(link).path, body, "application/gzip", headers=headers)

    def call(self, line, message):
        if self.is_up:
            self.sent.append(json.loads(json.dumps(message)))
            reply = self.post(line.link, seal(message))
        if not self.is_up or self.loses_answers:
            raise Conflict("unreachable", "No network.")
        if reply.status_code != 200:
            raise Conflict(**reply.json())
        return unseal(io.BytesIO(reply.content))

    @property
    def copies(self):
        return [message for message in self.sent if message.get("copy")]


class Laptop:
    """Within `with laptop:`, everything happens in its database."""

    def __init__(self, path):
        options = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}, "CONN_HEALTH_CHECKS": False}
        self.database, self.contacts = DatabaseWrapper(connections["default"].settings_dict | options), {}
        with self:
            self.owner, self.club = appoint_director(username="owner", password=None, slug="kitchen")
            # So that no id is the same on both sites by chance.
            Event(self.owner, self.club, 5, name="Own Open").play(1)

    def __enter__(self):
        self.before, connections["default"] = connections["default"], self.database
        self.others, exchanging.CONTACTS = exchanging.CONTACTS, self.contacts
        return self

    def __exit__(self, *error):
        connections["default"], exchanging.CONTACTS = self.before, self.others

    def exchange(self, times=3):
        with self:
            for _time in range(times):
                Job.objects.filter(state="queued").update(due_at=None)
                run_queued()

    def join(self, link):
        with self:
            job = request_borrowing(actor=self.owner, link=link)
            run_queued()
            job.refresh_from_db()
            return job

    def view_of(self, event):
        """The same `Event`, to be driven here."""
        here = object.__new__(Event)
        with self:
            here.tournament = Tournament.objects.get(pk=event.tournament.pk)
            here.director, here.club, here.division = (
                self.owner,
                here.tournament.club,
                here.tournament.divisions.first(),
            )
        here.by = {"actor": self.owner, "tournament": here.tournament}
        return here

    def borrow(self, event):
        job = self.join(link_to(offer_event(**event.by)))
        assert job.state == "done", job.error
        return self.view_of(event)


def link_to(loan):
    return f"https://home.example{link_path(loan)}"
