"""A league's fixtures when they are not simply played, and the words that its pages use."""

import html
import re
from datetime import timedelta

import pytest
from django.urls import reverse

from clubs.audit.undo import undo_entry
from clubs.links import Signer
from clubs.services.member_links import member_path
from clubs.services.players import rename_player
from jobs.polling import run_queued
from ratings.models import Rating
from ratings.queries.careers import games_of
from series.leagues import services
from series.leagues.queries import misplaced, proposed_tables
from series.models import League
from tests.clubs.conftest import play_night
from tests.series.test_leagues import fields, send, started
from tournaments.links import phone_path
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.previews.effects import preview
from tournaments.repairs import attendance, fixtures
from tournaments.repairs.scores import swap_scores
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.rounds.services.phones import claim_result
from tournaments.setup.services.copying import copy_tournament, rehearse
from tournaments.setup.services.settings import change_settings
from tournaments.standings.places import standings
from tournaments.standings.rating_report import rating_report
from tournaments.standings.scorecards import scorecards
from web.refusals import Conflict

OF_TOURNAMENTS = re.compile(r"\b((?<!way )rounds?|byes?|table \d+|tables)\b", re.IGNORECASE)


class Season:
    """A, B, C and D. A has beaten D by 30."""

    def __init__(self, home):
        self.league = started(home, "ABCD", unplayed="drawn")
        self.director, self.by = home.director, {"actor": home.director, "tournament": self.league.tournament}
        played = self.fixture("A", "D")
        send(played, scores=(450, 420) if str(played.first) == "A" else (420, 450))

    def entrant(self, name):
        return Entrant.objects.get(player__name=name)

    def fixture(self, *names):
        return Pairing.objects.get(first__player__name__in=names, second__player__name__in=names)

    def records(self):
        rows = standings(scorecards(self.league.tournament.divisions.get()))
        return {str(row.entrant): (row.half_wins / 2, row.spread) for row in rows}

    def dispute(self, *names):
        fixture = self.fixture(*names)
        for entrant in (fixture.first, fixture.second):
            claim_result(entrant=entrant, pairing_id=fixture.pk, score=400, against=300)


@pytest.fixture
def season(home):
    return Season(home)


@pytest.mark.parametrize(
    ("games", "ada", "ben"), [("void", (1, 30), (0, 0)), ("forfeit", (1, 30), (1, 50)), ("struck_out", (0, 0), (0, 0))]
)
@pytest.mark.parametrize("chosen_before", [None, "void", "forfeit", "struck_out"])
def test_the_director_chooses_what_a_leavers_games_count_for(season, chosen_before, games, ada, ben):
    for choice in filter(None, [chosen_before, games]):
        fixtures.record_leaver(**season.by, entrant=season.entrant("D"), games=choice)
    run_queued()
    assert (season.records()["A"], season.records()["B"]) == (ada, ben)
    assert Rating.objects.get(player__name="A").games == 1


def test_withdrawing_someone_hands_out_no_wins(season):
    attendance.withdraw(**season.by, entrant=season.entrant("D"))
    assert season.records() == {"A": (1, 30), "B": (0, 0), "C": (0, 0), "D": (0, -30)}


def test_a_leaver_who_comes_back_has_their_fixtures_again(season):
    fixtures.record_leaver(**season.by, entrant=season.entrant("D"), games="forfeit")
    attendance.bring_back(**season.by, entrant=season.entrant("D"))
    assert (Pairing.objects.open().count(), season.records()["B"]) == (5, (0, 0))


def test_a_stand_in_plays_what_is_left_under_their_own_name(season):
    fixtures.put_in_stand_in(**season.by, entrant=season.entrant("D"), players="Eve")
    send(season.fixture("B", "Eve"), scores=(400, 400))
    assert (season.records()["Eve"], season.records()["D"], Pairing.objects.open().count()) == ((0.5, 0), (0, -30), 4)


def test_the_standings_say_whom_a_stand_in_replaces(season, client):
    fixtures.put_in_stand_in(**season.by, entrant=season.entrant("D"), players="Eve")
    assert "stands in for D" in client.get(f"/tournaments/{season.by['tournament'].pk}/standings/").text


def test_a_stand_in_can_be_undone(season, club):
    fixtures.put_in_stand_in(**season.by, entrant=season.entrant("D"), players="Eve")
    undo_entry(actor=season.director, entry=club.log.first())
    send(season.fixture("B", "D"), scores=(400, 400))
    assert season.records() == {"A": (1, 30), "B": (0.5, 0), "C": (0, 0), "D": (0.5, -30)}


