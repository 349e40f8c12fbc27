"""Two connections at once on PostgreSQL. Each race also runs with the locks off, and must then go wrong."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import IntegrityError, OperationalError, connection
from django.db.models import QuerySet

from clubs.links import Signer
from clubs.privacy.services import erase_person
from clubs.services.merging import merge_players
from clubs.services.players import add_players
from games.services import results
from games.services.results import Outcome, record_result
from tournaments.changes import door
from tournaments.entries.services import entering, waiting_list
from tournaments.entries.services.entering import sign_up
from tournaments.rounds.queries.attention import claimed_tables, paired_on_old_results
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services import publishing
from tournaments.rounds.services.phones import claim_result
from tournaments.setup.services import entrants
from web.refusals import Conflict

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture(params=[True, False], ids=["locked", "control without locks"])
def locks(request, monkeypatch):
    if not request.param:
        monkeypatch.setattr(QuerySet, "select_for_update", lambda self, **options: self)
        monkeypatch.setattr("clubs.locks.take_advisory_lock", lambda *arguments: None)
        for prepared in (door.LOCKED, results.LOCKED):
            monkeypatch.setattr(prepared, "by_vendor", {})  # It was compiled with its lock.
    return request.param


@pytest.fixture
def race(monkeypatch):
    """Hold `first` just after it calls `name`, run `second` as far as it can get, then let both finish."""

    def run(module, name, first, second):
        held, release, original = threading.Event(), threading.Event(), getattr(module, name)

        def pausing(*args, **options):
            value = original(*args, **options)
            if not held.is_set():
                held.set()
                assert release.wait(30)
            return value

        def outcome(work):
            try:
                work()
                return "saved"
            except Conflict:
                return "refused"
            except (IntegrityError, OperationalError):
                return "crashed"
            finally:
                connection.close()

        def is_waiting_for_a_lock():
            with connection.cursor() as cursor:
                cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
                return cursor.fetchone()[0]

        monkeypatch.setattr(module, name, pausing)
        with ThreadPoolExecutor(2) as pool:
            one = pool.submit(outcome, first)
            assert held.wait(30)
            other = pool.submit(outcome, second)
            while not other.done() and not is_waiting_for_a_lock():
                with suppress(TimeoutError):
                    other.result(0.01)
            release.set()
            return one.result(), other.result()

    return run


def desk(open_, pairing, *scores):
    return lambda: record_result(
        actor=open_.director, game=pairing.game, outcome=Outcome.by_score(scores), seen_revision=0
    )


def test_two_desks(event, locks, race):
    open_ = event(2)
    open_.open(1)
    [pairing] = open_.pairings(1)
    outcomes = race(results, "SEATS", desk(open_, pairing, 412, 388), desk(open_, pairing, 421, 388))
    assert (outcomes == ("saved", "refused")) == locks


def test_the_desk_against_a_phone(event, locks, race):
    open_ = event(2, accepts_one_claim=True)
    open_.open(1)
    [pairing] = open_.pairings(1)

    def phone():
        claim_result(entrant=pairing.first, pairing_id=pairing.pk, score=421, against=388)

    outcomes = race(results, "SEATS", desk(open_, pairing, 412, 388), phone)
    disputes = [table.is_dispute for table in claimed_tables(Floor(open_.tournament))]
    assert ((outcomes, disputes) == (("saved", "saved"), [True])) == locks


def test_a_correction_against_publishing_the_next_round(event, locks, race):
    open_ = event(4)
    open_.play(1)
    open_.pair(2)
    draft = open_.rounds(2)
    race(
        publishing,
        "is_out_of_date",
        lambda: publishing.publish_rounds(**open_.by, rounds=draft),
        lambda: open_.report(1, A=300, C=400, reason="Swapped"),
    )
    assert open_.round(2).state == "published"
    assert (paired_on_old_results(Floor(open_.tournament)) == draft) == locks


def test_two_entries_for_the_last_place(event, locks, race):
    tournament = event(2, takes_sign_ups=True, places=3).tournament
    Signer()  # Its key is made on first use, and the second entry would wait for that instead.

    def enter(name):
        return lambda: sign_up(tournament=tournament, name=name)

    outcomes = race(waiting_list, "free_places", enter("Ada Quill"), enter("Ben Marrow"))
    states = list(tournament.sign_ups.values_list("state", flat=True))
    if locks:
        assert (outcomes, states) == (("saved", "saved"), ["placed", "waiting"])
    else:  # The door still keeps the limit, but Ada loses her turn.
        assert (outcomes, states) == (("refused", "saved"), ["placed"])


def test_an_entry_beside_a_merge_never_points_at_the_duplicate(event, locks, race):
    open_ = event(2)
    by = {"actor": open_.director, "club": open_.club}
    keep, drop = add_players(**by, names=["Ada Quill", "Ada Quil"])
    race(
        entrants,
        "current_ratings",
        lambda: entrants.enter_players(actor=open_.director, division=open_.division, entries=[entrants.Entry(drop)]),
        lambda: merge_players(**by, keep=keep, drop=drop),
    )
    assert ((keep.entries.count(), drop.entries.count()) == (1, 0)) == locks


def test_an_entry_beside_an_erasure_keeps_no_name(event, locks, race):
    open_ = event(2, takes_sign_ups=True)
    by = {"actor": open_.director, "club": open_.club}
    [ada] = add_players(**by, names=["Ada Quill"])
    Signer()
    race(
        entering,
        "checked_choices",
        lambda: entering.sign_up_member(tournament=open_.tournament, member=ada.memberships.get()),
        lambda: erase_person(**by, player=ada),
    )
    assert (not open_.tournament.sign_ups.filter(name="Ada Quill").exists()) == locks
