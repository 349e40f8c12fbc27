"""Replays and look-ups: `python -m benchmarks.ratings HISTORY.csv [--postgres]`. It takes a few minutes."""

import gc
import random
import resource
import sys
import threading
import time
from argparse import ArgumentParser
from collections import defaultdict
from datetime import date
from functools import partial
from pathlib import Path
from statistics import fmean, median

import tilehall  # noqa: F401 (it sets numpy up)
from benchmarks.measuring import report, scratch_site, seconds
from ratings.systems.catalogue import DEFAULT, SYSTEMS
from ratings.systems.interface import RatedEvent, RatedGame
from tournaments.formats.history import read_history

SYLLABLES = [start + end for start in "bcdfghjklmnprstvwz" for end in ("a", "e", "i", "o", "u", "an", "er", "il")]


class Loader:
    """Stores events as rated games, around the services, which would take an hour for a million."""

    def __init__(self, slug):
        from clubs.services.accounts import appoint_director

        self.director, self.club = appoint_director(username=slug, password=None, slug=slug)
        self.dice = random.Random(slug)

    def add_players(self, count):
        from clubs.services.players import add_players

        def word(length):
            return "".join(self.dice.choices(SYLLABLES, k=length)).title()

        return add_players(actor=self.director, club=self.club, names=[f"{word(2)} {word(3)}" for _ in range(count)])

    def add_events(self, events, ids, days_later=0):
        from django.db import connection, transaction

        from games.models import Game, Seat
        from games.services.games import freeze_rules
        from ratings.services.periods import EventPeriod, rate_periods
        from ratings.services.rows import insert

        def rows_like(model, changing, rows):
            fields = [field for field in model._meta.concrete_fields if field.column not in (*changing, "id")]
            fixed = [field.get_db_prep_save(getattr(model, field.attname), connection) for field in fields]
            insert(type(model), [*changing, *(field.column for field in fields)], [(*row, *fixed) for row in rows])

        last = Game.objects.order_by("pk").values_list("pk", flat=True).last() or 0
        games, seats, periods = [], [], []
        for event in events:
            day, handed = date.fromordinal(int(event.day) + days_later), []
            for game in event.games:
                last += 1
                games.append((last, day.isoformat()))
                seats.append((last, 0, ids[game.first], game.score1, 1 + (game.result == 0)))
                seats.append((last, 1, ids[game.second], game.score2, 1 + (game.result == 1)))
                handed.append((last, 0, game.round))
            periods.append(EventPeriod(f"benchmark:{last}", "Invented Open", "/", day, handed))
        with transaction.atomic():
            rows_like(Game(club=self.club, rules=freeze_rules("classic"), revision=1), ["id", "played_on"], games)
            rows_like(Seat(), ["game_id", "position", "player_id", "score", "place"], seats)
            rate_periods(club=self.club, events=periods)
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum soon would.
            connection.cursor().execute("SELECT setval(pg_get_serial_sequence('games_game', 'id'), %s)", [last])

    def add_history(self, history, copies):
        """Each copy has players of its own, and follows the last."""
        names = sorted({player for event in history for player in event.players()})
        for number in range(copies):
            ids = {name: player.pk.hex for name, player in zip(names, self.add_players(len(names)), strict=True)}
            self.add_events(history, ids, number * int(history[-1].day - history[0].day + 1))

    def replay(self):
        from jobs.running import run
        from ratings.services.staleness import main_pool, queue_replay

        run(queue_replay(main_pool(self.club)).pk)
        assert main_pool(self.club).stale_from is None


def longest_write(work):
    """The longest that the work stays in one transaction."""
    from unittest.mock import patch

    from django.db import connection, transaction

    enter, leave, times = transaction.Atomic.__enter__, transaction.Atomic.__exit__, []
    began = threading.local()  # The job renews its lease from a thread of its own.

    def entered(self):
        if not connection.in_atomic_block:
            began.at = time.perf_counter()
        return enter(self)

    def left(self, *error):
        leave(self, *error)
        if not connection.in_atomic_block:
            times.append(time.perf_counter() - began.at)

    with patch.multiple(transaction.Atomic, __enter__=entered, __exit__=left):
        work()
    return max(times, default=0)


