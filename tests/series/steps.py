"""What the tests of joining and leaving do again and again."""

from games.models import Game
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from ratings.models import Pool
from ratings.queries.lists import ListFilter, rating_list
from ratings.services import joining
from ratings.services.associations import invite_to_association, leave_association


def main_pool_of(club):
    return Pool.objects.of_club(club).first()


def correct_a_score(us):
    game = Game.objects.filter(club=us["club"]).first()
    scores = [seat.score + 1 for seat in game.seats.all()]
    record_result(actor=us["actor"], game=game, outcome=Outcome.by_score(scores), seen_revision=1, reason="Recount")


def rejoin(us, county, **how):
    leave_association(**us)
    invite_to_association(**county, slug=us["club"].slug)
    joining.join_association(**us, **how)


def counts_of_games(club):
    run_queued()
    return [row.games for row in rating_list(main_pool_of(club), club.roles.first().user, ListFilter())]
