"""What a final score may be, and how a result reads."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from web.questions import AskedInPlace
from web.refusals import BadInput

LOWEST, HIGHEST = -500, 1500
LOWEST_USUAL, HIGHEST_USUAL = 100, 700


def check_scores(names: Sequence[str], scores: Sequence[int | None]) -> None:
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        if score is not None and not LOWEST <= score <= HIGHEST:
            detail = _("%(score)d cannot be the score of %(name)s: a score is from %(lowest)d to %(highest)d.")
            facts = {"score": score, "name": name, "lowest": LOWEST, "highest": HIGHEST}
            raise BadInput("score_out_of_range", detail % facts, field=f"score{seat}")


def query_unusual(names: Sequence[str], scores: Sequence[int]) -> None:
    """Pages ask once more about a score that is possible but rare."""
    check_scores(names, scores)
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        if not LOWEST_USUAL <= score <= HIGHEST_USUAL:
            detail = _("%(score)d is an unusual score for %(name)s. Save again if it is right.")
            raise AskedInPlace("score_unusual", detail % {"score": score, "name": name}, scores, field=f"score{seat}")


def places_by_score(scores: Sequence[int]) -> list[int]:
    return [1 + sum(other > score for other in scores) for score in scores]


def scoreline(names: Sequence[str], scores: Sequence[int | None]) -> str:
    """Ada 412, Ben 388."""
    return ", ".join(name if score is None else f"{name} {score}" for name, score in zip(names, scores, strict=True))


def result_line(names: Sequence[str], scores: Sequence[int | None], places: Sequence[int | None] | None) -> str:
    """A scoreline that names the winner where the scores would mislead, as after a resignation."""
    line, known = scoreline(names, scores), [score for score in scores if score is not None]
    if not places or len(known) < len(scores) or list(places) == places_by_score(known):
        return line
    winners = ", ".join(name for name, place in zip(names, places, strict=True) if place == 1)
    told = _("winner: %(name)s") % {"name": winners}
    return f"{line} ({told})" if winners else line


def highlights_line(bingos: int | None, best_word: str, best_word_score: int | None) -> str:
    """Bingos 2, QUIZ 92."""
    count = "" if bingos is None else f"{_('Bingos')} {bingos}"
    return ", ".join(filter(None, [count, f"{best_word} {best_word_score or ''}".strip()]))
