"""A member's own page, and the register."""

import json
from datetime import timedelta

import pytest

from clubs.audit.undo import undo_entry
from clubs.links import Signer
from clubs.models import Membership
from clubs.privacy.services import erase_person
from clubs.services.member_links import member_by_link, member_path, revoke_member_link
from clubs.services.members import change_membership, record_dues
from clubs.services.merging import merge_players
from clubs.services.players import add_players
from games.models import Game
from games.queries.paper import paper_path
from tests.tilehall.routes import every_route
from tournaments.links import phone_path


@pytest.fixture
def by(director, club):
    return {"actor": director, "club": club}


@pytest.fixture
def open_(event):
    return event(players="Ada Quill 1700\nBen Marrow 1500", rounds=2)


@pytest.fixture
def ada(open_):
    return open_.entrant("Ada Quill").player.memberships.get()


def as_shown(client, path):
    form = client.get(path).context["form"]
    values = {field.name: field.value() for field in form if field.value() not in (None, False)}
    return values | {f"initial-{name}": value for name, value in values.items()}


def test_it_shows_the_next_game_and_offers_to_add_a_past_ones_moves(open_, ada, client):
    open_.play(1)
    open_.open(2)
    page = client.get(member_path(ada)).text
    assert phone_path(open_.entrant("Ada Quill"), Signer()) in page
    assert "Round 2" in page
    assert paper_path(open_.pairings(1)[0].game) in page


def test_another_clubs_link_shows_the_game_but_none_of_its_private_links(open_, ada, other_director, client):
    open_.play(1)
    open_.open(2)
    elsewhere = Membership.objects.create(
        club=other_director.roles.get().club, player=ada.player, joined_on=ada.joined_on
    )
    page = client.get(member_path(elsewhere))
    assert ("Ben Marrow" in page.text, "/p/" in page.text, "Add the moves" in page.text) == (True, False, False)
    assert "name" not in page.context["form"].fields


def test_a_stale_page_changes_only_what_was_typed_on_it(ada, by, client):
    shown = as_shown(client, member_path(ada))
    change_membership(**by, player=ada.player, phone="555-0100")
    client.post(member_path(ada), shown | {"birth_year": 1990, "privacy": "short"})
    ada = Membership.objects.get(pk=ada.pk)
    assert (ada.phone, ada.birth_year, ada.player.name) == ("555-0100", 1990, "Ada Q.")


def test_a_member_takes_a_copy_of_their_data(ada, by, client):
    change_membership(**by, player=ada.player, birth_year=1990)
    data = json.loads(client.post(member_path(ada), {"export": ""}).content)
    assert (data["name"], data["membership"][0]["birth_year"]) == ("Ada Quill", 1990)


def test_a_casual_game_asked_for_twice_is_one_game(open_, ada, client):
    sent = {"opponent": open_.entrant("Ben Marrow").player_id, "rules": "classic"}
    first, second = (client.post(member_path(ada, "games:casual"), sent).url for _twice in range(2))
    assert (first, client.get(first).status_code) == (second, 200)
    assert [seat.player.name for seat in Game.objects.get().seats.all()] == ["Ben Marrow", "Ada Quill"]


def test_replacing_the_link_ends_the_old_one_on_every_route(open_, ada, director, browse_as, client):
    def paths():
        ada.refresh_from_db()
        linked = {name: arguments for name, arguments, _view in every_route() if "member_id" in arguments}
        routes = [(name, "tournament_id" in arguments) for name, arguments in linked.items()]
        return [member_path(ada, name, *[open_.tournament.pk] * of_event) for name, of_event in routes]

    old = paths()
    browse_as(director).post(f"/admin/clubs/lantern/players/{ada.player_id}/link/", {"revoke": ""})
    assert [client.post(path).status_code for path in old + paths()] == [404] * 3 + [200] * 3


