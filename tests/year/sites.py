"""One of the year's two sites, with what the simulation knows of it."""

from contextlib import nullcontext

from django.db.models import IntegerField

from clubs.invariants import all_breaches
from clubs.models import AuditEntry, Letter
from jobs.models import Job
from jobs.polling import run_queued
from tests.year.comparing import compare_career, compare_event, whose_games_changed
from tests.year.facts import VERSIONS, Facts
from tests.year.tally import Tally
from web.prepared import Prepared

LATEST_ENTRIES = Prepared(lambda: AuditEntry.objects.order_by("-pk").values_list("pk", flat=True)[:40])
JOBS = Prepared(lambda: Job.objects.exclude(state=Job.State.DONE).order_by().values_list("state", "kind", "error"))
LETTERS_AFTER = Prepared(lambda pk: Letter.objects.filter(pk__gt=pk).values_list("pk", "club", "body"), IntegerField)
CAREERS_IN_A_STEP = 2


class Site:
    def __init__(self, name, directors, database=None, home=None):
        self.name, self.directors = name, directors  # By the id of the club.
        self.home = home  # Of a laptop, which shows each name as its home does.
        self.entered = database or nullcontext()  # Within it, everything happens in this site's database.
        self.tally = Tally()
        self.last_change = None  # The entries in the log that it made, and the facts before it.
        with self.entered:
            self.take_as_found()

    def take_as_found(self):
        self.facts, self.versions = Facts.read(), dict(VERSIONS())
        self.latest_entry = max(LATEST_ENTRIES(), default=0)
        self.latest_letter = max((pk for pk, _club, _body in LETTERS_AFTER(0)), default=0)
        self.tally.scores = dict(self.facts.scores)
        for pk, player in self.facts.players.items():
            self.tally.bearers[player.full_name].add(pk)

    def run_jobs(self):
        if any(state == Job.State.QUEUED for state, _kind, _error in JOBS()):
            run_queued()

    def check_unchanged(self):
        facts = Facts.read()
        assert facts == self.facts, f"Nothing should have changed: {self.facts.differences(facts)}"

    def check(self, effect):
        before, after = self.facts, Facts.read()
        assert not (breaches := all_breaches()), breaches
        entries = [pk for pk in LATEST_ENTRIES() if pk > self.latest_entry]
        self.tally.at_home = self.home.facts.players if self.home else {}
        self.tally.follow(effect, before, after, entries)
        if effect.then:
            effect.then(before, after)
        self.check_told(before, after)
        self.check_letters(after)
        was, versions = before.by_event(), dict(VERSIONS())
        for pk, now in after.by_event().items():
            if now != was.get(pk):
                assert versions[pk] > self.versions.get(pk, -1), f"No screen was told of: {before.differences(after)}"
                compare_event(after, pk)
        club, director = next(iter(self.directors.items()), (None, None))
        for player in whose_games_changed(before, after)[:CAREERS_IN_A_STEP] if self.name == "home" else ():
            compare_career(after, player, club, director)
        if entries or after != before:
            self.last_change = entries, before
        self.facts, self.versions, self.latest_entry = after, versions, max([self.latest_entry, *entries])

    def check_told(self, before, after):
        """A waiting entry that gets a place is written to."""
        for pk, row in after.sign_ups.items():
            was_waiting = getattr(before.sign_ups.get(pk), "state", "") == "waiting"
            if was_waiting and row.state == "placed" and row.email and not row.player:
                assert LETTERS_AFTER(self.latest_letter), f"Entry {pk} was not told of its place"

    def check_letters(self, facts):
        for pk, club, body in LETTERS_AFTER(self.latest_letter):
            assert not [text for text in self.tally.masked_in(facts, club, ()) if text in body], (
                f"A letter says: {body}"
            )
            self.latest_letter = max(pk, self.latest_letter)
