import hashlib
import json
from collections.abc import Sequence
from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Player, User
from clubs.refusals import BadInput
from games.models import FrozenRules, Game, Seat
from games.rules.presets import PRESETS

FEWEST_SEATS, MOST_SEATS = 2, 4


def freeze_rules(preset: str, *, club: Club | None = None) -> FrozenRules:
    if preset not in PRESETS:
        detail = _("There are no rules called %(name)s. Choose from: %(known)s.")
        raise BadInput("unknown_rules", detail % {"name": preset, "known": ", ".join(PRESETS)}, field="rules")
    data = PRESETS[preset].to_data()
    digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
    return FrozenRules.objects.get_or_create(digest=digest, defaults={"data": data})[0]


def seat_games(
    tables: Sequence[Sequence[UUID]], *, club: Club, rules: FrozenRules, played_on: date, host: str, is_public: bool
) -> list[Game]:
    """Make a game for each table of players. For other services, which have checked permission and will log it."""
    games = Game.objects.bulk_create(
        Game(club=club, rules=rules, played_on=played_on, host=host, is_public=is_public) for _table in tables
    )
    Seat.objects.bulk_create(
        Seat(game=game, position=position, player_id=player)
        for game, table in zip(games, tables, strict=True)
        for position, player in enumerate(table)
    )
    return games


@transaction.atomic
def start_game(*, actor: User, club: Club, rules: str, players: Sequence[UUID]) -> Game:
    """Start a game that belongs to no event. The players are in turn order."""
    require_director(actor, club)
    if not FEWEST_SEATS <= len(players) <= MOST_SEATS:
        raise BadInput("wrong_seat_count", _("A game has 2 to 4 players."))
    if len(set(players)) < len(players):
        raise BadInput("player_twice", _("The same player is in two seats."))
    if Player.objects.members_of(club).filter(pk__in=players).count() < len(players):
        raise BadInput("unknown_player", _("One of the players is not a member of %(club)s.") % {"club": club.name})
    [game] = seat_games(
        [players], club=club, rules=freeze_rules(rules), played_on=club.today(), host="", is_public=True
    )
    audit.record(actor, club, "game.started", subject=f"game:{game.pk}", about={"game": game.pk})
    return game
