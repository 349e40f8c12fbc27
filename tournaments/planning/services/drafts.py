"""Pairing a round as a private draft, and changing the draft."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Min, Q
from django.utils.translation import gettext as _

from clubs.doors import checked_already
from clubs.models import User
from jobs.kinds import Attempt, JobFailed
from jobs.models import Job
from jobs.services import queue
from pairing.field import Draw, Progress, Situation, Unpairable
from pairing.methods import pair
from pairing.starts import starter_first
from tournaments.changes.door import changing, log
from tournaments.models import Entrant, Pairing, Round, Tournament, Unplayed
from tournaments.planning.queries.pairing_input import methods_of, pairing_input, source_of, stored_input
from tournaments.planning.reasons import UNPAIRABLE
from tournaments.planning.services.chances import reporter
from tournaments.planning.services.plan import follow_proposal, lag_once
from tournaments.planning.services.readiness import about_round, fresh_rounds, require_pairable, require_seen
from tournaments.planning.services.schedules import require_bracket_can_swap
from tournaments.planning.services.tables import tables_for, unavailable
from web.refusals import BadInput, Conflict, Refusal

PAIR = "tournaments.pair"


def request_pairing(*, actor: User, tournament: Tournament, rounds: Sequence[Round]) -> Job:
    """Queue one job that makes, or remakes, a draft of each round."""
    with changing(actor, tournament) as tournament:
        for round_ in fresh_rounds(tournament, [round_.pk for round_ in rounds]):
            if round_.number == 1:
                follow_proposal(round_.division)
            require_pairable(round_)
        payload = {"tournament": str(tournament.pk), "rounds": [round_.pk for round_ in rounds], "actor": actor.pk}
        return queue(PAIR, payload, club_id=tournament.club_id, subject=tournament.subject)


def pair_lagged(*, actor: User, round_: Round) -> Job:
    """Pair without waiting for a slow game, from the latest standings that are complete."""
    with changing(actor, round_.division.tournament) as tournament:
        [round_] = fresh_rounds(tournament, [round_.pk])
        slow = (
            Pairing.objects.open()
            .filter(round__division=round_.division)
            .aggregate(first=Min("round__number"))["first"]
        )
        is_blocked = slow and slow <= source_of(round_, methods_of(round_.division))
        if is_blocked and "lag" in round_.traits.settings:
            lag_once(actor, round_, round_.number - slow)
        return request_pairing(actor=actor, tournament=tournament, rounds=[round_])


def run_pairing(attempt: Attempt) -> None:
    """Compute without the lock, so that results can still be entered. Publishing notices if the input has changed."""
    tournament = Tournament.objects.get(pk=attempt.payload["tournament"])
    try:
        made: dict[int, tuple[Situation, Draw]] = {}
        for round_ in fresh_rounds(tournament, attempt.payload["rounds"]):
            require_pairable(round_)
            source = pairing_input(round_)
            progress = reporter(attempt, len(made), len(attempt.payload["rounds"]))
            made[round_.pk] = source, draw_for(round_, source, progress)
            attempt.report(len(made) / len(attempt.payload["rounds"]))
        with attempt.finishing(), changing(None, tournament, by=checked_already) as tournament:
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


def draw_for(round_: Round, source: Situation, progress: Progress) -> Draw:
    try:
        return pair(source, progress)
    except Unpairable as cause:
        facts = {**about_round(round_), "why": UNPAIRABLE[cause.args[0]]}
        raise JobFailed(_("Division %(division)s cannot be paired. %(why)s") % facts) from None


def store_draft(tournament: Tournament, round_: Round, source: Situation, draw: Draw) -> None:
    if {player.id for player in source.field} - set(round_.division.entrants.values_list("pk", flat=True)):
        raise Conflict("field_changed", _("A player was removed while the round was being paired. Pair it again."))
    ranking = [player.id for player in source.field]
    tables = tables_for(tournament, round_, draw.games, ranking, unavailable(tournament, round_))
    Pairing.objects.bulk_create(
        Pairing(round=round_, table=table, first_id=first, second_id=second, why=draw.why[first])
        for (first, second), table in zip(draw.games, tables, strict=True)
    )
    if round_.traits.is_bracket:  # Every round of a bracket has the cut of its first.
        round_.bracket_size, round_.third_place = source.bracket_size, source.third_place
    round_.state = Round.State.DRAFT
    round_.revision += 1
    round_.paired_from = {
        "situation": source.as_data(),
        "revision": round_.revision,
        "notices": draw.notices,
        "byes": [(bye, draw.why[bye]) for bye in draw.byes],
    }
    round_.save()
    Unplayed.objects.bulk_create(Unplayed.scored(tournament, round_, bye, Unplayed.Kind.BYE) for bye in draw.byes)


@contextmanager
def changing_draft(actor: User, round_: Round, seen_revision: int | None) -> Iterator[Round]:
    with changing(actor, round_.division.tournament) as tournament:
        [round_] = fresh_rounds(tournament, [round_.pk])
        if round_.state != Round.State.DRAFT:
            raise Conflict("not_a_draft", _("Round %(round)d is not a draft.") % about_round(round_))
        require_seen(round_, seen_revision)
        yield round_


def relax_limits(*, actor: User, round_: Round, seen_revision: int | None = None) -> None:
    """Allow whatever limits this draft breaks. Another draft needs asking again."""
    with changing_draft(actor, round_, seen_revision) as round_:
        if round_.paired_from:
            round_.paired_from["relaxed"] = round_.revision
            round_.save(update_fields=["paired_from"])
            log(actor, round_.division.tournament, "draft.relaxed", about=about_round(round_))


def swap_players(*, actor: User, round_: Round, one: Entrant, other: Entrant, seen_revision: int) -> None:
    """Let two players change places in a draft. One of them may have the bye; two opponents swap the start."""
    with changing_draft(actor, round_, seen_revision) as round_:
        tournament = round_.division.tournament
        swapped = {one.pk: other.pk, other.pk: one.pk}
        pairings = list(round_.pairings.filter(Q(first__in=swapped) | Q(second__in=swapped)))
        byes = list(round_.unplayed.filter(entrant__in=swapped))
        placed = {entrant for pairing in pairings for entrant in (pairing.first_id, pairing.second_id)}
        if one == other or not pairings or not swapped.keys() <= placed | {bye.entrant_id for bye in byes}:
            raise BadInput("cannot_swap", _("Choose two different players from this draft."))
        if not any({pairing.first_id, pairing.second_id} == swapped.keys() for pairing in pairings):
            require_bracket_can_swap(round_, [one, other])
        records = {player.id: player for player in (stored_input(round_) or pairing_input(round_)).field}
        for pairing in pairings:
            opponents = {pairing.first_id, pairing.second_id} == swapped.keys()
            first, second = (swapped.get(entrant, entrant) for entrant in (pairing.first_id, pairing.second_id))
            if not opponents:
                pairing.why = [("by_hand", {})]
                if not round_.traits.is_fixed and {first, second} <= records.keys():
                    first, second = starter_first(records[first], records[second], tournament.seed)
            pairing.first_id, pairing.second_id = first, second
        # Written afresh, since saving them in turn would seat someone twice for a moment.
        Pairing.objects.filter(pk__in=[pairing.pk for pairing in pairings]).delete()
        Pairing.objects.bulk_create(pairings)
        for bye in byes:
            bye.entrant_id = swapped[bye.entrant_id]
            bye.save()
        round_.revision += 1
        round_.save(update_fields=["revision"])
        about = {**about_round(round_), "one": one.player.name, "other": other.player.name}
        log(actor, tournament, "draft.swapped", about=about)
