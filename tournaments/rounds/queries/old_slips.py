"""Noticing scores that belong to another round. Once a round has started, an old slip would pass for a new one."""

from collections.abc import Sequence

from django.db.models import IntegerField, Q, UUIDField
from django.utils.translation import gettext as _

from games.models import Seat
from tournaments.models import Pairing, Tournament, Trait
from tournaments.rounds.queries.desk import tables_at_the_desk
from tournaments.rounds.queries.floor import Floor
from tournaments.snapshot import Paired, paired_rows
from web.prepared import Prepared
from web.questions import AskedInPlace
from web.refusals import Conflict

SAME_SCORES = Prepared(
    lambda division, number, one, other: paired_rows().filter(
        Q(one__score=one, other__score=other) | Q(one__score=other, other__score=one),
        round__division=division,
        round__number=number,
    ),
    UUIDField,
    IntegerField,
    IntegerField,
    IntegerField,
)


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


def query_old_slip(tournament: Tournament, pairing: Pairing, scores: Sequence[int]) -> None:
    """Pages ask once more if this table, or either player, had exactly these scores in the round before."""
    number, players = pairing.round.number, {pairing.first_id, pairing.second_id}
    if number == 1 or Trait.ROUNDS not in tournament.traits:
        return
    for game in SAME_SCORES(pairing.round.division_id, number - 1, *scores):
        earlier = Paired._make(game)
        is_near = earlier.table == pairing.table or players & {earlier.first_id, earlier.second_id}
        if is_near and not is_standing(pairing, scores):
            [table] = Floor(tournament).tables([earlier])
            told = _(
                "Not saved yet: these were the scores of %(one)s and %(other)s in round %(earlier)d. "
                "If they are right for round %(round)d too, save again."
            )
            names = {"one": table.sides[0].entrant, "other": table.sides[1].entrant}
            raise AskedInPlace("score_repeated", told % {**names, "earlier": number - 1, "round": number}, scores)
