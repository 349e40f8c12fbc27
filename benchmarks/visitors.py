"""What visitors and players' links cost the desk: `python -m benchmarks.visitors`.

It asks once for every route that needs no account, on an invented site with a large event, and gives the dearest in
processor time. Then a real server takes results while ten visitors keep asking for the dearest of all.
"""

import itertools
import json
import os
import random
import statistics
import sys
import threading
import time
from pathlib import Path

from benchmarks.measuring import report, scratch_site

PLAYERS, ROUNDS, VISITORS, RESULTS = 1000, 30, 10, 30
SHOWN = 6


def add_played_rounds(event, numbers):
    """Written in bulk and paired by lot, as the services would take minutes."""
    from django.db.models import F

    from games.models import Seat
    from tournaments.models import Pairing
    from tournaments.rounds.services.publishing import give_games

    dice, entrants = random.Random(1), list(event.division.entrants.all())
    for number in numbers:
        round_, _is_new = event.division.rounds.update_or_create(number=number, defaults={"method": "random"})
        dice.shuffle(entrants)
        pairings = [
            Pairing(round=round_, table=table, first=first, second=second)
            for table, (first, second) in enumerate(zip(entrants[::2], entrants[1::2], strict=True), 1)
        ]
        give_games(event.tournament, event.division, pairings)
        Pairing.objects.bulk_create(pairings)
        seats = Seat.objects.filter(game__pairing__round=round_)
        seats.update(score=400 - 50 * F("position"), place=1 + F("position"))
        event.division.rounds.filter(number=number).update(state="closed")


def costs_of_routes(world):
    """Each route's processor time, address, and whether the limit on visitors holds for it. The dearest is first."""
    from django.test import Client

    from tests.tilehall.routes import ACCESS, ANYONE, LINK, every_route
    from tilehall.serving.visitors import needs_a_place

    costs = []
    for name, arguments, _view in every_route():
        if ACCESS[name][0] in (ANYONE, LINK) and name != "welcome":
            url = world.url(name, arguments)
            Client().get(url)  # The first request compiles templates.
            start = time.process_time()
            answer = Client().get(url)
            costs.append((time.process_time() - start, name, url, needs_a_place(answer.wsgi_request)))
    return sorted(costs, reverse=True)


def result_times(site, pairing):
    players = [str(pairing.first.player_id), str(pairing.second.player_id)]
    times = []
    for _result in range(RESULTS):
        revision = site.query(f"select revision from games_game where id = {pairing.game_id}")[0][0]
        scores = dict(zip(players, [400 + revision, 300], strict=True))
        body = {"scores": scores, "revision": revision, "reason": "Slip"}
        start = time.perf_counter()
        site.api("PUT", f"pairings/{pairing.pk}/result/", body)
        times.append(time.perf_counter() - start)
        time.sleep(0.1)
    return times


def beside_visitors(site, url, work):
    """Each visitor has an address of their own for the page, so that no kept copy serves it."""
    from copy import copy

    visitor, is_over, numbers = copy(site), threading.Event(), itertools.count()
    visitor.token = None

    def keep_asking():
        while not is_over.is_set():
            if visitor.fetch(f"{url}?{next(numbers)}")[0] == 429:
                is_over.wait(2)  # As a browser does.

    threads = [threading.Thread(target=keep_asking) for _ in range(VISITORS)]
    for thread in threads:
        thread.start()
    try:
        return work()
    finally:
        is_over.set()
        for thread in threads:
            thread.join()


def main():
    from clubs.services.accounts import appoint_director, issue_token
    from tests.harness.site import Site
    from tests.tilehall.world import World

    director, club = appoint_director(username="director", password=None, slug="lantern")
    world = World(director, club, PLAYERS)
    add_played_rounds(world.event, range(3, ROUNDS + 1))
    costs = costs_of_routes(world)
    print(json.dumps({name: round(1000 * cost) for cost, name, _url, is_limited in costs[:SHOWN] if is_limited}))
    cost, name = next((cost, name) for cost, name, _url, is_limited in costs if not is_limited)
    holds = [report(f"milliseconds for the dearest route with no limit, {name}", 1000 * cost, at_most=200)]

    data = os.environ["TILEHALL_DATA"]
    with Site(Path(data) / "server", TILEHALL_DATA=data) as site:
        site.token, pairing = issue_token(user=director, name="benchmark"), world.event.pairings(2)[1]
        site.fetch(costs[0][2])  # A new process compiles its templates for the first page.
        idle = result_times(site, pairing)
        busy = beside_visitors(site, costs[0][2], lambda: result_times(site, pairing))
    print(f"A result: {statistics.median(idle):.3f} s idle, and {statistics.median(busy):.3f} s beside {costs[0][1]}")
    holds.append(report("seconds for the slowest result beside the visitors", max(busy), at_most=1))
    return 0 if all(holds) else 1


if __name__ == "__main__":
    with scratch_site():
        sys.exit(main())
