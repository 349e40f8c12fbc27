"""A form or a keyed API call that is sent twice has one effect."""

import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse
from django.utils import timezone

from clubs.models import Player
from tests.harness.forms import forms_on
from tests.tilehall.routes import ACCESS, every_route
from tests.tilehall.test_routes import has_written
from tests.tilehall.world import World, rolled_back
from tournaments.all_dialogs import DIALOGS
from tournaments.models import Penalty
from web.models import Submission

PLAYERS = "/api/v1/clubs/lantern/players/"


def written_by(post):
    with CaptureQueriesContext(connection) as queries:
        answer = post()
    return answer, [sql for sql in has_written(queries) if "web_submission" not in sql]


def press_everything_twice(client, page, tried, further=2):
    """Yield each press's route, and what it wrote the first and the second time. A preview's form is pressed too."""
    for form in forms_on(page):
        for url, values in form.presses():
            kind = (url, tuple(values), *values.get("do", ()), *values.get("step", ()))
            if kind in tried:
                continue
            tried.add(kind)
            with rolled_back():
                cookies = client.cookies.copy()
                answer, first = written_by(lambda url=url, values=values: client.post(url, values))
                _again, second = written_by(lambda url=url, values=values: client.post(url, values))
                # A refusal is not remembered, so it may be begun and rolled back a second time.
                yield resolve(url.partition("?")[0]).view_name, first, second if answer.status_code < 400 else []
                if further:
                    yield from press_everything_twice(client, answer, tried, further - 1)
                client.cookies.update(cookies)


@pytest.mark.once
def test_every_form_sent_twice_changes_the_database_once(director, club, browse_as, settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "RateLimits" not in name]
    world, tried, changing, doubled = World(director, club), set(), set(), set()
    pages = [world.url(name, arguments) for name, arguments, _view in every_route() if ACCESS[name][0]]
    pages += [reverse("admin:dialog", args=[world.event.tournament.pk, slug]) for slug in DIALOGS]
    for url in pages:
        client = browse_as(director)
        if not url.startswith("/api/"):
            for route, first, second in press_everything_twice(client, client.get(url), tried):
                changing |= {route} if first else set()
                doubled |= {route} if second else set()
    assert doubled == set()
    assert changing >= {"admin:clock", "admin:dialog", "admin:players", "admin:night", "games:sheet"}


def penalty_press(client, open_):
    """The button under the preview of a penalty."""
    url = reverse("admin:dialog", args=[open_.tournament.pk, "penalty"])
    penalty = {"entrant": open_.entrant("A").pk, "number": 1, "spread": -50, "reason": "Late"}
    [form] = [form for form in forms_on(client.post(url, penalty)) if form.action == url]
    return next(form.presses())


def test_a_double_click_stores_one_penalty_and_a_second_visit_stores_another(event, director, browse_as):
    open_, client = event(), browse_as(director)
    open_.open(1)
    press = penalty_press(client, open_)
    first, second = client.post(*press), client.post(*press)
    assert (Penalty.objects.count(), second.status_code, second.url) == (1, 302, first.url)
    client.post(*penalty_press(client, open_))
    assert Penalty.objects.count() == 2


def test_a_form_sent_again_much_later_says_that_nothing_more_was_done(event, director, browse_as):
    open_, client = event(), browse_as(director)
    open_.open(1)
    press = penalty_press(client, open_)
    client.post(*press)
    Submission.objects.update(received_at=timezone.now() - timedelta(minutes=5))
    assert "had been sent already" in client.post(*press, follow=True).text


def test_a_keyed_call_gets_its_first_answer_again(director, api_as):
    api, key = api_as(director), {"Idempotency-Key": "first"}
    answers = [api.post(PLAYERS, {"name": "Ada"}, headers=key) for _twice in range(2)]
    assert [(answer.status_code, answer.json()) for answer in answers] == [(201, answers[0].json())] * 2
    api.post(PLAYERS, {"name": "Ada"}, headers={"Idempotency-Key": "second"})
    assert Player.objects.count() == 2


def test_a_key_cannot_be_used_for_another_request(director, api_as):
    api, key = api_as(director), {"Idempotency-Key": "first"}
    api.post(PLAYERS, {"name": "Ada"}, headers=key)
    refused = api.post(PLAYERS, {"name": "Ben"}, headers=key)
    assert (refused.status_code, refused.json()["code"], Player.objects.count()) == (409, "key_reused", 1)


def test_a_key_gives_nobody_elses_answer(director, other_director, api_as):
    key = {"Idempotency-Key": "first"}
    api_as(director).post(PLAYERS, {"name": "Ada"}, headers=key)
    assert api_as(other_director).post(PLAYERS, {"name": "Ada"}, headers=key).status_code == 404


def test_a_refused_call_can_be_mended_and_sent_with_the_same_key(director, api_as):
    api, key = api_as(director), {"Idempotency-Key": "first"}
    assert api.post(PLAYERS, {"name": ""}, headers=key).status_code == 400
    assert api.post(PLAYERS, {"name": "Ada"}, headers=key).status_code == 201


def test_a_call_that_was_cut_off_is_not_carried_out_blindly_again(director, api_as):
    api, key = api_as(director), {"Idempotency-Key": "first"}
    api.post(PLAYERS, {"name": "Ada"}, headers=key)
    Submission.objects.update(answer=None, received_at=timezone.now() - timedelta(minutes=5))
    assert api.post(PLAYERS, {"name": "Ada"}, headers=key).json()["code"] == "outcome_unknown"
    assert Player.objects.count() == 1


@pytest.mark.postgres
def test_presses_that_arrive_together_have_one_effect(transactional_db, director, api_as):
    api, together, answers = api_as(director), threading.Barrier(6), []

    def press():
        together.wait()
        answers.append(api.post(PLAYERS, {"name": "Ada"}, headers={"Idempotency-Key": "first"}).json()["id"])
        connection.close()

    threads = [threading.Thread(target=press) for _press in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert answers == [str(Player.objects.get().pk)] * 6
