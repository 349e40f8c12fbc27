"""What a director does with entries, apart from accepting them and noting their payments."""

from collections.abc import Collection, Sequence

from django.db.models import F
from django.utils.translation import gettext as _

from clubs.mail.kept import erase_letters
from clubs.models import AuditEntry, Letter, User
from text.names import name_key
from tournaments.changes.door import changing, log
from tournaments.changes.undoing import event_of
from tournaments.entries.queries.statuses import statuses_of
from tournaments.models import EntryGroup, SignUp, Tournament
from web.refusals import Conflict


def allow_sign_ups(*, actor: User, tournament: Tournament, is_open: bool) -> None:
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if tournament.takes_sign_ups != is_open:
            Tournament.objects.filter(pk=tournament.pk).update(takes_sign_ups=is_open)
            log(actor, tournament, "sign_up.opened" if is_open else "sign_up.closed")


def remove_sign_ups(*, actor: User, tournament: Tournament, sign_ups: Collection[int]) -> int:
    """Those that are not accepted yet become withdrawn, and keep all that they hold. Return how many."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        unanswered = tournament.sign_ups.filter(pk__in=sign_ups, state__in=SignUp.UNANSWERED)
        if going := list(unanswered.values_list("pk", flat=True)):
            SignUp.objects.filter(pk__in=going).update(state=SignUp.State.WITHDRAWN)
            log(actor, tournament, "sign_ups.removed", about={"count": len(going)}, before=going)
        return len(going)


def put_sign_ups_back(actor: User, entry: AuditEntry) -> None:
    """Each has its turn in the queue again. It waits if its place has gone to someone else meanwhile."""
    with changing(actor, event_of(entry), needs=None) as tournament:
        standing = tournament.sign_ups.exclude(state__in=SignUp.GONE)
        entered = {(name_key(name), email.lower()) for name, email in standing.values_list("name", "email")}
        removed = tournament.sign_ups.filter(pk__in=entry.before or (), state=SignUp.State.WITHDRAWN)
        if not (returning := [one.pk for one in removed if (name_key(one.name), one.email.lower()) not in entered]):
            raise Conflict("changed_since", _("Those entries have been deleted since, or made again."))
        SignUp.objects.filter(pk__in=returning).update(state=SignUp.State.WAITING)


def forget_sign_ups(tournament: Tournament, sign_ups: Sequence[SignUp]) -> None:
    """With their letters, and any group that is left empty. Their payments stay in the accounts."""
    ids = [one.pk for one in sign_ups]
    going = [*sign_ups, *tournament.sign_ups.filter(folded_into__in=ids)]
    SignUp.objects.filter(pk__in=[one.pk for one in going]).delete()
    emptied = tournament.entry_groups.filter(sign_ups=None)
    erase_letters(tournament.club, [Letter.reader_for(one) for one in (*going, *emptied)], "")
    emptied.delete()


def clear_sign_ups(*, actor: User, tournament: Tournament, sign_ups: Collection[int]) -> int:
    """Delete them for good, but for any whose entrant is on the list of players. Return how many went."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        going = [status for status in statuses_of(tournament) if status.sign_up.pk in sign_ups and not status.entrant]
        for status in going:
            if status.account.paid and not status.sign_up.player_id:
                detail = _("Nothing was deleted, because %(name)s has paid. Note the refund under Fees first.")
                raise Conflict("has_paid", detail % {"name": status.sign_up.name})
        if going:
            forget_sign_ups(tournament, [status.sign_up for status in going])
            log(actor, tournament, "sign_ups.cleared", about={"count": len(going)})
        return len(going)


def replace_link(*, actor: User, sign_up: SignUp) -> None:
    """Its group's link opens it too, so that is replaced as well. The door mails the new one, if it can."""
    with changing(actor, sign_up.tournament, needs=None, even_finished=True) as tournament:
        if found := tournament.sign_ups.filter(pk=sign_up.pk).first():
            theirs = tournament.sign_ups.filter(pk=found.pk)
            theirs.update(link_counter=F("link_counter") + 1)
            theirs.exclude(state__in=SignUp.GONE).update(told="")
            EntryGroup.objects.filter(pk=found.group_id or 0).update(link_counter=F("link_counter") + 1)
            found.folded.filter(leads_on=True).update(link_counter=F("link_counter") + 1)
            log(actor, tournament, "sign_up.link_revoked")
