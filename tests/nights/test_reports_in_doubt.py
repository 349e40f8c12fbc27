"""A report that may be a correction, another game or the wrong name."""

from clubs import audit
from nights.queries.tonight import games_of


def results(tonight):
    return [played.scoreline for played in games_of(tonight.night)]


def test_a_phone_is_asked_whether_new_scores_correct_a_game(tonight):
    tonight.send(tonight.ada, tonight.ben, 388, 412)
    asked = tonight.send(tonight.ada, tonight.ben, 412, 388)
    assert [label for _answer, label in asked["choices"]] == [
        "It corrects Ada Quill 388, Ben 412",
        "It is another game",
    ]
    assert results(tonight) == ["Ben 412, Ada Quill 388"]


def test_a_phones_correction_goes_to_the_director_as_one_game(tonight):
    tonight.send(tonight.ada, tonight.ben, 388, 412)
    [(correction, _label), _another] = tonight.send(tonight.ada, tonight.ben, 412, 388)["choices"]
    tonight.send(tonight.ada, tonight.ben, 412, 388, answer=correction)
    [played] = games_of(tonight.night)
    assert played.is_dispute
    tonight.press("settle", game=played.game.pk, claim=played.open_claims[0].pk, revision=1)
    assert results(tonight) == ["Ada Quill 412, Ben 388"]


def test_a_directors_correction_stands_at_once(tonight):
    tonight.send(tonight.ada, tonight.ben, 388, 412)
    sent = {"player": tonight.ada.pk, "opponent": tonight.ben.pk, "score0": 412, "score1": 388}
    [(correction, _label), _another] = tonight.press("report", **sent)["choices"]
    tonight.press("report", **sent, answer=correction)
    assert results(tonight) == ["Ada Quill 412, Ben 388"]


def test_a_correction_does_not_land_on_a_rematch_in_play(tonight):
    tonight.send(tonight.ada, tonight.ben, 388, 412)
    rematch = tonight.seat(tonight.ada, tonight.ben)
    assert tonight.send(tonight.ada, tonight.ben, 412, 388)["code"] == "question"
    tonight.send(tonight.ada, tonight.ben, 412, 388, answer="another")
    assert [seat.score for seat in rematch.seats.all()] == [412, 388]


def test_the_two_phones_of_one_game_are_asked_nothing(tonight):
    tonight.seat(tonight.ada, tonight.ben)
    assert tonight.send(tonight.ada, tonight.ben, 412, 388) == {"detail": "Saved: Ada Quill 412, Ben 388."}
    assert tonight.send(tonight.ben, tonight.ada, 388, 412) == {"detail": "Saved: Ben 388, Ada Quill 412."}


def test_an_opponent_at_another_table_is_queried(tonight):
    tonight.seat(tonight.ben, tonight.cleo)
    assert "still being played: Ben – Cleo" in tonight.send(tonight.ada, tonight.ben, 412, 388)["question"]
    assert results(tonight) == ["Ben, Cleo"]


def test_the_director_sees_a_game_against_someone_at_another_table(tonight):
    tonight.seat(tonight.ben, tonight.cleo)
    tonight.send(tonight.ada, tonight.ben, 412, 388, answer="another")
    assert "while one of the two was playing someone else" in tonight.page()


def test_an_unpaired_rematch_holds_up_closing_until_the_director_has_seen_it(tonight):
    tonight.send(tonight.ada, tonight.ben, 388, 412)
    tonight.send(tonight.ada, tonight.ben, 412, 388, answer="another")
    assert tonight.press("close")["detail"] == "Check these games first: Ada Quill 412, Ben 388."
    tonight.press("vouch", game=games_of(tonight.night)[1].game.pk)
    assert tonight.press("close")["detail"] == "This night is closed."


def test_replaced_bingos_stay_in_the_log(tonight, club):
    for bingos in (3, 1):
        tonight.send(tonight.ada, tonight.ben, 412, 388, bingos=bingos)
    entry = club.log.get(action="game.highlights")
    assert [row["bingos"] for row in (*entry.before, *entry.after)] == [3, 1]
    assert audit.sentence(entry).endswith("were replaced.")


def test_a_correction_that_was_turned_down_is_not_called_saved_when_it_comes_again(tonight):
    tonight.send(tonight.ada, tonight.ben, 388, 412)
    [(correction, _label), _another] = tonight.send(tonight.ada, tonight.ben, 412, 388)["choices"]
    tonight.send(tonight.ada, tonight.ben, 412, 388, answer=correction)
    tonight.press("settle", game=correction, revision=1)
    answer = tonight.send(tonight.ada, tonight.ben, 412, 388, answer=correction)
    assert answer["detail"].startswith("Not saved: these scores were sent before, and have been set aside.")
