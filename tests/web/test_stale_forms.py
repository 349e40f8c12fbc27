"""A page that was left open overwrites only what was changed on it."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.urls import reverse

from clubs.models import Club, Membership, Player
from clubs.services.players import add_players, choose_privacy
from games.rules.options import Rules
from games.rules.presets import PRESETS
from games.services.rule_sets import save_rule_set
from nights.models import Night, Season
from nights.services.nights import start_night
from ratings.models import Pool
from ratings.services.staleness import main_pool
from series.leagues.services import create_league
from series.models import League, Series
from series.tallies.services import create_series
from tests.harness.forms import forms_on
from tournaments.models import Division, Entrant, Tournament

pytestmark = pytest.mark.once


@pytest.fixture
def opened(director, browse_as):
    """Open the form that has this field. Return what saves it later."""
    browser = browse_as(director)

    def open_form(path, field):
        [form] = [form for form in forms_on(browser.get(path)) if field in form.values]
        address, values = next(form.presses())
        return lambda **typed: browser.post(address, values | typed)

    return open_form


def test_mending_a_spelling_does_not_show_a_name_that_was_hidden_since(director, club, opened):
    [ada] = add_players(actor=director, club=club, names=["Ada Quil"])
    save = opened(reverse("admin:player", args=[club.slug, ada.pk]), "privacy")
    choose_privacy(actor=director, club=club, player=ada, privacy="short")
    save(name="Ada Quill", privacy="full")
    assert Player.objects.values_list("full_name", "name").get() == ("Ada Quill", "Ada Q.")


def test_an_address_that_a_member_gave_since_stays(director, club, opened):
    [ada] = add_players(actor=director, club=club, names=["Ada Quill"])
    save = opened(reverse("admin:player", args=[club.slug, ada.pk]), "fixed_table")
    Membership.objects.update(email="ada@example.org")
    save(fixed_table=3)
    assert Membership.objects.values_list("email", "fixed_table").get() == ("ada@example.org", 3)


def test_a_club_that_was_made_private_since_stays_so(club, opened):
    save = opened(reverse("admin:club-settings", args=[club.slug]), "venue")
    Club.objects.update(is_public=False)
    save(venue="The library")
    assert Club.objects.values_list("venue", "is_public").get() == ("The library", False)


def test_an_event_that_was_made_private_since_stays_so(event, opened):
    save = opened(reverse("admin:dialog", args=[event().tournament.pk, "settings"]), "round_minutes")
    Tournament.objects.update(is_public=False)
    save(round_minutes=40, previewed=save(round_minutes=40).context["previewed"])
    assert Tournament.objects.values_list("round_minutes", "is_public").get() == (40, False)


def test_an_events_page_keeps_what_another_director_wrote_since(event, opened):
    save = opened(reverse("admin:dialog", args=[event().tournament.pk, "page"]), "venue")
    Tournament.objects.update(about="Bring a board.")
    save(venue="The library")
    assert Tournament.objects.values_list("venue", "about").get() == ("The library", "Bring a board.")


def test_a_night_that_was_made_unrated_since_stays_so(director, club, opened):
    save = opened(reverse("admin:night", args=[start_night(actor=director, club=club).pk]), "fee")
    Night.objects.update(is_rated=False)
    save(fee=3)
    assert Night.objects.values_list("fee", "is_rated").get() == (3, False)


def test_an_entry_keeps_the_team_that_it_was_given_since(event, opened):
    tournament, entrant = event().tournament, Entrant.objects.first()
    save = opened(reverse("admin:dialog", args=[tournament.pk, "entry"]) + f"?entrant={entrant.pk}", "seed_rating")
    Entrant.objects.filter(pk=entrant.pk).update(team="Owls")
    save(seed_rating=1600)
    assert Entrant.objects.values_list("seed_rating", "team").get(pk=entrant.pk) == (1600, "Owls")


def test_chances_that_were_hidden_since_stay_so(event, opened):
    tournament = event().tournament
    Division.objects.update(chances_for="public")
    save = opened(reverse("admin:plan", args=[tournament.pk]), "bye_to")
    Division.objects.update(chances_for="off")
    save(bye_to="last")
    assert Division.objects.values_list("bye_to", "chances_for").get() == ("last", "off")


def test_renaming_a_pool_does_not_change_its_system_back(club, opened):
    save = opened(reverse("admin:pool", args=[club.slug, main_pool(club).pk]), "system")
    Pool.objects.update(system="naspa", club_rules=True)
    save(name="Collins")
    assert Pool.objects.values_list("name", "system", "club_rules").get() == ("Collins", "naspa", True)


def test_a_series_keeps_the_points_that_it_was_given_since(director, club, opened):
    series = create_series(actor=director, club=club, name="Grand Prix", points=[Decimal(3), Decimal(1)])
    save = opened(reverse("admin:series", args=[club.slug, series.pk]), "points")
    Series.objects.update(points=["10", "7.5"])
    save(qualifiers=4)
    assert Series.objects.values_list("qualifiers", "points").get() == (4, ["10", "7.5"])


def test_a_league_keeps_the_deadline_that_it_was_given_since(director, club, opened):
    today = club.today()
    league = create_league(
        actor=director, club=club, name="League", players="Ada\nBen", starts_on=today, deadline=today
    )
    save = opened(reverse("admin:league", args=[league.pk]), "promoted")
    Tournament.objects.update(ends_on=today + timedelta(7))
    save(promoted=0)
    assert League.objects.values_list("promoted", "tournament__ends_on").get() == (0, today + timedelta(7))


def test_one_players_entry_cannot_be_saved_over_anothers(event, opened):
    open_ = event()
    Entrant.objects.filter(pk=open_.entrant("A").pk).update(team="Owls")
    path = reverse("admin:dialog", args=[open_.tournament.pk, "entry"]) + f"?entrant={open_.entrant('A').pk}"
    page = opened(path, "seed_rating")(entrant=open_.entrant("B").pk, category="Junior")
    assert Entrant.objects.values_list("seed_rating", "team").get(player__name="B") == (2099, "")
    assert [name for value, name in page.context["form"].fields["entrant"].choices if value] == ["A"]


def test_an_entry_that_was_chosen_on_a_blank_page_keeps_what_was_not_typed(event, opened):
    open_ = event()
    Entrant.objects.update(team="Owls")
    save = opened(reverse("admin:dialog", args=[open_.tournament.pk, "entry"]), "seed_rating")
    save(entrant=open_.entrant("B").pk, category="Junior")
    saved = Entrant.objects.values_list("seed_rating", "team", "category").get(player__name="B")
    assert saved == (2099, "Owls", "Junior")


def test_listing_teams_keeps_the_categories_that_were_listed_since(event, opened):
    save = opened(reverse("admin:teams", args=[event().tournament.pk]), "categories")
    Tournament.objects.update(categories=["Under 12", "Under 16"])
    save(teams="Owls\r\nFoxes")
    assert Tournament.objects.values_list("teams", "categories").get() == (["Owls", "Foxes"], ["Under 12", "Under 16"])


def test_renaming_rules_keeps_the_board_and_options_that_were_changed_since(director, club, opened):
    data = PRESETS["classic"].to_data() | {"name": "Ours"}
    rule_set = save_rule_set(actor=director, club=club, data=data)
    save = opened(reverse("admin:rule-set", args=[club.slug, rule_set.pk]), "bingo_bonus")
    since = data | {
        "bingo_bonus": 35,
        "bans_repeats": True,
        "layout": [row.replace("T", "D") for row in data["layout"]],
    }
    save_rule_set(actor=director, club=club, data=since, rule_set=rule_set)
    save(name="House rules")
    assert club.rule_sets.get().data == Rules.from_data(since | {"name": "House rules"}).to_data()


@pytest.fixture
def open_season(club, opened):
    Season.objects.create(club=club, name="Spring", starts_on=date(2026, 3, 1), ends_on=date(2026, 5, 31))
    return opened(reverse("admin:seasons", args=[club.slug]) + "?season=Spring", "minimum_games")


def test_changing_a_season_keeps_the_name_and_dates_that_it_was_given_since(open_season):
    Season.objects.update(name="Spring term", ends_on=date(2026, 6, 30))
    open_season(minimum_games="3")
    assert Season.objects.values_list("name", "ends_on", "minimum_games").get() == ("Spring term", date(2026, 6, 30), 3)


def test_changing_a_season_that_was_deleted_since_says_so(open_season):
    Season.objects.all().delete()
    assert "That season has been deleted." in open_season(minimum_games="3").text
    assert not Season.objects.exists()
