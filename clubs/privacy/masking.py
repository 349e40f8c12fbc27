"""Keeping hidden names out of the free text that a page shows. What is stored stays, so hiding can be taken back."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from typing import Any
from uuid import UUID

from django.db.models import Exists, Model, OuterRef, Q, QuerySet, UUIDField

from clubs.models import Membership, Player
from clubs.models.clubs import Affiliation
from clubs.models.players import FormerName
from clubs.privacy.player_data import APPS
from clubs.privacy.redaction import Scrubber, ThoroughScrubber, with_parts
from web.prepared import Prepared
from web.texts import Use, fields_for

Mask = Callable[[Any], Any]  # Of a text, or of JSON with text in it.
SOMEONE = "…"  # For a member of one of an association's clubs. Their number would tell its officers who has it.
MASK = "tilehall_mask"


def hiding() -> QuerySet[Membership]:
    return Membership.objects.exclude(player__privacy=Player.Privacy.FULL)


def hidden_around(club: Any) -> QuerySet[Player]:
    """A club's own members and, if it is an association, those of its present and former clubs."""
    own = hiding().filter(club=club).values("player")
    around = hiding().filter(club__affiliations__association=club).values("player")
    return Player.objects.filter(pk__in=own.union(around)).annotate(is_member=Exists(own.filter(player=OuterRef("pk"))))


HIDDEN = Prepared(hidden_around, UUIDField)


def hidden_names(club_id: UUID) -> dict[Player, set[str]]:
    """Those whom the club may write about and who do not show their full name, each with all that they have gone by."""
    hidden = HIDDEN(club_id)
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
    stand_ins = {player: player.name if vars(player)["is_member"] else SOMEONE for player in names}
    whole: list[Scrubber] = [
        ThoroughScrubber(known_as - spared, stand_ins[player], spared) for player, known_as in names.items()
    ]
    return whole + [
        Scrubber(with_parts(known_as), player.name, spared, with_lone_words=True)
        for player, known_as in names.items()
        if player.pk in about
    ]


def mask_for(club_id: UUID, about: Collection[UUID] = ()) -> Mask:
    """Return what puts the name that a member shows in place of one that they hide.

    In a text that is `about` some players, such as a note on their game, one word of a name is enough.
    """
    scrubbers: list[Scrubber] | None = None

    def mask(text: Any) -> Any:
        nonlocal scrubbers
        if text and scrubbers is None:  # Most games have no text, and then cost no query.
            names = hidden_names(club_id)
            scrubbers = scrubbers_for(club_id, names, about) if names else []
        for scrubber in scrubbers or ():
            text = scrubber.clean(text)
        return text

    return mask


def club_id_of(row: Any) -> UUID:
    *steps, last = row.TEXTS.club.split("__")
    club_id: UUID = getattr(reduce(getattr, steps, row), last if last == "pk" else f"{last}_id")
    return club_id


def mask_of(row: Any) -> Mask:
    """For the free text of this row, and whatever else is written about it."""
    path = row.TEXTS.about
    # This query runs only if somebody is hidden.
    about = type(row)._default_manager.filter(pk=row.pk).values_list(path, flat=True) if path else ()
    mask: Mask = vars(row).get(MASK) or mask_for(club_id_of(row), about)
    return mask


def shown(row: Model, field: str) -> Any:
    """A field of free text, as anyone but the club's staff may read it."""
    value = getattr(row, field)
    return mask_of(row)(value) if value and fields_for(type(row), Use.FREE)[field].covers(value) else value


def share_masks(rows: Iterable[Any]) -> None:
    """For a list of clubs or events, so that `shown` looks for a club's hidden names once, if it has any."""
    clubs = {club_id_of(row) for row in rows if any(map(vars(row).get, fields_for(row._meta.model, Use.FREE)))}
    concerned: set[UUID] = set()
    if clubs:
        around = Q(club__in=clubs) | Q(club__in=Affiliation.objects.filter(association__in=clubs).values("club"))
        concerned = set(hiding().filter(around).values_list("club", flat=True).distinct())
        concerned |= set(Affiliation.objects.filter(club__in=concerned).values_list("association", flat=True))
    masks = {club: mask_for(club) if club in concerned else lambda text: text for club in clubs}
    for row in rows:
        vars(row)[MASK] = masks.get(club_id_of(row))
