"""Finishing a tournament, which hands it over to be rated."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from jobs.models import Job
from ratings.models import Period
from ratings.queries.current import destination
from ratings.services.periods import EventGame, EventPeriod, rate_period, withdraw_period
from tournaments.changes.door import changing, log
from tournaments.models import Division, Pairing, Round, Tournament, Trait
from tournaments.planning.queries.brackets import ended_early, short_of_a_final
from tournaments.planning.services.readiness import MOST_NAMED, about_round, named_table, require_results
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.fixtures import rate_fixtures
from tournaments.snapshot import Snapshot
from web.refusals import BadInput, Conflict


def finish_tournament(*, actor: User, tournament: Tournament, early: bool = False) -> Job:
    """`early` finishes although some rounds were never published, or a bracket is undecided.

    When the job is done, the ratings are in.
    """
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if not tournament.finished_at:
            pairings = Pairing.objects.filter(round__division__tournament=tournament)
            require_results(pairings.filter(Q(pk__in=Pairing.objects.open()) | Q(game__is_provisional=True)))
            require_no_dispute(tournament)
            ended = [round_.division_id for round_ in ended_early(Snapshot(tournament).plans)]
            rounds = Round.objects.filter(division__tournament=tournament).exclude(division__in=ended)
            unplayed = rounds.exclude(state__in=Round.PUBLIC_STATES)
            if not early and (round_ := unplayed.first()):
                detail = _("Round %(round)d of division %(division)s has not been played.") % about_round(round_)
                raise Conflict("rounds_unplayed", detail)
            if not early and (short := short_of_a_final(Snapshot(tournament).plans)):
                detail = _("The bracket of division %(division)s is not decided. Add a round, or finish early.")
                raise Conflict("bracket_undecided", detail % about_round(next(iter(short))))
            tournament.finished_at = timezone.now()
            tournament.save(update_fields=["finished_at"])
            log(actor, tournament, "tournament.finished", about={"name": tournament.name})
        return hand_to_ratings(tournament)


def require_no_dispute(tournament: Tournament) -> None:
    disputed = [claimed.table.pairing for claimed in claimed_tables(Floor(tournament)) if claimed.is_dispute]
    if disputed:
        tables = "; ".join(map(named_table, disputed[:MOST_NAMED]))
        raise Conflict("disputes_open", _("Settle the disputed results first: %(tables)s.") % {"tables": tables})


def hand_to_ratings(tournament: Tournament) -> Job:
    """A period for each pool that its divisions are rated in. Return the last of their jobs."""
    club = tournament.club
    is_rated = tournament.is_rated and not tournament.whereabouts  # A borrowed event is rated at its home.
    if Trait.FIXTURES in tournament.traits:
        rate_fixtures(tournament)
        return withdraw_period(club=club, subject=tournament.subject)  # It has no period as a whole.
    periods = {division.rated_as: division for division in tournament.divisions.all()} if is_rated else {}
    main_pool, subjects = destination(club, tournament.subject, tournament.pool), rated_subjects(tournament)
    jobs = []
    if subjects != list(periods):  # A game is in one period at most, and its division may have changed pools.
        jobs = [withdraw_period(club=club, subject=subject) for subject in subjects]
    for division in periods.values():
        pool = division.pool or (main_pool if jobs else tournament.pool)
        jobs.append(rate_period(club=club, pool=pool, event=period_of(tournament, division)))
    return jobs[-1]


def rated_subjects(tournament: Tournament) -> list[str]:
    """The event's own, and that of any period that a division has had in a pool of its own."""
    own = Period.objects.filter(club=tournament.club, subject__startswith=f"{tournament.subject}/")
    return [tournament.subject, *own.values_list("subject", flat=True)]


def period_of(tournament: Tournament, division: Division | None = None) -> EventPeriod:
    """The period that this division is part of. With none, that of the divisions which have no pool of their own."""
    played = Pairing.objects.filter(round__division__tournament=tournament, game__isnull=False, is_forfeited=False)
    played = played.filter(round__division__pool=division.pool if division else None)
    return EventPeriod(
        subject=division.rated_as if division else tournament.subject,
        name=tournament.name if tournament.is_public else "",
        url=tournament.get_absolute_url() if tournament.is_public else "",
        played_on=tournament.starts_on,
        games=map(EventGame._make, played.values_list("game", "round__division__position", "round__number")),
    )


def reopen_tournament(*, actor: User, tournament: Tournament, reason: str) -> None:
    """Its ratings stand until it is finished again."""
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
        if not reason.strip():
            raise BadInput("reason_missing", _("Say why the tournament is being reopened."), field="reason")
        if tournament.finished_at:
            tournament.first_finished_at = tournament.first_finished_at or tournament.finished_at
            tournament.finished_at = None
            tournament.save(update_fields=["finished_at", "first_finished_at"])
            log(actor, tournament, "tournament.reopened", about={"name": tournament.name}, reason=reason.strip())
