"""Nights' part in merging, exporting and erasing players."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import datetime

from django.db.models import Q

from clubs.locks import LockOrder
from clubs.models import Club, Player
from clubs.privacy.player_data import Holding, PlayerData
from games.models import Seat
from games.player_data import CALLED_OFF
from nights.models import Attendance, Night
from nights.services.door import changing_nights
from nights.services.tables import HOST

NOTED = ("fee_paid", "word_list", "bingos", "best_word", "best_word_score")


def changing_their_nights(players: list[Player], clubs: Collection[Club]) -> AbstractContextManager[None]:
    return changing_nights(Night.objects.filter(attendance__player__in=players))


def return_later_games(keep: Player, drop: Player, since: datetime) -> None:
    """When a merge is undone, a night's games go with whoever came to it, even those played since."""
    nights = Night.objects.filter(attendance__player=drop).exclude(attendance__player=keep)
    Seat.objects.filter(player=keep, game__night_game__night__in=nights).update(player=drop)


PLAYER_DATA = PlayerData(
    locks=LockOrder.NIGHT,
    holdings={
        "nights": Holding(
            Attendance,
            "night__club",
            {"played_on": "night__played_on", **{name: name for name in NOTED}},
            once_per="night",
            logged_as="night",
            filled=NOTED,
        ),
    },
    changing=changing_their_nights,
    return_later=return_later_games,
    no_clash={"games": CALLED_OFF & Q(game__host=HOST, game__night_game=None)},
)
