"""Pairing against other solvers, side by side: `python -m benchmarks.pairing`. It takes two minutes.

Fields are invented, and have played ten rounds of Swiss. Times are of the processor, so that other work on the machine
matters less. The other solvers are handed finished costs; ours includes working them out, and the explanations.
"""

import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.measuring import report, scratch_site
from pairing.choosing import Unpaired
from pairing.contenders import simulation_of
from pairing.costs import swiss_costs
from pairing.field import Situation
from pairing.matching import Matrix, tiered
from pairing.methods import pair
from pairing.simulation import WIDEST_MARGIN, Simulation, margins, seating
from tests.pairing.fields import all_pairs, played, total, weighted_edges

SEEDS = (1, 2, 3, 4, 5)
PLACES = 5


def timed(work: Callable[..., Any], *arguments: Any, repeats: int = 3) -> tuple[float, Any]:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work(*arguments)
        times.append(time.process_time() - start)
    return statistics.median(times), result


def in_turns(*works: Callable[[], Any], turns: int = 7) -> list[float]:
    """Each one's median time. They take turns, since a shared machine's speed drifts."""
    times = [[timed(work, repeats=1)[0] for work in works] for _ in range(turns)]
    return [statistics.median(samples) for samples in zip(*times, strict=True)]


def costs_of(situation: Situation) -> Matrix:
    return tiered(*swiss_costs(Unpaired.of(situation)).aims)


def by_networkx(costs: Matrix) -> Any:
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(weighted_edges(costs))
    return networkx.max_weight_matching(graph, maxcardinality=True)


def race(situations: list[Situation], rival: Callable[[Matrix], Any]) -> tuple[float, float]:
    """Our mean time and the rival's."""
    ours, theirs = [], []
    for situation in situations:
        costs, rank = costs_of(situation), {player.id: at for at, player in enumerate(situation.field)}
        (own, draw), (other, pairs) = timed(pair, situation), timed(rival, costs, repeats=1)
        if total(costs, [(rank[first], rank[second]) for first, second in draw.games]) != total(costs, pairs):
            raise SystemExit("The total costs differ")
        ours.append(own)
        theirs.append(other)
    own, other = statistics.mean(ours), statistics.mean(theirs)
    print(f"     {len(situations[0].field):,} players: {own:.3f} s against {other:.2f} s, at the same total cost")
    return own, other


def plain_loop(simulation: Simulation, runs: int) -> list[list[int]]:
    """The same simulation, as one would write it without NumPy."""
    size, dice = len(simulation.players), random.Random(1)
    table = [max(-WIDEST_MARGIN, min(margin, WIDEST_MARGIN)) for margin in margins().tolist()]
    seatings = [seating(size, factor, 0) for factor in simulation.factors()]
    games = [list(zip(seats[: size // 2], seats[size // 2 :], strict=True)) for seats in seatings]
    counts = [[0] * PLACES for _ in range(size)]
    for _ in range(runs):
        rows = [[-player.half_wins, -player.spread, rank] for rank, player in enumerate(simulation.players)]
        for round_ in games:
            for upper, lower in round_:
                margin, one, other = dice.choice(table), rows[upper], rows[lower]
                won = 2 if margin > 0 else 0 if margin < 0 else 1
                one[0] -= won
                one[1] -= margin
                other[0] -= 2 - won
                other[1] += margin
            rows.sort()
        for place in range(PLACES):
            counts[rows[place][2]][place] += 1
    return counts


def simulating() -> list[bool]:
    situation = replace(
        played(100, 10), method="contender", rounds=15, bands=tuple(range(1, PLACES + 1)), control_loss=True
    )
    simulation = simulation_of(situation)
    fast, plain, whole = in_turns(
        lambda: simulation.tally(100_000, PLACES), lambda: plain_loop(simulation, 2000), lambda: pair(situation)
    )
    fast, plain = fast / 100_000, plain / 2000
    print(f"     {1 / fast:,.0f} simulations a second against {1 / plain:,.0f}; a contender round takes {whole:.2f} s")
    return [
        report("simulation, times the rate of plain Python", plain / fast, at_least=20),
        report("a contender round, in simulations", whole / fast, at_most=400_000),
    ]


def whole_job(size: int) -> tuple[float, int]:
    """The time from request to stored draft of round 11, and its queries, with each bulk write counted once."""
    from django.db import connection, reset_queries, transaction
    from django.test.utils import CaptureQueriesContext

    from clubs.services.accounts import appoint_director
    from games.models import Seat
    from tests.events import Event
    from tournaments.models import Round

    director, club = appoint_director(username=f"director{size}", password=None, slug=f"club{size}")
    event, dice = Event(director, club, size, rounds=15), random.Random(size)
    for number in range(1, 11):
        event.open(number)
        # Straight into the seats, since 5,000 results through the service would take longer than all the rest.
        scores = {pairing.game_id: dice.sample(range(280, 520), 2) for pairing in event.pairings(number)}
        with transaction.atomic():
            for pk, game, position in Seat.objects.filter(game__in=scores).values_list("pk", "game", "position"):
                own, other = scores[game][position], scores[game][1 - position]
                Seat.objects.filter(pk=pk).update(score=own, place=1 + (own < other))
        event.division.rounds.filter(number=number).update(state=Round.State.CLOSED)
    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        event.pair(11)
    statements = [query["sql"] for query in queries]
    batches = sum(statement.startswith('INSERT INTO "tournaments_pairing"') for statement in statements)
    return timed(event.pair, 11)[0], len(statements) - batches + 1


def main() -> int:
    if sys.argv[1:] == ["--memory"]:
        played(2000, 11)
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
        return 0
    # First, as a child's peak starts from its parent's.
    peak = float(subprocess.check_output([sys.executable, "-m", "benchmarks.pairing", "--memory"]))
    thousands = [played(1000, 10, seed) for seed in SEEDS]
    thousand, rival = race(thousands, all_pairs)
    held = [report("1,000 players, times faster than rustworkx", rival / thousand, at_least=5)]
    ours, theirs = race([played(300, 10, seed) for seed in SEEDS[:2]], by_networkx)
    held.append(report("300 players, times faster than networkx", theirs / ours, at_least=20))
    fields = zip(thousands, (played(2000, 10, seed) for seed in SEEDS), strict=True)
    sizes = [in_turns(partial(pair, smaller), partial(pair, larger), turns=3) for smaller, larger in fields]
    thousand, largest = map(statistics.mean, zip(*sizes, strict=True))
    held.append(report(f"2,000 players ({largest:.2f} s), times the time for 1,000", largest / thousand, at_most=6))
    held += [report("2,000 players, peak MB", peak, at_most=500), *simulating()]
    with scratch_site():
        (_, few), (job, many) = whole_job(30), whole_job(1000)
    held.append(report(f"the whole job for 1,000 ({job:.2f} s), against rustworkx alone", job / rival, at_most=1))
    held.append(report("its queries, against those for 30 players", many, at_most=few))
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
