"""Bingos and best words that are given beside a night's scores."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from clubs.doors import DESK
from clubs.models import User
from games.models import Game, Highlights, Seat
from games.rules.limits import MOST_LOST_LATER
from games.services.highlights import logging_replaced, note_highlights
from games.services.results import changing_game
from nights.models import Night
from nights.services.door import changing_night
from web.refusals import BadInput

Noted = Mapping[str, Any]  # Any of `bingos`, `best_word` and `best_word_score`.
NOTHING_NOTED: Noted = {"bingos": None, "best_word": "", "best_word_score": None}


def noted_for(seat: Seat) -> Noted:
    return Highlights.objects.filter(seat=seat).values(*NOTHING_NOTED).first() or NOTHING_NOTED


def groups_given(noted: Noted) -> list[list[str]]:
    """A word and its points go together, so that a new word does not take the old one's points."""
    groups = (["bingos"], ["best_word", "best_word_score"])
    return [group for group in groups if any(noted.get(name) not in (None, "") for name in group)]


def change_highlights(actor: User | None, seat: Seat, changes: Noted, score: int | None) -> None:
    """The caller has the night's door open. What is not among the changes stays."""
    present, points = noted_for(seat), changes.get("best_word_score") or 0
    if score is not None and points > max(score, 0) + MOST_LOST_LATER:
        detail = _("A word of %(points)d points does not fit in a score of %(score)d.")
        raise BadInput("impossible_highlight", detail % {"points": points, "score": score})
    if (new := {**present, **changes}) != present:
        with logging_replaced(actor, seat.game, rows := Highlights.objects.filter(seat=seat)):
            rows.delete() if new == NOTHING_NOTED else note_highlights(seat, **new)


def add_highlights(actor: User | None, seat: Seat, noted: Noted, score: int, *, is_hearsay: bool = False) -> None:
    """An empty box changes nothing. What the opponent says, which `is_hearsay`, only fills a gap."""
    there = groups_given(noted_for(seat)) if is_hearsay else []
    names = [name for group in groups_given(noted) if group not in there for name in group]
    change_highlights(actor, seat, {name: noted.get(name, NOTHING_NOTED[name]) for name in names}, score)


def note_at_the_table(*, actor: User, night: Night, game: Game, changes: Mapping[int, Noted]) -> None:
    """`changes` are by seat."""
    with changing_night(actor, night, by=DESK, even_closed=True), changing_game(game) as locked:
        for seat in locked.seats:
            change_highlights(actor, seat, changes.get(seat.position, {}), seat.score)
