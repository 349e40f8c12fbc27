"""What the control page must bring to the director's notice."""

import itertools
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Claim, Game
from games.queries.paper import with_open_recounts
from games.services.claims import by_outcome, is_dispute
from pairing.limits import breaches
from pairing.methods import BRACKETS
from tournaments.models import Entrant, Pairing, Round, Unplayed
from tournaments.planning.queries.kept_apart import KeptApart
from tournaments.planning.queries.pairing_input import stored_input
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import RoundSheet, Table
from tournaments.snapshot import grouped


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
        """The last claim of each outcome, with everyone who made it."""
        return [(alike[-1], ", ".join(map(self.sender_of, alike))) for alike in by_outcome(self.claims)]

    def sender_of(self, claim: Claim) -> str:
        return str(claim.author or _("Scoresheet")) if claim.seat is None else str(self.table.sides[claim.seat].entrant)


def claimed_tables(floor: Floor) -> list[Claimed]:
    """Tables with open claims or a provisional result, disputes first."""
    if not floor.unsettled:
        return []
    open_claims = Claim.objects.filter(is_open=True, game__in=[game.game_id for game in floor.unsettled])
    claims = grouped(open_claims.select_related("author"), lambda claim: claim.game_id)
    claimed = (Claimed(table, claims[table.pairing.game_id]) for table in floor.tables(floor.unsettled))
    return sorted(
        (one for one in claimed if one.claims or one.table.is_provisional), key=lambda one: not one.is_dispute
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
    idle = [Idle(entrant, sheet.round, has_bye=False) for entrant in sheet.idle]
    for missed in sheet.unplayed:
        entrant = missed.entrant
        is_new = entrant.number is None
        if not entrant.is_withdrawn and (is_new or missed.kind != Unplayed.Kind.FORFEIT_LOSS):
            idle.append(Idle(entrant, sheet.round, has_bye=missed.kind == Unplayed.Kind.BYE and not is_new))
    return sorted(idle, key=lambda player: player.has_bye)


def stranded(floor: Floor) -> list[tuple[Idle, Idle]]:
    """For each round that is still going on, two who could be given a game. Two byes are left as they are."""
    # In a bracket, both have gone through.
    in_play = [round_ for round_ in floor.rounds if round_.is_in_play and round_.method not in BRACKETS]
    offers: list[tuple[Idle, Idle]] = []
    for round_ in in_play:
        if not floor.is_behind(round_) and len(idle := idle_in(floor.sheet(round_))) > 1 and not idle[0].has_bye:
            apart = KeptApart.of(floor, round_.division)
            allowed = (
                (one, other)
                for one, other in itertools.combinations(idle, 2)
                if not one.has_bye and not apart.forbids(one.entrant_id, other.entrant_id, round_.number)
            )
            offers += itertools.islice(allowed, 1)
    return offers


def meeting_against_rules(floor: Floor) -> list[Pairing]:
    """Open games between two who are kept apart by a rule that was made after their round was paired."""
    found: list[Pairing] = []
    for round_ in floor.rounds:
        if round_.is_in_play and (round_.division.teams_apart or floor.pair_rules[round_.division_id]):
            rules = KeptApart.of(floor, round_.division)
            pairings = (table.pairing for table in floor.sheet(round_).missing)
            forbidden = [game for game in pairings if rules.forbids(game.first_id, game.second_id, round_.number)]
            found += [game for game in forbidden if not was_known(game, round_)]
    return found


def was_known(pairing: Pairing, round_: Round) -> bool:
    """Whether the draft already said that this game breaks a rule. The director then allowed it."""
    situation = stored_input(round_)
    broken = breaches(situation, [(pairing.first_id, pairing.second_id)]) if situation else []
    return any(code in ("forbidden", "team_mates") for code, _facts in broken)


def recounted_tables(floor: Floor) -> list[Table]:
    """Those whose paper sheet adds up to other scores than the result."""
    if not floor.unsettled:
        return []
    games = with_open_recounts(Game.objects.filter(pk__in=[game.game_id for game in floor.unsettled]))
    recounted = set(games.values_list("pk", flat=True))
    return floor.tables([game for game in floor.unsettled if game.game_id in recounted])


def paired_on_old_results(floor: Floor) -> list[Round]:
    return [round_ for round_ in floor.rounds if round_.state == Round.State.PUBLISHED and round_.paired_on_old_result]
