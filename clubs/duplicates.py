"""Finding the members who may be one person."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from clubs.models import Club, Membership
from clubs.particulars import particulars_of
from clubs.privacy.player_data import HOLDINGS, no_clash_in
from text.near_names import near_pairs

MOST_COMPARED, MOST_SUGGESTED = 400, 50

PlayerPair = tuple[UUID, UUID]


def likely_duplicates(club: Club) -> list[tuple[Membership, Membership]]:
    """Each has its `particulars`."""
    members = club.memberships.filter(is_erased=False)
    pairs = may_be_one(alike_players(dict(members.order_by("pk").values_list("player", "player__full_search_name"))))
    suspects = members.filter(player__in={player for pair in pairs for player in pair}).select_related("player")
    by_player: dict[UUID, Any] = {member.player_id: member for member in suspects}
    for player, particulars in particulars_of(club, by_player.keys()).items():
        by_player[player].particulars = particulars
    return [(by_player[one], by_player[other]) for one, other in pairs]


def alike_players(names: Mapping[UUID, str]) -> list[PlayerPair]:
    """`names` has each player's folded name. The likeliest pairs come first, each in the order of `names`."""
    players = list(names)
    return [(players[one], players[other]) for one, other in near_pairs(list(names.values()))]


def may_be_one(pairs: list[PlayerPair]) -> list[PlayerPair]:
    """Two who played each other, or were both paired in one event, are two people."""
    players = {player for pair in pairs[:MOST_COMPARED] for player in pair}
    was_in: dict[UUID, set[tuple[str, Any]]] = defaultdict(set)
    for name, holding in HOLDINGS.items():
        if holding.clash:
            rows = holding.rows.filter(player__in=players)
            for harmless in filter(None, [*no_clash_in(name), holding.undecided]):
                rows = rows.exclude(pk__in=rows.filter(harmless).values("pk"))
            for player, event in rows.values_list("player", holding.once_per):
                was_in[player].add((name, event))
    return [(one, other) for one, other in pairs[:MOST_COMPARED] if not was_in[one] & was_in[other]][:MOST_SUGGESTED]
