import re
import ssl

import pytest
import trustme
from django.utils import timezone

from clubs.mail.bulk import recipients_among, write_to
from clubs.mail.outbox import Recipient
from clubs.models import Letter
from clubs.services.members import change_membership
from clubs.services.players import add_players
from jobs.models import Job
from jobs.polling import run_queued

OUTBOX = "/admin/clubs/lantern/outbox/"
ADA, BEN = "ada@example.org", "ben@example.org"


@pytest.fixture
def players(director, club):
    players = add_players(actor=director, club=club, names=["Ada Quill", "Ben Marrow", "Cleo Tansy"])
    change_membership(actor=director, club=club, player=players[0], email=ADA)
    change_membership(actor=director, club=club, player=players[1], email=BEN, language="ru")
    return players


@pytest.fixture
def write(director, club, players):
    def to_everyone(subject="News"):
        people = recipients_among(club.memberships.order_by("pk"))
        write_to(actor=director, club=club, people=people, subject=subject, body="We meet at six.")
        run_queued()

    return to_everyone


def link_in(text):
    return re.search(r"http://testserver(\S+)", text)[1]


def states():
    return list(Letter.objects.values_list("state", flat=True))


def after_the_pause():
    for model in (Letter, Job):
        model.objects.update(due_at=timezone.now())
    run_queued()


@pytest.fixture
def write_many(director, club):
    def to_as_many_as(count):
        people = [Recipient(f"reader{number}@example.org") for number in range(count)]
        write_to(actor=director, club=club, people=people, subject="News", body="We meet at six.")
        run_queued()

    return to_as_many_as


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """One that this computer trusts."""
    made = trustme.CA()
    made.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return made


def certified(authority, name="127.0.0.1", **dates):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name, **dates).configure_cert(context)
    return context
