"""A hidden name in what a club or its association has written. test_hidden_names.py sweeps every route."""

import pytest

from clubs.audit.undo import undo_entry
from clubs.forms import ClubForm
from clubs.models import Club, Letter, Player
from clubs.privacy.services import erase_person, export_person, mentions_of, texts_to_review
from clubs.services.players import add_players, choose_privacy
from ratings.models import Pool
from ratings.services.associations import leave_association
from ratings.services.pools import enrol_from_pool
from tests.events import Event
from tests.series.conftest import joined
from tests.tilehall.test_hidden_names import LINK, text_in
from tournaments.entries.services.entering import sign_up
from tournaments.setup.services.settings import change_settings
from web.questions import YES, Question

NAME = "Zelda Kixote"


@pytest.fixture
def north(director, club):
    """A club in the association that `club` runs. Zelda is its member."""
    branch = joined({"actor": director, "association": club}, "north")
    [branch.zelda] = add_players(**branch.by, names=[NAME])
    return branch


def hide(branch, privacy="hidden"):
    choose_privacy(**branch.by, player=branch.zelda, privacy=privacy)


def test_an_entrys_letter_says_what_the_events_page_says(north, smtp):
    hide(north, "short")
    event = Event(north.director, north.club, 2, takes_sign_ups=True, how_to_pay=f"Pay {NAME}", contact=f"Ask {NAME}")
    sign_up(tournament=event.tournament, name="Ben Marrow", email="ben@example.org")
    assert Letter.objects.get().body.count("Zelda K.") == 2


def test_a_question_that_names_her_can_still_be_answered(north):
    hide(north, "short")
    question = {"text": f"A lift with {NAME}?", "choices": [f"With {NAME}"], "is_required": True}
    event = Event(north.director, north.club, 2, takes_sign_ups=True, questions=[question])
    entry = sign_up(tournament=event.tournament, name="Ben Marrow", answers={"A lift with Zelda K.?": "With Zelda K."})
    assert entry.answers == {question["text"]: f"With {NAME}"}


def test_a_venue_cannot_be_searched_for_a_hidden_name(north, client):
    Club.objects.filter(slug="north").update(venue=f"The house of {NAME}")
    assert "North" in client.get("/?club=kixote").text
    hide(north)
    assert "North" not in client.get("/?club=kixote").text


def test_the_association_shows_neither_her_name_nor_her_number(north, event, client):
    cup = event(2, venue=f"The house of {NAME}")
    hide(north)
    assert client.get(f"/api/v1/tournaments/{cup.tournament.pk}/").json()["venue"] == "The house of …"
    assert [row["venue"] for row in client.get("/api/v1/tournaments/").json()["results"]] == ["The house of …"]


def test_her_name_stays_masked_there_after_her_club_has_left(north, event, club, client):
    cup = event(2, venue=f"The house of {NAME}")
    leave_association(**north.by, association=club)
    hide(north)
    assert client.get(f"/api/v1/tournaments/{cup.tournament.pk}/").json()["venue"] == "The house of …"


def test_erasing_offers_the_associations_public_texts_and_no_others(north, event):
    cup, private = event(2, about=f"Ask {NAME}"), event(2, about=f"Beware of {NAME}", is_public=False)
    [mention] = mentions_of(**north.by, player=north.zelda)
    assert (mention.kind, mention.text) == ("Lantern, The event's page", f"Ask {NAME}")
    erase_person(**north.by, player=north.zelda, ticked=[mention.key])
    assert [one.tournament.club.tournaments.get(pk=one.tournament.pk).about for one in (cup, private)] == [
        "Ask …",
        f"Beware of {NAME}",
    ]


@pytest.fixture
def guest_event(north, director, club):
    """Zelda has played in an event of a second club, which so has her as a member too."""
    north.hold([NAME, "Ben Marrow"])
    enrol_from_pool(actor=director, club=club, pool=Pool.objects.get(is_shared=True), player=north.zelda)
    event = Event(director, club, 0, players=f"{NAME}\nCleo Tansy", rounds=1)
    event.play(1)
    event.finish()
    return event


def test_her_second_club_can_hide_her_name_on_its_own_page(north, guest_event, director, browse_as):
    browse_as(director).post(f"/admin/clubs/lantern/players/{north.zelda.pk}/", {"privacy": "hidden"})
    assert Player.objects.get(pk=north.zelda.pk).privacy == "hidden"


def test_a_club_that_erased_her_neither_sees_nor_exports_her_name(north, guest_event, director, club, browse_as):
    erase_person(actor=director, club=club, player=north.zelda)
    browser, waiting, seen = browse_as(director), [f"/admin/tournaments/{guest_event.tournament.pk}/"], set()
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            text = text_in(browser.get(path).getvalue())
            assert "kixote" not in text.lower(), path
            waiting += [link for link in LINK.findall(text) if str(guest_event.tournament.pk) in link]
    assert sum("/export" in path or "/files/" in path for path in seen) > 5


def test_her_first_club_is_asked_before_it_shows_a_name_that_another_erased(north, guest_event, director, club):
    erase_person(actor=director, club=club, player=north.zelda)
    with pytest.raises(Question, match="Another club has erased Zelda Kixote"):
        hide(north, "full")
    choose_privacy(**north.by, player=north.zelda, privacy="full", answer=YES)
    assert Player.objects.get(pk=north.zelda.pk).name == NAME


