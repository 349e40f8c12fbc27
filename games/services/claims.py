"""What phones send. Agreeing claims make the result; differing ones are a dispute for the director."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_desk, require_director
from clubs.models import User
from games.hosts import game_changed
from games.models import Claim, Game
from games.scores import check_scores, scoreline
from games.services import highlights
from games.services.results import LockedGame, Outcome, append_result, changing_game
from games.services.reviews import queue_review
from web.refusals import Conflict

MOST_CLAIMS = 50


class ClaimState(StrEnum):
    WAITING = "waiting"
    AGREED = "agreed"
    DISPUTED = "disputed"
    FORWARDED = "forwarded"  # Its event is being run on another site, which has not had it yet.


def too_many_claims() -> Conflict:
    return Conflict("too_many_claims", _("Too many scores have been sent for this game. Please see the director."))


class SetAside(Conflict):
    """A late retry must not reopen a dispute that is settled, and its sender must not think that it was saved."""

    def __init__(self, locked: LockedGame) -> None:
        detail = _(
            "Not saved: these scores were sent before, and have been set aside. The result is %(standing)s. "
            "If that is wrong, please see the director."
        )
        standing = scoreline(locked.names, [seat.score for seat in locked.seats])
        super().__init__("claim_set_aside", detail % {"standing": standing})
        self.state = state_of(locked)  # The game's, for a route that answers a retry with that.


def outcome_of(claim: Claim) -> Outcome:
    return Outcome(claim.scores, claim.places, claim.ending)


def sent_before(own: QuerySet[Claim], outcome: Outcome) -> Claim | None:
    """One sender's latest claim, if it says the same."""
    latest = own.filter(is_withdrawn=False).last()
    return latest if latest and outcome_of(latest).agrees_with(outcome) else None


def by_outcome(claims: Sequence[Claim]) -> list[list[Claim]]:
    """Those that agree are together."""
    versions = defaultdict(list)
    for claim in claims:
        versions[tuple(claim.scores), tuple(claim.places)].append(claim)
    return list(versions.values())


def is_dispute(open_claims: Sequence[Claim], has_result: bool) -> bool:
    """A result closes the claims that agree with it, so any that stays open beside one is an objection."""
    return len(by_outcome(open_claims)) + has_result > 1


def state_of(locked: LockedGame) -> ClaimState:
    if is_dispute(list(locked.game.claims.filter(is_open=True)), locked.is_settled):
        return ClaimState.DISPUTED
    return ClaimState.AGREED if locked.is_settled else ClaimState.WAITING


def has_a_ruling(game: Game) -> bool:
    """Whether the result is a director's correction, which the players cannot take back."""
    return game.revision > 1 and game.results.filter(revision=game.revision, author__isnull=False).exists()


def submit_claim(*, game: Game, seat: int | None, outcome: Outcome, author: User | None = None) -> ClaimState:
    """The caller has checked the link that it came through. Sending the same claim again changes nothing."""
    with changing_game(game) as locked:
        check_scores(locked.names, outcome.scores)
        own = locked.game.claims.filter(seat=seat, author=author)
        if earlier := sent_before(own, outcome):
            if earlier.is_open or (locked.is_settled and locked.stands_as(outcome)):
                return state_of(locked)
            if locked.is_settled:
                raise SetAside(locked)
        if own.count() >= MOST_CLAIMS:
            raise too_many_claims()
        own.update(is_open=False)
        confirms = locked.is_settled and locked.stands_as(outcome)
        Claim.objects.create(game=game, seat=seat, author=author, is_open=not confirms, **outcome.as_data())
        about = {**locked.about, "seat": seat, "scores": list(outcome.scores)}
        audit.record(author, locked.game.club, "result.claimed", subject=locked.subject, about=about)
        locked.occasion.claims_changed()

        claims = list(locked.game.claims.filter(is_open=True))
        # The scoresheet is not a second voice: either player may be holding it.
        voices = len({claim.seat for claim in claims} - {None})
        if locked.is_settled:
            is_enough = voices > 1 and locked.occasion.is_informal and not has_a_ruling(locked.game)
        else:
            is_enough = voices > 1 or (locked.occasion.accepts_one_claim and not author)
        if is_enough and not is_dispute(claims, False):
            append_result(locked, outcome, author=None)
        return state_of(locked)


def follow_sheet(locked: LockedGame, outcome: Outcome | None) -> None:
    """Keep what a scoresheet has sent in step with the sheet, whose outcome is None while it is unfinished."""
    sent = locked.game.claims.filter(seat=None, author=None)
    offered = sent.filter(is_open=True).first()
    if offered and not (outcome and outcome.agrees_with(outcome_of(offered))):
        sent.filter(pk=offered.pk).update(is_open=False, is_withdrawn=True)
        audit.record(None, locked.game.club, "claim.withdrawn", subject=locked.subject, about=locked.about)
        locked.occasion.claims_changed()
    # The old totals may be the result by now. Only a director changes that, so the new ones go to them as a dispute.
    if not outcome or not locked.is_settled or locked.stands_as(outcome):
        return
    if sent.exists() and not sent_before(sent, outcome):
        submit_claim(game=locked.game, seat=None, outcome=outcome)


def settle_claims(*, actor: User, game: Game, accepted: int | None, seen_revision: int) -> None:
    """Make the claim with id `accepted` the result or, with None, keep the result that stands. Close the rest."""
    require_desk(actor, game.club)
    with changing_game(game) as locked:
        claims = list(locked.game.claims.filter(is_open=True))
        if is_dispute(claims, locked.is_settled) or accepted is None:
            require_director(actor, game.club)
        chosen = locked.game.claims.filter(pk=accepted).first() if accepted else None
        if not claims and (chosen is None or locked.stands_as(outcome_of(chosen))):
            return
        if locked.game.revision != seen_revision or (accepted and chosen not in claims):
            raise game_changed("stale_claim")
        if chosen:
            append_result(locked, outcome_of(chosen), author=actor)
        if locked.game.claims.filter(is_open=True).exists():
            overrule_claims(game, actor)


def overrule_claims(game: Game, actor: User) -> None:
    require_director(actor, game.club)
    with changing_game(game) as locked:
        if locked.game.claims.filter(is_open=True).update(is_open=False):
            audit.record(actor, game.club, "claims.overruled", subject=locked.subject, about=locked.about)
            highlights.follow_result(locked.game)
            queue_review(locked.game)
            locked.occasion.claims_changed()
