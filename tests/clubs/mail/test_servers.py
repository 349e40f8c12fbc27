"""EMAIL_URL, and encryption and logins against a real SMTP server."""

from dataclasses import asdict
from datetime import UTC, datetime

import pytest
import trustme

from clubs.mail.account import BadMailUrl, read_account
from clubs.models import Letter
from tests.clubs.mail.conftest import OUTBOX, after_the_pause, certified, states
from tests.harness.mail import MailServer

USER = "club@example.org"
BOTH_WAYS = pytest.mark.parametrize(("scheme", "way"), [("smtp+tls", "starttls"), ("smtp+ssl", "ssl")])


def reasons():
    return set(Letter.objects.values_list("state", "reason"))


@BOTH_WAYS
@pytest.mark.parametrize("password", ["a/b#c?d=e+f:g@h $i", "пароль"])
def test_letters_go_encrypted_after_a_login(authority, write, settings, scheme, way, password):
    with MailServer(**{way: certified(authority)}, login=(USER, password)) as server:
        settings.EMAIL_URL = f"{scheme}://club%40example.org:{password}@127.0.0.1:{server.port}"
        write()
    assert states() == ["sent", "sent"]


@BOTH_WAYS
def test_letters_wait_for_the_right_password(authority, write, settings, scheme, way):
    with MailServer(**{way: certified(authority)}, login=(USER, "right")) as server:
        settings.EMAIL_URL = f"{scheme}://{USER}:wrong@127.0.0.1:{server.port}"
        write()
        assert reasons() == {("waiting", "login")}
        settings.EMAIL_URL = settings.EMAIL_URL.replace("wrong", "right")
        after_the_pause()
    assert len(server.received) == 2


@BOTH_WAYS
@pytest.mark.parametrize("fault", ["unknown authority", "another name", "expired"])
def test_a_bad_certificate_gets_no_letter_and_loses_none(authority, write, settings, scheme, way, fault):
    context = {
        "unknown authority": lambda: certified(trustme.CA()),
        "another name": lambda: certified(authority, "elsewhere.test"),
        "expired": lambda: certified(authority, not_after=datetime(2020, 1, 1, tzinfo=UTC)),
    }[fault]()
    with MailServer(**{way: context}, login=(USER, "right")) as server:
        settings.EMAIL_URL = f"{scheme}://{USER}:right@127.0.0.1:{server.port}"
        write()
    assert reasons() == {("waiting", "certificate")}


@pytest.mark.parametrize(("scheme", "way"), [("smtp", "starttls"), ("smtp+ssl", "starttls"), ("smtp+tls", None)])
def test_the_wrong_kind_of_encryption_is_named(authority, write, settings, scheme, way):
    with MailServer(**{way: certified(authority)} if way else {}) as server:
        settings.EMAIL_URL = f"{scheme}://127.0.0.1:{server.port}?from={USER}"
        write()
    assert reasons() == {("waiting", "encryption")}


@pytest.mark.parametrize(
    ("site", "name"),
    [("https://tiles.example.net", "tiles.example.net"), ("", "example.org"), ("http://10.0.0.2:80", "example.org")],
)
def test_the_greeting_is_a_domain(smtp, write, settings, site, name):
    settings.SITE_URL = site
    write()
    assert set(smtp.greeted_as) == {name}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp+tls://u:p@mail.test?from=c@x.org", {"encryption": "STARTTLS", "port": 587, "sender": "c@x.org"}),
        ("smtp+ssl://u:p@mail.test/?from=c%40x.org", {"encryption": "SSL", "port": 465, "sender": "c@x.org"}),
        ("smtp://mail.test?from=c@x.org", {"encryption": "NONE", "port": 25, "user": "", "host": "mail.test"}),
        ("smtp://[::1]:2525?FROM=c@x.org&timeout=5", {"host": "::1", "port": 2525, "sender": "c@x.org"}),
        ("smtp+tls://c%40x.org:p%2Fq%25@mail.test:2587", {"sender": "c@x.org", "password": "p/q%", "port": 2587}),
        ("smtp+tls://c@x.org:12?a=b/#@mail.test?from=d@x.org", {"password": "12?a=b/#", "host": "mail.test"}),
        ("smtp+tls://u:p@mail.test?from=c+tiles@x.org", {"sender": "c+tiles@x.org"}),
        ("smtp+tls://u:p@mail.test?from=A & B <c@x.org>", {"sender": "c@x.org", "sender_name": "A & B"}),
        ("smtps://c@x.org:p@mail.test:465", {"encryption": "SSL"}),
        ("smtps://c@x.org:p@mail.test:587", {"encryption": "STARTTLS"}),
    ],
)
def test_reading_the_setting(url, expected):
    account = read_account(url)
    found = asdict(account) | {"encryption": account.encryption.name}
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize(
    "url",
    [
        "c@x.org:hunter2@mail.test",
        "imap://c@x.org:hunter2@mail.test",
        "smtp://u:hunter2@mail.test",
        "smtp://c@x.org:hunter2@mail.test:99999",
        "smtp://c@x.org:hunter2@mail.test?sender=c@x.org",
        "smtp://u:hunter2@mail.test?from=c@x.org&email_use_tls=1",
    ],
)
def test_a_slip_in_the_setting_is_named_without_the_password(url):
    with pytest.raises(BadMailUrl, match="EMAIL_URL must") as refused:
        read_account(url)
    assert "hunter" not in str(refused.value)


def test_letters_wait_while_the_setting_is_wrong(smtp, write, settings, browse_as, director):
    settings.EMAIL_URL = f"smtp://127.0.0.1:{smtp.port}"
    write()
    assert "EMAIL_URL must name the sender" in browse_as(director).get(OUTBOX).text
    settings.EMAIL_URL = smtp.url
    after_the_pause()
    assert states() == ["sent", "sent"]


@pytest.mark.site
def test_a_slip_in_the_setting_does_not_stop_the_site(migrated_site, tmp_path):
    with migrated_site(tmp_path, EMAIL_URL="smtp://u:hunter/2@127.0.0.1:port?from=c@x.org") as site:
        assert "No mail can be sent. EMAIL_URL must look like this" in site.printed()
        assert "hunter" not in site.printed()
