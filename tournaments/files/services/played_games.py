"""Writing many finished games at once, for an import."""

import json
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Model

from games.models import Game, Highlights, Result, Seat
from games.scores import places_by_score
from ratings.services.rows import insert
from tournaments.formats.events import FileHighlights, Meeting


def insert_like(model: Model, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Rows that are as `model`, but for those columns."""
    fields = [field for field in model._meta.concrete_fields if field.column not in (*columns, "id")]
    same = [field.get_db_prep_save(getattr(model, field.attname), connection) for field in fields]
    insert(type(model), [*columns, *(str(field.column) for field in fields)], [(*row, *same) for row in rows])


def places_in(game: Meeting) -> list[int]:
    return [1 + bool(how) for how in game.conceded] if any(game.conceded) else list(places_by_score(game.scores or ()))


def ending_of(game: Meeting) -> str:
    return "".join(game.conceded) or Result.Ending.PLAYED.value


def store_played(played: Sequence[tuple[Game, Meeting, tuple[UUID, UUID]]], author: int | None) -> None:
    """Each is a game that is not saved yet, its scores, and its players by seat."""
    for game, _meeting, _players in played:
        game.revision = 1
    games = Game.objects.bulk_create(game for game, _meeting, _players in played)
    seats, results, noted = [], [], dict[tuple[int, int], FileHighlights]()
    for game, meeting, players in played:
        scores, places = meeting.scores or (), places_in(meeting)
        seats += [(game.pk, seat, players[seat].hex, score, places[seat]) for seat, score in enumerate(scores)]
        results.append((game.pk, json.dumps(scores), json.dumps(places), ending_of(meeting)))
        noted |= {(game.pk, seat): own for seat, own in enumerate(meeting.highlights) if own}
    insert_like(Seat(), ("game_id", "position", "player_id", "score", "place"), seats)
    insert_like(Result(revision=1, author_id=author), ("game_id", "scores", "places", "ending"), results)
    if noted:
        stored = Seat.objects.filter(game__gte=games[0].pk, game__lte=games[-1].pk).values_list(
            "game", "position", "pk"
        )
        rows = [(pk, *own, own.best_word_score) for game, seat, pk in stored if (own := noted.get((game, seat)))]
        insert_like(Highlights(), ("seat_id", "bingos", "best_word", "best_word_score", "high_turn"), rows)
