from collections import defaultdict

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from clubs.models import Player, Viewer
from games.models import Seat
from nights.models import Night
from nights.queries.records import in_games_for_two
from ratings.events import EventFacts


def closed_nights(player: Player, viewer: Viewer) -> list[EventFacts]:
    """A player's record on each night, for their page."""
    nights = Night.objects.visible_to(viewer).filter(attendance__player=player).exclude(closed_at=None).in_bulk()
    other = Seat.objects.filter(game=OuterRef("game")).exclude(player=player)[:1]
    seats = in_games_for_two().filter(player=player, game__night_game__night__in=nights)
    sides = seats.annotate(against=Subquery(other.values("score")), theirs=Subquery(other.values("place")))
    records = defaultdict(list)
    for pk, score, against, place, theirs in sides.values_list(
        "game__night_game__night", "score", "against", "place", "theirs"
    ):
        halves = 1 + (theirs or 0) - (place or 0)
        records[pk].append((halves, 2 - halves, (score or 0) - (against or 0)))
    events = []
    for pk, games in records.items():
        night, (wins, losses, spread) = nights[pk], map(sum, zip(*games, strict=True))
        events.append(
            EventFacts(night.subject, _("Club night"), night.get_absolute_url(), night.played_on, wins, losses, spread)
        )
    return events
