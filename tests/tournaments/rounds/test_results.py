import pytest
from django.urls import reverse

from clubs import audit
from games.models import Result


def standing(pairing):
    return [seat.score for seat in pairing.game.seats.all()]


def put(api, pairing, scores, **body):
    by_player = dict(zip(map(str, (pairing.first.player_id, pairing.second.player_id)), scores, strict=True))
    return api.put(f"/api/v1/pairings/{pairing.pk}/result/", {"scores": by_player, **body})


@pytest.fixture
def pairing(event):
    open_ = event(2)
    open_.open(1)
    return open_.pairings(1)[0]


@pytest.mark.parametrize(
    ("who", "scores", "revision", "reason", "status", "stored"),
    [
        pytest.param("director", [412, 388], 1, "Misread", 200, [412, 388], id="director fixes swapped digits"),
        pytest.param("director", [421, 388], 0, "", 200, [421, 388], id="a retry"),
        pytest.param("director", [412, 388], 0, "Misread", 409, [421, 388], id="page opened before the result"),
        pytest.param("director", [412, 388], 1, " ", 400, [421, 388], id="no reason"),
        pytest.param("director", [4120, 388], 1, "Misread", 400, [421, 388], id="impossible score"),
        pytest.param("helper", [412, 388], 1, "Misread", 403, [421, 388], id="helper cannot overrule"),
        pytest.param("other_director", [412, 388], 1, "Mine", 404, [421, 388], id="another club sees nothing"),
        pytest.param("public", [412, 388], 1, "Mine", 401, [421, 388], id="no token"),
    ],
)
def test_correcting_a_result(request, api_as, director, pairing, who, scores, revision, reason, status, stored):
    put(api_as(director), pairing, [421, 388], revision=0)

    answer = put(api_as(request.getfixturevalue(who)), pairing, scores, revision=revision, reason=reason)

    assert (answer.status_code, standing(pairing)) == (status, stored)
    assert answer.json().keys() == ({"revision"} if status == 200 else {"code", "detail"})


def test_a_fault_midway_saves_nothing(api_as, director, pairing, monkeypatch):
    monkeypatch.setattr(audit, "record", lambda *args, **facts: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        put(api_as(director), pairing, [421, 388], revision=0)
    assert (standing(pairing), Result.objects.count()) == ([None, None], 0)


def test_the_page_asks_again_about_an_unusual_score(browse_as, director, pairing):
    client = browse_as(director)
    url = f"/admin/tournaments/{pairing.round.division.tournament_id}/results/{pairing.pk}/"
    asked = client.post(url, {"score0": 712, "score1": 300, "revision": 0})
    assert "712 is an unusual score" in asked.text
    assert standing(pairing) == [None, None]
    client.post(url, asked.context["form"].data)
    assert standing(pairing) == [712, 300]


def test_a_corrections_preview_cannot_be_saved_without_a_reason(event, browse_as):
    open_ = event(4)
    open_.play(1)
    path = reverse("admin:result", args=[open_.tournament.pk, open_.pairings(1)[0].pk])
    form = browse_as(open_.director).post(path, {"score0": 410, "score1": 411, "revision": 1}).context["form"]
    assert " required" in str(form["reason"])
