"""A knockout bracket of best-of-n matches, replayed from the results so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournaments.pairing.field import Draw, Result, Situation, Unpairable
from tournaments.pairing.schedules import roster_of


def bracket(size: int) -> list[int]:
    """Seeds from 1, neighbours meeting. Those beyond the size are byes."""
    seeds = [1]
    while len(seeds) < size:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds


@dataclass(slots=True)
class Match:
    upper: int  # The better seed.
    lower: int | None
    games: int = 0
    lead: int = 0  # The better seed's wins less losses.
    spread: int = 0
    winner: int | None = None

    def count(self, results: Mapping[int | None, Result], situation: Situation) -> None:
        own, theirs = results.get(self.upper), results.get(self.lower)
        if not own or not theirs or own.is_bye or theirs.is_bye:
            walkover = theirs and theirs.half_wins > (own.half_wins if own else 0)
            self.winner = self.lower if walkover else self.upper
            return
        self.games += 1
        self.lead += (own.half_wins - theirs.half_wins) // 2
        self.spread += own.spread - theirs.spread
        left = max(situation.match_games - self.games, 0)
        margin = self.lead if abs(self.lead) > left else 0
        if not margin and not left:
            margin = {"spread": self.spread or 1, "seed": 1, "extra": 0}[situation.match_tie]
        if margin:
            self.winner = self.upper if margin > 0 else self.lower


def stage(entrants: Sequence[int | None], seeding: Mapping[int, int]) -> list[Match]:
    matches = []
    for pair in zip(entrants[::2], entrants[1::2], strict=True):
        upper, *lower = sorted((each for each in pair if each is not None), key=seeding.__getitem__)
        matches.append(Match(upper, lower[0] if lower else None))
    return matches


def elimination(situation: Situation) -> Draw:
    """Whoever is out, or is waiting for the other matches to end, does not play."""
    roster = roster_of(situation)
    seeding = {each: seed for seed, each in enumerate(roster, 1)}
    matches = stage([roster[seed - 1] if seed <= len(roster) else None for seed in bracket(len(roster))], seeding)
    for results in situation.results:
        by_player: dict[int | None, Result] = {each.id: each for each in results}
        for match in matches:
            if match.winner is None:
                match.count(by_player, situation)
        if all(match.winner is not None for match in matches):
            if len(matches) == 1:
                raise Unpairable("bracket_over")
            matches = stage([match.winner for match in matches], seeding)
    present = {each.id for each in situation.players}
    draw = Draw()
    for match in matches:
        if match.winner is None:
            one, other = (each if each in present else None for each in (match.upper, match.lower))
            facts = {"left": 2 * len(matches), "game": match.games + 1}
            why = ("walkover", {}) if None in (one, other) else ("knockout", facts)
            draw.add(*((other, one) if match.games % 2 else (one, other)), why)
    return draw
