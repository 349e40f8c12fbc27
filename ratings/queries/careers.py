"""A player's games for two, and the records and bests that follow from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, FilteredRelation, OuterRef, Q
from django.utils.translation import gettext as _

from clubs.models import Player, Viewer
from games.models import Game, Seat
from games.queries.seats import has_third_seat
from ratings.models import Rating
from ratings.systems.interface import logistic


class CareerGame(NamedTuple):
    played_on: date
    opponent: UUID
    opponent_name: str
    score: int | None
    against: int | None
    result: float


def games_of(player: Player, viewer: Viewer, opponent: Player | None = None) -> list[CareerGame]:
    """Oldest first. A game that two kinds of event have, as when a fixture is played at a club night, counts once."""
    seats = Seat.objects.filter(player=player, place__isnull=False, game__is_provisional=False, game__edition="")
    seats = seats.filter(
        Exists(Game.objects.visible_to(viewer).filter(pk=OuterRef("game"))),
        ~has_third_seat(),
    )
    both = seats.annotate(other=FilteredRelation("game__seats", condition=Q(game__seats__place__isnull=False)))
    columns = ["game__played_on", "other__player", "other__player__name", "score", "other__score"]
    columns += ["place", "other__place", "game__host", "game", "game__same_as"]
    rows = both.order_by("game__played_on", "game_id").values_list(*columns)
    listed = {game for *_other_columns, game, _same_as in rows}
    games = []
    first_host: dict[CareerGame, str] = {}
    for day, other, name, score, against, place, theirs, host, _game, same_as in rows:
        if other != player.pk and (opponent is None or other == opponent.pk) and same_as not in listed:
            game = CareerGame(day, other, name, score, against, 0.5 + (theirs - place) / 2)
            if not host or first_host.setdefault(game, host) == host:
                games.append(game)
    return games


@dataclass(frozen=True, slots=True)
class CareerRecord:
    games: int
    wins: int
    losses: int
    ties: int
    average_for: float | None
    average_against: float | None
    last_played: date | None

    @classmethod
    def of(cls, games: Sequence[CareerGame]) -> "CareerRecord":
        results = [game.result for game in games]
        scores = [(game.score, game.against) for game in games if game.score is not None and game.against is not None]
        own, other = map(fmean, zip(*scores, strict=True)) if scores else (None, None)
        last = games[-1].played_on if games else None
        return cls(len(games), results.count(1), results.count(0), results.count(0.5), own, other, last)


class Best(NamedTuple):
    kind: str
    label: str
    figure: int
    game: CareerGame


def bests(games: Sequence[CareerGame]) -> list[Best]:
    scored = [(game, game.score, game.against) for game in games if game.score is not None and game.against is not None]
    won = [(game, score, against) for game, score, against in scored if game.result == 1 and score > against]
    streak, streaks = 0, []
    for game in games:
        streak = streak + 1 if game.result == 1 else 0
        streaks += [(streak, game)] if streak > 1 else []
    kinds: list[tuple[str, str, Any, list[tuple[int, CareerGame]]]] = [
        ("high_game", _("High game"), max, [(score, game) for game, score, _against in scored]),
        ("widest_win", _("Widest win"), max, [(score - against, game) for game, score, against in won]),
        ("low_win", _("Low win"), min, [(score, game) for game, score, _against in won]),
        ("high_loss", _("High loss"), max, [(score, game) for game, score, _against in scored if game.result == 0]),
        ("streak", _("Wins in a row"), max, streaks),
    ]
    return [Best(kind, label, *pick(found, key=lambda total: total[0])) for kind, label, pick, found in kinds if found]


class Rival(NamedTuple):
    player: UUID
    name: str
    record: CareerRecord
    chance: float | None  # Of winning the next game.


def chances(rating: Rating | None, opponents: Sequence[UUID]) -> dict[UUID, float]:
    if rating is None:
        return {}
    system, today, own = rating.pool.shown_system, rating.pool.club.today().toordinal(), rating.state
    # The pool is picked out here, because SQLite would otherwise read through all of it.
    held = Rating.of_any_replay.filter(player__in=opponents)
    theirs = [row for row in held if (row.pool_id, row.replay) == (rating.pool_id, rating.replay)]
    return {rival.player_id: logistic(system.log_odds(own, rival.state, today)) for rival in theirs}


def rivals(games: Sequence[CareerGame], rating: Rating | None, most: int | None = None) -> list[Rival]:
    """The most met first."""
    met = defaultdict(list)
    for game in games:
        met[game.opponent].append(game)
    listed = sorted(met, key=lambda other: (-len(met[other]), met[other][0].opponent_name))[:most]
    next_game = chances(rating, listed)
    return [
        Rival(other, met[other][0].opponent_name, CareerRecord.of(met[other]), next_game.get(other)) for other in listed
    ]
