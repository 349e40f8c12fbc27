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

    def __init__(self, players: Sequence[Contestant], seedings: Matrix, seed: int) -> None:
        """Each row of `seedings` holds the players' positions in `players`, the best seed first."""
        self.players = players
        self.nobody = len(players)
        self.seedings = np.pad(seedings, ((0, 0), (0, 1)), constant_values=self.nobody)
        self.seeds = self.seedings.argsort(axis=1)
        self.rows = np.arange(len(seedings))[:, None]
        self.strengths = np.array([*strengths_of(players), 0])
        self.generator = np.random.PCG64(abs(seed))
        self.stages = np.zeros(self.seeds.shape, np.int32)
        self.half_wins = self.in_every_run([player.half_wins - player.credit for player in players] + [0])
        self.spreads = self.in_every_run([player.spread for player in players] + [0])

    def in_every_run(self, values: Sequence[int]) -> Matrix:
        return np.tile(np.array(values, np.int32), (len(self.rows), 1))

    def from_the_start(self, rules: Sequence[MatchRule]) -> Matrix:
        """The order at the end of each run. There is a rule for each stage."""
        slots = self.seedings[:, [min(seed - 1, self.nobody) for seed in bracket(self.nobody)]]
        return self.play_out(slots, rules)

    def from_where_it_stands(self, knockout: Knockout, rules: Sequence[MatchRule]) -> Matrix:
        """The same for a bracket that has begun, with a rule for each stage after its present one."""
        position = {player.id: at for at, player in enumerate(self.players)}
        self.stages += self.in_every_run([knockout.stage_of.get(player.id, 0) for player in self.players] + [0])
        slots = []
        for match in knockout.matches:
            still_in = (match.winner,) if match.is_over else match.players
            present = [position[player] for player in still_in if player in position]
            slots += [*present, self.nobody, self.nobody][:2]
        return self.play_out(self.play_stage(self.in_every_run(slots), knockout.rule, knockout.matches), rules)

    def play_out(self, slots: Matrix, rules: Sequence[MatchRule]) -> Matrix:
        stages = iter(rules)
        while slots.shape[1] > 1:
            slots = self.play_stage(slots, next(stages), [Match(())])
        keys = (self.seeds, -self.spreads, -self.half_wins, -self.stages)
        return np.lexsort([key[:, : self.nobody] for key in keys], axis=1)

    def play_stage(self, slots: Matrix, rule: MatchRule, so_far: Sequence[Match]) -> Matrix:
        """Return the winners. `so_far` has each match's score, which is told from its first slot's side."""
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
        self.stages[self.rows, winners] += 1
        return winners

    def play_game(self, one: Matrix, other: Matrix, is_played: Matrix) -> Matrix:
        lots = (self.generator.random_raw(one.shape) & np.uint64(0xFFFF)).astype(np.intp)
        margin: Matrix = (margins().take(lots) + self.strengths[one] - self.strengths[other]) * is_played
        for side, gain in ((one, margin), (other, -margin)):
            self.half_wins[self.rows, side] += (1 + np.sign(gain)) * is_played
            self.spreads[self.rows, side] += gain
        return margin
