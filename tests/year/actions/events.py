"""A tournament from start to finish."""

from collections import Counter
from datetime import timedelta

from django.db import transaction

from games.models import Claim
from games.services.claims import settle_claims
from games.services.results import Outcome, record_result
from jobs import running
from tests.year.deeds import Deed, NothingToDo, action
from tournaments.models import Kind, Pairing, Round
from tournaments.planning.services.drafts import request_pairing
from tournaments.planning.services.plan import add_round, drop_round
from tournaments.rounds.services.finishing import finish_tournament, reopen_tournament
from tournaments.rounds.services.phones import claim_result
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.creating import set_up_tournament
from tournaments.setup.services.deleting import delete_tournament
from tournaments.setup.services.settings import change_settings

WITH_ROUNDS = (Kind.TOURNAMENT, Kind.REHEARSAL)


def require_room(turn, kind):
    """A few events that get far are a better test than many that never start."""
    unfinished = sum(not event.finished_at for event in turn.facts.events.values() if event.kind == kind)
    if unfinished >= (2 if kind == Kind.TOURNAMENT else 1) and turn.flip(0.92):
        raise NothingToDo


def can_begin(turn, event):
    sizes = Counter(row.division for row in turn.facts.of_event("entrants", event.pk).values() if not row.is_withdrawn)
    return len(sizes) == event.divisions.count() and min(sizes.values()) > 1


@action(5)
def set_up(turn):
    require_room(turn, Kind.TOURNAMENT)
    club, divisions = turn.club(), turn.pick([1, 1, 1, 2])
    names = turn.list_of(club, 2 * divisions, 6)
    return Deed(
        set_up_tournament,
        **turn.in_club(club),
        name=f"Open {turn.dice.randrange(100)}",
        players="\n".join(names),
        rounds=turn.pick([2, 3]),
        divisions=divisions,
        pairing=turn.pick(["swiss", "koth", "round_robin"]),
        starts_on=club.today() + timedelta(turn.pick([0, 20, 60, 60])),
        takes_sign_ups=True,
        places=turn.pick([None, len(names) + 1, len(names) + 2]),
        entry_fee=turn.pick([0, 10]),
        **{text: f"Ask {turn.pick(names)}" for text in ("venue", "how_to_pay")},
    )


@transaction.atomic
def pair_and_publish(*, actor, tournament, rounds, and_start):
    running.run(request_pairing(actor=actor, tournament=tournament, rounds=rounds).pk)
    publish_rounds(actor=actor, tournament=tournament, rounds=rounds, and_start=and_start)


def next_rounds(turn, event):
    coming = Round.objects.filter(division__tournament=event).exclude(state__in=Round.PUBLIC_STATES)
    first = turn.pick(coming[:1])
    if first.number == 1 and event.is_open_to_sign_up and event.starts_on > event.club.today() and turn.flip(0.85):
        raise NothingToDo  # Entries get their time.
    if turn.flip(0.8) and Pairing.objects.open().filter(round__division=first.division_id).exists():
        raise NothingToDo
    return list(coming.filter(number=first.number).order_by("division__position"))


@action(12, at_the_venue=True)
def open_a_round(turn):
    event = turn.event(*WITH_ROUNDS, has_begun=True if turn.flip(0.6) else None)
    return Deed(pair_and_publish, **turn.by(event), rounds=next_rounds(turn, event), and_start=turn.flip())


@action(1, at_the_venue=True)
def draft_a_round(turn):
    event = turn.event(*WITH_ROUNDS)
    return Deed(request_pairing, **turn.by(event), rounds=next_rounds(turn, event))


@action(3, at_the_venue=True)
def publish_a_draft(turn):
    event = turn.event(*WITH_ROUNDS)
    draft = turn.pick(Round.objects.filter(division__tournament=event, state=Round.State.DRAFT).order_by("pk"))
    return Deed(publish_rounds, **turn.by(event), rounds=[draft])


@transaction.atomic
def enter_slips(*, actor, games, slips):
    for game, scores in zip(games, slips, strict=True):
        record_result(actor=actor, game=game, outcome=Outcome.by_score(scores), seen_revision=game.revision)