def test_an_unplayed_tie_does_not_follow_the_spread_for_byes(season):
    fixtures.record_not_played(**season.by, pairing=season.fixture("B", "C"), outcome="drawn")
    change_settings(**season.by, bye_spread=75)
    assert season.records()["B"] == (0.5, 0)


def test_scores_that_were_sent_are_not_lost_when_their_sender_leaves(season):
    season.dispute("B", "D")
    with pytest.raises(Conflict, match="Settle them on the League page first"):
        fixtures.record_leaver(**season.by, entrant=season.entrant("D"))


@pytest.mark.parametrize(("names", "divisions", "sizes"), [("ABCDEF", 2, [3, 3]), ("ABCDEFGHIJKLMN", 4, [4, 4, 3, 3])])
def test_divisions_are_as_even_as_the_numbers_allow(home, names, divisions, sizes):
    assert list(map(len, fields(started(home, names, divisions=divisions)))) == sizes


def test_a_dispute_shows_on_the_league_page_and_at_home(season, browse_as):
    season.dispute("B", "C")
    browser = browse_as(season.director)
    assert "disputed results to settle: 1" in browser.get("/admin/clubs/lantern/").text
    assert browser.get(f"/admin/leagues/{season.league.pk}/").context["claimed"][0].is_dispute


def test_scores_that_were_sent_by_mistake_can_be_discarded(season, browse_as):
    fixture, browser = season.fixture("B", "C"), browse_as(season.director)
    claim_result(entrant=fixture.first, pairing_id=fixture.pk, score=500, against=200)
    assert "Discard these scores" in browser.get(f"/admin/leagues/{season.league.pk}/").text
    browser.post(reverse("admin:settle", args=[season.league.pk, fixture.pk]), {"revision": 0})
    services.close_season(actor=season.director, league=season.league)
    assert season.records()["B"] == (1.5, 0)


def test_other_scores_for_another_date_are_a_dispute(season, club):
    fixture = season.fixture("B", "C")
    for ago, entrant in enumerate((fixture.first, fixture.second)):
        day = club.today() - timedelta(ago)
        state = claim_result(entrant=entrant, pairing_id=fixture.pk, score=400, against=380, played_on=day)
    assert state == "disputed"


def test_a_fixture_that_closing_settled_can_be_played_after_all(season, browse_as):
    services.close_season(actor=season.director, league=season.league)
    reopen_tournament(**season.by, reason="A late game")
    fixture = season.fixture("B", "C")
    page = browse_as(season.director).get(reverse("admin:result", args=[season.league.pk, fixture.pk]))
    assert "It will be played after all" in page.text
    fixtures.open_fixture_again(**season.by, pairing=fixture)
    send(fixture, scores=(400, 300))
    assert season.records()[str(fixture.first)] == (2, 100)


def test_the_count_of_fixtures_has_those_that_were_not_played(season, client):
    fixtures.record_not_played(**season.by, pairing=season.fixture("B", "C"), outcome="both_lose")
    page = client.get(f"/tournaments/{season.league.pk}/standings/").text
    assert "Fixtures played: 1 of 6 · Settled as not played: 1" in page


def test_the_rating_report_runs_from_the_first_fixture_to_the_last(season, club):
    play_night(season.director, club, (season.entrant("A").player, season.entrant("C").player))
    send(season.fixture("A", "B"), scores=(400, 400))
    run_queued()
    [(_division, rows)] = rating_report(season.league.tournament)
    ada = next(row for row in rows if str(row.entrant) == "A")
    assert (ada.change.before, ada.change.after) == (2100, Rating.objects.get(player__name="A").rating)


def in_two_divisions(home):
    """The earlier letter has won each game. Only A and B have yet to play each other."""
    league = started(home, "ABCDEF", divisions=2)
    for fixture in Pairing.objects.all():
        if {str(fixture.first), str(fixture.second)} != {"A", "B"}:
            send(fixture, scores=(400, 350) if str(fixture.first) < str(fixture.second) else (350, 400))
    return league


def test_a_corrections_preview_says_who_would_go_up_instead(home):
    league = in_two_divisions(home)
    services.close_season(actor=home.director, league=league)
    fixture = Pairing.objects.get(first__player__name__in="DE", second__player__name__in="DE")
    swap = {"actor": home.director, "tournament": league.tournament, "pairing": fixture, "revision": 1}
    told = preview(league.tournament, lambda: swap_scores(**swap)).told
    assert told[-2:] == ["E would now go up.", "D would now stay in their division."]


