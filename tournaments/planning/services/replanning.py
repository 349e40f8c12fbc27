"""Changing how a round is paired, even if its pairings are already up."""

from typing import Any

from clubs.models import User
from tournaments.models import Round
from tournaments.planning.services.plan import change_round, changing_division, values_of
from tournaments.planning.services.unpublishing import pair_again


def change_unstarted_round(*, actor: User, round_: Round, **settings: Any) -> None:
    """A published round that has not begun is taken back, and drafted again the new way."""
    with changing_division(actor, round_.division) as division:
        published = division.rounds.filter(number=round_.number, state__in=Round.PUBLIC_STATES).first()
        if published:
            if values_of(published, settings) == settings:
                return
            pair_again(actor=actor, tournament=division.tournament, division=division, number=round_.number)
        change_round(actor=actor, round_=round_, **settings)
