from collections.abc import Sequence

from django.db import transaction

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, Membership, Player, User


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
    before = member.name
    if member.set_name(name).name != before:
        member.save()
        audit.record(actor, club, "player.renamed", about={"player": member.pk}, before=before, after=member.name)
