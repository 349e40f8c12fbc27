from datetime import date

import pytest

from clubs.audit.undo import undo_entry
from clubs.invariants import all_breaches
from clubs.services.players import add_players
from jobs.polling import run_queued
from nights.models import NightGame
from nights.services.matching import GameReport
from nights.services.nights import start_night
from nights.services.reports import report_game
from tests.tournaments.files.conftest import Importer
from tournaments.files.services import importing

HEADING = "Date,Player 1,Score 1,Player 2,Score 2,Bingos 1,Bingos 2"
WEEKS = [
    "2024-03-05,Ada Quill,400,Ben Marrow,350,2,1",
    "2024-03-05,Cleo Tansy,380,Ada Quill,360,,",
    "2024-03-12,Ben Marrow,410,Cleo Tansy,300,,",
    "2024-03-19,Ada Quill,390,Ben Marrow,391,,",
]
FIRST = date(2024, 3, 5)


class Secretary(Importer):
    def look(self, *rows, heading=HEADING, **answers):
        return self.read({"book.csv": "\n".join([heading, *rows])}, **answers)

    def store(self, batch, answer="", **choices):
        """`answer` is for every game that is in doubt."""
        games = {doubt["key"]: answer for doubt in batch.preview.get("book", {}).get("doubts", ())}
        batch = self.confirm(batch, **{"dated": None, "games": games, **choices})
        assert (importing.last_job(batch).error, batch.stage, all_breaches()) == ("", "done", [])
        return batch

    def send(self, *rows, answer="", **choices):
        return self.store(self.look(*rows), answer, **choices)

    def undo(self, batch):
        undo_entry(actor=self.director, entry=self.club.log.get(subject=batch.subject, action="import.stored"))
        run_queued()
        assert all_breaches() == []

    def member(self, name):
        return self.club.memberships.get(player__full_name=name).player

    def night(self, day=FIRST):
        return start_night(actor=self.director, club=self.club, played_on=day)

    def report(self, one, score, two, against, day=FIRST, **highlights):
        report = GameReport(self.member(one), self.member(two), score, against)
        report_game(actor=self.director, night=self.night(day), report=report, **highlights)

    def games(self):
        """Of the club's nights, with the first word of each name."""
        rows = NightGame.objects.filter(night__club=self.club).order_by("night__played_on", "position", "pk")
        return [
            " ".join(f"{seat.player.full_name.split()[0]} {seat.score}" for seat in row.game.seats.all())
            for row in rows
        ]


@pytest.fixture
def secretary(director, club):
    return Secretary(director, club)


@pytest.fixture
def regulars(director, club):
    return add_players(actor=director, club=club, names=["Ada Quill", "Ben Marrow", "Cleo Tansy"])
