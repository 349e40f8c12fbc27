"""What the home has to tell the desk: who its walk-ins are, and who has entered or withdrawn on the web."""

from collections.abc import Mapping
from uuid import UUID, uuid5

from django.db.models import Q

from clubs.models import Player
from clubs.particulars import last_seen_of
from clubs.privacy.masking import Mask, mask_of
from ratings.queries.current import current_ratings
from tournaments.changes.door import log
from tournaments.changes.sign_ups import delete_entrants
from tournaments.entries.services.accepting import follow_members
from tournaments.entries.services.folding import fold_into_entrant
from tournaments.fees import Accounts, FeeAccount, account_of
from tournaments.models import Entrant, Payment, SignUp
from tournaments.places import playing
from venue.copies.changes import Listed
from venue.copies.packing import Row
from venue.copies.tables import PAYMENTS
from venue.models import Loan
from venue.services.people import players_by_key
from venue.services.unsent import MAYBE_PAID_ONCE, ask_for_a_look
from venue.services.walk_ins import ratings_of_walk_ins


def walk_ins_for(loan: Loan) -> list[Row]:
    """Only members who show their whole name are offered, as the laptop is told no other."""
    if not loan.walk_ins:
        return []
    players, ratings = players_by_key(loan.players), ratings_of_walk_ins(loan)
    offered = {pk for known in loan.walk_ins.values() for pk in known["offered"]}
    members = {str(one.pk): one for one in Player.objects.filter(pk__in=offered, privacy=Player.Privacy.FULL)}
    others_ids = {str(pk) for pk in Player.objects.filter(pk__in=loan.walk_ins).values_list("pk", flat=True)}
    ids = [one.pk for one in members.values()]
    theirs, seen = current_ratings(loan.club, ids, loan.event.pool, loan.event.seed_list), last_seen_of(loan.club, ids)
    described = {
        key: {"id": key, "name": one.name, "rating": theirs.get(one.pk), "last_seen": str(seen.get(one.pk, ""))}
        for key, one in members.items()
    }
    holders = {str(player.pk): key for key, player in players.items()}  # Nobody is offered as two people.
    return [
        {
            "id": key,
            "is_member": str(players[key].pk) not in loan.added,
            # The laptop knew a namesake from an earlier event, and has entered the walk-in under that id.
            "has_anothers_id": key in others_ids and key != loan.players[key],
            "rating": ratings.get(key),
            "chosen": known["chosen"],
            "offered": [described[pk] for pk in known["offered"] if pk in described and holders.get(pk, key) == key],
        }
        for key, known in sorted(loan.walk_ins.items())
        if key in players
    ]


def strangers_key(entry: SignUp) -> str:
    return str(uuid5(entry.tournament_id, f"{entry.pk} {entry.at.timestamp()}"))


def key_of(entry: SignUp) -> str:
    """The id that the laptop gives the entry's player, by which the home knows them again."""
    return str(entry.player_id or strangers_key(entry))


def as_row(line: Payment, player: str) -> Row:
    facts = {"amount": str(line.amount), "is_refund": line.is_refund, "at": str(line.at)}
    return {"id": str(line.pk), "player": player, **facts}


def late_entry(entry: SignUp, account: FeeAccount, mask: Mask) -> Row:
    player = entry.player
    return {
        "id": key_of(entry),
        "name": player.name if player else mask(entry.name),
        "privacy": player.privacy if player else Player.Privacy.FULL.value,
        "rating": entry.rating,
        "division": entry.division_id and str(entry.division_id),
        "team": entry.team,
        "category": entry.category,
        "fee": str(account.fee),
        "payments": [] if player else [as_row(line, key_of(entry)) for line in account.lines],  # A member's are there.
    }


def late_entries(loan: Loan, entries: list[SignUp]) -> list[Row]:
    if not entries:
        return []
    accounts, mask = Accounts(loan.event), mask_of(loan.event)
    return [late_entry(entry, accounts.of(entry), mask) for entry in entries]


def payments_for(loan: Loan, keys: Mapping[str, str]) -> list[Row]:
    """Those that were taken here after a recall. `keys` has the laptop's id for each of its players."""
    lines = loan.event.payments.filter(pk__in=loan.own_payments) if loan.own_payments else ()
    return [as_row(line, key) for line in lines if (key := keys.get(str(line.player_id)))]


def is_repeated(line: Payment, account: FeeAccount, laptops_lines: list[Payment], *, is_playing: bool) -> bool:
    """Whether a line that was noted here after a recall is one that the laptop has too."""
    if line.is_refund and account.paid < 0:  # Nobody gives back more than was paid, whatever the two amounts.
        return True
    too_much = (account.to_pay if is_playing else 0) if line.is_refund else account.to_return
    return 0 < line.amount <= too_much and line.signed in [one.signed for one in laptops_lines]


