"""An event of 300 players in round 30, on a laptop that keeps its home up to date.

python -m benchmarks.venue
"""

import statistics
import sys
import time
from pathlib import Path

from benchmarks.measuring import report, scratch_site, seconds
from tests.faults.lending import Relay
from tests.harness.services import Postgres, wait_until
from tests.harness.site import Site

PLAYERS, ROUND = 300, 30
SECONDS_BETWEEN_RESULTS = 0.25
WATCHED = 10


def played(director, club):
    """Every result has its revision and its line in the log, as these make up much of a copy."""
    from clubs.models import AuditEntry
    from games.models import Game, Result, Seat
    from tests.events import Event
    from tournaments.models import Round

    event = Event(director, club, PLAYERS, rounds=ROUND, pairing="koth")
    for number in range(1, ROUND):
        event.open(number)
        pairings = event.round(number).pairings.select_related("first__player", "second__player")
        games = [pairing.game_id for pairing in pairings]
        outcome = {"scores": [400 + number, 350], "places": [1, 2], "ending": "played"}
        for position in (0, 1):
            figures = {"score": outcome["scores"][position], "place": position + 1}
            Seat.objects.filter(game__in=games, position=position).update(**figures)
        Game.objects.filter(pk__in=games).update(revision=1)
        Result.objects.bulk_create(Result(game_id=game, revision=1, **outcome) for game in games)
        logged = {"club": club, "action": "result.recorded", "subject": event.tournament.subject, "after": outcome}
        AuditEntry.objects.bulk_create(
            AuditEntry(
                about={
                    "game": at.game_id,
                    "names": [str(at.first), str(at.second)],
                    "round": number,
                    "table": at.table,
                },
                **logged,
            )
            for at in pairings
        )
        Round.objects.filter(pk=event.round(number).pk).update(state="closed")
    return event


def open_round(laptop, event):
    route = f"divisions/{event.division.pk}/rounds/{ROUND}/"
    laptop.finish_job(f"{route}pair/")
    laptop.api("POST", f"{route}publish/")
    return laptop.api("GET", route)["pairings"]


def enter(laptop, pairing):
    body = {"scores": dict(zip(pairing["players"], (412, 388), strict=True)), "revision": 0}
    return seconds(lambda: laptop.api("PUT", f"pairings/{pairing['id']}/result/", body), repeats=1)


def median_entry(laptop, pairings):
    times = []
    for pairing in pairings:
        times.append(enter(laptop, pairing))
        time.sleep(SECONDS_BETWEEN_RESULTS)
    return statistics.median(times)


def wait_for_the_web(laptop, home):
    count = "select count(*) from clubs_auditentry where subject like 'tournament:%'"
    [(logged,)] = laptop.query(count)
    wait_until(lambda: home.query(count) == [(logged,)], "the web")


def seconds_to_the_web(laptop, home, event, pairing):
    """Until the version that screens poll has moved. What they then fetch has the result."""
    version = f"/version/tournaments/{event.tournament.pk}/"
    time.sleep(1.3)  # So that the last one has left the home's cache, and results meet the exchanges at other moments.
    before, began = home.fetch(version), time.monotonic()
    enter(laptop, pairing)
    wait_for_the_web(laptop, home)
    wait_until(lambda: home.fetch(version) != before, "the version")
    return time.monotonic() - began


def main():
    from django.conf import settings

    from clubs.services.accounts import appoint_director, issue_token

    director, club = appoint_director(username="director", password=None, slug="lantern")
    event, folder = played(director, club), Path(settings.DATA_FOLDER)
    with (
        Postgres() as postgres,
        Site(folder / "home", DATABASE_URL=postgres.new_database()) as home,
        Site(folder / "laptop", TILEHALL_DATA=str(folder)) as laptop,
    ):
        laptop.token, relay = issue_token(user=director, name="benchmark"), Relay(home)
        home.create_director()
        pairings = open_round(laptop, event)
        own = median_entry(laptop, pairings[:30])
        link = relay.in_place_of_home(home.api("POST", "clubs/lantern/publishing-link/")["link"])
        began = time.monotonic()
        laptop.finish_job(f"tournaments/{event.tournament.pk}/publish-to/", {"link": link})
        wait_for_the_web(laptop, home)
        took = time.monotonic() - began
        time.sleep(3)
        print(f"A whole copy: {relay.bytes / 1000:,.0f} kB, first stored in {took:.0f} s")
        before = relay.bytes
        waits = [seconds_to_the_web(laptop, home, event, pairing) for pairing in pairings[30 : 30 + WATCHED]]
        alone = (relay.bytes - before) / WATCHED
        lent = median_entry(laptop, pairings[30 + WATCHED : 60 + WATCHED])
        wait_for_the_web(laptop, home)
        laptop.api("POST", f"divisions/{event.division.pk}/plan/rounds/", {})
        for pairing in pairings[60 + WATCHED :]:
            enter(laptop, pairing)
        wait_for_the_web(laptop, home)
        before, route = relay.bytes, f"divisions/{event.division.pk}/rounds/{ROUND + 1}/"
        laptop.finish_job(f"{route}pair/")
        laptop.api("POST", f"{route}publish/")
        wait_for_the_web(laptop, home)
        pairing_bytes, before = relay.bytes - before, relay.bytes
        time.sleep(10)
        idle = (relay.bytes - before) * 6 * 50
    round_bytes = pairing_bytes + alone * PLAYERS / 2 + idle
    print(f"Bodies, both ways: a round's pairings {pairing_bytes:,} B, a result sent alone {alone:,.0f} B,")
    print(f"50 minutes of asking for claims {idle:,} B; a round {round_bytes / 1000:,.0f} kB")
    return all(
        [
            report(f"seconds to the web, the slowest (median {statistics.median(waits):.1f})", max(waits), at_most=5),
            report(f"entering a result, lent / not ({1000 * lent:.0f} / {1000 * own:.0f} ms)", lent / own, at_most=1.5),
        ]
    )


if __name__ == "__main__":
    with scratch_site():
        sys.exit(not main())
