"""Mail, against a real SMTP server."""

from email import message_from_string
from email.header import decode_header, make_header

import pytest
from django.test import Client

from clubs.models import Club, Letter
from clubs.privacy.services import erase_person
from jobs.models import Job
from jobs.polling import run_queued
from tests.clubs.conftest import play_night
from tests.clubs.mail.conftest import ADA, BEN, after_the_pause, link_in, states
from tests.harness.mail import MailServer
from tests.harness.services import wait_until
from web.addresses import site_address
from web.networks import Network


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
    smtp.greeting, smtp.hangs, settings.EMAIL_TIMEOUT = None, False, 30
    after_the_pause()
    assert (states(), len(smtp.received), Job.objects.exclude(state="done").count()) == (["sent"] * 2, 2, 0)


@pytest.mark.site
def test_a_server_that_hangs_holds_up_no_other_job(migrated_site, tmp_path):
    with MailServer() as server:
        server.hangs = True
        with migrated_site(tmp_path, EMAIL_URL=server.url) as site:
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


def test_a_mail_programs_own_button_unsubscribes_in_one_click(smtp, write):
    write()
    message = smtp.received[0][1]
    form = dict([message["List-Unsubscribe-Post"].split("=")])
    answer = Client(enforce_csrf_checks=True).post(message["List-Unsubscribe"].strip("<>"), form)
    write()
    assert answer.status_code == 200
    assert len(smtp.texts_to(ADA)) == 1


def test_only_what_tilehall_words_is_marked_as_automatic(smtp, write, client):
    write()
    client.post("/clubs/lantern/my-page/", {"email": ADA})
    run_queued()
    assert [message["Auto-Submitted"] for _to, message in smtp.received] == [None, None, "auto-generated"]


@pytest.mark.parametrize("text", ["Клуб любителей игры «Эрудит» при городской библиотеке", "=?utf-8?q?Other?="])
def test_names_and_subjects_arrive_as_written_in_short_lines(smtp, write, text):
    Club.objects.update(name=text)
    write(text)
    headers = message_from_string(smtp.offered[0].decode("ascii"))
    assert str(make_header(decode_header(headers["From"]))) == f"{text} <club@example.org>"
    assert smtp.received[0][1]["Subject"] == text
    assert max(len(line) for line in smtp.offered[0].splitlines() if b"=?" in line) <= 76


def test_a_name_with_commas_and_quotes_is_one_sender(smtp, write):
    Club.objects.update(name='Tiles, Racks & "Bags" <at home>')
    write()
    assert [one.display_name for one in smtp.received[0][1]["From"].addresses] == ['Tiles, Racks & "Bags" <at home>']


@pytest.mark.parametrize("address", ["ılık@example.org", "İpek@example.org", "roſe@example.org"])
def test_an_address_with_letters_that_mail_cannot_carry_is_refused(address, players, director, api_as):
    answer = api_as(director).post(f"/api/v1/clubs/lantern/members/{players[2].pk}/", {"email": address})
    assert answer.status_code == 400
    assert "plain letters" in answer.json()["detail"]


def test_such_an_address_that_is_stored_already_is_never_mangled(smtp, write, club):
    club.memberships.filter(email=ADA).update(email="ılık@example.org")
    write()
    assert list(Letter.objects.values_list("state", "reason")) == [("failed", "bad_address"), ("sent", "")]


def test_a_domain_in_another_script_is_reached(smtp, write, club):
    club.memberships.filter(email=ADA).update(email="ada@пример.test")
    write()
    assert smtp.received[0][0] == ["ada@xn--e1afmkfd.test"]


def test_a_container_mails_links_at_the_address_where_its_owner_signed_in(
    smtp, players, director, other_director, settings, tmp_path
):
    settings.SITE_URL, settings.IN_CONTAINER, settings.ON_EVERY_NETWORK = "", True, True
    settings.DATA_FOLDER = tmp_path
    for user, host in [(director, "192.168.1.20:8080"), (other_director, "elsewhere.test")]:
        user.set_password("a-long-password")
        user.save()
        login = {"username": user.username, "password": "a-long-password"}
        assert Client().post("/admin/login/", login, headers={"host": host}).status_code == 302
    Client().post("/clubs/lantern/my-page/", {"email": ADA})
    run_queued()
    assert "http://192.168.1.20:8080/" in smtp.texts_to(ADA)[0]


def test_a_qr_code_never_has_a_containers_own_address(settings, rf, monkeypatch):
    settings.IN_CONTAINER, settings.ON_EVERY_NETWORK = True, True
    monkeypatch.setattr("web.networks.networks_at", lambda moment: [Network("eth0", "172.18.0.4", True)])
    assert site_address(rf.get("/", headers={"host": "localhost:8000"})) == "http://localhost:8000"
