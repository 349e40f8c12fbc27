"""A club's book becomes its nights, and comes again each week."""

from collections import Counter
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Player
from games.models import Game, Highlights
from nights.models import Attendance
from nights.services.nights import change_night
from ratings.models import Period, Rating, RatingChange
from tests.books import invented
from tests.books.conftest import HEADING, WEEKS
from tests.tournaments.formats.samples import workbook
from web.refusals import BadInput, Conflict


def honours(api, club, **asked):
    rolls = api.get(f"/api/v1/clubs/{club.slug}/honours/", asked).json()["results"]
    return {roll["honour"]: sorted((line["name"], line["figure"]) for line in roll["lines"]) for roll in rolls}


def gains_in(played, year):
    """From each player's ratings alone: the last of the year, less the last before it or else their first."""
    games = invented.table(played)
    ratings = {name: [] for name, row in games.items() if row[0] >= 10}
    for name, day, after in RatingChange.objects.values_list("player__name", "played_on", "after"):
        if name in ratings and (year is None or day.year <= year):
            ratings[name] = [after] if year and day.year < year else [*ratings[name], after]
    return invented.top_ten([(name, own[-1] - own[0]) for name, own in ratings.items() if own[-1] > own[0]])


@pytest.mark.slow
@pytest.mark.once
def test_five_years_move_in_grow_by_a_week_and_go_again(secretary, club, api_as, public):
    played = invented.invent()
    first = secretary.store(secretary.read({"Клуб.xlsx": invented.as_workbook(played)}))
    assert (club.nights.exclude(closed_at=None).count(), club.games.count(), club.tournaments.count()) == (260, 3600, 0)
    for year in (*range(2020, 2025), None):
        own = [game for game in played if year in (None, game.day.year)]
        asked = {"season": year} if year else {"all_time": "true"}
        assert honours(api_as(public), club, **asked) == invented.tally(own) | {"most_improved": gains_in(own, year)}
        rows = api_as(public).get(f"/api/v1/clubs/{club.slug}/season/", asked).json()["results"]
        shown = {
            row["name"]: (row["games"], round(row["win_rate"] * row["games"] / 50) / 2, row["spread"]) for row in rows
        }
        assert shown == invented.table(own)

    week = invented.invent(nights=1, games=14, first=date(2024, 12, 31), seed=2)
    again = secretary.read({"Клуб.xlsx": invented.as_workbook(played + week)})
    book = again.preview["book"]
    assert (book["new_nights"], book["known_games"], len(book["listed"]), book["doubts"]) == (1, 3600, 14, [])
    second = secretary.store(again)
    assert (club.nights.count(), club.games.count()) == (261, 3614)

    secretary.undo(second)
    assert (club.nights.count(), club.games.count()) == (260, 3600)
    secretary.undo(first)
    left = [rows.count() for rows in (club.nights, club.games, Player.objects, Period.objects, Rating.objects)]
    assert left == [0] * 5


@pytest.mark.slow
@pytest.mark.once
def test_season_pages_make_as_many_queries_for_five_years_as_for_one(secretary, club, client):
    def queries():
        night, counts = club.nights.first(), []
        for path in ("season/", "all-time/", "", f"../../nights/{night.pk}/sheet/"):
            with CaptureQueriesContext(connection) as made:
                assert (
                    client.get(f"/clubs/{club.slug}/{path}".replace(f"clubs/{club.slug}/../../", "")).status_code == 200
                )
            counts.append(len(made))
        return counts

    played = invented.invent(people=8, nights=60, games=360, first=date(2020, 1, 7))
    spread = [game._replace(day=date(2020, 1, 7) + 4 * (game.day - date(2020, 1, 7))) for game in played]
    secretary.store(
        secretary.read({"a.xlsx": invented.as_workbook([game for game in spread if game.day.year == 2024])})
    )
    one = queries()
    secretary.store(secretary.read({"a.xlsx": invented.as_workbook(spread)}))
    assert (queries(), len({night.played_on.year for night in club.nights.all()})) == (one, 5)


