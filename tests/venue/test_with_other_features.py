"""A lent event that has entries, junior names, divisions with pools, a play-off, and games from paper or a file."""

from django.test import Client
from django.urls import reverse

from clubs.audit.undo import undo_entry
from clubs.privacy.services import erase_person
from clubs.services.merging import merge_players
from clubs.services.players import add_players, choose_privacy
from games.gcg.guessing import check
from games.models import Seat
from games.queries.paper import paper_path
from games.queries.sheets import sheet_of
from games.services.attaching import attach_game
from games.services.imports import store_game
from jobs.polling import run_queued
from ratings.models import Period
from ratings.services.pools import create_pool
from tests.games.test_gcg import GAME
from tests.tournaments.entries.test_divisions import with_play_off
from tests.venue.steps import assert_alike, everything_on, give_back, walk_in
from tournaments.entries.queries.statuses import status_of
from tournaments.entries.services.accepting import Acceptance, accept_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.files.queries.exports import exports_of
from tournaments.files.queries.federations import changed_since_sent
from tournaments.files.services.sending import note_sent
from tournaments.models import SignUp, Tournament
from tournaments.setup.services.divisions import change_division, remove_division
from tournaments.setup.services.entrants import remove_entrant
from tournaments.setup.services.settings import change_settings


def accepted(home, name):
    made = sign_up(tournament=home.tournament, name=name, email="someone@example.org")
    accept_sign_ups(**home.by, acceptances=[Acceptance(made.pk, None, home.division)])
    return made


def test_someone_who_entered_by_the_form_can_be_erased_while_the_event_is_away(event, laptop, director, club):
    home = event(2, takes_sign_ups=True)
    accepted(home, "Ada Quill")
    laptop.borrow(home)
    erase_person(actor=director, club=club, player=home.entrant("Ada Quill").player)
    laptop.exchange()
    assert (SignUp.objects.count(), "Quill" in everything_on(laptop)) == (0, False)


def test_a_hidden_name_on_the_events_page_stays_at_the_home(event, laptop, director, club):
    home = event(players="Hedda Secret\nBen Marrow")
    texts = dict.fromkeys(("about", "how_to_pay", "prize_notes", "contact"), "Ask Hedda Secret")
    change_settings(**home.by, **texts)
    choose_privacy(actor=director, club=club, player=home.entrant("Hedda Secret").player, privacy="hidden")
    away = laptop.borrow(home)
    assert "Secret" not in everything_on(laptop)
    with laptop:
        change_settings(**away.by, round_minutes=40)
    give_back(laptop, away)
    assert Tournament.objects.values(*texts).get(pk=home.tournament.pk) == texts


def test_a_place_that_was_freed_at_the_venue_goes_to_the_next_in_line(event, laptop):
    home = event(2, takes_sign_ups=True, places=2)
    waiting = sign_up(tournament=home.tournament, name="Cleo Tansy")
    away = laptop.borrow(home)
    with laptop:
        remove_entrant(actor=away.director, entrant=away.entrant("A"))
    give_back(laptop, away)
    waiting.refresh_from_db()
    assert status_of(waiting).state == "placed"


def test_juniors_keep_their_short_names_on_the_laptop_and_their_whole_ones_at_home(event, laptop):
    home = event(players="Ada Quill\nAda Quince\nBen Marrow")
    change_settings(**home.by, is_junior=True)
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "Cleo Tansy")
        away.play(1)
        _kind, _title, faults = exports_of(away.tournament)[0]
    assert "has the whole names of Ben M., Ada Q., Ada Q., so take this file from there" in faults[0]
    give_back(laptop, away)
    assert "Quill" not in everything_on(laptop)
    assert sorted(home.division.entrants.values_list("player__full_name", "player__name")) == [
        ("Ada Quill", "Ada Q."),
        ("Ada Quince", "Ada Q."),
        ("Ben Marrow", "Ben M."),
        ("Cleo Tansy", "Cleo T."),
    ]


