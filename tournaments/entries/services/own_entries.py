"""Changing or withdrawing an entry through its link, or through its group's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from clubs.mail.kept import readdress
from clubs.mail.setting_up import has_mail
from clubs.models import Letter
from tournaments.changes.door import log
from tournaments.changes.sign_ups import delete_entrants
from tournaments.entries.queries.statuses import EntryStatus, status_of
from tournaments.entries.services.checking import checked_choices, division_for_entrant
from tournaments.entries.services.entering import by_entrant, require_within_limits
from tournaments.links import group_by_key, sign_up_by_key, sign_up_key
from tournaments.models import Entrant, EntryGroup, SignUp, Tournament
from tournaments.models.sign_ups import HELD_BY_THE_ENTRANT
from web.addresses import address_for_mail, is_only_for_this_laptop
from web.refusals import Conflict


@contextmanager
def changing_entry(sign_up: SignUp) -> Iterator[EntryStatus]:
    """Give the entry as it is now, provided that its link still stands."""
    with by_entrant(sign_up.tournament) as tournament:
        sign_up = sign_up_by_key(sign_up_key(sign_up))
        sign_up.tournament = tournament
        yield status_of(sign_up)


def require_not_begun(tournament: Tournament) -> None:
    if tournament.has_begun():
        raise Conflict("begun", _("Play has begun, so only a director can change an entry."))


def handing_on(status: EntryStatus, email: str) -> dict[str, Any]:
    """What else changes when one of a group is given someone else's address.

    The group's phone number goes. The member's own page stops showing it, since the group's address may open that
    page. The link is replaced, if a letter can bring the new one.
    """
    group = status.sign_up.group
    if group is None or status.is_handed_on or email.lower() in ("", group.email.lower()):
        return {}
    can_send = has_mail() and not is_only_for_this_laptop(address_for_mail())
    return {"phone": "", "is_members_own": False, "link_counter": status.sign_up.link_counter + can_send}


def change_sign_up(*, sign_up: SignUp, **changes: Any) -> bool:
    """Give only what changed. It keeps its place, and never touches what the club holds about a member.

    Return whether its link still opens it.
    """
    with changing_entry(sign_up) as status:
        sign_up, entrant, tournament = status.sign_up, status.entrant, status.sign_up.tournament
        require_not_begun(tournament)
        if not status.stands:
            raise Conflict("withdrawn", _("This entry has been withdrawn."))
        changes = {
            name: value
            for name, value in changes.items()
            if getattr(status.holder if name in HELD_BY_THE_ENTRANT else sign_up, name) != value or name == "division"
        }
        if ("fee_tier" in changes and status.account.paid) or (
            sign_up.player_id and changes.keys() & {"name", "rating"}
        ):
            raise Conflict("settled", _("The organiser has settled that part of the entry. Ask them to change it."))
        rating = None if entrant else changes.get("rating", sign_up.rating)
        values = checked_choices(tournament, changes, rating, sign_up.answers)
        if "email" in changes:
            require_within_limits(tournament, "", changes["email"])
            readdress(tournament.club, [Letter.reader_for(sign_up)], changes["email"])
            values |= {"follows_member": False, "told": ""}  # So that the new address is sent the link.
            values = handing_on(status, changes["email"]) | values
        own = {name: values.pop(name) for name in HELD_BY_THE_ENTRANT if entrant and name in values}
        SignUp.objects.filter(pk=sign_up.pk).update(**values)
        if entrant and "division" in values:
            own["division"] = division_for_entrant(entrant, values["division"])
        if entrant and any(getattr(entrant, name) != value for name, value in own.items()):
            if tournament.is_away:
                raise Conflict("at_the_venue", _("The event is at its venue now. Ask at the desk to change that."))
            Entrant.objects.filter(pk=entrant.pk).update(**own)
            log(None, tournament, "sign_up.changed", about={"player": entrant.player_id, "name": str(entrant)})
        return bool(values.get("link_counter", sign_up.link_counter) == sign_up.link_counter)


def withdraw_sign_up(*, sign_up: SignUp) -> None:
    """Its answers go. The director still sees who it was, and any payment that is to be returned."""
    with changing_entry(sign_up) as status:
        entrant, tournament = status.entrant, status.sign_up.tournament
        if not status.stands:
            return
        if entrant:
            require_not_begun(tournament)
        if tournament.is_away:
            SignUp.objects.filter(pk=status.sign_up.pk).update(is_leaving=True)
            if entrant:
                return  # The desk takes them off its list, at its next call.
        elif entrant:
            log(None, tournament, "sign_up.withdrawn", about={"player": entrant.player_id, "name": str(entrant)})
            delete_entrants(Entrant.objects.filter(pk=entrant.pk))
        SignUp.objects.filter(pk=status.sign_up.pk).update(state=SignUp.State.WITHDRAWN, answers={}, phone="")
        status.sign_up.folded.update(answers={}, phone="")


def change_groups_address(*, group: EntryGroup, email: str) -> None:
    """Its entries follow, but for any that has an address of its own."""
    with by_entrant(group.tournament) as tournament:
        group = group_by_key(sign_up_key(group))
        following = group.sign_ups.filter(email__iexact=group.email)
        if email != group.email:
            require_within_limits(tournament, "", email, 0 if email.lower() == group.email.lower() else len(following))
            readdress(tournament.club, [Letter.reader_for(one) for one in (group, *following)], email)
            ids = [one.pk for one in following]
            SignUp.objects.filter(pk__in=ids).update(email=email, follows_member=False)
            SignUp.objects.filter(pk__in=ids).exclude(state__in=SignUp.GONE).update(told="")
            EntryGroup.objects.filter(pk=group.pk).update(email=email)
