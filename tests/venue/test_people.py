"""Walk-ins, and names that are hidden or erased, on either site."""

import pytest
from django.test import Client
from django.urls import reverse

from clubs.links import Signer
from clubs.models import Membership, Player
from clubs.privacy.services import erase_person
from clubs.services.players import add_players, choose_privacy
from ratings.services.associations import invite_to_association
from ratings.services.joining import join_association
from tests.venue.steps import everything_on, give_back, walk_in
from tournaments.setup.services.settings import announce
from venue.services.returning import remove_given_back
from web.refusals import Conflict


def test_walk_ins_are_matched_to_members_or_added(event, laptop, director, club):
    home = event()
    [member, *_namesakes] = add_players(actor=director, club=club, names=["Zoë Late", "Sam Twin", "Sam Twin"])
    away = laptop.borrow(home)
    with laptop:
        for name in ("zoë late", "Sam Twin", "A"):
            walk_in(away, name)
        misspelt = walk_in(away, "Nel Nwe", 1500).player
    laptop.exchange()
    with laptop:
        misspelt.set_name("Nel New").save()
    give_back(laptop, away)
    names = sorted(Player.objects.members_of(club).values_list("name", flat=True))
    assert names == ["A", "A", "B", "C", "D", "Nel New", "Sam Twin", "Sam Twin", "Sam Twin", "Zoë Late"]
    assert home.entrant("Zoë Late").player == member
    assert list(home.entrant("Nel New").player.seeds.values_list("rating", flat=True)) == [1500]


def test_neither_a_hidden_name_nor_contact_details_leave_the_home(event, laptop, director, club):
    home = event(players="Hedda Secret\nBen Marrow")
    hedda = home.entrant("Hedda Secret").player
    Membership.objects.update(email="someone@example.org")
    announce(**home.by, announcement="Hedda Secret has a parcel")
    choose_privacy(actor=director, club=club, player=hedda, privacy="hidden")
    away = laptop.borrow(home)
    stored = everything_on(laptop)
    assert hedda.stand_in in stored
    assert [word for word in ("Hedda", "Secret", "example.org", Signer().key) if word in stored] == []
    give_back(laptop, away)
    hedda.refresh_from_db()
    home.tournament.refresh_from_db()
    assert (hedda.full_name, home.tournament.announcement) == ("Hedda Secret", "Hedda Secret has a parcel")


def test_hiding_a_name_on_either_site_hides_it_on_both(event, laptop, director, club):
    home = event(players="Ada Quill\nBen Marrow")
    [hedda] = add_players(actor=director, club=club, names=["Hédda Secret"])
    choose_privacy(actor=director, club=club, player=hedda, privacy="hidden")
    away = laptop.borrow(home)
    choose_privacy(actor=director, club=club, player=home.entrant("Ada Quill").player, privacy="hidden")
    with laptop:
        walk_in(away, "Hedda Secret")
        choose_privacy(actor=away.director, club=away.club, player=away.entrant("Ben Marrow").player, privacy="short")
    laptop.exchange()
    page = reverse("tournaments:standings", args=[home.tournament.pk])
    with laptop:
        shown = Client().get(page).text
    shown += Client().get(page).text
    assert (shown.count("Ben M.") > 1, [name for name in ("Quill", "Marrow", "Hedda") if name in shown]) == (True, [])


def test_erasing_a_person_reaches_the_laptop(event, laptop, director, club):
    home = event(players="Ada Quill\nBen Marrow")
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    erase_person(actor=director, club=club, player=home.entrant("Ada Quill").player)
    laptop.exchange()
    assert "Quill" not in everything_on(laptop)
    assert "Quill" not in str(list(club.log.values()))


def test_removing_an_event_that_has_gone_home_leaves_none_of_its_names(event, laptop):
    away = laptop.borrow(event(players="Ada Quill\nBen Marrow"))
    with laptop:
        away.play(1)
        with pytest.raises(Conflict):
            remove_given_back(**away.by)
    give_back(laptop, away)
    with laptop:
        remove_given_back(**away.by)
    assert "Quill" not in everything_on(laptop)


def test_a_walk_in_from_another_club_of_the_association_is_that_player(event, laptop, director, club, other_director):
    harbour = other_director.roles.get().club
    invite_to_association(actor=director, association=club, slug=harbour.slug)
    join_association(actor=other_director, club=harbour, association=club)
    [visitor] = add_players(actor=other_director, club=harbour, names=["Wren Calloway"])
    home = event()
    away = laptop.borrow(home)
    with laptop:
        walk_in(away, "wren calloway")
    give_back(laptop, away)
    assert home.entrant("Wren Calloway").player == visitor
