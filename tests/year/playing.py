"""Playing one year, and finding the fewest steps that show a failure."""

import logging
import random
import traceback
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db import connection, transaction

from clubs.services.accounts import appoint_director
from clubs.services.players import add_players
from ratings.services.associations import invite_to_association
from ratings.services.joining import join_association
from tests.year import actions  # noqa: F401 - importing them lists them
from tests.year.backups import go_back_to, take_backup
from tests.year.chance import NEW_YEAR
from tests.year.deeds import ACTIONS, ADDRESSES, NAMES, Deed, Effect, NothingToDo, Turn
from tests.year.sites import Site
from web.questions import Question
from web.refusals import Refusal

ALWAYS = {"events", "passing"}  # The themes that no year leaves out.
MANNERS = {"plainly": 82, "twice": 5, "from a stale page": 10, "by a stranger": 3}
STALE_FOR = 6  # Steps, at most.


class Step(NamedTuple):
    action: str
    seed: int
    manner: str
    at_the_venue: bool


class Failure(NamedTuple):
    kind: str  # Where it was raised. A shorter year shows the same failure if this is the same.
    report: str
    steps: list
    told: list


class Errors(logging.Handler):
    """A job catches its own exceptions, and only logs them."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.raised = []

    def emit(self, record):
        self.raised.append(record.exc_info[1] if record.exc_info else AssertionError(record.getMessage()))


class Year:
    def __init__(self, stage):
        self.chance, self.network, self.laptop, self.seen = stage.chance, stage.network, stage.laptop, stage.seen
        self.errors = stage.errors
        self.steps, self.told, self.stale, self.backup = [], [], [], None
        self.home = Site("home", {club.pk: director for director, club in stage.clubs})
        self.venue = Site("venue", {}, self.laptop, self.home)
        self.association, self.stranger = stage.clubs[0][1], stage.stranger

    def take(self, step):
        """Raises NothingToDo, having done nothing, if the step's action has nothing to work on."""
        site = self.venue if step.at_the_venue else self.home
        self.chance.begin_step(step.seed)
        with site.entered:
            deed = ACTIONS[step.action].choose(Turn(self, site, random.Random(step.seed)))
        self.steps.append(step)
        self.chance.now += timedelta(minutes=4)
        if step.manner == "from a stale page":
            self.stale.append((len(self.steps) + 1 + step.seed % STALE_FOR, site, step.action, deed))
        if step.manner == "by a stranger" and deed.arguments.get("actor") and site is self.home:
            self.try_as_stranger(deed)
        is_put_off = step.manner == "from a stale page" and step.seed % 3  # The rest are sent now, and again later.
        for _press in range(0 if is_put_off else 2 if step.manner == "twice" else 1):
            self.carry_out(site, step.action, deed)
        for put_off in [put_off for put_off in self.stale if put_off[0] <= len(self.steps)]:
            if put_off in self.stale:
                self.stale.remove(put_off)
                self.carry_out(*put_off[1:], how="from a stale page, ")

    def try_as_stranger(self, deed):
        self.told.append(f"by a stranger, {deed}")
        try:
            Deed(deed.service, **deed.arguments | {"actor": self.stranger}).carry_out()
        except (Refusal, Question):
            self.seen["refused to a stranger"] += 1
        self.home.check_unchanged()

    def carry_out(self, site, name, deed, how=""):
        with site.entered:
            if how and not deed.rows_are_there():
                return
            self.told.append(f"{self.chance.now:%d %b}, {site.name}: {how}{deed}")
            try:
                deed.carry_out()
            except (Refusal, Question) as refusal:
                self.told[-1] += f" -> {refusal.detail}"
                self.seen[name, "refused"] += 1
                site.check_unchanged()
                return
            self.seen[name, "done"] += 1
            if deed.effect is not None:
                site.run_jobs()
                self.raise_logged()
                site.check(deed.effect)
        if site is self.venue:
            self.home.run_jobs()
            self.home.check(Effect(is_wholesale=True, may_refund=True))
        self.raise_logged()

    def raise_logged(self):
        if self.errors.raised:
            raise self.errors.raised[0]


