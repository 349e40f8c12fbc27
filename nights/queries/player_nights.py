from collections import defaultdict

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from clubs.models import Player, Viewer
from games.models import Game, Seat
from nights.models import Night
from nights.queries.records import in_games_for_two
from ratings.events import EventFacts
from ratings.queries.twins import rated_elsewhere


def closed_nights(player: Player, viewer: Viewer) -> list[EventFacts]:
    """A player's record on each night, for their page."""
    nights = Night.objects.visible_to(viewer).filter(attendance__player=player).exclude(closed_at=None).in_bulk()
    other = Seat.objects.filter(game=OuterRef("game")).exclude(player=player)[:1]
    seats = in_games_for_two().filter(player=player, game__night_game__night__in=nights)
    sides = seats.annotate(against=Subquery(other.values("score")), theirs=Subquery(other.values("place")))
    elsewhere = rated_elsewhere(Game.objects.filter(pk__in=seats.values("game"))) if nights else set()
    records = defaultdict(list)
    for pk, game, score, against, place, theirs in sides.values_list(
        "game__night_game__night", "game", "score", "against", "place", "theirs"
    ):
        halves = 1 + (theirs or 0) - (place or 0)
        records[pk].append((halves, 2 - halves, (score or 0) - (against or 0), game in elsewhere))
    events = []
    for pk, games in records.items():
        night = nights[pk]
        wins, losses, spread, copies = map(sum, zip(*games, strict=True))
        facts = EventFacts(
            night.subject, _("Club night"), night.get_absolute_url(), night.played_on, wins, losses, spread
        )
        events.append(facts._replace(rated_elsewhere=copies))
    return events
