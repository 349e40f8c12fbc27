"""How a loan stands."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import F, Sum
from django.utils import timezone

from tournaments.models import Tournament
from venue.calling import PASSING
from venue.copies.tables import GAMES, SEATS
from venue.models import Loan

SILENCE = timedelta(seconds=15)  # Several exchanges have been missed.
WRONG_CLOCK_SECONDS = 60


class Played(NamedTuple):
    game: int
    round: int
    seats: list[tuple[str, int | None, int]]  # Each one's player, score and place.

    def fingerprint(self, other_ids: Mapping[str, str] = {}) -> str:
        """The same on two sites that have this result."""
        seats = sorted((other_ids.get(player, player), score, place) for player, score, place in self.seats)
        return hashlib.sha256(repr((self.round, seats)).encode()).hexdigest()[:12]


def results_of(tournament: Tournament) -> list[Played]:
    seats = SEATS.rows_of(tournament).exclude(place=None).order_by("game", "position")
    rows = seats.values_list("game", "game__pairing__round__number", "player", "score", "place")
    return [
        Played(game, number, [(str(player), score, place) for _game, _number, player, score, place in own])
        for (game, number), own in groupby(rows, key=lambda row: row[:2])
    ]


def change_mark(loan: Loan) -> str:
    """Differs after every change that the home should hear of. A scoresheet has a version apart from its event's."""
    version = Tournament.objects.values_list("version", flat=True).get(pk=loan.event.pk)
    sheets = GAMES.rows_of(loan.event).aggregate(sum=Sum(F("sheet_version") + F("link_counter")))["sum"]
    logged = loan.club.log.values_list("pk", flat=True).first()
    return f"{version} {sheets} {logged}"


def desk_line(tournament: Tournament) -> dict[str, Any]:
    """`line` says which sentence the director's pages show."""
    loan = tournament.loans.last()
    if loan is None or not tournament.whereabouts:
        return {"line": ""}
    is_in_touch = bool(loan.heard_at and not loan.trouble and timezone.now() - loan.heard_at < SILENCE)
    if loan.is_home:
        line = "lent"
    elif loan.state != Loan.State.OUT:
        line = loan.state
    elif not is_in_touch:
        line = "cut_off" if loan.trouble_code in ("", *PASSING) else "stuck"
    else:
        line = "current" if loan.sent_mark == change_mark(loan) else "sending"
    minutes_wrong = round(abs(loan.clock_error) / 60) if abs(loan.clock_error) >= WRONG_CLOCK_SECONDS else 0
    return {"line": line, "loan": loan, "minutes_wrong": minutes_wrong}
