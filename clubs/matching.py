"""Which player a name in a file or a pasted list means."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

from clubs.models import Club, Player
from text.likeness import NAMESAKE, NameIndex, likeness_key
from text.names import name_key, speaking_order


def candidates(club: Club) -> QuerySet[Player]:
    """Everyone whom a name may mean to this club. No other place lists them."""
    return Player.objects.members_of(club)


class Matches(NamedTuple):
    sure: dict[str, str]  # A player's id, by `name_key`.
    near: dict[str, list[str]]  # For each other name that is like a player's, their ids, the likeliest first.
    full_names: dict[str, str]  # Of every candidate, by id.

    def namesakes(self, name: str) -> list[str]:
        """The players who have this very name, where it is not sure which is meant."""
        return [pk for pk in self.near.get(name, ()) if name_key(spoken(self.full_names[pk])) == name_key(spoken(name))]


@lru_cache(maxsize=8192)
def spoken(name: str) -> str:
    return speaking_order(unicodedata.normalize("NFC", name).replace("\u200b", "")) or "?"


def match_names(club: Club, names: Sequence[str], *, any_order: bool = False) -> Matches:
    """A name that one player has, in any case, is theirs. `any_order` is for lists that write QUILL ADA."""
    players = {str(pk): name for pk, name in candidates(club).values_list("pk", "full_name")}
    key_of = likeness_key if any_order else lambda name: name_key(spoken(name))
    called, shared = defaultdict(list), {NAMESAKE.sub("", name) for name in names if NAMESAKE.search(name)}
    for pk, name in players.items():
        called[key_of(name)].append(pk)
    sure, uses = {}, Counter(map(key_of, names))
    for name in names:
        alone = uses[key_of(name)] == 1 and (name not in shared or key_of(f"{name} (2)") in called)
        if alone and len(called.get(key_of(name), ())) == 1:
            sure[name_key(name)] = called[key_of(name)][0]
    taken = set(sure.values())  # Whoever is in the file under their own name is not offered for another.
    others = NameIndex[str]()
    for pk, name in players.items():
        if pk not in taken:
            others.add(pk, name)
    near = {name: found for name in names if name_key(name) not in sure and (found := others.near(name))}
    return Matches(sure, near, players)
