"""Who is told what about an entry, and where."""

import pytest
from django.urls import reverse

from clubs.audit.undo import undo_entry
from clubs.links import Signer
from clubs.mail.bulk import choose_bulk_mail, digest_of_address
from clubs.models import Letter
from clubs.privacy.services import erase_person, mentions_of
from clubs.services.members import change_membership
from clubs.services.players import rename_player
from tests.tournaments.entries.conftest import route
from tournaments.entries.services.answering import remove_sign_ups
from tournaments.entries.services.entering import sign_up_member
from tournaments.links import sign_up_by_key, sign_up_key
from tournaments.setup.services.check_in import check_in

pytestmark = pytest.mark.usefixtures("smtp")


@pytest.fixture
def write(open_, director, browse_as):
    def to_group(group, *addresses):
        page = reverse("admin:write-to-entrants", args=[open_.tournament.pk])
        Letter.objects.all().delete()
        browse_as(director).post(f"{page}?group={group}", {"subject": "Note", "body": "Hello.", "to": addresses})
        return {letter.address: letter.body for letter in Letter.objects.all()}

    return to_group


@pytest.fixture
def remove(open_, director, browse_as):
    def on_the_page(name, **answer):
        page = reverse("admin:remove-entrant", args=[open_.tournament.pk, open_.entrant(name).pk])
        return browse_as(director).post(page, answer)

    return on_the_page


def unsubscribe(club, address):
    choose_bulk_mail(club=club, digest=digest_of_address(address, Signer()), is_wanted=False)


def test_a_letter_names_the_entrant_the_date_the_venue_and_the_fee(enter, send, letters, club):
    send("page", venue="The Reading Room")
    enter("Cleo Tansy")
    [letter] = letters("cleo@example.org")
    assert all(
        part in letter for part in ("Cleo Tansy has a place", str(club.today().year), "Reading Room", "fee is 20")
    )


@pytest.mark.parametrize("name", ["www.pills.example", "Ring 0800123456", "Cheap pills for you and all your friends"])
def test_a_name_that_is_a_message_is_not_passed_on(enter, letters, name):
    enter(name, email="victim@example.org")
    [letter] = letters("victim@example.org")
    assert not [word for word in ("pills", "0800") if word in letter]


def test_each_of_twelve_pupils_at_one_address_gets_their_letter(enter, letters):
    for number in range(12):
        enter(f"Pupil{number}", email="teacher@example.org")
    assert len(letters("teacher@example.org")) == 12


def test_past_the_clubs_hourly_limit_a_letter_waits_and_says_why(enter, monkeypatch):
    monkeypatch.setattr("clubs.mail.outbox.MOST_FROM_A_CLUB_AN_HOUR", 2)
    for name in ("Cleo", "Dev", "Elif"):
        enter(name)
    assert list(Letter.objects.values_list("state", "reason")) == [("waiting", "")] * 2 + [("waiting", "rush")]


def test_a_fee_reminder_names_everyone_at_a_shared_address_who_has_not_paid(open_, enter, send, write):
    send("settings", places=9)
    paid, *_others = (enter(name, email="home@example.org") for name in ("Tom Wren", "Mia Wren", "Leo Wren"))
    send("sign-ups/answers", paid=[sign_up_by_key(paid["key"]).pk])
    letter = write("unpaid", "home@example.org")["home@example.org"]
    owing = (f"{name} Wren has 20 to pay for {open_.tournament.name}." for name in ("Mia", "Leo"))
    assert letter == "Hello.\n\n" + "\n".join(owing)


def test_unsubscribing_stops_news_but_not_a_fee_reminder(enter, write, club):
    enter("Cleo")
    unsubscribe(club, "cleo@example.org")
    assert [list(write(group, "cleo@example.org")) for group in ("", "unpaid")] == [[], ["cleo@example.org"]]


def test_a_member_who_has_unsubscribed_gets_no_news_at_their_entrys_address(enter, accept, member, write, club):
    accept(enter("Cleo Tansy", email="work@example.org"), member("Cleo Tansy", email="home@example.org"))
    unsubscribe(club, "home@example.org")
    assert write("", "work@example.org", "home@example.org") == {}