def drop_repeated_payments(loan: Loan, only: UUID | None = None) -> None:
    """A payment or a refund that did not travel may have been noted here again, before the laptop's own line came."""
    recalls = loan.club.log.filter(subject=loan.event.subject, action="loan.recalled")
    if not loan.own_payments or (recall := recalls.order_by("at").last()) is None:
        return
    noted_since = loan.event.payments.filter(pk__in=loan.own_payments, at__gt=recall.at).exclude(player=None)
    for line in noted_since.filter(**{"player": only} if only else {}).select_related("player"):
        entrant = playing(loan.event).filter(player=line.player_id).first()
        account = account_of(loan.event, entrant or Entrant(player=line.player))
        laptops_lines = [one for one in account.lines if str(one.pk) not in loan.own_payments]
        if is_repeated(line, account, laptops_lines, is_playing=bool(entrant)):
            log(None, loan.event, "loan.paid_once", about={"name": str(line.player)})
            line.delete()
        elif account.to_return and entrant and not line.is_refund and laptops_lines:
            log(None, loan.event, MAYBE_PAID_ONCE, about={"name": str(line.player)})
            ask_for_a_look(loan)


def give_up_payments(loan: Loan, rows: Listed) -> None:
    """Those that went to the desk with an entry come back in a copy, as its player's."""
    if sent := [row["id"] for row in rows.get(PAYMENTS.label, ())]:
        loan.event.payments.filter(pk__in=sent, player=None).delete()


def entries_to_offer_again(loan: Loan) -> list[int]:
    """Those that were accepted here after a recall, and so are unknown to a laptop that goes on with its own copy."""
    known = [player.pk for player in players_by_key(loan.players).values()]
    if loan.number or not known:
        return []
    return list(loan.event.sign_ups.exclude(entrant=None).exclude(player__in=known).values_list("pk", flat=True))


def news_for(loan: Loan) -> dict[str, list[Row]]:
    keys = {str(player.pk): key for key, player in players_by_key(loan.players).items()}
    found = loan.event.sign_ups.filter(Q(state=SignUp.State.PLACED) | Q(is_leaving=True)).select_related("player")
    placed, leavers = [entry for entry in found if entry.state == SignUp.State.PLACED], []
    for entry in (entry for entry in found if entry.is_leaving):
        if entry.entrant_id:
            leavers.append({"id": keys.get(str(entry.player_id), str(entry.player_id)), "entry": entry.pk})
        elif key_of(entry) in loan.players:  # The desk had added it.
            leavers.append({"id": key_of(entry), "entry": entry.pk})
    news = {"walk_ins": walk_ins_for(loan), "entries": late_entries(loan, placed), "leavers": leavers}
    return news | {"payments": payments_for(loan, keys)}


def accept_added_entries(loan: Loan) -> None:
    """Each becomes the entry of the player whom the desk made of it."""
    placed = list(loan.event.sign_ups.filter(state=SignUp.State.PLACED))
    players = players_by_key(loan.players) if placed else {}
    for entry in placed:
        player = players.get(key_of(entry)) or players.get(strangers_key(entry))
        if player and (entrant := playing(loan.event).filter(player=player).first()):
            loan.own_payments += [str(line.pk) for line in entry.payments.all()]  # Noted since the desk was told.
            entry.fee_due = None  # The desk may have changed it.
            fold_into_entrant(entry, entrant)
            SignUp.objects.filter(pk=entry.pk).update(is_added_at_venue=True)
            drop_repeated_payments(loan, only=entrant.player_id)


def settle_entries(loan: Loan) -> None:
    """As the event comes home: newcomers get their entries' details, and withdrawals that the desk missed hold.

    The details wait until now, since the desk may yet say that a newcomer is a member.
    """
    event = loan.event
    added = list(event.sign_ups.filter(is_added_at_venue=True))
    for entry in (entry for entry in added if str(entry.player_id) in loan.added):
        details = {name: getattr(entry, name) for name in ("email", "phone", "language")}
        loan.club.memberships.filter(player=entry.player_id, email="", is_erased=False).update(**details)
    follow_members(event, added)
    event.sign_ups.update(is_added_at_venue=False)
    leaving = event.sign_ups.filter(is_leaving=True)
    unpaired = Entrant.objects.filter(sign_ups__in=leaving, number=None, is_checked_in=False)
    delete_entrants(Entrant.objects.filter(pk__in=list(unpaired.values_list("pk", flat=True))))
    leaving.filter(state=SignUp.State.REMOVED).update(state=SignUp.State.WITHDRAWN, answers={}, phone="")
    leaving.update(is_leaving=False)
