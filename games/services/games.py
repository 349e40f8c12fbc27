import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Player, User
from games.models import FrozenRules, Game, Seat
from games.queries.rules import lexicon_for, rules_named
from games.rules.board import NAMES, ROWS
from games.rules.game import tidy
from games.rules.options import Rules
from games.services.results import Outcome, append_result, changing_game, changing_games
from web.refusals import BadInput

FEWEST_SEATS, MOST_SEATS = 2, 4


def freeze(rules: Rules) -> FrozenRules:
    return freeze_data(rules.to_data())


def freeze_data(data: dict[str, Any]) -> FrozenRules:
    digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
    return FrozenRules.objects.get_or_create(digest=digest, defaults={"data": data})[0]


def freeze_rules(preset: str, *, club: Club | None = None) -> FrozenRules:
    return freeze(rules_named(preset, club))


def with_bonus_squares(rules: Rules, names: Sequence[str]) -> Rules:
    # A square has no direction, so 8J is J8.
    wanted = {re.sub(r"^([0-9]+)(.)$", r"\2\1", tidy(name).upper()) for name in names}
    if unknown := wanted - set(NAMES.values()):
        detail = _("%(square)s is not a square. Type squares like J8.") % {"square": min(unknown)}
        raise BadInput("unknown_square", detail, field="bonus_squares")
    layout = (
        "".join("+" if NAMES[square] in wanted else mark for square, mark in zip(squares, marks, strict=True))
        for squares, marks in zip(ROWS, rules.layout, strict=True)
    )
    return replace(rules, layout=tuple(layout))


def seat_games(
    tables: Sequence[Sequence[UUID]],
    *,
    club: Club,
    rules: FrozenRules,
    played_on: date,
    host: str,
    is_public: bool,
    is_practice: bool = False,
) -> list[Game]:
    """Make a game for each table of players. For other services, which have checked permission and will log it."""
    lexicon = lexicon_for(club, Rules.from_data(rules.data))
    words = {"words_name": lexicon.name, "words_hash": lexicon.digest} if lexicon else {}
    games = Game.objects.bulk_create(
        Game(
            club=club,
            rules=rules,
            played_on=played_on,
            host=host,
            is_public=is_public,
            is_practice=is_practice,
            **words,
        )
        for _table in tables
    )
    Seat.objects.bulk_create(
        Seat(game=game, position=position, player_id=player)
        for game, table in zip(games, tables, strict=True)
        for position, player in enumerate(table)
    )
    return games


def open_game(actor: User, club: Club, rules: Rules, players: Sequence[UUID]) -> Game:
    require_director(actor, club)
    if not FEWEST_SEATS <= len(players) <= MOST_SEATS:
        raise BadInput("wrong_seat_count", _("A game has 2 to 4 players."))
    if len(set(players)) < len(players):
        raise BadInput("player_twice", _("The same player is in two seats."))
    with changing_games(club):
        if Player.objects.members_of(club).filter(pk__in=players).count() < len(players):
            raise BadInput("unknown_player", _("One of the players is not a member of %(club)s.") % {"club": club.name})
        [game] = seat_games([players], club=club, rules=freeze(rules), played_on=club.today(), host="", is_public=True)
        audit.record(actor, club, "game.started", subject=f"game:{game.pk}", about={"game": game.pk})
        return game


@transaction.atomic
def start_game(
    *,
    actor: User,
    club: Club,
    rules: str,
    players: Sequence[UUID],
    bonus_squares: Sequence[str] = (),
    game_minutes: int = 0,
) -> Game:
    """Start a game that belongs to no event. The players are in turn order."""
    chosen = with_bonus_squares(rules_named(rules, club), bonus_squares)
    return open_game(actor, club, replace(chosen, game_minutes=game_minutes or chosen.game_minutes), players)


@transaction.atomic
def record_other_edition(
    *, actor: User, club: Club, edition: str, players: Sequence[UUID], figures: Sequence[int]
) -> Game:
    """The figures are chips won in Junior, and finishing places in Twists & Turns."""
    game = open_game(actor, club, rules_named("classic", club), players)
    if edition == Game.Edition.JUNIOR:
        outcome = Outcome.by_score(figures)
    else:
        outcome = Outcome([None] * len(players), [1 + sum(other < own for other in figures) for own in figures])
    with changing_game(game) as locked:
        locked.game.edition, locked.game.words_name, locked.game.words_hash = Game.Edition(edition), "", ""
        locked.game.save()
        append_result(locked, outcome, author=actor)
    return locked.game


def tell_sheets(games: QuerySet[Game]) -> None:
    """Make the pages that show these games fetch themselves again."""
    games.update(sheet_version=F("sheet_version") + 1)


def revoke_sheet_links(games: QuerySet[Game]) -> None:
    """For other services, which have checked permission and will log it."""
    games.update(link_counter=F("link_counter") + 1)
    tell_sheets(games)


def revoke_sheet_link(*, actor: User, game: Game) -> None:
    require_director(actor, game.club)
    with changing_game(game):
        revoke_sheet_links(Game.objects.filter(pk=game.pk))
        audit.record(actor, game.club, "game.link_revoked", subject=f"game:{game.pk}", about={"game": game.pk})
