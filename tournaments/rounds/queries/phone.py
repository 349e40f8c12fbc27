"""What a player's own link shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from django.db.models import Q, QuerySet

from clubs.links import Signer
from games.models import Claim, Game
from games.queries.paper import awaits_moves, paper_path
from games.queries.sheets import sheet_path
from games.services.claims import is_dispute
from tournaments.models import Entrant, ForwardedClaim, Pairing, Round, Trait, Unplayed
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.sheets import Side, Table
from tournaments.snapshot import grouped
from tournaments.standings.present_rounds import current_rounds, is_ahead


@dataclass(frozen=True, slots=True)
class OwnGame:
    table: Table
    own: Side
    other: Side
    state: str  # open, waiting, to_confirm, disputed or agreed; at a lent event's home, also forwarded.
    sent: list[int] | None  # Own score first, here and below.
    offered: list[int] | None  # By the opponent, or the scoresheet.
    sheet: str  # The game's own link.
    is_ahead: bool
    is_past: bool  # It has a result, and the player has gone on to a later round.


def own_game(
    entrant: Entrant,
    table: Table,
    rounds: list[Round],
    game: Game,
    claims: list[Claim],
    forwarded: ForwardedClaim | None,
) -> OwnGame:
    seat, is_settled = int(table.pairing.second_id == entrant.pk), not table.is_awaited
    scores = {claim.seat == seat: [claim.scores[seat], claim.scores[1 - seat]] for claim in claims}
    sent, offered = scores.get(True), scores.get(False)
    if is_dispute(claims, is_settled):
        state = "disputed"
    else:
        state = "agreed" if is_settled else "waiting" if sent else "to_confirm" if offered else "open"
    if forwarded and not forwarded.is_refused:
        state, sent = "forwarded", [forwarded.score, forwarded.against]
    own, other = table.sides[seat], table.sides[1 - seat]
    is_league = Trait.FIXTURES in entrant.division.tournament.traits
    is_early = not is_league and is_ahead(table.pairing.round, rounds)
    is_past = is_settled and not is_league and table.pairing.round not in current_rounds(rounds)
    return OwnGame(table, own, other, state, sent, offered, sheet_path(game), is_early, is_past)


def own_pairings(entrant: Entrant) -> QuerySet[Pairing]:
    own = Pairing.objects.filter(Q(first=entrant) | Q(second=entrant), is_forfeited=False, game__isnull=False)
    return (
        own.select_related("round__division__tournament", "first__player", "second__player")
        .defer("round__paired_from")
        .order_by("round__number")
    )


def own_tables(floor: Floor, entrant: Entrant) -> list[Table]:
    return floor.tables([game for game in floor.games_of(entrant.pk) if game.game_id and not game.is_forfeited])


def own_games(floor: Floor, entrant: Entrant) -> list[OwnGame]:
    """Their game in each current round, and any earlier one whose result is not settled. Those due come first."""
    rounds, tables = floor.rounds_by_division[entrant.division_id], own_tables(floor, entrant)
    forwarded: dict[int | None, ForwardedClaim] = {claim.game_id: claim for claim in forwarded_by(entrant)}
    from_phones = Claim.objects.filter(game__in=[table.pairing.game_id for table in tables], is_open=True, author=None)
    claims = grouped(from_phones, lambda claim: claim.game_id)
    unsettled = {*claims, *(game for game, claim in forwarded.items() if not claim.is_refused)}
    current = rounds if Trait.FIXTURES in floor.tournament.traits else current_rounds(rounds)
    shown = {
        table.pairing.game_id: table
        for table in sorted(tables, key=lambda table: not table.is_awaited)
        if table.is_awaited or table.pairing.round in current or table.pairing.game_id in unsettled
    }
    games = Game.objects.in_bulk(shown)
    own = [own_game(entrant, table, rounds, games[pk], claims[pk], forwarded.get(pk)) for pk, table in shown.items()]
    is_league = Trait.FIXTURES in floor.tournament.traits
    return sorted(own, key=lambda game: game.state not in ("to_confirm", "disputed")) if is_league else own


def earlier_games(floor: Floor, entrant: Entrant, shown: Sequence[OwnGame]) -> list[tuple[Table, Side, Side]]:
    """Their other games, each with their own side and the opponent's. They may still report one as wrong."""
    listed = {game.table.pairing for game in shown}
    tables = [table for table in own_tables(floor, entrant) if table.pairing not in listed]
    return [
        (table, *(table.sides if table.pairing.first_id == entrant.pk else table.sides[::-1]))
        for table in reversed(tables)
    ]


def forwarded_by(entrant: Entrant) -> list[ForwardedClaim]:
    """An event that has never travelled costs no query."""
    return list(entrant.forwarded_claims.all()) if entrant.card or entrant.division.tournament.whereabouts else []


def refused_claims(entrant: Entrant) -> list[ForwardedClaim]:
    """The last, if it is their latest word: it may be for a game that is no longer theirs."""
    return [claim for claim in forwarded_by(entrant)[-1:] if claim.is_refused]


def rounds_without_a_game(floor: Floor, entrant: Entrant) -> list[Unplayed]:
    """Their byes and forfeits in the current rounds. A league has none that is current."""
    rounds = floor.rounds_by_division[entrant.division_id] if Trait.ROUNDS in floor.tournament.traits else []
    return [outcome for round_ in current_rounds(rounds) for outcome in floor.outcomes_in(round_, of=entrant)]


def games_to_type_up(entrant: Entrant) -> list[tuple[Pairing, str]]:
    """Their games that have only a result or half a sheet, each with the link by which to add its moves."""
    own = own_pairings(entrant).filter(game__is_provisional=False)
    own = own.filter(Q(game__events=None) | Q(game__is_from_paper=True, game__events__number=1))
    finished = own.filter(game__seats__position=0, game__seats__place__isnull=False).order_by("round__number")
    signer = Signer()
    return [
        (pairing, paper_path(pairing.game, signer))
        for pairing in finished.select_related("game")
        if pairing.game and (not pairing.game.is_from_paper or awaits_moves(pairing.game))
    ]


def games_to_see(entrant: Entrant) -> list[tuple[Pairing, str]]:
    """Their games that have moves, each with its page. A paper sheet's own page is the one on which to fix it."""
    signer, tournament = Signer(), entrant.division.tournament
    is_public = tournament.is_public and tournament.club.is_public
    recorded = own_pairings(entrant).filter(game__events__number=1).select_related("game")
    links = []
    for pairing in recorded:
        game = cast(Game, pairing.game)
        if game.is_from_paper:
            links.append((pairing, paper_path(game, signer)))
        else:
            links.append((pairing, game.get_absolute_url() if is_public else sheet_path(game, signer)))
    return links
