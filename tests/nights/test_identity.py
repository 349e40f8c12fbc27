"""Who a name at a night is taken for, and putting that right."""

import pytest
from django.urls import reverse

from clubs.audit.undo import undo_entry
from clubs.services.players import add_players
from jobs.polling import run_queued
from nights.services.matching import GameReport
from nights.services.nights import close_night, start_night
from nights.services.people import add_newcomer
from nights.services.reports import report_game
from ratings.models import Rating
from web.questions import Question

MEMBERS = ["Hannah Okafor", "Zoë Müller", "Ben Marrow", "Cleo Tansy", "Dev P"]


@pytest.fixture
def members(director, club):
    return add_players(actor=director, club=club, names=MEMBERS)


@pytest.fixture
def tonight(director, club):
    return {"actor": director, "night": start_night(actor=director, club=club)}


@pytest.mark.parametrize(
    ("typed", "meant"),
    list(zip(["Hanna Okafor", "Zoe Muller", "Ben M", "C. Tansy", "Dev Patel"], MEMBERS, strict=True)),
)
def test_a_near_name_or_a_short_form_brings_a_question(members, tonight, typed, meant):
    with pytest.raises(Question) as asked:
        add_newcomer(**tonight, name=typed)
    assert list(asked.value.choices.values()) == [meant, "Someone else"]
    assert str(add_newcomer(**tonight, name=typed, answer=next(iter(asked.value.choices)))) == meant


def test_a_stranger_may_have_a_members_name(members, tonight):
    assert add_newcomer(**tonight, name="Ben Marrow", answer="new").player not in members


def rated():
    run_queued()
    return sorted(Rating.objects.values_list("player__name", flat=True))


def test_a_closed_nights_games_go_to_the_right_person_and_back(members, tonight, director, club, browse_as):
    night, (hannah, zoe, ben, *_others) = tonight["night"], members
    report_game(**tonight, report=GameReport(hannah, zoe, 400, 350, False))
    close_night(**tonight)
    run_queued()
    page = reverse("admin:not-this-person", args=[night.pk, night.attendance.get(player=hannah).pk])
    browse_as(director).post(page, {"member": ben.pk})
    assert rated() == ["Ben Marrow", "Zoë Müller"]
    undo_entry(actor=director, entry=club.log.get(action="night.reassigned"))
    assert rated() == ["Hannah Okafor", "Zoë Müller"]
