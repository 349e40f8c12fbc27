from tournaments.pairing.field import Contestant
from tournaments.pairing.methods import king_of_the_hill, round_robin, swiss
from tournaments.pairing.starts import starter_first


def field(*wins):
    return [Contestant(rank, 2 * won) for rank, won in enumerate(wins, 1)]


def met(draw):
    return [tuple(sorted(game)) for game in draw.games]


def test_swiss_pairs_top_half_against_bottom_half():
    assert met(swiss(field(2, 2, 2, 2, 1, 1, 1, 1), 0, 1)) == [(1, 3), (2, 4), (5, 7), (6, 8)]
    assert met(swiss(field(3, 3, 3, 2, 2, 2), 0, 1)) == [(1, 2), (3, 4), (5, 6)]


def test_round_robin_of_four():
    games = [round_robin(field(0, 0, 0, 0), turn, 1).games for turn in range(4)]
    assert games == [[(1, 4), (2, 3)], [(4, 2), (3, 1)], [(3, 4), (1, 2)], [(4, 1), (3, 2)]]


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    assert king_of_the_hill([Contestant(rank, byes=rank > 4) for rank in range(1, 8)], 0, 1).byes == [4]


def test_fewer_firsts_then_more_seconds_starts():
    assert starter_first(Contestant(1, firsts=3, seconds=4), Contestant(2, firsts=4, seconds=3), 1) == (1, 2)
    assert starter_first(Contestant(1, firsts=3, seconds=3), Contestant(2, firsts=3, seconds=4), 1) == (2, 1)
