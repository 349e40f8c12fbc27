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

TYPED_IN = (Kind.HIGH_WORD, Kind.THEME_WORD)
NOT_STATISTICS = (Kind.PLACE, Kind.CLASS, Kind.ROUNDS, *TYPED_IN)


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
    """In order of value. A second prize for one place, such as a trophy beside the money, has the first's winners."""
    prizes = sorted(division.prizes.all(), key=lambda each: (-each.value, each.kind != Kind.PLACE, each.place, each.pk))
    measures = Measures(division, cards)
    decided = {each.pk: card.entrant for each in prizes if (card := cards.get(each.awarded_to_id or 0))}
    main = {earned_by(prize): prize for prize in reversed(prizes)}
    mains = [prize for prize in prizes if main[earned_by(prize)] == prize]
    given = {award.prize: award for award in main_awards(measures, mains, decided)}
    for prize in prizes:
        if prize.pk in decided:
            given[prize] = decided_award(measures, prize, decided[prize.pk])
        elif prize not in given:
            winners = given[main[earned_by(prize)]].winners
            given[prize] = Award(prize, winners, prize.value / (len(winners) or 1))
    return [given[prize] for prize in prizes]


def earned_by(prize: Prize) -> object:
    """Two word prizes are for different words."""
    return prize.pk if prize.kind in TYPED_IN else (prize.series, prize.place)


def decided_award(measures: Measures, prize: Prize, entrant: Entrant) -> Award:
    earned = next((each for each in measures.ranked(prize) if each.holder == entrant), Candidate((), entrant, ""))
    return Award(prize, [winner(measures, earned._replace(figure=prize.note or earned.figure))], prize.value)


def main_awards(measures: Measures, prizes: list[Prize], decided: Mapping[int, Entrant]) -> list[Award]:
    """People who are level share a prize and the next of its kind, unless the director decides."""
    one_each = measures.division.tournament.one_prize_each
    holders: set[Entrant | str] = {decided[prize.pk] for prize in prizes if prize.pk in decided}
    in_series: dict[object, set[Entrant | str]] = defaultdict(set)
    for prize in prizes:
        if prize.pk in decided:
            in_series[prize.series].add(decided[prize.pk])
    shared: dict[object, tuple[list[Candidate], list[Award]]] = {}
    given = []
    for prize in prizes:
        ranked, series = measures.ranked(prize), in_series[prize.series]
        if entrant := decided.get(prize.pk):
            given.append(decided_award(measures, prize, entrant))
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
