"""Putting it right when the wrong person was taken for a player."""

from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.mail.kept import readdress
from clubs.models import AuditEntry, Club, Letter, Player, User
from clubs.services.players import shorten_names
from clubs.services.visitors import person_instead
from games.models import Game
from ratings.models import RatingChange
from ratings.queries.current import current_ratings, pool_of
from ratings.services.players import pass_games, rerate_players
from ratings.services.seeds import drop_seed, seed_newcomers
from ratings.services.unused_players import delete_unused
from tournaments.changes.door import changing, log
from tournaments.changes.fresh import fresh_entrant
from tournaments.changes.sign_ups import follow_entrants, release_sign_ups
from tournaments.changes.undoing import changed_since, event_of
from tournaments.entries.queries.recipients import member_made_from
from tournaments.entries.services.accepting import follow_members
from tournaments.models import Entrant, Payment, SignUp, Tournament, Trait
from web.refusals import BadInput, Conflict

REASSIGNED = "entrant.reassigned"
OF_THE_PERSON = ("fee_due", "category")


def rating_at_the_start(entrant: Entrant, player: Player) -> int | None:
    """The event may be long past, and they may have played since."""
    event, pool = entrant.division.tournament, entrant.division.rating_pool
    since = RatingChange.objects.filter(
        player=player, period__pool=pool_of(event.club, pool), played_on__gte=event.starts_on
    )
    if event.finished_at and not event.seed_list and (first := since.first()):
        return first.before
    return current_ratings(event.club, [player.pk], pool, event.seed_list).get(player.pk)


def give_place(entrant: Entrant, player: Player, rating: int | None) -> None:
    """With its games. The caller then rates both players again."""
    old = Player.objects.get(entries=entrant)
    pass_games(Game.objects.filter(pairing__round__division__tournament=entrant.division.tournament_id), old, player)
    Entrant.objects.filter(pk=entrant.pk).update(player=player, seed_rating=rating)


def give_entry(event: Tournament, sign_ups: list[SignUp], payments: QuerySet[Payment], player: Player) -> None:
    payments.update(player=player)
    theirs = SignUp.objects.filter(pk__in=[one.pk for one in sign_ups])
    theirs.update(player=player, follows_member=False, is_members_own=False)
    follow_members(event, sign_ups)


def pass_typed_details_on(actor: User, event: Tournament, player: Player, made_from: SignUp, theirs: SignUp) -> None:
    """A member who got their details or rating from one form, and is now the sender of another, takes its own."""
    members = member_made_from(made_from, player.pk)
    if is_new := members.update(email=theirs.email, phone=theirs.phone, link_counter=F("link_counter") + 1):
        readdress(event.club, [Letter.reader_for(player)], "")
    takes_rating = bool(is_new or made_from.gave_rating)
    SignUp.objects.filter(pk=theirs.pk).update(gave_rating=takes_rating and bool(theirs.rating))
    if takes_rating:
        place = Entrant.objects.filter(division__tournament=event, player=player, seed_rating=made_from.rating)
        place.update(seed_rating=theirs.rating)
        seeds = player.seeds.filter(rating=made_from.rating or 0)
        if not theirs.rating:
            seeds.delete()
        elif not seeds.update(rating=theirs.rating):
            seed_newcomers(actor=actor, club=event.club, ratings={player.pk: theirs.rating}, pool=event.pool)


def exchange_entries(actor: User, event: Tournament, one: Entrant, other: Entrant) -> None:
    """For two who have changed places, each of whom sent the form and made the payments of their new place."""
    forms = {place: list(place.sign_ups.all()) for place in (one, other)}
    paid = {place: list(event.payments.filter(player=place.player).values_list("pk", flat=True)) for place in forms}
    for place, former in ((one, other), (other, one)):
        player, lost, gained = former.player, forms[former], forms[place]
        if lost and gained:
            pass_typed_details_on(actor, event, player, lost[0], gained[0])
        give_entry(event, gained, event.payments.filter(pk__in=paid[place]), player)


def exchange_places(actor: User, event: Tournament, one: Entrant, other: Entrant, *, with_entries: bool) -> None:
    """Nobody can hold two places, so a spare player holds one meanwhile."""
    (spare := Player().set_name("?")).save()
    give_place(one, spare, None)
    give_place(other, one.player, one.seed_rating)
    give_place(one, other.player, other.seed_rating)
    spare.delete()
    if with_entries:
        exchange_entries(actor, event, one, other)
    else:
        for place, person in ((one, other), (other, one)):
            Entrant.objects.filter(pk=place.pk).update(**{name: getattr(person, name) for name in OF_THE_PERSON})
    follow_entrants(event)


def is_entry_theirs(event: Tournament, entrant: Entrant, player: Player, other: Entrant | None) -> bool:
    """Whether the entrant's form and payments are of `player`, who really played, where the director has not said."""
    sign_ups = list(entrant.sign_ups.all())
    if other is None:
        address = event.club.memberships.filter(player=player).values_list("email", flat=True).first()
        has_their_address = any(address and one.email.lower() == address.lower() for one in sign_ups)
        return has_their_address or not any(one.is_members_own for one in sign_ups)
    if sign_ups or other.sign_ups.exists() or event.payments.filter(player__in=[entrant.player, player]).exists():
        detail = _("These two will change places. Say who sent the entry form and paid.")
        raise BadInput("entry_in_doubt", detail, field="with_entry")
    return False


