"""Where a tournament stands, and what its director does next."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import CharField

from jobs.models import Job
from tournaments.models import Round, Tournament
from tournaments.planning.queries.brackets import ended_early, short_of_a_final
from tournaments.planning.queries.pairing_input import is_out_of_date
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import (
    RoundSheet,
    SameRound,
    mark_repeats,
)
from tournaments.standings.scorecards import cards_of
from web.prepared import Prepared

# What a round in each state needs, most pressing first.
STEPS = {Round.State.DRAFT: "publish", Round.State.PUBLISHED: "start", Round.State.PLANNED: "pair"}
LATEST_JOB = Prepared(lambda subject: Job.objects.filter(subject=subject).reverse()[:1], CharField)


@dataclass(frozen=True, slots=True)
class Step:
    """One button's work: the same thing for the same round, in every division that is ready for it."""

    kind: str  # One of STEPS.
    rounds: list[Round]
    is_early: bool  # The round before is still being played.

    @property
    def number(self) -> int:
        return self.rounds[0].number

    @property
    def is_out_of_date(self) -> bool:
        return self.kind == "publish" and any(map(is_out_of_date, self.rounds))


@dataclass(frozen=True, slots=True)
class Control:
    steps: list[Step]
    is_played_out: bool  # No division has a round left to play.
    sheets: list[RoundSheet]
    awaited: list[SameRound]
    numbers: list[int]
    divisions: int
    job: Job | None
    ended: dict[Round, str]  # The next round of each division that cannot go on, and why.
    short_of_a_final: dict[Round, bool]


def unfinished_job(tournament: Tournament) -> Job | None:
    """The event's latest job, if it is still to come or has failed."""
    job = LATEST_JOB.first(tournament.subject)
    return job if job and job.state != Job.State.DONE else None


def rounds_left(rounds: list[Round], ended: Collection[Round]) -> list[Round]:
    unclosed = [round_ for round_ in rounds if round_.state != Round.State.CLOSED]
    return [] if unclosed and unclosed[0] in ended else unclosed


def next_steps(floor: Floor, left_by_division: list[list[Round]]) -> list[Step]:
    due = defaultdict(list)
    for first, *later in filter(None, left_by_division):
        if first.state in STEPS and not floor.is_behind(first):
            due[False, first.state, first.number].append(first)
        elif early := next((round_ for round_ in later if round_.state == Round.State.PUBLISHED), None):
            due[floor.sheet(early).is_ahead, early.state, early.number].append(early)
    steps = [Step(STEPS[Round.State(state)], rounds, is_early) for (is_early, state, _number), rounds in due.items()]
    return sorted(steps, key=lambda step: (step.is_early, list(STEPS.values()).index(step.kind), step.number))


def shown_sheets(floor: Floor, rounds: list[Round], drafts: list[Round], number: int | None) -> list[RoundSheet]:
    """One division's round of that number or, with none asked for, its rounds in play and its drafts."""
    if number:
        shown = [round_ for round_ in rounds if round_.number == number and (round_.is_published or round_ in drafts)]
        sheets = list(map(floor.sheet, shown))
    else:
        sheets = [sheet for sheet in floor.present_sheets_of(rounds) if sheet.round.is_in_play or not drafts]
        sheets += map(floor.sheet, drafts)
    for sheet in sheets:
        if sheet.round in drafts:
            mark_repeats(sheet, cards_of(floor, sheet.round.division))
            reasons = dict(sheet.round.pairings.values_list("pk", "why"))
            for table in sheet.tables:
                table.pairing.why = reasons.get(table.pairing.pk, [])
    return sheets


def control(floor: Floor, *, with_drafts: bool, shown_round: int | None = None) -> Control:
    tournament, divisions = floor.tournament, floor.plans
    ended = {} if tournament.finished_at else ended_early(divisions)
    left = [[] if tournament.finished_at else rounds_left(rounds, ended) for rounds in divisions]
    sheets = []
    for rounds, unplayed in zip(divisions, left, strict=True):
        drafts = [round_ for round_ in unplayed if with_drafts and round_.state == Round.State.DRAFT]
        sheets += shown_sheets(floor, rounds, drafts, shown_round)
    return Control(
        steps=next_steps(floor, left),
        is_played_out=not any(left),
        sheets=sheets,
        awaited=floor.by_round(floor.awaited_sheets()),
        numbers=floor.published_numbers,
        divisions=len(divisions),
        job=unfinished_job(tournament),
        ended=ended,
        short_of_a_final={} if tournament.finished_at else short_of_a_final(divisions),
    )
