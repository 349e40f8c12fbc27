"""One form for a family or a class."""

import pytest
from django.urls import reverse

from clubs.privacy.services import erase_person
from clubs.services.member_links import member_path
from clubs.services.merging import merge_players
from tests.tournaments.entries.conftest import route
from tournaments.entries.queries.review import reviews_of
from tournaments.entries.queries.statuses import statuses_of
from tournaments.entries.services.answering import replace_link
from tournaments.entries.services.entering import sign_up_group
from tournaments.links import sign_up_by_key, sign_up_key, sign_up_path
from tournaments.models import EntryGroup, SignUp

FAMILY = ("Tom Wren", "Mia Wren", "Leo Wren")


@pytest.fixture
def enter_all(open_, visitor):
    def as_visitor(*names, status=201):
        body = {"email": "home@example.org", "people": [{"name": name} for name in names]}
        answer = visitor.post(f"/api/v1/tournaments/{open_.tournament.pk}/group-sign-ups/", body)
        assert answer.status_code == status, answer.json()
        return answer.json()

    return as_visitor


@pytest.fixture
def form(open_):
    return reverse("tournaments:group-sign-up", args=[open_.tournament.pk])


def page_of(group):
    return f"/entries/several/{group['key']}/"


def test_they_take_their_places_in_the_order_of_the_form(enter_all, states):
    assert states(*enter_all(*FAMILY)["entries"]) == ["placed", "placed", 1]


def test_one_letter_lists_them_all_and_links_to_their_page(letters, enter_all):
    group = enter_all(*FAMILY)
    [letter] = letters("home@example.org")
    told = ("Tom Wren has a place", "Mia Wren has a place", "Leo Wren is number 1", page_of(group))
    assert [part in letter for part in told] == [True] * 4


@pytest.mark.parametrize(("parent", "is_asked"), [("Bob Wren", True), ("Robert Wren", False)])
def test_the_owner_of_a_groups_address_may_be_in_it_under_another_name(open_, enter_all, member, parent, is_asked):
    member("Robert Wren", email="home@example.org")
    enter_all(parent, "Mia Wren")
    reviews = reviews_of(open_.tournament, statuses_of(open_.tournament))
    assert [not review.proposed for review in reviews] == [is_asked, is_asked]


def test_the_form_passes_over_empty_rows(form, client, send):
    send("add-fee", name="Child", amount="5")
    sent = {
        "email": "home@example.org",
        "rows": 3,
        "p1-name": "Tom Wren",
        "p3-name": "Mia Wren",
        "p3-fee_tier": "Child",
    }
    page = client.post(form, sent | {"p2-fee_tier": "Child"}, follow=True)
    assert list(SignUp.objects.values_list("name", "fee_due")) == [("Tom Wren", 20), ("Mia Wren", 5)]
    assert page.context["to_pay"] == 25


def test_asking_for_more_rows_keeps_what_was_typed_and_enters_nobody(form, client):
    page = client.post(form, {"rows": 3, "more": "", "p1-name": "Tom Wren"})
    assert (len(page.context["people"]), 'value="Tom Wren"' in page.text, SignUp.objects.count()) == (6, True, 0)


@pytest.mark.parametrize(
    ("names", "status", "code"),
    [
        (("Tom Wren", "tom wren"), 400, "entered_twice"),
        (("Mia Wren", "Cleo"), 409, "entered_already"),
        (FAMILY, 409, "event_full"),
    ],
)
def test_a_form_that_cannot_be_taken_whole_enters_nobody(enter, enter_all, send, names, status, code):
    send("entry-rules", most_waiting=1)
    enter("Cleo", email="home@example.org")
    assert enter_all(*names, status=status)["code"] == code
    assert (SignUp.objects.count(), EntryGroup.objects.count()) == (1, 0)


def test_the_page_withdraws_one_and_the_next_moves_up(enter_all, client, states):
    group = enter_all(*FAMILY)
    client.post(page_of(group), {"withdraw": "", "entry": sign_up_by_key(group["entries"][0]["key"]).pk})
    assert states(*group["entries"]) == ["withdrawn", "placed", "placed"]