def leave_entry_behind(event: Tournament, entrant: Entrant) -> None:
    """Whoever really played owes the event's ordinary fee."""
    release_sign_ups(Entrant.objects.filter(pk=entrant.pk))
    Entrant.objects.filter(pk=entrant.pk).update(fee_due=event.entry_fee or None)


def take_typed_details(club: Club, player: Player, sign_up: SignUp) -> None:
    """A new member gets what they would have, had the entry been accepted as theirs."""
    club.memberships.filter(player=player).update(email=sign_up.email, phone=sign_up.phone, language=sign_up.language)


def pass_typed_rating(actor: User, entrant: Entrant, sign_up: SignUp, old: Player, new: Player) -> None:
    """An entry's rating goes with it, if its next player has none."""
    club, pool = entrant.division.tournament.club, entrant.division.rating_pool
    if sign_up.gave_rating:
        drop_seed(club, pool, old, sign_up.rating)
    is_needed = bool(sign_up.rating) and not current_ratings(club, [new.pk], pool)
    SignUp.objects.filter(pk=sign_up.pk).update(gave_rating=is_needed)
    if is_needed and sign_up.rating:
        seed_newcomers(actor=actor, club=club, ratings={new.pk: sign_up.rating}, pool=pool)


def replace_links(*entrants: Entrant | None) -> None:
    """Whoever was taken for the player has their link, and could send results in their name."""
    theirs = Entrant.objects.filter(pk__in=[entrant.pk for entrant in entrants if entrant])
    theirs.update(link_counter=F("link_counter") + 1, card="")


def entrant_for(event: Tournament, player: Player) -> Entrant | None:
    return Entrant.objects.filter(division__tournament=event, player=player).select_related("player").first()


def reassign_entrant(
    *,
    actor: User,
    tournament: Tournament,
    entrant: Entrant,
    member: Player | None = None,
    name: str = "",
    with_entry: bool | None = None,
    was: UUID | None = None,
) -> None:
    """Give an entrant's games to whoever really played them. If that person is entered too, the two change places.

    `with_entry` says whether the same person sent the entry form and paid. `was` is the player whom the page showed.
    """
    with changing(actor, tournament, needs=Trait.REAL, even_finished=True) as event:
        entrant = fresh_entrant(entrant)
        if was not in (None, entrant.player_id):
            raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))
        old, new = entrant.player, person_instead(actor, event.club, member, name)
        if new == old:
            raise BadInput("same_player", _("%(name)s is that player already.") % {"name": entrant}, field="member")
        sign_ups, payments, other = (
            list(entrant.sign_ups.all()),
            event.payments.filter(player=old),
            entrant_for(event, new),
        )
        if with_entry is None:
            with_entry = is_entry_theirs(event, entrant, new, other)
        before = {
            "rating": entrant.seed_rating,
            "fee": entrant.fee_due,
            "payments": list(payments.values_list("pk", flat=True)),
            "sign_ups": {one.pk: [one.follows_member, one.is_members_own] for one in sign_ups},
        }
        if other:
            exchange_places(actor, event, entrant, other, with_entries=with_entry)
        else:
            if with_entry and sign_ups:
                pass_typed_rating(actor, entrant, sign_ups[0], old, new)
                if member is None:
                    take_typed_details(event.club, new, sign_ups[0])
            give_place(entrant, new, rating_at_the_start(entrant, new))
            if with_entry:
                give_entry(event, sign_ups, payments, new)
            else:
                leave_entry_behind(event, entrant)
        replace_links(entrant, other)
        if event.is_junior:
            shorten_names(actor, event.club, [new.pk])
            new.refresh_from_db()
        rerate_players(old, new)
        about = {"entrant": entrant.pk, "player": new.pk, "name": new.name, "was": old.pk, "other": old.name}
        about |= {"is_exchange": bool(other), "with_entry": with_entry, "is_new": member is None}
        log(actor, event, REASSIGNED, about=about, before=before)


def undo_reassigning(actor: User, entry: AuditEntry) -> None:
    about, before = entry.about, entry.before
    with changing(actor, event_of(entry), needs=None, even_finished=True) as event:
        found = Player.objects.in_bulk([about["player"], about["was"]])
        if len(found) < 2:
            raise changed_since()
        new, old = (found[UUID(about[key])].as_merged() for key in ("player", "was"))
        if not Player.objects.members_of(event.club).filter(pk=old.pk).exists():
            raise Conflict("player_erased", _("%(name)s has been erased since.") % {"name": old.stand_in})
        entrant, other = entrant_for(event, new), entrant_for(event, old)
        if not entrant or entrant.pk != about["entrant"] or new == old or bool(other) != about["is_exchange"]:
            raise changed_since()
        if other:
            exchange_places(actor, event, entrant, other, with_entries=about["with_entry"])
        else:
            if about["with_entry"] and (sign_up := entrant.sign_ups.first()):
                pass_typed_rating(actor, entrant, sign_up, new, old)
            give_place(entrant, old, before["rating"])
            Entrant.objects.filter(pk=entrant.pk).update(fee_due=before["fee"])
            if about["with_entry"]:
                theirs = event.payments.filter(Q(pk__in=before["payments"]) | Q(at__gte=entry.at), player=new)
                give_entry(event, list(entrant.sign_ups.all()), theirs, old)
            for pk, (follows, is_own) in before["sign_ups"].items():
                event.sign_ups.filter(pk=pk, player=old).update(follows_member=follows, is_members_own=is_own)
            follow_entrants(event)
        replace_links(entrant, other)
        rerate_players(old, new)
        if about["is_new"]:
            delete_unused(event.club, {UUID(about["player"])})
