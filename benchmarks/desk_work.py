"""The desk's work in one version of Tilehall. `benchmarks.desk` runs this file in each version's own folder.

It plays an event, and then reads the name of some work from each line of input and prints its processor time.
It may use only what every measured version has.
"""

import json
import random
import sys
import time

import django


class Desk:
    def __init__(self, players, rounds):
        from django.test import Client

        from clubs.services.accounts import appoint_director, issue_token
        from tests.events import Event
        from tilehall.database import migrate_if_needed

        migrate_if_needed()
        director, club = appoint_director(username="director", password=None, slug="lantern")
        self.event = Event(director, club, players, rounds=rounds + 1, pairing="koth")
        self.play(rounds)
        self.open = self.event.pairings(rounds + 1)
        self.players = [str(self.open[0].first.player_id), str(self.open[0].second.player_id)]
        self.public, self.signed_in = Client(), Client()
        self.script = Client(headers={"Authorization": f"Token {issue_token(user=director, name='benchmark')}"})
        self.signed_in.force_login(director)

    def play(self, rounds):
        """Results are stored in bulk, since only reading them is measured. The next round is left open."""
        from games.models import Game, Seat
        from tournaments.models import Round

        dice = random.Random(1)
        for number in range(1, rounds + 1):
            self.event.open(number)
            games = Game.objects.filter(pairing__round=self.event.round(number))
            seats = list(Seat.objects.filter(game__in=games).order_by("game", "position"))
            for pair in zip(seats[::2], seats[1::2], strict=True):
                scores = dice.sample(range(300, 500), 2)
                for seat, score in zip(pair, scores, strict=True):
                    seat.score, seat.place = score, 1 + (score < max(scores))
            Seat.objects.bulk_update(seats, ["score", "place"])
            games.update(revision=1)
            Round.objects.filter(pk=self.event.round(number).pk).update(state="closed")
        self.event.open(rounds + 1)

    def empty_the_table(self):
        """So that every result is a game's first, however many are measured."""
        from games.models import Game

        game = Game.objects.get(pairing=self.open[0])
        game.results.all().delete()
        game.seats.update(score=None, place=None)
        Game.objects.filter(pk=game.pk).update(revision=0)

    def address(self, name, *more):
        from django.urls import reverse

        return reverse(name, args=[self.event.tournament.pk, *more])

    def api_result(self):
        body = json.dumps({"scores": dict(zip(self.players, (412, 388), strict=True)), "revision": 0})
        return [self.script.put(f"/api/v1/pairings/{self.open[0].pk}/result/", body, "application/json")]

    def desk_result(self):
        slip = {"pairing": self.open[0].pk, "score0": 412, "score1": 388, "revision": 0, "once": time.time_ns()}
        answer = self.signed_in.post(self.address("admin:desk"), slip | {"regions": ""})
        # A version that does not answer with the page's regions is asked for the page again.
        return [answer] if b'"regions":' in answer.content else [answer, *self.control()]

    def control(self):
        return [self.signed_in.get(self.address("admin:control"))]

    def standings(self):
        return [self.public.get(self.address("tournaments:standings"))]

    def wall_chart(self):
        return [self.signed_in.get(self.address("admin:printout", "wall-chart"))]

    def scorecards(self):
        return [self.signed_in.get(self.address("admin:printout", "scorecards"))]

    def seconds_for(self, work):
        self.empty_the_table()
        began = time.process_time()
        answers = getattr(self, work)()
        spent = time.process_time() - began
        assert all(answer.status_code == 200 for answer in answers), answers
        return spent


if __name__ == "__main__":
    django.setup()
    desk = Desk(*map(int, sys.argv[1:]))
    print(desk.address("tournaments:standings"), flush=True)
    for line in sys.stdin:
        print(desk.seconds_for(line.strip()), flush=True)
