"""Makes the events for `benchmarks.busy_desk`, in the folder of any measured version, and prints their routes."""

import json

import django


def make_events():
    from django.db import transaction

    from clubs.services.accounts import appoint_director, issue_token
    from tests.events import Event
    from tilehall.database import migrate_if_needed

    migrate_if_needed()
    director, club = appoint_director(username="director", password=None, slug="lantern")

    @transaction.atomic
    def next_round(players, played, method):
        event = Event(director, club, players, rounds=played + 5, pairing="swiss")
        event.play(*range(1, played + 1))
        event.division.rounds.filter(number=played + 1).update(method=method, control_loss=method == "contender")
        return f"divisions/{event.division.pk}/rounds/{played + 1}/pair/"

    pairings = {
        "20 players, Swiss": next_round(20, 3, "swiss"),
        "1,000 players, Swiss": next_round(1000, 10, "swiss"),
        "100 players, contenders": next_round(100, 10, "contender"),
    }
    desk = Event(director, club, 20)
    desk.open(1)
    table = desk.pairings(1)[0]
    return {
        "token": issue_token(user=director, name="benchmark"),
        "pairings": pairings,
        "result": f"pairings/{table.pk}/result/",
        "players": [str(table.first.player_id), str(table.second.player_id)],
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(make_events()))
