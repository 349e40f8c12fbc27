"""A book that is sent again with another date, player or card for a game that the club has."""

from datetime import date, timedelta

import pytest

from games.models import Highlights, Seat
from jobs.polling import run_queued
from nights.models import Attendance
from nights.queries.play import play_of
from nights.queries.seasons import season_page, seasons_of
from nights.services.highlights import note_at_the_table
from nights.services.nights import close_night, write_note
from nights.services.tables import drop_game
from ratings.models import Rating
from tests.books.conftest import FIRST, WEEKS
from web.refusals import BadInput, Conflict

pytestmark = pytest.mark.once
CARDS = "Date,Name,Opp 1,Score 1,Opp 2,Score 2,Bingos,Best word"


def everything(secretary):
    """The nights with who came and their cards, the games, and each player's rated games."""
    run_queued()
    came = Attendance.objects.values_list("night__played_on", "player__full_name", "bingos", "best_word")
    rated = dict(Rating.objects.filter(games__gt=0).values_list("player__full_name", "games"))
    noted = sorted(Highlights.objects.values_list("seat__player__full_name", "bingos"))
    return secretary.club.nights.count(), sorted(came, key=str), sorted(secretary.games()), rated, noted


def send_cards(secretary, *rows, answer=""):
    return secretary.store(secretary.look(*rows, heading=CARDS), answer, store_as="nights")


BOOKS = {
    "a whole night moves": [row.replace("03-05", "03-06") for row in WEEKS],
    "a night moves and a score changes": [row.replace("03-05", "03-06").replace("380", "385") for row in WEEKS],
    "one game moves to another night": [WEEKS[0].replace("03-05", "03-12"), *WEEKS[1:]],
    "a newcomer takes a seat": [WEEKS[0].replace("Ben Marrow", "Dev Okafor"), *WEEKS[1:]],
    "a player and a score change": [WEEKS[0].replace("Ben Marrow,350", "Dev Okafor,355"), *WEEKS[1:]],
    "a player and the date change": [WEEKS[0].replace("Ben Marrow", "Dev Okafor").replace("-05", "-06"), *WEEKS[1:]],
    "a member takes a seat": [*WEEKS[:3], WEEKS[3].replace("Ada Quill", "Cleo Tansy")],
}


@pytest.mark.parametrize("change", BOOKS)
def test_taking_the_files_version_gives_what_the_corrected_book_alone_would(secretary, change):
    alone = secretary.send(*BOOKS[change])
    expected = everything(secretary)
    secretary.undo(alone)
    first = secretary.send(*WEEKS)
    before = everything(secretary)
    corrected = secretary.send(*BOOKS[change], answer="file")
    assert everything(secretary) == expected
    secretary.undo(corrected)
    assert everything(secretary) == before
    secretary.undo(first)
    assert (secretary.club.nights.count(), secretary.club.memberships.count()) == (0, 0)


@pytest.mark.parametrize("change", [change for change in BOOKS if "score" not in change])
def test_the_first_import_can_be_undone_before_its_correction(secretary, change):
    batches = [secretary.send(*WEEKS), secretary.send(*BOOKS[change], answer="file")]
    for batch in batches:
        secretary.undo(batch)
    assert everything(secretary) == (0, [], [], {}, [])


def test_a_live_nights_game_keeps_its_date(secretary, regulars):
    secretary.report("Ada Quill", 400, "Ben Marrow", 350, day=date(2024, 3, 6))
    [doubt] = secretary.look(*WEEKS).preview["book"]["doubts"]
    assert doubt["answers"] == ["club", "another"]


def test_a_card_goes_with_its_games(secretary):
    def rows(name):
        return [f"2024-03-05,{name},Ben,400,Ben,380,3,QUIZ 92", f"2024-03-05,Ben,{name},350,{name},390,1,"]

    later = ["2024-03-12,Ada,Cleo,401,Cleo,381,,", "2024-03-12,Cleo,Ada,351,Ada,391,,"]
    send_cards(secretary, *rows("Ada"), *later)
    send_cards(secretary, *rows("Cleo"), *later, answer="file")
    came = Attendance.objects.filter(night__played_on="2024-03-05").values_list("player__name", "bingos", "best_word")
    assert sorted(came) == [("Ben", 1, ""), ("Cleo", 3, "QUIZ")]


