"""Small cases whose right pairs can be checked by eye. A player's id is their rank."""

from dataclasses import replace

import pytest

from pairing.elimination import bracket
from pairing.field import Contestant, PrizeClass, RoundResult, Situation, Unpairable
from pairing.gibson import can_catch, gibsonized
from pairing.limits import breaches
from pairing.methods import pair
from pairing.proposal import propose
from pairing.schedules import quads
from pairing.starts import starter_first
from tests.pairing.fields import fresh


def standing(*wins, met=(), **options):
    field = [
        Contestant(rank, int(2 * won), tuple(a + b - rank for a, b in met if rank in (a, b)))
        for rank, won in enumerate(wins, 1)
    ]
    return Situation(field=tuple(field), **{"source": 1, **options})


def changed(situation, **columns):
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return replace(
        situation, field=tuple(player._replace(**row) for player, row in zip(situation.field, rows, strict=True))
    )


def pairs(situation):
    return sorted(tuple(sorted(game)) for game in pair(situation).games)


def test_1_round_robins_of_four_and_five():
    def cycle(size, rounds, **options):
        return [pair(fresh(size, method="round_robin", turn=turn, **options)).games for turn in range(rounds)]

    assert cycle(4, 4) == [[(1, 4), (2, 3)], [(4, 2), (3, 1)], [(3, 4), (1, 2)], [(4, 1), (3, 2)]]
    assert cycle(5, 5) == [[(2, 5), (4, 3)], [(3, 1), (5, 4)], [(4, 2), (1, 5)], [(5, 3), (2, 1)], [(1, 4), (3, 2)]]
    assert cycle(4, 3, match_games=2) == [[(1, 4), (2, 3)], [(4, 1), (3, 2)], [(4, 2), (3, 1)]]


def test_2_swiss_pairs_top_half_against_bottom_half():
    assert pairs(standing(2, 2, 2, 2, 1, 1, 1, 1)) == [(1, 3), (2, 4), (5, 7), (6, 8)]
    assert pairs(standing(3, 3, 3, 2, 2, 2)) == [(1, 2), (3, 4), (5, 6)]


def test_3_king_of_the_hill_looks_ahead():
    situation = standing(*[1] * 6, met=[(5, 6)], method="koth")
    assert pairs(situation) == [(1, 2), (3, 4), (5, 6)]
    assert pairs(replace(situation, repeat_limit=0)) == [(1, 2), (3, 5), (4, 6)]


def test_4_an_unavoidable_repeat_is_named():
    situation = standing(*[1] * 6, met=[(a, b) for a in (1, 2, 3) for b in (4, 5, 6)], repeat_limit=0)
    [(code, facts)] = breaches(situation, pair(situation).games)
    assert (code, facts["met"], facts["limit"]) == ("over_limit", 1, 0)


@pytest.mark.parametrize(
    ("wins", "spread", "chaser", "left", "is_safe"),
    [
        (9, 1500, 8, 1, True),
        (9, 1499, 8, 1, False),
        (9, 2500, 7, 2, True),
        (9, 2499, 7, 2, False),
        (9.5, -900, 8, 1, True),
        (8.5, 9000, 8, 1, False),
    ],
)
def test_5_gibson_thresholds(wins, spread, chaser, left, is_safe):
    situation = changed(standing(wins, chaser, rounds=12, source=12 - left), spread=[spread, 500])
    assert (1 in gibsonized(situation)) == is_safe


@pytest.mark.parametrize(
    ("rule", "left", "safe"), [("500", 2, 1001), ("older", 1, 500), ("older", 2, 700), ("older", 4, 1200)]
)
def test_other_gibson_rules(rule, left, safe):
    chaser = Contestant(2)
    assert can_catch(chaser, Contestant(1, 2 * left, spread=safe - 1), left, rule)
    assert not can_catch(chaser, Contestant(1, 2 * left, spread=safe), left, rule)
    assert can_catch(chaser, Contestant(1, 2 * left, spread=9999), left, "wins")


@pytest.mark.parametrize("method", ["swiss", "koth", "factor", "contender"])
def test_6_a_gibsonized_leader_meets_the_highest_with_nothing_at_stake(method):
    situation = standing(7, 5, 5, 4, 3, 2, 1, 1, met=[(1, 5)], rounds=8, source=7, bands=(1, 2), method=method)
    assert (1, 6) in pairs(situation)
    assert pair(situation).notices == [("sure_of_place", {"one": 1, "best": 1, "worst": 1})]


