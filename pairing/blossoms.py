"""Edmonds' blossom algorithm on a sparse graph.

It is written here because the libraries keep their dual prices to themselves, and those prices are what proves that a
matching found among a few likely pairs is the cheapest of all.
"""

import math
from collections.abc import Iterator
from heapq import heappop, heappush

OUTER, INNER, APART = 1, -1, 0  # Also the rate at which a price moves during a search.
NOBODY = -1
Link = tuple[int, int]


class Blossom:
    """One vertex, or an odd ring of blossoms. `links[i]` joins `ring[i]` to the next, and the odd ones are matched."""

    __slots__ = ("base", "entry", "links", "parent", "price", "ring", "side", "vertices")

    def __init__(self, base: int, vertices: list[int], ring: list["Blossom"], links: list[Link]) -> None:
        self.base, self.vertices, self.ring, self.links = base, vertices, ring, links
        self.parent: Blossom | None = None
        self.price, self.side = 0, APART
        self.entry: Link = (NOBODY, NOBODY)  # The edge by which the search reached an inner blossom.


class Matcher:
    """`edges[v]` lists (neighbour, cost). Costs must be even, and the graph must hold a perfect matching.

    A vertex's price includes those of the blossoms around it. During a search a price is stored as it would have been
    at time 0, so that the passing of time costs nothing.
    """

    def __init__(self, edges: list[list[tuple[int, int]]]) -> None:
        self.edges = edges
        self.mate = [NOBODY] * len(edges)
        self.sides = [APART] * len(edges)
        self.prices = [min(cost for _, cost in own) // 2 for own in edges]
        self.singles = [Blossom(vertex, [vertex], [], []) for vertex in range(len(edges))]
        self.top = list(self.singles)
        self.now = 0
        self.events: list[tuple[int, int, int, int]] = []
        self.tree: list[Blossom] = []
        self.finish: tuple[float, int, int] = (math.inf, NOBODY, NOBODY)  # The soonest edge to an unmatched vertex.

    def solve(self) -> list[int]:
        for root in range(len(self.edges)):
            if self.mate[root] == NOBODY:
                self.search(root)
        return self.mate

    def rings(self) -> Iterator[Blossom]:
        waiting = list(dict.fromkeys(self.top))
        while waiting:
            blossom = waiting.pop()
            if blossom.ring:
                waiting += blossom.ring
                yield blossom

    def search(self, root: int) -> None:
        """Grow an alternating tree from the root until it reaches another unmatched vertex."""
        self.now, self.events, self.tree, self.finish = 0, [], [], (math.inf, NOBODY, NOBODY)
        events, top, sides, prices = self.events, self.top, self.sides, self.prices
        self.label(top[root], OUTER)
        self.scan([root])
        while events and events[0][0] < self.finish[0]:
            self.now, near, far, cost = heappop(events)
            if near == NOBODY:
                if self.tree[far].side == INNER:
                    self.expand(self.tree[far])
            elif top[near] is not top[far] and cost - prices[near] - prices[far] == self.now * (1 + sides[far]):
                if sides[far] == OUTER:
                    self.shrink(near, far)
                elif sides[far] == APART:
                    self.grow(near, far)
        time, near, far = self.finish
        self.now = int(time)
        self.augment(near, far)
        for blossom in self.tree:
            if blossom.side != APART:
                self.move(blossom, APART)

    def move(self, blossom: Blossom, side: int) -> None:
        change = (blossom.side - side) * self.now
        blossom.price += change
        blossom.side = side
        prices, sides = self.prices, self.sides
        for vertex in blossom.vertices:
            prices[vertex] += change
            sides[vertex] = side

    def label(self, blossom: Blossom, side: int) -> None:
        self.move(blossom, side)
        if side == INNER and blossom.ring:  # It opens when its price has fallen to nothing.
            heappush(self.events, (blossom.price, NOBODY, len(self.tree), 0))
        self.tree.append(blossom)

    def scan(self, vertices: list[int]) -> None:
        """Note when each edge from these outer vertices will become tight."""
        events, top, sides, prices, mate = self.events, self.top, self.sides, self.prices, self.mate
        horizon = self.finish[0]
        for near in vertices:
            own, price = top[near], prices[near]
            for far, cost in self.edges[near]:
                side = sides[far]
                if side == APART:
                    time = cost - price - prices[far]
                    if time < horizon:
                        if mate[far] == NOBODY:
                            horizon, self.finish = time, (time, near, far)
                        else:
                            heappush(events, (time, near, far, cost))
                elif side == OUTER and top[far] is not own:
                    time = (cost - price - prices[far]) >> 1
                    if time < horizon:
                        heappush(events, (time, near, far, cost))

    def grow(self, near: int, far: int) -> None:
        inner = self.top[far]
        outer = self.top[self.mate[inner.base]]
        inner.entry = near, far
        self.label(inner, INNER)
        self.label(outer, OUTER)
        self.scan(outer.vertices)

    def way_up(self, blossom: Blossom) -> Link:
        return (blossom.base, self.mate[blossom.base]) if blossom.side == OUTER else blossom.entry[::-1]

    def shrink(self, near: int, far: int) -> None:
        """An edge has closed an odd ring in the tree: make it one outer blossom."""
        down, up = [self.top[near]], [self.top[far]]
        seen = {*down, *up}
        stem = None
        while stem is None:
            for path in (down, up):
                if (above := self.way_up(path[-1])[1]) != NOBODY:
                    path.append(self.top[above])
                    if path[-1] in seen:
                        stem = path[-1]
                        break
                    seen.add(path[-1])
        down, up = down[: down.index(stem)][::-1], up[: up.index(stem)]
        links = [*(self.way_up(end)[::-1] for end in down), (near, far), *map(self.way_up, up)]
        blossom = Blossom(stem.base, [], [stem, *down, *up], links)
        turned: list[int] = []
        for member in blossom.ring:
            if member.side == INNER:
                self.move(member, OUTER)
                turned += member.vertices
            member.price += self.now
            member.side, member.parent = APART, blossom
            blossom.vertices += member.vertices
        top = self.top
        for vertex in blossom.vertices:
            top[vertex] = blossom
        blossom.side, blossom.price = OUTER, -self.now
        self.tree.append(blossom)
        self.scan(turned)

    def expand(self, blossom: Blossom) -> None:
        """Open an inner blossom. The even way round its ring stays in the tree, and the rest leaves it."""
        self.move(blossom, APART)
        ring, top, prices, sides = blossom.ring, self.top, self.prices, self.sides
        for member in ring:
            member.parent = None
            for vertex in member.vertices:
                top[vertex] = member
        at = ring.index(top[blossom.entry[1]])
        steps = blossom.links[at:] if at % 2 else [link[::-1] for link in reversed(blossom.links[:at])]
        for count, link in enumerate([blossom.entry, *steps]):
            top[link[1]].entry = link
            self.label(top[link[1]], OUTER if count % 2 else INNER)
        for member in ring:
            if member.side == OUTER:
                self.scan(member.vertices)
            elif member.side == APART:
                for far in member.vertices:
                    for near, cost in self.edges[far]:
                        if sides[near] == OUTER:
                            heappush(self.events, (cost - prices[near] - prices[far], near, far, cost))

    def augment(self, near: int, far: int) -> None:
        while True:
            outer = self.top[near]
            above = self.mate[outer.base]
            self.rebase(outer, near)
            self.mate[near], self.mate[far] = far, near
            if above == NOBODY:
                return
            near, far = self.top[above].entry
            self.rebase(self.top[above], far)

    def rebase(self, blossom: Blossom, vertex: int) -> None:
        """Rematch a blossom's inside, so that this vertex is the one left to be matched outside it."""
        waiting = [(blossom, vertex)]
        while waiting:
            blossom, vertex = waiting.pop()
            if blossom.base == vertex:
                continue
            member = self.singles[vertex]
            while member is not blossom and member.parent:
                around = member.parent
                ring, links = around.ring, around.links
                at = ring.index(member)
                for index in range(at + 1, len(ring), 2) if at % 2 else range(0, at, 2):
                    one, other = links[index]
                    self.mate[one], self.mate[other] = other, one
                    waiting += [(ring[index], one), (ring[(index + 1) % len(ring)], other)]
                around.ring, around.links, around.base = ring[at:] + ring[:at], links[at:] + links[:at], vertex
                member = around