def test_a_book_becomes_closed_rated_nights_with_their_people_and_bingos(secretary, club):
    secretary.send(*WEEKS)
    assert secretary.games() == ["Ada 400 Ben 350", "Cleo 380 Ada 360", "Ben 410 Cleo 300", "Ada 390 Ben 391"]
    assert [(night.attendance.count(), bool(night.closed_at)) for night in club.nights.all()] == [
        (2, True),
        (2, True),
        (3, True),
    ]
    assert dict(Highlights.objects.values_list("seat__player__name", "bingos")) == {"Ada Quill": 2, "Ben Marrow": 1}
    assert dict(Rating.objects.values_list("player__name", "games")) == {
        "Ada Quill": 3,
        "Ben Marrow": 3,
        "Cleo Tansy": 2,
    }


@pytest.mark.parametrize("choice", [{"store_as": "tournaments"}, {"is_public": False}])
def test_it_can_be_tournaments_which_keep_the_bingos_too(secretary, club, choice):
    secretary.send(*WEEKS, **choice)
    assert (club.tournaments.count(), club.nights.count(), Highlights.objects.count()) == (3, 0, 2)


def test_nights_are_never_made_of_games_that_are_to_be_private(secretary):
    with pytest.raises(BadInput, match="as public as its club"):
        secretary.send(*WEEKS, store_as="nights", is_public=False)


def test_a_weekends_rounds_are_a_tournament_unless_nights_are_asked_for(secretary, club):
    heading = "Date,Round,Player 1,Score 1,Player 2,Score 2"
    batch = secretary.look("2024-03-02,1,Ada,400,Ben,350", "2024-03-03,2,Ada,410,Ben,360", heading=heading)
    assert (batch.preview["book"]["is_likely"], batch.preview["event_count"]) == (False, 1)
    secretary.store(batch, store_as="nights")
    assert [night.played_on.day for night in club.nights.all()] == [3, 2]


def test_a_list_of_people_cannot_be_nights(secretary):
    with pytest.raises(BadInput, match="dated games"):
        secretary.store(secretary.look("Ada Quill,1500", heading="Name,Rating"), store_as="nights")


def test_a_grown_book_adds_and_names_its_new_game_on_an_old_date(secretary, club):
    secretary.send(*WEEKS)
    batch = secretary.look(*WEEKS, "2024-03-12,Dev Okafor,333,Ben Marrow,444,,")
    assert batch.preview["book"]["listed"] == [["12 Mar 2024", "Dev Okafor 333, Ben Marrow 444"]]
    secretary.store(batch)
    assert (len(secretary.games()), club.nights.count(), Rating.objects.get(player__name="Dev Okafor").games) == (
        5,
        3,
        1,
    )


def test_the_same_book_again_adds_nothing(secretary, browse_as, director, club):
    secretary.send(*WEEKS)
    batch = secretary.look(*WEEKS)
    assert "imported already" in browse_as(director).get(f"/admin/clubs/{club.slug}/import/{batch.pk}/").text
    with pytest.raises(Conflict, match="imported already"):
        secretary.store(batch)


def test_two_uploads_of_one_book_store_it_once(secretary):
    first, second = (secretary.look(*WEEKS) for _twice in range(2))
    secretary.confirm(first, dated=None)
    with pytest.raises(Conflict, match="imported already"):
        secretary.confirm(second, dated=None)
    assert len(secretary.games()) == 4


def test_an_unrated_books_settings_are_not_next_weeks(secretary, club, director):
    change_night(actor=director, night=secretary.night(date(2024, 1, 2)), fee=3)
    secretary.send(*WEEKS, is_rated=False)
    tonight = secretary.night(club.today())
    assert (Period.objects.count(), tonight.is_rated, tonight.fee) == (0, True, 3)


