"""A laptop that dies, a home that is gone, and no network at all."""

import io

import pytest
from django.urls import reverse

from jobs.polling import run_queued
from ratings.models import Period
from tests.harness.two_sites import link_to
from tests.venue.steps import assert_alike, carried, choose, file_of, give_back, open_file
from tests.venue.views import as_shown
from tournaments.setup.services.settings import announce
from venue.copies.envelope import unseal
from venue.models import Loan
from venue.services.borrowing import borrow_from_file
from venue.services.lending import offer_event, recall_event
from venue.services.receiving import receive_file
from venue.services.returning import copy_as_file, hand_back, keep_here, remove_given_back
from venue.services.unsent import still_left_behind
from web.refusals import Conflict


def lacking_on(laptop):
    with laptop:
        return sorted(max(score for _player, score, _place in row["seats"]) for row in Loan.objects.get().lacking)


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
    assert as_shown(home.tournament) | {"log": None} == before | {"log": None}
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
    choose(laptop, away, keeps_own=False)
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


def test_a_laptop_that_is_behind_lists_only_what_the_home_lacks(event, laptop):
    away = laptop.borrow(home := event())
    with laptop:
        away.play(1)
    recall_event(**home.by, reason="Lost")
    laptop.exchange()
    away = laptop.borrow(home)
    laptop.exchange()
    Loan.objects.update(number=50)
    laptop.contacts.clear()
    with laptop:
        announce(**away.by, announcement="Lunch is at one")
    laptop.exchange(4)
    with laptop:
        there = still_left_behind(away.tournament)
    for listed in (there, still_left_behind(home.tournament)):
        assert ["announcement" in entry.about["told"] for entry in listed] == [True]


def test_with_no_network_it_all_goes_by_file(event, laptop, network):
    home, network.is_up = event(rounds=2), False
    outward = file_of(home)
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
    assert stored == ["stored", "old", "old", "stored", "old"]
    assert_alike(home, laptop, away)
    assert Period.objects.count() == 1


def test_the_file_of_an_earlier_stay_does_not_replace_the_event_that_is_being_run(event, laptop):
    home = event()
    earlier = file_of(home)
    open_file(laptop, earlier)
    recall_event(**home.by, reason="The wrong day")
    open_file(laptop, file_of(home))
    away = laptop.view_of(home)
    with laptop:
        away.open(1)
    with pytest.raises(Conflict, match="earlier"):
        open_file(laptop, earlier)
    with laptop:
        assert away.games(1) == ["AC", "BD"]


def test_a_file_that_is_opened_again_after_its_stay_ended_is_found_out(event, laptop):
    home = event()
    home.open(1)
    open_file(laptop, file := file_of(home))
    give_back(laptop, away := laptop.view_of(home))
    with laptop:
        remove_given_back(**away.by)
    open_file(laptop, file)
    away = laptop.view_of(home)
    with laptop:
        away.report(1, A=400, C=300)
    laptop.exchange()
    assert (laptop.view_of(home).tournament.whereabouts, lacking_on(laptop)) == ("given_back", [400])


def test_a_result_is_lacking_until_the_home_has_it_whatever_recalls_come_between(event, laptop):
    home = event()
    home.open(1)
    away = laptop.borrow(home)
    with laptop:
        away.report(1, A=400, C=300)
        away.report(1, B=455, D=300)
    recall_event(**home.by, reason="The laptop died")
    announce(**home.by, announcement="Back soon")
    choose(laptop, away := laptop.borrow(home), keeps_own=False)
    with laptop:
        away.report(1, A=400, C=300)
    laptop.exchange()
    assert lacking_on(laptop) == [455]
    recall_event(**home.by, reason="It died again")
    laptop.exchange()
    assert lacking_on(laptop) == [455]


def test_a_link_that_is_pasted_after_the_event_went_back_is_refused(event, laptop):
    link = link_to(offer_event(**(home := event()).by))
    give_back(laptop, laptop.borrow(home))
    assert laptop.join(link).error == "This link has been used already."


def test_a_copy_that_is_saved_again_from_one_page_is_a_new_one(event, laptop, browse_as):
    away = laptop.borrow(event())
    with laptop:
        desk, page = browse_as(laptop.owner), reverse("admin:venue", args=[away.tournament.pk])
        saved = [desk.post(page, {"do": "file-home", "once": "one-page"}) for _press in range(2)]
    first, second = (unseal(io.BytesIO(file.getvalue()))["copy"]["number"] for file in saved)
    assert second == first + 1


def test_the_home_says_that_it_has_recalled_and_drops_an_old_complaint(event, director, browse_as):
    director.is_superuser = True
    director.save()
    home = event()
    loan = offer_event(**home.by)
    office, page = browse_as(director), reverse("admin:venue", args=[home.tournament.pk])
    office.post(page, {"do": "publish", "link": link_to(loan)})
    run_queued()
    assert "Paste it into Tilehall on the laptop" in office.get(page).text
    file_of(home)
    text = office.post(page, {"do": "recall", "loan": loan.pk, "reason": "It fell"}, follow=True).text
    assert ("The event is here again." in text, "Paste it into Tilehall on the laptop" in text) == (True, False)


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