def test_a_duplicates_link_opens_the_kept_page_until_the_merge_is_undone(ada, by, client):
    [twin] = add_players(**by, names=["Ada Quil"])
    link = member_path(twin.memberships.get())
    merge = merge_players(**by, keep=ada.player, drop=twin)
    assert member_by_link(*id_and_signature(link)) == ada
    assert client.get(link).status_code == 200
    undo_entry(actor=by["actor"], entry=merge)
    assert member_by_link(*id_and_signature(link)).player == twin


def id_and_signature(link):
    *_start, member_id, signature = link.strip("/").split("/")
    return int(member_id), signature


def test_replacing_a_members_link_ends_their_duplicates_too(ada, by, client):
    [twin] = add_players(**by, names=["Ada Quil"])
    link = member_path(twin.memberships.get())
    merge_players(**by, keep=ada.player, drop=twin)
    revoke_member_link(actor=by["actor"], member=ada)
    assert client.get(link).status_code == 404


def test_erasing_ends_the_link_and_takes_country_and_birth_year(ada, by, client):
    change_membership(**by, player=ada.player, birth_year=1990, country="Wales")
    erase_person(**by, player=ada.player)
    ada.refresh_from_db()
    assert (client.get(member_path(ada)).status_code, ada.birth_year, ada.country) == (404, None, "")


@pytest.fixture
def register(open_, ada, by, club):
    open_.play(1)
    [cleo] = add_players(**by, names=["Cleo Tansy"])
    change_membership(**by, player=cleo, country="Türkiye", birth_year=2015)
    yesterday = club.today() - timedelta(1)
    record_dues(**by, player=ada.player, amount=10, paid_on=yesterday, until=yesterday)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("sort=-rating", "Ada Ben Cleo"),
        ("sort=rating", "Ben Ada Cleo"),
        ("sort=-birth_year", "Cleo Ben Ada"),
        ("show=lapsed", "Ada"),
        ("country=turk", "Cleo"),
        ("born_from=2012", "Cleo"),
        ("born_from=soon&sort=colour", "Ben Ada Cleo"),
    ],
)
def test_the_register_sorts_and_filters(register, director, browse_as, query, names):
    page = browse_as(director).get(f"/admin/clubs/lantern/players/?{query}").context["page"]
    assert [member.player.name.split()[0] for member in page] == names.split()


def test_the_api_lists_the_register(register, director, club, api_as):
    [row] = api_as(director).get("/api/v1/clubs/lantern/members/?show=lapsed").json()["results"]
    assert (row["name"], row["rating"], row["last_seen"]) == ("Ada Quill", 1700, str(club.today()))


def test_check_in_flags_a_lapsed_member(register, open_, helper, browse_as):
    page = browse_as(helper).get(f"/admin/tournaments/{open_.tournament.pk}/check-in/")
    assert (page.context["lapsed"], page.text.count("lapsed")) == ({open_.entrant("Ada Quill").player_id}, 1)


def test_the_api_lists_what_is_public(register, event, public, api_as):
    event(2, name="Private Cup", is_public=False).play(1)

    def listed(route):
        return api_as(public).get(f"/api/v1/{route}/").json()["results"]

    assert [club["slug"] for club in listed("clubs")] == ["lantern"]
    assert [row["name"] for route in ("tournaments", "clubs/lantern/tournaments") for row in listed(route)] == [
        "Test Open"
    ] * 2
    assert [sorted(seat["score"] for seat in game["seats"]) for game in listed("clubs/lantern/games")] == [[350, 400]]


def test_someone_who_wants_no_mail_gets_none_at_their_new_address(ada, client):
    path = member_path(ada)
    Membership.objects.filter(pk=ada.pk).update(email="ada@example.org")
    client.post(path, as_shown(client, path) | {"wants_mail": ""})
    client.post(path, as_shown(client, path) | {"email": "quill@example.org", "initial-wants_mail": "False"})
    shown = as_shown(client, path)
    assert (shown["email"], "wants_mail" in shown) == ("quill@example.org", False)


def test_the_choice_of_mail_is_not_offered_with_no_address_to_keep_it_for(ada, client):
    assert "wants_mail" not in client.get(member_path(ada)).context["form"].fields
