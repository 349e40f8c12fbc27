"""What must hold in every game, whoever its host is."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, IntegerField, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_lazy as _

from clubs.invariants import Invariant, NoRows, Scope
from games.models import Result, Seat
from web.prepared import Prepared


def seats_beside_results() -> QuerySet[Seat, Any]:
    latest = Result.objects.filter(game=OuterRef("game")).order_by("-revision")
    standing = (Subquery(latest.values(name)[:1]) for name in ("revision", "scores", "places"))
    return Seat.objects.order_by().values_list("game", "game__revision", "position", "score", "place", *standing)


SEATS_OF_A_GAME = Prepared(lambda game: seats_beside_results().filter(game=game), IntegerField)


def seats_unlike_their_result(scope: Scope) -> Iterator[tuple[str, str]]:
    rows = seats_beside_results().iterator() if scope is None else (row for pk in scope for row in SEATS_OF_A_GAME(pk))
    for game, revision, position, score, place, latest, scores, places in rows:
        recorded = (
            (latest, *scores[position : position + 1], *places[position : position + 1]) if latest else (0, None, None)
        )
        if (revision, score, place) != recorded:
            yield (
                f"game:{game}",
                _("Seat %(seat)s does not have the score of the game's latest result.") % {"seat": position + 1},
            )


def seated_twice() -> QuerySet[Seat]:
    earlier = Seat.objects.filter(game=OuterRef("game"), player=OuterRef("player"), position__lt=OuterRef("position"))
    return Seat.objects.filter(Exists(earlier))


INVARIANTS = [
    Invariant("seats_agree_with_the_result", seats_unlike_their_result, (Seat, Result)),
    Invariant(
        "seated_once",
        NoRows(seated_twice, "game", "game", _("Player %(player)s is in two seats."), IntegerField, player="player"),
    ),
]