def test_a_cards_word_that_is_moved_to_another_row_leaves_the_first(secretary):
    send_cards(secretary, "2024-03-05,Ada,Ben,400,Ben,380,3,QUIZ 92", "2024-03-05,Ben,Ada,350,Ada,390,1,")
    rows = ["2024-03-05,Ada,Ben,400,Ben,380,,", "2024-03-05,Ben,Ada,350,Ada,390,1,QUIZ 92"]
    told = [line.partition("2024, ")[2] for line in secretary.look(*rows, heading=CARDS).preview["book"]["renoted"]]
    assert told == ["Ada: Bingos 3, QUIZ 92 → none", "Ben: Bingos 1 → Bingos 1, QUIZ 92"]
    send_cards(secretary, *rows)
    assert sorted(Attendance.objects.values_list("player__name", "bingos", "best_word")) == [
        ("Ada", None, ""),
        ("Ben", 1, "QUIZ"),
    ]


def test_a_word_from_a_phone_and_from_a_card_is_one_word(secretary, regulars, director, club):
    secretary.report("Ada Quill", 400, "Ben Marrow", 350, best_word="quiz", best_word_score=92)
    close_night(actor=director, night=secretary.night())
    ada, ben = "Ada Quill", "Ben Marrow"
    send_cards(secretary, f"2024-03-05,{ada},{ben},400,{ben},380,3,QUIZ 92", f"2024-03-05,{ben},{ada},350,{ada},390,1,")
    [words] = [roll.lines for roll in season_page(seasons_of(club)[0])["honours"] if roll.key == "high_word"]
    assert [line.feat.word for line in words] == ["QUIZ"]


def test_a_member_who_has_a_new_name_in_the_book_is_offered(secretary):
    secretary.send(*WEEKS)
    ada = secretary.member("Ada Quill")
    rows = [row.replace("Ada Quill", "Ada Wren") for row in (*WEEKS, "2024-03-26,Ada Quill,500,Cleo Tansy,300,,")]
    batch = secretary.look(*rows)
    assert batch.preview["book"]["doubts"] == []
    secretary.store(batch, players={"Ada Wren": f"rename:{ada.pk}"})
    assert (secretary.member("Ada Wren"), ada.seats.count()) == (ada, 4)


@pytest.mark.parametrize("first_answer", ["club", "file"])
def test_a_score_that_is_mended_back_is_asked_about(secretary, first_answer):
    def with_score(score):
        return [WEEKS[0].replace("400", str(score)), *WEEKS[1:], f"2024-04-02,Ada Quill,{score},Ben Marrow,200,,"]

    secretary.send(*with_score(400))
    secretary.send(*with_score(490)[:4], "2024-04-09,Ada Quill,300,Ben Marrow,201,,", answer=first_answer)
    secretary.send(*with_score(450)[:4], answer="file")
    for score in (490, 400):
        secretary.send(*with_score(score)[:4], answer="file")
        assert secretary.games()[0] == f"Ada {score} Ben 350"


def test_a_night_that_is_taken_out_of_the_book_is_named(secretary):
    secretary.send(*WEEKS)
    assert secretary.look(*WEEKS[:2], WEEKS[3]).preview["book"]["gone_games"] == 1


def test_another_weekdays_book_lacks_nothing(secretary):
    secretary.send(*WEEKS)
    rows = ["2024-03-01,Ada Quill,301,Ben Marrow,302,,", "2024-03-22,Ada Quill,303,Ben Marrow,304,,"]
    assert secretary.look(*rows).preview["book"]["gone_games"] == 0


def test_two_changes_of_player_on_one_night_are_two_questions(secretary):
    secretary.send(*WEEKS)
    rows = [WEEKS[0].replace("Ben Marrow", "Dev Okafor"), WEEKS[1].replace("Cleo Tansy", "Eve Larch"), *WEEKS[2:]]
    assert [doubt["count"] for doubt in secretary.look(*rows).preview["book"]["doubts"]] == [1, 1]


