"""The pairs of names in a long list that may be one person's, found in time that grows in step with the list.

One slip leaves most of the start or the end of a name as it was. So the list is sorted by each end, with either the
given name or the surname first, and a name is compared only with its neighbours in those orders.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz, process

from text.everyday_names import WHOLE_NAMES

ALIKE = 86
FEWEST_NEIGHBOURS = 16
ROOT = 3  # The letters that a given name shares with its everyday forms.
MOST_FULL_FORMS = 50  # That one short form is paired with. A longer list would tell nobody which is meant.
COMPARISONS = 250_000  # In each order. Up to 500 names, that is enough to compare every pair.

Pair = tuple[int, int]


def orders_of(names: Sequence[list[str]]) -> Iterator[list[int]]:
    """Each name is a list of words."""
    for keys in ([" ".join(words) for words in names], [" ".join(reversed(words)) for words in names]):
        yield sorted(range(len(names)), key=keys.__getitem__)
        yield sorted(range(len(names)), key=[key[::-1] for key in keys].__getitem__)


def spelt_alike(names: Sequence[list[str]]) -> dict[Pair, float]:
    """How alike each near pair is, whatever the order of its words."""
    keys = [" ".join(sorted(words)) for words in names]
    neighbours = max(FEWEST_NEIGHBOURS, COMPARISONS // max(len(names), 1))
    found = {}
    # Sorting by the keys too brings together one name that was written in two orders.
    for order in (sorted(range(len(names)), key=keys.__getitem__), *orders_of(names)):
        in_order = [keys[at] for at in order]
        for place, key in enumerate(in_order):
            following = in_order[place + 1 : place + 1 + neighbours]
            for _key, score, step in process.extract(key, following, scorer=fuzz.ratio, score_cutoff=ALIKE):
                one, other = sorted((order[place], order[place + 1 + step]))
                found[one, other] = score
    return found


def short_forms(names: Sequence[list[str]]) -> Iterator[Pair]:
    """Pairs such as Ada, or Ada Q., and Ada Quill."""
    ends = sorted((words[0], words[-1], at) for at, words in enumerate(names) if words)
    for at, words in enumerate(names):
        if 1 <= len(words) <= 2:
            given, beginning = words[0], "".join(words[1:])
            start = bisect_left(ends, (given, beginning))
            for other_given, surname, other in ends[start : start + MOST_FULL_FORMS]:
                if other_given != given or not surname.startswith(beginning):
                    break
                if other != at:
                    yield min(at, other), max(at, other)


def roots_of(words: list[str]) -> list[str]:
    """What Ben, Benny and Benjamin Marrow share: the surname, and how the given name, or the whole of it, begins."""
    has_both = len(words) > 1 and len(words[0]) >= ROOT and len(words[-1]) > 1 and "".join(words).isalpha()
    given_names = [words[0], *WHOLE_NAMES.get(words[0], ())] if has_both else []
    return list(dict.fromkeys(f"{given[:ROOT]} {words[-1]}" for given in given_names))


def familiar_pairs(names: Sequence[list[str]]) -> Iterator[Pair]:
    earlier: dict[str, list[int]] = {}
    for at, words in enumerate(names):
        for root in roots_of(words):
            yield from ((other, at) for other in earlier.setdefault(root, [])[:FEWEST_NEIGHBOURS])
            earlier[root].append(at)


def near_pairs(names: Sequence[str]) -> list[Pair]:
    """Places in a list of folded names, the lower first. The likeliest pairs come first, and short forms last."""
    words = [name.split() for name in names]
    scores = dict.fromkeys([*short_forms(words), *familiar_pairs(words)], 0.0) | spelt_alike(words)
    return sorted(scores, key=lambda pair: (-scores[pair], pair))
