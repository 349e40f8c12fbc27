"""Writing a list's details to its members, and taking that back. For other services, which have checked permission."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from clubs.mail.kept import follow_member
from clubs.models import Club, Membership, Player, User
from clubs.names import tidy
from clubs.services.players import rename_player
from tournaments.formats.events import FilePlayer
from tournaments.lists.roster_changes import changes_to, present_details
from web.refusals import BadInput


def write_details(club: Club, values: Mapping[str, Mapping[str, str]]) -> None:
    """By player's id, then by field."""
    members = [member for member in club.memberships.filter(is_erased=False) if values.get(str(member.player_id))]
    for member in members:
        given = values[str(member.player_id)]
        if member.email and given.get("email", member.email) != member.email:
            follow_member(club, member.player, member.email, given["email"])
        for name, text in given.items():
            field: Any = Membership._meta.get_field(name)
            setattr(member, name, field.to_python(text) if text or not field.null else None)
        if member.left_on and member.joined_on and member.left_on < member.joined_on:
            if {"joined_on", "left_on"} <= given.keys():
                raise BadInput(
                    "left_before_joining", f"{member.player.full_name}: {_('Nobody can leave before they joined.')}"
                )
            member.joined_on = None
    if members:
        fields = {"joined_on", *(name for given in values.values() for name in given)}
        Membership.objects.bulk_update(members, sorted(fields), 500)


def update_members(club: Club, people: Mapping[str, FilePlayer], *, only_empty: bool = False) -> dict[str, Any]:
    """`people` are by player's id. Return, by the same, each field's value before and after, and any dues noted."""
    people = {pk: person for pk, person in people.items() if person.details}
    changed: dict[str, Any] = {}
    for pk, present in present_details(club, people).items() if people else ():
        fields = {name: pair for name, pair in changes_to(present, people[pk]).items() if not (only_empty and pair[0])}
        until = fields.pop("paid_until", ("", ""))[1]
        dues = club.dues.create(player_id=pk, amount=0, paid_on=club.today(), until=until).pk if until else None
        if fields or dues:
            changed[pk] = {"fields": fields, "dues": dues}
    if changed:
        write_details(
            club, {pk: {name: pair[1] for name, pair in own["fields"].items()} for pk, own in changed.items()}
        )
    return changed


def rename_members(actor: User, club: Club, new_names: Mapping[str, str], changed: dict[str, Any]) -> None:
    """`new_names` are by player's id. Each is noted in `changed`, as `update_members` notes a detail."""
    for player in Player.objects.filter(pk__in=new_names):
        name = tidy(new_names[pk := str(player.pk)])
        rename_player(actor=actor, club=club, player=player, name=name)
        changed.setdefault(pk, {"fields": {}, "dues": None})["fields"]["name"] = player.full_name, name


def restore_members(actor: User, club: Club, changed: Mapping[str, Any]) -> None:
    """What has been changed again since stays."""
    renamed = {pk: own["fields"].pop("name") for pk, own in changed.items() if "name" in own["fields"]}
    for member in club.memberships.filter(player__in=list(map(UUID, renamed)), is_erased=False).select_related(
        "player"
    ):
        before, after = renamed[str(member.player_id)]
        if member.player.full_name == after:
            rename_player(actor=actor, club=club, player=member.player, name=before)
    club.dues.filter(pk__in=[own["dues"] for own in changed.values() if own["dues"]]).delete()
    earlier = {
        pk: {name: before for name, (before, after) in changed[pk]["fields"].items() if present[name] == after}
        for pk, present in present_details(club, changed).items()
    }
    write_details(club, earlier)