def test_the_preview_says_where_a_phones_bingos_differ_from_the_books(secretary, regulars):
    secretary.report("Ada Quill", 400, "Ben Marrow", 350, bingos=3)
    [told] = secretary.look(*WEEKS).preview["book"]["not_renoted"]
    assert told.endswith("Ada Quill. The club has: Bingos 3. The file has: Bingos 2.")


def test_a_night_that_moves_keeps_its_link_and_its_paragraph(secretary, director):
    secretary.send(*WEEKS)
    write_note(actor=director, night=(night := secretary.night()), note="Tea was good.")
    batch = secretary.send(*BOOKS["a whole night moves"], "2024-03-06,Dev Okafor,333,Ben Marrow,444,,", answer="file")
    night.refresh_from_db()
    assert (night.played_on, night.note, night.games.count()) == (date(2024, 3, 6), "Tea was good.", 3)
    secretary.undo(batch)
    night.refresh_from_db()
    assert (night.played_on, night.games.count(), night.attendance.count()) == (FIRST, 2, 3)


def test_a_night_that_joins_another_takes_its_paragraph_along(secretary, director, club):
    secretary.send(*WEEKS)
    write_note(actor=director, night=secretary.night(), note="Tea was good.")
    secretary.send(*(row.replace("03-05", "03-12") for row in WEEKS), answer="file")
    assert list(club.nights.values_list("note", flat=True)) == ["", "Tea was good."]


def test_a_game_with_another_date_and_other_scores_is_its_own_question(secretary):
    secretary.send(*WEEKS)
    doubts = secretary.look(*BOOKS["a night moves and a score changes"]).preview["book"]["doubts"]
    assert [(doubt["topic"], doubt["count"]) for doubt in doubts] == [("date", 1), ("date_and_scores", 1)]


def test_a_lone_game_in_the_wrong_year_is_asked_about(secretary):
    secretary.send(*WEEKS)
    [doubt] = secretary.look(*WEEKS[:3], WEEKS[3].replace("2024", "2025")).preview["book"]["doubts"]
    assert doubt["topic"] == "date"


def test_a_new_name_alone_is_worth_importing(secretary):
    secretary.send(*WEEKS)
    ada = secretary.member("Ada Quill")
    secretary.send(*(row.replace("Ada Quill", "Ada Wren") for row in WEEKS), players={"Ada Wren": f"rename:{ada.pk}"})
    assert secretary.member("Ada Wren") == ada


def test_the_preview_counts_a_newcomer_who_may_take_a_seat(secretary):
    secretary.send(*WEEKS)
    assert secretary.look(*BOOKS["a newcomer takes a seat"]).preview["book"]["new_members"] == 1


def test_whoever_came_only_by_a_dropped_game_did_not_come(secretary, director):
    secretary.send(*WEEKS)
    drop_game(actor=director, night=(night := secretary.night()), game=night.games.earliest("pk").game)
    assert sorted(night.attendance.values_list("player__name", flat=True)) == ["Ada Quill", "Cleo Tansy"]


def test_a_forgotten_game_takes_its_place_in_the_order_of_play(secretary, club):
    secretary.send(*WEEKS)
    secretary.send(
        "2024-03-05,Ada Quill,300,Dev Okafor,333,,", WEEKS[0], "2024-03-05,Eve Larch,301,Ada Quill,302,,", *WEEKS[1:]
    )
    in_order = ["Ada 300 Dev 333", "Ada 400 Ben 350", "Eve 301 Ada 302", "Cleo 380 Ada 360"]
    assert secretary.games()[:4] == in_order
    scores = [side.score for side in play_of(club, FIRST, FIRST).sides if side.player.name == "Ada Quill"]
    assert scores == [300, 400, 302, 360]


def test_an_import_is_not_undone_over_bingos_that_were_typed_here(secretary, director):
    batch = secretary.send(*WEEKS)
    game = (night := secretary.night()).games.last().game
    note_at_the_table(actor=director, night=night, game=game, changes={0: {"bingos": 3}})
    with pytest.raises(Conflict, match="Cleo Tansy 380, Ada Quill 360 has been changed"):
        secretary.undo(batch)


