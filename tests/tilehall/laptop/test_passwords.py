import os
import time

from django.test import Client

from tilehall.laptop import running
from tilehall.laptop.passwords import TRUSTED_UNTIL


def resets(client, user, password="another-long-password"):
    client.post("/forgotten/", {"user": user.pk, "password": password})
    user.refresh_from_db()
    return user.check_password(password)


def opened_with(key):
    client = Client()
    client.get(f"/opened/{key}/")
    return client


def test_the_browser_that_the_launcher_opened_resets_one_password(director, club):
    client = opened_with(running.issue_key())
    assert resets(client, director)
    assert client.get(f"/admin/clubs/{club.slug}/").status_code == 200
    assert club.log.first().action == "password.reset"
    assert not resets(client, director, "a-third-long-password")


def test_a_loopback_address_is_not_enough(director):
    running.issue_key()
    assert not resets(Client(REMOTE_ADDR="127.0.0.1"), director)
    assert not resets(opened_with("wrong"), director)


def test_a_key_works_once(director):
    opened_with(key := running.issue_key())
    assert not resets(opened_with(key), director)


def test_an_old_key_is_refused(director):
    key, long_ago = running.issue_key(), time.time() - running.KEY_SECONDS - 1
    os.utime(running.keys_folder() / key, (long_ago, long_ago))
    assert not resets(opened_with(key), director)


def test_the_trust_runs_out(director):
    client = opened_with(running.issue_key())
    session = client.session
    session[TRUSTED_UNTIL] = time.time() - 1
    session.save()
    assert not resets(client, director)


def test_a_weak_password_can_be_typed_again(director):
    client = opened_with(running.issue_key())
    assert not resets(client, director, "short")
    assert resets(client, director)
