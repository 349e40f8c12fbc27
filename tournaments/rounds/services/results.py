"""A tournament's part when one of its games is settled. The result itself is the games app's."""

from functools import cache

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.hosts import Occasion, game_gone
from games.models import Game
from tournaments.locking import require_run_here, require_unfinished, tell_screens
from tournaments.models import Pairing, Round, Tournament
from tournaments.namesakes import shown_names
from tournaments.planning.queries.pairing_input import is_out_of_date
from tournaments.planning.services.chances import refresh_chances
from tournaments.rounds.services.fixtures import keep_date_in_step, offer_again, rate_fixtures
from web.refusals import Conflict

HOST = "tournament"
# Of a pairing: whether a later round is published and not started, and so may rest on its result.
HAS_UNSTARTED_AFTER = Exists(
    Round.objects.filter(
        division=OuterRef("round__division"), number__gt=OuterRef("round__number"), state=Round.State.PUBLISHED
    )
)


def lock_event_of(game: Game) -> Tournament | None:
    """As `locking.lock`, but with only the columns that a result needs: naming them all costs more than the query."""
    events = Tournament.objects.select_for_update(of=["self"]).filter(divisions__rounds__pairings__game=game)
    found = events.only("whereabouts", "finished_at", "accepts_one_claim", "is_league").order_by()
    return require_run_here(found[0]) if found else None


def host_game(game: Game) -> Occasion:
    tournament = lock_event_of(game)
    about_round = ("round__division", "round__number", "round__state", "round__started_at")
    pairings = Pairing.objects.filter(game=game).select_related("round").annotate(is_followed=HAS_UNSTARTED_AFTER)
    pairing = pairings.only("table", "is_forfeited", "first", "second", *about_round).first()
    if tournament is None or pairing is None:
        raise game_gone()
    about = {"round": pairing.round.number, "table": pairing.table}
    if pairing.is_forfeited:
        raise Conflict("forfeited", _("Not saved: table %(table)d of round %(round)d was forfeited.") % about)

    def result_changed() -> None:
        settle_round(pairing.round)
        if tournament.finished_at and pairing.round.state != Round.State.CLOSED:
            require_unfinished(tournament)
        if tournament.is_league:
            keep_date_in_step(tournament, pairing)
            offer_again(tournament, game)
            rate_fixtures(tournament)
        elif pairing.is_followed:
            flag_rounds_paired_on(pairing.round)
        tell_screens(tournament, None if pairing.round.state == Round.State.CLOSED else pairing.pk)

    def claims_changed() -> None:
        keep_date_in_step(tournament, pairing)
        tell_screens(tournament, pairing.pk)

    @cache
    def told_apart() -> list[str]:
        return shown_names(tournament, [pairing.first_id, pairing.second_id])

    return Occasion(
        tournament.subject,
        about,
        result_changed,
        claims_changed,
        tournament.accepts_one_claim,
        told_apart,
    )


def flag_rounds_paired_on(corrected: Round) -> None:
    """Rounds that have started keep their pairings; the director chooses for one that is only published."""
    rounds = Round.objects.filter(
        division=corrected.division_id, number__gt=corrected.number, state=Round.State.PUBLISHED
    )
    for later in rounds:
        Round.objects.filter(pk=later.pk).update(paired_on_old_result=is_out_of_date(later))


def settle_round(round_: Round) -> None:
    """A published round closes on its last result, and opens again if one is taken back."""
    if Pairing.objects.open().filter(round=round_).exists():
        state = Round.State.PLAYING if round_.started_at else Round.State.PUBLISHED
    else:
        state = Round.State.CLOSED
    if state != round_.state:
        round_.state = state
        round_.save(update_fields=["state"])
    if state == Round.State.CLOSED:
        refresh_chances(round_.division)
