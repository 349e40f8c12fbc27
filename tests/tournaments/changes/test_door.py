import pytest
from django.db import IntegrityError, transaction

from clubs.doors import WouldBreak
from clubs.invariants import all_breaches
from tests.harness.guard import WrittenOutsideTheDoor
from tournaments.changes.door import changing
from tournaments.changes.sign_ups import delete_entrants
from tournaments.models import Entrant, Pairing, Tournament, Trait, Unplayed
from web.refusals import Conflict, NotAllowed


@pytest.fixture
def open_(event):
    open_ = event(4)
    open_.open(1)
    return open_


def version_of(open_):
    return Tournament.objects.get(pk=open_.tournament.pk).version


def give_a_bye_beside_a_game(open_):
    Unplayed.scored(open_.tournament, open_.round(1), open_.entrant("A").pk, Unplayed.Kind.BYE).save()


def test_a_service_that_writes_with_no_door_open_fails_any_test(event):
    event(2)
    with pytest.raises(WrittenOutsideTheDoor, match="tournaments_entrant"), transaction.atomic():
        delete_entrants(Entrant.objects.all())


def test_the_door_refuses_a_helper_unless_it_is_told_otherwise(open_, helper):
    with pytest.raises(NotAllowed), changing(helper, open_.tournament):
        pass


@pytest.mark.parametrize(
    ("state", "allowed"),
    [
        ({"finished_at": "2020-01-01T00:00Z"}, {"even_finished": True}),
        ({"whereabouts": "lent"}, {"even_away": True}),
        ({"kind": "league"}, {"needs": Trait.FIXTURES}),
    ],
)
def test_the_door_refuses_by_state_and_kind_unless_it_is_told_otherwise(open_, state, allowed):
    Tournament.objects.update(**state)
    with pytest.raises(Conflict), changing(open_.director, open_.tournament):
        pass
    with changing(open_.director, open_.tournament, **allowed) as locked:
        assert locked == open_.tournament


def test_a_change_that_breaks_an_invariant_is_refused_whole(open_):
    with pytest.raises(WouldBreak, match="placed twice in round 1"), changing(open_.director, open_.tournament):
        give_a_bye_beside_a_game(open_)
    assert not Unplayed.objects.exists()


def test_an_event_that_is_wrong_already_can_still_be_changed(open_):
    give_a_bye_beside_a_game(open_)
    with changing(open_.director, open_.tournament):
        Pairing.objects.filter(table=1).update(table=9)
    assert [breach.check for breach in all_breaches()] == ["one_outcome"]


def test_the_screens_are_told_exactly_when_something_is_written(open_):
    before = version_of(open_)
    with changing(open_.director, open_.tournament):
        Pairing.objects.filter(table=7).update(table=9)
    assert version_of(open_) == before
    with changing(open_.director, open_.tournament):
        Pairing.objects.filter(table=1).update(table=9)
    assert version_of(open_) == before + 1


@pytest.mark.parametrize("damage", ["plays themselves", "shares a table", "starts twice"])
def test_the_database_refuses_an_impossible_game(open_, damage):
    one, other = open_.pairings(1)
    changes = {
        "plays themselves": {"second": one.first},
        "shares a table": {"table": other.table},
        "starts twice": {"first": other.first},
    }
    with pytest.raises(IntegrityError), transaction.atomic():
        Pairing.objects.filter(pk=one.pk).update(**changes[damage])
