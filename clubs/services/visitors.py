"""Taking in a player from another of the association's clubs, who keeps one page and one rating."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.matching import match_names, visitors
from clubs.models import Club, Membership, Player, User
from clubs.particulars import labels_for
from clubs.services.players import add_players, locked_member
from web.questions import Question
from web.refusals import BadInput

SOMEONE_ELSE = "new"


def enrol_visitors(actor: User | None, club: Club, players: Iterable[UUID], *, join_today: bool = True) -> list[UUID]:
    """For other services, which have checked permission. Anyone who is not a visitor is passed over."""
    if not (new := set(players) - set(club.memberships.values_list("player", flat=True))):
        return []
    # Locked first and checked after, so that a merge or a hiding which held the lock is seen.
    list(Player.objects.select_for_update(no_key=True).filter(pk__in=new).order_by("pk"))
    enrolled = list(visitors(club).filter(pk__in=new).values_list("pk", flat=True))
    enrol(actor, club, enrolled, join_today=join_today)
    return enrolled


def enrol(actor: User | None, club: Club, players: list[UUID], *, join_today: bool = True) -> None:
    """Nothing that another club keeps about them comes along."""
    if players:
        joined_on = club.today() if join_today else None
        Membership.objects.bulk_create(Membership(club=club, player_id=pk, joined_on=joined_on) for pk in players)
        audit.record(actor, club, "players.added", after=players)


@transaction.atomic
def add_member(*, actor: User, club: Club, name: str, answer: str = "") -> tuple[Player, bool]:
    """Return the player, and whether they are new. It asks first if the name may be a member's or a visitor's."""
    require_director(actor, club)
    matches = match_names(club, [name])
    offered = labels_for(club, matches, matches.likely(name))
    if answer in offered:
        enrol_visitors(actor, club, [UUID(answer)])
        return Player.objects.get(pk=answer), False
    if offered and answer != SOMEONE_ELSE:
        raise Question(_("Who is %(name)s?") % {"name": name}, {**offered, SOMEONE_ELSE: _("Someone else")})
    return add_players(actor=actor, club=club, names=[name])[0], True


def person_instead(actor: User, club: Club, member: Player | None, name: str) -> Player:
    """For putting a wrong match right: the member or visitor who was chosen, or else a new member of that name."""
    if bool(member) == bool(name.strip()):
        raise BadInput("who_instead", _("Choose a member, or else type the name of a new one."), field="member")
    if member is None:
        return add_players(actor=actor, club=club, names=[name])[0]
    enrol_visitors(actor, club, [member.pk])
    return locked_member(club, member)
