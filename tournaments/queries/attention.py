"""What the control page must bring to the director's notice."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q

from games.models import Claim
from games.services.claims import is_dispute
from tournaments.models import Pairing, Round, Tournament, Unplayed
from tournaments.queries.rounds import Table, tables_of


@dataclass(slots=True)
class Claimed:
    table: Table
    claims: list[Claim]

    @property
    def is_settled(self) -> bool:
        return self.table.has_result and not self.table.is_provisional

    @property
    def is_dispute(self) -> bool:
        return is_dispute(self.claims, self.is_settled)

    def versions(self) -> list[tuple[Claim, str]]:
        """Each claim, with who made it; nobody for the scoresheet."""
        return [
            (claim, str(claim.author or "") if claim.seat is None else str(self.table.sides[claim.seat].entrant))
            for claim in self.claims
        ]


def claimed_tables(tournament: Tournament) -> list[Claimed]:
    """Tables with open claims or a provisional result, disputes first."""
    claims = defaultdict(list)
    found = Claim.objects.filter(is_open=True, game__pairing__round__division__tournament=tournament)
    for claim in found.select_related("author"):
        claims[claim.game_id].append(claim)
    pairings = Pairing.objects.filter(round__division__tournament=tournament, is_forfeited=False)
    pairings = pairings.filter(Q(game__in=list(claims)) | Q(game__is_provisional=True))
    tables = tables_of(pairings.select_related("round").defer("round__paired_from"))
    return sorted(
        (Claimed(each, claims[each.pairing.game_id or 0]) for each in tables), key=lambda each: not each.is_dispute
    )


def stranded(tournament: Tournament) -> list[tuple[Unplayed, Unplayed]]:
    """Pairs who are both here without a game, because of a no-show, in a round that is still going on."""
    free = Unplayed.objects.filter(
        round__division__tournament=tournament,
        round__state__in=[Round.State.PUBLISHED, Round.State.PLAYING],
        kind__in=[Unplayed.Kind.FORFEIT_WIN, Unplayed.Kind.BYE],
        entrant__is_withdrawn=False,
    ).exclude(round__method="elimination")  # There, both have gone through.
    by_round = defaultdict(list)
    for each in free.select_related("entrant__player", "round").defer("round__paired_from").order_by("-kind", "pk"):
        by_round[each.round_id].append(each)
    return [(one, rest[0]) for one, *rest in by_round.values() if rest and one.kind == Unplayed.Kind.FORFEIT_WIN]


def paired_on_old_results(tournament: Tournament) -> list[Round]:
    flagged = Round.objects.filter(
        division__tournament=tournament, state=Round.State.PUBLISHED, paired_on_old_result=True
    )
    return list(flagged.select_related("division").defer("paired_from"))
