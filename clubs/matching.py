"""Which player a name means. Every way in asks here: the desk, a night, an entry, an import and a laptop."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from text.likeness import NAMESAKE, likeness_key
from text.name_forms import names_alike, near_names
from text.names import name_key, speaking_order
from web.refusals import BadInput

# Gives the players whom a club knows through its association, each with a `club_name` and a `rating`.
ASSOCIATES: list[Callable[[Club], QuerySet[Player, Any]]] = []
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

    def likely(self, name: str) -> list[str]:
        """Everyone whom the name may mean, the likeliest first."""
        return list(dict.fromkeys(filter(None, [self.sure.get(name_key(name)), *self.near.get(name, ())])))

    def namesakes(self, name: str) -> list[str]:
        """The players who have this very name, where it is not sure which is meant."""
        return [pk for pk in self.near.get(name, ()) if name_key(spoken(self.full_names[pk])) == name_key(spoken(name))]


@lru_cache(maxsize=8192)
def spoken(name: str) -> str:
    return speaking_order(unicodedata.normalize("NFC", name).replace("\u200b", "")) or "?"


def match_names(
    club: Club,
    names: Sequence[str],
    *,
    any_order: bool = False,
    in_full: bool = False,
    repeated: Collection[str] = (),
    are_apart: bool = False,
) -> Matches:
    """A name that one player has, in any case, is theirs. `any_order` is for lists that write QUILL ADA.

    A member comes before a namesake from another club, and is also known by the name that they show. "Ada Quill" is in
    doubt where the club has an "Ada Quill (2)" and the list has none, or the other way round. `repeated` has the names
    of several people in the list, whose order says nothing of who is who. `in_full` is for a federation's list, which
    has thousands of strangers and shortens no name. `are_apart` is for names that came one by one, two of which may be
    one person's.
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
    # Whoever is in the file under their own name is not offered for another.
    taken = set() if are_apart else set(sure.values())
    others = {pk: name for pk, name in players.items() if pk not in taken}
    unsure = [name for name in names if name_key(name) not in sure]
    return Matches(sure, (near_names if in_full else names_alike)(unsure, others), players, origins)
