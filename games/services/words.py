"""A club's word lists."""

import gzip
import hashlib
import ssl
import urllib.request
from http.client import HTTPException

import truststore
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import require_director
from clubs.models import Club, User
from games.hosts import setting_of
from games.models import Game, WordList
from games.rules.tile_sets import TILE_SETS
from games.words.lexicons import packaged
from games.words.reading import ListTooLarge, NotAWordList, read_words
from jobs.kinds import Attempt, JobFailed
from jobs.models import Job
from jobs.services import queue
from text.limits import LARGEST_UPLOAD
from web.questions import YES, Question
from web.refusals import BadInput, Conflict, Refusal, TooLarge

FETCH = "words.fetch"
LISTED_GAMES = 5
WORDNIK_NAME, WORDNIK_BYTES = "Wordnik 2021", 2_366_872
WORDNIK_SHA256 = "bfd1b4eb4ade1ba81e84c7e24248b9a1aecec9d9baa427453b367a83e30e0451"


def prepare_list(club: Club, name: str, tile_set: str, data: bytes) -> tuple[WordList, int]:
    """The slow part, which needs no lock. Return the unsaved list, and how many entries were dropped."""
    try:
        words, dropped = read_words(data, TILE_SETS[tile_set])
    except ListTooLarge:
        raise TooLarge("list_too_large", _("A word list can hold at most 5 million words and 200 MB.")) from None
    except NotAWordList:
        detail = _("No words for these tiles were found. Send text with one word a line, gzip or KWG.")
        raise BadInput("not_a_word_list", detail, field="file") from None
    text = "\n".join(sorted(words)).encode()
    facts = {"digest": hashlib.sha256(text).hexdigest(), "packed": gzip.compress(text, 3), "size": len(words)}
    return WordList(club=club, name=names.tidy(name), tile_set=tile_set, **facts), dropped


@transaction.atomic
def store_list(actor: User | None, words: WordList) -> None:
    Club.objects.select_for_update().get(pk=words.club_id)
    words.club.word_lists.filter(tile_set=words.tile_set, digest=words.digest).delete()
    words.save()
    audit.record(actor, words.club, "words.chosen", about={"name": words.name})


def upload_list(*, actor: User, club: Club, name: str, tile_set: str, data: bytes) -> tuple[WordList, int]:
    require_director(actor, club)
    if len(data) > LARGEST_UPLOAD:
        raise TooLarge("upload_too_large", _("An upload can be at most 30 MB."), field="file")
    words, dropped = prepare_list(club, name, tile_set, data)
    store_list(actor, words)
    return words, dropped


@transaction.atomic
def choose_list(*, actor: User, words: WordList) -> None:
    require_director(actor, words.club)
    words.chosen_at = timezone.now()
    words.save(update_fields=["chosen_at"])
    audit.record(actor, words.club, "words.chosen", about={"name": words.name})


def games_in_play_with(words: WordList) -> list[Game]:
    """The games that can still be played on, which leaves out unfinished games of closed nights."""
    games = words.club.games.filter(words_hash=words.digest, rules__data__tile_set=words.tile_set, file_hash="")
    unfinished = games.filter(Q(seats__place=None) | Q(is_provisional=True), seats__position=0)
    in_play = []
    for game in unfinished:
        setting = setting_of(game)
        if not game.host or (setting and not setting.is_closed):
            in_play.append(game)
    return in_play


def require_unused(words: WordList) -> None:
    if games := games_in_play_with(words):
        detail = _("“%(name)s” cannot be deleted while games that use it are in play: %(games)s.")
        listed = (" – ".join(seat.full_name for seat in game.seats.all()) for game in games[:LISTED_GAMES])
        told = "; ".join(listed) + ("; …" if len(games) > LISTED_GAMES else "")
        raise Conflict("list_in_play", detail % {"name": words.name, "games": told})
    if rule_set := words.club.rule_sets.filter(data__word_list=words.digest, data__tile_set=words.tile_set).first():
        detail = _("The rules “%(rules)s” use “%(name)s”. Choose another list for them first.")
        raise Conflict("list_in_rules", detail % {"name": words.name, "rules": rule_set.name})


def deletion_question(words: WordList) -> Question:
    own = words.club.word_lists.filter(tile_set=words.tile_set).exclude(pk=words.pk).values_list("name", flat=True)
    others = [*own, *(lexicon.name for lexicon in packaged() if lexicon.tile_set == words.tile_set)]
    if others:
        detail = _("“%(name)s” will be deleted. New games with its tiles will use “%(other)s”.")
    else:
        detail = _("“%(name)s” will be deleted. New games with its tiles will have no word list.")
    return Question(detail % {"name": words.name, "other": others[0] if others else ""}, {YES: _("Delete")})


@transaction.atomic
def delete_list(*, actor: User, words: WordList, asks: bool = False) -> None:
    require_director(actor, words.club)
    require_unused(words)
    if asks:
        raise deletion_question(words)
    audit.record(actor, words.club, "words.deleted", about={"name": words.name})
    words.delete()


def download_wordnik(club: Club) -> WordList:
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # The system's certificates: a Mac's Python has none.
    try:
        with urllib.request.urlopen(settings.WORDNIK_URL, timeout=20, context=trusted) as reply:
            data = reply.read(WORDNIK_BYTES + 1)
    except (OSError, HTTPException, ValueError) as error:
        detail = _("The list could not be downloaded (%(cause)s). This step needs the internet.")
        raise BadInput("download_failed", detail % {"cause": error}) from None
    if hashlib.sha256(data).hexdigest() != WORDNIK_SHA256:
        raise BadInput("wrong_checksum", _("The download has the wrong checksum, so it was not kept."))
    words = prepare_list(club, WORDNIK_NAME, "english", data)[0]
    words.is_advisory = True
    return words


@transaction.atomic
def request_wordnik(*, actor: User, club: Club) -> Job:
    require_director(actor, club)
    return queue(FETCH, {"actor": str(actor.pk)}, club_id=club.pk, subject=f"words:{club.pk}")


def run_fetch(attempt: Attempt) -> None:
    try:
        words = download_wordnik(Club.objects.get(pk=str(attempt.job.club_id)))
    except Refusal as refusal:
        raise JobFailed(refusal.detail) from None
    with attempt.finishing():
        store_list(User.objects.filter(pk=attempt.payload["actor"]).first(), words)
