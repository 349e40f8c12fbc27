from uuid import UUID

from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.models import AuditEntry, Club, User
from clubs.services.merging import merge_across_clubs
from ratings.queries.associations import clubs_in, known_to, shared_by
from web.refusals import BadInput, Conflict


def merge_associates(*, actor: User, association: Club, keep: UUID, drop: UUID) -> AuditEntry:
    require_director(actor, association)
    if not shared_by(association).exists():
        raise Conflict("no_association", _("Invite a club first."))
    players = known_to(association).in_bulk([keep, drop])
    if not {keep, drop} <= players.keys():
        raise BadInput("unknown_player", _("One of the two has been merged already, or is not in the association."))
    clubs = clubs_in(association)
    return merge_across_clubs(actor=actor, club=association, clubs=clubs, keep=players[keep], drop=players[drop])
