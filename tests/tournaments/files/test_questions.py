"""What a reader asks must be answered before anything is stored, by a director or by a program."""

from datetime import timedelta

import pytest

from games.models import Game
from tests.tournaments.formats.samples import CSV
from tournaments.setup.services.pasting import entries_from_paste
from web.refusals import BadInput, Conflict

TWICE = "Player 1,Score 1,Player 2,Score 2\nAda,400,Ben,350\nAda,400,Ben,350"
LABELLED = "Ada Quill 1712\nBen Marrow 1540\nCSW\nCleo Tansy"


def test_an_import_with_a_slip_waits_for_its_answer(importer):
    with pytest.raises(Conflict, match="Answer the questions"):
        importer.confirm(importer.read({"r.csv": TWICE}))


def test_the_answer_decides_what_is_stored(importer):
    importer.event({"r.csv": TWICE}, {"twice:3": "leave out"})
    assert Game.objects.count() == 1


def test_played_games_cannot_be_given_a_date_that_is_still_to_come(importer, club):
    with pytest.raises(BadInput, match="still to come"):
        importer.confirm(importer.read({"r.csv": CSV}), dated=club.today() + timedelta(30))


@pytest.mark.parametrize("text", [LABELLED, "Name,Joined\nAda Quill,03/04/2020"], ids=["a label", "a date"])
def test_a_pasted_list_with_an_open_question_adds_nobody(director, club, event, text):
    with pytest.raises(BadInput) as refusal:
        entries_from_paste(actor=director, tournament=event(0).tournament, text=text)
    assert refusal.value.code == "questions_open"
    assert not club.memberships.exists()


def test_a_program_is_told_the_questions_about_a_pasted_list(event, api_as, director):
    address = f"/api/v1/tournaments/{event().tournament.pk}/walk-ins/"
    refusal = api_as(director).post(address, {"players": LABELLED}).json()
    assert list(refusal["questions"]["line:3"]) == ["leave out", "person", "division", "others"]


def test_a_program_answers_by_sending_the_list_again(event, api_as, director, club):
    address = f"/api/v1/tournaments/{event().tournament.pk}/walk-ins/"
    before = club.memberships.count()
    api_as(director).post(address, {"players": LABELLED, "answers": {"line:3": "leave out"}})
    assert club.memberships.count() == before + 3
