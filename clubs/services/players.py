from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import is_director, require_director
from clubs.matching import require_no_stand_in
from clubs.models import Club, Membership, Player, Role, User
from clubs.models.players import FormerName
from clubs.privacy.player_data import changing_players
from web.questions import YES, Question
from web.refusals import BadInput, Conflict


def locked_member(club: Club, player: Player) -> Player:
    # Locked first and checked after, so that a merge which held the lock is seen.
    member = Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    if member is None or not club.memberships.filter(player=member, is_erased=False).exists():
        raise BadInput("unknown_player", _("That player is not a member of %(club)s.") % {"club": club})
    return member


def clubs_beyond(actor: User, player: Player) -> QuerySet[Membership]:
    """The player's memberships of clubs that the actor does not direct."""
    directed = actor.roles.filter(kind=Role.Kind.DIRECTOR).values("club")
    return player.memberships.filter(is_erased=False).exclude(club__in=directed)


def home_of(player: Player) -> Membership | None:
    """A name is the same in every club, so only the first club that had the player may change it."""
    return player.memberships.filter(is_erased=False).order_by("pk").first()


def is_home(actor: User, player: Player) -> bool:
    first = home_of(player)
    return first is not None and is_director(actor, first.club)


def not_home(player: Player, actor: User | None) -> Conflict:
    """It names the club, unless that is private and the asker is a director of another."""
    home = home_of(player)
    club = home.club.name if home and (home.club.is_public or actor is None) else _("Private club")
    detail = _("Only this player's first club, %(club)s, can change their name, show more of it, or merge them.")
    return Conflict("not_home_club", detail % {"club": club})


def require_home(actor: User, player: Player) -> None:
    if not is_home(actor, player):
        raise not_home(player, actor)


def is_more_open(privacy: str, player: Player) -> bool:
    """Any of a player's clubs may hide more of their name, since hiding must never wait for another club."""
    return Player.Privacy.values.index(privacy) < Player.Privacy.values.index(player.privacy)


@transaction.atomic
def add_players(
    *,
    actor: User,
    club: Club,
    names: Sequence[str],
    field: str = "name",
    details: Sequence[Mapping[str, Any]] = (),
    join_today: bool = True,
) -> list[Player]:
    """Make a new player for each name, even one that a member has already: people do share names.

    `details` has fields of `Membership`, such as `email`, for each name. A file's players do not `join_today`, as
    they may have been members for years.
    """
    require_director(actor, club)
    require_no_stand_in(club, names, field)
    players = Player.objects.bulk_create(Player().set_name(name) for name in names)
    joined_on = club.today() if join_today else None
    Membership.objects.bulk_create(
        Membership(club=club, player=player, joined_on=joined_on, **own)
        for player, own in zip(players, details or [{}] * len(players), strict=True)
    )
    if players:
        audit.record(actor, club, "players.added", after=[player.pk for player in players])
    return players


def rename_player(*, actor: User, club: Club, player: Player, name: str) -> None:
    require_director(actor, club)
    with changing_players(player):
        member = locked_member(club, player)
        require_home(actor, member)
        set_full_name(actor, club, member, name)


def note_edit(club: Club, member: Player, *old_names: str) -> None:
    """Keep the names that a member no longer goes by, so that hiding or erasing can find them in old texts."""
    former = set(old_names) - {member.full_name, member.name, member.stand_in}
    FormerName.objects.bulk_create(
        (FormerName(player=member, club=club, name=name) for name in former), ignore_conflicts=True
    )
    club.memberships.filter(player=member).update(is_edited=True)


def set_full_name(actor: User | None, club: Club, member: Player, name: str) -> None:
    """For other services, which hold the member's lock."""
    before, shown = member.full_name, member.name
    if member.set_name(name).full_name != before:
        member.save()
        note_edit(club, member, before, shown)
        audit.record(actor, club, "player.renamed", about={"player": member.pk}, before=before, after=member.full_name)


def choose_privacy(*, actor: User, club: Club, player: Player, privacy: str, answer: str = "") -> None:
    """Say how much of a member's name everyone sees."""
    require_director(actor, club)
    if privacy not in Player.Privacy.values:
        raise BadInput("unknown_privacy", _("Choose how the name is shown."), field="privacy")
    with changing_players(player):
        member = locked_member(club, player)
        if is_more_open(privacy, member):
            require_home(actor, member)
        require_may_show(member, privacy)
        if is_more_open(privacy, member) and member.is_erased_somewhere and answer != YES:
            detail = _(
                "Another club has erased %(name)s, perhaps at their own wish. If you show the name, it is public on"
                " that club's old results too. Do so only if they have asked for it."
            )
            raise Question(detail % {"name": member.full_name}, {YES: _("Show the name")})
        set_privacy(actor, [club], member, privacy)


def require_may_show(member: Player, privacy: str) -> None:
    if privacy != member.privacy and privacy != Player.Privacy.HIDDEN and must_stay_hidden(member):
        detail = _("Another club has erased this player, and the name would show on its pages. It stays hidden.")
        raise Conflict("erased_elsewhere", detail, field="privacy")


def must_stay_hidden(player: Player) -> bool:
    """A club has erased them, and no public club has them any more."""
    has_public_club = player.memberships.filter(is_erased=False, club__is_public=True).exists()
    return player.memberships.filter(is_erased=True).exists() and not has_public_club


def set_privacy(actor: User | None, logs: Sequence[Club], member: Player, privacy: str) -> None:
    """For other services, which hold the member's lock."""
    before, member.privacy = member.privacy, privacy
    if before != privacy:
        shown, member.is_privacy_chosen = member.name, True
        member.privacy_set_at = timezone.now().timestamp()
        member.set_name(member.full_name).save()
        about = {"player": member.pk, "name": member.full_name, "shown": member.name}
        for club in logs:
            note_edit(club, member, shown)
            audit.record(actor, club, "player.privacy_chosen", about=about, before=before, after=privacy)


def shorten_names(actor: User, club: Club, players: Collection[UUID]) -> None:
    """For a junior event's own service. Whoever has ever had their shown name chosen keeps that choice."""
    in_full = Player.objects.filter(pk__in=players, privacy=Player.Privacy.FULL, is_privacy_chosen=False).order_by("pk")
    for player in in_full.select_for_update(no_key=True):
        if is_home(actor, player):
            set_privacy(actor, [club], player, Player.Privacy.SHORT)
