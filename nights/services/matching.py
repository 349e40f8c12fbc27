"""Which game a report is about. A page asks where that is in doubt; a program's report gets the best guess."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from clubs.models import Player
from games.hosts import game_changed
from games.scores import scoreline
from nights.queries.tonight import NightResult
from web.questions import Question

ANOTHER = "another"  # An answer. Any other is the id of the game that is corrected.


@dataclass(frozen=True, slots=True)
class GameReport:
    player: Player
    opponent: Player
    score: int
    against: int
    # It comes from this player's own card or phone, so the opponent's may follow. Otherwise it is the desk's word.
    is_own: bool = False

    def seat_in(self, played: NightResult) -> int:
        return [seat.player_id for seat in played.seats].index(self.player.pk)

    def scores_in(self, played: NightResult) -> list[int]:
        return [self.against, self.score] if self.seat_in(played) else [self.score, self.against]


def game_repeated(report: GameReport, games: Sequence[NightResult]) -> NightResult | None:
    """Which of the two players' games has had these very scores."""
    for played in games:
        versions = [[seat.score for seat in played.seats], *(claim.scores for claim in played.claims)]
        if report.scores_in(played) in versions:
            return played
    return None


def game_guessed(report: GameReport, games: Sequence[NightResult]) -> NightResult | None:
    """Which of the two players' games new scores are likeliest to be about, if they are not a new game."""
    for played in games:
        if not played.has_result:
            return played
    for played in games if report.is_own else ():
        own = [claim for claim in played.claims if claim.seat == report.seat_in(played)]
        if not own or own[-1].is_open:  # Not on this player's card yet, or still in doubt.
            return played
    return None


def has_scores(played: NightResult) -> bool:
    return played.has_result or bool(played.open_claims)


def game_chosen(answer: str, games: Sequence[NightResult]) -> NightResult | None:
    if answer == ANOTHER:
        return next((played for played in games if not has_scores(played)), None)
    for played in games:
        if str(played.game.pk) == answer:
            return played
    raise game_changed("stale_claim")


def ask_if_in_doubt(
    report: GameReport, games: Sequence[NightResult], elsewhere: Sequence[NightResult], *, in_full: bool
) -> None:
    """`elsewhere` are the unfinished games that either player has with someone else."""
    guess = game_guessed(report, games)
    is_first_word = guess and all(claim.seat != report.seat_in(guess) for claim in guess.claims)
    if is_first_word and len(games) == 1:
        return
    if scored := [played for played in games if has_scores(played)]:
        choices = {
            str(played.game.pk): _("It corrects %(scores)s") % {"scores": latest_scores(played, in_full=in_full)}
            for played in scored
        }
        detail = _("These two have other scores tonight. Is this a correction, or another game?")
        raise Question(detail, choices | {ANOTHER: _("It is another game")})
    if elsewhere and not games:
        names = elsewhere[0].full_names if in_full else elsewhere[0].names
        detail = _("A game is still being played: %(names)s. Have you chosen the right two players?")
        raise Question(detail % {"names": names}, {ANOTHER: _("Yes, these two played")})


def latest_scores(played: NightResult, *, in_full: bool) -> str:
    names = [seat.full_name if in_full else seat.player.name for seat in played.seats]
    scores = [seat.score for seat in played.seats] if played.has_result else played.open_claims[-1].scores
    return scoreline(names, scores)
