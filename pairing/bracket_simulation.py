"""Playing out the rest of a bracket many times."""

from collections.abc import Sequence

import numpy as np

from pairing.elimination import Knockout, Match, bracket
from pairing.field import Contestant, MatchRule
from pairing.matching import Matrix
from pairing.simulation import margins, strengths_of

MOST_CELLS = 2_000_000  # Runs times players, all of which are held at once.


class BracketRuns:
    """A row for each run and a column for each player, with one column more that stands for an empty slot."""

    def __init__(
        self, players: Sequence[Contestant], seedings: Matrix, seed: int, *, third_place: bool = False
    ) -> None:
        """Each row of `seedings` holds the players' positions in `players`, the best seed first."""
        self.players = players
        self.nobody = len(players)
        self.seedings = np.pad(seedings, ((0, 0), (0, 1)), constant_values=self.nobody)
        self.seeds = self.seedings.argsort(axis=1)
        self.rows = np.arange(len(seedings))[:, None]
        self.strengths = np.array([*strengths_of(players), 0])
        self.generator = np.random.PCG64(abs(seed))
        self.stages = np.zeros(self.seeds.shape, np.int32)
        self.third_place = third_place
        self.is_third = np.zeros_like(self.stages)
        self.half_wins = self.in_every_run([player.half_wins - player.credit for player in players] + [0])
        self.spreads = self.in_every_run([player.spread for player in players] + [0])

    def in_every_run(self, values: Sequence[int]) -> Matrix:
        return np.tile(np.array(values, np.int32), (len(self.rows), 1))

    def from_the_start(self, rules: Sequence[MatchRule], size: int | None = None) -> Matrix:
        """The order at the end of each run. There is a rule for each stage. With `size`, only so many qualify."""
        size = min(size or self.nobody, self.nobody)
        slots = self.seedings[:, [seed - 1 if seed <= size else self.nobody for seed in bracket(size)]]
        self.stages[self.rows, slots] += 1
        return self.play_out(slots, rules)

    def from_where_it_stands(self, knockout: Knockout, rules: Sequence[MatchRule]) -> Matrix:
        """The same for a bracket that has begun, with a rule for each stage after its present one."""
        position = {player.id: at for at, player in enumerate(self.players)}
        self.stages += self.in_every_run([knockout.stage_of.get(player.id, 0) for player in self.players] + [0])

        def seats_of(match: Match) -> list[int]:
            still_in = (match.winner,) if match.is_over else match.players
            present = [position[player] for player in still_in if player in position]
            return [*present, self.nobody, self.nobody][:2]

        if knockout.third:
            self.play_for_third(self.in_every_run(seats_of(knockout.third)))
        slots = [seat for match in knockout.matches for seat in seats_of(match)]
        return self.play_out(self.play_stage(self.in_every_run(slots), knockout.rule, knockout.matches), rules)

    def play_out(self, slots: Matrix, rules: Sequence[MatchRule]) -> Matrix:
        stages = iter(rules)
        while slots.shape[1] > 1:
            slots = self.play_stage(slots, next(stages), [Match(())])
        keys = (self.seeds, -self.spreads, -self.half_wins, -self.is_third, -self.stages)
        return np.lexsort([key[:, : self.nobody] for key in keys], axis=1)

    def play_for_third(self, slots: Matrix) -> None:
        self.is_third[self.rows, self.winners_of(slots, MatchRule(), [Match(())])] = 1

    def play_stage(self, slots: Matrix, rule: MatchRule, so_far: Sequence[Match]) -> Matrix:
        winners = self.winners_of(slots, rule, so_far)
        self.stages[self.rows, winners] += 1
        if self.third_place and winners.shape[1] == 2:
            self.play_for_third(slots[:, ::2] + slots[:, 1::2] - winners)
        return winners

    def winners_of(self, slots: Matrix, rule: MatchRule, so_far: Sequence[Match]) -> Matrix:
        """`so_far` has each match's score, which is told from its first slot's side."""
        one, other = slots[:, ::2], slots[:, 1::2]
        games = np.array([match.games for match in so_far]) + np.zeros_like(one)
        lead = np.array([match.lead for match in so_far]) + np.zeros_like(one)
        spread = np.array([match.spread for match in so_far]) + np.zeros_like(one)
        is_contested = (one != self.nobody) & (other != self.nobody)
        while True:
            left = np.maximum(rule.games - games, 0)
            goes_on = is_contested & (np.abs(lead) <= left) & ((left > 0) | (rule.tie == "extra"))
            if not goes_on.any():
                break
            margin = self.play_game(one, other, goes_on)
            games += goes_on
            lead += np.sign(margin)
            spread += 2 * margin
        if rule.tie == "spread":
            lead = np.where(lead, lead, spread)
        lead = np.where(lead, lead, self.seeds[self.rows, other] - self.seeds[self.rows, one])
        winners: Matrix = np.where(is_contested, np.where(lead > 0, one, other), np.minimum(one, other))
        return winners

    def play_game(self, one: Matrix, other: Matrix, is_played: Matrix) -> Matrix:
        lots = (self.generator.random_raw(one.shape) & np.uint64(0xFFFF)).astype(np.intp)
        margin: Matrix = (margins().take(lots) + self.strengths[one] - self.strengths[other]) * is_played
        for side, gain in ((one, margin), (other, -margin)):
            self.half_wins[self.rows, side] += (1 + np.sign(gain)) * is_played
            self.spreads[self.rows, side] += gain
        return margin
