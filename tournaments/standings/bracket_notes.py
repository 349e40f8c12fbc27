"""What a reader must be told to make sense of a bracket's results."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from tournaments.standings.scorecards import Scorecard, TieBreak


def tie_break_sentence(tie_break: TieBreak, winner: Scorecard, loser: Scorecard) -> str:
    if tie_break.by == "spread":
        told = _("Round %(round)d: %(winner)s and %(loser)s were level on wins, so %(winner)s won the match on spread.")
    else:
        told = _("Round %(round)d: %(winner)s and %(loser)s were level, so the better seed, %(winner)s, won the match.")
    return told % {"round": tie_break.round, "winner": winner.entrant, "loser": loser.entrant}


def level_matches(cards: Mapping[int, Scorecard], first: int, last: int, entrant_id: int | None = None) -> list[str]:
    """A sentence for each level match that ended in these rounds. `entrant_id` keeps to one player's."""
    found = sorted((tie_break, pk) for pk, card in cards.items() for tie_break in card.tie_breaks)
    return [
        tie_break_sentence(tie_break, cards[winner], cards[tie_break.loser])
        for tie_break, winner in found
        if first <= tie_break.round <= last and entrant_id in (None, winner, tie_break.loser)
    ]


def standings_notes(cards: Mapping[int, Scorecard], after_round: int | None = None) -> list[str]:
    """For the foot of the standings. There are none before a bracket begins."""
    rounds = next((list(card.reached) for card in cards.values() if card.reached), [])
    if not rounds or (after_round is not None and after_round < rounds[0]):
        return []
    order = _("Places go by the stage reached in the bracket, then by wins and spread.")
    notes = [order, *level_matches(cards, rounds[0], after_round or rounds[-1])]
    if after_round is None or after_round >= rounds[-1]:
        kept = _("%(name)s went on to the next stage, although the results do not now show them winning their match.")
        notes += [kept % {"name": card.entrant} for card in cards.values() if card.is_kept_in]
        if any(card.is_level_in_final for card in cards.values()):
            notes.append(_("The final is not decided: it is level, and an extra game is due."))
        if any(card.is_level_for_third for card in cards.values()):
            notes.append(_("Third place is not decided: its game was tied, and an extra game is due."))
    return notes
