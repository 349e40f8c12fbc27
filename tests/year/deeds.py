"""An action chooses something to do, and gives it back as a deed: a service, its arguments and what it may change."""

import zlib
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Model

from clubs.models import Club, Player
from tournaments.models import Entrant, Kind, Pairing, Round, Tournament

ACTIONS = {}
# No page has one of these as its example.
NAMES = [
    "Anya Sedge",
    "Bram Thistle",
    "Cato Mallow",
    "Dev Okafor",
    "Elif Yarrow",
    "Finn Gorse",
    "Gita Sorrel",
    "Hugo Vetch",
    "Iris Bramble",
    "Jonas Teasel",
    "Kira Lovage",
    "Luca Hyssop",
    "Mina Burdock",
    "Noor Campion",
]
ADDRESSES = [f"{house}@example.org" for house in ("mill", "forge", "school", "manse")]


class NothingToDo(Exception):
    """The action has nothing to work on yet, so another is drawn."""


@dataclass(frozen=True)
class Action:
    choose: object
    weight: float
    theme: str  # Its module. Each year dwells on some themes and leaves others out.
    at_the_venue: bool  # It is done on the laptop too.


def action(weight, *, at_the_venue=False):
    def register(choose):
        ACTIONS[choose.__name__] = Action(choose, weight, choose.__module__.rpartition(".")[2], at_the_venue)
        return choose

    return register


@dataclass
class Effect:
    """What the tally expects of a deed that is not refused. Whatever is not named here must stay as it was."""

    scores: dict = field(default_factory=dict)  # By game. None takes its result away.
    may_score: dict = field(default_factory=dict)  # Likewise, but the result may also stay.
    new_scores: list | None = None  # The pairs of scores that games with no result may get, in either order.
    is_wholesale: bool = False  # It makes up or deletes results by the event, so they are taken as they come.
    pays: dict = field(default_factory=dict)  # By holder, whether they have now paid. Or by event and payer, a sum.
    may_refund: bool = False  # Payments may pass between people, as in a merge.
    reprices: object = None  # The event and the payer whose fee is set.
    overfills: object = None  # The event that a director knowingly fills beyond its places.
    shows: object = None  # The player of whose name more is shown.
    undoes: object = None  # The entry in the log.
    then: object = None  # A further check, given the facts before and after.


class Deed:
    def __init__(self, service, **arguments):
        self.service, self.arguments, self.effect = service, arguments, Effect()

    def expecting(self, **effect):
        self.effect = Effect(**effect)
        return self

    def only_looking(self):
        self.effect = None
        return self

    def carry_out(self):
        self.service(**self.arguments)

    def __str__(self):
        told = {name: f"<{value}>" if isinstance(value, Model) else value for name, value in self.arguments.items()}
        return f"{self.service.__name__}({', '.join(f'{name}={value}' for name, value in told.items())})"

    def rows_are_there(self):
        """A page answers 404 for a row that has gone. For one that has only changed, it may still act on the old."""
        values = [item for value in self.arguments.values() for item in (value if type(value) is list else [value])]
        return all(type(row)._base_manager.filter(pk=row.pk).exists() for row in values if isinstance(row, Model))


class Turn:
    """What an action chooses with."""

    def __init__(self, year, site, dice):
        self.year, self.site, self.dice, self.facts = year, site, dice, site.facts

    def flip(self, chance=0.5):
        return self.dice.random() < chance

    def pick(self, rows):
        """A row with a UUID is picked by a hash, so that leaving out an earlier step seldom changes the choice."""
        if not (rows := list(rows)):
            raise NothingToDo
        if all(isinstance(getattr(row, "pk", row), UUID) for row in rows):
            salt = self.dice.randbytes(4)
            return min(rows, key=lambda row: zlib.adler32(salt) * getattr(row, "pk", row).int % 1_000_003)
        return self.dice.choice(rows)

    def some(self, rows, least, most):
        if len(rows := list(rows)) < least:
            raise NothingToDo
        return self.dice.sample(rows, self.dice.randint(least, min(most, len(rows))))

    def club(self):
        return Club.objects.get(pk=self.pick(self.site.directors))

    def in_club(self, club):
        return {"actor": self.site.directors[club.pk], "club": club}

    def director_of(self, row):
        return self.site.directors[row.club_id]

    def members(self, club):
        return Player.objects.filter(memberships__club=club, memberships__is_erased=False).order_by("pk")

    def member(self, club):
        return self.pick(self.members(club))

    def list_of(self, club, least, most):
        """Names as a director pastes them. One that two members have would bring a question, so it is left out."""
        known = list(self.members(club).values_list("full_name", flat=True))
        return self.some([name for name in NAMES if known.count(name) < 2], least, most)

    def event(self, *kinds, has_begun=None, is_finished=False):
        """Now and then it is an event that the action does not suit, which should be refused."""
        events = {pk: event for pk, event in self.facts.events.items() if event.club in self.site.directors}
        begun = {pairing.event for pairing in self.facts.pairings.values()}
        suited = [
            pk
            for pk, event in events.items()
            if event.kind in (kinds or Kind.values)
            and has_begun in (None, pk in begun)
            and is_finished in (None, bool(event.finished_at))
            and event.whereabouts not in Tournament.AWAY
        ]
        return Tournament.objects.select_related("club").get(pk=self.pick(events if self.flip(0.07) else suited))

    def by(self, event):
        return {"actor": self.director_of(event), "tournament": event}

    def division(self, event):
        return self.pick(event.divisions.all())

    def entrant(self, event, **conditions):
        return self.pick(Entrant.objects.filter(division__tournament=event, **conditions).select_related("division"))

    def pairings(self, event):
        published = Pairing.objects.filter(round__division__tournament=event, round__state__in=Round.PUBLIC_STATES)
        return published.select_related("game", "round").order_by("pk")

    def scores(self):
        """Few enough that ties, and the same scores twice, are common."""
        return tuple(self.dice.choice([300, 350, 400, 420, 650]) for _seat in range(2))