def about_of(branch, client, typed=None):
    if typed:
        Club.objects.filter(pk=branch.club.pk).update(about=typed)
    return client.get("/api/v1/clubs/north/").json()["about"]


def test_erasing_with_nothing_ticked_never_brings_a_masked_name_back(north, client):
    hide(north)
    masked = about_of(north, client, f"Dues go to {NAME}.")
    erase_person(**north.by, player=north.zelda)
    assert about_of(north, client) == masked == f"Dues go to {north.zelda.stand_in}."


def test_parts_of_a_name_are_masked_beside_the_whole(north, client):
    hide(north, "short")
    assert about_of(north, client, f"Ask {NAME}. Ring Kixote.") == "Ask Zelda K.. Ring Zelda K.."


def test_erasing_offers_a_text_that_has_only_a_surname(north, client):
    about_of(north, client, "Ring Kixote")
    [mention] = mentions_of(**north.by, player=north.zelda)
    assert (mention.text, mention.is_tied, mention.is_likely) == ("Ring Kixote", False, False)
    erase_person(**north.by, player=north.zelda, ticked=[mention.key])
    assert about_of(north, client) == f"Ring {north.zelda.stand_in}"


@pytest.mark.parametrize("typed", ["Mo O'Dell", "Mo O’Dell", "mo.odell"])
def test_any_apostrophe_is_the_same(north, client, typed):
    [north.zelda] = add_players(**north.by, names=["Mo O'Dell"])
    hide(north)
    assert about_of(north, client, typed) == north.zelda.stand_in


def test_a_hidden_members_page_lists_what_is_not_masked(north, browse_as):
    Event(north.director, north.club, 2, teams=[f"{NAME}'s Army"], about="Cake by Zelda", venue="At Ms Kixote's")
    hide(north)
    page = browse_as(north.director).get(f"/admin/clubs/north/players/{north.zelda.pk}/")
    assert [mention.text for mention in page.context["to_review"].unmasked] == [f"{NAME}'s Army", "Cake by Zelda"]


def test_a_hidden_members_page_says_which_addresses_are_withheld(north, browse_as):
    Event(north.director, north.club, 2, how_to_pay="See pay.example/ZeldaKixote", contact=f"Ask {NAME}")
    hide(north)
    page = browse_as(north.director).get(f"/admin/clubs/north/players/{north.zelda.pk}/")
    assert [mention.text for mention in page.context["to_review"].withheld] == ["See pay.example/ZeldaKixote"]


def test_another_members_file_does_not_give_the_name_away(north):
    event = Event(north.director, north.club, 2, takes_sign_ups=True).tournament
    player = Player.objects.get(name="A")
    event.sign_ups.create(
        name="A", state="withdrawn", player=player, is_members_own=True, answers={f"Lift from {NAME}?": f"With {NAME}"}
    )
    hide(north, "short")
    [entry] = export_person(**north.by, player=player)["sign_ups"]
    assert entry["answers"] == {"Lift from Zelda K.?": "With Zelda K."}


def test_a_page_that_was_left_open_does_not_bring_an_erased_name_back(north, browse_as):
    about_of(north, browse_as(north.director), f"{NAME} sets the tables.")
    erase_person(
        **north.by, player=north.zelda, ticked=[one.key for one in mentions_of(**north.by, player=north.zelda)]
    )
    north.club.refresh_from_db()
    sent = {
        "name": "North",
        "time_zone": "UTC",
        "initial-about": f"{NAME} sets the tables.",
        "about": f"{NAME} sets. Doors at 9.",
    }
    form = ClubForm(sent, initial={"about": north.club.about})
    assert f"{north.zelda.stand_in} sets the tables." in form.errors["about"][0]
    assert "about" not in ClubForm(form.data, initial={"about": north.club.about}).errors


@pytest.mark.parametrize(
    "address", ["zelda@example.org", "zeldak@example.org", "zelda1957@example.org", "www.example.org/zelda"]
)
def test_an_address_with_her_first_name_is_withheld_beside_her_name(north, client, address):
    hide(north, "short")
    assert about_of(north, client, f"Ask {NAME} ({address})") == "Ask Zelda K. (…)"


def test_an_address_with_only_her_first_name_is_listed_for_the_director(north):
    Event(north.director, north.club, 2, contact="zelda@example.org", about="See hazelday.example/news")
    hide(north)
    north.zelda.refresh_from_db()
    assert [mention.text for mention in texts_to_review(north.club, north.zelda).unmasked] == ["zelda@example.org"]


def test_undoing_after_an_erasure_brings_no_address_of_hers_back(north):
    event = Event(north.director, north.club, 2, contact=f"{NAME}, zkixote@example.org")
    change_settings(**event.by, contact="The desk")
    erase_person(**north.by, player=north.zelda)
    undo_entry(actor=north.director, entry=north.club.log.get(action="repair.settings"))
    event.tournament.refresh_from_db()
    assert event.tournament.contact == f"{north.zelda.stand_in}, …"


def test_a_finished_events_page_can_still_be_rewritten(north):
    event = Event(north.director, north.club, 2, rounds=1, contact="zelda@example.org")
    event.play(1)
    event.finish()
    change_settings(**event.by, contact="desk@example.org")
    event.tournament.refresh_from_db()
    assert event.tournament.contact == "desk@example.org"
