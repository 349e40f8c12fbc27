"""Dialogs on the page and in the API."""

import pytest

from tournaments.dialogs import DIALOGS


@pytest.fixture
def open_(event):
    made = event(5)
    made.open(1)
    return made


def test_every_dialog_opens_and_survives_an_empty_form(open_, browse_as, api_as, director):
    for slug in DIALOGS.keys() - {"rehearse", "copy"}:
        url = f"/admin/tournaments/{open_.tournament.pk}/do/{slug}/"
        assert browse_as(director).get(url).status_code == 200
        assert browse_as(director).post(url, {}).status_code in (200, 302)
        assert api_as(director).post(f"/api/v1/tournaments/{open_.tournament.pk}/{slug}/", {}).status_code in (
            200,
            400,
            409,
        )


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
    assert api.post(route, body | {"preview": True}).json()["effect"]["told"] == ["Forfeited round 1: A."]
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
    assert "A result was corrected on" not in client.get(player_page).text
    done.report(1, A=350, B=400, reason="Swapped")
    assert "A result was corrected on" in client.get(player_page).text
