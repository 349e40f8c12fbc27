"""Where a tournament stands, and what its director does next."""

from dataclasses import dataclass
from typing import Any

from jobs.models import Job
from tournaments.models import Round, Tournament
from tournaments.queries.brackets import ended_early, short_of_a_final
from tournaments.queries.pairing_input import is_out_of_date
from tournaments.queries.rounds import RoundSheet, mark_repeats, round_sheet, rounds_of
from tournaments.queries.scorecards import scorecards

STEPS = {Round.State.DRAFT: "publish", Round.State.PUBLISHED: "start", Round.State.PLANNED: "pair"}


@dataclass(slots=True)
class Control:
    step: str  # pair, publish, start, play, finish or finished.
    rounds: list[Round]  # Those that the step is for.
    sheets: list[RoundSheet]
    out_of_date: list[Round]
    numbers: list[int]
    divisions: int
    job: Job | None
    ended: dict[Round, str]  # The next round of each division that cannot go on, and why.
    short_of_a_final: list[Round]

    @property
    def number(self) -> int | None:
        return min((round_.number for round_ in self.rounds), default=None)

    @property
    def missing(self) -> list[dict[str, Any]]:
        tables = [{"table": table, "round": sheet.round} for sheet in self.sheets for table in sheet.missing]
        return sorted(tables, key=lambda each: (each["round"].number, each["table"].pairing.table))

    def games_for_the_desk(self) -> list[dict[str, Any]]:
        """What the result box searches."""
        return [
            {
                "id": table.pairing.pk,
                "table": table.pairing.table,
                "revision": table.pairing.game.revision,
                "open": table.is_open or table.is_provisional,
                "names": [side.entrant.player.full_name for side in table.sides],
                "folded": [side.entrant.player.full_search_name for side in table.sides],
                "scores": [side.score for side in table.sides],
            }
            for sheet in self.sheets
            for table in sheet.tables
            if table.pairing.game and not table.pairing.is_forfeited
        ]


def unfinished_job(tournament: Tournament) -> Job | None:
    """The event's latest job, if it is still to come or has failed."""
    job = Job.objects.filter(subject=tournament.subject).last()
    return job if job and job.state != Job.State.DONE else None


def control(tournament: Tournament, *, with_drafts: bool, shown_round: int | None = None) -> Control:
    divisions = rounds_of(tournament)
    unclosed = [[each for each in rounds if each.state != Round.State.CLOSED] for rounds in divisions]
    ended = {} if tournament.finished_at else ended_early(divisions)
    current = [rounds[0] for rounds in unclosed if rounds and rounds[0] not in ended]
    step, due = "finish", current
    if tournament.finished_at:
        step, due = "finished", []
    elif current:
        state = next((state for state in STEPS if any(each.state == state for each in current)), Round.State.PLAYING)
        step, due = STEPS.get(state, "play"), [each for each in current if each.state == state]

    shown: list[Round] = []
    for rounds in divisions:
        paired = [each for each in rounds if each.is_published or (with_drafts and each.state == Round.State.DRAFT)]
        paired = [each for each in paired if each not in ended]
        if shown_round:
            shown += [each for each in paired if each.number == shown_round]
        else:
            shown += [each for each in paired if each.state != Round.State.CLOSED] or paired[-1:]
    sheets = [round_sheet(each) for each in shown]
    drafts = [sheet for sheet in sheets if sheet.round.state == Round.State.DRAFT]
    for sheet in drafts:
        mark_repeats(sheet, scorecards(sheet.round.division))
    return Control(
        step=step,
        rounds=due,
        sheets=sheets,
        out_of_date=[sheet.round for sheet in drafts if is_out_of_date(sheet.round)],
        numbers=sorted({each.number for rounds in divisions for each in rounds if each.is_published}),
        divisions=len(divisions),
        job=unfinished_job(tournament),
        ended=ended,
        short_of_a_final=[] if tournament.finished_at else short_of_a_final(divisions),
    )
