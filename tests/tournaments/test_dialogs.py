"""Dialogs on the page and in the API."""

import pytest
from django.db import transaction
from drf_spectacular.generators import SchemaGenerator

from clubs.audit.undo import is_offered, undo_entry
from clubs.models import Club
from games.models import Game, Result
from games.rules.presets import PRESETS
from games.services.claims import submit_claim
from games.services.results import Outcome
from jobs.polling import run_queued
from ratings.models import Period
from ratings.services.pools import create_pool
from tests.series.conftest import Branch
from tests.series.test_leagues import started
from tournaments.all_dialogs import DIALOGS

pytestmark = pytest.mark.once_on_postgres


@pytest.fixture
def open_(event):
    made = event(5)
    made.open(1)
    return made


# What the page and the API answer to an empty form. Any other dialog asks for what is missing.
WITH_NOTHING_TYPED = {
    "announce": (302, 200),
    "close-tables": (200, 200),
    "copy": (200, 200),
    "delete": (302, 200),
    "discard": (200, 409),
    "division": (200, 200),
    "entry-rules": (200, 200),
    "page": (302, 200),
    "teams": (302, 200),
    "keep-pairings": (200, 200),
    "leave-out": (200, 409),
    "make-up-results": (200, 409),
    "pair-again": (200, 409),
    "rehearse": (302, 200),
    "revoke-link": (200, 200),
    "settings": (200, 200),
    "split": (200, 409),
    "timetable": (200, 200),
}


@pytest.mark.parametrize("kind", ["tournament", "league"])
def test_every_dialog_opens_and_answers_an_empty_form(open_, browse_as, api_as, director, club, kind):
    tournament = open_.tournament if kind == "tournament" else started(Branch(director, club), "WXYZ").tournament
    browser, api, event = browse_as(director), api_as(director), tournament.pk

    def status_of(client, url):
        with transaction.atomic():
            status = client.post(url, {}).status_code
            transaction.set_rollback(True)
        return status

    answers = {}
    for slug, dialog in DIALOGS.items():
        url = f"/admin/tournaments/{event}/do/{slug}/"
        assert browser.get(url).status_code == (200 if dialog.suits(tournament) else 404)
        if dialog.suits(tournament):
            answers[slug] = status_of(browser, url), status_of(api, f"/api/v1/tournaments/{event}/{slug}/")
    assert {"move-bye", "stand-in"} & answers.keys() == {"move-bye" if kind == "tournament" else "stand-in"}
    assert answers == {slug: WITH_NOTHING_TYPED.get(slug, (200, 400)) for slug in answers}


def test_a_page_saves_only_what_it_previewed(open_, browse_as, director):
    client, url = browse_as(director), f"/admin/tournaments/{open_.tournament.pk}/do/move-bye/"
    first = client.post(url, {"entrant": open_.entrant("A").pk, "number": 1})
    assert "The bye in round 1 went to A." in first.text
    second = client.post(url, {"entrant": open_.entrant("B").pk, "number": 1, "previewed": first.context["previewed"]})
    assert open_.games(1) == ["AC", "BD"]
    client.post(url, {"entrant": open_.entrant("B").pk, "number": 1, "previewed": second.context["previewed"]})
    assert open_.games(1) == ["AC", "DE"]


def test_the_api_previews_repairs_and_undoes(open_, api_as, director, helper):
    api, route, body = (
        api_as(director),
        f"/api/v1/tournaments/{open_.tournament.pk}/no-show/",
        {"entrant": open_.entrant("A").pk},
    )
    assert api_as(helper).post(route, body).status_code == 403
    assert api.post(route, body | {"preview": True}).json()["effect"]["told"] == [
        "Forfeited round 1: A.",
        "Round 1: A loses by forfeit, with −50.",
        "Round 1: C wins by forfeit, with +50.",
    ]
    assert open_.records()["A"] == (0, 0)
    entry = api.post(route, body).json()["entry"]
    assert open_.records()["A"] == (0, -50)
    assert [api.post(f"/api/v1/log/{entry}/undo/").status_code for _ in range(2)] == [200, 409]
    assert open_.records()["A"] == (0, 0)
    assert api.get("/api/v1/clubs/lantern/log/").json()["results"][0]["sentence"] == "Undone: Forfeited round 1: A."


def test_a_setting_left_out_keeps_its_value(open_, api_as, director):
    api_as(director).post(f"/api/v1/tournaments/{open_.tournament.pk}/settings/", {"bye_spread": 75})
    open_.tournament.refresh_from_db()
    assert (open_.records()["E"], open_.tournament.is_rated, open_.tournament.name) == ((1, 75), True, "Test Open")


def test_another_events_player_cannot_be_named(open_, event, api_as, director):
    answer = api_as(director).post(
        f"/api/v1/tournaments/{open_.tournament.pk}/withdraw/", {"entrant": event(2).entrant("A").pk}
    )
    assert answer.status_code == 400


def test_a_slips_spread_is_compared_with_its_scores(open_, browse_as, director):
    url = f"/admin/tournaments/{open_.tournament.pk}/results/{open_.pairings(1)[0].pk}/"
    page = browse_as(director).post(url, {"score0": 412, "score1": 388, "spread": 34, "revision": 0})
    assert "These scores make a spread of 24" in page.text
    assert open_.records()["A"] == (0, 0)


