"""What a player's own link shows."""

from dataclasses import dataclass

from django.db.models import Q

from games.queries import sheet_path
from games.services.claims import is_dispute
from tournaments.models import Entrant, Pairing, Round
from tournaments.queries.rounds import Side, Table, tables_of


@dataclass(frozen=True, slots=True)
class OwnGame:
    table: Table
    own: Side
    other: Side
    state: str  # open, waiting, to_confirm, disputed or agreed.
    sent: list[int] | None  # Own score first, here and below.
    offered: list[int] | None  # By the opponent, or the scoresheet.
    sheet: str  # The game's own link.


def own_game(entrant: Entrant) -> OwnGame | None:
    """The first game still without a result, or else the one in the latest round."""
    rounds = entrant.division.rounds.filter(state__in=Round.PUBLIC_STATES)
    pairings = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), round__in=rounds, is_forfeited=False)
    tables = tables_of(pairings.select_related("round").defer("round__paired_from").order_by("round__number"))
    latest = rounds.values_list("number", flat=True).last()
    table = next((each for each in tables if each.is_open or each.pairing.round.number == latest), None)
    if table is None or table.pairing.game is None:
        return None
    seat, is_settled = int(table.pairing.second_id == entrant.pk), table.has_result and not table.is_provisional
    claims = list(table.pairing.game.claims.filter(is_open=True, author=None))
    scores = {claim.seat == seat: [claim.scores[seat], claim.scores[1 - seat]] for claim in claims}
    sent, offered = scores.get(True), scores.get(False)
    if is_dispute(claims, is_settled):
        state = "disputed"
    else:
        state = "agreed" if is_settled else "waiting" if sent else "to_confirm" if offered else "open"
    return OwnGame(
        table, table.sides[seat], table.sides[1 - seat], state, sent, offered, sheet_path(table.pairing.game)
    )
