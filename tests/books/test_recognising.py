"""A game that the club has is never stored again, whatever has happened to it since."""

from datetime import date

import pytest

from books.services import storing
from clubs.privacy.services import erase_person
from clubs.services.merging import merge_players
from clubs.services.players import add_players, choose_privacy, rename_player
from games.models import Game, Highlights
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from nights.services.identity import reassign_attendance
from nights.services.matching import GameReport
from nights.services.nights import change_night, close_night
from nights.services.people import arrive
from nights.services.reports import report_game
from nights.services.tables import drop_game, start_games
from ratings.models import Rating
from tests.books.conftest import FIRST, WEEKS
from tournaments.files.services import importing
from web.refusals import BadInput, Conflict

pytestmark = pytest.mark.once
LATER = "2024-03-26,Ada Quill,500,Cleo Tansy,300,,"


def games_rated():
    run_queued()
    return sum(Rating.objects.values_list("games", flat=True)) // 2


def test_a_nights_game_is_known_either_way_round_and_gains_only_the_bingos_it_lacks(secretary, regulars, director):
    secretary.report("Ben Marrow", 350, "Ada Quill", 400, bingos=3)
    close_night(actor=director, night=secretary.night())
    batch = secretary.send(*WEEKS)
    assert (secretary.games()[:2], games_rated()) == (["Ben 350 Ada 400", "Cleo 380 Ada 360"], 4)
    assert dict(Highlights.objects.values_list("seat__player__name", "bingos")) == {"Ada Quill": 2, "Ben Marrow": 3}
    secretary.undo(batch)
    assert (secretary.games(), games_rated(), secretary.night().attendance.count()) == (["Ben 350 Ada 400"], 1, 2)
    assert dict(Highlights.objects.values_list("seat__player__name", "bingos")) == {"Ben Marrow": 3}


def test_an_open_night_stays_open(secretary, regulars):
    night = secretary.night()
    secretary.send(*WEEKS)
    night.refresh_from_db()
    assert (night.closed_at, night.games.count(), games_rated()) == (None, 2, 2)


def test_a_tournaments_games_are_known(secretary):
    secretary.send(*WEEKS, store_as="tournaments")
    batch = secretary.look(*WEEKS, LATER)
    assert (batch.preview["book"]["known_elsewhere"], batch.preview["book"]["new_games"]) == (4, 1)
    secretary.store(batch)
    assert games_rated() == 5


def test_as_tournaments_a_nights_games_are_left_out_and_what_is_new_is_counted(secretary):
    secretary.send(*WEEKS)
    batch = secretary.look(*WEEKS, "2024-03-05,Ben Marrow,333,Cleo Tansy,444,,", LATER)
    assert sorted(overlap["new_games"] for overlap in batch.preview["overlaps"].values()) == [0, 0, 1]
    secretary.store(batch, store_as="tournaments")
    assert games_rated() == 5


def test_two_games_with_the_same_scores_are_two(secretary):
    secretary.send(*WEEKS)
    batch = secretary.look(*WEEKS, WEEKS[2], **{"twice:6": "twice"})
    assert (batch.preview["book"]["new_games"], batch.preview["book"]["doubts"]) == (1, [])


@pytest.mark.parametrize("change", ["corrected", "dropped"])
def test_a_game_that_a_director_has_changed_is_not_brought_back(secretary, director, change):
    secretary.send(*WEEKS)
    game = Game.objects.earliest("pk")
    if change == "dropped":
        drop_game(actor=director, night=secretary.night(), game=game)
    else:
        record_result(actor=director, game=game, outcome=Outcome.by_score([1, 2]), seen_revision=1, reason="Misread")
    book = secretary.look(*WEEKS, LATER).preview["book"]
    assert (book["new_games"], book["doubts"]) == (1, [])


@pytest.mark.parametrize("change", ["renamed", "hidden", "merged"])
def test_the_books_name_stays_its_members(secretary, director, club, change):
    secretary.send(*WEEKS)
    ada, by = secretary.member("Ada Quill"), {"actor": director, "club": club}
    if change == "renamed":
        rename_player(**by, player=ada, name="Adelaide Wren")
    elif change == "hidden":
        choose_privacy(**by, player=ada, privacy="hidden")
    else:
        [keep] = add_players(**by, names=["Adelaide Wren"])
        merge_players(**by, keep=keep, drop=ada)
        ada = keep
    secretary.send(*WEEKS, LATER)
    assert (len(secretary.games()), ada.seats.count(), club.memberships.count()) == (5, 4, 3)


