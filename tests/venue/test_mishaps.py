"""A laptop that dies, a home that is gone, and no network at all."""

import pytest
from django.urls import reverse

from ratings.models import Period
from tests.venue.conftest import link_to
from tests.venue.steps import assert_alike, carried, give_back
from tests.venue.views import as_shown
from venue.models import Loan
from venue.services.borrowing import borrow_from_file
from venue.services.lending import offer_event, recall_event
from venue.services.receiving import receive_file, send_as_file
from venue.services.returning import copy_as_file, hand_back, keep_here
from web.refusals import Conflict


def test_a_laptop_that_comes_back_after_a_recall_overwrites_nothing_and_lists_what_is_lacking(event, laptop, browse_as):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    with laptop:
        away.report(1, A=400, C=300)
    laptop.exchange()
    with laptop:
        away.report(1, B=455, D=322)
    recall_event(**home.by, reason="The laptop died")
    before = as_shown(home.tournament)
    laptop.exchange()
    assert as_shown(home.tournament) == before
    assert (home.records()["A"], home.records()["B"]) == ((1, 100), (0, 0))
    with laptop:
        page = browse_as(laptop.owner).get(reverse("admin:venue", args=[away.tournament.pk])).text
    assert ("was recalled" in page, "B 455" in page, "A 400" in page) == (True, True, False)


def test_after_a_recall_it_goes_on_on_another_laptop_or_the_same(event, laptop, new_laptop):
    home = event()
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    laptop.exchange()
    with laptop:
        away.play(2)
    recall_event(**home.by, reason="The laptop died")
    other = new_laptop()
    there = other.borrow(home)
    with other:
        there.open(2)
    give_back(other, there)
    assert_alike(home, other, there)
    away = laptop.borrow(home)
    assert_alike(home, laptop, away)
    with laptop:
        assert [row["round"] for row in Loan.objects.get().lacking] == [2, 2]


def test_a_laptop_restored_from_an_older_backup_takes_nothing_from_the_home(event, laptop):
    home = event()
    away = laptop.borrow(home)
    with laptop:
        away.play(1)
    laptop.exchange()
    Loan.objects.update(number=50)
    laptop.contacts.clear()
    laptop.exchange()
    with laptop:
        assert Loan.objects.get().state == "recalled"


def test_with_no_network_it_all_goes_by_file(event, laptop, network):
    home, network.is_up = event(rounds=2), False
    loan = offer_event(**home.by)
    outward = carried(send_as_file(actor=home.director, loan=loan) | {"link": link_to(loan)})
    with laptop:
        for _opening in range(2):
            borrow_from_file(actor=laptop.owner, message=outward)
    away = laptop.view_of(home)
    with laptop:
        away.play(1)
        early = carried(copy_as_file(**away.by))
        away.play(2)
        later = carried(copy_as_file(**away.by))
        away.finish()
        hand_back(**away.by)
        last = carried(copy_as_file(**away.by))
    stored = [receive_file(**home.by, message=message) for message in (later, early, later, last, last)]
    assert stored == [True, False, False, True, False]
    assert_alike(home, laptop, away)
    assert Period.objects.count() == 1


def test_an_event_whose_home_is_gone_can_be_kept(event, laptop, network):
    away = laptop.borrow(event(rounds=1))
    with laptop, pytest.raises(Conflict, match="hand it back instead"):
        keep_here(**away.by)
    network.is_up = False
    laptop.exchange()
    with laptop:
        keep_here(**away.by)
        away.play(1)
        away.finish()
        assert Period.objects.count() == 1