def test_a_correction_reaches_both_copies_of_a_game_and_adds_none(secretary, club):
    secretary.send(*WEEKS, store_as="tournaments")
    secretary.report("Ada Quill", 400, "Ben Marrow", 350)
    secretary.send(WEEKS[0].replace("350", "333"), *WEEKS[1:], answer="file")
    assert (club.games.count(), Seat.objects.filter(score=333).count()) == (5, 2)


def test_a_waiting_preview_follows_another_imports_storing_and_undo(secretary):
    def new_games():
        waiting.refresh_from_db()
        return waiting.preview["book"]["new_games"]

    waiting = secretary.look(*WEEKS)
    stored = secretary.send(*WEEKS[:3])
    assert new_games() == 1
    secretary.undo(stored)
    assert new_games() == 4


def test_a_game_is_not_moved_to_a_date_that_is_still_to_come(secretary, club):
    def row(days_ahead, score):
        return f"{club.today() + timedelta(days_ahead)},Ada Quill,{score},Ben Marrow,350,,"

    secretary.send(row(-14, 401), row(-7, 402), row(0, 403))
    rows = row(-14, 401), row(-7, 402), row(7, 403)
    [(question, answers)] = secretary.look(*rows).preview["questions"].items()
    as_written = next(answer for answer, day in answers.items() if str(club.today() + timedelta(7)) in day)
    with pytest.raises(BadInput, match="still to come"):
        secretary.store(secretary.look(*rows, **{question: as_written}), "file")


def test_a_row_that_the_club_rejects_changes_no_bingos(secretary):
    secretary.send(*WEEKS)
    before, swapped = everything(secretary)[-1], ["2024-03-05,Ben Marrow,400,Ada Quill,350,2,1", *WEEKS[1:]]
    secretary.send(*swapped, answer="club")
    secretary.send(*swapped, "2024-03-26,Ada Quill,500,Cleo Tansy,300,,")
    assert everything(secretary)[-1] == before


def test_a_new_name_is_offered_while_the_old_one_is_still_in_the_book(secretary):
    secretary.send(*WEEKS)
    rows = [WEEKS[0].replace("Ada Quill", "Ada Wren"), *WEEKS[1:3], WEEKS[3].replace("Ada Quill", "Ada Wren")]
    preview = secretary.look(*rows).preview
    assert ([doubt["name"] for doubt in preview["doubts"]], preview["book"]["doubts"]) == (["Ada Wren"], [])


def test_a_book_fills_half_a_gap_and_never_replaces_the_other_half(secretary, regulars):
    def send(cells):
        row = f"2024-03-05,Ada Quill,400,Ben Marrow,350,{cells}"
        return secretary.store(
            secretary.look(row, heading="Date,Player 1,Score 1,Player 2,Score 2,Bingos 1,Best word 1")
        )

    secretary.report("Ada Quill", 400, "Ben Marrow", 350, best_word="JINX", best_word_score=52)
    ada = Highlights.objects.values_list("bingos", "best_word", "best_word_score")
    batches = [send("1,QUIZ 92"), send("2,QUIZ 93")]
    assert ada.get() == (2, "JINX", 52)
    for batch in reversed(batches):
        secretary.undo(batch)
    assert ada.get() == (None, "JINX", 52)


def test_an_undo_leaves_a_paragraph_on_the_night_for_which_it_was_written(secretary, director, club):
    secretary.send(*WEEKS)
    moved = secretary.send(WEEKS[0].replace("03-05", "03-06"), *WEEKS[1:], answer="file")
    write_note(actor=director, night=secretary.night(date(2024, 3, 6)), note="Tea was good.")
    secretary.undo(moved)
    assert list(club.nights.exclude(note="").values_list("played_on", flat=True)) == [date(2024, 3, 6)]


def test_the_imports_page_names_a_member_whose_only_game_went_to_another(secretary, director, club, browse_as):
    secretary.send(*BOOKS["a newcomer takes a seat"])
    batch = secretary.send(*WEEKS, answer="file")
    page = browse_as(director).get(f"/admin/clubs/{club.slug}/import/{batch.pk}/")
    assert "These members now have no games: Dev Okafor." in page.text
