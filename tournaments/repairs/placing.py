"""Moving people about in a published round. For repairs, which hold the lock and log the change."""

import itertools
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.changes.fresh import fresh_entrant
from tournaments.changes.refusals import not_being_played, played_since
from tournaments.models import Entrant, Pairing, Round, Tournament
from tournaments.planning.services.tables import free_tables
from tournaments.rounds.services.publishing import give_numbers, seat_pairings
from tournaments.snapshot import Snapshot
from tournaments.standings.scorecards import scorecard_of
from web.refusals import BadInput, Conflict


class Vacancy(NamedTuple):
    """What someone leaves behind."""

    opponent: Entrant | None = None
    table: int | None = None


def about_pairing(pairing: Pairing) -> dict[str, object]:
    return {"round": pairing.round.number, "table": pairing.table}


def two_of_a_division(one: Entrant, other: Entrant) -> tuple[Entrant, Entrant]:
    one, other = fresh_entrant(one), fresh_entrant(other)
    if one == other or one.division_id != other.division_id:
        raise BadInput("wrong_players", _("Choose two different players from one division."), field="other")
    return one, other


def pairing_of(round_: Round, entrant: Entrant) -> Pairing | None:
    return round_.pairings.filter(Q(first=entrant) | Q(second=entrant)).first()


def no_game(entrant: Entrant, number: int) -> Conflict:
    return Conflict("no_game", _("%(name)s has no game in round %(round)d.") % {"name": entrant, "round": number})


def require_open(pairing: Pairing) -> None:
    if pairing.is_forfeited:
        raise not_being_played(pairing)
    if not Pairing.objects.open().filter(pk=pairing.pk).exists():
        raise played_since(pairing)


def unseat(round_: Round, entrant: Entrant) -> Vacancy:
    """Take someone out of the round. An opponent who is left without a game must be placed by the caller."""
    round_.unplayed.filter(entrant=entrant).delete()
    pairing = pairing_of(round_, entrant)
    if pairing is None:
        return Vacancy()
    opponent = None
    if not pairing.is_forfeited:
        require_open(pairing)
        opponent = pairing.second if pairing.first_id == entrant.pk else pairing.first
    pairing.delete()  # Its game stays, so that an undo brings back the same scoresheet and link.
    return Vacancy(opponent, pairing.table)


def table_in_use(tournament: Tournament, round_: Round, table: int) -> bool:
    seated = Pairing.objects.filter(round__division__tournament=tournament, table=table)
    return seated.filter(
        Q(round__number=round_.number) | Q(pk__in=Pairing.objects.open().exclude(round__division=round_.division))
    ).exists()


def seat(tournament: Tournament, round_: Round, one: Entrant, other: Entrant, table: int | None = None) -> Pairing:
    """Give two people a game, at a fixed table of theirs or the one suggested if it is free."""
    wished = filter(None, (one.fixed_table, other.fixed_table, table))
    tables = itertools.chain(wished, free_tables(tournament, round_))
    table = next(
        table
        for table in tables
        if table not in tournament.tables_out_of_use and not table_in_use(tournament, round_, table)
    )
    snapshot = Snapshot(tournament, only=round_.division)

    def due_to_start(entrant: Entrant) -> tuple[int, int]:
        starts = [line.started for line in scorecard_of(snapshot, entrant).lines if line.opponent]
        return sum(starts), -starts.count(False)

    first, second = sorted((one, other), key=due_to_start)
    pairing = Pairing.objects.create(round=round_, table=table, first=first, second=second)
    seat_pairings(tournament, [pairing])
    give_numbers(round_.division)
    return pairing
