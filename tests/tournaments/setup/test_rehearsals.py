from clubs.models import Player
from ratings.queries.careers import games_of
from tournaments.setup.services.check_in import add_walk_ins
from tournaments.setup.services.copying import discard_rehearsal, rehearse


def rehearsal_of(open_):
    open_.tournament = rehearse(**open_.by)
    open_.by["tournament"], open_.division = open_.tournament, open_.tournament.divisions.get()
    return open_


def test_made_up_results_are_in_no_members_record(event, director, api_as):
    rehearsal_of(event(2)).play(1)
    members = api_as(director).get("/api/v1/clubs/lantern/members/").json()["results"]
    assert [member["last_seen"] for member in members] == [None, None]
    assert games_of(Player.objects.get(name="A"), director) == []


def test_a_rehearsals_invented_members_go_with_it_whatever_the_log_says(event, club):
    open_ = rehearsal_of(event(2))
    add_walk_ins(**open_.by, players="Invented Person", division=open_.division)
    club.log.all().delete()
    discard_rehearsal(**open_.by)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["A", "B"]
