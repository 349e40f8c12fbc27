"""What must hold in every club night, beyond what the database's constraints hold."""

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.invariants import Invariant, NoRows
from games.models import Game, Seat
from nights.models import Attendance, Night, NightGame


def playing_but_not_here() -> QuerySet[Seat]:
    came = Attendance.objects.filter(night=OuterRef("game__night_game__night"), player=OuterRef("player"))
    return Seat.objects.filter(~Exists(came), game__night_game__isnull=False)


def rated_though_unrated() -> QuerySet[NightGame]:
    return NightGame.objects.filter(night__is_rated=False, game__period_game__isnull=False)


INVARIANTS = [
    Invariant(
        "players_came_to_the_night",
        NoRows(
            playing_but_not_here,
            "game__night_game__night",
            "night",
            _("Player %(player)s has a game, but is not ticked off as having come."),
            player="player",
        ),
        (Attendance, NightGame),
    ),
    Invariant(
        "attendance_is_not_merged",
        NoRows(
            lambda: Attendance.objects.exclude(player__merged_into=None),
            "night",
            "night",
            _("Player %(player)s has been merged into another, but is still entered."),
            player="player",
        ),
        (Attendance,),
    ),
    Invariant(
        "games_have_their_nights_date",
        NoRows(
            lambda: NightGame.objects.exclude(game__played_on=F("night__played_on")),
            "night",
            "night",
            _("Game %(game)s has another date than its night."),
            game="game",
        ),
        (Night, NightGame, Game),
    ),
    Invariant(
        "unrated_night_is_not_rated",
        NoRows(rated_though_unrated, "night", "night", _("It is unrated, but game %(game)s is rated."), game="game"),
    ),
]
