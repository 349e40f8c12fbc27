"""A knockout bracket of best-of-n matches, replayed from who has really played whom."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from pairing.field import Clause, Draw, MatchRule, RoundResult, Situation
from pairing.schedules import roster_of


def bracket(size: int) -> list[int]:
    """Seeds from 1, neighbours meeting. Those beyond the size are byes."""
    seeds = [1]
    while len(seeds) < max(size, 2):
        seeds = [placed for seed in seeds for placed in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds


def stages_for(size: int) -> int:
    return max(size - 1, 0).bit_length()


def stage_starts(plan: Sequence[MatchRule]) -> list[int]:
    """Where each stage begins among a bracket's planned rounds, if every match goes its whole length."""
    starts = [0]
    while (following := starts[-1] + plan[starts[-1]].games) < len(plan):
        starts.append(following)
    return starts


def planned_rule(plan: Sequence[MatchRule], stage: int) -> MatchRule:
    """A stage keeps the rule that was planned for it, although short matches may bring it forward."""
    starts = stage_starts(plan)
    return plan[starts[stage - 1]] if stage <= len(starts) else plan[-1]


@dataclass(slots=True)
class Match:
    players: tuple[int, ...]  # The better seed first. Fewer than two after a bye, or when nobody came through.
    games: int = 0
    lead: int = 0  # The better seed's wins less losses.
    spread: int = 0
    is_contested: bool = False  # Somebody has turned up for one of its games.
    is_over: bool = False
    winner: int | None = None
    tie_break: str = ""  # "spread" or "seed", if the games left the two level.

    def end(self, winner: int | None, tie_break: str = "") -> None:
        self.is_over = True
        self.winner = winner
        self.tie_break = tie_break

    def count(self, results: Mapping[int, RoundResult], most_games: int, tie: str) -> None:
        found = [results[player] for player in self.players if player in results]
        if any(result.is_open for result in found):
            return
        if len(self.players) < 2:
            self.end(next(iter(self.players), None))
        elif not found:  # Both are away, or they sat out on a result that has since been corrected.
            return
        elif len(found) < 2 or any(result.is_bye for result in found):
            best = max(found, key=lambda result: result.half_wins)
            self.end(best.id if best.half_wins else None)
        else:
            self.count_game(found[0], found[1], most_games, tie)

    def count_game(self, own: RoundResult, theirs: RoundResult, most_games: int, tie: str) -> None:
        self.games += 1
        self.lead += (own.half_wins - theirs.half_wins) // 2
        self.spread += own.spread - theirs.spread  # Both sides' spread, so twice the margin.
        self.is_contested |= bool(own.half_wins or theirs.half_wins)
        left = max(most_games - self.games, 0)
        if abs(self.lead) > left:
            self.end(own.id if self.lead > 0 else theirs.id)
        elif not left and not self.is_contested:
            self.end(None)
        elif not left and tie == "spread" and self.spread:
            self.end(own.id if self.spread > 0 else theirs.id, "spread")
        elif not left and tie != "extra":
            self.end(own.id, "seed")