def test_a_division_keeps_its_pool_while_others_come_and_go_at_the_venue(event, laptop, director, club):
    home = event(6, divisions=3, rounds=1)
    pool, lowest = create_pool(actor=director, club=club, name="Russian"), home.tournament.divisions.last()
    change_division(**home.by, division=lowest, name="C", rules="russian", pool=pool)
    away = laptop.borrow(home)
    with laptop:
        remove_division(**away.by, division=away.tournament.divisions.get(name="B"), move_to=away.division)
        change_division(**away.by, division=away.tournament.divisions.get(name="C"), name="B", rules="frozen")
    laptop.exchange()
    with laptop:
        away.play(1)
        away.finish()
    give_back(laptop, away)
    run_queued()
    assert sorted((period.pool == pool, period.games.count()) for period in Period.objects.all()) == [
        (False, 2),
        (True, 1),
    ]


def test_a_play_off_that_began_at_home_ends_at_the_venue(event, laptop):
    home = with_play_off(event, 7, 1, [1, 1])
    home.play(1, 2)
    away = laptop.borrow(home)
    with laptop:
        away.play(3)
        assert (away.games(2), away.games(3)) == (["AG", "BC", "DE"], ["AB", "CG", "DF"])
        away.finish()
    give_back(laptop, away)
    assert_alike(home, laptop, away)


def test_games_from_paper_and_from_a_file_come_home(event, laptop):
    home = event(2, rounds=2)
    away = laptop.borrow(home)
    with laptop:
        away.play(1, 2)
        first, second = (away.pairings(number)[0].game for number in (1, 2))
        Client().post(paper_path(first), {"word1": "JACKS", "score1": 52})
        players = [away.entrant(name).player_id for name in "BA"]
        imported = store_game(actor=away.director, club=away.club, played=check(GAME.encode()), players=players)
        attach_game(actor=away.director, game=imported, target=second)
        files = [sheet_of(away.pairings(number)[0].game).as_gcg() for number in (1, 2)]
    laptop.exchange()
    assert [sheet_of(home.pairings(number)[0].game).as_gcg() for number in (1, 2)] == files
    assert [home.pairings(number)[0].game.is_from_paper for number in (1, 2)] == [True, False]


def test_a_player_is_told_before_typing_that_the_moves_cannot_be_saved_here(event, laptop, client):
    home = event(2)
    home.play(1)
    away, link = laptop.borrow(home), paper_path(home.pairings(1)[0].game)
    assert "Add the moves there, or here once it is back" in client.get(link).text
    give_back(laptop, away)
    assert "Save the moves" in client.get(link).text


def test_erasing_reaches_someone_who_was_left_out_at_the_venue(event, laptop, director, club):
    home = event(players="Ada Quill\nBen Marrow\nCleo Tansy")
    away, ada = laptop.borrow(home), home.entrant("Ada Quill").player
    with laptop:
        remove_entrant(actor=away.director, entrant=away.entrant("Ada Quill"))
    laptop.exchange()
    erase_person(actor=director, club=club, player=ada)
    laptop.exchange()
    assert ("Quill" in everything_on(laptop), "Quill" in str(list(club.log.values()))) == (False, False)


def test_a_merge_that_is_undone_at_home_meanwhile_leaves_a_player_their_games(event, laptop, director, club):
    home = event(2)
    away, entered = laptop.borrow(home), home.entrant("A").player
    [other] = add_players(actor=director, club=club, names=["Z"])
    merged = merge_players(actor=director, club=club, keep=other, drop=entered)
    with laptop:
        away.play(1)
    laptop.exchange()
    undo_entry(actor=director, entry=merged)
    with laptop:
        away.play(2)
    give_back(laptop, away)
    assert sorted(Seat.objects.values_list("player__name", flat=True)) == list("AABB")


def test_an_event_that_was_sent_for_rating_at_the_venue_has_not_changed_by_coming_home(event, laptop):
    home = event(rounds=1)
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
        away.finish()
        note_sent(**away.by, federation="coco")
    give_back(laptop, away)
    home.tournament.refresh_from_db()
    assert (home.tournament.sent_to, changed_since_sent(home.tournament)) == ("CoCo", [])


def test_the_home_page_asks_for_no_step_in_an_event_that_is_away(event, laptop, director, club, browse_as):
    home, page = event(), reverse("admin:club", args=[club.slug])
    assert "Test Open: pair round 1." in browse_as(director).get(page).text
    laptop.borrow(home)
    assert "pair round 1" not in browse_as(director).get(page).text


def test_the_club_has_the_same_address_on_the_laptop(event, laptop, club):
    club.name = "The Lantern Players"
    club.save()
    assert laptop.borrow(event()).club.slug == "lantern"
