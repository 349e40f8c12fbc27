from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import require_director
from clubs.models import Club, User
from games.models import RuleSet
from games.queries.rules import rule_choices
from games.rule_descriptions import TILE_SET_NAMES, refusal_for
from games.rules.errors import RulesError
from games.rules.options import Rules
from games.rules.presets import CLASSIC, PRESETS
from games.rules.tile_sets import TILE_SETS
from web.questions import YES, Question
from web.refusals import BadInput


@transaction.atomic
def save_rule_set(*, actor: User, club: Club, data: dict[str, Any], rule_set: RuleSet | None = None) -> RuleSet:
    require_director(actor, club)
    Club.objects.select_for_update().get(pk=club.pk)
    name = names.tidy(data["name"])
    try:
        rules = Rules.from_data(data | {"name": name})
    except RulesError as error:
        raise refusal_for(error, str(error.facts["option"])) from None
    if rules.word_list and not club.word_lists.filter(digest=rules.word_list, tile_set=rules.tile_set.name).exists():
        detail = _("That word list is not for these tiles. Choose another list, or another tile set.")
        raise BadInput("wrong_word_list", detail, field="word_list")
    rule_set = rule_set or RuleSet(club=club)
    if club.rule_sets.filter(name=name).exclude(pk=rule_set.pk or 0).exists():
        raise BadInput("name_taken", _("The club already has rules with that name."), field="name")
    before, rule_set.name, rule_set.data = rule_set.data, name, rules.to_data()
    rule_set.save()
    audit.record(actor, club, "rules.saved", about={"name": name}, before=before, after=rule_set.data)
    return rule_set


@transaction.atomic
def delete_rule_set(*, actor: User, rule_set: RuleSet, asks: bool = False) -> None:
    require_director(actor, rule_set.club)
    if asks:
        detail = _("“%(name)s” will be deleted. Games keep their rules, but a night that uses these will need others.")
        raise Question(detail % {"name": rule_set.name}, {YES: _("Delete")})
    audit.record(actor, rule_set.club, "rules.deleted", about={"name": rule_set.name}, before=rule_set.data)
    rule_set.delete()


@transaction.atomic
def choose_game(*, actor: User, club: Club, game: str) -> None:
    """Set what the club usually plays: some rules by their key, or the classic game with a language's tiles."""
    require_director(actor, club)
    if game in TILE_SETS and game not in PRESETS:
        name = str(TILE_SET_NAMES[game])
        data = replace(CLASSIC, tile_set=TILE_SETS[game]).to_data() | {"name": name}
        game = (club.rule_sets.filter(name=name).first() or save_rule_set(actor=actor, club=club, data=data)).key
    if (chosen := dict(rule_choices(club)).get(game)) is None:
        raise BadInput("unknown_rules", _("Those rules have been deleted. Choose others."), field="game")
    if game != club.usual_rules:
        Club.objects.filter(pk=club.pk).update(usual_rules=game)
        audit.record(actor, club, "rules.chosen", about={"name": chosen})
