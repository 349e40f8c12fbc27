"""Parting two entries that were made one, and turn out to be of two people."""

from typing import Any

from django.db.models import F

from clubs.mail.kept import readdress
from clubs.models import AuditEntry, Letter, User
from ratings.services.seeds import drop_seed
from tournaments.changes.door import changing
from tournaments.changes.undoing import changed_since, event_of
from tournaments.entries.queries.recipients import member_made_from
from tournaments.entries.services.folding import FIRST, LATER
from tournaments.models import Entrant, SignUp

TYPED = ("email", "phone", "answers", "rating")


def typed_on(entry: SignUp) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in TYPED}


def give_details_back(first: SignUp, later: SignUp, ties: dict[str, Any]) -> None:
    """The later entry's were chosen, so each row has the other's. The first's link has been to the later address."""
    if ties["follows_member"] and member_made_from(first, first.player_id).update(
        email=later.email, phone=later.phone, link_counter=F("link_counter") + 1
    ):
        readdress(first.tournament.club, [Letter.reader_for(first.player)] if first.player else [], "")
    readdress(first.tournament.club, [Letter.reader_for(first)], "")
    own = {name: ties[name] for name in ("follows_member", "is_members_own")}
    own["group"] = first.tournament.entry_groups.filter(pk=ties["group_id"]).first()
    SignUp.objects.filter(pk=first.pk).update(**typed_on(later), **own, link_counter=F("link_counter") + 1, told="")
    SignUp.objects.filter(pk=later.pk).update(**typed_on(first))


def take_rating_back(entrant: Entrant, rating: int) -> None:
    if Entrant.objects.filter(pk=entrant.pk, seed_rating=rating, number=None).update(seed_rating=None):
        drop_seed(entrant.division.tournament.club, entrant.division.rating_pool, entrant.player, rating)


def part_again(actor: User, entry: AuditEntry) -> None:
    """The later entry has its turn in the queue again, and waits if its place has gone to someone else."""
    before = entry.before
    with changing(actor, event_of(entry), needs=None) as event:
        ties = {which: before[which]["ties"] for which in (FIRST, LATER)}
        first = event.sign_ups.exclude(state__in=SignUp.GONE).filter(pk=ties[FIRST]["id"]).first()
        later = event.sign_ups.filter(pk=ties[LATER]["id"], folded_into=first).first()
        # An entry that came through a member's own link has told the first who it is, which cannot be taken back.
        if first is None or later is None or ties[LATER]["player_id"]:
            raise changed_since()
        if before["is_plain"]:  # One sender typed both, and can tell the two apart again.
            SignUp.objects.filter(pk=later.pk).update(answers=first.answers, phone=first.phone)
        elif before["right"] == LATER:
            give_details_back(first, later, ties[FIRST])
        if before.get("rating") and first.entrant:
            take_rating_back(first.entrant, before["rating"])
        group = event.entry_groups.filter(pk=ties[LATER]["group_id"]).first()
        own = SignUp.objects.filter(pk=later.pk)
        own.update(state=SignUp.State.WAITING, folded_into=None, leads_on=False, group=group, told="")
        event.payments.filter(pk__in=before[LATER]["payments"]).update(sign_up=later, player=None)
