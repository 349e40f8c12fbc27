"""What must hold of the games that have been handed over to be rated."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from django.db.models import Exists, IntegerField, OuterRef, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.invariants import Invariant, NoRows, Scope
from games.models import Game, Seat
from jobs.models import Job
from ratings.models import PeriodGame
from ratings.queries.twins import signatures
from ratings.services.twins import TWINS
from web.prepared import Prepared


def rated_seats_alike() -> QuerySet[Seat]:
    """Those whose player has the same score on the same day in a rated game of another kind of event."""
    rated = Seat.objects.filter(game__period_game__isnull=False)
    same = rated.filter(player=OuterRef("player"), score=OuterRef("score"), game__played_on=OuterRef("game__played_on"))
    return rated.filter(Exists(same.exclude(game__host=OuterRef("game__host"))))


POSSIBLE_TWINS = Prepared(lambda: rated_seats_alike().order_by().values_list("game", "game__host").distinct())
BOTH_TIED = Prepared(
    lambda: Game.objects.filter(period_game__isnull=False, same_as__period_game__isnull=False).values_list(
        "pk", "same_as"
    )
)


def rated_alike() -> Iterator[tuple[int, int]]:
    """Each a game, and an earlier one of another kind of event with the same signature."""
    if not (hosts := dict(POSSIBLE_TWINS())):
        return
    copies: dict[Hashable, list[int]] = defaultdict(list)
    for game, signature in sorted(signatures(Seat.objects.filter(game__in=rated_seats_alike().values("game"))).items()):
        copies[signature].append(game)
    for first, *others in copies.values():
        for other in others:
            if hosts.get(other) != hosts.get(first):
                yield other, first


def rated_twice(scope: Scope) -> Iterator[tuple[str, str]]:
    """A job takes the second copy of a game out of the ratings, so nothing is wrong while one is to come."""
    pairs = [*rated_alike(), *BOTH_TIED()]
    if pairs and not Job.objects.filter(kind=TWINS).exclude(state=Job.State.DONE).exists():
        for game, copy in pairs:
            yield f"game:{game}", gettext("It is the same game as game %(game)s, and both are rated.") % {"game": copy}


def rated_practice() -> QuerySet[Game]:
    return Game.objects.filter(Exists(PeriodGame.objects.filter(game=OuterRef("pk"))), is_practice=True)


INVARIANTS = [
    Invariant("rated_once", rated_twice),
    Invariant(
        "practice_is_not_rated",
        NoRows(rated_practice, "pk", "game", _("It is a game of a rehearsal, but it is rated."), IntegerField),
    ),
]
