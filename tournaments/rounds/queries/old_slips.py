"""Noticing scores that belong to the round before. Once a round has started, an old slip would pass for a new one."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from games.models import Seat
from tournaments.models import Pairing
from tournaments.rounds.queries.sheets import tables_of
from web.refusals import Conflict


def is_standing(pairing: Pairing, scores: Sequence[int]) -> bool:
    """Whether the game has these scores already, one way round or the other."""
    return set(Seat.objects.filter(game=pairing.game_id).values_list("score", flat=True)) == set(scores)


def query_old_slip(pairing: Pairing, scores: Sequence[int]) -> None:
    """Pages ask once more if this table, or either player, had exactly these scores in the round before."""
    number, players = pairing.round.number, (pairing.first_id, pairing.second_id)
    if number == 1 or (pairing.game and pairing.game.revision and is_standing(pairing, scores)):
        return
    before = Pairing.objects.filter(round__division=pairing.round.division_id, round__number=number - 1)
    for table in tables_of(before.filter(Q(table=pairing.table) | Q(first__in=players) | Q(second__in=players))):
        if {side.score for side in table.sides} == set(scores):
            told = _(
                "Not saved yet: these were the scores of %(one)s and %(other)s in round %(earlier)d. "
                "If they are right for round %(round)d too, save again."
            )
            names = {"one": table.sides[0].entrant, "other": table.sides[1].entrant}
            raise Conflict("score_repeated", told % {**names, "earlier": number - 1, "round": number})
