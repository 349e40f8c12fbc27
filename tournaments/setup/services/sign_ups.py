"""Signing up. Nobody needs an account, so a director decides who is entered."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import names
from clubs.models import Player, User
from clubs.services.members import change_membership
from clubs.services.players import add_players
from tournaments.locking import lock, lock_as_director, log
from tournaments.models import Division, SignUp, Tournament
from tournaments.setup.services.entrants import MOST_ENTRANTS, Entry, enter_players
from web.refusals import Conflict


@transaction.atomic
def allow_sign_ups(*, actor: User, tournament: Tournament, is_open: bool) -> None:
    tournament = lock_as_director(actor, tournament)
    if tournament.takes_sign_ups != is_open:
        Tournament.objects.filter(pk=tournament.pk).update(takes_sign_ups=is_open)
        log(actor, tournament, "sign_up.opened" if is_open else "sign_up.closed")


@transaction.atomic
def sign_up(*, tournament: Tournament, name: str, email: str = "", phone: str = "") -> None:
    """Sending it twice signs up once, with the same answer, so that it tells nobody who else has."""
    tournament = lock(tournament.pk)
    if not tournament.is_open_to_sign_up or tournament.sign_ups.count() >= MOST_ENTRANTS:
        raise Conflict("sign_up_closed", _("Sign-up is closed."))
    tournament.sign_ups.get_or_create(name=names.tidy(name), email=email, phone=phone)


@transaction.atomic
def decline_sign_up(*, actor: User, request: SignUp) -> None:
    lock_as_director(actor, request.tournament)
    request.tournament.sign_ups.filter(pk=request.pk).delete()


@transaction.atomic
def accept_sign_up(*, actor: User, request: SignUp, division: Division, member: Player | None) -> None:
    """What a visitor typed never replaces a member's contact details."""
    club = lock_as_director(actor, request.tournament).club
    if not request.tournament.sign_ups.filter(pk=request.pk).delete()[0]:
        return
    if member is None:
        [member] = add_players(actor=actor, club=club, names=[request.name])
        change_membership(actor=actor, club=club, player=member, email=request.email, phone=request.phone)
    enter_players(actor=actor, division=division, entries=[Entry(member)])