def test_equal_prizes_gibsonize_together_and_an_odd_one_takes_the_bye():
    situation = standing(7, 7, 4, 4, 3, 3, rounds=9, source=7)
    assert not gibsonized(replace(situation, bands=(1, 2)))
    assert gibsonized(replace(situation, bands=(2,))) == {1: (1, 2), 2: (1, 2)}
    assert pair(standing(7, 4, 4, 3, 3, rounds=9, source=7)).byes == [1]


def test_7_the_bye_goes_to_the_lowest_who_has_had_none():
    situation = changed(standing(*[1] * 7), byes=[0, 0, 0, 0, 1, 1, 1])
    assert [pair(replace(situation, bye_to=to)).byes for to in ("lowest", "highest", "last")] == [[4], [1], [7]]


def test_the_bye_moves_if_the_rest_could_not_be_paired():
    assert pair(standing(1, 1, 1, forbidden=((1, 2),), method="koth")).byes == [2]


def test_8_fewer_firsts_then_more_seconds_starts():
    assert starter_first(Contestant(1, firsts=3, seconds=4), Contestant(2, firsts=4, seconds=3), 1) == (1, 2)
    assert starter_first(Contestant(1, firsts=3, seconds=3), Contestant(2, firsts=3, seconds=4), 1) == (2, 1)


def test_9_snake_quads_and_a_bracket_of_six():
    assert quads(range(1, 9), "snake") == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert bracket(6) == [1, 8, 4, 5, 2, 7, 3, 6]
    draw = pair(fresh(6, method="elimination"))
    assert (draw.games, draw.byes) == ([(4, 5), (3, 6)], [1, 2])


@pytest.mark.parametrize(("tie", "next_games"), [("spread", [(4, 2)]), ("seed", [(1, 2)]), ("extra", [(1, 4)])])
def test_a_level_match_goes_by_its_rule(tie, next_games):
    def game(winner, loser, margin):
        return RoundResult(winner, 2, margin), RoundResult(loser, 0, -margin)

    results = ((*game(1, 4, 10), *game(2, 3, 5)), (*game(4, 1, 90), *game(2, 3, 5)))
    situation = fresh(4, method="elimination", match_games=2, match_tie=tie, results=results)
    assert list(map(sorted, pair(situation).games)) == list(map(sorted, next_games))


def test_a_match_alternates_starts_and_stops_once_decided():
    won = (RoundResult(1, 2, 9), RoundResult(2, 0, -9))
    situation = fresh(2, method="elimination", match_games=3)
    assert pair(replace(situation, results=(won,))).games == [(2, 1)]
    with pytest.raises(Unpairable, match="bracket_over"):
        pair(replace(situation, results=(won, won)))


def test_factor_pairs_the_top_and_leaves_the_rest_to_swiss():
    assert pairs(standing(5, 4, 3, 3, 2, 2, 1, 1, 0, 0, method="factor", factor=3)) == [
        (1, 4),
        (2, 5),
        (3, 6),
        (7, 8),
        (9, 10),
    ]


def test_a_factor_gives_way_where_it_would_strand_the_rest():
    situation = standing(*[1] * 6, method="factor", forbidden=((5, 6),))
    assert not breaches(situation, pair(situation).games)
    assert {(1, 3), (2, 4)} & set(pairs(situation))


def test_the_last_round_is_king_of_the_hill_for_places_and_then_for_a_class():
    situation = standing(7, 7, 3, 3, 3, 3, 1, 1, method="contender", rounds=8, source=7, met=[(1, 2)])
    situation = changed(situation, rating=[1900, 1900, 1200, 1900, 1900, 1200, 1900, 1900])
    assert {(1, 2), (3, 4)} <= set(pairs(situation))
    assert {(1, 2), (3, 6)} <= set(pairs(replace(situation, classes=(PrizeClass(0, 1400),))))


def test_a_chaser_who_would_lose_control_gets_the_leader():
    situation = standing(10, 9, 9, 8, 5, 5, 4, 4, method="contender", rounds=15, source=13, met=[(1, 3)] * 2)
    situation = changed(situation, spread=[900, 300, 250, 0, 0, 0, 0, 0])
    draw = pair(replace(situation, control_loss=True))
    assert sorted(draw.games[0]) == [1, 3]
    assert draw.why[draw.games[0][0]][0][0] == "control"
    assert (1, 3) not in pairs(situation)


@pytest.mark.parametrize(
    ("size", "rounds", "initials"),
    [
        (4, 7, "rrrrrrc"),
        (5, 5, "rrrrr"),
        (7, 6, "rrrrrk"),
        (12, 4, "sssk"),
        (20, 7, "fffsscc"),
        (30, 14, "fffsssscccCCCC"),
    ],
)
def test_the_proposed_plan(size, rounds, initials):
    assert (
        "".join(step.method[0].upper() if step.control_loss else step.method[0] for step in propose(size, rounds))
        == initials
    )
