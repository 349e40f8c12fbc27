from datetime import timedelta

import icalendar
import pytest
from django.urls import reverse
from django.utils.formats import date_format

from clubs.audit.undo import undo_entry
from clubs.models import Letter
from clubs.privacy.services import erase_person
from clubs.services.member_links import member_path
from clubs.services.members import change_membership
from clubs.services.merging import merge_players
from clubs.services.players import add_players
from jobs.polling import run_queued
from tests.tournaments.entries.conftest import route
from tournaments.links import sign_up_by_key
from tournaments.models import SignUp, Tournament
from tournaments.setup.services.check_in import check_in
from tournaments.setup.services.entrants import remove_entrant
from web.refusals import Conflict


def test_places_go_in_order_and_a_withdrawal_sent_twice_moves_one_up(enter, visitor, states):
    entries = [enter(name) for name in ("Cleo", "Dev", "Elif", "Finn")]
    assert states(*entries) == ["placed", "placed", 1, 2]
    for _twice in range(2):
        visitor.delete(route(entries[0]))
    assert states(*entries) == ["withdrawn", "placed", "placed", 1]


def test_more_places_move_the_list_up(enter, send, states):
    entries = [enter(name) for name in ("Cleo", "Dev", "Elif", "Finn")]
    send("settings", places=5)
    assert states(*entries) == ["placed", "placed", "placed", 1]


def test_removing_an_entrant_frees_the_place_and_undo_revives_the_entry(open_, enter, accept, states, director, club):
    cleo = enter("Cleo")
    assert [accept(cleo), accept(cleo)] == [1, 0]
    remove_entrant(actor=director, entrant=open_.entrant("Cleo"))
    assert states(cleo) == ["withdrawn"]
    undo_entry(actor=director, entry=club.log.first())
    assert states(cleo) == ["placed"]


def test_an_undo_cannot_take_back_a_place_that_has_gone_to_another(open_, enter, accept, states, send, director, club):
    cleo, _dev, elif_ = (enter(name) for name in ("Cleo", "Dev", "Elif"))
    accept(cleo)
    remove_entrant(actor=director, entrant=open_.entrant("Cleo"))
    removal = club.log.first()
    with pytest.raises(Conflict, match="5 players would hold 4 places"):
        undo_entry(actor=director, entry=removal)
    assert states(cleo, elif_) == ["withdrawn", "placed"]
    send("settings", places=5)
    undo_entry(actor=director, entry=removal)
    assert states(cleo, elif_) == ["placed", "placed"]


def test_mail_confirms_and_tells_of_a_place_in_none_of_the_visitors_words(smtp, enter, visitor):
    cleo, _dev, elif_ = enter("Cleo"), enter("Dev"), enter("Elif BUY PILLS\r\nBcc: thief@example.org")
    visitor.delete(route(cleo))
    run_queued()
    letters = [message for recipients, message in smtp.received if recipients == ["elif@example.org"]]
    assert [message["Subject"] for message in letters] == [
        "You are on the waiting list for Test Open.",
        "A place has come free, and it is yours: Test Open.",
    ]
    assert all(f"/entries/{elif_['key']}/" in message.get_content() for message in letters)
    assert [message for _to, message in smtp.received if "PILLS" in str(message) or "thief" in str(message)] == []


def test_pupils_on_one_network_get_their_places_in_order_of_arrival(enter, send, states):
    send("settings", places=12)
    school = [enter(f"Pupil{number}", network="192.0.2.7") for number in range(7)]
    later = [enter(name, network=f"198.51.100.{at}") for at, name in enumerate(("Cleo", "Dev", "Elif", "Finn"))]
    assert states(*school, *later) == ["placed"] * 10 + [1]


def test_one_network_can_send_only_so_many_entries(enter):
    for number in range(30):
        enter(f"Bot{number}", network=f"2001:db8::{number + 1}")
    assert enter("Bot30", 429, network="2001:db8::ffff")["code"] == "too_many_entries"


def test_the_same_name_and_address_do_not_give_the_key_again(enter):
    enter("Cleo Tansy")
    assert enter("CLEO tansy", 409).keys() == {"code", "detail"}


def test_typing_a_members_name_changes_nothing_of_theirs(open_, enter, accept, visitor, director, club):
    [cleo] = add_players(actor=director, club=club, names=["Cleo Tansy"])
    change_membership(actor=director, club=club, player=cleo, email="real@example.org")
    entry = enter("Cleo Tansy", rating=2000)
    accept(entry, cleo)
    page = visitor.get(f"/entries/{entry['key']}/").text
    assert visitor.post(route(entry), {"email": "new@example.org"}).status_code == 200
    assert (cleo.memberships.get().email, open_.entrant("Cleo Tansy").seed_rating) == ("real@example.org", None)
    assert ("real@example.org" in page, "/me/" in page) == (False, False)


