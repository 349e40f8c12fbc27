from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Membership, Player, User
from clubs.refusals import BadInput


@transaction.atomic
def add_players(*, actor: User, club: Club, names: Sequence[str]) -> list[Player]:
    """Make a new player for each name, even one that a member has already: people do share names."""
    require_director(actor, club)
    players = Player.objects.bulk_create(Player().set_name(name) for name in names)
    today = club.today()
    Membership.objects.bulk_create(Membership(club=club, player=player, joined_on=today) for player in players)
    if players:
        audit.record(actor, club, "players.added", after=[player.pk for player in players])
    return players


@transaction.atomic
def rename_player(*, actor: User, club: Club, player: Player, name: str) -> None:
    require_director(actor, club)
    member = Player.objects.members_of(club).select_for_update(of=["self"]).get(pk=player.pk)
    before = member.full_name
    if member.set_name(name).full_name != before:
        member.save()
        audit.record(actor, club, "player.renamed", about={"player": member.pk}, before=before, after=member.full_name)


@transaction.atomic
def choose_privacy(*, actor: User, club: Club, player: Player, privacy: str) -> None:
    """Say how much of a member's name everyone sees."""
    require_director(actor, club)
    if privacy not in Player.Privacy.values:
        raise BadInput("unknown_privacy", _("Choose how the name is shown."), field="privacy")
    member = Player.objects.members_of(club).select_for_update(of=["self"]).get(pk=player.pk)
    before, member.privacy = member.privacy, privacy
    if before != privacy:
        member.set_name(member.full_name).save()
        about = {"player": member.pk, "name": member.full_name, "shown": member.name}
        audit.record(actor, club, "player.privacy_chosen", about=about, before=before, after=privacy)
