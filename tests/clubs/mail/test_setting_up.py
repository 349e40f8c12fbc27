"""Setting up mail with no terminal, against a real SMTP server."""

import pytest

from clubs.mail.setting_up import has_mail
from clubs.models import Letter
from jobs.polling import run_queued
from tests.clubs.mail.conftest import certified, states
from tests.harness.mail import MailServer

pytestmark = pytest.mark.once
PAGE, ADDRESS, PASSWORD = "/admin/site/mail/", "club+news@example.org", "50% a/b?from=c@d"


@pytest.fixture
def owner(director, browse_as, settings, tmp_path):
    settings.ON_LAPTOP, settings.DATA_FOLDER = True, tmp_path
    director.is_superuser = True
    director.save()
    return browse_as(director)


@pytest.fixture
def server(authority):
    with MailServer(starttls=certified(authority), login=(ADDRESS, PASSWORD)) as started:
        yield started


@pytest.fixture
def set_up(owner, server):
    def send(password=PASSWORD, **request):
        typed = {"address": ADDRESS, "password": password, "host": "127.0.0.1", "port": server.port}
        return owner.post(PAGE, typed, follow=True, **request).text

    return send


def test_letters_go_through_the_account_that_the_owner_typed(set_up, server, write):
    assert f"Letters go from {ADDRESS}." in set_up()
    write()
    assert [message["From"].addresses[0].addr_spec for _to, message in server.received] == [ADDRESS] * 2


def test_a_wrong_password_is_named_and_not_saved(set_up):
    assert "did not accept this site&#x27;s user name and password" in set_up("wrong")
    assert not has_mail()


def test_waiting_letters_go_as_soon_as_a_changed_password_is_given(set_up, server, write):
    set_up()
    server.login = (ADDRESS, "changed")
    write()
    assert set(Letter.objects.values_list("reason", flat=True)) == {"login"}
    set_up("changed")
    run_queued()
    assert states() == ["sent", "sent"]


def test_the_page_never_shows_the_password(set_up):
    assert "50%" not in set_up()


def test_the_password_is_not_taken_from_another_device(set_up):
    assert "Open this page on the laptop" in set_up(REMOTE_ADDR="192.168.1.20")
    assert not has_mail()


def test_turning_mail_off_deletes_the_account(set_up, owner):
    set_up()
    owner.post(PAGE, {"forget": ""})
    assert not has_mail()
