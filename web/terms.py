"""The terms of the trade, in plain words."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _


class Term(NamedTuple):
    word: Any
    meaning: Any


TERMS = {
    "spread": Term(
        _("Spread"),
        _("Spread is your points less your opponent's, added up over the games. It decides between equal wins."),
    ),
    "bye": Term(
        _("Bye"), _("A bye is a round with no opponent, when the number of players is odd. It counts as a win.")
    ),
    "forfeit": Term(_("Forfeit"), _("A forfeit is a game lost by not playing it. The opponent gets the win.")),
    "gibson": Term(
        _("Gibson"),
        _("Under the Gibson rule, a player whom nobody can catch meets someone who cannot win a prize."),
    ),
    "pool": Term(_("Rating pool"), _("A pool is the players who share one list of ratings. Most clubs need only one.")),
    "rating": Term(
        _("Rating"), _("A rating is a number for how well someone plays. Beating stronger players raises it most.")
    ),
    "division": Term(_("Division"), _("A division is a group of about equal strength, who play only each other.")),
    "draft": Term(_("Draft"), _("A draft is a round's pairings before the players can see them.")),
    "starts": Term(_("Starts"), _("Whoever starts makes the first move. Everyone starts about half of their games.")),
    "repeat": Term(_("Repeats"), _("A repeat is a game between two players who have met in this event already.")),
    "provisional": Term(
        _("Provisional score"),
        _("A provisional score stands in for a slow game, so that the next round can be paired."),
    ),
    "lag": Term(
        _("Lag"), _("With a lag, a round is paired from earlier standings, so nobody waits for the last game.")
    ),
    "swiss": Term(_("Swiss"), _("Players meet others with the same number of wins, whom they have not played.")),
    "fontes": Term(
        _("Opening groups (Fontes)"), _("Balanced groups of four play each other, so nobody waits for results.")
    ),
    "koth": Term(_("King of the hill"), _("First plays second, third plays fourth, and so on, even if they have met.")),
}
OF_ROUNDS = {"bye", "gibson", "draft", "repeat", "provisional", "lag", "swiss", "fontes", "koth"}  # A league has none.

# What a field of this name says under itself, in any form, unless it has a help text of its own.
FIELD_HELP = {
    "bye_spread": TERMS["bye"].meaning,
    "bye_to": TERMS["bye"].meaning,
    "forfeit_spread": TERMS["forfeit"].meaning,
    "gibson_rule": TERMS["gibson"].meaning,
    "repeats_since": TERMS["repeat"].meaning,
    "pool": TERMS["pool"].meaning,
    "factor": _("With a factor of 2, first plays third and second plays fourth."),
    "control_loss": _("Near the end, a player who can win only by beating the leader is given that game."),
}