def test_a_misspelt_name_must_be_matched_and_then_is_the_member(open_, enter, desk, director, club, browse_as):
    [cleo] = add_players(actor=director, club=club, names=["Cleo Tansy"])
    pk, browser = sign_up_by_key(enter("Cleo Tansey")["key"]).pk, browse_as(director)
    assert "To accept: 1" in " ".join(browser.get("/admin/clubs/lantern/").text.split())
    assert f'value="{cleo.pk}"' in browser.get(desk).text
    sent = {"do": "accept", "ticked": pk, f"division{pk}": open_.division.pk}
    assert "Nobody was accepted" in browser.post(desk, sent).text
    browser.post(desk, sent | {f"member{pk}": cleo.pk})
    assert open_.entrant("Cleo Tansy").player == cleo


def test_accepting_many_names_every_entry_that_lacks_a_choice(open_, enter, desk, director, browse_as):
    cleo, dev, elif_ = (sign_up_by_key(enter(name)["key"]).pk for name in ("Cleo", "Dev", "Elif"))
    sent = {"do": "accept", "ticked": [cleo, dev, elif_], f"member{dev}": "new", f"division{dev}": open_.division.pk}
    assert "each of these: Cleo, Elif." in browse_as(director).post(desk, sent).text


def test_many_are_cleared_at_once(enter, desk, director, browse_as, states):
    *junk, elif_ = (enter(name) for name in ("Cleo", "Dev", "Elif"))
    browse_as(director).post(desk, {"clear": "", "ticked": [sign_up_by_key(entry["key"]).pk for entry in junk]})
    assert (SignUp.objects.count(), states(elif_)) == (1, ["placed"])


def test_entries_close_after_the_deadline(enter, send, club):
    send("entry-rules", entries_close_on=club.today() - timedelta(1))
    assert enter("Cleo", 409)["code"] == "sign_up_closed"


def test_an_entrant_cannot_withdraw_by_link_once_play_has_begun(open_, enter, accept, visitor):
    accept(cleo := enter("Cleo"))
    open_.open(1)
    assert visitor.delete(route(cleo)).json()["code"] == "begun"


def test_a_fee_tier_is_what_check_in_takes(open_, enter, accept, send, director, club):
    send("add-fee", name="Student", amount="12.50")
    send("add-fee", name="Early", amount="5", until=club.today() - timedelta(1))
    assert enter("Dev", 400, fee_tier="Early")["code"] == "not_offered"
    accept(enter("Cleo", fee_tier="Student"))
    check_in(actor=director, entrant=open_.entrant("Cleo"), paid=True)
    assert open_.paid_by("Cleo") == 12.5


def test_answers_are_checked_private_and_erased(open_, enter, accept, send, client, desk, director, club, browse_as):
    send("add-question", text="Lunch?", choices="Soup\nNut-free", is_required=True)
    assert [enter("Cleo", 400, answers=given)["code"] for given in ({}, {"Lunch?": "Cake"})] == [
        "answer_missing",
        "not_offered",
    ]
    accept(enter("Cleo", answers={"Lunch?": "Nut-free"}))
    enter("Rude Words", answers={"Lunch?": "Soup"})
    page = client.get(open_.tournament.get_absolute_url()).text
    assert [word for word in ("Cleo", "Nut-free", "cleo@", "Rude") if word in page] == ["Cleo"]
    assert "Nut-free" in browse_as(director).get(f"{desk}?download=csv").text
    erase_person(actor=director, club=club, player=open_.entrant("Cleo").player)
    assert [sign_up.name for sign_up in SignUp.objects.all()] == ["Rude Words"]


def test_a_member_enters_through_their_own_link_once(open_, client, director, club):
    [cleo] = add_players(actor=director, club=club, names=["Cleo Tansy"])
    form = member_path(cleo.memberships.get(), "tournaments:member-sign-up", open_.tournament.pk)
    assert form in client.get(member_path(cleo.memberships.get())).text
    assert [client.post(form).status_code for _twice in range(2)] == [302, 200]
    assert list(SignUp.objects.values_list("player", "state")) == [(cleo.pk, "placed")]


def test_an_entrys_link_follows_a_merge(open_, enter, accept, visitor, director, club):
    [cleo] = add_players(actor=director, club=club, names=["Cleo Tansy"])
    accept(entry := enter("Clio"))
    merge_players(actor=director, club=club, keep=cleo, drop=open_.entrant("Clio").player)
    visitor.delete(route(entry))
    assert sorted(map(str, open_.division.entrants.all())) == ["A", "B"]


