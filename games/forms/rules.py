from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.models import Club
from games.rule_descriptions import TILE_SET_NAMES
from games.rules.options import RANGES, Rules
from games.rules.tile_sets import TILE_SETS
from text.names import LONGEST_NAME
from web.forms import ChangeForm


def choice(label: Any, **choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()))


def number(option: str, label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=RANGES[option][0], max_value=RANGES[option][1], help_text=help_text
    )


def switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class RulesForm(ChangeForm, forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=LONGEST_NAME)
    tile_set = choice(_("Tile set"), **TILE_SET_NAMES)
    tiles = forms.CharField(
        label=_("Other counts and values"),
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "A 9 1, B 2 3, ? 2 0"}),
        help_text=_("Letter, count and value, for each tile that differs from the set."),
    )
    rack_size = number("rack_size", _("Tiles on a rack"))
    bingo_bonus = number("bingo_bonus", _("Bingo bonus"))
    square_bonus = number("square_bonus", _("Points for a + square"))
    who_starts = choice(_("Who starts"), tile=_("The tile nearest A"), balanced=_("Fewer starts"), lots=_("Lots"))
    first_word = choice(
        _("First word"),
        any=_("Any"),
        five=_("Five letters or more"),
        syllables=_("Two syllables or more"),
        either=_("Five letters or two syllables"),
    )
    bag_to_exchange = number(
        "bag_to_exchange", _("Tiles in the bag for an exchange"), _("0: as many as are exchanged.")
    )

    several_words = switch(_("A turn may lay several words"))
    swaps_blanks = switch(_("A blank on the board can be taken for its letter"))
    blank_scores_letter = switch(_("A blank scores as its letter"))
    word_list = forms.ChoiceField(label=_("Word list"), required=False)
    bans_repeats = switch(_("No word may be played twice"))
    challenge = choice(
        _("Challenge"),
        void=_("Void: an invalid play is refused"),
        single=_("Single: no penalty"),
        double=_("Double: the challenger loses a turn"),
        five=_("5 points"),
        ten=_("10 points"),
    )
    challenge_per_word = switch(_("The points are for each word challenged"))
    challenger_pays = switch(_("The points are taken from the challenger"))
    plurals = switch(_("Allow Russian plurals"))
    strict_yo = switch(_("An Е tile cannot spell Ё"))
    whole_digraphs = switch(_("Two tiles cannot stand for one such as CH"))

    going_out = choice(_("Going out"), transfer=_("The racks are transferred"), double=_("Twice the other racks"))
    stalemate = choice(_("Stalemate"), passes=_("Passes"), scoreless=_("Scoreless turns"))
    stalemate_rounds = number("stalemate_rounds", _("Such turns for each player"))
    deduct_at_stalemate = switch(_("Each loses their rack at a stalemate"))
    target_score = number("target_score", _("Score that ends the game"), _("0: none."))
    ties = choice(_("Equal scores"), draw=_("A draw"), before_racks=_("The leader before the racks wins"))

    clock_minutes = number("clock_minutes", _("Minutes each"), _("0: none."))
    overtime_penalty = number("overtime_penalty", _("Penalty for each minute over"))
    overtime_limit = number("overtime_limit", _("Minutes over that lose the game"), _("0: none."))
    time_loss_margin = number("time_loss_margin", _("Least margin of a win on time"))
    move_minutes = number("move_minutes", _("Minutes for a move"), _("0: none."))

    game_minutes = number("game_minutes", _("Minutes for the whole game"), _("0: none."))
    layout = forms.CharField(
        label=_("The board as text"),
        widget=forms.Textarea({"rows": 15, "spellcheck": "false"}),
        help_text=_("T and D: word ×3 and ×2. t and d: letter ×3 and ×2. +: a bonus."),
    )

    # Each part of the page, by its first field.
    PARTS = {
        "name": _("Tiles and turns"),
        "word_list": _("Words"),
        "going_out": _("The end"),
        "clock_minutes": _("Clock"),
    }

    def __init__(self, data: Any, club: Club, rules: Rules) -> None:
        usual = TILE_SETS[rules.tile_set.name].rows
        changed = ", ".join(" ".join(map(str, row)) for row in rules.tile_set.rows if row not in usual)
        super().__init__(data, initial=rules.to_data() | {"layout": "\n".join(rules.layout), "tiles": changed})
        self.preset = rules.preset
        own = [(row.digest, f"{row.name} ({TILE_SET_NAMES[row.tile_set]})") for row in club.word_lists.defer("packed")]
        lists = [("", _("The club's choice")), *own]
        self.fields["word_list"] = forms.ChoiceField(label=_("Word list"), required=False, choices=lists)

    def parts(self) -> list[tuple[Any, list[forms.BoundField]]]:
        parts: list[tuple[Any, list[forms.BoundField]]] = []
        for field in self:
            if field.name in self.PARTS:
                parts.append((self.PARTS[field.name], []))
            if field.name != "layout":
                parts[-1][1].append(field)
        return parts

    def rules_data(self) -> dict[str, Any]:
        data = self.cleaned_data
        tile_set = TILE_SETS[data["tile_set"]]
        entries = f"{tile_set.table},{tile_set.upper(data['tiles'])}".replace("\n", ",").split(",")
        tiles = {entry.split()[0]: entry for entry in entries if entry.strip()}
        return data | {"preset": self.preset, "layout": data["layout"].split(), "tiles": ",".join(tiles.values())}


class WordListForm(forms.Form):
    file = forms.FileField(label=_("Word list"), help_text=_("Text with one word a line, gzip or KWG."))
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=LONGEST_NAME, required=False)
    tile_set = choice(_("Tile set"), **TILE_SET_NAMES)