def drawn_steps(seed, year):
    """Without end. Each year has its own mix of themes, since a fault may need many steps of one kind."""
    dice = random.Random(seed)
    themes = sorted({action.theme for action in ACTIONS.values()})
    stress = {theme: 1 if theme in ALWAYS else dice.choice([0, 0.5, 1, 1, 3]) for theme in themes}
    weights = [action.weight * stress[action.theme] for action in ACTIONS.values()]
    while True:
        [name], [manner] = dice.choices(list(ACTIONS), weights), dice.choices(list(MANNERS), list(MANNERS.values()))
        is_lent = any(event.whereabouts == "borrowed" for event in year.venue.facts.events.values())
        yield Step(name, dice.getrandbits(40), manner, ACTIONS[name].at_the_venue and dice.random() < 0.5 and is_lent)


class Stage:
    """An association with two clubs that share some names and addresses, and a laptop. Every year starts from here."""

    def __init__(self, chance, network, laptop):
        self.chance, self.network, self.laptop = chance, network, laptop
        self.seen, self.errors = Counter(), Errors()
        self.clubs = [appoint_director(username=slug, password=None, slug=slug) for slug in ("county", "mill", "quay")]
        self.stranger = appoint_director(username="stranger", password=None, slug="elsewhere")[0]
        (officer, county), *clubs = self.clubs
        for (director, club), names in zip(clubs, (NAMES[:7], NAMES[5:11]), strict=True):
            details = [{"email": ADDRESSES[at % len(ADDRESSES)]} for at in range(len(names))]
            add_players(actor=director, club=club, names=names, details=details)
            invite_to_association(actor=officer, association=county, slug=club.slug)
        join_association(actor=clubs[0][0], club=clubs[0][1], association=county)
        self.start = take_backup()

    @contextmanager
    def new_year(self):
        self.chance.now, self.network.is_up, self.network.loses_answers = NEW_YEAR, True, False
        for leftover in (self.errors.raised, self.network.sent, self.laptop.contacts):
            leftover.clear()
        if connection.vendor == "postgresql":
            go_back_to(self.start)  # Rolling back leaves its ids where they were.
        on_the_laptop = transaction.atomic()
        with self.laptop:
            on_the_laptop.__enter__()
        logging.getLogger("jobs").addHandler(self.errors)
        try:
            with transaction.atomic():
                yield Year(self)
                transaction.set_rollback(True)
        finally:
            logging.getLogger("jobs").removeHandler(self.errors)
            with self.laptop:
                transaction.set_rollback(True)
                on_the_laptop.__exit__(None, None, None)

    def play(self, steps_of, length):
        """Return the failure, if there is one. `steps_of` is given the year."""
        with self.new_year() as year:
            step = None
            try:
                for step in steps_of(year):
                    try:
                        year.take(step)
                    except NothingToDo:
                        continue
                    if len(year.steps) == length:
                        break
                connection.check_constraints()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                steps = year.steps if year.steps[-1:] == [step] else [*year.steps, step]
                report = "".join(traceback.format_exception(error, limit=-8))
                return Failure(f"{type(error).__name__} in {place.name}", report, steps, year.told)
        return None

    def play_seed(self, seed, length):
        return self.play(lambda year: drawn_steps(seed, year), length)

    def shrink(self, failure):
        """Leave out ever smaller runs of steps, for as long as the same failure shows."""
        size = len(failure.steps)
        while size > 1:
            size, end = (size + 1) // 2, len(failure.steps) - 1
            while end > 0:
                fewer = failure.steps[: max(end - size, 0)] + failure.steps[end:]
                if (again := self.play(lambda year, fewer=fewer: fewer, None)) and again.kind == failure.kind:
                    failure = again
                end = min(end - size, len(failure.steps) - 1)
        return failure


def report_of(seed, failure):
    steps = [f"  {line}" for line in failure.told]
    return "\n".join([f"Seed {seed} fails with {failure.kind}, after these steps:", *steps, failure.report])
