"""A member who wants no news gets none, however they said so and whatever their address becomes."""

import pytest

from clubs.links import Signer
from clubs.mail.bulk import unsubscribe_path
from clubs.services.members import change_membership
from tests.clubs.mail.conftest import ADA, BEN
from tournaments.lists.services.rosters import write_details

NEW = "ada.quill@example.org"


@pytest.fixture
def ada(players, client, club):
    client.post(unsubscribe_path(club, ADA, Signer()))
    return players[0]


def reached(smtp):
    return [to for [to], _message in smtp.received]


def test_it_holds_when_a_director_changes_the_address(smtp, write, ada, director, club):
    change_membership(actor=director, club=club, player=ada, email=NEW)
    write()
    assert reached(smtp) == [BEN]


def test_it_holds_when_an_import_changes_the_address(smtp, write, ada, club):
    write_details(club, {str(ada.pk): {"email": NEW}})
    write()
    assert reached(smtp) == [BEN]


def test_it_does_not_silence_a_member_whose_address_they_come_to_share(smtp, write, ada, director, club):
    change_membership(actor=director, club=club, player=ada, email=BEN)
    write()
    assert reached(smtp) == [BEN]


def test_a_director_can_stop_a_members_news(smtp, write, players, browse_as, director):
    page = browse_as(director).post(f"/admin/clubs/lantern/players/{players[0].pk}/", {"form": "news"}, follow=True)
    write()
    assert "This address is unsubscribed." in page.text
    assert reached(smtp) == [BEN]


def test_a_director_can_start_it_again(smtp, write, ada, browse_as, director):
    browse_as(director).post(f"/admin/clubs/lantern/players/{ada.pk}/", {"form": "news", "wants_mail": "on"})
    write()
    assert reached(smtp) == [ADA, BEN]


def test_a_laptops_letter_gives_a_way_that_works_from_home(smtp, write, settings):
    settings.ON_LAPTOP = True
    write()
    assert "reply and say so" in smtp.texts_to(ADA)[0]
