"""Giving a division's games its rules. For services that hold the lock."""

from dataclasses import replace

from games.models import FrozenRules, Game
from games.rules.options import Rules
from games.services.games import freeze
from games.services.unstarted_games import change_rules
from tournaments.models import Division


def frozen_rules_of(division: Division) -> FrozenRules:
    return freeze(rules_of(division)) if division.word_list else division.rules or division.tournament.rules


def pass_on_rules(division: Division) -> None:
    """To the games that have no moves."""
    games = Game.objects.filter(pairing__round__division=division)
    change_rules(games, club=division.tournament.club, rules=frozen_rules_of(division))


def rules_of(division: Division) -> Rules:
    rules = Rules.from_data((division.rules or division.tournament.rules).data)
    return replace(rules, word_list=division.word_list) if division.word_list else rules