def test_a_stand_in_goes_down_only_if_their_place_has_earned_it(home):
    league = in_two_divisions(home)
    leaver = Entrant.objects.get(player__name="B")
    fixtures.put_in_stand_in(actor=home.director, tournament=league.tournament, entrant=leaver, players="Nora")
    last = Pairing.objects.open().get()
    send(last, scores=(600, 300) if str(last.first) == "A" else (300, 600))
    assert [row.name for row in proposed_tables(league)[0].rows if row.step] == ["C"]


def test_next_season_says_who_a_late_correction_has_moved(home, club):
    by = {"actor": home.director, "league": in_two_divisions(home)}
    services.close_season(**by)
    following = services.next_season(**by, name="Next", starts_on=club.today(), deadline=club.today() + timedelta(30))
    assert misplaced(following) == []
    top = Pairing.objects.get(first__player__name__in="DE", second__player__name__in="DE")
    swap_scores(actor=home.director, tournament=by["league"].tournament, pairing=top)
    assert {(str(entrant), division.name) for entrant, division in misplaced(following)} == {("D", "B"), ("E", "A")}


def test_the_links_of_two_namesakes_are_told_apart(season, club, browse_as):
    rename_player(actor=season.director, club=club, player=season.entrant("B").player, name="A")
    links = browse_as(season.director).get(f"/admin/leagues/{season.league.pk}/").context["links"]
    assert {entrant.full_name for entrant, _link in links} == {"A (2100)", "A (2099)", "C", "D"}


def test_a_copy_of_a_league_is_a_league(season, club):
    copy = copy_tournament(**season.by, name="Again", starts_on=club.today(), with_players=True)
    assert (copy.kind, League.objects.get(tournament=copy).unplayed) == ("league", "drawn")


def test_a_league_is_not_rehearsed(season):
    with pytest.raises(Conflict, match="This is for a tournament"):
        rehearse(**season.by)


def test_a_reopened_season_that_has_a_successor_can_be_closed(season, club):
    by = {"actor": season.director, "league": season.league}
    services.close_season(**by)
    services.next_season(**by, name="Next", starts_on=club.today(), deadline=club.today() + timedelta(30))
    reopen_tournament(**season.by, reason="A wrong score")
    services.close_season(**by)
    assert Tournament.objects.get(league=season.league).finished_at


def test_a_fixture_that_a_night_has_too_counts_once_in_a_career(home):
    started(home, "AB")
    send(fixture := Pairing.objects.get(), scores=(420, 350))
    play_night(home.director, home.club, (fixture.first.player, fixture.second.player))
    assert len(games_of(fixture.first.player, home.director)) == 1


@pytest.mark.slow
def test_a_league_of_32_who_meet_four_times_is_published(home):
    started(home, [f"Player {number:02}" for number in range(32)], meetings=4)
    assert Pairing.objects.count() == 32 * 31 * 2


@pytest.mark.slow
def test_no_page_of_a_league_speaks_of_rounds_tables_or_byes(season, browse_as, settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "RateLimits" not in name]
    season.dispute("B", "C")
    fixtures.record_not_played(**season.by, pairing=season.fixture("A", "B"), outcome="drawn")
    run_queued()
    ada, league = season.entrant("A"), str(season.league.pk)
    waiting = [
        f"/admin/leagues/{league}/",
        f"/leagues/{league}/",
        phone_path(ada, Signer()),
        member_path(ada.player.memberships.get()),
        season.fixture("A", "D").game.get_absolute_url(),
    ]
    browser, seen, said = browse_as(season.director), set(), {}
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            # Other programs' files do have rounds, and their pages say what becomes of a fixture there.
            if (
                not re.search("/(files|export|language)/", path)
                and "html" in (answer := browser.get(path, follow=True))["Content-Type"]
            ):
                words = " ".join(re.sub(r"(?s)<script.*?</script>|<[^>]*>", " ", answer.text).split())
                if word := OF_TOURNAMENTS.search(words):
                    said[path] = words[max(word.start() - 40, 0) : word.end() + 20]
                waiting += [
                    html.unescape(link) for link in re.findall(r'href="(/[^"#]*)', answer.text) if league in link
                ]
    assert len(seen) > 30
    assert not said, "\n".join(f"{path}: {words}" for path, words in said.items())
