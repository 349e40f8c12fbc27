"""A season's honours, and the weekly sheet."""

from datetime import date

import pytest

from clubs.services.clubs import change_club
from clubs.services.players import add_players, choose_privacy
from jobs.polling import run_queued
from nights.fitting import fit_of
from nights.links import weekly_sheet_path
from nights.queries.recap import recap
from nights.queries.seasons import season_page, seasons_of
from nights.queries.weekly_sheet import weekly_sheet
from nights.services.matching import GameReport
from nights.services.nights import close_night, revoke_night_link, start_night, write_note
from nights.services.reports import report_game
from nights.services.seasons import choose_honours
from tests.harness.forms import forms_on

pytestmark = pytest.mark.once


@pytest.fixture
def play(director, club):
    players = {}

    def night_of(day, *games, **highlights):
        night = start_night(actor=director, club=club, played_on=day)
        for one, score, two, against in games:
            for name in {one, two} - players.keys():
                [players[name]] = add_players(actor=director, club=club, names=[name])
            report = GameReport(players[one], players[two], score, against)
            report_game(actor=director, night=night, report=report, asks=True, answer="another", **highlights)
        close_night(actor=director, night=night)
        run_queued()
        night.refresh_from_db()
        return night

    night_of.players = players
    return night_of


def honours(club):
    rolls = season_page(seasons_of(club)[0])["honours"]
    return {roll.key: [(line.place, str(line.feat.player), line.written) for line in roll.lines] for roll in rolls}


def test_everyone_who_is_level_shares_an_honour(play, club, client):
    night = play(date(2024, 3, 5), *((f"P{at}", 400 + at, f"Q{at}", 300) for at in range(6)))
    assert {(place, figure) for place, _name, figure in honours(club)["attendance"]} == {(1, "1")}
    assert (len(honours(club)["attendance"]), len(honours(club)["high_game"])) == (12, 12)
    assert "Shared by 12" in client.get(weekly_sheet_path(night)).text


def test_a_tie_ends_a_run_and_is_neither_a_win_nor_a_loss(play, club):
    play(date(2024, 3, 5), ("Ada", 410, "Ben", 300), ("Ada", 400, "Ben", 310), ("Ada", 500, "Ben", 500))
    play(date(2024, 3, 19), ("Ada", 290, "Ben", 280))
    shown = honours(club)
    assert (shown["run_of_wins"], shown["over_the_mark"]) == ([(1, "Ada", "2")], [(1, "Ada", "2"), (2, "Ben", "1")])
    assert (shown["low_win"][0], shown["high_loss"][0]) == ((1, "Ada", "290"), (1, "Ben", "310"))


def test_the_club_chooses_its_honours_and_its_mark(play, club, browse_as, director):
    play(date(2024, 3, 5), ("Ada", 410, "Ben", 360))
    path = f"/admin/clubs/{club.slug}/seasons/"
    [form] = [form for form in forms_on(browse_as(director).get(path)) if "mark" in form.values]
    sent = {name: value for name, value in form.values.items() if name != "high_loss"}
    browse_as(director).post(path, sent | {"mark": 350, "honours": ""})
    assert ("high_loss" in honours(club), len(honours(club)["over_the_mark"])) == (False, 2)


def test_tournaments_count_if_chosen_and_a_game_that_a_night_has_too_counts_once(play, club, director, event):
    cup = event(2, rounds=2)
    for number, score in ((1, 450), (2, 460)):
        cup.open(number)
        cup.report(number, A=score, B=300)
    play.players.update({name: cup.entrant(name).player for name in "AB"})
    play(cup.tournament.starts_on, ("A", 450, "B", 300))
    assert honours(club)["over_the_mark"] == [(1, "A", "1")]
    choose_honours(actor=director, club=club, hidden=[], mark=400, counts_tournaments=True)
    assert (honours(club)["over_the_mark"], season_page(seasons_of(club)[0])["table"][0].games) == ([(1, "A", "2")], 1)


def test_an_old_nights_sheet_shows_the_season_as_it_stood(play, client):
    play(date(2023, 12, 5), ("Ada", 500, "Ben", 300))
    night = play(date(2024, 3, 5), ("Ben", 510, "Ada", 300))
    play(date(2024, 3, 12), ("Cleo", 600, "Ada", 300))
    page = client.get(weekly_sheet_path(night))
    assert [(str(row.season.player), row.season.games) for row in page.context["sheet"].rows] == [
        ("Ben", 1),
        ("Ada", 1),
    ]
    assert 'og:description" content="Players: 2. Games: 1. A club record fell. High game: 510 (Ben) beats' in page.text
    assert "Cleo" not in page.text + recap(night)


