"""Everything on a player's page, which the API gives too."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from django.db.models import Exists, OuterRef

from clubs.models import Club, Player, Viewer
from ratings.events import RATED_EVENTS, EventFacts, name_of
from ratings.models import NationalRating, Period, Rating, RatingChange
from ratings.queries import careers
from ratings.queries.current import rank_of, visible_ratings
from ratings.queries.national import national_ratings_of
from ratings.queries.waiting import HAS_GAMES, held_among


@dataclass(frozen=True, slots=True)
class EventLine:
    played_on: date
    name: str  # Blank for a private event or an adjustment.
    url: str
    facts: EventFacts | None
    rated: RatingChange | None
    is_held: bool = False  # An association has yet to approve it.
    explained: RatingChange | None = (
        None  # The change that has its games, which for a carried one is the association's.
    )


@dataclass
class Profile:
    player: Player
    viewer: Viewer
    pool: str = ""  # The id asked for, if any.

    @cached_property
    def ratings(self) -> list[Rating]:
        return list(visible_ratings(self.viewer).filter(player=self.player).select_related("pool__club"))

    @property
    def tabs(self) -> list[tuple[Rating, str]]:
        """Each rating with its pool's name, and with its club's if they are of several clubs."""
        are_several = len({rating.pool.club for rating in self.ratings}) > 1
        return [
            (one, f"{one.pool}, {one.pool.club}" if are_several and one.pool.club.is_public else str(one.pool))
            for one in self.ratings
        ]

    @cached_property
    def rating(self) -> Rating | None:
        return min(self.ratings, key=lambda rating: str(rating.pool_id) != self.pool, default=None)

    @cached_property
    def rank(self) -> int | None:
        return rank_of(self.rating, self.viewer) if self.rating else None

    @cached_property
    def clubs(self) -> list[Club]:
        clubs = Club.objects.visible_to(self.viewer)
        return list(clubs.filter(memberships__player=self.player, memberships__is_erased=False))

    @cached_property
    def national(self) -> list[NationalRating]:
        return national_ratings_of(self.player, self.viewer)

    @cached_property
    def all_changes(self) -> list[RatingChange]:
        """In every pool that the viewer may see."""
        seen = Exists(Club.objects.visible_to(self.viewer).filter(pk=OuterRef("period__club")))
        changes = list(self.player.rating_changes.select_related("period").annotate(is_seen=seen))
        for change in changes:
            change.period.name = name_of(change.period)
            if not change.is_seen:
                change.period.name = change.period.url = ""
        pools = {rating.pool_id for rating in self.ratings}
        return [change for change in changes if change.period.pool_id in pools]

    @cached_property
    def changes(self) -> list[RatingChange]:
        return [change for change in self.all_changes if self.rating and change.period.pool_id == self.rating.pool_id]

    @cached_property
    def peak(self) -> RatingChange | None:
        return max(self.changes, key=lambda change: change.after, default=None)

    @property
    def peak_at_the_start(self) -> int | None:
        """The rating that they came with, if they have not been as high since."""
        start = self.changes[0].before if self.changes else None
        return start if start and self.peak and start > self.peak.after else None

    @cached_property
    def facts(self) -> dict[str, EventFacts]:
        found = (kind.of_player(self.player, self.viewer) for kind in RATED_EVENTS.values())
        return {facts.subject: facts for events in found for facts in events}

    @property
    def byes(self) -> int:
        return sum(fact.byes for fact in self.facts.values())

    @cached_property
    def summed_up(self) -> list[EventFacts]:
        """In order of play: their events on the list of an association that this pool's ratings were carried from."""
        left = {change.period.carried_from for change in self.changes if change.period.is_carried}
        periods = Period.objects.filter(HAS_GAMES, pool__in=left, subject__in=self.facts, is_withdrawn=False)
        return [
            self.facts[subject] for subject in periods.order_by("played_on", "pk").values_list("subject", flat=True)
        ]

    def events_carried(self) -> dict[Period, EventFacts]:
        """The event of each change that was carried over singly, on the days when the viewer may see them all."""
        carried = Period.objects.filter(
            pk__in=[change.period_id for change in self.changes if change.period.is_carried]
        )
        found: dict[Period, EventFacts] = {}
        for day, periods in groupby(
            carried.exclude(adjustment__previous="").order_by("played_on", "pk"), attrgetter("played_on")
        ):
            changes, events = list(periods), [facts for facts in self.summed_up if facts.played_on == day]
            found |= dict(zip(changes, events, strict=True)) if len(changes) == len(events) else {}
        return found

    @cached_property
    def events(self) -> list[EventLine]:
        """Newest first: this pool's, and the unrated ones."""
        rated = {change.period.subject for change in self.all_changes} | {one.subject for one in self.summed_up}
        unrated = [facts for subject, facts in self.facts.items() if subject not in rated and not facts.opponent]
        held = set(held_among([facts.subject for facts in unrated]).values_list("subject", flat=True))
        carried, played = self.events_carried(), {one.period.subject: one for one in self.all_changes if one.games}
        lines = [EventLine(one.played_on, one.name, one.url, one, None, one.subject in held) for one in unrated]
        for change in self.changes:
            named = (facts := self.facts.get(change.period.subject) or carried.get(change.period)) or change.period
            lines.append(
                EventLine(change.played_on, named.name, named.url, facts, change, explained=played.get(named.subject))
            )
        return sorted(lines, key=lambda line: line.played_on)[::-1]

    @cached_property
    def games(self) -> list[careers.CareerGame]:
        return careers.games_of(self.player, self.viewer)

    @cached_property
    def career(self) -> careers.CareerRecord:
        return careers.CareerRecord.of(self.games)

    @cached_property
    def bests(self) -> list[careers.Best]:
        return careers.bests(self.games)

    def against(self, opponent: Player) -> tuple[careers.Rival, list[careers.CareerGame]]:
        """The record against anyone, met or not, and its games from the newest."""
        games = careers.games_of(self.player, self.viewer, opponent)
        chance = careers.chances(self.rating, [opponent.pk]).get(opponent.pk)
        return careers.Rival(opponent.pk, opponent.name, careers.CareerRecord.of(games), chance), games[::-1]
