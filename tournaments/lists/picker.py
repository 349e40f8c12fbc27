"""The picker: a table's first rows, under a choice of meaning for each column."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from tournaments.formats.layouts import (
    GAMES,
    MEANINGS_OF,
    NOTHING,
    OWN_BINGOS,
    OWN_SCORES,
    OWN_WORD,
    PEOPLE,
    SCORES_AGAINST,
    UNUSED,
)
from tournaments.lists.kept import TableData
from tournaments.lists.roster_changes import DETAIL_FIELDS
from tournaments.lists.tables import answers_of

KINDS = {PEOPLE: _("People"), GAMES: _("Games"), NOTHING: _("Nothing to import")}
MEANINGS = {
    UNUSED: _("Not used"),
    "name": _("Whole name"),
    "given": _("Given name"),
    "surname": _("Surname"),
    "leading surname": _("Surname, said first"),
    "rating": _("Rating"),
    "team": _("Team"),
    "division": _("Division"),
    "category": _("Category"),
    "expiry": _("Federation membership ends"),
    "player1": _("First player"),
    "winner": _("Winner"),
    "loser": _("Loser"),
    "score1": _("Their score"),
    "player2": _("Opponent"),
    "score2": _("Opponent's score"),
    "both scores": _("Both scores"),
    "winning score": _("Winning score"),
    "losing score": _("Losing score"),
    OWN_SCORES: _("Scores of the player it is named for"),
    SCORES_AGAINST: _("Scores against the player it is named for"),
    "result": _("Result, such as W or L"),
    "spread": _("Spread"),
    "starter": _("Who went first"),
    "player3": _("A third player"),
    "table": _("Table"),
    "year": _("Year"),
    "round": _("Round"),
    "date": _("Date"),
    "event": _("Tournament"),
    "bingos1": _("Their bingos"),
    "word1": _("Their best word"),
    "word points1": _("Their best word's points"),
    "bingos2": _("Opponent's bingos"),
    "word2": _("Opponent's best word"),
    "word points2": _("Opponent's best word's points"),
    "word": _("The game's best word"),
    "word points": _("That word's points"),
    "word by": _("Who played that word"),
    OWN_BINGOS: _("Bingos of the player it is named for"),
    OWN_WORD: _("Best word of the player it is named for"),
    **{name: field.label for name, field in DETAIL_FIELDS.items()},
}


class ColumnChoice(NamedTuple):
    name: str
    chosen: str
    options: list[tuple[str, Any]]
    is_asked: bool


class Picker:
    """Of one table, as `queries.tables` describes it. `prefix` sets its fields apart from a form's own."""

    def __init__(self, table: TableData, prefix: str = "") -> None:
        self.table, self.prefix, self.present = table, prefix, answers_of(table)

    def choice(self, question: str, options: Mapping[str, Any]) -> ColumnChoice:
        key = self.table["prefix"] + question
        return ColumnChoice(
            self.prefix + key, self.present[key], list(options.items()), question in self.table["doubts"]
        )

    @property
    def kind(self) -> ColumnChoice:
        return self.choice("kind", KINDS)

    @property
    def heading(self) -> ColumnChoice:
        lines = {
            str(row["line"]): f"{row['line']}: {', '.join(filter(None, row['cells']))[:40]}"
            for row in self.table["rows"]
        }
        return self.choice("heading", {"0": _("There is none"), **lines})

    @property
    def skip(self) -> ColumnChoice:
        return self.choice("skip", {})

    @property
    def columns(self) -> list[ColumnChoice]:
        options = {meaning: MEANINGS[meaning] for meaning in (UNUSED, *MEANINGS_OF[self.table["kind"]])}
        return [self.choice(f"column{at + 1}", options) for at in range(len(self.table["meanings"]))]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Each with its cells' styles."""
        styles = ["unused" if meaning == UNUSED else "" for meaning in self.table["meanings"]]
        return [
            {
                "line": row["line"],
                "style": "is-heading" if row["line"] == self.table["heading"] else "left-out" * row["is_left_out"],
                "cells": list(zip(row["cells"], styles, strict=True)),
            }
            for row in self.table["rows"]
        ]

    def answers_in(self, data: Mapping[str, Any]) -> dict[str, str]:
        """With another heading or kind, the columns are guessed afresh, but for those that were changed too."""
        sent = {key: data[self.prefix + key] for key in self.present if self.prefix + key in data}
        changed = {key.removeprefix(self.table["prefix"]) for key in sent if sent[key] != self.present[key]}
        if "kind" in changed:
            return {key: answer for key, answer in sent.items() if "column" not in key}
        if "heading" in changed:
            return {key: answer for key, answer in sent.items() if "column" not in key or answer != self.present[key]}
        return sent
