import numpy as np
import pytest
from django.urls import reverse

from jobs.polling import run_queued
from pairing.simulation import RecordPrize, winners_in_turn
from tests.events import snapshot_of
from tournaments.models import Entrant, Forecast, Prize
from tournaments.planning.services.plan import change_pairing_rules
from tournaments.reports.printouts import PRINTOUTS
from tournaments.reports.prizes import add_prize, decide_prize
from tournaments.reports.spreadsheets import SPREADSHEETS
from tournaments.setup.services.settings import announce, change_settings
from tournaments.standings.awards import awards, statistics
from tournaments.standings.prize_measures import Measures
from tournaments.standings.rating_report import rating_report
from tournaments.standings.scorecards import scorecards
from web.refusals import Conflict

pytestmark = pytest.mark.once


@pytest.fixture
def night(event):
    open_ = event(7, rounds=1)
    open_.open(1)
    open_.report(1, A=512, D=301)
    open_.report(1, E=440, B=438)
    open_.report(1, C=330, F=290)
    return open_


def given(open_):
    open_.division.tournament.refresh_from_db()
    return [
        (award.prize.label, award.names, award.share) for award in awards(snapshot_of(open_.division), open_.division)
    ]


def test_case_7_the_bye_is_in_no_statistic(night):
    found = {
        statistic.prize.kind: [winner[:2] for winner in statistic.winners]
        for statistic in statistics(snapshot_of(night.division), night.division)
    }
    assert {kind: found[kind] for kind in found.keys() - {"above_seed", "above_expected"}} == {
        "high_win": [("A", "512")],
        "high_loss": [("B", "438")],
        "low_win": [("C", "330")],
        "closest": [("E", "2")],
        "high_combined": [("B", "878"), ("E", "878")],
        "widest": [("A", "211")],
        "average": [("A", "512.0")],
        "upset": [("E", "3")],
        "tough_luck": [("B", "2 (2)")],
        "lucky_stiff": [("E", "2 (2)")],
    }
    assert found["above_expected"] == [("E", "+0.5")]


def test_a_prizes_figure_says_what_it_counts(night, client):
    page = client.get(reverse("tournaments:prizes", args=[night.tournament.pk])).text
    for told in ("E</b> beat a player rated 3 higher", "E</b> won by 2", "A</b> won by 211", "B</b> scored 438"):
        assert told in page


def test_the_closest_game_may_be_a_tie(night):
    night.report(1, C=330, F=330, reason="Misread")
    found = {award.prize.kind: award.winners for award in statistics(snapshot_of(night.division), night.division)}
    assert [(winner.name, winner.told) for winner in found["closest"]] == [("C", "tied"), ("F", "tied")]


def test_one_prize_each_passes_over_earlier_winners(night):
    add_prize(**night.by, kind="high_win", value=10)
    add_prize(**night.by, kind="place", value=100)
    add_prize(**night.by, kind="place", place=3, value=30)
    add_prize(**night.by, kind="class", low=2094, high=2098, value=20)
    assert [names for _, names, _ in given(night)] == ["A", "C", "G", "A"]
    change_settings(**night.by, one_prize_each=True)
    assert [names for _, names, _ in given(night)] == ["A", "C", "G", "E"]


def test_a_tie_is_split_until_the_director_decides(event):
    open_ = event(6, rounds=1)
    for place, value in ((1, 100), (2, 50), (3, 20)):
        add_prize(**open_.by, kind="place", place=place, value=value)
    open_.play(1)
    open_.report(1, C=390, F=350, reason="Misread")
    assert given(open_) == [("Place 1", "A, B", 50), ("Place 2", "A, B", 25), ("Place 3", "C", 20)]
    decide_prize(**open_.by, prize=open_.division.prizes.first(), entrant=open_.entrant("B"))
    assert given(open_) == [("Place 1", "B", 100), ("Place 2", "A", 50), ("Place 3", "C", 20)]


def test_team_totals(night):
    for team, names in (("Reds", "AB"), ("Blues", "CE")):
        Entrant.objects.filter(pk__in=[night.entrant(name).pk for name in names]).update(team=team)
    add_prize(**night.by, kind="team")
    assert given(night) == [("Team", "Blues", 0)]


def test_every_printout_and_public_page_keeps_text_as_text(event, browse_as, director):
    open_ = event(players="<i>Ada 1500\n=Ben 1400\nCleo", name="<i>Open")
    add_prize(**open_.by, kind="place", title="<i>Cup")
    announce(**open_.by, announcement="<i>Lunch")
    open_.play(1, 2)
    open_.open(3)
    client, admin, public = (
        browse_as(director),
        f"/admin/tournaments/{open_.tournament.pk}/",
        open_.tournament.get_absolute_url(),
    )
    pages = [f"{admin}{page}/" for page in ("check-in", "players", "prizes", "print", "repairs", "timetable", "log")]
    pages += [f"{public}{page}/" for page in ("room", "charts", "prizes", f"scorecards/{open_.entrant('Cleo').pk}")]
    for url in [*pages, *(f"{admin}print/{slug}/" for slug in PRINTOUTS)]:
        text = client.get(url).text
        assert "&lt;i&gt;Open" in text, url
        assert not any(f"<i>{word}" in text for word in ("Ada", "Open", "Cup", "Lunch")), url
        assert url in pages or "revision" in text, url
    for slug in SPREADSHEETS.keys() - {"prizes"}:
        assert "'=Ben" in client.get(f"{admin}tables/{slug}/").text


