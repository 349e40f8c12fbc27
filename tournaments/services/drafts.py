"""Pairing a round as a private draft, and changing the draft."""

import itertools
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from clubs.models import User
from clubs.refusals import BadInput, Conflict, Refusal
from jobs.kinds import Attempt, JobFailed
from jobs.models import Job
from jobs.services import queue
from tournaments.models import Entrant, Pairing, Round, Tournament, Unplayed
from tournaments.pairing.field import Draw
from tournaments.pairing.methods import METHODS
from tournaments.pairing.starts import starter_first
from tournaments.queries.pairing_input import PairingInput, contestant, pairing_input
from tournaments.queries.scorecards import scorecards
from tournaments.services.locking import lock, lock_as_director, log, require_unfinished
from tournaments.services.readiness import about_round, fresh_rounds, require_pairable, require_seen

PAIR = "tournaments.pair"


@transaction.atomic
def request_pairing(*, actor: User, tournament: Tournament, rounds: Sequence[Round]) -> Job:
    """Queue one job that makes, or remakes, a draft of each round."""
    tournament = lock_as_director(actor, tournament)
    require_unfinished(tournament)
    for round_ in fresh_rounds(tournament, [each.pk for each in rounds]):
        require_pairable(round_)
    payload = {"tournament": str(tournament.pk), "rounds": [each.pk for each in rounds], "actor": actor.pk}
    return queue(PAIR, payload, club_id=tournament.club_id, subject=tournament.subject)


def run_pairing(attempt: Attempt) -> None:
    """Compute without the lock, so that results can still be entered. Publishing notices if the input has changed."""
    tournament = Tournament.objects.get(pk=attempt.payload["tournament"])
    try:
        made = {}
        for round_ in fresh_rounds(tournament, attempt.payload["rounds"]):
            require_pairable(round_)
            source = pairing_input(round_)
            made[round_.pk] = source, source.draw()
            attempt.report(len(made) / len(attempt.payload["rounds"]))
        with attempt.finishing():
            tournament = lock(tournament.pk)
            rounds = fresh_rounds(tournament, list(made))
            for round_ in rounds:
                require_pairable(round_)
            Pairing.objects.filter(round__in=rounds).delete()
            Unplayed.objects.filter(round__in=rounds).delete()
            actor = User.objects.filter(pk=attempt.payload["actor"]).first()
            for round_ in rounds:
                store_draft(tournament, round_, *made[round_.pk])
                log(actor, tournament, "round.paired", about=about_round(round_))
    except Refusal as refusal:
        raise JobFailed(refusal.detail) from None


def store_draft(tournament: Tournament, round_: Round, source: PairingInput, draw: Draw) -> None:
    if {each.id for each in source.field} - set(round_.division.entrants.values_list("pk", flat=True)):
        raise Conflict("field_changed", _("A player was removed while the round was being paired. Pair it again."))
    Pairing.objects.bulk_create(
        Pairing(round=round_, table=table, first_id=first, second_id=second)
        for (first, second), table in zip(draw.games, free_tables(tournament, round_), strict=False)
    )
    Unplayed.objects.bulk_create(Unplayed.scored(tournament, round_, each, Unplayed.Kind.BYE) for each in draw.byes)
    round_.state, round_.paired_from = Round.State.DRAFT, source.as_data()
    round_.revision += 1
    round_.save()


def free_tables(tournament: Tournament, round_: Round) -> Iterator[int]:
    """A division's tables follow those of the divisions above it, passing over any that another is using."""
    above = tournament.divisions.filter(position__lt=round_.division.position)
    sizes = above.annotate(size=Count("entrants", filter=Q(entrants__is_withdrawn=False))).values_list(
        "size", flat=True
    )
    others = Pairing.objects.filter(round__division__tournament=tournament).exclude(round__division=round_.division)
    in_use = others.filter(Q(round__number=round_.number) | ~Q(round__state=Round.State.CLOSED))
    taken = set(in_use.values_list("table", flat=True))
    return (table for table in itertools.count(1 + sum(size // 2 for size in sizes)) if table not in taken)


@transaction.atomic
def swap_players(*, actor: User, round_: Round, one: Entrant, other: Entrant, seen_revision: int) -> None:
    """Let two players change places in a draft. One of them may have the bye; two opponents swap the start."""
    tournament = lock_as_director(actor, round_.division.tournament)
    [round_] = fresh_rounds(tournament, [round_.pk])
    if round_.state != Round.State.DRAFT:
        raise Conflict("not_a_draft", _("Round %(round)d is not a draft.") % about_round(round_))
    require_seen(round_, seen_revision)
    swapped = {one.pk: other.pk, other.pk: one.pk}
    pairings = list(round_.pairings.filter(Q(first__in=swapped) | Q(second__in=swapped)))
    byes = list(round_.unplayed.filter(entrant__in=swapped))
    placed = {each for pairing in pairings for each in (pairing.first_id, pairing.second_id)}
    if one == other or not pairings or not swapped.keys() <= placed | {bye.entrant_id for bye in byes}:
        raise BadInput("cannot_swap", _("Choose two different players from this draft."))
    cards = scorecards(round_.division)
    for pairing in pairings:
        opponents = {pairing.first_id, pairing.second_id} == swapped.keys()
        first, second = (swapped.get(each, each) for each in (pairing.first_id, pairing.second_id))
        if not opponents and METHODS[round_.method].needs_results:
            records = (contestant(cards[each], round_.number) for each in (first, second))
            first, second = starter_first(next(records), next(records), tournament.seed)
        pairing.first_id, pairing.second_id = first, second
        pairing.save()
    for bye in byes:
        bye.entrant_id = swapped[bye.entrant_id]
        bye.save()
    round_.revision += 1
    round_.save(update_fields=["revision"])
    about = {**about_round(round_), "one": one.player.name, "other": other.player.name}
    log(actor, tournament, "draft.swapped", about=about)
