import pytest
from django.test import Client
from django.urls import reverse

from clubs.links import Signer
from clubs.models import ApiToken, Club, User
from clubs.services.accounts import invite_founder, issue_token

pytestmark = pytest.mark.django_db
FOUNDING = {"club_name": "Клуб Слово", "time_zone": "Europe/Istanbul", "username": "ada", "password": "lantern-street"}


def test_the_first_link_makes_the_director_and_club_once(client):
    link = reverse("welcome", args=[invite_founder()])

    assert client.post(link, FOUNDING, follow=True).context["club"].name == "Клуб Слово"
    assert User.objects.get().roles.get().kind == "director"
    assert Client().post(link, FOUNDING | {"username": "ben"}).status_code == 404
    assert invite_founder() is None


def test_a_weak_password_saves_nothing_and_keeps_the_link(client):
    link = reverse("welcome", args=[invite_founder()])

    page = client.post(link, FOUNDING | {"password": "password"}).text

    assert "too common" in page
    assert "Клуб Слово" in page
    assert (User.objects.count(), Club.objects.count(), client.get(link).status_code) == (0, 0, 200)


def test_someone_elses_bad_passwords_do_not_lock_the_director_out(client, director):
    tries = [client.post("/admin/login/", {"username": "guess", "password": "x"}).status_code for _ in range(10)]
    assert tries[-1] == 429
    assert client.post("/admin/login/", {"username": "director", "password": "a-long-password"}).status_code == 302


def test_tokens_are_stored_hashed(director):
    key = issue_token(user=director, name="script")
    assert key not in str(list(ApiToken.objects.values()))


def test_a_link_is_good_for_one_subject_until_it_is_revoked():
    signature = Signer().sign("entrant:1", 0)
    tried = [("entrant:1", 0), ("entrant:2", 0), ("entrant:1", 1)]
    assert [Signer().accepts(signature, *attempt) for attempt in tried] == [True, False, False]
