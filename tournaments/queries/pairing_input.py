"""What a round is paired from."""

import json
from dataclasses import astuple, dataclass
from typing import Any

from tournaments.models import Round
from tournaments.pairing.field import Contestant, Draw
from tournaments.pairing.methods import METHODS
from tournaments.queries.scorecards import Scorecard, scorecards
from tournaments.queries.standings import standings


@dataclass(frozen=True, slots=True)
class PairingInput:
    method: str
    turn: int
    seed: int
    field: tuple[Contestant, ...]

    def draw(self) -> Draw:
        return METHODS[self.method].pair(self.field, self.turn, self.seed)

    def as_data(self) -> Any:
        """As it reads back from the database, so that the two can be compared."""
        return json.loads(json.dumps(astuple(self)))


def contestant(card: Scorecard, before_round: int) -> Contestant:
    lines = [line for line in card.lines if line.round < before_round]
    opponents = tuple(line.opponent for line in lines if line.opponent)
    firsts = sum(line.started for line in lines)
    half_wins = sum(line.half_wins for line in lines)
    return Contestant(
        card.entrant.pk, half_wins, opponents, firsts, len(opponents) - firsts, len(lines) - len(opponents)
    )


def pairing_input(round_: Round) -> PairingInput:
    division = round_.division
    if METHODS[round_.method].needs_results:
        cards = scorecards(division)
        ranked = [row.entrant for row in standings(cards, round_.number - 1) if not row.entrant.is_withdrawn]
        field = tuple(contestant(cards[entrant.pk], round_.number) for entrant in ranked)
    else:
        # Whoever left before being given a number was never part of the schedule.
        entrants = division.entrants.exclude(is_withdrawn=True, number=None)
        numbered = sorted(entrants, key=lambda entrant: entrant.seeding)
        field = tuple(Contestant(entrant.pk, active=not entrant.is_withdrawn) for entrant in numbered)
    turn = division.rounds.filter(number__lt=round_.number, method=round_.method).count()
    return PairingInput(round_.method, turn, division.tournament.seed, field)


def is_out_of_date(round_: Round) -> bool:
    return bool(round_.paired_from != pairing_input(round_).as_data())
