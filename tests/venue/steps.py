"""What the tests of lending do again and again."""

import html
import io

from django.urls import reverse

from clubs.models import Player
from clubs.services.players import add_players
from tests.harness.two_sites import link_to
from tests.venue.views import as_shown
from tournaments.rounds.services.phones import claim_result
from tournaments.setup.services.entrants import Entry, enter_players
from venue.copies.envelope import seal, unseal
from venue.models import Loan
from venue.services.borrowing import borrow_from_file, choose_copy, differences, rival_of
from venue.services.desk_news import news_on
from venue.services.lending import offer_event
from venue.services.receiving import send_as_file
from venue.services.returning import hand_back


def carried(message):
    return unseal(io.BytesIO(seal(message)))


def assert_alike(home, laptop, away):
    with laptop:
        theirs = as_shown(away.tournament)
    assert as_shown(home.tournament) == theirs


def walk_in(away, name, rating=None):
    [player] = add_players(actor=away.director, club=away.club, names=[name])
    return enter_players(actor=away.director, division=away.division, entries=[Entry(player, rating)])[0]


def give_back(laptop, away):
    with laptop:
        job = hand_back(**away.by)
    laptop.exchange()
    with laptop:
        job.refresh_from_db()
    assert job.state == "done", job.error


def own_game(event, name, number=1):
    return next(pairing for pairing in event.pairings(number) if name in (str(pairing.first), str(pairing.second)))


def claim(event, name, score, against, number=1):
    pairing = own_game(event, name, number)
    return claim_result(entrant=event.entrant(name), pairing_id=pairing.pk, score=score, against=against)


def everything_on(laptop):
    with laptop:
        laptop.database.ensure_connection()
        return "\n".join(laptop.database.connection.iterdump())


def file_of(home):
    loan = offer_event(**home.by)
    return carried(send_as_file(actor=home.director, loan=loan) | {"link": link_to(loan)})


def open_file(laptop, file):
    with laptop:
        borrow_from_file(actor=laptop.owner, message=file)


def choose(laptop, away, *, keeps_own):
    with laptop:
        loan = away.tournament.loans.last()
        choose_copy(**away.by, keeps_own=keeps_own, seen=differences(loan, rival_of(loan)).to_choose_from)
    laptop.exchange()


def venue_page(browse_as, event):
    return html.unescape(browse_as(event.director).get(reverse("admin:venue", args=[event.tournament.pk])).text)


def news(laptop):
    laptop.exchange()
    with laptop:
        return news_on(Loan.objects.get())


def ratings_of(name, home, laptop, away):
    laptop.exchange()
    with laptop:
        there = away.entrant(name).seed_rating
    return there, home.entrant(name).seed_rating


def called_cleo(club):
    return list(Player.objects.members_of(club).filter(name__startswith="C").exclude(name="C"))


def tansys(club):
    return sorted(Player.objects.members_of(club).filter(name__endswith="Tansy").values_list("name", flat=True))
