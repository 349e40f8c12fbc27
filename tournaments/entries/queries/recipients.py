"""The groups of an event's people that a director can write to."""

from django.utils.translation import gettext_lazy as _

from clubs.mail.outbox import Recipient
from clubs.models import Letter
from tournaments.entries.queries.statuses import statuses_of
from tournaments.models import SignUp, Tournament
from tournaments.places import playing

GROUPS = {"": _("Everyone with a place"), "unpaid": _("Not paid"), "waiting": _("Waiting list")}


def recipients_of(tournament: Tournament, group: str) -> list[Recipient]:
    """An entry's own address comes before the one in the register."""
    wanted = SignUp.State.WAITING if group == "waiting" else SignUp.State.PLACED
    statuses = [status for status in statuses_of(tournament) if status.state == wanted]
    people = [
        (
            Recipient(
                status.sign_up.email, status.sign_up.language, status.sign_up.name, Letter.reader_for(status.sign_up)
            ),
            status.has_paid or not status.fee_due,
        )
        for status in statuses
        if status.sign_up.email or not status.entrant
    ]
    if wanted == SignUp.State.PLACED:
        reached = [status.entrant.pk for status in statuses if status.entrant and status.sign_up.email]
        members = {member.player_id: member for member in tournament.club.memberships.all()}
        for entrant in playing(tournament).exclude(pk__in=reached).select_related("player"):
            member = members.get(entrant.player_id)
            person = Recipient(member.email, member.language) if member else Recipient("")
            is_free = not tournament.fee_for(entrant.fee_due)
            people.append(
                (
                    person._replace(name=entrant.full_name, reader=Letter.reader_for(entrant.player)),
                    entrant.has_paid or is_free,
                )
            )
    return [person for person, is_settled in people if group != "unpaid" or not is_settled]
