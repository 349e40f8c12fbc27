"""Passing an entry's facts between its sign-up and its entrant, so that each fact is on one of the two."""

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from tournaments.models import Entrant, SignUp, Tournament
from tournaments.models.sign_ups import HELD_BY_THE_ENTRANT


def release_sign_ups(entrants: QuerySet[Entrant], state: SignUp.State = SignUp.State.REMOVED) -> None:
    """Before these entrants are deleted, their sign-ups take back the facts, such as the fee that they entered at."""
    own = Entrant.objects.filter(pk=OuterRef("entrant")).order_by()
    facts = {name: Subquery(own.values(name)) for name in HELD_BY_THE_ENTRANT}
    SignUp.objects.filter(entrant__in=entrants).update(**facts, entrant=None, state=state)


def delete_entrants(entrants: QuerySet[Entrant]) -> int:
    """The database refuses to delete an entrant whose sign-up still points at them. Return how many went."""
    release_sign_ups(entrants)
    return entrants.delete()[1].get(Entrant._meta.label, 0)


def tie_returned(tournament: Tournament) -> None:
    """An entry whose player is on the list again, by an undo or by hand, stands again with its link and its fee."""
    own_and_withdrawn = Q(state=SignUp.State.WITHDRAWN, is_members_own=True, player__isnull=False)
    for sign_up in tournament.sign_ups.filter(Q(state=SignUp.State.REMOVED) | own_and_withdrawn).order_by("-pk"):
        entrants = Entrant.objects.filter(division__tournament=tournament, player=sign_up.player_id, sign_ups=None)
        if entrant := entrants.first():
            tie(sign_up, entrant)


def tie(sign_up: SignUp, entrant: Entrant) -> None:
    """Make it the entry of someone who is on the list already. They take its fee, and whatever else they lack."""
    taken = {name: getattr(entrant, name) or getattr(sign_up, name) for name in HELD_BY_THE_ENTRANT}
    taken["fee_due"] = entrant.fee_due if sign_up.fee_due is None else sign_up.fee_due
    Entrant.objects.filter(pk=entrant.pk).update(**taken)
    SignUp.objects.filter(pk=sign_up.pk).update(
        state=SignUp.State.ACCEPTED, entrant=entrant, player=entrant.player_id, **HELD_BY_THE_ENTRANT
    )


def follow_entrants(tournament: Tournament) -> None:
    """For entrants who have turned out to be someone else.

    An entry stays with its player if they still have a place, or if it is surely their own. Otherwise it is taken to be
    from whoever played.
    """
    entrants = {entrant.player_id: entrant for entrant in Entrant.objects.filter(division__tournament=tournament)}
    parted = tournament.sign_ups.exclude(entrant=None).exclude(player=F("entrant__player"))
    for sign_up in parted.select_related("entrant"):
        own = SignUp.objects.filter(pk=sign_up.pk)
        if sign_up.player_id and sign_up.player_id in entrants:
            own.update(entrant=entrants[sign_up.player_id])
        elif sign_up.entrant and sign_up.is_members_own:
            facts = {name: getattr(sign_up.entrant, name) for name in HELD_BY_THE_ENTRANT}
            own.update(**facts, entrant=None, state=SignUp.State.REMOVED)
        elif sign_up.entrant:
            own.update(player=sign_up.entrant.player_id, follows_member=False)
