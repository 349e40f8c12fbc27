"""A round that was published on a result which has since been corrected: keep it, or pair it again."""

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import User
from jobs.models import Job
from tournaments.changes.door import changing, log
from tournaments.changes.fresh import published_round
from tournaments.models import Division, Pairing, Round, Tournament, Unplayed
from tournaments.planning.queries.pairing_input import stored_input
from tournaments.planning.services.drafts import request_pairing
from tournaments.planning.services.readiness import about_round
from web.refusals import Conflict


def keep_pairings(*, actor: User, tournament: Tournament, division: Division, number: int) -> None:
    with changing(actor, tournament) as tournament:
        round_ = published_round(division, number)
        if Round.objects.filter(pk=round_.pk, paired_on_old_result=True).update(paired_on_old_result=False):
            log(actor, tournament, "round.kept", about=about_round(round_))


def pair_again(*, actor: User, tournament: Tournament, division: Division, number: int) -> Job:
    """Take an unstarted round back to a draft, and pair it afresh."""
    with changing(actor, tournament) as tournament:
        round_ = published_round(division, number)
        begun = Q(game__seats__place__isnull=False) | Q(game__claims__is_open=True) | Q(game__events__isnull=False)
        later = division.rounds.filter(number__gt=number)
        if round_.started_at or round_.pairings.filter(begun).exists():
            raise Conflict("round_begun", _("Round %(round)d has begun, so it keeps its pairings.") % {"round": number})
        if following := later.filter(state__in=Round.PUBLIC_STATES).last():
            detail = _("Round %(round)d is published too. Pair that again first.") % {"round": following.number}
            raise Conflict("round_begun", detail)
        taken_back = division.rounds.filter(number__gte=number)  # A later draft was made from this round's games.
        Pairing.objects.filter(round__in=taken_back).delete()
        Unplayed.objects.filter(round__in=taken_back).delete()
        taken_back.update(state=Round.State.PLANNED, published_at=None, paired_on_old_result=False)
        take_back_numbers(division, number)
        log(actor, tournament, "round.unpublished", about=about_round(round_))
        return request_pairing(actor=actor, tournament=tournament, rounds=[round_])


def take_back_numbers(division: Division, number: int) -> None:
    """A player number ties someone to their division and its schedule, which a round that was never played must not."""
    games = Pairing.objects.filter(round__division=division)
    unplaced = division.entrants.filter(unplayed=None).exclude(pk__in=games.values("first"))
    previous = division.rounds.filter(number=number - 1).first()
    scheduled = [player.id for player in began.field] if previous and (began := stored_input(previous)) else []
    unplaced.exclude(pk__in=games.values("second")).exclude(pk__in=scheduled).update(number=None)