def test_an_erased_member_does_not_come_back_with_their_old_games(secretary, director, club):
    secretary.send(*WEEKS)
    for name in ("Ada Quill", "Cleo Tansy"):
        erase_person(actor=director, club=club, player=secretary.member(name))
    secretary.send(*WEEKS, "2024-03-26,Ben Marrow,500,Dev Okafor,300,,")
    names = club.memberships.filter(is_erased=False).values_list("player__full_name", flat=True)
    assert (len(secretary.games()), sorted(names)) == (5, ["Ben Marrow", "Dev Okafor"])


def test_a_short_name_is_asked_about_only_once(secretary, regulars):
    rows = [row.replace("Ada Quill", "Ada Q.") for row in (*WEEKS, LATER)]
    secretary.send(*rows[:-1], players={"Ada Q.": str(regulars[0].pk)})
    secretary.send(*rows)
    assert regulars[0].seats.count() == 4


def test_a_guest_at_a_live_night_is_not_every_later_guest(secretary, regulars, club):
    secretary.report("Ada Quill", 400, "Ben Marrow", 350)
    secretary.send("2024-03-05,Ada Quill,400,Zed,350,,", "2024-03-12,Ada Quill,380,Zed,390,,", answer="club")
    assert secretary.games() == ["Ada 400 Ben 350", "Ada 380 Zed 390"]


@pytest.mark.parametrize(
    ("answer", "games"),
    [("club", ["Ben 350 Ada 410"]), ("file", ["Ben 350 Ada 400"]), ("another", ["Ben 350 Ada 410", "Ada 400 Ben 350"])],
)
def test_other_scores_for_the_same_two_are_asked_about_once(secretary, regulars, answer, games):
    secretary.report("Ben Marrow", 350, "Ada Quill", 410)
    with pytest.raises(BadInput, match="Ada Quill 400, Ben Marrow 350"):
        secretary.send(*WEEKS)
    batch = secretary.send(*WEEKS, answer=answer)
    assert secretary.games()[:-3] == games
    assert secretary.look(*WEEKS, LATER).preview["book"]["doubts"] == []
    secretary.undo(batch)
    assert secretary.games() == ["Ben 350 Ada 410"]


def test_a_game_that_was_left_unfinished_can_take_the_books_scores(secretary, regulars, director):
    night = secretary.night()
    table = [arrive(actor=director, night=night, player=player).pk for player in regulars[:2]]
    start_games(actor=director, night=night, tables=[table])
    assert secretary.look(*WEEKS).preview["book"]["doubts"][0]["answers"] == ["file", "another"]
    batch = secretary.send(*WEEKS, answer="file")
    assert secretary.games()[:2] == ["Ada 400 Ben 350", "Cleo 380 Ada 360"]
    secretary.undo(batch)
    assert secretary.games() == ["Ada None Ben None"]


@pytest.mark.parametrize("change", ["date", "player"])
def test_a_night_with_another_date_or_player_is_one_question(secretary, director, club, change):
    secretary.send(*WEEKS)
    night = secretary.night()
    if change == "date":
        change_night(actor=director, night=night, played_on=date(2024, 1, 5))
    else:
        came = night.attendance.get(player__name="Ada Quill")
        reassign_attendance(actor=director, attendance=came, name="Dev Okafor")
    batch = secretary.look(*WEEKS, LATER)
    [doubt] = batch.preview["book"]["doubts"]
    assert (doubt["topic"], doubt["count"], doubt["answers"]) == (change, 2, ["club", "file", "another"])
    secretary.store(batch, "club")
    assert (games_rated(), secretary.look(*WEEKS, LATER).preview["book"]["doubts"]) == (5, [])


def test_a_game_that_comes_after_the_preview_is_not_stored_twice(secretary, regulars):
    batch = secretary.look(*WEEKS)
    secretary.report("Ada Quill", 400, "Ben Marrow", 350)
    secretary.store(batch)
    assert len(secretary.games()) == 4


def test_nor_is_one_that_comes_while_the_book_is_being_stored(secretary, regulars, monkeypatch):
    shares = storing.NightWriter.shares

    def after_a_phone(writer):
        secretary.report("Ben Marrow", 410, "Cleo Tansy", 300, day=date(2024, 3, 12))
        return shares(writer)

    monkeypatch.setattr(storing, "NIGHTS_IN_A_WRITE", 1)
    monkeypatch.setattr(storing.NightWriter, "shares", after_a_phone)
    batch = secretary.confirm(secretary.look(*WEEKS), dated=None)
    assert (batch.stage, secretary.games()) == ("preview", ["Ben 410 Cleo 300"])
    assert (batch.preview["book"]["new_games"], "press the button again" in importing.last_job(batch).error) == (
        3,
        True,
    )


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_imports_of_one_night_are_undone_in_either_order(secretary, club, order):
    batches = [secretary.send(*WEEKS), secretary.send(*WEEKS, f"{FIRST},Dev Okafor,333,Ben Marrow,444,,")]
    secretary.undo(batches[order[0]])
    left = (4, 3) if order[0] else (1, 2)
    assert (games_rated(), club.nights.get(played_on=FIRST).attendance.count()) == left
    secretary.undo(batches[order[1]])
    assert (games_rated(), club.nights.count(), club.games.count()) == (0, 0, 0)


