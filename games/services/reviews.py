"""The job that reviews a finished game."""

from collections import Counter

from games.analysis.review import known_rack, review
from games.models import Game, Highlights, Review
from games.queries.reviews import anagrams_of, listing_lexicon, review_subject, transcript_digest
from games.queries.sheets import sheet_of
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue

REVIEW = "games.review"


def queue_review(game: Game) -> None:
    """For a game whose result or moves have changed. One whose sheet was never touched costs no query."""
    if (game.sheet_version or game.file_hash) and not game.is_provisional:
        subject = review_subject(game.pk)
        if not Job.objects.filter(subject=subject, state=Job.State.QUEUED).exists():
            queue(REVIEW, {"game": game.pk}, club_id=game.club_id, subject=subject)


def run_review(attempt: Attempt) -> None:
    game = Game.objects.filter(pk=attempt.payload["game"]).first()
    sheet = sheet_of(game) if game else None
    lexicon = listing_lexicon(sheet) if sheet and sheet.has_result and sheet.turns else None
    if sheet is None or lexicon is None:
        with attempt.finishing():
            return
    turns = list(review(sheet.turns, sheet.rules, anagrams_of(lexicon.digest, sheet.rules)))
    missed: Counter[int] = Counter()
    for turn, found in zip(sheet.turns, turns, strict=True):
        if known_rack(turn, sheet.rules):
            missed[turn.seat] += bool(found["bingos"]) and turn.laid < sheet.rules.rack_size
    facts = {"transcript_digest": transcript_digest(sheet), "words_name": lexicon.name, "turns": turns}
    with attempt.finishing():
        if Game.objects.select_for_update().filter(pk=sheet.game.pk).exists():
            Review.objects.update_or_create(game=sheet.game, defaults=facts)
            for seat in sheet.seats:
                Highlights.objects.filter(seat=seat).update(bingos_missed=missed.get(seat.position))
