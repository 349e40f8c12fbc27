"""What the control page must bring to the director's notice."""

import itertools
from collections import defaultdict
from dataclasses import dataclass

from games.models import Claim
from games.services.claims import is_dispute
from pairing.methods import BRACKETS
from tournaments.models import Entrant, Pairing, Round, Unplayed
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import RoundSheet, Table, tables_of
from tournaments.setup.queries.teams import KeptApart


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


def claimed_tables(floor: Floor) -> list[Claimed]:
    """Tables with open claims or a provisional result, disputes first."""
    if not (games := {game for game, _round, _is_provisional in floor.unsettled}):
        return []
    claims = defaultdict(list)
    for claim in Claim.objects.filter(is_open=True, game__in=games).select_related("author"):
        claims[claim.game_id].append(claim)
    pairings = Pairing.objects.filter(game__in=games, is_forfeited=False)
    tables = tables_of(pairings.select_related("round").defer("round__paired_from"))
    return sorted(
        (Claimed(table, claims[table.pairing.game_id or 0]) for table in tables),
        key=lambda claimed: not claimed.is_dispute,
    )


@dataclass(frozen=True, slots=True)
class Idle:
    """Someone who is here without a game."""

    entrant: Entrant
    round: Round
    has_bye: bool

    @property
    def entrant_id(self) -> int:
        return self.entrant.pk


def idle_in(sheet: RoundSheet) -> list[Idle]:
    """Those whose opponent did not come, and those who came after the pairing, before those with a bye."""
    round_, outcomes = sheet.round, {missed.entrant_id: missed.kind for missed in sheet.unplayed}
    playing = {side.entrant.pk for table in sheet.tables if not table.pairing.is_forfeited for side in table.sides}
    here = round_.division.entrants.filter(is_withdrawn=False)
    if not (without_game := set(here.values_list("pk", flat=True)) - playing):
        return []
    idle = [
        Idle(entrant, round_, outcomes.get(entrant.pk) == Unplayed.Kind.BYE and entrant.number is not None)
        for entrant in here.filter(pk__in=without_game).select_related("player")
        if entrant.number is None or outcomes.get(entrant.pk) != Unplayed.Kind.FORFEIT_LOSS
    ]
    return sorted(idle, key=lambda player: player.has_bye)


def stranded(floor: Floor) -> list[tuple[Idle, Idle]]:
    """For each round that is still going on, two who could be given a game. Two byes are left as they are."""
    # In a bracket, both have gone through.
    in_play = [round_ for round_ in floor.rounds if round_.is_in_play and round_.method not in BRACKETS]
    offers: list[tuple[Idle, Idle]] = []
    for round_ in in_play:
        if len(idle := idle_in(floor.sheet(round_))) > 1 and not idle[0].has_bye:
            apart = KeptApart.of(round_.division)
            allowed = (
                (one, other)
                for one, other in itertools.combinations(idle, 2)
                if not one.has_bye and not apart.forbids(one.entrant_id, other.entrant_id, round_.number)
            )
            offers += itertools.islice(allowed, 1)
    return offers


def paired_on_old_results(floor: Floor) -> list[Round]:
    return [round_ for round_ in floor.rounds if round_.state == Round.State.PUBLISHED and round_.paired_on_old_result]