def test_an_error_found_after_rating_is_reopened_with_a_reason(event, browse_as, director, club):
    done = event(2, rounds=1)
    done.play(1)
    done.finish()
    client, url = browse_as(director), f"/admin/tournaments/{done.tournament.pk}/reopen/"
    assert client.post(url, {"reason": " "}).status_code == 200
    client.post(url, {"reason": "Wrong slip"})
    assert (club.log.first().action, club.log.first().reason) == ("tournament.reopened", "Wrong slip")

    player_page = done.entrant("A").player.get_absolute_url()
    done.finish()
    page = client.get(player_page)
    assert (page.status_code, "A result was corrected on" in page.text) == (200, False)
    done.report(1, A=350, B=400, reason="Swapped")
    assert "A result was corrected on" in client.get(player_page).text


@pytest.fixture
def send(open_, api_as, director):
    api = api_as(director)

    def post(slug, status=200, **body):
        answer = api.post(f"/api/v1/tournaments/{open_.tournament.pk}/{slug}/", body)
        assert answer.status_code == status, answer.json()
        if slug != "delete":
            open_.tournament.refresh_from_db()
        return answer.json()

    return post


def test_what_is_left_out_of_an_edit_keeps_its_value(open_, send):
    ada = open_.entrant("A").pk
    send("entry", entrant=ada, team="Reds")
    send("entry", entrant=ada, seed_rating=2100)
    send("fixed-table", entrant=ada, table=7)
    send("fixed-table", entrant=ada, remember=False)
    assert open_.division.entrants.values_list("seed_rating", "team", "fixed_table").get(pk=ada) == (2100, "Reds", 7)
    send("add-prize", kind="high_word")
    prizes = open_.division.prizes
    send("decide-prize", prize=prizes.get().pk, entrant=ada)
    send("decide-prize", prize=prizes.get().pk, note="QUIZ 140")
    assert prizes.values_list("awarded_to", "note").get() == (ada, "QUIZ 140")
    send("decide-prize", prize=prizes.get().pk, entrant=None)
    assert prizes.get().awarded_to is None


def test_a_rounds_time_left_out_keeps_its_value(open_, send):
    Club.objects.update(time_zone="Asia/Ho_Chi_Minh")
    send("timetable", number=1, starts_at="2030-01-05T10:00", slot_minutes=60)
    send("timetable", number=2, slot_minutes=90)
    times = [open_.tournament.time_of(number).isoformat()[11:] for number in (1, 2, 3)]
    assert times == ["10:00:00+07:00", "11:00:00+07:00", "12:30:00+07:00"]


def test_new_rules_reach_the_games_that_have_no_moves(open_, send, director, club, browse_as):
    def rules_of_games():
        return [str(pairing.game.rules) for pairing in open_.pairings(1)]

    own = club.rule_sets.create(name="Ours", data={**PRESETS["classic"].to_data(), "name": "Ours"})
    open_.report(1, A=400, C=300)
    send("settings", 400, rules="draughts")
    entry = send("settings", rules=own.key)["entry"]
    assert (str(open_.tournament.rules), rules_of_games()) == ("Ours", ["Ours", "Ours"])
    page = f"/admin/tournaments/{open_.tournament.pk}/do/settings/"
    assert f'value="{own.key}" selected' in browse_as(director).get(page).text
    own.delete()
    assert "selected>Keep the present rules" in browse_as(director).get(page).text
    send("settings", bye_spread=75)
    assert rules_of_games() == ["Ours", "Ours"]
    undo_entry(actor=director, entry=club.log.get(pk=entry))
    assert rules_of_games() == ["classic", "classic"]


def test_an_event_is_rated_in_the_pool_that_its_settings_name(event, api_as, director, club, other_director):
    done, api = event(2, rounds=1), api_as(director)
    second = create_pool(actor=director, club=club, name="Second")
    theirs = create_pool(actor=other_director, club=other_director.roles.get().club, name="Theirs")
    route = f"/api/v1/tournaments/{done.tournament.pk}/settings/"
    assert api.post(route, {}).json() == {}
    bodies = ({"pool": theirs.pk}, {"pool": second.pk}, {"name": "Renamed"})
    assert [api.post(route, body).status_code for body in bodies] == [400, 200, 200]
    done.play(1)
    done.finish()
    assert Period.objects.get().pool == second


def test_only_an_event_without_scores_is_deleted(open_, send, director, club, browse_as):
    send("add-prize", kind="place")
    open_.report(1, A=412, C=388)
    entered = Result.objects.get().scores
    send("delete", 409)
    send("take-back", pairing=open_.pairings(1)[0].pk, reason="Wrong event")
    page = browse_as(director).post(f"/admin/tournaments/{open_.tournament.pk}/do/delete/", follow=True)
    run_queued()
    assert "Test Open was deleted." in page.text
    assert (club.tournaments.count(), Game.objects.count(), Result.objects.first().scores) == (0, 1, entered)
    assert sorted(entered) == [388, 412]
    assert {entry.action for entry in club.log.all() if is_offered(entry)} <= {"result.recorded", "ratings.seeded"}
    assert browse_as(director).get("/admin/clubs/lantern/log/").status_code == 200


def test_a_score_that_awaits_agreement_stops_a_deletion(open_, send):
    submit_claim(game=open_.pairings(1)[0].game, seat=0, outcome=Outcome.by_score([400, 300]), author=None)
    assert send("delete", 409)["code"] == "has_results"


def test_the_schema_marks_as_required_exactly_what_has_no_default(open_):
    schema = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    marked, needed = {}, {}
    for slug, dialog in DIALOGS.items():
        blank = dialog(None, open_.tournament)
        needed[slug] = {field.name for field in blank if field.field.required and field.value() is None}
        marked[slug] = set(schema.get(f"{dialog.__name__}DialogRequest", {}).get("required", ()))
    assert marked == needed
    assert marked["add-fee"] == {"name", "amount"}