@pytest.mark.parametrize("one_each", [False, True])
def test_a_trophy_goes_with_its_place(event, one_each):
    open_ = event(6, rounds=1, one_prize_each=one_each)
    for place, value, title in ((1, 100, ""), (2, 50, ""), (1, 10, "Trophy"), (3, 5, "")):
        add_prize(**open_.by, kind="place", place=place, value=value, title=title)
    first, _second, trophy, _third = open_.division.prizes.all()
    open_.play(1)
    open_.report(1, C=390, F=350, reason="Misread")
    assert [row[1:] for row in given(open_)] == [("A, B", 50), ("A, B", 25), ("A, B", 5), ("C", 5)]
    decide_prize(**open_.by, prize=trophy, entrant=open_.entrant("B"))
    assert [row[1:] for row in given(open_)] == [("A, B", 50), ("A, B", 25), ("B", 10), ("C", 5)]
    decide_prize(**open_.by, prize=trophy, entrant=None)
    decide_prize(**open_.by, prize=first, entrant=open_.entrant("B"))
    assert [row[1:] for row in given(open_)] == [("B", 100), ("A", 50), ("B", 10), ("C", 5)]


def test_two_word_prizes_are_named_apart(night):
    for title in ("Animal", "Food"):
        add_prize(**night.by, kind="theme_word", title=title)
    decide_prize(**night.by, prize=night.division.prizes.first(), entrant=night.entrant("B"))
    assert given(night) == [("Animal", "B", 0), ("Food", "", 0)]


def test_the_same_prize_is_not_added_twice(event):
    open_ = event(4, divisions=2)
    add_prize(**open_.by, kind="high_win", value=20, division=open_.division)
    add_prize(**open_.by, kind="high_win", value=20)
    with pytest.raises(Conflict, match="High win is on the list already"):
        add_prize(**open_.by, kind="high_win", value=20)
    add_prize(**open_.by, kind="high_win", title="A cup", division=open_.division)
    assert [division.prizes.count() for division in open_.tournament.divisions.all()] == [2, 1]


@pytest.mark.parametrize(("class_value", "columns"), [(10, [0, 1]), (900, [1, 0])])
def test_the_chances_follow_one_prize_each(event, class_value, columns):
    """The columns are first place and the class. The winner of the one game takes the greater prize."""
    open_ = event(2, rounds=1)
    add_prize(**open_.by, kind="place", value=100)
    add_prize(**open_.by, kind="class", value=class_value, low=2000, high=2100)
    change_pairing_rules(actor=open_.director, division=open_.division, chances_for="public")
    run_queued()
    wins = {pk: first for pk, first, _of_class in Forecast.objects.get().counts}
    change_settings(**open_.by, one_prize_each=True)
    run_queued()
    assert {pk: [row[at] for at in columns] for pk, *row in Forecast.objects.get().counts} == {
        pk: [won, 100_000 - won] for pk, won in wins.items()
    }


def test_a_simulated_class_prize_passes_down_from_those_who_take_a_place():
    """Players 1 and 3 are the class. Second place has no prize, so it bars nobody."""
    field, in_class = np.array([[0, 1, 2, 3], [1, 0, 2, 3], [3, 0, 1, 2]]), np.array([[1, 3], [1, 3], [3, 1]])
    winners = winners_in_turn([field, in_class], [RecordPrize(0, 1), RecordPrize(0, 3), RecordPrize(1, 1)])
    assert [won.tolist() for won in winners.values()] == [[0, 1, 3], [2, 2, 1], [1, 3]]


def test_nobody_below_expectation_is_paid_for_wins_above_it(event):
    open_ = event(2, rounds=1)
    change_settings(**open_.by, one_prize_each=True)
    add_prize(**open_.by, kind="place", place=1, value=50)
    add_prize(**open_.by, kind="above_expected", place=1, value=5)
    open_.play(1)
    assert [names for _label, names, _share in given(open_)] == ["A", ""]


@pytest.mark.parametrize("is_finished", [False, True])
def test_wins_above_expectation_are_those_of_the_rating_report(event, is_finished):
    open_ = event(players="Ada 1300\nBen 1900\nCleo 1600\nDev", rounds=3)
    open_.play(1, 2, 3)
    if is_finished:
        open_.finish()
        run_queued()
    open_.division.tournament.refresh_from_db()
    ((_division, rows),) = rating_report(open_.tournament)
    reported = {row.entrant: row.half_wins / 2 - row.expected_wins for row in rows if row.expected_wins}
    ranked = Measures(open_.division, scorecards(open_.division)).ranked(Prize(kind="above_expected"))
    above = {entrant: excess for entrant, excess in reported.items() if excess > 0}
    assert above
    assert {contender.holder: contender.merit[0] for contender in ranked} == pytest.approx(above, abs=1e-5)
