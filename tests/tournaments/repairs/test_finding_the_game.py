"""A director can tell which game is wrong, and whose it is."""

import pytest
from django.urls import reverse

from clubs import audit
from clubs.links import Signer
from clubs.services.players import rename_player
from jobs.polling import run_queued
from ratings.models import Report
from tests.tournaments.rounds.conftest import words_of
from tournaments.links import phone_path
from tournaments.models import Pairing
from tournaments.repairs.attendance import withdraw
from tournaments.repairs.offers import offers_for
from tournaments.repairs.scores import swap_scores
from tournaments.setup.services.entrants import remove_entrant

pytestmark = pytest.mark.once


def with_two_smiths(open_):
    """A and B, who do not meet in round 1, take one name. Return A."""
    smiths = [open_.entrant(name) for name in "AB"]
    for entrant in smiths:
        rename_player(actor=open_.director, club=open_.club, player=entrant.player, name="John Smith")
    return open_.division.entrants.get(pk=smiths[0].pk)


def last_logged(open_):
    return audit.sentence(open_.club.log.filter(subject=open_.tournament.subject).first())


@pytest.fixture
def played(event):
    open_ = event(4, rounds=1)
    open_.open(1)
    open_.report(1, A=412, C=388)
    open_.report(1, B=400, D=300)
    return open_


@pytest.fixture
def first_table(played):
    return Pairing.objects.get(table=1)


def test_a_correction_says_which_namesake(played, first_table):
    with_two_smiths(played)
    swap_scores(**played.by, pairing=first_table)
    assert "corrected to John Smith (2100) 388" in last_logged(played)


def test_a_withdrawal_says_which_namesake(played):
    withdraw(**played.by, entrant=with_two_smiths(played))
    assert last_logged(played) == "John Smith (2100) withdrew."


def test_a_removal_says_which_namesake(event):
    open_ = event(4)
    remove_entrant(actor=open_.director, entrant=with_two_smiths(open_))
    assert last_logged(open_).startswith("John Smith (2100) was taken off")


def test_a_penalty_from_its_dialog_says_which_namesake(played, api_as):
    sent = {"entrant": with_two_smiths(played).pk, "number": 1, "spread": -10, "reason": "Late"}
    api_as(played.director).post(f"/api/v1/tournaments/{played.tournament.pk}/penalty/", sent)
    assert "spread of John Smith (2100) was" in last_logged(played)


def test_a_reported_result_says_which_namesake_and_leads_to_its_correction(played, first_table, browse_as):
    with_two_smiths(played)
    played.finish()
    run_queued()
    Report.objects.create(game=first_table.game, message="It was 421")
    page = browse_as(played.director).get(f"/admin/clubs/{played.club.slug}/")
    assert "John Smith (2100) 412" in " ".join(page.text.split())
    assert reverse("admin:result", args=[played.tournament.pk, first_table.pk]) in page.text


@pytest.mark.parametrize(("name", "told"), [("A", "C 412–388"), ("C", "A 388–412")])
def test_a_players_games_show_their_own_score_first(played, browse_as, name, told):
    page = reverse("admin:entrant", args=[played.tournament.pk, played.entrant(name).pk])
    assert told in words_of(browse_as(played.director).get(page))


def test_no_repair_is_offered_that_the_finish_would_refuse(played):
    played.finish()
    offers = offers_for(played.division.entrants.select_related("division__tournament").first())
    assert [offer.heading for offer in offers] == ["Not this person"]


def test_after_the_finish_a_phone_leads_to_the_players_rating(played, client):
    entrant = played.entrant("A")
    played.finish()
    assert entrant.player.get_absolute_url() in client.get(phone_path(entrant, Signer())).text
