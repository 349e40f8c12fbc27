"""What must hold in every league, beyond what holds in any event."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.invariants import Invariant, Scope
from games.models import Game
from ratings.queries.twins import rated_elsewhere
from tournaments.changes.invariants import OF_ROUND, never
from tournaments.models import Kind, Tournament, Unplayed
from web.prepared import Prepared


def of_the_wrong_kind() -> QuerySet[Tournament]:
    return Tournament.objects.filter(Q(kind=Kind.LEAGUE, league=None) | (~Q(kind=Kind.LEAGUE) & ~Q(league=None)))


def byes() -> QuerySet[Unplayed]:
    return Unplayed.objects.filter(kind=Unplayed.Kind.BYE, round__division__tournament__kind=Kind.LEAGUE)


def unrated_fixtures() -> QuerySet[Game]:
    rated = Tournament.objects.filter(kind=Kind.LEAGUE, is_rated=True)
    played = Game.objects.filter(seats__position=0, seats__place__isnull=False, is_provisional=False)
    return played.filter(pairing__round__division__tournament__in=rated, period_game=None)


UNRATED = Prepared(lambda: unrated_fixtures().order_by().values_list("pk", flat=True))


def left_unrated(scope: Scope) -> Iterator[tuple[str, str]]:
    """In 0.2.0 a club night could keep its copy of a fixture rated. That stands until the league next changes."""
    if unrated := set(UNRATED()):
        for game in unrated - rated_elsewhere(unrated_fixtures()):
            yield f"game:{game}", str(_("It is a played fixture of a rated league, but it is not rated."))


INVARIANTS = [
    never("league_has_its_rules", of_the_wrong_kind, "pk", _("It is a league by some records, and not by others.")),
    never("league_has_no_byes", byes, OF_ROUND, _("Entrant %(entrant)s has a bye in a league."), entrant="entrant"),
    Invariant("played_fixture_is_rated", left_unrated),
]
