"""Starting games, and the night's part when one ends."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.doors import checked_already
from clubs.models import User
from games.hosts import Occasion, game_gone
from games.models import Game, Seat
from games.scores import scoreline
from games.services.games import FEWEST_SEATS, MOST_SEATS, freeze_rules, seat_games
from games.services.results import Outcome, append_result, changing_game
from nights.models import Attendance, Night, NightGame
from nights.queries.tonight import unfinished
from nights.services.door import changing_night, log, tell_screens
from web.questions import YES, Question
from web.refusals import BadInput, Conflict

HOST = "night"


@contextmanager
def hosting(game: Game) -> Iterator[Occasion]:
    if (night := Night.objects.filter(games__game=game).select_related("club").first()) is None:
        raise game_gone()
    with changing_night(None, night, by=checked_already, even_closed=True, only_a_game=True) as night:
        if not night.games.filter(game=game).exists():
            raise game_gone()
        was_open = game.seats.filter(place=None).exists()

        def result_changed() -> None:
            if was_open:
                players = night.attendance.filter(player__in=game.seats.values("player"))
                players.update(free_since=timezone.now())
                players.filter(is_last_game=True).update(state=Attendance.State.GONE, is_last_game=False)

        yield Occasion(
            night.subject,
            {},
            result_changed,
            lambda: tell_screens(night),
            night.accepts_one_claim,
            is_informal=not night.closed_at,
        )


def seat_players(night: Night, players: Sequence[UUID], table: int | None = None) -> Game:
    rules = freeze_rules(night.rules, club=night.club)
    [game] = seat_games([players], club=night.club, rules=rules, played_on=night.played_on, host=HOST, is_public=True)
    NightGame.objects.create(night=night, game=game, table=table)
    return game


def start_games(
    *, actor: User, night: Night, tables: Sequence[Sequence[int]], sits_out: int | None = None, two_boards: bool = False
) -> list[Game]:
    """Each table is attendance ids in turn order. With `two_boards`, someone who is playing may take a second game."""
    with changing_night(actor, night) as night:
        people = night.attendance.select_related("player").in_bulk()
        fixed = dict(night.club.memberships.exclude(fixed_table=None).values_list("player", "fixed_table"))
        playing = unfinished(night)
        busy, taken = {seat.player_id for game in playing for seat in game.seats}, {game.table for game in playing}
        reserved = {fixed.get(person.player_id) for person in people.values() if person.state != Attendance.State.GONE}
        games = []
        for table in tables:
            if not FEWEST_SEATS <= len(set(table) & people.keys()) == len(table) <= MOST_SEATS:
                raise BadInput("wrong_seat_count", _("A game has 2 to 4 players."))
            players = [people[pk].player for pk in table]
            engaged = [player for player in players if player.pk in busy]
            if len(engaged) > two_boards:
                raise Conflict("playing", _("%(name)s is playing already.") % {"name": engaged[0].name})
            wished = (fixed[player.pk] for player in players if player.pk in fixed)
            spare = (free for free in itertools.count(1) if free not in reserved)
            number = next(free for free in itertools.chain(wished, spare) if free not in taken)
            games.append(seat_players(night, [player.pk for player in players], number))
            busy.update(player.pk for player in players)
            taken.add(number)
            night.attendance.filter(pk__in=table).update(state=Attendance.State.WAITING)
            log(actor, night, "night.game_started", names=", ".join(map(str, players)))
        if games and sits_out:
            night.attendance.filter(pk=sits_out).update(sat_out=F("sat_out") + 1)
        return games


def forget_the_idle(night: Night, players: Sequence[UUID]) -> None:
    """Those of them who now have no game lose their card. Unless someone ticked them off, they did not come at all."""
    playing = Seat.objects.filter(game__night_game__night=night).values("player")
    idle = night.attendance.filter(player__in=players).exclude(player__in=playing)
    idle.filter(is_imported=True, fee_paid=None).delete()
    idle.update(bingos=None, best_word="", best_word_score=None)


def drop_game(*, actor: User, night: Night, game: Game, asks: bool = False) -> None:
    """For a game that was never played, or was entered twice. Its result stays in the log."""
    with changing_night(actor, night, even_closed=True) as night, changing_game(game) as locked:
        if asks:
            names = [seat.full_name for seat in locked.seats]
            scores = scoreline(names, [seat.score for seat in locked.seats])
            raise Question(_("This game will not count: %(scores)s.") % {"scores": scores}, {YES: _("Drop this game")})
        if locked.has_result:
            append_result(locked, Outcome.void(len(locked.seats)), author=actor)
        log(actor, night, "night.game_dropped", names=", ".join(locked.names))
        night.games.filter(game=game).delete()
        forget_the_idle(night, [seat.player_id for seat in locked.seats])
        if not locked.game.events.exists() and not locked.game.revision:
            locked.game.delete()