def test_cards_give_a_nights_bingos_once_and_whoever_sat_out_came(secretary, club, api_as, public):
    heading = "Date,Name,Opp 1,Score 1,Opp 2,Score 2,Bingos,Best word"
    rows = ["2024-03-05,Ada,Ben,400,Ben,380,3,QUIZ 92", "2024-03-05,Ben,Ada,350,Ada,390,1,", "2024-03-05,Cleo,Bye,,,,,"]
    secretary.store(secretary.look(*rows, heading=heading), store_as="nights")
    shown = honours(api_as(public), club)
    assert (shown["bingos"], shown["high_word"]) == ([("Ada", 3), ("Ben", 1)], [("Ada", 92)])
    assert (Attendance.objects.count(), Game.objects.count(), Highlights.objects.count()) == (3, 2, 0)


def test_a_cards_figures_follow_the_books_corrections_and_their_undo(secretary):
    def send(bingos):
        rows = [f"2024-03-05,Ada,Ben,400,Ben,380,{bingos},QUIZ 92", "2024-03-05,Ben,Ada,350,Ada,390,1,"]
        heading = "Date,Name,Opp 1,Score 1,Opp 2,Score 2,Bingos,Best word"
        return secretary.store(secretary.look(*rows, heading=heading), store_as="nights")

    ada = Attendance.objects.filter(player__name="Ada").values_list("bingos", "best_word")
    send(3)
    corrected = send(4)
    assert ada.get() == (4, "QUIZ")
    secretary.undo(corrected)
    assert ada.get() == (3, "QUIZ")


def test_sheets_with_subheadings_and_no_years_ask_once_about_a_name(secretary, club):
    def sheet(name):
        days = [["5 March"], ["Ada Quill", 400, name, 350], ["12 March"], ["Ada Quill", 380, name, 390]]
        return [["Player 1", "Score 1", "Player 2", "Score 2"], *days]

    book = {"2023": sheet("Ben Marrow"), "2024": sheet("Ben Marow")}
    batch = secretary.read({"book.xlsx": workbook(book)})
    [question] = batch.preview["unanswered"]
    secretary.store(secretary.read({"book.xlsx": workbook(book)}, **{question: "one"}))
    assert (club.memberships.count(), Counter(night.played_on.year for night in club.nights.all())) == (
        2,
        {2023: 2, 2024: 2},
    )
    book["2024"] += [["19 March"], ["Ada Quill", 300, "Ben Marow", 310]]
    again = secretary.read({"book.xlsx": workbook(book)})
    assert (again.preview["unanswered"], again.preview["book"]["new_games"], again.preview["doubts"]) == ([], 1, [])


def test_sheets_with_one_heading_share_a_picker(secretary, browse_as, director, club):
    def sheet(year):
        rows = [[date(year, 3, day), "Ada Quill", "Ben Marrow", 400 + day, 350] for day in (5, 12, 19)]
        return [["When", "Us", "Them", "Ours", "Theirs"], *rows]

    batch = secretary.read({"book.xlsx": workbook({str(year): sheet(year) for year in (2022, 2023, 2024)})})
    path = f"/admin/clubs/{club.slug}/import/{batch.pk}/"
    meant = {f"column{at}": one for at, one in enumerate(("date", "player1", "player2", "score1", "score2"), 1)}
    for answers in ({"kind": "games"}, meant):
        [picker] = browse_as(director).get(path).context["pickers"]
        browse_as(director).post(path, {"table": "", **picker.present, **answers})
        batch = secretary.settled(batch)
    assert (batch.preview["unanswered"], batch.preview["book"]["new_games"]) == ([], 9)


def test_a_note_names_its_sheet(secretary):
    def sheet(year):
        return [[f"Results for {year}"], HEADING.split(","), *(row.replace("2024", year).split(",") for row in WEEKS)]

    notes = secretary.read({"book.xlsx": workbook({year: sheet(year) for year in ("2023", "2024")})}).preview["notes"]
    assert [note.partition(":")[0] for note in notes] == ["2023 · Line 1", "2024 · Line 1"]
