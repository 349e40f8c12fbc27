"""The derived data that follows from an event's own rows alone. The higher folders add followers of their own."""

from collections.abc import Callable

from django.db.models import Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery, UUIDField

from games.models import Seat
from tournaments.changes.sign_ups import tie_returned
from tournaments.models import Entrant, Pairing, PairRule, Round, Tournament, Unplayed
from web.prepared import Prepared


def follow_own_rows(tournament: Tournament, wrote: Callable[..., bool]) -> None:
    """Sign-ups stay at an event's home, so they follow its entrants even while it is away."""
    if wrote(Entrant):
        tie_returned(tournament)
    if tournament.is_away:
        return
    if wrote(Entrant):
        rules_follow_players(tournament)
    if wrote(Round, Pairing, Unplayed, Seat):
        settle_rounds(tournament)


def rules_follow_players(tournament: Tournament) -> None:
    """A merge can make the two players of a rule one, and then the rule goes."""
    rules = PairRule.objects.filter(division__tournament=tournament)
    if rules.exists():
        rules.filter(one=F("other")).delete()
        theirs = Entrant.objects.filter(pk=OuterRef("one")).values("division")
        rules.exclude(division=F("one__division")).update(division=Subquery(theirs))


def unsettled_rounds() -> QuerySet[Round]:
    """The published rounds whose state does not fit their games."""
    published = Round.objects.filter(state__in=Round.PUBLIC_STATES).defer("paired_from")
    waits = Exists(Pairing.objects.open().filter(round=OuterRef("pk")))
    return published.annotate(waits=waits, is_closed=Q(state=Round.State.CLOSED)).filter(waits=F("is_closed"))


UNSETTLED = Prepared(lambda pk: unsettled_rounds().filter(division__tournament=pk), UUIDField)
HAS_OPEN_GAME = Prepared(
    lambda pk: Pairing.objects.open().filter(round=pk).order_by().values_list("pk")[:1], IntegerField
)


def settle_rounds(tournament: Tournament) -> None:
    for round_ in UNSETTLED(tournament.pk):
        settle_round(round_)


def settle_round(round_: Round) -> None:
    """A published round closes on its last result, and opens again if one is taken back."""
    if HAS_OPEN_GAME(round_.pk):
        state = Round.State.PLAYING if round_.started_at else Round.State.PUBLISHED
    else:
        state = Round.State.CLOSED
    if state != round_.state:
        round_.state = state
        round_.save(update_fields=["state"])
