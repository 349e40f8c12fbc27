"""What goes wrong on the day."""

from tests.year.actions.events import WITH_ROUNDS
from tests.year.deeds import Deed, action
from tournaments.models import Entrant
from tournaments.planning.services.pair_rules import add_pair_rule
from tournaments.planning.services.unpublishing import pair_again
from tournaments.repairs import attendance, scores, seating

MISSED = Entrant.Missed.values


def in_a_round(turn):
    """Someone, and one of the latest rounds."""
    event = turn.event(*WITH_ROUNDS, has_begun=True)
    latest = turn.pairings(event).reverse()
    pairing = turn.pick(latest.open() if turn.flip(0.7) else latest[:4])
    entrant = turn.entrant(event, division=pairing.round.division_id)
    return {**turn.by(event), "entrant": entrant, "number": pairing.round.number}


def at_a_table(turn):
    event = turn.event(has_begun=True, is_finished=None)
    return {**turn.by(event), "pairing": turn.pick(turn.pairings(event))}


@action(2, at_the_venue=True)
def add_a_latecomer(turn):
    event = turn.event(*WITH_ROUNDS)
    who = {"member": turn.member(event.club)} if turn.flip() else {"players": turn.list_of(event.club, 1, 1)[0]}
    how = {"division": turn.division(event), "missed_as": turn.pick(MISSED), "play_now": turn.flip()}
    return Deed(attendance.add_latecomers, **turn.by(event), **who, **how).expecting(overfills=event.pk)


@action(2, at_the_venue=True)
def withdraw_someone(turn):
    event = turn.event()
    return Deed(attendance.withdraw, **turn.by(event), entrant=turn.entrant(event), missed_as=turn.pick(MISSED))


@action(2, at_the_venue=True)
def bring_someone_back(turn):
    event = turn.event()
    deed = Deed(attendance.bring_back, **turn.by(event), entrant=turn.entrant(event, is_withdrawn=True))
    return deed.expecting(overfills=event.pk)


@action(1.5, at_the_venue=True)
def note_a_no_show(turn):
    return Deed(attendance.record_no_show, **in_a_round(turn), both=turn.flip(0.2), pair_next=turn.flip())


@action(1, at_the_venue=True)
def recount_a_missed_round(turn):
    return Deed(attendance.recount_missed_round, **in_a_round(turn), missed_as=turn.pick(MISSED))


@action(1.5, at_the_venue=True)
def change_the_seating(turn):
    return Deed(turn.pick([seating.move_bye, seating.record_starter]), **in_a_round(turn))


@action(1.5, at_the_venue=True)
def pair_two_by_hand(turn):
    where = in_a_round(turn)
    return Deed(seating.pair_two, one=where.pop("entrant"), other=turn.entrant(where["tournament"]), **where)


@action(1, at_the_venue=True)
def move_a_game(turn):
    return Deed(seating.move_table, **at_a_table(turn), table=turn.dice.randint(1, 5))


@action(0.5, at_the_venue=True)
def close_a_table(turn):
    return Deed(seating.close_tables, **turn.by(turn.event(*WITH_ROUNDS)), tables=turn.some(range(1, 5), 0, 2))


@action(1, at_the_venue=True)
def swap_two_scores(turn):
    where = at_a_table(turn)
    game = where["pairing"].game
    swapped = turn.facts.scores.get(game.pk, ())[::-1]
    return Deed(scores.swap_scores, **where, revision=game.revision).expecting(may_score={game.pk: swapped})


@action(1, at_the_venue=True)
def take_a_result_back(turn):
    where = at_a_table(turn)
    deed = Deed(scores.take_back_result, **where, reason="Wrong table")
    return deed.expecting(scores={where["pairing"].game_id: None})


@action(1, at_the_venue=True)
def give_a_provisional_score(turn):
    event, (score, against) = turn.event(*WITH_ROUNDS, has_begun=True), turn.scores()
    pairing = turn.pick(turn.pairings(event).open())
    game = {"entrant": pairing.first, "number": pairing.round.number, "score": score, "against": against}
    deed = Deed(scores.record_provisional, **turn.by(event), **game)
    return deed.expecting(may_score={pairing.game_id: (score, against)}, new_scores=[(score, against)])


@action(1, at_the_venue=True)
def give_a_penalty(turn):
    return Deed(scores.add_penalty, **in_a_round(turn), spread=-20, reason="Late")


@action(1, at_the_venue=True)
def pair_a_round_again(turn):
    event = turn.event(*WITH_ROUNDS, has_begun=True)
    round_ = turn.pick(turn.pairings(event).reverse()[:1]).round
    return Deed(pair_again, **turn.by(event), division=round_.division, number=round_.number)


@action(0.7, at_the_venue=True)
def keep_two_apart(turn):
    event = turn.event(*WITH_ROUNDS)
    one = turn.entrant(event)
    two = {"one": one, "other": turn.entrant(event, division=one.division)}
    return Deed(add_pair_rule, actor=turn.director_of(event), division=one.division, kind="forbidden", **two)
