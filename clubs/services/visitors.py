"""Taking in a player from another of the association's clubs, who keeps one page and one rating."""

from collections.abc import Iterable
from uuid import UUID

from clubs import audit
from clubs.matching import visitors
from clubs.models import Club, Membership, Player, User


def enrol_visitors(actor: User | None, club: Club, players: Iterable[UUID]) -> None:
    """For other services, which have checked permission. Anyone who is not a visitor is passed over."""
    if new := set(players) - set(club.memberships.values_list("player", flat=True)):
        # Locked first and checked after, so that a merge or a hiding which held the lock is seen.
        list(Player.objects.select_for_update(no_key=True).filter(pk__in=new).order_by("pk"))
        enrol(actor, club, list(visitors(club).filter(pk__in=new).values_list("pk", flat=True)))


def enrol(actor: User | None, club: Club, players: list[UUID]) -> None:
    """Nothing that another club keeps about them comes along."""
    if players:
        today = club.today()
        Membership.objects.bulk_create(Membership(club=club, player_id=pk, joined_on=today) for pk in players)
        audit.record(actor, club, "players.added", after=players)
