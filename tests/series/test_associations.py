import pytest

from clubs import audit
from clubs.audit.undo import undo_entry
from clubs.models import Club, Player
from clubs.services.players import add_players, choose_privacy
from games.services.imports import begin_import, match_players
from jobs.polling import run_queued
from nights.services.nights import start_night
from nights.services.people import add_newcomer, arrive
from ratings.models import Pool, Rating
from ratings.queries.waiting import waiting_events
from ratings.services.approval import approve_events, require_approval, send_back
from ratings.services.associations import introduce_member, leave_association
from ratings.services.publishing import publish_list
from series.associations.queries import duplicates_in
from series.associations.services import merge_associates
from tests.events import Event
from tests.tournaments.files.conftest import Importer
from tournaments.entries.services.accepting import Acceptance, accept_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.setup.services.check_in import add_walk_ins
from tournaments.setup.services.copying import discard_rehearsal, rehearse
from tournaments.setup.services.deleting import delete_tournament
from web.questions import Question
from web.refusals import BadInput, Conflict

PAIR = ["Ada Quill", "Ben Marrow"]


def games():
    run_queued()
    return {rating.player.full_name: rating.games for rating in Rating.objects.filter(games__gt=0)}


def test_pasting_the_national_list_creates_nobody_and_brings_no_details(north, south, client):
    north.hold(PAIR)
    north.club.memberships.update(email="secret@example.org")
    south.hold(client.get("/clubs/lantern/ratings/?download=csv").getvalue().decode("utf-8-sig").splitlines())
    assert (Player.objects.count(), games()) == (2, dict.fromkeys(PAIR, 2))
    assert list(south.club.memberships.values_list("email", flat=True)) == ["", ""]


def test_undoing_an_import_lets_its_visitors_go(north, south):
    north.hold(PAIR)
    table = "date,event,player1,score1,player2,score2\n2020-03-14,Cup,Ada Quill,412,Made Up,377\n"
    Importer(south.director, south.club).event({"old.csv": table})
    undo_entry(actor=south.director, entry=south.club.log.get(action="import.stored"))
    assert (games(), Player.objects.count(), south.club.memberships.count()) == (dict.fromkeys(PAIR, 1), 2, 0)


def test_an_import_creates_nobody(north, south):
    north.hold(PAIR)
    table = "date,event,player1,score1,player2,score2\n2020-03-14,Cup,Ada Quill,412,Ben Marrow,377\n"
    Importer(south.director, south.club).event({"old.csv": table})
    assert (Player.objects.count(), games()) == (2, dict.fromkeys(PAIR, 2))


def test_a_night_asks_whether_a_newcomer_is_the_visitor(north, south):
    [ada] = add_players(**north.by, names=["Ada Quill"])
    by = {"actor": south.director, "night": start_night(**south.by), "name": "ada quill"}
    with pytest.raises(Question) as asked:
        add_newcomer(**by)
    assert asked.value.choices[str(ada.pk)] == "Ada Quill (North)"
    assert add_newcomer(**by, answer=str(ada.pk)).player == ada


def test_a_shortened_name_is_refused_until_its_club_introduces_the_player(north, south):
    north.hold(PAIR)
    ada = Player.objects.get(name="Ada Quill")
    choose_privacy(**north.by, player=ada, privacy="short")
    with pytest.raises(BadInput, match="introduce"):
        south.hold(["Ada Q.", "Ben Marrow"])
    introduce_member(**north.by, player=ada, to=south.club)
    south.hold(["Ada Q.", "Ben Marrow"])
    assert games() == dict.fromkeys(PAIR, 2)


def test_a_private_club_stays_hidden(north, south, officer, client, browse_as):
    require_approval(**officer, is_required=True)
    Club.objects.filter(slug="north").update(is_public=False)
    north.club.refresh_from_db()
    north.hold(PAIR, name="Inner Circle")
    add_players(**south.by, names=["Ada Quil"])
    pages = client.get("/associations/lantern/").text
    pages += browse_as(officer["actor"]).get("/admin/clubs/lantern/association/officer/").text
    assert [word for word in ("North", "Inner", "Quill", "Private club") if word in pages] == ["Private club"]


def test_a_club_that_has_left_is_offered_nobody_but_its_players_stay_listed(north, south, club):
    north.hold(PAIR)
    south.hold(["Cleo Tansy", "Dov Reed"])
    for _press in range(2):
        leave_association(**north.by, association=club)
    assert (duplicates_in(north.club), Pool.objects.of_club(north.club).get().club) == ([], north.club)
    south.hold(PAIR)
    north.hold(["Cleo Tansy", "Ada Quill"])
    assert Player.objects.count() == 5


def test_the_officer_merges_across_clubs_and_undoes_it(north, south, officer, club):
    north.hold(PAIR)
    south.hold(["Ada Quil", "Cleo Tansy"], answers={"member:1": "new"})
    [(keep, drop)] = duplicates_in(club)
    assert duplicates_in(south.club) == [(keep, drop)]
    entry = merge_associates(**officer, keep=keep.player, drop=drop.player)
    assert games() == {"Ada Quill": 2, "Ben Marrow": 1, "Cleo Tansy": 1}
    with pytest.raises(BadInput, match="merged already"):
        merge_associates(**officer, keep=keep.player, drop=drop.player)
    undo_entry(actor=officer["actor"], entry=club.log.get(pk=entry.pk))
    assert games()["Ada Quil"] == 1


def test_a_merge_cannot_unmask_a_hidden_player(north, home, officer):
    [zelda], [dummy] = add_players(**north.by, names=["Zelda"]), add_players(**home.by, names=["Dummy"])
    choose_privacy(**north.by, player=zelda, privacy="hidden")
    with pytest.raises(Conflict, match="introduce"):
        merge_associates(**officer, keep=zelda.pk, drop=dummy.pk)


