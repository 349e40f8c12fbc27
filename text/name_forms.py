"""The other forms in which someone's name is written: misspelt, cut short, with more words, or as friends say it."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from text.likeness import MOST_CANDIDATES, NAMESAKE, NameIndex, likeness_key
from text.names import fold, speaking_order
from text.near_names import MOST_FULL_FORMS, roots_of

MOST_WORDS, MOST_COMPARED = 8, 20
CUT_AT, SURELY_KEPT = 20, 14  # The characters of a name in a .TOU or WESPA's list, and how many are at least letters.
NICKNAMED = re.compile(r'(?P<given>[^("“]+) [("“](?P<nickname>[^)"”]+)[)"”] (?P<rest>.+)')
MOST_BY_SURNAME = 20


def runs_within(name: str) -> list[str]:
    """Each run of two or more of a name's words, short of the whole. "Mrs Dee Wren" has "dee wren"."""
    words = fold(NAMESAKE.sub("", name)).split()[:MOST_WORDS]
    lengths = range(len(words) - 1, 1, -1)
    return [" ".join(words[at : at + length]) for length in lengths for at in range(len(words) - length + 1)]


def everyday_forms(name: str) -> list[str]:
    """A register's "Daniel (Dan) Okafor" is Daniel Okafor or Dan Okafor in other lists."""
    found = NICKNAMED.fullmatch(name)
    return [f"{given} {found['rest']}" for given in found.group("given", "nickname")] if found else []


def letters_of(name: str) -> str:
    return fold(speaking_order(NAMESAKE.sub("", name))).replace(" ", "")


def is_cut_from(name: str, whole: str) -> bool:
    """A name that was cut just after a space is one character shorter."""
    return len(name) in (CUT_AT - 1, CUT_AT) and letters_of(whole).startswith(letters_of(name))


def near_names(names: Sequence[str], players: Mapping[str, str]) -> dict[str, list[str]]:
    """For each name, the players who have its words, then those who have it whole or cut short, then those spelt
    nearly so, then those whose name it holds."""
    index, by_words, by_start = NameIndex[str](), defaultdict(list), defaultdict(list)
    for pk, name in sorted(players.items(), key=lambda player: player[1]) if names else ():
        index.add(pk, name)
        if len(name) >= CUT_AT - 1:
            by_start[letters_of(name)[:SURELY_KEPT]].append(pk)
        for key in dict.fromkeys(map(likeness_key, (name, *everyday_forms(name)))):
            by_words[key].append(pk)
    near = {}
    for name in names:
        held = [pk for run in runs_within(name) for pk in by_words.get(likeness_key(run), ())][:MOST_CANDIDATES]
        begun_alike = by_start.get(letters_of(name)[:SURELY_KEPT], [])[:MOST_COMPARED]
        cut = [pk for pk in begun_alike if is_cut_from(name, players[pk]) or is_cut_from(players[pk], name)]
        if found := list(dict.fromkeys([*by_words.get(likeness_key(name), ()), *cut, *index.near(name), *held])):
            near[name] = found
    return near


def short_forms_of(name: str) -> list[str]:
    """Ada Quill may be written Ada, Ada Q., A. Quill, A.Q. or AQ. They are folded."""
    given, *rest = fold(NAMESAKE.sub("", name)).split() or [""]
    if not rest or rest[-1][0].isdigit():  # "Player 1" is not short for "Player 12".
        return []
    initial = rest[-1][0]
    return [given, f"{given} {initial}", f"{given[0]} {rest[-1]}", f"{given[0]} {initial}", given[0] + initial]


def shorter_or_longer(names: Sequence[str], players: Mapping[str, str]) -> dict[str, list[str]]:
    """For each name, the players whom it is short for, those known only by a short form of it, and those like Benny."""
    by_short_form, by_name, by_root = defaultdict(list), defaultdict(list), defaultdict(list)
    for key, whole in players.items() if names else ():
        by_name[fold(whole)].append(key)
        for root in roots_of(fold(whole).split()):
            by_root[root].append(key)
        for short in dict.fromkeys(short_forms_of(whole)):
            by_short_form[short].append(key)
    found = {}
    for name in names:
        cut_short = [key for short in dict.fromkeys(short_forms_of(name)) for key in by_name.get(short, ())]
        familiar = [key for root in roots_of(fold(name).split()) for key in by_root.get(root, [])[:MOST_CANDIDATES]]
        if keys := [*by_short_form.get(fold(name), ()), *cut_short, *familiar][:MOST_FULL_FORMS]:
            found[name] = keys
    return found


def names_alike(names: Sequence[str], players: Mapping[str, str]) -> dict[str, list[str]]:
    """For each name, every player whom it may mean, the likeliest first."""
    found = near_names(names, players)
    for name, keys in shorter_or_longer(names, players).items():
        found[name] = list(dict.fromkeys([*found.get(name, ()), *keys]))
    return found


def surnames_in(name: str) -> list[str]:
    """Each part of its last word, folded."""
    last = speaking_order(NAMESAKE.sub("", name)).split()[-1:]
    return [part for part in fold("".join(last)).split() if len(part) > 1 and part.isalpha()]


def familiar_forms(
    names: Sequence[str], players: Mapping[str, str], may_be: Callable[[str, str], bool]
) -> dict[str, list[str]]:
    """For each name, the players whom it is short for, and then those with its surname, as Peggy may be Margaret.

    `may_be` takes a name and a player's key. Where many names share a surname with a player, most are strangers, so
    the given names must then begin alike too.
    """
    by_short_form, by_surname = defaultdict(list), defaultdict(list)
    for key, whole in players.items() if names else ():
        for short in short_forms_of(whole):
            by_short_form[short].append(key)
        for surname in surnames_in(whole):
            by_surname[surname].append(key)
    kin = {
        name: [key for surname in surnames_in(name) for key in by_surname[surname][:MOST_COMPARED] if may_be(name, key)]
        for name in names
    }
    start = 2 if sum(map(bool, kin.values())) > MOST_BY_SURNAME else 0
    found = {}
    for name in names:
        alike = [key for key in kin[name] if fold(players[key])[:start] == fold(name)[:start]]
        if keys := by_short_form[fold(name)][:MOST_FULL_FORMS] + alike[:MOST_CANDIDATES]:
            found[name] = list(dict.fromkeys(keys))
    return found