def test_the_page_cannot_withdraw_anyone_else(enter, enter_all, client):
    stranger = sign_up_by_key(enter("Cleo")["key"])
    assert client.post(page_of(enter_all(*FAMILY)), {"withdraw": "", "entry": stranger.pk}).status_code == 404


def test_one_more_can_be_added_and_the_address_changed_for_all(letters, enter_all, client):
    page = page_of(enter_all("Tom Wren"))
    client.post(page, {"do": "add", "p1-name": "Mia Wren"})
    client.post(page, {"do": "address", "email": "new@example.org"})
    assert list(SignUp.objects.values_list("name", "email")) == [(name, "new@example.org") for name in FAMILY[:2]]
    assert (len(letters("new@example.org")), letters("home@example.org")) == (3, [])


def test_someone_with_an_address_of_their_own_is_not_sent_the_groups_link(letters, enter_all, visitor, send):
    group = enter_all(*FAMILY)
    visitor.post(route(group["entries"][2]), {"email": "leo@example.org"})
    send("settings", places=5)
    letter = "".join(letters("leo@example.org"))
    new_key = sign_up_key(SignUp.objects.get(email="leo@example.org"))
    assert (new_key in letter, group["key"] in letter) == (True, False)
    assert visitor.get(route(group["entries"][2])).status_code == 404
    for seen in (visitor.get(page_of(group)), visitor.get(f"/api/v1/group-sign-ups/{group['key']}/")):
        assert [key in seen.content.decode() for key in (group["entries"][0]["key"], new_key)] == [True, False]


def test_someone_who_is_handed_on_does_not_get_the_groups_phone_number(open_, visitor):
    people = [{"name": "Max Holt"}, {"name": "Mia Wren"}]
    group = sign_up_group(tournament=open_.tournament, people=people, email="school@example.org", phone="0123")
    visitor.post(route({"key": sign_up_key(group.sign_ups.first())}), {"email": "holt@example.org"})
    assert list(group.sign_ups.values_list("phone", flat=True)) == ["", "0123"]


def test_replacing_one_entrys_link_replaces_the_groups(enter_all, client, director):
    group = enter_all(*FAMILY)
    replace_link(actor=director, sign_up=sign_up_by_key(group["entries"][0]["key"]))
    assert [client.get(path).status_code for path in (page_of(group), sign_up_path(EntryGroup.objects.get()))] == [
        404,
        200,
    ]


def test_erasing_one_takes_their_name_out_of_the_letter_that_lists_them(open_, letters, enter_all, accept):
    accept(enter_all(*FAMILY)["entries"][1])
    erase_person(actor=open_.director, club=open_.club, player=open_.entrant("Mia Wren").player)
    letter = letters("home@example.org")[0]
    assert ("Tom Wren" in letter, "Mia" in letter) == (True, False)


def test_erasing_the_last_of_a_group_takes_its_address_too(open_, letters, enter_all, accept):
    accept(enter_all("Mia Wren")["entries"][0])
    erase_person(actor=open_.director, club=open_.club, player=open_.entrant("Mia Wren").player)
    assert (EntryGroup.objects.count(), letters("home@example.org")) == (0, [])


def test_the_members_own_page_does_not_lead_to_an_entry_that_is_handed_on(open_, enter_all, accept, visitor):
    accept(entry := enter_all(*FAMILY)["entries"][0])
    own_page = member_path(sign_up_by_key(entry["key"]).player.memberships.get())
    assert "/entries/" in visitor.get(own_page).content.decode()
    visitor.post(route(entry), {"email": "parent@example.org"})
    assert "/entries/" not in visitor.get(own_page).content.decode()


def test_two_entries_whose_players_are_merged_show_one_place_and_one_payment(open_, enter_all, accept, send, visitor):
    group = enter_all("Lily Chen", "Lila Chen")
    for entry in group["entries"]:
        accept(entry)
    send("sign-ups/answers", paid=[sign_up_by_key(group["entries"][1]["key"]).pk])
    keep, drop = (open_.entrant(name).player for name in ("Lily Chen", "Lila Chen"))
    merge_players(actor=open_.director, club=open_.club, keep=keep, drop=drop)
    page = visitor.get(page_of(group)).content.decode()
    assert [page.count(text) for text in ("has a place", ">Paid<", "same person as another entry")] == [1, 1, 1]
