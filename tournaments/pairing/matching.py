"""The one engine: an exact minimum-cost perfect matching."""

import itertools
from collections.abc import Callable

import rustworkx


def cheapest_pairs(size: int, cost: Callable[[int, int], int]) -> list[tuple[int, int]]:
    """Pair 0..size-1, an even number, at the least total cost. `cost(i, j)` is asked for i < j."""
    edges = [(i, j, cost(i, j)) for i, j in itertools.combinations(range(size), 2)]
    ceiling = max((each for _, _, each in edges), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(i, j, ceiling - each) for i, j, each in edges])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)  # The solver's order varies from run to run.