def replays(history):
    from games.models import Seat

    gc.freeze()  # Or the read would pay for the collector's passes over `history`.
    small, large = Loader("once"), Loader("tenfold")
    small.add_history(history, 1)
    small.replay()
    seats = Seat.objects.filter(game__club=small.club).order_by()
    works = {"read": lambda: list(seats.values_list("game", "player", "score")), "1": small.replay, "10": large.replay}
    # Before the copies are stored, as they slow the read more than the replay.
    turns = [(seconds(works["read"], 1), seconds(works["1"], 1)) for _ in range(9)]
    read, once = map(median, zip(*turns, strict=True))
    print(f"     stored replay / bare read ({once:.2f} / {read:.2f} s), alone: {once / read:.1f}")
    for system in (name for name in SYSTEMS if name != DEFAULT):
        small.club.own_pools.update(system=system)
        ratio = seconds(small.replay) / seconds(works["read"])
        print(f"     the same under {system}, which rates game by game: {ratio:.1f}")
    small.club.own_pools.update(system=DEFAULT)
    large.add_history(history, 10)
    print(f"     longest transaction in a replay of ten times the games: {longest_write(large.replay):.2f} s")
    times = defaultdict(list)
    # In turns, so that other load falls on all alike.
    for name in ["read", "1", "read", "1", "10"] * 2 + ["1", "read"]:
        processor = time.process_time()
        times[name].append((seconds(works[name], 1), time.process_time() - processor))
    (read, once, tenfold), own = zip(*(map(median, zip(*times[name], strict=True)) for name in works), strict=True)
    print(f"     read, replay, tenfold: {read:.2f}, {once:.2f}, {tenfold:.2f} s")
    print("     of which this process computed for {:.2f}, {:.2f}, {:.2f} s".format(*own))
    yield report("replay of ten times the games and players / replay", tenfold / once, at_most=12)
    yield report("peak memory, MB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, at_most=1024)


def look_ups():
    from django.db import connection
    from django.test import Client

    loader, client, players, timings = Loader("look-ups"), Client(), [], []
    today = date.today().toordinal()  # noqa: DTZ011

    def fetch(url):
        assert client.get(url).status_code == 200

    def at_best(urls):
        """Each one's quickest time, since the two sizes cannot take turns and other load comes and goes."""
        rounds = [[seconds(partial(fetch, url), 1) for url in urls] for _ in range(5)]
        return fmean(map(min, zip(*rounds, strict=True)))

    for size in (300, 30_000):
        new = loader.add_players(size - len(players))
        players += new
        ids, events = [player.pk.hex for player in new], []
        for start in range(0, len(ids), 30):
            for day in (today - 2, today - 1):
                pairs = [loader.dice.sample(ids[start : start + 30], 2) for _ in range(45)]
                events.append(
                    RatedEvent([RatedGame.by_score(*pair, loader.dice.randrange(300, 500), 400) for pair in pairs], day)
                )
        loader.add_events(events, {pk: pk for pk in ids})
        loader.replay()
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")
        sample = players[:10]
        cases = {
            "search, first two letters": [f"/players/?search={player.name[:2]}" for player in sample],
            "search, whole name": [f"/players/?search={player.name}" for player in sample],
            "search with a slip": [f"/players/?search=x{player.name.split()[1][1:]}" for player in sample],
            "search in the API": [f"/api/v1/players/?search={player.name.split()[1]}" for player in sample],
            "player's page": [player.get_absolute_url() for player in sample],
        }
        timings.append({what: at_best(urls) for what, urls in cases.items()})
    for what, few in timings[0].items():
        yield report(f"{what} ({1000 * few:.1f} ms), 30,000 players / 300", timings[1][what] / few, at_most=3)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--only", choices=["replays", "look-ups"])
    options = parser.parse_args()
    with scratch_site(postgres=options.postgres):
        held = [] if options.only == "replays" else list(look_ups())
        held += [] if options.only == "look-ups" else replays(read_history(options.history.read_bytes()))
    sys.exit(not all(held))
