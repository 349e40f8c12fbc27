"""Copies of an event, and rehearsals."""

from datetime import timedelta

from tests.year.actions.events import require_room
from tests.year.comparing import compare_sightings
from tests.year.deeds import Deed, action
from tournaments.models import Kind
from tournaments.setup.services import copying


@action(3)
def copy_an_event(turn):
    event = turn.event(Kind.TOURNAMENT, Kind.LEAGUE, is_finished=None)
    require_room(turn, event.kind)

    def is_of_the_same_kind(before, after):
        [copy] = [after.events[pk] for pk in after.events.keys() - before.events.keys()]
        assert (copy.kind == Kind.LEAGUE) == (event.kind == Kind.LEAGUE)

    again = {"name": "Again", "starts_on": event.club.today() + timedelta(30), "with_players": turn.flip(0.8)}
    return Deed(copying.copy_tournament, **turn.by(event), **again).expecting(then=is_of_the_same_kind)


@action(1.5)
def rehearse(turn):
    require_room(turn, Kind.REHEARSAL)
    return Deed(copying.rehearse, **turn.by(turn.event(Kind.TOURNAMENT)))


@action(3)
def make_up_results(turn):
    event = turn.event(Kind.REHEARSAL, has_begun=True)

    def stays_in_the_rehearsal(before, after):
        changed = {game for game, scores in after.scores.items() if before.scores.get(game) != scores}
        assert after.events[event.pk].kind == Kind.REHEARSAL
        assert changed <= after.games_of(event.pk)
        compare_sightings(after, event.club)

    return Deed(copying.make_up_results, **turn.by(event)).expecting(is_wholesale=True, then=stays_in_the_rehearsal)


@action(1)
def discard_a_rehearsal(turn):
    event = turn.event(Kind.REHEARSAL, is_finished=None)

    def takes_only_its_own(before, after):
        assert before.events[event.pk].kind == Kind.REHEARSAL
        assert before.scores.keys() - after.scores.keys() <= before.games_of(event.pk)

    deed = Deed(copying.discard_rehearsal, **turn.by(event))
    return deed.expecting(is_wholesale=True, may_refund=True, then=takes_only_its_own)