def test_an_import_is_not_undone_over_a_correction(secretary, director):
    batch = secretary.send(*WEEKS)
    outcome = Outcome.by_score([401, 350])
    record_result(actor=director, game=Game.objects.earliest("pk"), outcome=outcome, seen_revision=1, reason="Misread")
    with pytest.raises(Conflict, match="Ada Quill 401, Ben Marrow 350 has been changed"):
        secretary.undo(batch)


def test_a_book_is_stored_again_after_its_undo(secretary):
    secretary.undo(secretary.send(*WEEKS))
    secretary.send(*WEEKS)
    assert games_rated() == 4


def test_a_name_that_is_corrected_in_the_book_is_someone_new(secretary):
    secretary.send(*WEEKS)
    rows = [*WEEKS[:-1], WEEKS[-1].replace("Ben Marrow", "Gina Holt"), "2024-03-26,Gina Holt,512,Cleo Tansy,301,,"]
    batch = secretary.look(*rows)
    assert [doubt["topic"] for doubt in batch.preview["book"]["doubts"]] == ["player"]
    secretary.store(batch, "club")
    secretary.send(*rows, "2024-04-02,Gina Holt,450,Ben Marrow,302,,")
    assert secretary.games()[-3:] == ["Ada 390 Ben 391", "Gina 512 Cleo 301", "Gina 450 Ben 302"]


def test_a_correction_that_a_player_has_sent_too_outlives_the_undo(secretary, regulars, director):
    secretary.report("Ada Quill", 410, "Ben Marrow", 350)
    batch = secretary.send(*WEEKS, answer="file")
    report_game(actor=None, night=secretary.night(), report=GameReport(*regulars[:2], 400, 350, is_own=True))
    secretary.undo(batch)
    assert secretary.games() == ["Ada 400 Ben 350"]


def test_a_correction_that_was_undone_is_offered_again(secretary, regulars):
    secretary.report("Ada Quill", 410, "Ben Marrow", 350)
    secretary.undo(secretary.send(*WEEKS, answer="file"))
    secretary.send(*WEEKS, answer="file")
    assert secretary.games()[0] == "Ada 400 Ben 350"


def test_bingos_follow_the_books_corrections_and_their_undo(secretary):
    def bingos():
        return dict(Highlights.objects.values_list("seat__player__name", "bingos"))

    secretary.send("2024-03-05,Ada Quill,400,Ben Marrow,350,3,", *WEEKS[1:])
    swapped = secretary.send("2024-03-05,Ben Marrow,400,Ada Quill,350,3,", *WEEKS[1:], answer="file")
    assert bingos() == {"Ben Marrow": 3}
    recounted = secretary.send("2024-03-05,Ben Marrow,400,Ada Quill,350,4,", *WEEKS[1:])
    assert bingos() == {"Ben Marrow": 4}
    secretary.undo(recounted)
    secretary.undo(swapped)
    assert bingos() == {"Ada Quill": 3}


def test_a_book_with_no_bingos_takes_none_away(secretary):
    secretary.send(*WEEKS)
    secretary.send(*(row.rsplit(",", 2)[0] for row in (*WEEKS, LATER)))
    assert Highlights.objects.count() == 2


def test_an_erased_members_further_games_do_not_bring_their_name_back(secretary, director, club):
    secretary.send(*WEEKS)
    erase_person(actor=director, club=club, player=(ada := secretary.member("Ada Quill")))
    secretary.send("2023-03-07,Ada Quill,444,Ben Marrow,333,,", *WEEKS)
    assert (ada.seats.count(), club.memberships.filter(player__full_name="Ada Quill").exists()) == (4, False)


def test_a_game_that_is_taken_out_of_the_book_is_named(secretary, regulars):
    secretary.report("Ben Marrow", 333, "Cleo Tansy", 444)
    secretary.send(*WEEKS)
    book = secretary.look(WEEKS[0], *WEEKS[2:], LATER).preview["book"]
    assert [game.rpartition("2024, ")[2] for game in book["gone"]] == ["Cleo Tansy 380, Ada Quill 360"]
