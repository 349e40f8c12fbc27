"""Who gets each prize."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Division, Entrant, Prize
from tournaments.queries.measures import Candidate, Kind, Measures
from tournaments.queries.scorecards import Scorecard

NOT_STATISTICS = (Kind.PLACE, Kind.CLASS, Kind.ROUNDS, Kind.HIGH_WORD, Kind.THEME_WORD)


class Winner(NamedTuple):
    name: str
    figure: str
    game: str


@dataclass(slots=True)
class Award:
    prize: Prize
    winners: list[Winner]
    share: Decimal = Decimal(0)  # What each gets if a tie is split.

    @property
    def names(self) -> str:
        return ", ".join(winner.name for winner in self.winners)

    @property
    def is_tie(self) -> bool:
        return len(self.winners) > 1


def winner(measures: Measures, candidate: Candidate) -> Winner:
    game = ""
    if line := candidate.line:
        facts = {"round": line.round, "score": line.score, "against": line.against, "opponent": measures.opponent(line)}
        game = _("round %(round)d, %(score)s–%(against)s against %(opponent)s") % facts
    return Winner(str(candidate.holder), candidate.figure, game)


def leaders(candidates: list[Candidate], passed_over: int = 0) -> list[Candidate]:
    return [
        each for best in candidates[passed_over : passed_over + 1] for each in candidates if each.merit == best.merit
    ]


def awards(division: Division, cards: Mapping[int, Scorecard]) -> list[Award]:
    """In order of value. People who are level share a prize and the next of its kind, unless the director decides."""
    prizes = sorted(division.prizes.all(), key=lambda each: (-each.value, each.kind != Kind.PLACE, each.place, each.pk))
    measures, one_each = Measures(division, cards), division.tournament.one_prize_each
    decided = {each.pk: card.entrant for each in prizes if (card := cards.get(each.awarded_to_id or 0))}
    holders: set[Entrant | str] = set(decided.values())
    in_series: dict[object, set[Entrant | str]] = defaultdict(set)
    for prize in prizes:
        if prize.pk in decided:
            in_series[prize.series].add(decided[prize.pk])
    shared: dict[object, tuple[list[Candidate], list[Award]]] = {}
    given = []
    for prize in prizes:
        ranked, series = measures.ranked(prize), in_series[prize.series]
        if entrant := decided.get(prize.pk):
            earned = next((each for each in ranked if each.holder == entrant), Candidate((), entrant, ""))
            given.append(
                Award(prize, [winner(measures, earned._replace(figure=prize.note or earned.figure))], prize.value)
            )
            continue
        group, theirs = shared.get(prize.series, ([], []))
        if len(theirs) >= len(group):
            eligible = [each for each in ranked if each.holder not in (holders if one_each else series)]
            # Places above this one that have no prize, or none yet, still take their holders out of the running.
            above = sum(
                1
                for each in prizes
                if each.series == prize.series
                and each.place < prize.place
                and (each.pk in decided or each.value >= prize.value)
            )
            group, theirs = shared[prize.series] = leaders(eligible, prize.place - 1 - min(above, prize.place - 1)), []
            series.update(each.holder for each in group)
            holders.update(each.holder for each in group)
        given.append(Award(prize, [winner(measures, each) for each in group]))
        theirs.append(given[-1])
        for award in theirs:
            award.share = sum(each.prize.value for each in theirs) / Decimal(len(group) or 1)
    return given


def statistics(division: Division, cards: Mapping[int, Scorecard]) -> list[Award]:
    """The leaders by every measure, whether or not it has a prize."""
    measures = Measures(division, cards)
    prizes = (Prize(kind=kind) for kind in Kind if kind not in NOT_STATISTICS)
    found = (Award(prize, [winner(measures, each) for each in leaders(measures.ranked(prize))]) for prize in prizes)
    return [award for award in found if award.winners]
