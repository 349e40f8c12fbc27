"""Recorded games and their highlights, for players' and clubs' pages."""

from typing import Any

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery, Sum

from clubs.models import Player, Viewer
from games.models import Game, Highlights, Seat, TranscriptEvent

# Only games with known racks can say what was missed, so the bingos found in those same games stand beside them.
REVIEWED = {"missed": Sum("bingos_missed"), "found": Sum("bingos", filter=Q(bingos_missed__isnull=False))}


def recorded_games(viewer: Viewer) -> QuerySet[Game]:
    """Those with moves, and those that belong to no event; the latest first."""
    recorded = Q(host="") | Exists(TranscriptEvent.objects.filter(game=OuterRef("pk")))
    games = Game.objects.visible_to(viewer).filter(recorded).order_by("-pk").prefetch_related("seats__player")
    # Named in a list, since the scores point to someone else or to nobody.
    beaten = Seat.objects.filter(game=OuterRef("game"), place__gt=1, score__gte=OuterRef("score"))
    winners = Seat.objects.filter(Exists(beaten), game=OuterRef("pk"), place=1)
    return games.annotate(unexpected_winner=Subquery(winners.values("player__name")[:1]))


def highlights_of(player: Player, viewer: Viewer) -> QuerySet[Highlights]:
    """Found from the player's own seats, since `highlights_in` would list every game on the site."""
    is_seen = Exists(Game.objects.visible_to(viewer).filter(pk=OuterRef("seat__game")))
    return Highlights.objects.filter(is_seen, seat__player=player)


def summary(highlights: QuerySet[Highlights]) -> dict[str, Any]:
    figures = highlights.aggregate(counted=Count("bingos"), total=Sum("bingos"), high_turn=Max("high_turn"), **REVIEWED)
    best = highlights.exclude(best_word="").exclude(best_word_score=None).order_by("-best_word_score", "pk")
    return figures | {"best": list(best.select_related("seat__player")[:5])}


def most_bingos(highlights: QuerySet[Highlights]) -> list[dict[str, Any]]:
    players = highlights.filter(bingos__gt=0).values("seat__player", "seat__player__name")
    return [dict(row) for row in players.annotate(total=Sum("bingos")).order_by("-total", "seat__player__name")[:5]]