def test_the_paragraph_is_on_the_sheet_and_in_the_mail_without_a_hidden_name(play, club, director, client):
    night = play(date(2024, 3, 5), ("Ada Quill", 500, "Ben Marrow", 300))
    write_note(actor=director, night=night, note="Cake from Ada Quill & <Ben>.")
    choose_privacy(actor=director, club=club, player=play.players["Ada Quill"], privacy="hidden")
    night.refresh_from_db()
    page, mail = client.get(weekly_sheet_path(night)).text, recap(night)
    assert ("&amp; &lt;Ben&gt;." in page, "& <Ben>." in mail, "Quill" in page + mail) == (True, True, False)


def test_a_private_clubs_sheet_opens_only_by_its_link(play, club, director, client):
    change_club(actor=director, club=club, name=club.name, time_zone=club.time_zone, is_public=False)
    night = play(date(2024, 3, 5), ("Ada", 500, "Ben", 300))
    link = weekly_sheet_path(night)
    assert [client.get(path).status_code for path in (link, f"/nights/{night.pk}/sheet/")] == [200, 404]
    revoke_night_link(actor=director, night=night)
    assert client.get(link).status_code == 404


def test_the_clubs_page_leads_with_the_last_night_and_the_season(play, club, client, event):
    event(2)
    play(date(2024, 3, 5), ("Ada", 500, "Ben", 300))
    page = client.get(club.get_absolute_url()).text
    assert page.index("The weekly sheet") < page.index("Season table") < page.index("<h2>Tournaments")


def test_a_hidden_name_is_masked_without_its_accents_too(play, club, director, client):
    night = play(date(2024, 3, 5), ("Zoë Quill", 500, "Ben Marrow", 300))
    write_note(actor=director, night=night, note="Well done, Zoë Quill! Zoe's word was a joy.")
    choose_privacy(actor=director, club=club, player=play.players["Zoë Quill"], privacy="hidden")
    page = client.get(weekly_sheet_path(night)).text
    assert ("word was a joy" in page, "Zo" in page) == (True, False)


def test_a_regular_who_was_taken_for_new_is_not_welcomed(play, club):
    play(date(2024, 3, 5), ("Ada", 500, "Ben", 300))
    night = play(date(2024, 3, 12), ("Ada", 400, "Cleo", 300))
    night.attendance.update(is_newcomer=True)
    assert "Welcome to Cleo." in recap(night)


def test_two_namesakes_who_are_level_are_both_named(play, club, director):
    play.players["Ada"], play.players["Other Ada"] = (
        add_players(actor=director, club=club, names=["Ada"])[0] for _each in range(2)
    )
    sheet = weekly_sheet(play(date(2024, 3, 5), ("Ada", 410, "Ben", 300), ("Other Ada", 410, "Cleo", 310)))
    [high_game] = [lines for title, lines in fit_of(sheet).honours if title == "High game"]
    assert (sheet.bests[0].count("Ada"), [line.figure for line in high_game[:2]]) == (2, ["410", "410"])


def test_an_average_that_ends_on_a_half_is_rounded_up(play, club):
    play(date(2024, 3, 5), *(("Ada", 357 - (at == 0), f"P{at}", 300) for at in range(20)))
    assert honours(club)["average"][0] == (1, "Ada", "357.0")


@pytest.mark.parametrize("typed", ["Rosalind", "ROSALIND", "rosalind", "FENWICK", "Fenwicks", "Ros Fenwick"])
def test_the_paragraph_hides_a_lone_name_of_a_hidden_member_who_did_not_come(play, club, director, client, typed):
    [absent] = add_players(actor=director, club=club, names=["Rosalind Fenwick"])
    choose_privacy(actor=director, club=club, player=absent, privacy="hidden")
    night = play(date(2024, 3, 5), ("Ada", 410, "Ben", 300))
    write_note(actor=director, night=night, note=f"{typed} is away this week.")
    assert f">{absent.stand_in} is away this week." in client.get(weekly_sheet_path(night)).text
