"""When a game may be reviewed, by which words, and what its pages show of the review."""

import hashlib
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.utils import timezone

from games.analysis.anagrams import Anagrams
from games.models import Review
from games.queries.rules import lexicon_for, lexicon_of, words_with
from games.queries.sheets import Sheet
from games.rules.options import Rules
from games.words.lexicons import Lexicon, packaged, turkish_headwords
from jobs.models import Job

# A game outside any event has its result at once, while its last play can still be challenged or undone.
SETTLING = timedelta(minutes=5)


def review_subject(game_id: int) -> str:
    return f"review:{game_id}"


def has_ended_for_good(sheet: Sheet) -> bool:
    game = sheet.game
    if game.host or game.is_from_paper or game.written_at is None:
        return sheet.has_result
    return sheet.has_result and timezone.now() - game.written_at > SETTLING


def transcript_digest(sheet: Sheet) -> str:
    return hashlib.sha256(
        repr([(turn.kind, turn.where, turn.tiles, turn.rack) for turn in sheet.turns]).encode()
    ).hexdigest()


def listing_lexicon(sheet: Sheet) -> Lexicon | None:
    """The game's list, or else the club's. The Russian dictionary answers for one word, and cannot list them all."""
    lexicon = lexicon_of(sheet.game, sheet.rules) or lexicon_for(sheet.game.club, sheet.rules)
    return None if lexicon in packaged() and lexicon and lexicon.tile_set != "turkish" else lexicon


@lru_cache(maxsize=1)
def anagrams_of(digest: str, rules: Rules) -> Anagrams:
    is_packaged = any(lexicon.digest == digest for lexicon in packaged())
    return Anagrams(turkish_headwords() if is_packaged else words_with(digest), rules)


def review_state(sheet: Sheet) -> dict[str, Any]:
    """`state` is early, no_words, working, missing or done."""
    if not has_ended_for_good(sheet):
        return {"state": "early"}
    stored = Review.objects.filter(game=sheet.game, transcript_digest=transcript_digest(sheet)).first()
    if stored:
        return {"state": "done", "turns": stored.turns, "words_name": stored.words_name}
    if listing_lexicon(sheet) is None:
        return {"state": "no_words"}
    job = Job.objects.filter(subject=review_subject(sheet.game.pk)).last()
    return {"state": "working" if job and not job.is_over else "missing"}
