"""A second club, and with it a national list, a series and a league."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from clubs.services.accounts import create_user
from clubs.services.clubs import found_club
from jobs.polling import run_queued
from ratings.services.associations import invite_to_association
from ratings.services.joining import join_association
from ratings.services.publishing import publish_list
from series.leagues.publishing import start_league
from series.leagues.services import create_league
from series.tallies.services import create_series, include_event
from tilehall.demo.people import HARBOUR, STRENGTHS, Cast
from tilehall.demo.tournaments import play_round, set_up
from tournaments.models import Pairing
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.rounds.services.phones import claim_result


def found_association(cast: Cast) -> None:
    director, club, today = cast.director, cast.club, cast.club.today()
    owner = create_user(username="harbour", password=None)
    harbour = found_club(actor=owner, name="Harbour Tiles (invented)", slug="harbour-tiles")
    invite_to_association(actor=director, association=club, slug=harbour.slug)
    join_association(actor=owner, club=harbour, association=club)
    hosts = replace(cast, director=owner, club=harbour)
    field = "\n".join([*list(STRENGTHS)[8:12], *(f"{name} {rating}" for name, rating in HARBOUR.items())])
    harbour_open = set_up(hosts, "Harbour Open", today - timedelta(weeks=9), players=field, rounds=3)
    for number in range(1, 4):
        play_round(hosts, harbour_open, number)
    finish_tournament(actor=owner, tournament=harbour_open)
    points = list(map(Decimal, (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)))
    series = create_series(actor=director, club=club, name="Grand Prix", points=points, best=3, qualifiers=4)
    for event in [*club.tournaments.exclude(finished_at=None)[:3], harbour_open]:
        include_event(actor=director, series=series, tournament=event.pk)
    play_league(hosts)
    run_queued()
    publish_list(actor=director, association=club, dated=today.replace(day=1))


def play_league(cast: Cast) -> None:
    today, players = cast.club.today(), "\n".join([*HARBOUR, *list(STRENGTHS)[8:12]])
    league = create_league(
        actor=cast.director,
        club=cast.club,
        name="Harbour League",
        players=players,
        divisions=2,
        starts_on=today - timedelta(weeks=6),
        deadline=today + timedelta(weeks=6),
    )
    start_league(actor=cast.director, league=league)
    for pairing in cast.dice.sample(
        list(Pairing.objects.filter(round__division__tournament=league.pk).order_by("pk")), 7
    ):
        one, other = cast.scores(str(pairing.first), str(pairing.second))
        day = today - timedelta(cast.dice.randrange(1, 40))
        claim_result(entrant=pairing.first, pairing_id=pairing.pk, score=one, against=other, played_on=day)
        claim_result(entrant=pairing.second, pairing_id=pairing.pk, score=other, against=one)
