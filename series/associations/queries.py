"""What an association's pages show."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.duplicates import alike_players, may_be_one
from clubs.models import Club, Membership, Player, Viewer
from ratings.models import PROVISIONAL_GAMES, PoolClub, PublishedList
from ratings.queries.associations import associations, clubs_in, labels_of, partners_of, shared_by
from ratings.queries.joining import History, history_of
from series.models import League
from tournaments.models import Division, Entrant, Tournament, Trait
from tournaments.standings.player_events import kept_placings

COMING, RECENT = 20, 8


def visible_associations(viewer: Viewer) -> QuerySet[Club]:
    return associations().filter(pk__in=Club.objects.visible_to(viewer))


def leagues_of(clubs: Iterable[Club], viewer: Viewer) -> QuerySet[League]:
    events = Tournament.objects.visible_to(viewer).having(Trait.FIXTURES).filter(club__in=clubs)
    return League.objects.filter(tournament__in=events).select_related("tournament")


class Coming(NamedTuple):
    day: date
    name: str
    url: str
    club: Club


def coming_up(association: Club, clubs: list[Club]) -> list[Coming]:
    """Public events, and each club's next night."""
    today = association.today()
    ahead = Tournament.objects.public().filter(
        Q(starts_on__gte=today) | Q(ends_on__gte=today), club__in=clubs, finished_at=None
    )
    events = [
        Coming(event.starts_on, event.name, event.get_absolute_url(), event.club)
        for event in ahead.select_related("club").order_by("starts_on")[:COMING]
    ]
    nights = [Coming(day, _("Club night"), club.get_absolute_url(), club) for club in clubs if (day := club.next_night)]
    return sorted([*events, *nights], key=lambda coming: (coming.day, coming.name))


def recent_results(clubs: list[Club]) -> list[tuple[Tournament, list[Player]]]:
    """Each with the winners of its first division."""
    finished = Tournament.objects.public().filter(club__in=clubs).exclude(finished_at=None)
    latest = list(finished.values_list("pk", flat=True)[:RECENT])
    firsts = Division.objects.filter(tournament__in=latest, position=0).select_related("tournament__club")
    placings = kept_placings(firsts.order_by("-tournament__starts_on"))
    winners = {
        division: [UUID(player) for player, placing in field.items() if placing.rank == 1 and placing.half_wins]
        for division, field in placings.items()
    }
    entered = Entrant.objects.filter(division__in=list(placings)).select_related("player")
    players = {entrant.player_id: entrant.player for entrant in entered}
    return [(division.tournament, [players[pk] for pk in own if pk in players]) for division, own in winners.items()]


def published_lists(viewer: Viewer) -> QuerySet[PublishedList]:
    return PublishedList.objects.filter(pool__club__in=Club.objects.visible_to(viewer)).select_related("pool__club")


class PublishedRow(NamedTuple):
    rank: int
    player: UUID | None  # None, with no name, if their club has become private since.
    name: str
    rating: int
    change: int | None
    games: int
    stands_twice: bool = False  # Two of the list's players were merged after it was published.

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def published_rows(published: PublishedList, viewer: Viewer) -> list[PublishedRow]:
    rows = published.ratings.annotate(is_seen=Player.objects.visible_to(viewer).holds_its_player())
    columns = ("is_seen", "rank", "player", "player__name", "rating", "change", "games")
    times = Counter(published.ratings.values_list("player", flat=True))
    return [
        PublishedRow(rank, player, name, rating, change, games, times[player] > 1)
        if is_seen
        else PublishedRow(rank, None, _("Private club"), rating, change, games)
        for is_seen, rank, player, name, rating, change, games in rows.values_list(*columns)
    ]


class Suspect(NamedTuple):
    player: UUID
    label: str


def duplicates_in(club: Club) -> list[tuple[Suspect, Suspect]]:
    """Pairs that no one club's own page finds. A member club sees only those that have one of its players."""
    own = set(club.memberships.filter(is_erased=False).values_list("player", flat=True))
    is_association = shared_by(club).exists()
    clubs = clubs_in(club) if is_association else partners_of(club)
    is_open = Q(club__is_public=True, player__privacy=Player.Privacy.FULL) | Q(club=club)
    erased_here = Exists(club.memberships.filter(player=OuterRef("player"), is_erased=True))
    members = Membership.objects.filter(is_open, ~erased_here, club__in=clubs, is_erased=False)
    names = dict(members.order_by("pk").values_list("player", "player__full_search_name"))
    wanted = (0, 1) if is_association else (1,)
    pairs = may_be_one([pair for pair in alike_players(names) if sum(side in own for side in pair) in wanted])
    suspects = Player.objects.filter(pk__in={player for pair in pairs for player in pair})
    labels = dict(suspects.values_list("pk", "name")) | labels_of(club, Q(pk__in=suspects))
    return [(Suspect(one, labels[one]), Suspect(other, labels[other])) for one, other in pairs]


class ClubInAssociation(NamedTuple):
    club: Club
    name: str
    is_accepted: bool


def clubs_and_invited(association: Club) -> list[ClubInAssociation]:
    accepted = set(clubs_in(association))
    clubs = Club.objects.filter(pool_uses__pool__club=association).exclude(pk=association.pk).distinct()
    return [
        ClubInAssociation(club, club.name if club.is_public else _("Private club"), club in accepted) for club in clubs
    ]


def associations_of(club: Club) -> list[ClubInAssociation]:
    """Those that it is in, or is invited to. An invitation names even a private club."""
    uses = club.pool_uses.exclude(pool__club=club).select_related("pool__club").order_by("-is_accepted")
    accepted = {use.pool.club: use.is_accepted for use in uses}
    return [
        ClubInAssociation(other, other.name if other.is_public or not is_in else _("Private club"), is_in)
        for other, is_in in accepted.items()
    ]


class WaitingHistory(NamedTuple):
    name: str
    url: str  # Of its rating list, if that is public.
    history: History | None  # None if its games have all been taken back since.
    seen: str


def histories_waiting(association: Club) -> list[WaitingHistory]:
    """The clubs that have joined, and whose earlier games await the officer."""
    found = []
    for use in (
        PoolClub.objects.filter(pool__club=association, waiting_history__isnull=False)
        .select_related("club")
        .order_by("pk")
    ):
        club, history = use.club, history_of(use.club)
        name, url = (
            (club.name, reverse("ratings:list", args=[club.slug])) if club.is_public else (_("Private club"), "")
        )
        found.append(WaitingHistory(name, url, history, history.seen if history else str(club.pk)))
    return found
