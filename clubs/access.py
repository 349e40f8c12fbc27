"""Who may do what in a club. Services call these before they write."""

from django.db.models import IntegerField, UUIDField
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.request import Request

from clubs.models import Club, Role, User, Viewer
from web.prepared import Prepared
from web.refusals import NotAllowed

ROLE = Prepared(
    lambda user, club: Role.objects.filter(user=user, club=club).values_list("kind", flat=True), IntegerField, UUIDField
)


def role_in(viewer: Viewer, club: Club) -> str | None:
    if not isinstance(viewer, User):
        return None
    return ROLE.first(viewer.pk, club.pk)


def is_director(viewer: Viewer, club: Club) -> bool:
    return role_in(viewer, club) == Role.Kind.DIRECTOR


def not_director(club: Club) -> NotAllowed:
    return NotAllowed("not_director", _("Only a director of %(club)s can do this.") % {"club": club.name})


def require_director(actor: User, club: Club) -> None:
    if not is_director(actor, club):
        raise not_director(club)


def require_desk(actor: User, club: Club) -> None:
    """Directors and desk helpers both work the desk."""
    if role_in(actor, club) is None:
        detail = _("Only a director or desk helper of %(club)s can do this.") % {"club": club.name}
        raise NotAllowed("not_staff", detail)


def actor_of(request: HttpRequest | Request) -> User:
    if not isinstance(request.user, User):
        raise NotAllowed("not_signed_in", _("Sign in first."))
    return request.user


def visible_club(request: HttpRequest | Request, slug: str) -> Club:
    return get_object_or_404(Club.objects.visible_to(request.user), slug=slug)


def own_club(request: HttpRequest | Request, slug: str) -> Club:
    """A club that the signed-in user works for. Any other does not exist, as far as the admin site says."""
    return get_object_or_404(Club.objects.staffed_by(request.user), slug=slug)


def directed_club(request: HttpRequest | Request, slug: str) -> Club:
    club = own_club(request, slug)
    require_director(actor_of(request), club)
    return club


def a_director_of(club: Club, preferred: int | None = None) -> User:
    """In whose name a job acts: the preferred account, or the earliest director if that one has left."""
    directors = User.objects.filter(roles__club=club, roles__kind=Role.Kind.DIRECTOR).order_by("roles__pk")
    return directors.filter(pk=preferred or 0).first() or directors[0]
