"""Joining and leaving an association, which is sharing its pools."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Player, User
from clubs.services.players import locked_member, require_home
from clubs.services.visitors import enrol
from jobs.models import Job
from ratings.queries.associations import partners_of, shared_by
from ratings.services import pools
from ratings.services.joining import join_association
from ratings.services.staleness import main_pool
from web.refusals import BadInput, Conflict


@transaction.atomic
def invite_to_association(*, actor: User, association: Club, slug: str) -> None:
    """The first invitation makes a club an association, around its main pool."""
    require_director(actor, association)
    if slug in (association.slug, str(association.pk)):
        raise BadInput("unknown_club", _("That is this club's own address."), field="slug")
    main = main_pool(association)
    first = main if main.club_id == association.pk else association.own_pools.earliest("pk")
    for pool in shared_by(association) or [first]:
        pools.invite_club(actor=actor, pool=pool, slug=slug)


@transaction.atomic
def leave_association(*, actor: User, club: Club, association: Club) -> None:
    """Or decline its invitation."""
    require_director(actor, club)
    for pool in shared_by(association).exclude(club=club):
        if pools.stop_sharing(club, pool):
            pools.log(actor, club, "pool.left", pool)
            about = {"pool": str(pool), "club": club.name if club.is_public else _("Private club")}
            audit.record(None, association, "pool.club_removed", subject=pool.subject, about=about)


@transaction.atomic
def remove_from_association(*, actor: User, association: Club, club: Club) -> None:
    require_director(actor, association)
    for pool in shared_by(association):
        pools.remove_club(actor=actor, pool=pool, club=club)


def change_membership(
    *, actor: User, club: Club, action: str, other: Club | None, with_games: bool = True
) -> Job | None:
    """Join, leave or remove. `other` is None if the two clubs have nothing between them any more."""
    if other is None:
        if action == "join":
            raise Conflict("not_invited", _("That invitation has been withdrawn."))
    elif action == "join":
        return join_association(actor=actor, club=club, association=other, with_games=with_games)
    elif action == "leave":
        leave_association(actor=actor, club=club, association=other)
    else:
        remove_from_association(actor=actor, association=club, club=other)
    return None


@transaction.atomic
def introduce_member(*, actor: User, club: Club, player: Player, to: Club) -> None:
    """Make them a member of another club too, whose directors then see their whole name."""
    require_director(actor, club)
    player = locked_member(club, player)
    require_home(actor, player)
    if not partners_of(club).filter(pk=to.pk).exists():
        raise BadInput("unknown_club", _("That club is not in the association."), field="to")
    if not to.memberships.filter(player=player).exists():
        enrol(None, to, [player.pk])
        audit.record(
            actor, club, "member.introduced", about={"player": player.pk, "name": player.full_name, "club": to.name}
        )
