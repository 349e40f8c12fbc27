from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game
from tournaments.models.entrants import Entrant
from tournaments.models.kinds import Trait
from tournaments.models.plans import RoundPlan
from tournaments.models.tournaments import Division, Tournament
from web.texts import Whose, code, personal, title_of


class RoundClock(models.Model):
    """The divisions that start a round together share its clock. It informs, and never decides a result."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="clocks")
    number = models.PositiveSmallIntegerField()
    duration = models.DurationField()
    started_at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True)
    paused_for = models.DurationField(default=timedelta)

    @property
    def ends_at(self) -> datetime:
        """When time is up, not counting a pause that is still going on."""
        return self.started_at + self.paused_for + self.duration

    def seconds_left(self, now: datetime) -> int:
        return max(round((self.ends_at - (self.paused_at or now)).total_seconds()), 0)


class Round(RoundPlan):
    class State(models.TextChoices):
        PLANNED = "planned", _("not paired")
        DRAFT = "draft", _("draft")
        PUBLISHED = "published", _("published")
        PLAYING = "playing", _("playing")
        CLOSED = "closed", _("closed")

    PUBLIC_STATES = (State.PUBLISHED, State.PLAYING, State.CLOSED)

    division = models.ForeignKey(Division, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # As an imported file called it, such as "Final".
    name = title_of(_("Round"), models.CharField(max_length=60, blank=True, default=""))
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    revision = models.PositiveIntegerField(default=0)  # Raised whenever its pairings change.
    paired_from = personal(models.JSONField(null=True))  # The method's input and seed, and what it had to say.
    published_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    clock = models.ForeignKey(RoundClock, models.SET_NULL, null=True, related_name="rounds")
    # If `lag` was raised on the day, to pair without waiting for a slow game: the lag that had been planned.
    planned_lag = models.PositiveSmallIntegerField(null=True, blank=True)
    paired_on_old_result = models.BooleanField(default=False)  # Until the director keeps it or pairs it again.

    TEXTS = Whose(club="division__tournament__club")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["division", "number"], name="one_round_for_a_number")]

    @property
    def title(self) -> str:
        numbered = gettext("Round %(number)s") % {"number": self.number}
        return f"{numbered} · {self.name}" if self.name else numbered

    @property
    def usual_lag(self) -> int:
        """What a copy of the event, or a round added after this one, starts with."""
        return self.lag if self.planned_lag is None else self.planned_lag

    @property
    def is_published(self) -> bool:
        return self.state in self.PUBLIC_STATES

    @property
    def is_in_play(self) -> bool:
        """Published, and waiting for results, whether or not its clock was started."""
        return self.state in (self.State.PUBLISHED, self.State.PLAYING)

    def knocks_out(self, entrant_id: int) -> bool:
        """Whether it is a bracket's round for this entrant. Those below a play-off's cut play on as usual."""
        if self.traits.is_bracket and self.bracket_size and self.paired_from:
            return entrant_id in self.paired_from["situation"]["roster"]
        return self.traits.is_bracket

    @property
    def method_name(self) -> str:
        return str(self.get_method_display())


class PairingQuerySet(models.QuerySet["Pairing"]):
    def open(self) -> Self:
        """Published games that have no result."""
        return self.filter(is_forfeited=False, game__seats__position=0, game__seats__place__isnull=True)


class Pairing(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table = models.PositiveSmallIntegerField()
    why = code(models.JSONField(default=list))  # Clauses, which `explaining` puts into words.
    # In the order of the game's seats. `first` is due to start.
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, models.RESTRICT, null=True, related_name="pairing")  # Made on publishing.
    played_on = models.DateField(null=True)  # In a league, from when a score is first sent.
    is_forfeited = models.BooleanField(default=False)  # Or drawn or void. Each side then has an Unplayed row.
    revision = models.PositiveIntegerField(default=0)  # The round's, when a repair last changed this table.

    objects = PairingQuerySet.as_manager()

    class Meta:
        ordering = ["table"]
        constraints = [
            models.CheckConstraint(condition=~models.Q(first=models.F("second")), name="nobody_plays_themselves"),
            models.UniqueConstraint(fields=["round", "first"], name="first_once_in_a_round"),
            models.UniqueConstraint(fields=["round", "second"], name="second_once_in_a_round"),
            # A draft's game is at table 0 for a moment, while the draft is seated again.
            models.UniqueConstraint(
                fields=["round", "table"], condition=~models.Q(table=0), name="one_game_at_a_table"
            ),
        ]

    @property
    def is_fixture(self) -> bool:
        return Trait.FIXTURES in self.round.division.tournament.traits

    @property
    def title(self) -> str:
        """A fixture's round and table only put the fixtures in order, so it goes by its players."""
        if self.is_fixture:
            return f"{self.first} – {self.second}"
        return gettext("Round %(round)s, table %(table)s") % {"round": self.round.number, "table": self.table}


class Unplayed(models.Model):
    """A round that counts without a game. An entrant with neither this nor a pairing did not play."""

    class Kind(models.TextChoices):
        BYE = "bye", _("bye")
        FORFEIT_WIN = "forfeit_win", _("won by forfeit")
        FORFEIT_LOSS = "forfeit_loss", _("lost by forfeit")
        DRAWN = "drawn", _("not played, counts as a tie")
        VOID = "void", _("not played, does not count")

    round = models.ForeignKey(Round, models.CASCADE, related_name="unplayed")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="unplayed")
    kind = models.CharField(max_length=12, choices=Kind)
    half_wins = models.PositiveSmallIntegerField()
    spread = models.SmallIntegerField()
    # In a league: the fixture was given up because this entrant left, so it is played after all if they come back.
    is_for_leaving = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_outcome_in_a_round"),
            models.CheckConstraint(
                condition=models.Q(kind="drawn", half_wins=1)
                | models.Q(kind="void", half_wins=0, spread=0)
                | models.Q(kind__in=["bye", "forfeit_win", "forfeit_loss"], half_wins__lte=2),
                name="outcome_counts_as_its_kind",
            ),
        ]

    @classmethod
    def scored(cls, tournament: Tournament, round_: Round, entrant_id: int, kind: "Unplayed.Kind") -> "Unplayed":
        half_wins, spread = {
            cls.Kind.BYE: (0, 0) if round_.knocks_out(entrant_id) else (2, tournament.bye_spread),
            cls.Kind.FORFEIT_WIN: (2, tournament.forfeit_spread),
            cls.Kind.FORFEIT_LOSS: (0, -tournament.forfeit_spread),
            cls.Kind.DRAWN: (1, 0),
            cls.Kind.VOID: (0, 0),
        }[kind]
        return cls(round=round_, entrant_id=entrant_id, kind=kind, half_wins=half_wins, spread=spread)