class Knockout:
    """Give it each round's results in turn."""

    def __init__(self, roster: Sequence[int], *, third_place: bool = False) -> None:
        self.third_place = third_place
        self.third: Match | None = None  # The one game between the losing semi-finalists.
        self.rule = MatchRule()  # That of the round in which the present stage began.
        self.seeding = {player: seed for seed, player in enumerate(roster, 1)}
        self.stage = 1
        self.rounds_in_stage = 0
        self.stage_of = dict.fromkeys(roster, 1)
        # Those who went on to a later stage, although a corrected result now says that they did not win.
        self.kept: list[int] = []
        self.seat([roster[seed - 1] if seed <= len(roster) else None for seed in bracket(len(roster))])

    def seat(self, slots: list[int | None]) -> None:
        self.slots = slots
        self.matches = [
            Match(tuple(sorted((player for player in pair if player is not None), key=self.seeding.__getitem__)))
            for pair in zip(slots[::2], slots[1::2], strict=True)
        ]

    @property
    def open_matches(self) -> list[Match]:
        return [match for match in self.matches if not match.is_over]

    @property
    def is_decided(self) -> bool:
        return len(self.matches) == 1 and self.matches[0].is_over

    @property
    def out(self) -> set[int]:
        """Those who have no more to play. Whoever loses a semi-final may still play for third place."""
        plays_on = self.third_place and len(self.matches) == 2
        still_in = {
            player
            for match in self.matches
            for player in match.players
            if not match.is_over or player == match.winner or plays_on
        }
        return self.seeding.keys() - still_in

    def play(self, round_: Iterable[RoundResult], rule: MatchRule, for_third: Sequence[int] = ()) -> None:
        """`for_third` is as the round was paired, since a correction may have changed who lost a semi-final."""
        results = {result.id: result for result in round_ if result.id in self.seeding}
        aside = {player: results.pop(player) for player in for_third if player in results}
        games = [
            (result.id, result.opponent)
            for result in results.values()
            if result.opponent and self.seeding[result.id] < self.seeding.get(result.opponent, 0)
        ]
        placed = set(results)
        if self.rounds_in_stage and len(self.matches) > 1 and (for_third or self.begins_stage(games, placed)):
            self.advance(placed)
        if not self.rounds_in_stage:
            self.rule = rule
            self.seat_as_played(games)
        self.rounds_in_stage += 1
        for match in self.open_matches:
            match.count(results, *self.rule)
        if for_third and (self.third is None or self.third.players != tuple(for_third)):
            self.third = Match(tuple(for_third))
        if self.third and not self.third.is_over:
            self.third.count(aside, 1, self.rule.tie)

    def begins_stage(self, games: Collection[tuple[int, int]], placed: set[int]) -> bool:
        """Go by who met, since a correction can make a match look longer or shorter than it was."""
        if games:
            return {match.players for match in self.matches}.isdisjoint(games)
        waited_for = {player for match in self.open_matches for player in match.players}
        return not waited_for or (bool(placed) and placed.isdisjoint(waited_for))

    def advance(self, placed: Collection[int] = ()) -> None:
        """Whoever of a match was placed in the next stage went through, whatever its results say now."""
        for match in self.matches:
            went_on = [player for player in match.players if player in placed]
            if went_on and match.winner not in went_on:
                match.end(went_on[0])
                self.kept.append(went_on[0])
        if self.third_place and len(self.matches) == 2:
            beaten = [one for match in self.matches if match.winner for one in match.players if one != match.winner]
            self.third = Match(tuple(sorted(beaten, key=self.seeding.__getitem__))) if len(beaten) == 2 else None
        self.stage, self.rounds_in_stage = self.stage + 1, 0
        self.seat([match.winner for match in self.matches])
        self.stage_of |= {slot: self.stage for slot in self.slots if slot is not None}

    def seat_as_played(self, games: Iterable[tuple[int, int]]) -> None:
        """If two met who were not drawn together, the lower seed changes places with the one who was."""
        slots = list(self.slots)
        at = {player: slot for slot, player in enumerate(slots)}
        for upper, lower in games:
            if upper in at and lower in at:
                beside, left = at[upper] ^ 1, at[lower]
                slots[beside], slots[left] = lower, slots[beside]
                at[slots[left]], at[lower] = left, beside
        self.seat(slots)

    def reached(self, withdrawn: Collection[int] = ()) -> dict[int, int]:
        """More is further: two for each stage, and one more for being still in."""
        reached = {player: 2 * stage for player, stage in self.stage_of.items()}
        for match in self.matches:
            if match.winner is not None:
                reached[match.winner] += 2 + (match.winner not in withdrawn)
            elif not match.is_over:
                reached |= {player: reached[player] + 1 for player in match.players if player not in withdrawn}
        if self.third and self.third.winner is not None:
            reached[self.third.winner] += 1
        return reached

    def next_matches(self, present: Collection[int]) -> list[Match]:
        """Move on to the matches that somebody is there for. There are none once the final is decided."""
        while not (due := [match for match in self.open_matches if any(one in present for one in match.players)]):
            if len(self.matches) == 1:
                break
            self.advance()
        if self.third and not self.third.is_over and any(one in present for one in self.third.players):
            due.append(self.third)
        return due


def knockout_before(situation: Situation) -> Knockout:
    knockout = Knockout(roster_of(situation), third_place=situation.third_place)
    rules = situation.earlier_rules or itertools.repeat(MatchRule(situation.match_games, situation.match_tie))
    for_third = situation.earlier_for_third or itertools.repeat(())
    for played in zip(situation.results, rules, for_third, strict=False):
        knockout.play(*played)
    return knockout


def elimination(situation: Situation) -> Draw:
    """Whoever is out, or is waiting for the other matches to end, does not play."""
    knockout = knockout_before(situation)
    present = {player.id for player in situation.players}
    draw = Draw()
    for match in knockout.next_matches(present):
        one, *rest = (player for player in match.players if player in present)
        if rest:
            stage = {"left": 2 * len(knockout.matches), "game": match.games + 1}
            why: Clause = ("third_place", {}) if match is knockout.third else ("knockout", stage)
            draw.add(*((rest[0], one) if match.games % 2 else (one, rest[0])), why)
        else:
            draw.add(one, None, ("walkover", {}))
    return draw