@pytest.mark.parametrize("by_own_link", [False, True])
def test_letters_follow_a_members_address_name_and_language(open_, enter, accept, member, remove, letters, by_own_link):
    cleo, by = member("Cleo Tansy", email="cleo@example.org"), {"actor": open_.director, "club": open_.club}
    if by_own_link:
        entry = {"key": sign_up_key(sign_up_member(tournament=open_.tournament, member=cleo.memberships.get()))}
    else:
        entry = enter("Cleo Tansy")
    accept(entry, cleo)
    change_membership(**by, player=cleo, email="new@example.org", language="ru")
    rename_player(**by, player=cleo, name="Cleo Tansey")
    remove("Cleo Tansey", answer="yes")
    letter = letters("new@example.org")[-1]
    assert ("Cleo Tansey" in letter, "no longer" in letter) == (True, False)


def test_an_address_that_is_not_the_members_learns_nothing_of_their_name(enter, accept, member, remove, letters):
    accept(enter("Cleo T", email="other@example.org"), member("Cleo Tansy", email="cleo@example.org"))
    remove("Cleo Tansy", answer="yes")
    assert "Cleo T is no longer entered." in letters("other@example.org")[-1]


def test_removing_a_player_asks_first_and_says_what_follows(open_, enter, accept, remove):
    cleo, _dev, _elif = (enter(name) for name in ("Cleo", "Dev", "Elif"))
    accept(cleo)
    check_in(actor=open_.director, entrant=open_.entrant("Cleo"), paid=True)
    question = remove("Cleo").text
    assert all(part in question for part in ("goes at once to Elif", "payment of 20 stays", "tell them by mail"))
    assert open_.entrant("Cleo")


def test_whoever_loses_a_place_and_whoever_gains_it_are_told(enter, accept, remove, letters):
    cleo, _dev, _elif = (enter(name) for name in ("Cleo", "Dev", "Elif"))
    accept(cleo)
    remove("Cleo", answer="yes")
    assert "Cleo is no longer entered." in letters("cleo@example.org")[-1]
    assert "Elif now has a place." in letters("elif@example.org")[-1]


def test_an_entry_that_is_put_back_is_told_again(open_, enter, letters):
    remove_sign_ups(**open_.by, sign_ups=[sign_up_by_key(enter("Cleo")["key"]).pk])
    undo_entry(actor=open_.director, entry=open_.club.log.get(action="sign_ups.removed"))
    assert ["no longer" in letter for letter in letters("cleo@example.org")] == [False, True, False]


@pytest.mark.parametrize(("answer", "told"), [("yes", ["A is no longer entered.", "A has a place."]), ("untold", [])])
def test_a_player_whom_a_director_entered_is_told_only_if_the_director_says(open_, remove, letters, answer, told):
    change_membership(actor=open_.director, club=open_.club, player=open_.entrant("A").player, email="a@example.org")
    remove("A", answer=answer)
    undo_entry(actor=open_.director, entry=open_.club.log.get(action="repair.removed"))
    assert [news in letter for news, letter in zip(told, letters("a@example.org"), strict=True)] == [True] * len(told)


def test_withdrawing_twice_brings_one_letter(enter, visitor, letters):
    cleo = enter("Cleo")
    for _twice in range(2):
        visitor.delete(route(cleo))
    assert len(letters("cleo@example.org")) == 2


def test_erasing_a_child_leaves_her_fathers_entry_and_letters(open_, enter, accept, letters):
    enter("Tom Wren", email="home@example.org")
    accept(enter("Mia Wren", email="home@example.org"))
    who = {"actor": open_.director, "club": open_.club, "player": open_.entrant("Mia Wren").player}
    assert not [mention for mention in mentions_of(**who) if "Tom" in mention.text]
    erase_person(**who)
    assert ["Tom Wren has a place" in letter for letter in letters("home@example.org")] == [True]