def test_an_event_counts_once_it_is_approved_as_it_was_seen(north, officer, club):
    require_approval(**officer, is_required=True)
    event = north.hold(["A", "B"])
    [stale] = waiting_events(club)
    event.report(1, reason="Slip", A=901, B=300)
    with pytest.raises(Conflict, match="has changed"):
        approve_events(**officer, seen=[stale.seen])
    [waiting] = waiting_events(club)
    assert (games(), waiting.oddities) == ({}, ["Unusual scores: 1"])
    approve_events(**officer, seen=[waiting.seen])
    event.finish()
    assert (games(), waiting_events(club)) == ({"A": 1, "B": 1}, [])
    event.report(1, reason="Slip", A=301, B=400)
    assert [waiting.state for waiting in waiting_events(club)] == ["corrected"]


def test_a_club_reads_why_its_event_was_sent_back(north, officer, club, browse_as):
    require_approval(**officer, is_required=True)
    north.hold(PAIR)
    send_back(**officer, seen=[waiting_events(club)[0].seen], reason="Wrong date")
    require_approval(**officer, is_required=False)
    assert games() == {}
    assert "Wrong date" in browse_as(north.director).get("/admin/clubs/north/").text


def test_the_associations_log_names_the_club_whose_games_were_approved(north, officer, club):
    require_approval(**officer, is_required=True)
    north.hold(["A", "B"])
    approve_events(**officer, seen=[event.seen for event in waiting_events(club)])
    assert audit.sentence(club.log.get(action="period.approved")).startswith(f"The games of {north.club.name} on")


def test_a_published_list_outlives_a_correction(north, officer, club, client):
    event = north.hold(["A", "B"])
    path = f"/api/v1/lists/{publish_list(**officer, dated=club.today()).pk}/"
    before = client.get(path).json()["results"]
    event.report(1, reason="Slip", A=300, B=500)
    run_queued()
    assert ([row["name"] for row in before], client.get(path).json()["results"]) == (["A", "B"], before)
    with pytest.raises(Conflict, match="already"):
        publish_list(**officer, dated=club.today())


def test_a_shortened_name_in_a_game_file_makes_no_duplicate(north, south):
    [ada] = add_players(**north.by, names=["Ada Quill"])
    Player.objects.filter(pk=ada.pk).update(privacy=Player.Privacy.SHORT, name="Ada Q.")
    file = b"#player1 a Ada Q.\n#player2 b Ben\n>a: CATERSU 8H CAT +10 10\n"
    batch = begin_import(**south.by, uploads=[("game.gcg", file)])
    run_queued()
    with pytest.raises(BadInput, match="does not show their whole name"):
        match_players(actor=south.director, batch=batch, matches={"Ada Q.": "Ada Q.", "Ben": "Ben"})


def test_a_shortened_name_makes_no_duplicate_by_hand_or_from_an_entry(north, south, browse_as, api_as):
    [ada] = add_players(**north.by, names=["Ada Quill"])
    choose_privacy(**north.by, player=ada, privacy="short")
    assert "introduce" in browse_as(south.director).post("/admin/clubs/south/players/", {"name": "Ada Q."}).text
    answer = api_as(south.director).post("/api/v1/clubs/south/players/", {"name": "ada q."})
    assert answer.json()["code"] == "name_kept_back"
    event = Event(south.director, south.club, 0, takes_sign_ups=True)
    entry = sign_up(tournament=event.tournament, name="Ada Q.")
    with pytest.raises(BadInput, match="introduce"):
        accept_sign_ups(**event.by, acceptances=[Acceptance(entry.pk, None, event.division)])
    assert Player.objects.count() == 1


def test_adding_a_member_asks_about_a_visitor_and_then_about_the_member(north, south, browse_as):
    [ada] = add_players(**north.by, names=["Ada Quill"])

    def add(**answer):
        return browse_as(south.director).post("/admin/clubs/south/players/", {"name": "ada quill", **answer})

    assert add().context["choices"] == [(str(ada.pk), "Ada Quill (North)"), ("new", "Someone else")]
    add(answer=ada.pk)
    assert (south.club.memberships.get().player, Player.objects.count()) == (ada, 1)
    assert add().context["choices"] == [(str(ada.pk), "Ada Quill"), ("new", "Someone else")]
    add(answer="new")
    assert Player.objects.count() == 2


@pytest.mark.parametrize("delete", [discard_rehearsal, delete_tournament])
def test_a_rehearsal_takes_its_visitors_with_it_unless_they_have_come_since(north, south, delete):
    ben = add_players(**north.by, names=PAIR)[1]
    rehearsal = rehearse(**Event(south.director, south.club, 0).by)
    by = {"actor": south.director, "tournament": rehearsal}
    add_walk_ins(**by, players="\n".join([*PAIR, "Made Up"]), division=rehearsal.divisions.get())
    arrive(actor=south.director, night=start_night(**south.by), player=ben)
    delete(**by)
    assert (south.club.memberships.get().player, Player.objects.count()) == (ben, 2)


@pytest.mark.parametrize("typed", ["harbour", " Harbour ", "https://tiles.example/clubs/harbour/?page=2"])
def test_a_club_is_invited_by_its_address_as_people_give_it(director, club, other_director, browse_as, typed):
    browse_as(director).post("/admin/clubs/lantern/association/", {"do": "invite", "slug": typed})
    assert other_director.roles.get().club.pool_uses.get(is_accepted=False).pool.club == club
