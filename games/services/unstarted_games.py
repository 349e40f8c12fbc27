"""What an event may do to games that have no moves. Its own service has checked permission and holds its lock."""

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club
from games.models import FrozenRules, Game
from games.queries.rules import lexicon_for
from games.rules.options import Rules
from web.refusals import Conflict


def unstarted(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(revision=0, events=None, claims=None)


def change_rules(games: QuerySet[Game], *, club: Club, rules: FrozenRules) -> None:
    """A game with only a result takes them too, since its paper sheet is read by them, unless it had other tiles."""
    lexicon = lexicon_for(club, Rules.from_data(rules.data))
    has_same_tiles = Q(rules__data__tile_set=rules.data["tile_set"])
    games.filter(Q(revision=0, claims=None) | has_same_tiles, events=None).update(
        rules=rules,
        words_name=lexicon.name if lexicon else "",
        words_hash=lexicon.digest if lexicon else "",
        sheet_version=F("sheet_version") + 1,
    )


def games_to_discard(games: QuerySet[Game]) -> QuerySet[Game]:
    """The games to delete with their event. A game whose result was taken back stays, to keep that history."""
    if games.filter(Q(seats__place__isnull=False) | Q(events__isnull=False) | Q(claims__is_open=True)).exists():
        raise Conflict("has_results", _("This has scores or moves in it, so it cannot be deleted."))
    return Game.objects.filter(pk__in=list(unstarted(games).values_list("pk", flat=True)))
