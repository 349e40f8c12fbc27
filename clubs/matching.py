"""Which player a name in a file or a pasted list means."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from text.likeness import MOST_CANDIDATES, NAMESAKE, NameIndex, likeness_key
from text.names import fold, name_key, speaking_order
from web.refusals import BadInput

# Gives the players whom a club knows through its association, each with a `club_name` and a `rating`.
ASSOCIATES: list[Callable[[Club], QuerySet[Player, Any]]] = []
MOST_WORDS, MOST_COMPARED = 8, 20
CUT_AT, SURELY_KEPT = 20, 14  # The characters of a name in a .TOU or WESPA's list, and how many are at least letters.
NICKNAMED = re.compile(r'(?P<given>[^("“]+) [("“](?P<nickname>[^)"”]+)[)"”] (?P<rest>.+)')
ORIGIN: list[Any] = ["club_name", "rating"]


def strangers(club: Club) -> QuerySet[Player, Any]:
    """The association's players whom this club has never had."""
    [associates] = ASSOCIATES
    return associates(club).exclude(pk__in=club.memberships.values("player"))


def visitors(club: Club) -> QuerySet[Player, Any]:
    """Directors see their members' whole names, so whoever keeps part of theirs back is not offered."""
    return strangers(club).filter(privacy=Player.Privacy.FULL)


def candidates(club: Club) -> QuerySet[Player]:
    """Everyone whom a name may mean to this club. No other place lists them."""
    members = club.memberships.filter(is_erased=False).values("player")
    return Player.objects.filter(Q(pk__in=members) | Q(pk__in=visitors(club).values("pk")))


def origin(club_name: str, rating: int | None) -> str:
    return f"{club_name}, {rating}" if rating else club_name


def origins_of_visitors(club: Club) -> dict[str, str]:
    """Each one's club and rating, by id."""
    return {str(pk): origin(*facts) for pk, *facts in visitors(club).values_list("pk", *ORIGIN)}


def with_origin(name: str, where: str | None) -> str:
    return f"{name} ({where})" if where else name


def require_no_stand_in(club: Club, names: Sequence[str], field: str) -> None:
    """For names that are about to become new players. "Ada Q." on the national list has a rating already."""
    keys = set(map(name_key, names))
    stand_ins = Player.objects.exclude(privacy=Player.Privacy.FULL).values_list("pk", "name")
    alike = [pk for pk, shown in stand_ins if name_key(shown) in keys]
    kept_back = strangers(club).filter(pk__in=alike).values_list("name", *ORIGIN)
    club_of = {name_key(shown): club_name for shown, club_name, _rating in kept_back}
    for name in names:
        if name_key(name) in club_of:
            detail = _(
                "%(name)s of %(club)s does not show their whole name. Ask that club to introduce them, "
                "under Association. If this is someone else, add something to the name."
            )
            raise BadInput("name_kept_back", detail % {"name": name, "club": club_of[name_key(name)]}, field=field)


class Matches(NamedTuple):
    sure: dict[str, str]  # A player's id, by `name_key`.
    near: dict[str, list[str]]  # For each other name that is like a player's, their ids, the likeliest first.
    full_names: dict[str, str]  # Of every candidate, by id.
    origins: dict[str, str]  # The club and rating of each candidate who is not a member, by id.

    def label(self, pk: str) -> str:
        return with_origin(self.full_names[pk], self.origins.get(pk))

    def namesakes(self, name: str) -> list[str]:
        """The players who have this very name, where it is not sure which is meant."""
        return [pk for pk in self.near.get(name, ()) if name_key(spoken(self.full_names[pk])) == name_key(spoken(name))]


@lru_cache(maxsize=8192)
def spoken(name: str) -> str:
    return speaking_order(unicodedata.normalize("NFC", name).replace("\u200b", "")) or "?"


def runs_within(name: str) -> list[str]:
    """Each run of two or more of a name's words, short of the whole. "Mrs Dee Wren" has "dee wren"."""
    words = fold(NAMESAKE.sub("", name)).split()[:MOST_WORDS]
    lengths = range(len(words) - 1, 1, -1)
    return [" ".join(words[at : at + length]) for length in lengths for at in range(len(words) - length + 1)]


def everyday_forms(name: str) -> list[str]:
    """A register's "Daniel (Dan) Okafor" is Daniel Okafor or Dan Okafor in other lists."""
    found = NICKNAMED.fullmatch(name)
    return [f"{given} {found['rest']}" for given in found.group("given", "nickname")] if found else []


def match_names(
    club: Club,
    names: Sequence[str],
    *,
    any_order: bool = False,
    repeated: Collection[str] = (),
) -> Matches:
    """A name that one player has, in any case, is theirs. `any_order` is for lists that write QUILL ADA.

    A member comes before a namesake from another club, and is also known by the name that they show. "Ada Quill" is in
    doubt where the club has an "Ada Quill (2)" and the list has none, or the other way round. `repeated` has the names
    of several people in the list, whose order says nothing of who is who.
    """
    rows = [(str(pk), *named) for pk, *named in candidates(club).values_list("pk", "full_name", "name")]
    players, origins = {pk: name for pk, name, _shown in rows}, origins_of_visitors(club)
    key_of = likeness_key if any_order else lambda name: name_key(spoken(name))
    called = defaultdict(list)
    for pk, name in players.items():
        called[key_of(name)].append(pk)
    for key, namesakes in called.items():
        called[key] = [pk for pk in namesakes if pk not in origins] or namesakes
    whole_names = set(called)
    for pk, name, shown in rows:
        if shown != name and key_of(shown) not in whole_names:
            called[key_of(shown)].append(pk)
    sure, uses = {}, Counter(map(key_of, names))
    members = (name for pk, name in players.items() if pk not in origins)
    numbered = (name for name in (*members, *names) if NAMESAKE.search(name))
    on_one_side = (name for name in numbered if key_of(name) not in uses or key_of(name) not in called)
    shared = {*map(key_of, repeated), *(key_of(NAMESAKE.sub("", name)) for name in on_one_side)}
    for name in names:
        if uses[key := key_of(name)] == 1 and key not in shared and len(called.get(key, ())) == 1:
            sure[name_key(name)] = called[key][0]
    taken = set(sure.values())  # Whoever is in the file under their own name is not offered for another.
    others = {pk: name for pk, name in players.items() if pk not in taken}
    unsure = [name for name in names if name_key(name) not in sure]
    return Matches(sure, near_names(unsure, others), players, origins)


def letters_of(name: str) -> str:
    return fold(spoken(NAMESAKE.sub("", name))).replace(" ", "")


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
