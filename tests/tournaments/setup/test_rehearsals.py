import pytest

from clubs.invariants import all_breaches
from clubs.models import Player
from clubs.privacy.services import export_person
from clubs.services.member_links import member_path
from clubs.services.players import add_players
from ratings.queries.careers import games_of
from tournaments.setup.services.check_in import add_walk_ins
from tournaments.setup.services.copying import discard_rehearsal, rehearse
from web.refusals import Conflict


def rehearsal_of(open_):
    open_.tournament = rehearse(**open_.by)
    open_.by["tournament"], open_.division = open_.tournament, open_.tournament.divisions.get()
    return open_


def test_made_up_results_are_in_no_members_record(event, director, api_as):
    rehearsal_of(event(2)).play(1)
    members = api_as(director).get("/api/v1/clubs/lantern/members/").json()["results"]
    assert [member["last_seen"] for member in members] == [None, None]
    assert games_of(Player.objects.get(name="A"), director) == []


def test_a_rehearsals_invented_players_go_with_it_whatever_the_log_says(event, club):
    open_ = rehearsal_of(event(2))
    add_walk_ins(**open_.by, players="Invented Person", division=open_.division)
    club.log.all().delete()
    discard_rehearsal(**open_.by)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["A", "B"]


def test_a_rehearsals_names_are_neither_public_nor_members(event, club, client):
    open_ = rehearsal_of(event(2))
    add_walk_ins(**open_.by, players="Rosa Imai", division=open_.division)
    open_.play(1)
    assert "Rosa Imai" not in client.get("/players/?search=Rosa").text
    assert sorted(club.memberships.values_list("player__name", flat=True)) == ["A", "B"]
    assert all_breaches() == []


def test_an_invented_name_is_entered_only_once(event):
    open_ = rehearsal_of(event(2))
    add_walk_ins(**open_.by, players="Rosa Imai", division=open_.division)
    with pytest.raises(Conflict, match="entered already"):
        add_walk_ins(**open_.by, players="rosa imai", division=open_.division)


def test_a_rehearsals_list_changes_no_members_details(event, club):
    open_ = rehearsal_of(event(2))
    add_players(actor=open_.director, club=club, names=["Cleo Tansy"])
    add_walk_ins(**open_.by, players="Name,Email\nCleo Tansy,cleo@example.org", division=open_.division)
    assert not club.memberships.exclude(email="").exists()


def test_a_members_own_page_and_file_have_nothing_of_a_rehearsal(event, director, club, client):
    rehearsal_of(event(2)).play(1)
    member = club.memberships.get(player__name="A")
    assert "/games/" not in client.get(member_path(member)).text.replace(member_path(member), "")
    file = export_person(actor=director, club=club, player=member.player)
    assert (file["games"], [entry["name"] for entry in file["tournaments"]]) == ([], ["Test Open"])
