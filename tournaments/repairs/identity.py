"""Putting it right when the wrong person was taken for a player."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import AuditEntry, Player, User
from clubs.services.players import shorten_names
from clubs.services.visitors import person_instead
from games.models import Game
from ratings.models import RatingChange
from ratings.queries.current import current_ratings, pool_of
from ratings.services.players import give_games, rerate_players
from tournaments.changes.door import changing, log
from tournaments.changes.fresh import fresh_entrant
from tournaments.changes.undoing import changed_since, event_of
from tournaments.entries.services.accepting import follow_members
from tournaments.models import Entrant, Payment, Tournament, Trait
from web.refusals import BadInput, Conflict

REASSIGNED = "entrant.reassigned"


def rating_at_the_start(entrant: Entrant, player: Player) -> int | None:
    """The event may be long past, and they may have played since."""
    event, pool = entrant.division.tournament, entrant.division.rating_pool
    since = RatingChange.objects.filter(
        player=player, period__pool=pool_of(event.club, pool), played_on__gte=event.starts_on
    )
    if event.finished_at and not event.seed_list and (first := since.first()):
        return first.before
    return current_ratings(event.club, [player.pk], pool, event.seed_list).get(player.pk)


def give_place(entrant: Entrant, player: Player, rating: int | None, payments: QuerySet[Payment]) -> None:
    """With its games, its entry form and these payments. The caller then rates both players again."""
    event, old = entrant.division.tournament, Player.objects.get(entries=entrant)
    give_games(Game.objects.filter(pairing__round__division__tournament=event), old, player)
    payments.update(player=player)
    Entrant.objects.filter(pk=entrant.pk).update(player=player, seed_rating=rating)
    entrant.sign_ups.update(player=player, follows_member=False)
    follow_members(event, list(entrant.sign_ups.all()))


def exchange_places(event: Tournament, one: Entrant, other: Entrant) -> None:
    """Nobody can hold two places even for a moment, so a spare player holds one meanwhile."""
    (spare := Player().set_name("?")).save()
    give_place(one, spare, None, event.payments.filter(player=one.player))
    give_place(other, one.player, one.seed_rating, event.payments.filter(player=other.player))
    give_place(one, other.player, other.seed_rating, event.payments.filter(player=spare))
    spare.delete()


def entrant_for(event: Tournament, player: Player) -> Entrant | None:
    return Entrant.objects.filter(division__tournament=event, player=player).select_related("player").first()


def reassign_entrant(
    *, actor: User, tournament: Tournament, entrant: Entrant, member: Player | None = None, name: str = ""
) -> None:
    """Give an entrant's games to whoever really played them. If that person is entered too, the two change places."""
    with changing(actor, tournament, needs=Trait.REAL, even_finished=True) as event:
        entrant = fresh_entrant(entrant)
        old, new = entrant.player, person_instead(actor, event.club, member, name)
        if new == old:
            raise BadInput("same_player", _("%(name)s is that player already.") % {"name": entrant}, field="member")
        payments = event.payments.filter(player=old)
        before = {"rating": entrant.seed_rating, "payments": list(payments.values_list("pk", flat=True))}
        if other := entrant_for(event, new):
            exchange_places(event, entrant, other)
        else:
            give_place(entrant, new, rating_at_the_start(entrant, new), payments)
        if event.is_junior:
            shorten_names(actor, event.club, [new.pk])
            new.refresh_from_db()
        rerate_players(old, new)
        about = {"entrant": entrant.pk, "player": new.pk, "name": new.name, "was": old.pk, "other": old.name}
        log(actor, event, REASSIGNED, about=about | {"is_exchange": bool(other)}, before=before)


def undo_reassigning(actor: User, entry: AuditEntry) -> None:
    with changing(actor, event_of(entry), needs=None, even_finished=True) as event:
        found = Player.objects.in_bulk([entry.about["player"], entry.about["was"]])
        if len(found) < 2:
            raise changed_since()
        new, old = (found[UUID(entry.about[key])].as_merged() for key in ("player", "was"))
        if not Player.objects.members_of(event.club).filter(pk=old.pk).exists():
            raise Conflict("player_erased", _("%(name)s has been erased since.") % {"name": old.stand_in})
        entrant, other = entrant_for(event, new), entrant_for(event, old)
        if (
            entrant is None
            or entrant.pk != entry.about["entrant"]
            or new == old
            or bool(other) != entry.about["is_exchange"]
        ):
            raise changed_since()
        if other:
            exchange_places(event, entrant, other)
        else:
            theirs = event.payments.filter(Q(pk__in=entry.before["payments"]) | Q(at__gte=entry.at), player=new)
            give_place(entrant, old, entry.before["rating"], theirs)
        rerate_players(old, new)
