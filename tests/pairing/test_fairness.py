"""Last rounds and team schedules favour nobody."""

import itertools
from collections import Counter
from dataclasses import replace

import pytest

from pairing.field import Contestant, PrizeClass, Situation
from pairing.methods import pair
from tests.pairing.fields import fresh


def last_round(*players, **options):
    return Situation(field=players, number=6, source=5, rounds=6, **options)


def runaway_leader(**options):
    """Player 3 is the best of those rated under 1500, and 4 is the only newcomer."""
    records = [(10, 1900), (4, 1800), (4, 1400), (4, None), (2, 1700), (0, 1300)]
    players = (Contestant(number, wins, rating=rating) for number, (wins, rating) in enumerate(records, 1))
    return last_round(*(player._replace(opponents=(2,) * (player.id == 1)) for player in players), **options)


@pytest.mark.parametrize(
    ("prizes", "opponent"),
    [({}, 3), ({"classes": (PrizeClass(0, 1500),)}, 4), ({"classes": (PrizeClass(0, 1500),), "newcomer_places": 1}, 5)],
)
def test_a_gibsonized_leader_meets_nobody_who_plays_for_a_prize(prizes, opponent):
    assert {1, opponent} in map(set, pair(runaway_leader(**prizes)).games)


@pytest.mark.parametrize("method", ["swiss", "koth", "factor", "contender"])
def test_a_co_leader_does_not_get_the_last_rounds_bye(method):
    players = [Contestant(1, 8), Contestant(2, 8), *(Contestant(number, 4, byes=1) for number in (3, 4, 5))]
    assert pair(last_round(*players, method=method)).byes == [5]


def team_rounds(teams, size, rounds, **options):
    situation = fresh(teams * size, method="team_round_robin", **options)
    field = tuple(player._replace(team=f"T{player.id % teams}") for player in situation.field)
    return [pair(replace(situation, field=field, turn=turn)) for turn in range(rounds)]


def test_three_teams_sit_out_in_turn():
    assert sorted(player for draw in team_rounds(3, 4, 3) for player in draw.byes) == list(range(1, 13))


@pytest.mark.parametrize(("teams", "size", "rounds"), [(3, 4, 9), (3, 3, 9), (4, 3, 9), (2, 3, 6), (5, 2, 10)])
def test_team_schedules_share_out_the_starts(teams, size, rounds):
    games = [game for draw in team_rounds(teams, size, rounds) for game in draw.games]
    firsts, played = Counter(first for first, _second in games), Counter(itertools.chain(*games))
    assert {abs(2 * firsts[player] - count) - count % 2 for player, count in played.items()} == {0}


def test_a_stored_team_schedule_ends_as_it_began():
    stored = fresh(12, method="team_round_robin").as_data()
    del stored["teams_rest_in_turn"]
    as_begun = Situation.from_data(stored).teams_rest_in_turn
    assert {frozenset(draw.byes) for draw in team_rounds(3, 4, 4, teams_rest_in_turn=as_begun)} == {
        frozenset({1, 4, 7, 10})
    }
