import uuid
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Viewer
from games.models import FrozenRules
from ratings.models import NationalList, Pool
from tournaments.models.kinds import TRAITS, Kind, Trait, kinds_with
from tournaments.models.plans import PairingRules
from web.texts import Whose, code, free_text, title_of

PUBLISHED = ("published", "playing", "closed")  # `Round.PUBLIC_STATES`, whose module imports this one.


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def public(self) -> Self:
        return self.filter(is_public=True, club__is_public=True)

    def staffed_by(self, viewer: Viewer) -> Self:
        return self.filter(club__in=Club.objects.staffed_by(viewer))

    def visible_to(self, viewer: Viewer) -> Self:
        return self.public() | self.staffed_by(viewer) if viewer.is_authenticated else self.public()

    def having(self, trait: Trait) -> Self:
        return self.filter(kind__in=kinds_with(trait))

    def with_most_rounds(self) -> Self:
        divisions = Division.objects.filter(tournament=models.OuterRef("pk"), rounds__isnull=False)
        last = divisions.order_by("-rounds__number").values("rounds__number")[:1]
        return self.annotate(most_rounds=Coalesce(models.Subquery(last), 0))

    def under_way(self) -> Self:
        published = Division.objects.filter(tournament=models.OuterRef("pk"), rounds__published_at__isnull=False)
        return self.filter(models.Exists(published), finished_at=None)


