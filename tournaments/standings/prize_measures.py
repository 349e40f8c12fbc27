"""Who leads for each kind of prize, and with which game or record. Byes and forfeits earn no score prize."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from ratings.queries.current import expected_wins_against, pool_of
from ratings.queries.estimates import period_gains
from ratings.queries.summaries import rated_expectations
from text.figures import signed, won_lost
from tournaments.models import Division, Entrant, Prize, Unplayed
from tournaments.standings.places import Standing, standings, team_standings
from tournaments.standings.scorecards import PLAYED, Line, Scorecard

Kind = Prize.Kind
CLOSEST_COUNTED = 6


class Contender(NamedTuple):
    merit: tuple[float, ...]  # More is better.
    holder: Entrant | str  # A team goes by its name.
    figure: str
    line: Line | None = None  # The game that earned it.
    note: str = ""  # What the director wrote when naming them. It is shown in place of the figure.


def in_words(kind: str, figure: str) -> str:
    """A figure with what it counts, where the prize's name leaves that unsaid."""
    match kind:
        case Kind.CLOSEST if figure == "0":
            told = _("tied")
        case Kind.CLOSEST | Kind.WIDEST | Kind.LUCKY_STIFF:
            told = _("won by %(figure)s")
        case Kind.TOUGH_LUCK:
            told = _("lost by %(figure)s")
        case Kind.UPSET:
            told = _("beat a player rated %(figure)s higher")
        case Kind.HIGH_WIN | Kind.HIGH_LOSS | Kind.LOW_WIN:
            told = _("scored %(figure)s")
        case _:
            return figure
    return told % {"figure": figure}


def signed_tenths(number: float) -> str:
    """+1.6 or −0.4, with the reader's decimal mark."""
    return ("−" if round(number, 1) < 0 else "+") + floatformat(abs(number), 1)


