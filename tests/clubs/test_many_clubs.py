import re
from datetime import time, timedelta

from django.test import Client
from django.utils import timezone

from clubs.models import Club, StaffInvitation
from tests.clubs.conftest import play_night
from tests.harness.pages import markup

STAFF = "/admin/clubs/lantern/staff/"


def shown_secret(response):
    return re.search(r'id="secret" value="([^"]+)"', markup(response))[1]


def test_an_invitation_works_once_and_for_a_week(director, club, other_director, browse_as):
    browser = browse_as(director)
    first, second, third = (
        shown_secret(browser.post(STAFF, {"kind": kind})) for kind in ("helper", "director", "helper")
    )
    assert "too short" in Client().post(first, {"username": "new", "password": "x"}).text
    helper = Client()
    assert helper.post(first, {"username": "new", "password": "a-long-password"}).url == "/admin/clubs/lantern/"
    assert helper.post(STAFF, {"kind": "director"}).status_code == 403
    assert Client().get(first).status_code == 404
    browse_as(other_director).post(second)
    roles = dict(club.roles.values_list("user__username", "kind"))
    assert roles == {"director": "director", "new": "helper", "outsider": "director"}
    StaffInvitation.objects.update(created_at=timezone.now() - timedelta(8))
    assert Client().get(third).status_code == 404

    spare = shown_secret(browse_as(other_director).post(STAFF, {"kind": "director"}))
    for user in (other_director, director):
        browser.post(f"{STAFF}{club.roles.get(user=user).pk}/remove/")
    assert Client().get(spare).status_code == 404
    assert [role.user for role in club.roles.filter(kind="director")] == [director]


def test_a_token_works_until_its_owner_revokes_it(director, other_director, browse_as, client):
    key = shown_secret(browse_as(director).post("/admin/tokens/", {"name": "Stream"}))
    revoke = f"/admin/tokens/{director.tokens.get().pk}/revoke/"
    for user, status in ((other_director, 200), (director, 401)):
        browse_as(user).post(revoke)
        assert client.get("/api/v1/clubs/lantern/log/", headers={"Authorization": f"Token {key}"}).status_code == status


def test_a_director_founds_another_club_and_a_helper_does_not(director, helper, browse_as):
    for user in (helper, director):
        browse_as(user).post("/admin/clubs/", {"name": f"By {user.username}", "time_zone": "UTC"})
    assert sorted(Club.objects.values_list("slug", flat=True)) == ["by-director", "lantern"]


def test_signing_up(event, director, browse_as, client):
    open_ = event(2)
    path, browser = f"/tournaments/{open_.tournament.pk}/sign-up/", browse_as(director)
    desk = f"/admin/tournaments/{open_.tournament.pk}/sign-ups/"
    assert "closed" in client.post(path, {"name": "Early Bird"}).text
    browser.post(desk, {"do": "open"})
    assert path in client.get("/clubs/lantern/").text
    for _twice in range(2):
        client.post(path, {"name": "Una Thistle", "email": "una@example.org"})
    assert "una@example.org" in browser.get(desk).text
    pk = open_.tournament.sign_ups.get().pk
    browser.post(desk, {"do": "accept", "ticked": pk, f"member{pk}": "new", f"division{pk}": open_.division.pk})
    assert open_.entrant("Una Thistle").player.memberships.get().email == "una@example.org"
    assert open_.tournament.sign_ups.get().state == "accepted"


def test_the_calendar_feed(event, club, client):
    Club.objects.update(meets_on=1, meets_at=time(19, 30), time_zone="Europe/London", venue="Hall; 1, Quay")
    event(2, name="Открытый турнир " * 8 + "END")
    event(2, name="Unlisted", is_public=False)
    feed = client.get("/clubs/lantern/calendar.ics").content
    assert max(map(len, feed.split(b"\r\n"))) <= 75
    text = feed.decode().replace("\r\n ", "")
    assert f"SUMMARY:{'Открытый турнир ' * 8}END\r\n" in text
    assert r"LOCATION:Hall\; 1\, Quay" in text
    assert "Unlisted" not in text
    starts = re.findall(r"DTSTART:\d{8}T(\d{4})", text)
    assert len(starts) == 26
    assert set(starts) <= {"1830", "1930"}


def test_the_home_page_finds_clubs_and_shows_tonight(director, club, harbour, client):
    Club.objects.filter(pk=harbour.pk).update(venue="Kadıköy")
    night = play_night(director, club, close=False)
    page = client.get("/", {"club": "kadikoy"}).text
    assert night.get_absolute_url() in page
    assert '"/clubs/harbour/"' in page
    assert '"/clubs/lantern/"' not in page
