import json
import random

import pytest

from ratings.systems.cases import rate_case
from ratings.systems.catalogue import SYSTEMS, converted
from ratings.systems.interface import RatedEvent, RatedGame, State


def misses(case):
    rated = rate_case(json.dumps(case).encode())
    return [
        (case["id"], player, name, rated[player][name], value)
        for player, figures in case["expected"].items()
        for name, value in figures.items()
        if abs(rated[player][name] - value) > case["tolerance"][name]
    ]


def test_every_check_case(corpus):
    cases = json.loads((corpus / "ratings/vectors.json").read_text())["cases"]
    assert len(cases) >= 88
    assert [miss for case in cases for miss in misses(case)] == []


@pytest.mark.parametrize(
    ("system", "options", "ratings", "after"),
    [
        ("naspa", {}, (1500, 1500), (1515, 1490)),  # 10 for half a win, and 5 of acceleration.
        ("naspa", {"club": True}, (1500, 1500), (1503, 1497)),
        ("coco", {}, (1500, 1500), (1545, 1455)),  # 500 points of surprise, of which 1/11 stays.
        ("absp", {}, (180, 100), (190, 90)),  # The gap counts as 40.
        ("glicko2", {}, (1500, 1500), (1551, 1449)),
    ],
)
def test_one_game_worked_out(system, options, ratings, after):
    players = [{"id": name, "rating": rating, "career_games": 100} for name, rating in zip("ab", ratings, strict=True)]
    games = [[1, "a", 450, "b", 350], [2, "a", 50, None, None]]
    rated = rate_case(json.dumps({"system": system, "options": options, "players": players, "games": games}).encode())
    assert (round(rated["a"]["rating"]), round(rated["b"]["rating"])) == after


@pytest.mark.parametrize("name", SYSTEMS)
def test_only_those_who_played_move_and_the_winner_gains(name):
    system = SYSTEMS[name]
    known = {player: system.seeded(system.start) for player in "abc"}
    after = system.rate(
        known, RatedEvent([RatedGame.by_score("b", "a", 320, 460, number) for number in range(1, 4)])
    ).states
    assert after.keys() == {"a", "b"}
    assert after["a"].rating > system.start > after["b"].rating


def test_tilehall_gives_an_old_hand_nothing_for_experience():
    dice, system = random.Random(1), SYSTEMS["tilehall"]
    known = {player: system.seeded(dice.randrange(1200, 1900))._replace(games=10**5) for player in "abcde"}
    games = [RatedGame.by_score(*dice.sample("abcdef", 2), dice.randrange(300, 500), 400) for _ in range(30)]
    states, shares = system.rate(known, RatedEvent(games))
    parts = system.reasons(known, RatedEvent(games)).parts
    for player, old in known.items():
        own = sum(shares[number][game.index(player)] for number, game in enumerate(games) if player in game)
        own += sum(share for reason, share in parts[player].items() if reason != "experience")
        assert own == pytest.approx(states[player].rating - old.rating, abs=1e-6)
        assert states[player].deviation < old.deviation


def test_tilehall_starts_an_empty_club_at_its_centre_whatever_the_usual_score():
    for usual in (200, 400):
        games = [RatedGame.by_score(*pair, usual, usual) for pair in ("ab", "ba", "cd", "dc", "ac", "ca", "bd", "db")]
        after = SYSTEMS["tilehall"].rate({}, RatedEvent(games)).states
        assert abs(after["a"].rating - 1500) < 100


@pytest.mark.parametrize("name", ["tilehall", "naspa", "glicko2", "woogles"])
def test_a_resignation_by_the_higher_score_is_a_loss(name):
    system = SYSTEMS[name]
    after = system.rate(dict.fromkeys("ab", system.seeded(1500)), RatedEvent([RatedGame("a", "b", 300, 200, 0)])).states
    assert after["a"].rating < 1500 < after["b"].rating


def test_doubt_makes_a_forecast_more_even():
    system = SYSTEMS["tilehall"]
    sure, unsure = (system.log_odds(State(1700, doubt), State(1500, doubt), 0) for doubt in (30, 300))
    assert sure > unsure > 0


def test_seeds_cross_to_the_absp_scale_and_back():
    assert [converted(1800, "naspa", "absp"), converted(155, "absp", "coco")] == [155, 1800]
    assert converted(1812, "naspa", "tilehall") == 1812
