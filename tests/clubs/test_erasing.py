"""Erasing removes what is the person's, and asks about the rest."""

import pytest
from django.core.files.base import ContentFile
from django.db.migrations.loader import MigrationLoader

from clubs.models import Club, Player
from clubs.privacy.services import erase_person, mentions_of
from clubs.search import find_players
from clubs.services.members import change_membership
from clubs.services.players import choose_privacy
from jobs.polling import run_queued
from ratings.models import Period, Pool
from ratings.services.pools import enrol_from_pool, invite_club, use_pool
from tests.clubs.conftest import play_night
from tournaments.entries.services.answering import allow_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.files.services.importing import begin_import
from tournaments.models import SignUp
from web.refusals import Conflict


@pytest.fixture
def by(director, club):
    return {"actor": director, "club": club}


@pytest.fixture
def john(add, by, event):
    """One of two John Smiths, in a club whose memorial honours a third."""
    john, _namesake = add("John Smith", "John Smith")
    change_membership(**by, player=john, email="john@example.org")
    memorial = event(2, name="John Smith Memorial", rounds=1)
    allow_sign_ups(**memorial.by, is_open=True)
    for email in ("John@example.org", "other@example.org"):
        sign_up(tournament=memorial.tournament, name="John Smith", email=email)
    memorial.play(1)
    memorial.finish()
    for name, rows in (("smiths.csv", b"John Smith,1500"), ("others.csv", b"Cleo Tansy,1400")):
        begin_import(**by, files=[ContentFile(b"Name,Rating\n" + rows, name)])
    run_queued()
    return john


def test_erasing_spares_a_namesakes_sign_up_and_takes_the_persons_own(john, by):
    erase_person(**by, player=john)
    assert [request.email for request in SignUp.objects.all()] == ["other@example.org"]


def test_erasing_spares_a_title_that_is_not_ticked(john, by, club):
    erase_person(**by, player=john)
    assert (club.tournaments.get().name, Period.objects.get().name) == ("John Smith Memorial",) * 2
    assert club.log.get(action="tournament.finished").about["name"] == "John Smith Memorial"


def test_erasing_spares_uploads_and_stops_offering_the_person_in_them(john, by, club):
    erase_person(**by, player=john)
    assert list(club.imports.values_list("stage", flat=True)) == ["preview", "preview"]
    [doubt] = club.imports.get(name="smiths.csv").preview["doubts"]
    assert [member["id"] == str(john.pk) for member in doubt["members"]] == [False]


def test_the_page_lists_what_holds_the_name_and_removes_what_is_ticked(john, by, club, browse_as):
    browser, path = browse_as(by["actor"]), f"/admin/clubs/lantern/players/{john.pk}/erase/"
    listed = browser.get(path).context["mentions"]
    kinds = [("Sign-up", True), ("Sign-up", False), ("Uploaded file", False), ("Tournament", False)]
    assert [(mention.kind, mention.is_tied) for mention in listed] == kinds
    browser.post(path, {"mention": [mention.key for mention in listed[2:]]})
    assert (club.tournaments.get().name, Period.objects.get().name) == (f"{john.stand_in} Memorial",) * 2
    assert dict(club.imports.values_list("name", "stage")) == {"smiths.csv": "undone", "others.csv": "preview"}
    assert SignUp.objects.get().email == "other@example.org"


def test_erasing_spares_a_namesakes_entries_in_the_log(add, by, club):
    john, namesake = add("John Smith", "John Smith")
    change_membership(**by, player=namesake, phone="555-0100")
    assert mentions_of(**by, player=john) == []
    erase_person(**by, player=john)
    assert club.log.get(action="member.changed").about["name"] == "John Smith"


@pytest.fixture
def shared(add, by, other_director, harbour):
    """Someone whom Lantern has erased, and whom Harbour still has."""
    ada, ben = add("Ada Quill", "Ben Marrow")
    play_night(*by.values(), (ada, ben))
    theirs = {"actor": other_director, "club": harbour, "pool": Pool.objects.get()}
    invite_club(actor=by["actor"], pool=theirs["pool"], slug="harbour")
    use_pool(**theirs)
    enrol_from_pool(**theirs, player=ada)
    erase_person(**by, player=ada)
    ada.refresh_from_db()
    return ada


def test_a_shared_player_is_hidden_by_erasing_and_the_other_club_keeps_the_name(shared):
    assert (shared.name, shared.full_name) == (shared.stand_in, "Ada Quill")


def test_a_private_club_cannot_publish_a_name_on_the_pages_of_the_club_that_erased_it(shared, other_director, harbour):
    Club.objects.filter(pk=harbour.pk).update(is_public=False)
    with pytest.raises(Conflict, match="stays hidden"):
        choose_privacy(actor=other_director, club=harbour, player=shared, privacy="full")


def test_a_players_page_does_not_name_the_club_that_erased_them(shared, client, harbour):
    assert client.get(shared.get_absolute_url()).context["profile"].clubs == [harbour]


def test_an_upgrade_hides_someone_who_was_erased_but_stayed_public(shared, harbour, public):
    Club.objects.filter(pk=harbour.pk).update(is_public=False)
    hidden = Player.objects.filter(pk=shared.pk).values().get()
    shared.privacy = "full"
    shared.set_name(shared.full_name).save()
    loader = MigrationLoader(None)
    [step] = loader.get_migration("clubs", "0002_hide_erased_names").operations
    step.code(loader.project_state().apps, None)
    assert Player.objects.filter(pk=shared.pk).values().get() == hidden
    assert [find_players(public, text, 5) for text in ("quill", shared.stand_in)] == [[], [shared.pk]]
