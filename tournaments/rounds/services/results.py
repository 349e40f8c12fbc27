"""A tournament's part when one of its games is settled. The result itself is the games app's."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from django.db.models import Exists, IntegerField, OuterRef

from clubs.doors import checked_already
from games.hosts import Occasion, game_gone
from games.models import Game
from tournaments.changes.door import changing, tell_tables
from tournaments.changes.following import settle_round
from tournaments.changes.refusals import not_being_played, require_unfinished
from tournaments.models import Pairing, Round, Tournament, Trait
from tournaments.namesakes import shown_names
from tournaments.planning.queries.pairing_input import is_out_of_date
from tournaments.planning.services.chances import refresh_chances
from tournaments.rounds.services.fixtures import keep_date_in_step, offer_again, rate_fixtures
from web.prepared import Prepared

HOST = "tournament"
ABOUT_ROUND = ("round__division", "round__number", "round__state", "round__started_at")
# Of a pairing: whether a later round is published and not started, and so may rest on its result.
HAS_UNSTARTED_AFTER = Exists(
    Round.objects.filter(
        division=OuterRef("round__division"), number__gt=OuterRef("round__number"), state=Round.State.PUBLISHED
    )
)


EVENT_OF_GAME = Prepared(
    lambda game: Tournament.objects.filter(divisions__rounds__pairings__game=game).only("club").order_by(), IntegerField
)
PAIRING_OF_GAME = Prepared(
    lambda game: (
        Pairing.objects.filter(game=game)
        .select_related("round")
        .annotate(is_followed=HAS_UNSTARTED_AFTER)
        .only("table", "is_forfeited", "first", "second", "played_on", "game", *ABOUT_ROUND)
    ),
    IntegerField,
)


@contextmanager
def hosting(game: Game) -> Iterator[Occasion]:
    """A result can be corrected after the finish, and the games app has checked who may do that."""
    if (event := EVENT_OF_GAME.first(game.pk)) is None:
        raise game_gone()
    with changing(None, event, by=checked_already, needs=None, even_finished=True, only_results=True) as tournament:
        if (pairing := PAIRING_OF_GAME.first(game.pk)) is None:
            raise game_gone()
        if pairing.is_forfeited:
            raise not_being_played(pairing)
        about = {"round": pairing.round.number, "table": pairing.table} if Trait.ROUNDS in tournament.traits else {}
        yield Occasion(
            tournament.subject,
            about,
            partial(follow_result, tournament, pairing),
            partial(follow_claims, tournament, pairing),
            tournament.accepts_one_claim,
            cache(partial(shown_names, [pairing.first_id, pairing.second_id])),
        )


def follow_result(tournament: Tournament, pairing: Any) -> None:
    settle_round(pairing.round)
    if is_closed := pairing.round.state == Round.State.CLOSED:
        refresh_chances([pairing.round.division])
    else:
        require_unfinished(tournament)
    if Trait.FIXTURES in tournament.traits:
        keep_date_in_step(tournament, pairing)
        offer_again(tournament, pairing)
        rate_fixtures(tournament)
    elif pairing.is_followed:
        flag_rounds_paired_on(pairing.round)
    tell_tables(tournament, None if is_closed else pairing.pk)


def follow_claims(tournament: Tournament, pairing: Pairing) -> None:
    if Trait.FIXTURES in tournament.traits:
        keep_date_in_step(tournament, pairing)
    tell_tables(tournament, pairing.pk)


def flag_rounds_paired_on(corrected: Round) -> None:
    """Rounds that have started keep their pairings; the director chooses for one that is only published."""
    rounds = Round.objects.filter(
        division=corrected.division_id, number__gt=corrected.number, state=Round.State.PUBLISHED
    )
    for later in rounds:
        Round.objects.filter(pk=later.pk).update(paired_on_old_result=is_out_of_date(later))
