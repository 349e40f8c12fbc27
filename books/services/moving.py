"""Giving a night's game the date and the players that a book has for it, and taking that back."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from books.models import ImportedGame, ImportedNight, MovedGame
from books.services.clearing import delete_empty_nights, unrate
from clubs.models import Player
from games.models import Game
from games.services.games import tell_sheets
from nights.models import Attendance, Night, NightGame
from nights.services.door import changing_nights
from nights.services.rating import rate_if_changed
from nights.services.tables import forget_the_idle
from ratings.services.players import pass_games, rerate_players
from ratings.services.twins import tie_before_redating
from tournaments.formats.events import FileHighlights
from tournaments.models import Import


class GamePlace(NamedTuple):
    day: date
    players: Sequence[UUID]  # By seat, here and below.
    cards: Sequence[FileHighlights]


def stored_place(stored: list[Any]) -> GamePlace | None:
    """With its players as they are since any merge. It is None if they are now one, or one has been deleted."""
    day, ids, cards = stored
    found = Player.objects.in_bulk(ids)
    players = [found[pk].as_merged().pk for pk in map(UUID, ids) if pk in found]
    if len(set(players)) < len(ids):
        return None
    return GamePlace(date.fromisoformat(day), players, [FileHighlights(*card) for card in cards])


def place_of(game: Game, night: Night) -> GamePlace:
    players = list(game.seats.values_list("player", flat=True))
    cards = {
        own[0]: FileHighlights(*own[1:]) for own in night.attendance.values_list("player", *FileHighlights._fields)
    }
    return GamePlace(night.played_on, players, [cards.get(player, FileHighlights()) for player in players])


def night_on(day: date, like: Night) -> Night:
    facts = {name: getattr(like, name) for name in ("rules", "is_rated", "pool")}
    facts |= {"closed_at": timezone.now(), "is_imported": True}
    return Night.objects.get_or_create(club=like.club, played_on=day, defaults=facts)[0]


def change_night_of(game: Game, old: Night, new: Night) -> None:
    """What each import did to the game goes with it, so that each can still be undone."""
    tie_before_redating(own := Game.objects.filter(pk=game.pk))
    own.update(played_on=new.played_on)
    NightGame.objects.filter(game=game).update(night=new, position=0)
    seats = {str(pk) for pk in game.seats.values_list("pk", flat=True)}
    source = ImportedGame.objects.filter(game=game).values_list("batch", flat=True).first()
    for record in old.imports.order_by("pk"):
        corrections = [made for made in record.corrections if made[0] == game.pk]
        if record.batch_id == source or corrections or seats & record.highlights.keys():
            there = ImportedNight.objects.get_or_create(batch_id=record.batch_id, night=new)[0]
            there.corrections += corrections
            there.highlights |= {seat: record.highlights.pop(seat) for seat in seats & record.highlights.keys()}
            there.replaced |= {seat: record.replaced.pop(seat) for seat in seats & record.replaced.keys()}
            there.save()
            record.corrections = [made for made in record.corrections if made not in corrections]
            record.save()


def put_game(game: Game, old: Night, place: GamePlace) -> Night:
    """The caller has the doors of both nights open. Return the game's night."""
    was, night = place_of(game, old), night_on(place.day, like=old)
    own = Game.objects.filter(pk=game.pk)
    unrate(old.club, own)
    for player, card in zip(place.players, place.cards, strict=True):
        facts = {"state": Attendance.State.GONE, "is_imported": True, **card._asdict()}
        night.attendance.get_or_create(player_id=player, defaults=facts)
    people = Player.objects.in_bulk([*was.players, *place.players])
    for leaving, coming in zip(was.players, place.players, strict=True):
        if leaving != coming:
            pass_games(own, people[leaving], people[coming])
            rerate_players(people[leaving], people[coming])
    if night != old:
        change_night_of(game, old, night)
        tell_sheets(own)
    forget_the_idle(old, was.players)
    if not old.games.exists():  # Whoever sat out goes with the last game.
        sat_out = old.attendance.filter(is_imported=True, fee_paid=None)
        sat_out.filter(player__in=night.attendance.values("player")).delete()
        sat_out.update(night=night)
    rate_if_changed(night)
    delete_empty_nights(old.club, [old.pk])
    return night


def hand_on_paragraph(emptied: Night, new: Night) -> None:
    Night.objects.filter(pk=new.pk).update(note="\n".join(filter(None, [new.note, emptied.note])))
    Night.objects.filter(pk=emptied.pk).update(note="")
    delete_empty_nights(emptied.club, [emptied.pk])


def move_for_import(batch: Import, game_id: int, place: GamePlace) -> None:
    """A game that has been dropped since the preview stays dropped."""
    of_game = batch.club.nights.filter(games__game=game_id)
    with changing_nights(of_game | batch.club.nights.filter(played_on=place.day)):
        if old := of_game.first():
            game = Game.objects.get(pk=game_id)
            MovedGame.objects.create(batch=batch, game=game, before=place_of(game, old), after=place)
            ImportedNight.objects.get_or_create(batch=batch, night=(new := put_game(game, old, place)))
            if old.note and not NightGame.objects.filter(night=old.pk).exists():
                hand_on_paragraph(old, new)


def take_back_move(move: MovedGame) -> None:
    """Only if the game is still where the import put it."""
    before, after = stored_place(move.before), stored_place(move.after)
    nights = move.batch.club.nights
    with changing_nights(nights.filter(played_on__in=[place.day for place in (before, after) if place])):
        night = nights.filter(games__game=move.game).first()
        if before and after and night and place_of(move.game, night)[:2] == after[:2]:
            put_game(move.game, night, before)
        move.delete()


def redate(night: Night, day: date) -> bool:
    """Unless that date has a night; return whether it had none. The night keeps its links and its paragraph."""
    if night.club.nights.filter(played_on=day).exists():
        return False
    tie_before_redating(games := Game.objects.filter(night_game__night=night))
    games.update(played_on=day)
    unrate(night.club, games)
    night.played_on = day
    night.save(update_fields=["played_on"])
    rate_if_changed(night)
    return True


def redate_for_import(batch: Import, old: date, new: date) -> bool:
    with changing_nights(nights := batch.club.nights.filter(played_on=old)):
        if not ((night := nights.first()) and redate(night, new)):
            return False
        ImportedNight.objects.create(batch=batch, night=night, dates=[str(old), str(new)])
        return True
