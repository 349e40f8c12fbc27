"""Any game counts: two names and two scores, from the desk, a phone or a card."""

from typing import Any

from django.utils.translation import gettext as _

from clubs.access import is_director
from clubs.doors import DESK
from clubs.models import User
from games.hosts import game_changed
from games.models import Claim, Game
from games.scores import check_scores
from games.services.claims import ClaimState, outcome_of, overrule_claims, submit_claim
from games.services.results import Outcome, append_result, changing_game, record_result
from nights.models import Night, NightGame
from nights.queries.tonight import NightResult, games_of
from nights.services.door import changing_night, changing_through_link, log
from nights.services.highlights import NOTHING_NOTED, Noted, add_highlights
from nights.services.matching import GameReport, ask_if_in_doubt, game_chosen, game_guessed, game_repeated
from nights.services.people import attend
from nights.services.tables import seat_players
from web.refusals import BadInput


def report_game(
    *,
    actor: User | None,
    night: Night,
    report: GameReport,
    asks: bool = False,
    answer: str = "",
    theirs: Noted = NOTHING_NOTED,
    **highlights: Any,
) -> ClaimState:
    """The two cards of one game merge, or are a dispute. With no actor, the caller has checked the link.

    With `asks`, a report that may be either a correction or another game raises a Question, which `answer` settles.
    `highlights` are the player's, and `theirs` the opponent's.
    """
    with changing_night(actor, night, by=DESK, even_closed=True) if actor else changing_through_link(night) as night:
        players = {report.player.pk, report.opponent.pk}
        if len(players) < 2:
            raise BadInput("player_twice", _("The same player is in two seats."), field="opponent")
        check_scores([report.player.name, report.opponent.name], [report.score, report.against])
        for player in (report.player, report.opponent):
            attend(actor, night, player)
        played = game_meant(actor, night, report, asks=asks, answer=answer)
        seat, outcome, state = report.seat_in(played), Outcome.by_score(report.scores_in(played)), ClaimState.WAITING
        if actor and answer == str(played.game.pk) and is_director(actor, night.club):
            reason = _("Entered again as a correction.")
            record_result(
                actor=actor, game=played.game, outcome=outcome, seen_revision=played.game.revision, reason=reason
            )
            overrule_claims(played.game, actor)
            state = ClaimState.AGREED
        elif report.is_own or played.has_result:
            state = submit_claim(game=played.game, seat=seat if report.is_own else None, outcome=outcome, author=actor)
        if actor and state == ClaimState.WAITING:
            with changing_game(played.game) as locked:
                append_result(locked, outcome, author=actor)
            state = ClaimState.AGREED
        add_highlights(actor, played.seats[seat], highlights, report.score)
        add_highlights(actor, played.seats[1 - seat], theirs, report.against, is_hearsay=report.is_own)
        return state


def game_meant(actor: User | None, night: Night, report: GameReport, *, asks: bool, answer: str) -> NightResult:
    """The game that the report is about, which is made if it is a new one."""
    players = {report.player.pk, report.opponent.pk}
    games, elsewhere = [], []
    for other in games_of(night):
        seated = {seat.player_id for seat in other.seats}
        if seated == players:
            games.append(other)
        elif seated & players and not other.has_result:
            elsewhere.append(other)
    if played := game_repeated(report, games):
        return played
    if asks and not answer:
        ask_if_in_doubt(report, games, elsewhere, in_full=actor is not None)
    if played := game_chosen(answer, games) if answer else game_guessed(report, games):
        return played
    game = seat_players(night, [report.player.pk, report.opponent.pk])
    is_vouched_for = actor and answer
    if (games or elsewhere) and not is_vouched_for:
        night.games.filter(game=game).update(oddity=NightGame.Oddity.REPEAT if games else NightGame.Oddity.ELSEWHERE)
    return NightResult(game, None, list(game.seats.all()), [])


def vouch_for_game(*, actor: User, night: Night, game: Game) -> None:
    """Say that a game which looked odd was really played."""
    with changing_night(actor, night, even_closed=True) as night, changing_game(game) as locked:
        if night.games.filter(game=game).exclude(oddity="").update(oddity=""):
            log(actor, night, "night.game_vouched_for", names=", ".join(locked.names))


def count_as_another_game(*, actor: User, night: Night, claim: Claim) -> Game:
    """Two cards that differ may be right: the same two people played twice."""
    with changing_night(actor, night, even_closed=True) as night, changing_game(claim.game) as first:
        if not first.game.claims.filter(pk=claim.pk, is_open=True).exists():
            raise game_changed("stale_claim")
        game = seat_players(night, [seat.player_id for seat in first.seats])
        Claim.objects.filter(pk=claim.pk).update(game=game)
        with changing_game(game) as second:
            append_result(second, outcome_of(claim), author=actor)
        if first.has_result:
            overrule_claims(first.game, actor)
        return game
