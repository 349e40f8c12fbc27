"""Fixtures that a club night seems to have too, with a slip in one of the two. Until they agree, both are rated."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.models import Game, Seat
from nights.models import Night
from ratings.queries.twins import tied_to
from tournaments.models import Pairing, Tournament


class DatedScores(NamedTuple):
    day: date
    scores: dict[UUID, int]  # By player.

    def is_nearly(self, other: "DatedScores") -> bool:
        """Only the date differs, or one score does, or the scores are the other way round."""
        if self.day == other.day:
            return not set(self.scores.values()).isdisjoint(other.scores.values())
        return self.scores == other.scores


class NearCopy(NamedTuple):
    fixture: Pairing
    scores: list[int]  # The night's, in the order of the fixture's players.
    night: Night


def as_played(games: QuerySet[Game]) -> dict[int, DatedScores]:
    found: dict[int, DatedScores] = {}
    seats = Seat.objects.filter(game__in=games.values("pk"), score__isnull=False)
    for game, day, player, score in seats.values_list("game", "game__played_on", "player", "score"):
        found.setdefault(game, DatedScores(day, {})).scores[player] = score or 0
    return found


def near_copies(league: Tournament) -> list[NearCopy]:
    own = Game.objects.filter(pairing__round__division__tournament=league)
    fixtures, tied = as_played(own), tied_to(own)
    at_nights: dict[frozenset[UUID], dict[int, DatedScores]] = defaultdict(dict)
    since = Game.objects.filter(night_game__night__club=league.club_id, played_on__gte=league.starts_on)
    for game, played in as_played(since.filter(seats__player__entries__division__tournament=league)).items():
        at_nights[frozenset(played.scores)][game] = played
    alike = {}
    for game, fixture in fixtures.items():
        meetings = at_nights[frozenset(fixture.scores)]
        if game not in tied and fixture not in meetings.values():
            for other, played in meetings.items():
                if fixture.is_nearly(played):
                    alike[game] = other, played
    pairings = Pairing.objects.filter(game__in=alike).select_related("first__player", "second__player", "round")
    found = []
    for pairing in pairings:
        other, played = alike[pairing.game_id or 0]
        scores = [played.scores[side.player_id] for side in (pairing.first, pairing.second)]
        found.append(NearCopy(pairing, scores, Night.objects.get(games__game=other)))
    return found
