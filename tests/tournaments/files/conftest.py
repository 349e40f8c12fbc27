import pytest
from django.core.files.base import ContentFile

from jobs.polling import run_queued
from tests.tournaments.formats.samples import DAY
from tournaments.files.services import importing
from tournaments.models import Tournament


class Importer:
    def __init__(self, director, club):
        self.director, self.club = director, club

    def settled(self, batch):
        run_queued()
        batch.refresh_from_db()
        return batch

    def read(self, files, **answers):
        sent = [ContentFile(data if isinstance(data, bytes) else data.encode(), name) for name, data in files.items()]
        batch = self.settled(importing.begin_import(actor=self.director, club=self.club, files=sent))
        if (
            answers := {key: value for key, value in answers.items() if key in batch.preview["questions"]}
            if answers
            else {}
        ):
            importing.answer_questions(actor=self.director, batch=batch, answers=answers)
        return self.settled(batch)

    def confirm(self, batch, **choices):
        importing.confirm_import(
            actor=self.director, batch=batch, choices=importing.Choices(**{"dated": DAY, **choices})
        )
        return self.settled(batch)

    def event(self, files, answers=None, **choices):
        batch = self.read(files, **answers or {})
        batch = self.confirm(batch, players={doubt["name"]: "new" for doubt in batch.preview["doubts"]}, **choices)
        assert importing.last_job(batch).error == ""
        return Tournament.objects.get(source__batch=batch)


@pytest.fixture
def importer(director, club):
    return Importer(director, club)
