"""Saying when an imported game was played, and which of an event's games it is."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import AuditEntry, User
from games.gcg.checking import Replay
from games.models import Game, Highlights
from games.queries.sheets import sheet_of
from games.rules.options import Rules
from games.services.highlights import derive_highlights
from games.services.imports import store_result
from games.services.results import LockedGame, changing_game
from games.services.reviews import queue_review
from web.refusals import Conflict

ATTACHED = "game.attached"
FROM_THE_FILE = ("file_hash", "title", "remark", "file_lines", "is_from_paper")
NOTED = ("seat_id", "bingos", "best_word", "best_word_score", "high_turn")


def games_it_could_be(game: Game) -> QuerySet[Game]:
    """Of the club's events, the games between the same players that have a result and no moves."""
    found = game.club.games.exclude(host="").filter(is_practice=False, events=None, file_hash="", is_provisional=False)
    players = list(game.seats.values_list("player", flat=True))
    for player in players:
        found = found.filter(seats__player=player, seats__place__isnull=False)
    return found.exclude(seats__position=len(players)).order_by("-played_on", "-pk")


@contextmanager
def changing_imported(actor: User, game: Game) -> Iterator[LockedGame]:
    require_director(actor, game.club)
    with changing_game(game) as locked:
        if locked.game.host or not locked.game.file_hash:
            raise Conflict("not_imported", _("This is only for an imported game that belongs to no event."))
        yield locked


def date_game(*, actor: User, game: Game, played_on: date) -> None:
    with changing_imported(actor, game) as locked:
        if locked.game.played_on != played_on:
            Game.objects.filter(pk=game.pk).update(played_on=played_on)
            about = {"game": game.pk, "date": played_on.isoformat()}
            audit.record(actor, game.club, "game.dated", subject=locked.subject, about=about)


def move_transcript(source: LockedGame, target: LockedGame) -> None:
    """The two games may seat their players in different orders."""
    positions = {seat.player_id: seat.position for seat in target.seats}
    for event in source.game.events.all():
        event.game, event.seat = target.game, positions[source.seats[event.seat or 0].player_id]
        event.save(update_fields=["game", "seat"])
    for name in FROM_THE_FILE:
        setattr(target.game, name, getattr(source.game, name))
    if [seat.player_id for seat in source.seats] != [seat.player_id for seat in target.seats]:
        swapped = re.sub(r"(?m)^#rack([12])", lambda found: f"#rack{3 - int(found[1])}", source.game.file_lines)
        target.game.file_lines = swapped
    target.game.rules = source.game.rules
    target.game.sheet_version += 1
    target.game.save()
    sheet = sheet_of(target.game)
    derive_highlights(target.seats, sheet.rules, sheet.turns, is_over=True)
    queue_review(target.game)


def attach_game(*, actor: User, game: Game, target: Game) -> None:
    """The event's game takes the moves and keeps its result, and the imported one goes."""
    require_director(actor, game.club)
    with changing_game(target) as hosted, changing_imported(actor, game) as imported:
        if not games_it_could_be(imported.game).filter(pk=target.pk).exists():
            raise Conflict("not_that_game", _("That game has other players, no result, or moves of its own."))
        before = {
            "rules": hosted.game.rules_id,
            "played_on": imported.game.played_on.isoformat(),
            "highlights": list(Highlights.objects.filter(seat__game=target).values(*NOTED)),
        }
        move_transcript(imported, hosted)
        imported.game.delete()
        audit.record(actor, game.club, ATTACHED, subject=hosted.subject, about=hosted.about, before=before)


def detach_game(actor: User, entry: AuditEntry) -> None:
    """The moves become a game of their own again."""
    game = Game.objects.filter(pk=entry.about["game"]).exclude(file_hash="").first()
    if game is None or not entry.before:
        raise Conflict("not_undoable", _("This kind of change cannot be undone."))
    with changing_game(game) as hosted:
        alone = Game.objects.create(
            club=game.club, rules=game.rules, played_on=entry.before["played_on"], is_public=game.is_public
        )
        for seat in hosted.seats:
            alone.seats.create(position=seat.position, player=seat.player)
        with changing_game(alone) as locked:
            move_transcript(hosted, locked)
        Game.objects.filter(pk=game.pk).update(
            rules=entry.before["rules"], **{name: getattr(Game(), name) for name in FROM_THE_FILE}
        )
        Highlights.objects.filter(seat__game=game).delete()
        Highlights.objects.bulk_create(Highlights(**row) for row in entry.before["highlights"])
        alone.refresh_from_db()
        if record := sheet_of(alone).record:
            with changing_game(alone) as locked:
                store_result(actor, locked, Replay(record, Rules.from_data(alone.rules.data)))
