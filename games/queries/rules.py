import gzip
from functools import lru_cache

from django.utils.translation import gettext as _

from clubs.models import Club
from games.models import Game, WordList
from games.queries.sorted_words import SortedWords
from games.rule_descriptions import PRESET_NAMES, TILE_SET_NAMES
from games.rules.options import Rules
from games.rules.presets import PRESETS
from games.words.lexicons import Lexicon, is_listed, packaged
from web.refusals import BadInput


def rule_choices(club: Club) -> list[tuple[str, str]]:
    """What the club usually plays comes first, so that every form starts on it."""
    presets = [(key, str(name)) for key, name in PRESET_NAMES.items()]
    choices = presets + [(rule_set.key, rule_set.name) for rule_set in club.rule_sets.all()]
    return sorted(choices, key=lambda choice: choice[0] != club.usual_rules)


def usual_rules(club: Club) -> str:
    """The classic rules, if the club's own have been deleted."""
    return rule_choices(club)[0][0]


def founding_choices() -> list[tuple[str, str]]:
    """The presets, and then the classic game with the tiles of each other language."""
    presets = [
        (key, str(name) if key in TILE_SET_NAMES else f"{TILE_SET_NAMES[PRESETS[key].tile_set.name]}: {name}")
        for key, name in PRESET_NAMES.items()
    ]
    others = [(key, str(name)) for key, name in TILE_SET_NAMES.items() if key not in (*PRESETS, "english")]
    return presets + sorted(others, key=lambda choice: choice[1])


def rules_named(key: str, club: Club | None) -> Rules:
    """A preset, or one of the club's rule sets by its key or its name."""
    if key in PRESETS:
        return PRESETS[key]
    own = list(club.rule_sets.all()) if club else []
    for rule_set in own:
        if key in (rule_set.key, rule_set.name):
            return Rules.from_data(rule_set.data)
    detail = _("There are no rules called %(name)s. Choose from: %(known)s.")
    known = ", ".join([*PRESETS, *(rule_set.name for rule_set in own)])
    raise BadInput("unknown_rules", detail % {"name": key, "known": known}, field="rules")


@lru_cache(maxsize=4)
def words_with(digest: str) -> SortedWords:
    packed = WordList.objects.filter(digest=digest).values_list("packed", flat=True)[0]
    return SortedWords(gzip.decompress(packed))


def lexicons(club: Club) -> list[Lexicon]:
    """The club's own first, the one chosen last at their head. Words are loaded at the first look-up."""

    def lexicon(row: WordList) -> Lexicon:
        def has(word: str, rules: Rules) -> bool:
            return is_listed(word, rules, words_with(row.digest))

        return Lexicon(row.name, row.digest, row.tile_set, row.is_advisory, has)

    return [*map(lexicon, club.word_lists.defer("packed")), *packaged()]


def lexicon_for(club: Club, rules: Rules) -> Lexicon | None:
    fitting = [lexicon for lexicon in lexicons(club) if lexicon.tile_set == rules.tile_set.name]
    return next((lexicon for lexicon in fitting if lexicon.digest == rules.word_list), fitting[0] if fitting else None)


def lexicon_of(game: Game, rules: Rules) -> Lexicon | None:
    """The list that the game began with. A game that began with none takes the club's, once it has one."""
    if not game.words_hash:
        return None if game.file_hash else lexicon_for(game.club, rules)
    return next((lexicon for lexicon in lexicons(game.club) if lexicon.digest == game.words_hash), None)
