from datetime import date

import pytest

from clubs.services.players import add_players
from games.models import Game, Result
from games.scores import HIGHEST, LOWEST
from games.services.games import freeze_rules, seat_games
from games.services.results import Outcome, append_result, changing_game, changing_games
from ratings.queries.results import read_games
from ratings.systems.columns import GameColumns
from ratings.systems.interface import RatedGame


@pytest.fixture
def players(director, club):
    return add_players(actor=director, club=club, names=list("ABCD"))


@pytest.fixture
def play(club, players):
    def play(table, outcome=None, **facts):
        about = {"club": club, "rules": freeze_rules("classic"), "host": "", "is_public": True}
        with changing_games(club):
            (game,) = seat_games([[players[seat].pk for seat in table]], played_on=date(2024, 1, 1), **about)
        if outcome:
            with changing_game(game) as locked:
                append_result(locked, outcome, author=None)
        Game.objects.filter(pk=game.pk).update(**facts)
        return game.pk

    return play


def listing():
    """Titles stand for divisions, and versions for rounds."""
    return list(Game.objects.values_list("pk", "title", "sheet_version"))


def read(listed=None):
    return read_games(listed or listing(), Game.objects.values("pk"))


def test_each_kind_of_result_is_read_from_the_starters_side(play, players):
    a, b, c, d = (player.pk.hex for player in players)
    pks = [
        play([0, 1], Outcome.by_score([412, 388]), sheet_version=1),
        play([2, 3], Outcome.by_score([HIGHEST, LOWEST]), sheet_version=100, first_seat=1),
        play([3, 0], Outcome.by_score([0, 0]), sheet_version=2),
        play([1, 2], Outcome([300, 90], [2, 1], Result.Ending.RESIGNED), sheet_version=3, first_seat=1),
        play([1, 3], Outcome([None, 350], [2, 1]), sheet_version=4),
    ]
    assert read() == {
        "": [
            RatedGame(a, b, 412, 388, 1, 1, pks[0]),
            RatedGame(d, c, LOWEST, HIGHEST, 0, 100, pks[1]),
            RatedGame(d, a, 0, 0, 0.5, 2, pks[2]),
            RatedGame(c, b, 90, 300, 1, 3, pks[3], conceded=True),
            RatedGame(b, d, 0, 0, 0, 4, pks[4]),
        ]
    }


def test_only_settled_games_for_two_are_rated_and_each_in_its_division(play):
    won = Outcome.by_score([400, 300])
    first = play([0, 1], won, title="B")
    for title in "ABC":
        play([0, 1], title=title)
        play([0, 1], Outcome.void(2), title=title)
        play([0, 1], Outcome([400, 300], [1, 2], Result.Ending.PROVISIONAL), title=title, first_seat=1)
        play([0, 1, 2], Outcome.by_score([200, 300, 100]), title=title)
        play([0, 1, 2, 3], Outcome.by_score([200, 300, 100, 50]), title=title, first_seat=3)
        play([1, 1], won, title=title)
    second, third = play([2, 3], won, title="C"), play([3, 1], won, title="B")
    assert [(division, [game.id for game in games]) for division, games in read().items()] == [
        ("B", [first, third]),
        ("C", [second]),
    ]


def test_a_game_that_was_not_listed_or_has_since_gone_disturbs_no_other(play):
    pks = [play([number % 3, 3], Outcome.by_score([400 + number, 300])) for number in range(9)]
    expected = read()[""][2:]
    listed = [(pk, "", 0) for pk in pks if pk != pks[1]]
    Game.objects.filter(pk=pks[0]).delete()
    assert read(listed) == {"": expected}
    Game.objects.all().delete()
    assert read(listed) == {}


def test_columns_list_players_as_they_first_appear(play, players):
    for table in ([2, 0], [3, 2], [1, 0]):
        play(table, Outcome.by_score([400, 300]))
    columns = GameColumns.of(read()[""])
    assert columns.players == [players[seat].pk.hex for seat in (2, 0, 3, 1)]
    assert (columns.first.tolist(), columns.second.tolist()) == ([0, 2, 3], [1, 0, 1])
