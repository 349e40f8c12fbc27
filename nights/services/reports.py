"""Any game counts: two names and two scores, from the desk, a phone or a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import require_desk, require_director
from clubs.models import Player, User
from clubs.refusals import BadInput, Conflict
from games.models import Claim, Game
from games.scores import check_scores
from games.services.claims import ClaimState, outcome_of, overrule_claims, submit_claim
from games.services.highlights import note_highlights
from games.services.results import Outcome, append_result, lock_game
from nights.models import Night
from nights.queries.tonight import Played, games_of
from nights.services.locking import lock, require_open
from nights.services.nights import rate_if_closed
from nights.services.people import attend
from nights.services.tables import seat_players


@dataclass(frozen=True, slots=True)
class Report:
    player: Player
    opponent: Player
    score: int
    against: int
    # It comes from this player's own card or phone, so the opponent's may follow. Otherwise it is the desk's word.
    is_own: bool = False

    def seat_in(self, played: Played) -> int:
        return [seat.player_id for seat in played.seats].index(self.player.pk)

    def scores_in(self, played: Played) -> list[int]:
        return [self.against, self.score] if self.seat_in(played) else [self.score, self.against]


def game_meant(report: Report, games: Sequence[Played]) -> Played | None:
    """Which of the two players' games the report is about, if it is not a new one."""
    for played in games:
        versions = [[seat.score for seat in played.seats], *(claim.scores for claim in played.claims)]
        if report.scores_in(played) in versions:
            return played
    for played in games:
        if not played.has_result:
            return played
    for played in games if report.is_own else ():
        own = [claim for claim in played.claims if claim.seat == report.seat_in(played)]
        if not own or own[-1].is_open:  # Not on this player's card yet, or still in doubt.
            return played
    return None


@transaction.atomic
def report_game(*, actor: User | None, night: Night, report: Report, **highlights: Any) -> ClaimState:
    """The two cards of one game merge, or are a dispute. With no actor, the caller has checked the link."""
    if actor:
        require_desk(actor, night.club)
    night = lock(night)
    if not actor:
        require_open(night)
    players = {report.player.pk, report.opponent.pk}
    if len(players) < 2:
        raise BadInput("player_twice", _("The same player is in two seats."), field="opponent")
    check_scores([report.player.name, report.opponent.name], [report.score, report.against])
    for player in (report.player, report.opponent):
        attend(actor, night, player)
    played = game_meant(
        report, [each for each in games_of(night) if {seat.player_id for seat in each.seats} == players]
    )
    if played is None:
        game = seat_players(night, [report.player.pk, report.opponent.pk])
        played = Played(game, None, list(game.seats.all()), [])
        rate_if_closed(night)
    seat, outcome, state = report.seat_in(played), Outcome.by_score(report.scores_in(played)), ClaimState.WAITING
    if report.is_own or played.has_result:
        state = submit_claim(game=played.game, seat=seat if report.is_own else None, outcome=outcome, author=actor)
    if actor and state == ClaimState.WAITING:
        append_result(lock_game(played.game), outcome, author=actor)
        state = ClaimState.AGREED
    if any(value not in (None, "") for value in highlights.values()):
        note_highlights(played.seats[seat], **highlights)
    return state


@transaction.atomic
def count_as_another_game(*, actor: User, night: Night, claim: Claim) -> Game:
    """Two cards that differ may be right: the same two people played twice."""
    require_director(actor, night.club)
    first = lock_game(claim.game)
    if not first.game.claims.filter(pk=claim.pk, is_open=True).exists():
        raise Conflict("stale_claim", _("This game has changed since you saw it. Look again."))
    night = lock(night)
    game = seat_players(night, [seat.player_id for seat in first.seats])
    Claim.objects.filter(pk=claim.pk).update(game=game)
    append_result(lock_game(game), outcome_of(claim), author=actor)
    if first.has_result:
        overrule_claims(first, actor)
    rate_if_closed(night)
    return game