def test_the_page_is_a_flyer_until_play_starts(open_, send, client):
    send("page", venue="The Reading Room", about="Bring <b>tiles</b>.")
    path = open_.tournament.get_absolute_url()
    page = client.get(path).text
    assert "Bring &lt;b&gt;tiles" in page
    assert " · The Reading Room · Lantern" in page.partition("og:description")[2].partition(">")[0]
    assert "Won–lost" not in client.get(f"{path}standings/").text
    open_.open(1)
    assert ["Bring" in client.get(path + rest).text for rest in ("", "about/")] == [False, True]


def test_the_calendar_has_all_three_days(send, client, club):
    send("page", ends_on=club.today() + timedelta(2))
    [entry] = icalendar.Calendar.from_ical(client.get("/clubs/lantern/calendar.ics").content).events
    assert entry.end - entry.start == timedelta(3)


def test_a_copy_moves_its_dates_and_takes_no_entries(enter, send, club):
    today, year = club.today(), timedelta(364)
    send("page", ends_on=today + timedelta(1))
    send("add-fee", name="Early", amount="5", until=today)
    enter("Cleo")
    copy = Tournament.objects.get(pk=send("copy", starts_on=today + year)["tournament"])
    assert (copy.ends_on, copy.fee_tiers[0]["until"]) == (today + year + timedelta(1), str(today + year))
    assert (copy.takes_sign_ups, copy.sign_ups.count()) == (False, 0)


def test_a_confirmation_holds_no_link_that_only_the_laptop_can_open(smtp, enter, settings):
    settings.ON_LAPTOP, settings.SITE_URL, settings.SERVED_AT = True, "", "http://127.0.0.1:8000"
    enter("Cleo")
    assert Letter.objects.get().body.endswith("Cleo has a place. The fee is 20.")


def test_entries_that_a_director_types_in_are_not_held_back(open_, send, api_as, director):
    send("settings", places=8)
    address = f"/api/v1/tournaments/{open_.tournament.pk}/sign-ups/"
    sent = [api_as(director).post(address, {"name": name}, REMOTE_ADDR="192.0.2.7") for name in "CDEFGHI"]
    assert [answer.json()["state"] for answer in sent] == ["placed"] * 6 + ["waiting"]


@pytest.mark.parametrize("page", ["control", "check-in", "venue"])
def test_entries_that_would_be_left_out_of_play_are_pointed_out(open_, enter, accept, director, browse_as, page):
    entry, address = enter("Cleo Tansy"), reverse(f"admin:{page}", args=[open_.tournament.pk])
    assert "To accept: 1" in browse_as(director).get(address).text
    accept(entry)
    assert "To accept" not in browse_as(director).get(address).text


@pytest.mark.parametrize(("host", "is_warned"), [("127.0.0.1:8000", True), ("club.example", False)])
def test_a_link_to_share_that_nobody_else_can_open_says_so(desk, director, browse_as, host, is_warned):
    page = browse_as(director).get(desk, HTTP_HOST=host)
    assert ("Another computer cannot reach that address." in page.text) == is_warned


def test_the_waiting_list_takes_nobody_past_its_limit(open_, enter, send, states, client):
    send("entry-rules", most_waiting=1)
    assert states(*(enter(name) for name in ("Cleo", "Dev", "Elif"))) == ["placed", "placed", 1]
    assert enter("Finn", 409)["code"] == "event_full"
    assert "Join the waiting list" not in client.get(open_.tournament.get_absolute_url()).text


def test_a_last_day_to_enter_cannot_follow_the_start(send, club):
    assert send("entry-rules", 400, entries_close_on=club.today() + timedelta(3))["code"] == "closes_after_start"


def test_the_page_gives_the_last_day_that_holds_when_the_event_is_brought_forward(open_, send, client, club):
    today = club.today()
    send("settings", starts_on=today + timedelta(40))
    send("entry-rules", entries_close_on=today + timedelta(35))
    send("settings", starts_on=today + timedelta(2))
    page = " ".join(client.get(open_.tournament.get_absolute_url()).text.split())
    assert f"Last day to enter: {date_format(today + timedelta(2))}" in page


@pytest.mark.parametrize("page", ["sign-ups", "entry-form"])
def test_a_private_club_is_told_that_visitors_cannot_open_its_form(open_, club, director, browse_as, page):
    club.is_public = False
    club.save()
    assert "visitors cannot open" in browse_as(director).get(reverse(f"admin:{page}", args=[open_.tournament.pk])).text