@dataclass
class Measures:
    division: Division
    cards: Mapping[int, Scorecard]
    found: dict[tuple[object, ...], list[Contender]] = field(default_factory=dict)

    @cached_property
    def table(self) -> list[Standing]:
        """Those with a record, or who have gone through a bracket without needing one."""
        went_through = {
            pk for pk, card in self.cards.items() if any(line.kind == Unplayed.Kind.BYE for line in card.lines)
        }
        return [
            row for row in standings(self.cards) if row.half_wins or row.half_losses or row.entrant.pk in went_through
        ]

    @cached_property
    def games(self) -> dict[Entrant, list[Line]]:
        played = {
            card.entrant: [line for line in card.lines if line.kind == PLAYED and line.counts]
            for card in self.cards.values()
        }
        return {entrant: lines for entrant, lines in played.items() if lines}

    @cached_property
    def rounds_played(self) -> int:
        return max(map(len, self.games.values()), default=0)

    def ranked(self, prize: Prize) -> list[Contender]:
        """Best first."""
        if prize.series not in self.found:
            self.found[prize.series] = sorted(
                self.candidates(prize), key=lambda candidate: candidate.merit, reverse=True
            )
        return self.found[prize.series]

    def candidates(self, prize: Prize) -> Iterator[Contender]:
        low, high = prize.low or 0, prize.high or 0
        match prize.kind:
            case Kind.PLACE:
                return self.by_record(lambda entrant: True)
            case Kind.CLASS:
                return self.by_record(
                    lambda entrant: entrant.seed_rating is not None and low <= entrant.seed_rating <= high
                )
            case Kind.NEWCOMER:
                return self.by_record(lambda entrant: entrant.seed_rating is None)
            case Kind.TEAM:
                return self.teams()
            case Kind.HIGH_WIN:
                return self.best_game(lambda own, line: line.score if line.half_wins == 2 else None)
            case Kind.HIGH_LOSS:
                return self.best_game(lambda own, line: line.score if line.half_wins == 0 else None)
            case Kind.LOW_WIN:
                return self.best_game(lambda own, line: line.score if line.half_wins == 2 else None, sign=-1)
            case Kind.HIGH_COMBINED:
                return self.best_game(lambda own, line: (line.score or 0) + (line.against or 0))
            case Kind.WIDEST:
                return self.best_game(lambda own, line: line.margin if line.half_wins == 2 else None)
            case Kind.CLOSEST:
                return self.best_game(lambda own, line: abs(line.margin) if line.half_wins else None, sign=-1)
            case Kind.UPSET:
                return self.best_game(self.upset)
            case Kind.AVERAGE:
                return self.averages()
            case Kind.ROUNDS:
                return self.over_rounds(low, high)
            case Kind.ABOVE_SEED:
                return self.above_seed()
            case Kind.ABOVE_EXPECTED:
                return self.above_expected()
            case Kind.RATING_GAIN:
                return self.rating_gains()
            case Kind.TOUGH_LUCK | Kind.LUCKY_STIFF:
                return self.closest_margins(half_wins=0 if prize.kind == Kind.TOUGH_LUCK else 2)
        return iter(())  # The word prizes are typed in.

    def by_record(self, qualifies: Callable[[Entrant], bool]) -> Iterator[Contender]:
        for row in self.table:
            if qualifies(row.entrant):
                yield Contender(row.merit, row.entrant, won_lost(row.half_wins, row.half_losses, row.spread))

    def teams(self) -> Iterator[Contender]:
        for team, wins, losses, spread, _rank in team_standings(self.table):
            yield Contender((wins, spread), team, won_lost(wins, losses, spread))

    def best_game(self, measure: Callable[[Entrant, Line], int | None], sign: int = 1) -> Iterator[Contender]:
        for entrant, lines in self.games.items():
            measured = [(figure, line) for line in lines if (figure := measure(entrant, line)) is not None]
            if measured:
                figure, line = max(measured, key=lambda scored: sign * scored[0])
                yield Contender((sign * figure,), entrant, str(figure), line)

    def opponent(self, line: Line) -> Entrant:
        return self.cards[line.opponent or 0].entrant

    def upset(self, own: Entrant, line: Line) -> int | None:
        theirs = self.opponent(line).seed_rating
        return (
            theirs - own.seed_rating
            if line.half_wins == 2 and own.seed_rating and theirs and theirs > own.seed_rating
            else None
        )

    def averages(self) -> Iterator[Contender]:
        for entrant, lines in self.games.items():
            if 2 * len(lines) >= self.rounds_played:  # One lucky game is not an average.
                average = sum(line.score or 0 for line in lines) / len(lines)
                yield Contender((average,), entrant, floatformat(average, 1))

    def over_rounds(self, first: int, last: int) -> Iterator[Contender]:
        for card in self.cards.values():
            if lines := [line for line in card.lines if first <= line.round <= last and line.is_decided]:
                wins, spread = sum(line.half_wins for line in lines), sum(line.spread for line in lines)
                yield Contender((wins, spread), card.entrant, won_lost(wins, 2 * len(lines) - wins, spread))

    def above_seed(self) -> Iterator[Contender]:
        seeded = sorted(self.table, key=lambda row: -(row.entrant.seed_rating or 0))
        for seed, row in enumerate(seeded, 1):
            if row.entrant.seed_rating and seed > row.rank:
                yield Contender(
                    (seed - row.rank,),
                    row.entrant,
                    _("seeded %(seed)d, placed %(rank)d") % {"seed": seed, "rank": row.rank},
                )

    def above_expected(self) -> Iterator[Contender]:
        """As in the rating report. A reopened event goes by its seeds, since it may have games that are not rated."""
        tournament = self.division.tournament
        pool = pool_of(tournament.club, self.division.rating_pool)
        rated = rated_expectations(self.division.rated_as) if tournament.finished_at else {}
        for entrant, lines in self.games.items():
            if not entrant.seed_rating:
                continue
            if (expected := rated.get(entrant.player_id)) is None:
                theirs = [self.opponent(line).seed_rating for line in lines]
                expected = expected_wins_against(entrant.seed_rating, theirs, pool)
            excess = sum(line.half_wins for line in lines) / 2 - expected
            if (merit := round(excess, 6)) > 0:
                yield Contender((merit,), entrant, signed_tenths(excess))

    def rating_gains(self) -> Iterator[Contender]:
        gains = period_gains(self.division.rated_as)
        for entrant in self.games:
            gain = gains.get(entrant.player_id)
            if gain is not None and gain > 0:
                yield Contender((gain,), entrant, signed(gain))

    def closest_margins(self, half_wins: int) -> Iterator[Contender]:
        counted = min(CLOSEST_COUNTED, max(self.rounds_played // 2, 1))  # Few lose six in a short event.
        for entrant, lines in self.games.items():
            margins = sorted(abs(line.margin) for line in lines if line.half_wins == half_wins)[:counted]
            if len(margins) == counted:
                yield Contender((-sum(margins),), entrant, f"{sum(margins)} ({' + '.join(map(str, margins))})")
