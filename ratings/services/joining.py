"""A club joining an association, with its rated games or only with its members' present ratings."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import a_director_of, require_director
from clubs.models import Club, User
from jobs.kinds import Attempt
from jobs.models import Job
from jobs.services import queue
from ratings.events import changing_main_pool
from ratings.models import PoolClub
from ratings.queries.joining import (
    history_of,
    ledger_before_any_game,
    pool_with_history,
    stamp_of_pools,
    steps_together,
)
from ratings.services import pools
from ratings.services.moving import bring_games, bring_present_ratings
from web.refusals import Conflict

FORESEE = "ratings.foresee_joining"
STEPS_BETWEEN_REPORTS = 200


def invitations_to(club: Club, association: Club) -> list[PoolClub]:
    """The first is to the pool that will be the club's main one."""
    uses = club.pool_uses.filter(pool__club=association).select_for_update(of=["self"]).select_related("pool")
    if not (found := list(uses.order_by("pool"))):
        raise Conflict("not_invited", _("That invitation has been withdrawn."))
    return found


@transaction.atomic
def join_association(*, actor: User, club: Club, association: Club, with_games: bool = True) -> Job | None:
    """From then on the club's events are rated in the association's first pool. Return the job that rates its games."""
    require_director(actor, club)
    first, *others = invitations_to(club, association)
    for use in others:
        if not use.is_accepted:
            pools.use_pool(actor=actor, club=club, pool=use.pool)
    if first.is_accepted:
        return None
    own = pool_with_history(club) if with_games and history_of(club) else None
    with changing_main_pool(club):
        pools.use_pool(actor=actor, club=club, pool=first.pool, as_main=True)
        if own is None:
            return None
        PoolClub.objects.filter(pk=first.pk).update(waiting_history=own)
        return None if first.pool.needs_approval else take_history(actor, first)


def take_history(actor: User, use: PoolClub) -> Job | None:
    if (own := pool_with_history(use.club)) is None:  # It has shared its own pool while its games waited.
        decline_history(actor, use)
        return None
    with changing_main_pool(use.club):
        job = bring_games(use.club, own, use.pool)
    end_waiting(actor, use, "history.brought")
    return job


def decline_history(actor: User, use: PoolClub) -> None:
    if own := pool_with_history(use.club):  # A score there may have been corrected meanwhile.
        with audit.unattributed():
            bring_present_ratings(a_director_of(use.club), use.club, own, use.pool)
    end_waiting(actor, use, "history.declined")


def end_waiting(actor: User, use: PoolClub, action: str) -> None:
    PoolClub.objects.filter(pk=use.pk).update(waiting_history=None)
    about = {"club": use.club.name if use.club.is_public else _("Private club")}
    for club in (use.club, use.pool.club):
        audit.record(actor if club.roles.filter(user=actor).exists() else None, club, action, about=about)


@transaction.atomic
def decide_on_history(*, actor: User, association: Club, seen: str, is_approved: bool) -> Job | None:
    """Without its games, the club's members start from their present ratings."""
    require_director(actor, association)
    waiting = PoolClub.objects.filter(pool__club=association, waiting_history__isnull=False).select_for_update(
        of=["self"]
    )
    for use in waiting.select_related("club", "pool"):
        if seen.startswith(str(use.club_id)):
            if not is_approved or not (history := history_of(use.club)):
                decline_history(actor, use)
                return None
            if history.seen == seen:
                return take_history(actor, use)
    raise Conflict("stale_page", _("That has changed since this page was opened. Look again."))


@transaction.atomic
def request_forecast(*, actor: User, club: Club, association: Club) -> Job:
    require_director(actor, club)
    use = invitations_to(club, association)[0]
    subject = f"{FORESEE}:{use.pk}"
    waiting = Job.objects.filter(subject=subject, state=Job.State.QUEUED).first()
    return waiting or queue(FORESEE, {"use": use.pk}, club_id=club.pk, subject=subject)


def run_forecast(attempt: Attempt) -> None:
    """Rate the two pools' games together, in memory."""
    use, forecast = PoolClub.objects.select_related("club", "pool").filter(pk=attempt.payload["use"]).first(), None
    if use and (own := pool_with_history(use.club)):
        ledger, total = ledger_before_any_game(own, use.pool), own.periods.count() + use.pool.periods.count()
        for done, step in enumerate(steps_together(own, use.pool), 1):
            ledger.take(step)
            if done % STEPS_BETWEEN_REPORTS == 0:
                attempt.report(done / (max(total, done) + 1))
        members = (player.hex for player in use.club.memberships.values_list("player", flat=True))
        ratings = {player: round(ledger.states[player].rating) for player in members if player in ledger.states}
        forecast = {"stamp": stamp_of_pools(own, use.pool), "ratings": ratings}
    with attempt.finishing():
        PoolClub.objects.filter(pk=attempt.payload["use"]).update(forecast=forecast)
