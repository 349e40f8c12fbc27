"""The Woogles server's Glicko-2, which rates each game by itself and counts its spread."""

import math

from ratings.systems.glicko2 import NEWCOMER, Glicko2, updated
from ratings.systems.interface import Known, Rated, RatedEvent, RatedGame, logistic, no_shares

WIDEST_SPREAD, DAYS_IN_A_PERIOD = 125, 4
LEAST_DEVIATION, MOST_VOLATILE = 60, 0.1


def starters_result(game: RatedGame, mean_rating: float) -> float:
    if game.result == 0.5:
        return 0.5
    spread = game.score1 - game.score2
    played_out = not game.conceded and spread * (game.result - 0.5) > 0
    margin = min(abs(spread), WIDEST_SPREAD) / WIDEST_SPREAD if played_out else 1
    for_winning = 1 / 3 + logistic(0.005 * (mean_rating - 1500)) / 6
    return 0.5 + math.copysign(for_winning + (0.5 - for_winning) * margin, game.result - 0.5)


class Woogles(Glicko2):
    name, title = "woogles", "Woogles"

    def rate(self, known: Known, event: RatedEvent) -> Rated:
        states, shares = {player: known.get(player, NEWCOMER) for player in event.players()}, no_shares(event)
        for number, game in sorted(enumerate(event.games), key=lambda numbered: numbered[1].round):
            one, two = states[game.first], states[game.second]
            result = starters_result(game, (one.rating + two.rating) / 2)
            for seat, own, other, earned in ((0, one, two, result), (1, two, one, 1 - result)):
                periods = own.days_idle(event.day) / DAYS_IN_A_PERIOD
                after, [share] = updated(own, [(other, earned)], periods=periods, most_volatile=MOST_VOLATILE)
                deviation = min(max(after.deviation, LEAST_DEVIATION), NEWCOMER.deviation)
                states[game.second if seat else game.first] = after._replace(deviation=deviation, day=event.day)
                shares[number][seat] = share
        return Rated(states, shares)
