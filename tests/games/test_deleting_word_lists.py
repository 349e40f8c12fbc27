import pytest

from games.rules.presets import PRESETS
from games.services.rule_sets import save_rule_set
from games.services.words import request_wordnik, upload_list
from web.refusals import BadInput


@pytest.fixture
def words(director, club):
    upload_list(actor=director, club=club, name="Old", tile_set="english", data=b"QI\nZA\n")
    return upload_list(actor=director, club=club, name="Few", tile_set="english", data=b"JACK\nQI\n")[0]


@pytest.fixture
def delete(browse_as, director, words):
    path = f"/admin/clubs/lantern/words/{words.pk}/"
    return lambda **fields: browse_as(director).post(path, {"delete": "", **fields}, follow=True).text


def lists(club):
    return list(club.word_lists.values_list("name", flat=True))


def test_deleting_a_list_first_says_which_takes_its_place(club, delete):
    assert "New games with its tiles will use “Old”." in delete()
    assert lists(club) == ["Few", "Old"]


def test_a_list_that_only_finished_games_used_is_deleted(club, delete, game_of):
    game_of("8F JACK", "resign")
    delete(answer="yes")
    assert lists(club) == ["Old"]


def test_a_list_stays_while_a_game_is_played_with_it(club, delete, game_of):
    game_of("8F JACK")
    assert "while games that use it are in play" in delete(answer="yes")
    assert lists(club) == ["Few", "Old"]


def test_a_list_stays_while_rules_name_it(director, club, words, delete):
    save_rule_set(
        actor=director, club=club, data=PRESETS["classic"].to_data() | {"name": "Ours", "word_list": words.digest}
    )
    assert "Choose another list for them first." in delete(answer="yes")
    assert lists(club) == ["Few", "Old"]


def test_rules_cannot_take_a_list_for_other_tiles(director, club, words):
    data = PRESETS["russian"].to_data() | {"name": "Ours", "word_list": words.digest}
    with pytest.raises(BadInput, match="not for these tiles"):
        save_rule_set(actor=director, club=club, data=data)


def test_deleting_rules_asks_first(browse_as, director, club):
    rule_set = save_rule_set(actor=director, club=club, data=PRESETS["classic"].to_data() | {"name": "Ours"})
    assert (
        "will be deleted" in browse_as(director).post(f"/admin/clubs/lantern/rules/{rule_set.pk}/", {"delete": ""}).text
    )
    assert club.rule_sets.count() == 1


def test_the_page_does_not_reload_itself_while_a_list_is_fetched(browse_as, director, club):
    request_wordnik(actor=director, club=club)
    page = browse_as(director).get("/admin/clubs/lantern/rules/").text
    assert "data-fetching" in page
    assert 'http-equiv="refresh"' not in page
