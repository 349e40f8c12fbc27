"""Keeping hidden names out of the free text that a page shows. What is stored stays, so hiding can be taken back."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from uuid import UUID

from django.db.models import Q

from clubs.models import Player
from clubs.models.players import FormerName
from clubs.privacy.aliases import with_parts
from clubs.privacy.player_data import APPS
from clubs.privacy.redaction import Scrubber


def hidden_names(club_id: UUID) -> dict[Player, set[str]]:
    """The club's members who do not show their full name, each with all the names that they have gone by."""
    hidden = list(Player.objects.filter(memberships__club=club_id).exclude(privacy=Player.Privacy.FULL))
    owners, names = {str(player.pk): player for player in hidden}, defaultdict(set)
    selves = hidden
    while selves:
        for player in selves:
            names[owners[str(player.pk)]].add(player.full_name)
        selves = list(Player.objects.filter(merged_into__in=selves))
        owners |= {str(duplicate.pk): owners[str(duplicate.merged_into_id)] for duplicate in selves}
    if hidden:
        renamed = FormerName.objects.filter(player__in=list(owners)).values_list("player", "name")
        former = [(str(player_id), name) for player_id, name in renamed]
        for player_id, name in [*former, *(pair for app in APPS for pair in app.file_names(club_id))]:
            if player_id in owners:
                names[owners[player_id]].add(name)
    return dict(names)


def scrubbers_for(club_id: UUID, names: Mapping[Player, set[str]], about: Collection[UUID]) -> list[Scrubber]:
    """Whole names come first, so that one person's first name is not taken out of another's whole name."""
    shown = Player.objects.filter(Q(privacy=Player.Privacy.FULL) | Q(pk__in=about), memberships__club=club_id)
    spared = set(shown.values_list("name", flat=True))
    whole = [Scrubber(known_as - spared, player.name, spared) for player, known_as in names.items()]
    return whole + [
        Scrubber(with_parts(known_as), player.name, spared, with_lone_words=True)
        for player, known_as in names.items()
        if player.pk in about
    ]


def mask_for(club_id: UUID, about: Collection[UUID] = ()) -> Callable[[str], str]:
    """Return what puts the name that a member shows in place of one that they hide.

    In a text that is `about` some players, such as a note on their game, one word of a name is enough.
    """
    scrubbers: list[Scrubber] | None = None

    def mask(text: str) -> str:
        nonlocal scrubbers
        if text and scrubbers is None:  # Most games have no text, and then cost no query.
            names = hidden_names(club_id)
            scrubbers = scrubbers_for(club_id, names, about) if names else []
        for scrubber in scrubbers or ():
            text = scrubber.clean(text)
        return text

    return mask