class Tournament(models.Model):
    class Whereabouts(models.TextChoices):
        """An event has one writer at a time. The `venue` app moves it."""

        HERE = ""
        LENT = "lent"  # A laptop runs it, and this site shows the laptop's copies.
        BORROWED = "borrowed"  # It is run here, and shown and rated at its home.
        GIVEN_BACK = "given_back"  # What is left here after that.

    class Accepts(models.TextChoices):
        """Which entries need no director."""

        NONE = "", _("None: I accept each entry")
        MEMBERS = "members", _("Members, when the name and the address are both theirs")
        ALL = "all", _("Those members, and newcomers whose name is like nobody's")

    AWAY = (Whereabouts.LENT, Whereabouts.GIVEN_BACK)
    # These settings change no result. One is decided as prizes are read out, and the others may hold a hidden name.
    OPEN_AFTER_THE_FINISH = frozenset({"one_prize_each", "venue", "about", "how_to_pay", "prize_notes", "contact"})

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.TOURNAMENT)
    name = title_of(_("Tournament"), models.CharField(max_length=200))
    starts_on = models.DateField()
    ends_on = models.DateField(null=True)  # With none, the timetable says; see `last_day`.
    venue = free_text(_("The event's page"), models.CharField(max_length=200, blank=True))
    about = free_text(_("The event's page"), models.TextField(blank=True))
    how_to_pay = free_text(_("The event's page"), models.TextField(blank=True))
    prize_notes = free_text(_("The event's page"), models.TextField(blank=True))
    contact = free_text(_("The event's page"), models.CharField(max_length=200, blank=True))
    places = models.PositiveSmallIntegerField(null=True)  # With none, there is room for everyone.
    extra_places = models.PositiveSmallIntegerField(default=0)  # How far a director has knowingly gone over `places`.
    most_waiting = models.PositiveSmallIntegerField(null=True)  # With none, the waiting list has no limit.
    accepts = models.CharField(max_length=10, choices=Accepts, blank=True, default="")
    entries_close_on = models.DateField(null=True)  # The last day on which they are taken.
    # Each has a `name`, an `amount`, and a last day, `until`, or null.
    fee_tiers = title_of(_("Fee"), models.JSONField(default=list))
    # Each has a `text`, its `choices` if any, and `is_required`.
    questions = free_text(_("The event's page"), models.JSONField(default=list))
    teams = title_of(_("Team"), models.JSONField(default=list))  # The names to pick from, here and below.
    categories = title_of(_("Category"), models.JSONField(default=list))
    is_junior = models.BooleanField(default=False)
    is_public = models.BooleanField(default=True)
    takes_sign_ups = models.BooleanField(default=False)
    is_rated = models.BooleanField(default=True)
    pool = models.ForeignKey(Pool, models.SET_NULL, null=True, related_name="+")  # None is the club's main one.
    seed_list = models.ForeignKey(NationalList, models.SET_NULL, null=True, related_name="+")
    rules = models.ForeignKey(FrozenRules, models.PROTECT, related_name="+")
    round_minutes = models.PositiveSmallIntegerField(default=50)
    bye_spread = models.PositiveSmallIntegerField(default=50)
    forfeit_spread = models.PositiveSmallIntegerField(default=50)
    tables_out_of_use = code(models.JSONField(default=list))
    spread_caps = code(models.JSONField(default=list))  # By round; the last one repeats.
    accepts_one_claim = models.BooleanField(default=False)
    one_prize_each = models.BooleanField(default=False)
    entry_fee = models.DecimalField(max_digits=11, decimal_places=2, default=0)
    slot_minutes = models.PositiveSmallIntegerField(default=65)  # Games outlast their playing time.
    timetable = code(models.JSONField(default=dict))  # The rounds whose time is fixed; see `time_of`.
    announcement = free_text(_("Announcement"), models.TextField(blank=True))
    # In a rehearsal: the ids of the players who were invented for it. They go when it is deleted.
    added_players = code(models.JSONField(default=list))
    printed_address = code(models.CharField(max_length=300, blank=True))  # What the printed QR codes point at.
    link_counter = models.PositiveIntegerField(default=0)  # Raised to revoke the check-in tablet's link.
    seed = models.PositiveIntegerField()  # Every lot drawn in the event follows from it.
    version = models.PositiveIntegerField(default=0)  # Raised by every change; screens poll it.
    # The pairings whose results were the latest changes, if any were.
    recent_tables = code(models.JSONField(default=list))
    whereabouts = models.CharField(max_length=10, choices=Whereabouts, blank=True)
    copied_at = models.DateTimeField(null=True)  # While it is lent: when the laptop last stood as this does.
    web_address = code(models.CharField(max_length=300, blank=True))  # Of the site that it was borrowed from.
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    first_finished_at = models.DateTimeField(null=True)  # Set when it is first reopened.
    # When it was last sent for rating, to which federation, and a digest of each round as it then stood.
    sent_at = models.DateTimeField(null=True)
    sent_to = code(models.CharField(max_length=20, blank=True))
    sent_rounds = code(models.JSONField(default=dict))

    TEXTS = Whose(club="club", own="divisions__entrants__player", public="is_public")

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-starts_on", "-created_at"]
        constraints = [
            models.CheckConstraint(condition=models.Q(kind__in=Kind.values), name="event_is_of_a_known_kind"),
            models.CheckConstraint(
                condition=models.Q(kind__in=kinds_with(Trait.REAL)) | models.Q(is_public=False, is_rated=False),
                name="only_a_real_event_is_public_or_rated",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:pairings", args=[self.pk])

    @property
    def subject(self) -> str:
        """What the log, jobs and ratings know this event by."""
        return f"tournament:{self.pk}"

    def subject_of_fixture(self, game_id: object = "") -> str:
        """What the ratings know one of a league's games by. With no game, how all those subjects begin."""
        return f"{self.subject}/game-{game_id}"

    @property
    def traits(self) -> frozenset[Trait]:
        return TRAITS[self.kind]

    @property
    def is_away(self) -> bool:
        """Whether another site is its one writer."""
        return self.whereabouts in self.AWAY

    @property
    def has_its_entries(self) -> bool:
        """They stay at its home, which goes on taking them while the event is lent."""
        return self.whereabouts in (self.Whereabouts.HERE, self.Whereabouts.LENT)

    @property
    def last_day_to_enter(self) -> date:
        return min(self.starts_on, self.entries_close_on or self.starts_on)

    @property
    def is_open_to_sign_up(self) -> bool:
        is_in_time = self.last_day_to_enter >= self.club.today()
        return self.takes_sign_ups and is_in_time and self.has_its_entries and not self.has_begun()

    def fee_for(self, own_fee: Decimal | None) -> Decimal:
        """Whoever has no fee of their own owes the event's."""
        return self.entry_fee if own_fee is None else own_fee

    def has_begun(self) -> bool:
        return bool(self.finished_at) or self.divisions.filter(rounds__state__in=PUBLISHED).exists()

    @property
    def last_day(self) -> date:
        """The last day that the director gave, unless the timetable runs on beyond it."""
        return max(filter(None, [self.ends_on or self.starts_on, self.timetable_ends_on]))

    @cached_property
    def most_rounds(self) -> int:
        """Of any division. A list of events reads this with `with_most_rounds`."""
        return self.divisions.aggregate(most=models.Max("rounds__number"))["most"] or 0

    @property
    def timetable_ends_on(self) -> date | None:
        at = self.time_of(self.most_rounds) if self.timetable else None
        return at.astimezone(self.club.zone).date() if at else None

    def dates_from(self, day: date) -> dict[str, Any]:
        """Its other dates, were it to start on another day."""

        def moved(other: date | None) -> date | None:
            return other and other + (day - self.starts_on)

        tiers = [
            {**tier, "until": tier["until"] and str(moved(date.fromisoformat(tier["until"])))}
            for tier in self.fee_tiers
        ]
        return {"ends_on": moved(self.ends_on), "entries_close_on": moved(self.entries_close_on), "fee_tiers": tiers}

    @property
    def fixed_times(self) -> dict[int, datetime]:
        return {int(number): datetime.fromisoformat(at) for number, at in self.timetable.items()}

    @property
    def timetable_begins_on(self) -> date | None:
        return min((at.astimezone(self.club.zone).date() for at in self.fixed_times.values()), default=None)

    def timetable_from(self, day: date) -> dict[str, str]:
        """The same times on the club's clock, for an event that begins on another day."""
        later = day - (self.timetable_begins_on or day)
        return {
            str(number): (at.astimezone(self.club.zone) + later).isoformat() for number, at in self.fixed_times.items()
        }

    def time_of(self, number: int) -> datetime | None:
        """Rounds follow the last one whose time is fixed, a slot apart."""
        fixed = max((earlier for earlier in self.fixed_times if earlier <= number), default=None)
        return (
            None if fixed is None else self.fixed_times[fixed] + (number - fixed) * timedelta(minutes=self.slot_minutes)
        )


class Division(PairingRules):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="divisions")
    name = title_of(_("Division"), models.CharField(max_length=200))
    position = models.PositiveSmallIntegerField()
    lowest_rating = models.PositiveSmallIntegerField(null=True)  # Both limits count.
    highest_rating = models.PositiveSmallIntegerField(null=True)
    play_up = models.PositiveSmallIntegerField(default=0)  # How far below the lowest rating a player may ask to join.
    # Where these three are empty, the tournament's hold.
    rules = models.ForeignKey(FrozenRules, models.PROTECT, null=True, related_name="+")
    word_list = code(models.CharField(max_length=64, blank=True))  # Its digest.
    pool = models.ForeignKey(Pool, models.SET_NULL, null=True, related_name="+")

    TEXTS = Whose(club="tournament__club")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return gettext("Division %(name)s") % {"name": self.name}

    @property
    def rating_pool(self) -> Pool | None:
        """None is the club's main one."""
        return self.pool or self.tournament.pool

    @property
    def rated_as(self) -> str:
        """What the ratings know its games by. The divisions that share a pool are rated as one period."""
        return f"{self.tournament.subject}/{self.pool_id}" if self.pool_id else self.tournament.subject

    @property
    def has_limits(self) -> bool:
        return self.lowest_rating is not None or self.highest_rating is not None

    def admits(self, rating: int | None, *, playing_up: bool = True) -> bool:
        """An unrated player counts as rated 0."""
        lowest = (self.lowest_rating or 0) - (self.play_up if playing_up else 0)
        return lowest <= (rating or 0) and (self.highest_rating is None or (rating or 0) <= self.highest_rating)

    @property
    def limits(self) -> str:
        facts = {"lowest": self.lowest_rating, "highest": self.highest_rating}
        if self.highest_rating is None:
            return gettext("rated %(lowest)d and over") % facts if self.lowest_rating else ""
        if self.lowest_rating:
            return gettext("rated %(lowest)d to %(highest)d") % facts
        return gettext("rated up to %(highest)d") % facts
