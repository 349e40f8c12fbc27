"""Not this person."""

import pytest

from clubs.audit.undo import undo_entry
from clubs.invariants import all_breaches
from clubs.links import Signer
from clubs.services.merging import merge_players
from games.models import Seat
from jobs.polling import run_queued
from ratings.models import Rating
from ratings.services.seeds import add_seeded_player
from tournaments.links import phone_path
from tournaments.repairs.identity import reassign_entrant
from tournaments.setup.services.check_in import check_in
from web.refusals import BadInput, Conflict


@pytest.fixture
def done(event):
    """A has won both games, and has paid."""
    open_ = event(4, rounds=2, entry_fee=10)
    check_in(actor=open_.director, entrant=open_.entrant("A"), paid=True)
    open_.play(1, 2)
    open_.finish()
    return open_


def rated_games():
    run_queued()
    return dict(Rating.objects.values_list("player__name", "games"))


def undo(done):
    undo_entry(actor=done.director, entry=done.club.log.filter(action="entrant.reassigned")[0])


def test_a_stranger_takes_the_games_the_payment_and_the_rating_change(done):
    reassign_entrant(**done.by, entrant=done.entrant("A"), name="Stranger")
    assert rated_games() == {"A": 0, "B": 2, "C": 2, "D": 2, "Stranger": 2}
    assert (done.entrant("Stranger").seed_rating, done.paid_by("Stranger"), all_breaches()) == (None, 10, [])


def test_the_wrong_persons_link_stops_working(done, client):
    link = phone_path(done.entrant("A"), Signer())
    assert client.get(link).status_code == 200
    reassign_entrant(**done.by, entrant=done.entrant("A"), name="Stranger")
    assert client.get(link).status_code == 404


def test_the_right_member_is_seeded_by_their_own_rating(done):
    cleo = add_seeded_player(actor=done.director, club=done.club, name="Cleo", rating=1234)
    reassign_entrant(**done.by, entrant=done.entrant("A"), member=cleo)
    assert done.entrant("Cleo").seed_rating == 1234


def test_two_who_were_taken_for_each_other_change_places(done):
    first, last = done.entrant("A"), done.entrant("D")
    reassign_entrant(**done.by, entrant=first, member=last.player, with_entry=False)
    assert [done.entrant(name).pk for name in "AD"] == [last.pk, first.pk]
    assert (Seat.objects.filter(player=last.player, place=1).count(), done.paid_by("A"), all_breaches()) == (2, 10, [])


@pytest.mark.parametrize("exchanged", [False, True])
@pytest.mark.parametrize("with_entry", [False, True])
def test_undo_gives_everything_back(done, exchanged, with_entry):
    def everything():
        run_queued()
        entrants = done.division.entrants.values_list("player", "seed_rating")
        return list(entrants), set(Rating.objects.values_list("player", "rating")), done.paid_by("A")

    before, who = everything(), {"member": done.entrant("D").player} if exchanged else {"name": "Stranger"}
    reassign_entrant(**done.by, entrant=done.entrant("A"), with_entry=with_entry, **who)
    assert everything() != before
    undo(done)
    assert everything() == before


def test_undo_is_refused_once_the_two_have_been_merged(done):
    wrong = done.entrant("A")
    reassign_entrant(**done.by, entrant=wrong, name="Stranger")
    merge_players(actor=done.director, club=done.club, keep=wrong.player, drop=done.entrant("Stranger").player)
    with pytest.raises(Conflict, match="changed since"):
        undo(done)


def test_it_needs_a_member_or_a_name_and_not_both(done):
    with pytest.raises(BadInput, match="Choose a member"):
        reassign_entrant(**done.by, entrant=done.entrant("A"), member=done.entrant("B").player, name="Stranger")


def test_a_stale_page_makes_no_second_new_member(done):
    sent = {"entrant": done.entrant("A"), "name": "Stranger", "was": done.entrant("A").player_id}
    reassign_entrant(**done.by, **sent)
    with pytest.raises(Conflict, match="has changed"):
        reassign_entrant(**done.by, **sent)


def test_undo_takes_the_new_member_off_the_register(done):
    reassign_entrant(**done.by, entrant=done.entrant("A"), name="Stranger")
    run_queued()
    undo(done)
    assert done.club.memberships.count() == 4
