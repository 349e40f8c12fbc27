"""A tournament for tests, driven through the services."""

from string import ascii_uppercase

from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from tournaments.models import Entrant, Pairing, Round, Tournament
from tournaments.planning.services.drafts import request_pairing
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.creating import set_up_tournament
from tournaments.standings.places import standings
from tournaments.standings.scorecards import scorecards


class Event:
    def __init__(self, director, club, size, **options):
        self.director, self.club = director, club
        names = ascii_uppercase[:size] if size <= 26 else [f"P{number:04}" for number in range(size)]
        players = "\n".join(f"{name}\t{2100 - place}" for place, name in enumerate(names))
        options = {"name": "Test Open", "rounds": 3, "seed": 1, "players": players, **options}
        self.tournament = set_up_tournament(actor=director, club=club, **options)
        self.division = self.tournament.divisions.first()
        self.by = {"actor": director, "tournament": self.tournament}

    def rounds(self, number):
        return list(Round.objects.filter(division__tournament=self.tournament, number=number))

    def round(self, number):
        return self.division.rounds.get(number=number)

    def paid_by(self, name):
        return sum(line.signed for line in self.tournament.payments.filter(player__name=name))

    def entrant(self, name):
        return Entrant.objects.get(division__tournament=self.tournament, player__name=name)

    def pairings(self, number):
        return list(Pairing.objects.filter(round__in=self.rounds(number)))

    def games(self, number):
        """Who meets whom, such as ["AC", "BD"]."""
        return sorted("".join(sorted([str(pairing.first), str(pairing.second)])) for pairing in self.pairings(number))

    def pair(self, number, rounds=None):
        job = request_pairing(**self.by, rounds=rounds or self.rounds(number))
        run_queued()
        job.refresh_from_db()
        assert job.state == "done", job.error

    def open(self, number):
        self.pair(number)
        publish_rounds(**self.by, rounds=self.rounds(number), and_start=True)

    def report(self, number, reason="", **scores):
        """`report(1, A=412, C=388)`."""
        [pairing] = [
            pairing for pairing in self.pairings(number) if {str(pairing.first), str(pairing.second)} == scores.keys()
        ]
        outcome = Outcome.by_score([scores[str(pairing.first)], scores[str(pairing.second)]])
        game = pairing.game
        return record_result(
            actor=self.director, game=game, outcome=outcome, seen_revision=game.revision, reason=reason
        )

    def play(self, *numbers):
        """The earlier letter wins every game, 400 to 350."""
        for number in numbers:
            self.open(number)
            for pairing in self.pairings(number):
                outcome = Outcome.by_score([400, 350] if str(pairing.first) < str(pairing.second) else [350, 400])
                record_result(actor=self.director, game=pairing.game, outcome=outcome, seen_revision=0)

    def finish(self):
        finish_tournament(**self.by)
        run_queued()

    def records(self):
        return {str(row.entrant): (row.half_wins / 2, row.spread) for row in standings(scorecards(self.division))}


def snapshot_of(division):
    return Floor(Tournament.objects.get(divisions=division))
