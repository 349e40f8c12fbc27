"""Reading a club's roster, and finding the members who may be one person."""

from collections import defaultdict
from itertools import combinations
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Subquery
from rapidfuzz import fuzz, process

from clubs.models import Club, Membership, Player
from clubs.privacy.player_data import HOLDINGS, no_clash_in
from web.sorting import by_name

ALIKE, MOST_COMPARED, MOST_SUGGESTED = 86, 400, 50


def roster_of(club: Club, search: str = "") -> list[Any]:
    """Memberships, each with `paid_until`. Those who have left come last."""
    dues = club.dues.filter(player=OuterRef("player")).order_by("-until").values("until")[:1]
    members = club.memberships.filter(
        Player.objects.named_like(search, in_full=True).holds_its_player(), is_erased=False
    )
    found = members.select_related("player").annotate(paid_until=Subquery(dues))
    return sorted(found, key=lambda member: (member.left_on is not None, by_name(member.player.full_name)))


def is_short_for(short: list[str], full: list[str]) -> bool:
    """Ada, or Ada Q., for Ada Quill."""
    return bool(full) and (len(short) == 1 or (len(short) == 2 and full[-1].startswith(short[1])))


def alike(members: list[Membership]) -> dict[tuple[int, int], float]:
    """How alike each likely pair is, by their places in the list."""
    words = [member.player.full_search_name.split() for member in members]
    names = [" ".join(sorted(word)) for word in words]
    found: dict[tuple[int, int], float] = {}
    by_first = defaultdict(list)
    for at, name in enumerate(names):
        for _name, score, other in process.extract(name, names[:at], scorer=fuzz.ratio, score_cutoff=ALIKE):
            found[other, at] = score
        by_first[tuple(words[at][:1])].append(at)
    for group in by_first.values():
        for one, other in combinations(group, 2):
            if is_short_for(words[one], words[other]) or is_short_for(words[other], words[one]):
                found.setdefault((one, other), 0)
    return found


def likely_duplicates(club: Club) -> list[tuple[Membership, Membership]]:
    members = list(club.memberships.filter(is_erased=False).select_related("player").order_by("pk"))
    return may_be_one(alike_members(members))


def alike_members(members: list[Membership]) -> list[tuple[Membership, Membership]]:
    """The likeliest pairs come first, each in the order of the list."""
    scores = alike(members)
    return [(members[one], members[other]) for one, other in sorted(scores, key=lambda pair: -scores[pair])]


def may_be_one(pairs: list[tuple[Membership, Membership]]) -> list[tuple[Membership, Membership]]:
    """Two who played each other, or entered one event, are two people."""
    players = {member.player_id for pair in pairs[:MOST_COMPARED] for member in pair}
    was_in: dict[UUID, set[tuple[str, Any]]] = defaultdict(set)
    for name, holding in HOLDINGS.items():
        if holding.clash:
            rows = holding.rows.filter(player__in=players)
            for harmless in no_clash_in(name):
                rows = rows.exclude(pk__in=rows.filter(harmless).values("pk"))
            for player, event in rows.values_list("player", holding.once_per):
                was_in[player].add((name, event))
    apart = [
        (one, other) for one, other in pairs[:MOST_COMPARED] if not was_in[one.player_id] & was_in[other.player_id]
    ]
    return apart[:MOST_SUGGESTED]
