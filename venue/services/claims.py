"""Claims that phones send to the home while the event is at the venue. For services that hold the lock."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Claim
from tournaments.changes.door import log, tell_tables
from tournaments.models import Entrant, ForwardedClaim, Pairing, Tournament
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.phones import claim_result
from venue.copies.numbering import ENTRANT, GAME, ids_for_copy
from venue.models import Loan
from venue.services.unsent import SCORES_REFUSED, ask_for_a_look
from web.refusals import Refusal

MOST_AT_ONCE = 200


def waiting(tournament: Tournament) -> QuerySet[ForwardedClaim]:
    return ForwardedClaim.objects.filter(entrant__division__tournament=tournament, is_refused=False)


def to_hand_down(loan: Loan, now: datetime) -> list[dict[str, Any]]:
    """Each gives its age and not its time, as the two sites' clocks may differ."""
    if not (claims := list(waiting(loan.event)[:MOST_AT_ONCE])):
        return []
    for_copy = ids_for_copy(loan)
    return [
        {
            "id": str(claim.pk),
            "entrant": for_copy(ENTRANT, claim.entrant_id),
            "game": for_copy(GAME, claim.game_id),
            "link_counter": claim.link_counter,
            "score": claim.score,
            "against": claim.against,
            "age": (now - claim.at).total_seconds(),
        }
        for claim in claims
    ]


def note_refused(loan: Loan, name: str, score: int, against: int) -> None:
    log(None, loan.event, SCORES_REFUSED, about={"name": name, "score": score, "against": against})
    ask_for_a_look(loan)


def sender_of(loan: Loan, claim: ForwardedClaim) -> Entrant | None:
    """None if they have gone, or have been given another link since."""
    entrants = Entrant.objects.filter(division__tournament=loan.event, link_counter=claim.link_counter)
    return entrants.filter(pk=claim.entrant_id).first()


def carry_out(loan: Loan, claim: ForwardedClaim) -> bool:
    """Make the claim as if the phone had sent it here. Return whether it was accepted."""
    entrant = sender_of(loan, claim)
    pairing = Pairing.objects.filter(Q(first=claim.entrant_id) | Q(second=claim.entrant_id), game=claim.game_id).first()
    if entrant is None or pairing is None:
        return False
    seat = int(pairing.second_id == entrant.pk)
    if Claim.objects.filter(game=claim.game_id, seat=seat, at__gt=claim.at).exists():
        return True  # They have sent another since, straight to the laptop, and that one stands.
    try:
        with transaction.atomic():
            claim_result(entrant=entrant, pairing_id=pairing.pk, score=claim.score, against=claim.against)
    except Refusal:
        return False
    # It is dated when it was sent, so that it does not seem to have overtaken their next one.
    Claim.objects.filter(game=claim.game_id, seat=seat, at__gt=claim.at).update(at=claim.at)
    return True


def id_here(loan: Loan, table: str, in_copy: int) -> int:
    twin = loan.twins.filter(table=table, in_copy=in_copy).first()
    return twin.here if twin else -in_copy


def take_handed_down(loan: Loan, claims: list[dict[str, Any]], listed_at: datetime) -> None:
    """On the laptop. The home hands a claim down until a copy says that it was taken, so we remember it.

    A finished event takes none. They wait at the home, which looks at them before it rates anything.
    `listed_at` is when the home listed them, by this laptop's clock.
    """
    taken = {}
    for sent in claims[:MOST_AT_ONCE]:
        if loan.event.finished_at and str(sent["id"]) not in loan.taken_claims:
            continue
        if (key := str(sent["id"])) in loan.taken_claims:
            taken[key] = loan.taken_claims[key]
            continue
        claim = ForwardedClaim(
            entrant_id=id_here(loan, ENTRANT, sent["entrant"]),
            game_id=id_here(loan, GAME, sent["game"]),
            at=listed_at - timedelta(seconds=sent["age"]),
            **{name: int(sent[name]) for name in ("link_counter", "score", "against")},
        )
        taken[key] = carry_out(loan, claim)
        if not taken[key] and (entrant := sender_of(loan, claim)):
            note_refused(loan, str(entrant), claim.score, claim.against)
    loan.taken_claims = taken


def settle(loan: Loan, claim: ForwardedClaim, is_accepted: bool) -> None:
    if is_accepted:
        claim.delete()
    else:
        ForwardedClaim.objects.filter(pk=claim.pk).update(is_refused=True)
    tell_tables(loan.event, Pairing.objects.filter(game=claim.game_id).values_list("pk", flat=True).first())


def note_taken(loan: Loan, taken: dict[str, bool]) -> None:
    """At the home, in the transaction that stores their effect."""
    for claim in waiting(loan.event).filter(pk__in=taken):
        settle(loan, claim, taken[str(claim.pk)])


def has_a_dispute(tournament: Tournament) -> bool:
    return any(claimed.is_dispute for claimed in claimed_tables(Floor(tournament)))


def take_the_rest(loan: Loan) -> None:
    """At the home, once it has the event again. If a score disputes a result, the event is not finished after all."""
    if not (claims := list(waiting(loan.event).select_related("entrant__player"))):
        return
    event, finished_at = Tournament.objects.filter(pk=loan.event.pk), loan.event.finished_at
    event.update(finished_at=None)
    for claim in claims:
        if not (is_accepted := carry_out(loan, claim)):
            note_refused(loan, str(claim.entrant), claim.score, claim.against)
        settle(loan, claim, is_accepted)
    loan.event.refresh_from_db()
    if finished_at and has_a_dispute(loan.event):
        event.update(first_finished_at=loan.event.first_finished_at or finished_at)
        log(None, loan.event, "loan.disputed")
        ask_for_a_look(loan)
    else:
        event.update(finished_at=finished_at)
    loan.event.refresh_from_db()
