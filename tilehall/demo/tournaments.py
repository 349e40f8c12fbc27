from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from games.services.results import Outcome, record_result
from jobs.running import run
from tilehall.demo.people import STRENGTHS, Cast
from tournaments.models import Pairing, Round, Tournament
from tournaments.planning.services.drafts import request_pairing
from tournaments.reports.prizes import add_prize
from tournaments.rounds.services.finishing import finish_tournament
from tournaments.rounds.services.phones import claim_result
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.creating import set_up_tournament
from tournaments.setup.services.settings import announce, set_timetable

PRIZES = (("place", 1, 100), ("place", 2, 60), ("place", 3, 30), ("high_win", 1, 10), ("upset", 1, 10))
PAST_EVENTS = 8
SEASONS = ("Winter Cup", "Spring Open", "Summer Swiss", "Autumn Open")


def set_up(cast: Cast, name: str, day: date, *, players: str, rounds: int, divisions: int = 1) -> Tournament:
    return set_up_tournament(
        actor=cast.director,
        club=cast.club,
        name=name,
        starts_on=day,
        players=players,
        rounds=rounds,
        divisions=divisions,
        seed=cast.dice.randrange(2**31),
    )


def play_round(cast: Cast, tournament: Tournament, number: int, *, all_in: bool = True) -> None:
    rounds = list(Round.objects.filter(division__tournament=tournament, number=number))
    run(request_pairing(actor=cast.director, tournament=tournament, rounds=rounds).pk)
    publish_rounds(actor=cast.director, tournament=tournament, rounds=rounds, and_start=True)
    for pairing in Pairing.objects.filter(round__in=rounds).select_related("first__player", "second__player", "game"):
        if pairing.game and (all_in or pairing.table % 3 == 1):
            outcome = Outcome.by_score(cast.scores(pairing.first.player.name, pairing.second.player.name))
            record_result(actor=cast.director, game=pairing.game, outcome=outcome, seen_revision=0)


def play_seasons(cast: Cast) -> None:
    for ago in range(PAST_EVENTS, 0, -1):
        day = cast.club.today() - timedelta(weeks=13 * ago)
        first = ago == PAST_EVENTS
        came = list(STRENGTHS) if first else cast.dice.sample(list(STRENGTHS), 16)
        lines = [f"{name} {STRENGTHS[name] + cast.dice.randrange(-120, 120)}" if first else name for name in came]
        name = f"{SEASONS[day.month % 12 // 3]} {day.year}"
        tournament = set_up(cast, name, day, players="\n".join(lines), rounds=5)
        for number in range(1, 6):
            play_round(cast, tournament, number)
        run(finish_tournament(actor=cast.director, tournament=tournament).pk)


def play_today(cast: Cast) -> None:
    tournament = set_up(
        cast, "Club Championship", cast.club.today(), players="\n".join(STRENGTHS), rounds=7, divisions=2
    )
    for kind, place, value in PRIZES:
        add_prize(actor=cast.director, tournament=tournament, kind=kind, place=place, value=Decimal(value))
    for number in range(1, 4):
        play_round(cast, tournament, number)
    play_round(cast, tournament, 4, all_in=False)
    starts_at = timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(hours=2)
    set_timetable(actor=cast.director, tournament=tournament, number=5, starts_at=starts_at, slot_minutes=65)
    announce(actor=cast.director, tournament=tournament, announcement="Tea is in the side room after this round.")
    disputed = Pairing.objects.open().filter(round__division__tournament=tournament)[1]
    claim_result(entrant=disputed.first, pairing_id=disputed.pk, score=412, against=388)
    claim_result(entrant=disputed.second, pairing_id=disputed.pk, score=398, against=412)
