import random
from collections import Counter
from dataclasses import replace

import pytest

from games.gcg.guessing import check
from games.gcg.recording import record_of
from games.gcg.writing import write
from games.rules.ending import tally
from games.rules.game import replay
from games.rules.presets import CLASSIC, PRESETS
from games.rules.tile_sets import TILE_SETS
from tests.games.playing import Dealer

RULES = PRESETS | {name: replace(CLASSIC, tile_set=TILE_SETS[name]) for name in ("spanish", "catalan", "norwegian")}


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("name", RULES)
def test_random_legal_games(name, seats):
    rules, endings = RULES[name], set()
    for seed in range(10):
        dealer = Dealer(rules, seats, random.Random(f"{name} {seats} {seed}"))
        state, table = dealer.state, dealer.state.table
        while dealer.step():
            held = Counter(dealer.bag) + Counter(tile for rack in dealer.racks for tile in rack)
            on_board = Counter(rules.tile_set.faces[tile] for tile in table.board.cells if tile)
            assert +Counter(table.unseen) == held
            assert held + on_board == +Counter(rules.tile_set.counts)
            assert (table.bag, table.held) == (len(dealer.bag), [len(rack) for rack in dealer.racks])
        closed = tally(state)
        endings.add(state.ending)
        assert 1 in closed.places
        assert all(sorted(rack) == sorted(dealer.racks[seat]) for seat, rack in state.leftovers()[0].items())
        assert closed.totals == [sum(turn.score for turn in closed.turns if turn.seat == seat) for seat in range(seats)]

        again = replay(rules, seats, 0, state.entries)
        assert (tally(again), again.table.board.cells, again.entries) == (closed, table.board.cells, state.entries)

        record = record_of(["Ada Q", "Ben", "Ben", "Çağrı"][:seats], closed.turns)
        read = check(write(record, rules))
        assert (read.record.events, read.totals, read.discrepancies) == (record.events, closed.totals, [])
    assert "out" in endings
