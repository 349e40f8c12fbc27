"""Mail, against a real SMTP server."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.mail.bulk import recipients_among, write_to
from clubs.models import Club, Letter
from clubs.privacy.services import erase_person
from clubs.services.members import change_membership
from clubs.services.players import add_players
from jobs.models import Job
from jobs.polling import run_queued
from tests.clubs.conftest import play_night
from tests.harness.mail import MailServer
from tests.harness.services import wait_until

ADA, BEN = "ada@example.org", "ben@example.org"


@pytest.fixture
def players(director, club):
    players = add_players(actor=director, club=club, names=["Ada Quill", "Ben Marrow", "Cleo Tansy"])
    change_membership(actor=director, club=club, player=players[0], email=ADA)
    change_membership(actor=director, club=club, player=players[1], email=BEN, language="ru")
    return players


@pytest.fixture
def write(director, club, players):
    def to_everyone(subject="News"):
        people = recipients_among(club.memberships.order_by("pk"))
        write_to(actor=director, club=club, people=people, subject=subject, body="We meet at six.")
        run_queued()

    return to_everyone


def link_in(text):
    return re.search(r"http://testserver(\S+)", text)[1]


def states():
    return list(Letter.objects.values_list("state", flat=True))


def after_the_pause():
    for model in (Letter, Job):
        model.objects.update(due_at=timezone.now())
    run_queued()


def test_each_person_gets_a_letter_of_their_own(smtp, write):
    write()
    assert [(recipients, message["To"]) for recipients, message in smtp.received] == [([ADA], ADA), ([BEN], BEN)]
    assert list(Letter.objects.values_list("state", "body")) == [("sent", "")] * 2


def test_line_breaks_in_a_name_or_a_subject_stay_out_of_the_headers(smtp, club, write):
    Club.objects.update(name="Lantern\r\nBcc: thief@example.org")
    write("News\nX-Added: 1")
    recipients, message = smtp.received[0]
    assert (recipients, message["Bcc"], message["X-Added"]) == ([ADA], None, None)
    assert message["Subject"] == "News X-Added: 1"
    assert [sender.addr_spec for sender in message["From"].addresses] == ["club@example.org"]


def test_unsubscribing_takes_a_button_and_ends_bulk_mail(smtp, write, client):
    write()
    link = link_in(smtp.texts_to(ADA)[0])
    assert smtp.received[0][1]["List-Unsubscribe"].strip() == f"<http://testserver{link}>"
    client.get(link)
    write()
    client.post(link)
    write()
    assert (len(smtp.texts_to(ADA)), len(smtp.texts_to(BEN))) == (2, 3)


def test_a_refused_address_holds_up_no_other(smtp, write, browse_as, director):
    smtp.answers[ADA] = "550 No such user"
    write()
    assert states() == ["failed", "sent"]
    assert "No such user" in browse_as(director).get("/admin/clubs/lantern/outbox/").text


def test_an_address_refused_for_now_is_tried_again(smtp, write):
    smtp.answers[ADA] = "451 Try later"
    write()
    assert states() == ["waiting", "sent"]
    smtp.answers.clear()
    after_the_pause()
    assert [recipients for recipients, _message in smtp.received] == [[BEN], [ADA]]


@pytest.mark.parametrize("fault", [{"greeting": "554 No service"}, {"hangs": True}], ids=["refuses", "hangs"])
def test_a_server_that_is_down_only_delays_mail(smtp, write, settings, fault):
    settings.EMAIL_TIMEOUT = 0.2
    vars(smtp).update(fault)
    write()
    assert (states(), Job.objects.filter(state="queued").count()) == (["waiting"] * 2, 1)
    smtp.greeting, smtp.hangs, settings.EMAIL_TIMEOUT = "220 Ready", False, 30
    after_the_pause()
    assert (states(), len(smtp.received), Job.objects.exclude(state="done").count()) == (["sent"] * 2, 2, 0)


def test_a_letter_is_given_up_after_four_days(smtp, write):
    smtp.greeting = "421 Closed"
    write()
    Letter.objects.update(created_at=timezone.now() - timedelta(days=5))
    after_the_pause()
    assert (states(), Job.objects.filter(state="queued").count()) == (["failed"] * 2, 0)


@pytest.mark.site
def test_a_server_that_hangs_holds_up_no_other_job(migrated_site, tmp_path):
    with MailServer() as server:
        server.hangs = True
        with migrated_site(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{server.port}?from=club@example.org") as site:
            site.create_director()
            event = site.api("POST", "clubs/lantern/tournaments/", {"name": "Open", "rounds": 1})["id"]
            site.api("POST", f"tournaments/{event}/settings/", {"takes_sign_ups": True})
            site.api("POST", f"tournaments/{event}/sign-ups/", {"name": "Ada Quill", "email": ADA})
            assert server.was_called.wait(30)
            job = site.api("POST", f"tournaments/{event}/finish/", {"early": True})["job"]
            wait_until(lambda: site.api("GET", f"jobs/{job}/")["state"] == "done", "the ratings")
            assert site.query("select state from jobs_job where kind = 'mail.send'") == [("running",)]


def test_a_recap_comes_in_each_readers_language(smtp, players, director, club, browse_as):
    night = play_night(director, club, players[:2])
    browse_as(director).post(f"/admin/nights/{night.pk}/recap/", {"to": [ADA, BEN]})
    run_queued()
    assert "Players: 2. Games: 1." in smtp.texts_to(ADA)[0]
    assert "Игрок" in smtp.texts_to(BEN)[0]


def test_only_those_ticked_are_written_to(smtp, players, director, browse_as):
    sent = {"to": [BEN, "stranger@example.org"], "subject": "News", "body": "Hello"}
    browse_as(director).post("/admin/clubs/lantern/write/", sent)
    run_queued()
    assert [recipients for recipients, _message in smtp.received] == [[BEN]]


def test_with_no_mail_the_director_copies_the_addresses(players, director, browse_as):
    page = browse_as(director).get("/admin/clubs/lantern/write/")
    assert (page.context["addresses"], page.context["left_out"]) == (f"{BEN}, {ADA}", ["Cleo Tansy"])
    assert f"{BEN}, {ADA}" in page.text


def test_a_lost_link_goes_only_to_the_members_address_and_not_without_end(smtp, players, client):
    for address in [ADA.upper()] * 9 + ["stranger@example.org"]:
        assert client.post("/clubs/lantern/my-page/", {"email": address}).status_code == 302
    run_queued()
    assert [recipients for recipients, _message in smtp.received] == [[ADA]] * 6
    assert "Ada Quill" in client.get(link_in(smtp.texts_to(ADA)[0])).text


def test_a_password_is_reset_once_through_a_link_that_ignores_the_host_header(
    smtp, director, browse_as, client, settings
):
    browse_as(director).post("/admin/email/", {"email": BEN, "password": "wrong"})
    browse_as(director).post("/admin/email/", {"email": ADA, "password": "a-long-password"})
    settings.SITE_URL, settings.SERVED_AT = "", "http://testserver"
    for address in (ADA, BEN):
        client.post("/password/", {"email": address}, headers={"host": "elsewhere.test"})
    run_queued()
    [(_recipients, message)] = smtp.received
    link, new = link_in(message.get_content()), dict.fromkeys(["new_password1", "new_password2"], "another-long-one")
    assert [client.post(link, new).status_code for _twice in range(2)] == [302, 404]
    director.refresh_from_db()
    assert director.check_password("another-long-one")


def test_erasing_takes_a_persons_letters_out_of_the_outbox(smtp, write, players, director, club):
    smtp.greeting = "421 Closed"
    write()
    erase_person(actor=director, club=club, player=players[0])
    assert list(Letter.objects.values_list("address", flat=True)) == [BEN]
