"""What must hold in every event, beyond what the database's constraints hold."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from django.db.models import Exists, F, Model, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs.invariants import Invariant, NoRows, Scope
from games.models import Game, Seat
from tournaments.changes.following import unsettled_rounds
from tournaments.fees import NOTHING
from tournaments.models import Entrant, Pairing, Payment, Round, SignUp, Tournament, Unplayed
from tournaments.places import holders
from web.prepared import Prepared

OF_DIVISION = "division__tournament"
OF_ROUND = "round__division__tournament"
AT_A_TABLE: dict[str, Any] = {"round": "round__number", "table": "table"}
IN_A_ROUND = {"round": "round__number", "entrant": "entrant"}
LIMITED = Prepared(
    lambda: Tournament.objects.filter(finished_at=None).exclude(places=None).only("places", "extra_places")
)


def never(
    name: str,
    rows: Callable[[], QuerySet[Any]],
    owner: str,
    told: StrOrPromise,
    reads: tuple[type[Model], ...] = (),
    **facts: Any,
) -> Invariant:
    return Invariant(name, NoRows(rows, owner, "tournament", told, **facts), reads)


def published(model: Any) -> QuerySet[Any]:
    """A draft is left out: it may be out of date, and then cannot be published."""
    rows: QuerySet[Any] = model.objects.filter(round__state__in=Round.PUBLIC_STATES)
    return rows


def first_and_second_in_a_round() -> QuerySet[Pairing]:
    return Pairing.objects.filter(Exists(Pairing.objects.filter(round=OuterRef("round"), second=OuterRef("first"))))


def outcomes_beside_a_game() -> QuerySet[Unplayed]:
    games = Pairing.objects.filter(round=OuterRef("round"), is_forfeited=False)
    has_a_game = Exists(games.filter(first=OuterRef("entrant"))) | Exists(games.filter(second=OuterRef("entrant")))
    return Unplayed.objects.filter(has_a_game)


def forfeits_without_outcomes() -> QuerySet[Pairing]:
    outcomes = Unplayed.objects.filter(round=OuterRef("round"))
    first, second = (Exists(outcomes.filter(entrant=OuterRef(side))) for side in ("first", "second"))
    return Pairing.objects.filter(~first | ~second, is_forfeited=True)


def games_across_divisions() -> QuerySet[Pairing]:
    return published(Pairing).exclude(first__division=F("round__division"), second__division=F("round__division"))


def games_with_other_players() -> QuerySet[Pairing]:
    seats = Seat.objects.filter(game=OuterRef("game"))
    first = Exists(seats.filter(position=0, player=OuterRef("first__player")))
    second = Exists(seats.filter(position=1, player=OuterRef("second__player")))
    return published(Pairing).filter(~first | ~second)


def entered_twice() -> QuerySet[Entrant]:
    same = Entrant.objects.filter(player=OuterRef("player"), division__tournament=OuterRef(OF_DIVISION))
    return Entrant.objects.filter(Exists(same.filter(pk__lt=OuterRef("pk"))))


def rounds_out_of_order() -> QuerySet[Round]:
    before = Round.objects.filter(division=OuterRef("division"), number=OuterRef("number") - 1)
    is_too_early = Q(state__in=Round.PUBLIC_STATES) & ~Exists(before.filter(state__in=Round.PUBLIC_STATES))
    return Round.objects.filter(~Exists(before) | is_too_early, number__gt=1)


def open_in_a_finished_event() -> QuerySet[Pairing]:
    return Pairing.objects.open().filter(round__division__tournament__finished_at__isnull=False)


def games_of_a_private_event() -> QuerySet[Pairing]:
    return Pairing.objects.filter(game__is_public=True, round__division__tournament__is_public=False)


def refunded_too_much() -> QuerySet[Payment]:
    def total(payer: str, *, is_refund: bool) -> Any:
        theirs = Payment.objects.filter(tournament=OuterRef("tournament"), **{payer: OuterRef(payer)})
        sums = theirs.filter(is_refund=is_refund).order_by().values("tournament").annotate(sum=Sum("amount"))
        return Coalesce(Subquery(sums.values("sum")), NOTHING)

    # SQLite adds in floating point, so half a cent is allowed.
    over = [
        GreaterThan(total(payer, is_refund=True), total(payer, is_refund=False) + Decimal("0.005"))
        for payer in ("player", "sign_up")
    ]
    return Payment.objects.filter(Q(over[0]) | Q(over[1]), is_refund=True)


def overfull(scope: Scope) -> Iterator[tuple[str, str]]:
    """The door holds this one itself, in `keep_within_places`."""
    for event in (event for event in LIMITED() if scope is None or event.pk in scope):
        if (count := holders(event)) > (event.places or 0) + event.extra_places:
            told = _("%(count)d players hold %(places)d places, and no director chose that.")
            yield event.subject, told % {"count": count, "places": event.places}


PLACED_TWICE = _("Entrant %(entrant)s is placed twice in round %(round)s.")
INVARIANTS = [
    never(
        "sits_once",
        first_and_second_in_a_round,
        OF_ROUND,
        PLACED_TWICE,
        (Pairing,),
        round="round__number",
        entrant="first",
    ),
    never("one_outcome", outcomes_beside_a_game, OF_ROUND, PLACED_TWICE, (Pairing, Unplayed), **IN_A_ROUND),
    never(
        "forfeit_has_outcomes",
        forfeits_without_outcomes,
        OF_ROUND,
        _("The game of round %(round)s, table %(table)s was not played, but has no outcome for one of its players."),
        (Pairing, Unplayed),
        **AT_A_TABLE,
    ),
    never(
        "round_closes_on_its_results",
        unsettled_rounds,
        OF_DIVISION,
        _("Round %(round)s is closed although a result is missing, or open although none is."),
        round="number",
    ),
    never(
        "rounds_in_order",
        rounds_out_of_order,
        OF_DIVISION,
        _("Round %(round)s is there, or is published, although the round before it is not."),
        (Round,),
        round="number",
    ),
    never(
        "games_within_a_division",
        games_across_divisions,
        OF_ROUND,
        _("The game of round %(round)s, table %(table)s has a player of another division."),
        (Pairing, Entrant),
        **AT_A_TABLE,
    ),
    never(
        "seats_match_pairings",
        games_with_other_players,
        OF_ROUND,
        _("The scoresheet of round %(round)s, table %(table)s is missing, or has other players than the pairing."),
        (Pairing, Entrant, Seat),
        **AT_A_TABLE,
    ),
    never(
        "forfeit_has_no_result",
        lambda: Pairing.objects.filter(is_forfeited=True, game__seats__position=0, game__seats__place__isnull=False),
        OF_ROUND,
        _("The game of round %(round)s, table %(table)s has a result, but counts as not played."),
        (Pairing, Seat),
        **AT_A_TABLE,
    ),
    never(
        "finished_has_every_result",
        open_in_a_finished_event,
        OF_ROUND,
        _("The event is finished, but round %(round)s, table %(table)s has no result."),
        (Tournament, Pairing, Seat),
        **AT_A_TABLE,
    ),
    never(
        "entered_once",
        entered_twice,
        OF_DIVISION,
        _("Player %(player)s is entered twice."),
        (Entrant,),
        player="player",
    ),
    never(
        "entrant_is_not_merged",
        lambda: Entrant.objects.exclude(player__merged_into=None),
        OF_DIVISION,
        _("Player %(player)s has been merged into another, but is still entered."),
        (Entrant,),
        player="player",
    ),
    never(
        "entry_is_of_its_event",
        lambda: SignUp.objects.exclude(entrant=None).exclude(entrant__division__tournament=F("tournament")),
        "tournament",
        _("Entry %(entry)s points at an entrant of another event."),
        entry="pk",
    ),
    never(
        "payments_add_up",
        refunded_too_much,
        "tournament",
        _("A refund of %(amount)s is more than was paid."),
        (Payment,),
        amount="amount",
    ),
    never(
        "payment_follows_its_entry",
        lambda: Payment.objects.filter(Q(sign_up__player__isnull=False) | Q(player__merged_into__isnull=False)),
        "tournament",
        _("A payment of %(amount)s has not followed its entry to a player."),
        amount="amount",
    ),
    never(
        "private_games_stay_private",
        games_of_a_private_event,
        OF_ROUND,
        _("The event is private, but the game of round %(round)s, table %(table)s is public."),
        (Tournament, Pairing, Game),
        **AT_A_TABLE,
    ),
    Invariant("places_within_the_limit", overfull),
]