@action(10, at_the_venue=True)
def enter_results(turn):
    event = turn.event(has_begun=True)
    waiting = [pairing.game for pairing in turn.pairings(event).open()[:4]]
    games = turn.some(waiting, 1, 1) if turn.flip(0.3) or not waiting else waiting
    slips = [turn.scores() for _game in games]
    expected = {game.pk: scores for game, scores in zip(games, slips, strict=True)}
    return Deed(enter_slips, actor=turn.director_of(event), games=games, slips=slips).expecting(scores=expected)


@action(2, at_the_venue=True)
def correct_a_result(turn):
    event, scores = turn.event(has_begun=True, is_finished=None), turn.scores()
    game = turn.pick(turn.pairings(event)).game
    sent = {"game": game, "outcome": Outcome.by_score(scores), "seen_revision": game.revision, "reason": "Misread"}
    return Deed(record_result, actor=turn.director_of(event), **sent).expecting(scores={game.pk: scores})


@transaction.atomic
def send_from_phones(*, entrants, pairing, scores):
    for entrant in entrants:
        score, against = scores if entrant.pk == pairing.first_id else scores[::-1]
        claim_result(entrant=entrant, pairing_id=pairing.pk, score=score, against=against)


@action(3, at_the_venue=True)
def claim_from_phones(turn):
    pairing, scores = turn.pick(turn.pairings(turn.event(has_begun=True)).open()), turn.scores()
    entrants = turn.some([pairing.first, pairing.second], 1, 2)
    deed = Deed(send_from_phones, entrants=entrants, pairing=pairing, scores=scores)
    return deed.expecting(may_score={pairing.game_id: scores})


@action(2, at_the_venue=True)
def settle_a_claim(turn):
    event = turn.event(has_begun=True, is_finished=None)
    claim = turn.pick(Claim.objects.filter(is_open=True, game__pairing__in=turn.pairings(event)).order_by("pk"))
    settled = {"game": claim.game, "accepted": turn.pick([claim.pk, None]), "seen_revision": claim.game.revision}
    deed = Deed(settle_claims, actor=turn.director_of(event), **settled)
    return deed.expecting(may_score={claim.game_id: tuple(claim.scores)})


@action(7, at_the_venue=True)
def finish(turn):
    event = turn.event(*WITH_ROUNDS, has_begun=True)
    is_unplayed = Round.objects.filter(division__tournament=event).exclude(state=Round.State.CLOSED).exists()
    if is_unplayed and turn.flip(0.93):
        raise NothingToDo
    return Deed(finish_tournament, **turn.by(event), early=True)


@action(0.7, at_the_venue=True)
def reopen(turn):
    return Deed(reopen_tournament, **turn.by(turn.event(is_finished=True)), reason="A wrong score")


@action(3, at_the_venue=True)
def change_a_setting(turn):
    event = turn.event()
    choices = {
        "bye_spread": [0, 75],
        "forfeit_spread": [100, 30],
        "spread_caps": [[], [100], [40, 200]],
        "places": [None, 2, 4, 6, 8],
        "entry_fee": [0, 15],
        "is_rated": [False, True],
        "is_public": [False, True],
        "accepts_one_claim": [True],
        "starts_on": [event.club.today()],
    }
    name = turn.pick(choices)
    deed = Deed(change_settings, **turn.by(event), **{name: turn.pick(choices[name])})
    return deed.expecting(overfills=event.pk if name == "places" else None)


@action(0.7, at_the_venue=True)
def change_the_plan(turn):
    event = turn.event(*WITH_ROUNDS)
    return Deed(turn.pick([add_round, drop_round]), actor=turn.director_of(event), division=turn.division(event))


@action(4)
def delete_an_event(turn):
    """Mostly one that has too few players left to begin."""
    event = turn.event(has_begun=False)
    if can_begin(turn, event) and turn.flip(0.95):
        raise NothingToDo
    return Deed(delete_tournament, **turn.by(event)).expecting(may_refund=True)
