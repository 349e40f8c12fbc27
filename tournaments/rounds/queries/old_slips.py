"""Noticing scores that belong to another round. Once a round has started, an old slip would pass for a new one."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from games.models import Seat
from tournaments.models import Pairing
from tournaments.rounds.queries.desk import tables_at_the_desk
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import tables_of
from web.refusals import Conflict


def is_standing(pairing: Pairing, scores: Sequence[int]) -> bool:
    """Whether the game has these scores already, one way round or the other."""
    return set(Seat.objects.filter(game=pairing.game_id).values_list("score", flat=True)) == set(scores)


def refuse_past_round(pairing: Pairing, scores: Sequence[int]) -> None:
    """A desk that was offline when a round began finds the old game, and would take a new slip for a correction."""
    if is_standing(pairing, scores):
        return
    division = pairing.round.division
    listed = [table.pairing for table in tables_at_the_desk(Floor(division.tournament, only=division))]
    later = [other.round.number for other in listed if other.round.number > pairing.round.number]
    if later and pairing not in listed:
        told = _(
            "Not saved yet: round %(round)d has begun, and this page was still on round %(earlier)d. "
            "If the slip is for round %(round)d, check the names and save again."
        )
        raise Conflict("round_over", told % {"round": min(later), "earlier": pairing.round.number})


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
