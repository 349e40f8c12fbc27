"""A round that was published on a result which has since been corrected: keep it, or pair it again."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import User
from clubs.refusals import Conflict
from jobs.models import Job
from tournaments.models import Division, Round, Tournament
from tournaments.services.drafts import request_pairing
from tournaments.services.locking import lock_as_director, log
from tournaments.services.readiness import about_round
from tournaments.services.repairs.seating import published_round


@transaction.atomic
def keep_pairings(*, actor: User, tournament: Tournament, division: Division, number: int) -> None:
    tournament = lock_as_director(actor, tournament)
    round_ = published_round(division, number)
    if Round.objects.filter(pk=round_.pk, paired_on_old_result=True).update(paired_on_old_result=False):
        log(actor, tournament, "round.kept", about=about_round(round_))


@transaction.atomic
def pair_again(*, actor: User, tournament: Tournament, division: Division, number: int) -> Job:
    """Take an unstarted round back to a draft, and pair it afresh."""
    tournament = lock_as_director(actor, tournament)
    round_ = published_round(division, number)
    begun = Q(game__seats__place__isnull=False) | Q(game__claims__is_open=True) | Q(game__events__isnull=False)
    later = division.rounds.filter(number__gt=number).exclude(state=Round.State.PLANNED)
    if round_.started_at or round_.pairings.filter(begun).exists() or later.exists():
        raise Conflict("round_begun", _("Round %(round)d has begun, so it keeps its pairings.") % {"round": number})
    round_.pairings.all().delete()
    round_.unplayed.all().delete()
    round_.state, round_.published_at, round_.paired_on_old_result = Round.State.PLANNED, None, False
    round_.save()
    log(actor, tournament, "round.unpublished", about=about_round(round_))
    return request_pairing(actor=actor, tournament=tournament, rounds=[round_])
