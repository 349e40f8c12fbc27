"""Finding players by the name that they show, in time that does not grow with their number."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from rapidfuzz.distance import OSA

from clubs.models import Club, Membership, NameWord, Player, Viewer
from text.names import LONGEST_NAME, fold

MOST_WORDS, MOST_GUESSES, SHORTEST_GUESSED = 6, 50, 4
MOST_COMPARED = 500


def starting(field: str, text: str) -> Q:
    key = NameWord.key_of(text)
    return Q(**{f"{field}__gte": key, f"{field}__lt": key + "g"})


def is_one_slip(word: str, other: str) -> bool:
    """From the other word, or from its start."""
    return any(OSA.distance(word, other[: len(word) + more], score_cutoff=1) <= 1 for more in (0, 1, -1))


def one_slip_from(word: str) -> Q:
    """Words that were meant, or begun, if one letter is wrong, missing, extra or swapped with the next."""
    if len(word) < SHORTEST_GUESSED:
        return starting("key", word)
    # One slip leaves the start or the end of a word whole, unless it swaps the two letters where they meet.
    half = len(word) // 2
    swapped = word[: half - 1] + word[half] + word[half - 1] + word[half + 1 :]
    near = starting("key", word[:half]) | starting("backwards", word[half:][::-1]) | starting("key", swapped)
    guesses = []
    for key in set(NameWord.objects.filter(near).values_list("key", flat=True).distinct()):
        other = bytes.fromhex(key).decode()
        if is_one_slip(word, other):
            guesses.append((OSA.distance(word, other), key))
    return starting("key", word) | Q(key__in=[key for _distance, key in sorted(guesses)[:MOST_GUESSES]])


def having(words: Sequence[Q], viewer: Viewer, most: int) -> list[UUID]:
    members = Membership.objects.filter(player=OuterRef("player"), club__in=Club.objects.visible_to(viewer))
    found: QuerySet[NameWord] = NameWord.objects.filter(words[0])
    for word in words[1:]:
        found = found.filter(Exists(NameWord.objects.filter(word, player=OuterRef("player"))))
    players = found.filter(Exists(members)).order_by("key", "player_id").values_list("player", flat=True)
    wanted = 2 * most  # A player may match with more than one of their words.
    while len(rows := list(players[:wanted])) == wanted and len(set(rows)) < most:
        wanted *= 2
    return list(dict.fromkeys(rows))[:most]


def with_slips_in_short_words(words: Sequence[str], viewer: Viewer, most: int) -> list[UUID]:
    """Too many names are one slip from "Bem", so it is forgiven only among those whom a longer word finds."""
    long = [word for word in words if len(word) >= SHORTEST_GUESSED]
    short = [word for word in words if len(word) < SHORTEST_GUESSED]
    if not (long and short):
        return []
    candidates = having([one_slip_from(word) for word in long], viewer, MOST_COMPARED)
    folded = dict(Player.objects.filter(pk__in=candidates).values_list("pk", "search_name"))
    return [
        player
        for player in candidates
        if all(any(is_one_slip(word, other) for other in folded[player].split()) for word in short)
    ][:most]


def find_players(viewer: Viewer, text: str, most: int) -> list[UUID]:
    """Those with a word that starts with each word typed. Only if there are none is a slip forgiven."""
    typed = dict.fromkeys(word[: NameWord.LONGEST] for word in fold(text[:LONGEST_NAME]).split())
    words = sorted(typed, key=len, reverse=True)[:MOST_WORDS]
    if not words:
        return []
    return (
        having([starting("key", word) for word in words], viewer, most)
        or having([one_slip_from(word) for word in words], viewer, most)
        or with_slips_in_short_words(words, viewer, most)
    )
