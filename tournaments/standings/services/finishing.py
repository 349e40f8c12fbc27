"""Finishing a tournament, which hands it over to be rated."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from jobs.models import Job
from ratings.services.periods import EventGame, EventPeriod, rate_period, withdraw_period
from tournaments.locking import lock_as_director, log
from tournaments.models import Pairing, Round, Tournament
from tournaments.planning.queries.brackets import ended_early
from tournaments.planning.services.readiness import MOST_NAMED, about_round, named_table, require_results
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.sheets import open_pairings, rounds_of
from web.refusals import BadInput, Conflict


@transaction.atomic
def finish_tournament(*, actor: User, tournament: Tournament, early: bool = False) -> Job:
    """`early` finishes although some rounds were never published. When the job is done, the ratings are in."""
    tournament = lock_as_director(actor, tournament)
    if not tournament.finished_at:
        pairings = Pairing.objects.filter(round__division__tournament=tournament)
        require_results(pairings.filter(Q(pk__in=open_pairings()) | Q(game__is_provisional=True)))
        require_no_dispute(tournament)
        ended = [round_.division_id for round_ in ended_early(rounds_of(tournament))]
        rounds = Round.objects.filter(division__tournament=tournament).exclude(division__in=ended)
        unplayed = rounds.exclude(state__in=Round.PUBLIC_STATES)
        if not early and (round_ := unplayed.first()):
            detail = _("Round %(round)d of division %(division)s has not been played.") % about_round(round_)
            raise Conflict("rounds_unplayed", detail)
        tournament.finished_at = timezone.now()
        tournament.save(update_fields=["finished_at"])
        log(actor, tournament, "tournament.finished", about={"name": tournament.name})
    return hand_to_ratings(tournament)


def require_no_dispute(tournament: Tournament) -> None:
    disputed = [claimed.table.pairing for claimed in claimed_tables(tournament) if claimed.is_dispute]
    if disputed:
        tables = "; ".join(map(named_table, disputed[:MOST_NAMED]))
        raise Conflict("disputes_open", _("Settle the disputed results first: %(tables)s.") % {"tables": tables})


def hand_to_ratings(tournament: Tournament) -> Job:
    if not tournament.is_rated:
        return withdraw_period(club=tournament.club, subject=tournament.subject)
    return rate_period(club=tournament.club, pool=tournament.pool, **period_of(tournament)._asdict())


def period_of(tournament: Tournament) -> EventPeriod:
    played = Pairing.objects.filter(round__division__tournament=tournament, game__isnull=False, is_forfeited=False)
    return EventPeriod(
        subject=tournament.subject,
        name=tournament.name if tournament.is_public else "",
        url=tournament.get_absolute_url() if tournament.is_public else "",
        played_on=tournament.starts_on,
        games=map(EventGame._make, played.values_list("game", "round__division__position", "round__number")),
    )


@transaction.atomic
def reopen_tournament(*, actor: User, tournament: Tournament, reason: str) -> None:
    """Its ratings stand until it is finished again."""
    tournament = lock_as_director(actor, tournament)
    if not reason.strip():
        raise BadInput("reason_missing", _("Say why the tournament is being reopened."), field="reason")
    if tournament.finished_at:
        tournament.finished_at = None
        tournament.save(update_fields=["finished_at"])
        log(actor, tournament, "tournament.reopened", about={"name": tournament.name}, reason=reason.strip())
