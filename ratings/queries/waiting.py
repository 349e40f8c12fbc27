"""What an association's ratings officer has to look at, and what is odd about it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from games.models import Result, Seat
from games.scores import HIGHEST_USUAL, LOWEST_USUAL, scoreline
from ratings.events import name_of
from ratings.models import Period, PeriodGame, Rating, Report, Seed
from ratings.queries.associations import associates
from ratings.queries.twins import signatures

# For periods.
CLUB_IS_IN = Q(pool__uses__club=F("club"), pool__uses__is_accepted=True)
HAS_GAMES = Exists(PeriodGame.objects.filter(period=OuterRef("pk")))
MOST_SHOWN, MOST_MEETINGS, DAYS_LATE, HIGH_SEED = 50, 3, 90, 1800


@dataclass(frozen=True, slots=True)
class WaitingEvent:
    period: Period
    games: int
    seen: str  # Changes with its games and results, so that nobody approves what they have not seen.
    oddities: list[str]
    result: str = ""  # The players and scores of a league's game, which is a period of its own, if they are public.

    @property
    def club_name(self) -> str:
        return self.period.club.name if self.period.club.is_public else _("Private club")

    @property
    def name(self) -> str:
        return (self.period.club.is_public and name_of(self.period)) or _("Private event")

    @property
    def url(self) -> str:
        return self.period.url if self.period.club.is_public else ""

    @property
    def state(self) -> str:
        return self.period.hold or "corrected"


def to_look_at(association: Club) -> QuerySet[Period]:
    """Those that are held, and those in which a result has changed since they were approved."""
    corrected = Result.objects.filter(game__period_game__period=OuterRef("pk"), at__gt=OuterRef("approved_at"))
    own = Period.objects.filter(pool__club=association, is_withdrawn=False)
    return own.filter(~Q(hold="") | Q(Exists(corrected), pool__needs_approval=True, approved_at__isnull=False))


def held_among(subjects: Iterable[str]) -> QuerySet[Period]:
    """Whether they wait or were sent back."""
    return Period.objects.filter(subject__in=list(subjects), is_withdrawn=False).exclude(hold="")


def periods_of_event(club: Club, subject: str) -> QuerySet[Period]:
    """A league has one for each game, and an event one for each pool that its divisions are rated in."""
    return Period.objects.filter(
        Q(subject=subject) | Q(subject__startswith=f"{subject}/"), club=club, is_withdrawn=False
    )


class Approval(NamedTuple):
    """How an event stands with an association."""

    counted: int
    waiting: int
    sent_back: list[Period]
    at_home: int  # Those that count on the club's own list instead.
    is_stranded: bool  # It is held by an association that its club has left.
    has_left: bool  # Its club has left, with ratings that include it.


def is_in(club: Club, pool_id: int) -> bool:
    return club.pool_uses.filter(pool=pool_id, is_accepted=True).exists()


def answers_to(club: Club, pool_id: int) -> bool:
    """Whether the club is in the pool, or has left it with ratings that sum up its events there.

    Such an event must stay in that pool, since the club's own list would count it a second time.
    """
    carried = Period.objects.filter(club=club, is_withdrawn=False, subject__startswith=f"{Period.CARRIED}{pool_id}:")
    return is_in(club, pool_id) or carried.exists()


def approval_of(club: Club, subject: str) -> Approval | None:
    """None for an event that no association has a say in."""
    every = list(periods_of_event(club, subject).filter(HAS_GAMES).select_related("pool"))
    periods = [period for period in every if period.pool.club_id != club.pk]
    holds, held = Counter(period.hold for period in periods), {period.pool_id for period in periods if period.hold}
    sent_back = [period for period in periods if period.hold == Period.Hold.SENT_BACK]
    is_stranded = not all(answers_to(club, pool) for pool in held)
    has_left = not is_stranded and not any(is_in(club, pool) for pool in {period.pool_id for period in periods})
    counts = (holds[""], holds[Period.Hold.WAITING], sent_back, len(every) - len(periods))
    return Approval(*counts, is_stranded, has_left) if periods else None


def with_stamps(periods: QuerySet[Period]) -> QuerySet[Period, Any]:
    return periods.annotate(count=Count("games"), revisions=Sum("games__game__revision"), ids=Sum("games__game"))


def stamp_of(period: Any) -> str:
    is_sent_back = period.hold == Period.Hold.SENT_BACK
    return f"{period.pk}:{period.played_on}:{period.ids}:{period.revisions}:{is_sent_back:d}"


def waiting_events(association: Club) -> list[WaitingEvent]:
    """The oldest first, and those that were sent back last."""
    found = with_stamps(to_look_at(association)).select_related("club")
    found = found.annotate(is_sent_back=Q(hold=Period.Hold.SENT_BACK))
    periods = list(found.order_by("is_sent_back", "played_on", "pk")[:MOST_SHOWN])
    inspection = Inspection(association, periods)
    return [
        WaitingEvent(
            period, period.count, stamp_of(period), list(inspection.oddities(period)), inspection.result(period)
        )
        for period in periods
    ]


class Inspection:
    """It reads once for all the events. Its oddities give counts and no names, as a club may be private."""

    def __init__(self, association: Club, periods: Sequence[Period]) -> None:
        self.today = association.today()
        seats = Seat.objects.filter(game__period_game__period__in=periods)
        players = seats.values("player")
        self.games: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for period, game, player, score in seats.values_list("game__period_game__period", "game", "player", "score"):
            self.games[period][game].append((player, score))
        self.names = dict(Player.objects.filter(pk__in=players).values_list("pk", "name"))
        same_days = PeriodGame.objects.filter(
            period__pool__club=association, period__played_on__in={period.played_on for period in periods}
        )
        self.signatures = signatures(Seat.objects.filter(game__in=same_days.values("game")))
        self.copies: Counter[Hashable] = Counter(self.signatures.values())
        rated = Rating.objects.filter(pool__club=association, games__gt=0)
        self.rated = set(rated.filter(player__in=players).values_list("pool", "player"))
        high = Seed.objects.filter(pool__club=association, player__in=players, rating__gte=HIGH_SEED)
        self.seeded_high = set(high.values_list("pool", "player"))
        namesakes = associates(association).filter(privacy=Player.Privacy.FULL).values_list("search_name", flat=True)
        shared = {name for name, count in Counter(namesakes).items() if count > 1}
        self.namesakes = set(seats.filter(player__search_name__in=shared).values_list("player", flat=True))
        reports = Report.objects.filter(game__period_game__period__in=periods)
        self.reports = Counter(reports.values_list(F("game__period_game__period"), flat=True))

    def result(self, period: Period) -> str:
        if len(games := self.games[period.pk]) != 1 or not (period.name and period.club.is_public):
            return ""
        [seats] = games.values()
        return scoreline([self.names[player] for player, _score in seats], [score for _player, score in seats])

    def oddities(self, period: Period) -> Iterator[str]:
        games = self.games[period.pk]
        scores = [score for seats in games.values() for _player, score in seats if score is not None]
        meetings = Counter(frozenset(player for player, _score in seats) for seats in games.values())
        new = {player for pair in meetings for player in pair if (period.pool_id, player) not in self.rated}
        counts = {
            _("Unusual scores"): sum(not LOWEST_USUAL <= score <= HIGHEST_USUAL for score in scores),
            _("Games that are recorded twice"): sum(self.copies[self.signatures.get(game)] > 1 for game in games),
            _("Pairs who met more than three times"): sum(count > MOST_MEETINGS for count in meetings.values()),
            _("Newcomers who have a namesake"): len(new & self.namesakes),
            _("Newcomers with a high starting rating"): sum((period.pool_id, pk) in self.seeded_high for pk in new),
            _("Results reported as wrong"): self.reports[period.pk],
        }
        yield from (f"{title}: {count}" for title, count in counts.items() if count)
        if not -1 <= (self.today - period.played_on).days <= DAYS_LATE:  # Its club may be a time zone ahead.
            yield _("Its date is in the future, or over three months ago.")


class RatedGames(NamedTuple):
    """Enough of an event's handed-over games to tell what a change does to them."""

    number: int
    carried_revisions: int  # Of those that count only through the ratings that their club took from an association.

    def told_since(self, before: "RatedGames") -> list[str]:
        if before.number and not self.number:
            return [_("Its games leave the ratings, and its players are rated again without them.")]
        is_corrected = self.carried_revisions != before.carried_revisions
        return [_("The ratings on the club's own list follow.")] if is_corrected else []


def rated_games_of(club: Club, subject: str) -> RatedGames:
    periods = periods_of_event(club, subject)
    carried = periods.exclude(hold="").exclude(pk__in=periods.filter(CLUB_IS_IN))
    revisions = Sum("game__revision", filter=Q(period__in=carried), default=0)
    sums = PeriodGame.objects.filter(period__in=periods).aggregate(number=Count("pk"), revisions=revisions)
    return RatedGames(sums["number"], sums["revisions"])
