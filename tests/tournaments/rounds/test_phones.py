import re

import pytest

from clubs.links import Signer
from games.models import Result
from games.services.claims import submit_claim
from games.services.results import Outcome
from tests.harness.pages import markup
from tournaments.links import phone_path
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.phones import revoke_link
from tournaments.setup.services.settings import change_settings


@pytest.fixture
def open_(event):
    made = event(4)
    made.open(1)
    return made


@pytest.fixture
def send(open_, client):
    def as_player(name, score, against, pairing=None):
        route = phone_path(open_.entrant(name), Signer()).replace("/p/", "/api/v1/links/")
        body = {"pairing": pairing or client.get(route).json()["game"]["pairing"], "score": score, "against": against}
        answer = client.post(route, body, content_type="application/json").json()
        return answer.get("state") or answer["code"]

    return as_player


def test_two_agreeing_claims_make_the_result_once(open_, send):
    assert [send("A", 412, 388), send("A", 412, 388)] == ["waiting", "waiting"]
    assert open_.records()["A"] == (0, 0)
    assert [send("C", 388, 412), send("C", 388, 412), send("A", 412, 388)] == ["agreed"] * 3
    assert (open_.records()["A"], Result.objects.count(), claimed_tables(Floor(open_.tournament))) == ((1, 24), 1, [])


def test_case_10_differing_claims_wait_for_the_director(open_, send, api_as, director, helper):
    assert [send("A", 412, 388), send("C", 398, 412)] == ["waiting", "disputed"]
    [table] = api_as(director).get(f"/api/v1/tournaments/{open_.tournament.pk}/claims/").json()["results"]
    assert [sorted(claim["scores"]) for claim in table["claims"]] == [[388, 412], [398, 412]]
    assert open_.records()["A"] == (0, 0)

    route, choice = f"/api/v1/pairings/{table['pairing']}/settle/", {"claim": table["claims"][1]["id"], "revision": 0}
    assert [api_as(who).post(route, choice).status_code for who in (helper, director, director)] == [403, 200, 200]
    assert send("A", 412, 388) == "agreed"  # A late retry does not reopen it.
    assert (open_.records()["A"], claimed_tables(Floor(open_.tournament))) == ((1, 14), [])


def test_the_control_page_gives_each_tables_state(open_, send, director, browse_as):
    def states():
        page = markup(browse_as(director).get(f"/admin/tournaments/{open_.tournament.pk}/"))
        return re.findall(r'class="badge \w+">([\w ]+)<', page.partition('<table class="games pairs">')[2])

    assert states() == ["waiting", "waiting"]
    send("A", 412, 388)
    assert states() == ["to confirm", "waiting"]
    send("C", 398, 412)
    assert states() == ["disputed", "waiting"]
    open_.report(1, B=400, D=300)
    send("D", 400, 300)
    assert states() == ["disputed", "disputed"]


def test_a_player_can_mend_their_own_slip(open_, send):
    assert [send("A", 421, 388), send("C", 388, 412), send("A", 412, 388)] == ["waiting", "disputed", "agreed"]


def test_one_claim_is_enough_only_if_set_and_never_overwrites(open_, send):
    change_settings(**open_.by, accepts_one_claim=True)
    assert [send("A", 412, 388), send("C", 450, 300)] == ["agreed", "disputed"]
    assert open_.records()["A"] == (1, 24)


def test_a_page_from_round_1_cannot_write_into_round_2(open_, send):
    old = open_.pairings(1)[0].pk
    open_.report(1, A=400, C=300)
    open_.report(1, B=400, D=300)
    open_.open(2)
    send("A", 500, 200, pairing=old)
    assert [table.table.pairing.pk for table in claimed_tables(Floor(open_.tournament))] == [old]
    assert open_.records()["A"] == (1, 100)


def test_a_link_reaches_only_its_players_games_until_revoked(open_, send, client):
    assert send("A", 412, 388, pairing=open_.pairings(1)[1].pk) == "game_gone"
    assert send("A", 4120, 388) == "score_out_of_range"
    link = phone_path(open_.entrant("A"), Signer())
    borrowed = link.replace(f"/{open_.entrant('A').pk}/", f"/{open_.entrant('B').pk}/")
    assert [client.get(link).status_code, client.get(borrowed).status_code] == [200, 404]
    revoke_link(**open_.by, entrant=open_.entrant("A"))
    assert client.get(link).status_code == 404


def test_case_15_a_second_desk_is_stopped_and_both_versions_kept(open_, browse_as, director):
    url, slip = f"/admin/tournaments/{open_.tournament.pk}/desk/", {"pairing": open_.pairings(1)[0].pk, "revision": 0}
    browse_as(director).post(url, slip | {"score0": 412, "score1": 388})
    second = browse_as(director).post(url, slip | {"score0": 421, "score1": 388})
    assert second.status_code == 409
    assert all(score in second.json()["detail"] for score in ("412", "421"))
    [table] = claimed_tables(Floor(open_.tournament))
    assert (table.is_dispute, table.claims[0].scores, table.table.sides[0].score) == (True, [421, 388], 412)


def test_case_9_a_missed_tab_is_refused_in_its_box(open_, browse_as, director):
    slip = {"pairing": open_.pairings(1)[0].pk, "revision": 0, "score0": 412388, "score1": 300}
    answer = browse_as(director).post(f"/admin/tournaments/{open_.tournament.pk}/desk/", slip)
    assert (answer.status_code, answer.json()["field"], Result.objects.count()) == (400, "score0", 0)


def test_the_director_is_warned_when_the_address_changes(open_, browse_as, director):
    client, control = browse_as(director), f"/admin/tournaments/{open_.tournament.pk}/"
    cards = client.post(f"{control}print/", HTTP_HOST="hall.test:8000", follow=True)
    assert f"http://hall.test:8000{phone_path(open_.entrant('A'), Signer())}" in cards.text
    assert "printed QR codes" not in client.get(control, HTTP_HOST="hall.test:8000").text
    assert "printed QR codes point at http://hall.test:8000" in client.get(control, HTTP_HOST="attic.test:8000").text


@pytest.mark.parametrize(("score", "is_disputed"), [(412, False), (421, True)])
def test_the_desk_is_told_when_its_slip_differs_from_a_phones(open_, browse_as, director, score, is_disputed):
    pairing = open_.pairings(1)[0]
    submit_claim(game=pairing.game, seat=0, outcome=Outcome.by_score([412, 388]))
    slip = {"pairing": pairing.pk, "revision": 0, "score0": score, "score1": 388}
    told = browse_as(director).post(f"/admin/tournaments/{open_.tournament.pk}/desk/", slip).json()["detail"]
    assert f"{score}–388" in told
    assert ("it is disputed" in told) == is_disputed
