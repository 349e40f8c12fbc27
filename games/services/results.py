"""The one path by which a game gets, changes or loses its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_desk, require_director
from clubs.models import AuditEntry, User
from games.hosts import HOSTS, RESULT_LISTENERS, Occasion, game_gone
from games.models import Game, Result, Seat
from games.scores import check_scores, places_by_score, scoreline
from web.refusals import BadInput, Conflict


@dataclass(frozen=True, slots=True)
class Outcome:
    """A result before it is stored. Scores and places are by seat."""

    scores: Sequence[int | None]
    places: Sequence[int | None]
    ending: str = Result.Ending.PLAYED

    @classmethod
    def by_score(cls, scores: Sequence[int]) -> "Outcome":
        return cls(scores, places_by_score(scores))

    @classmethod
    def void(cls, seats: int) -> "Outcome":
        return cls([None] * seats, [None] * seats, Result.Ending.VOID)

    def agrees_with(self, other: "Outcome") -> bool:
        return (list(self.scores), list(self.places)) == (list(other.scores), list(other.places))

    def as_data(self) -> dict[str, Any]:
        return {"scores": list(self.scores), "places": list(self.places), "ending": self.ending}


@dataclass(frozen=True, slots=True)
class LockedGame:
    game: Game
    seats: list[Seat]
    occasion: Occasion

    @property
    def names(self) -> list[str]:
        return self.occasion.told_apart() or [seat.player.name for seat in self.seats]

    @property
    def has_result(self) -> bool:
        return self.seats[0].place is not None

    @property
    def is_settled(self) -> bool:
        return self.has_result and not self.game.is_provisional

    @property
    def subject(self) -> str:
        return self.occasion.subject or f"game:{self.game.pk}"

    @property
    def about(self) -> dict[str, Any]:
        return {"game": self.game.pk, "names": self.names, **self.occasion.about}

    def stands_as(self, outcome: Outcome) -> bool:
        return [(seat.score, seat.place) for seat in self.seats] == list(
            zip(outcome.scores, outcome.places, strict=True)
        )


class StaleResult(Conflict):
    def __init__(self, locked: LockedGame, outcome: Outcome) -> None:
        standing = (
            scoreline(locked.names, [seat.score for seat in locked.seats]) if locked.has_result else _("no result")
        )
        detail = _("Not saved: this game has changed since you saw it. It now has %(standing)s; you sent %(sent)s.")
        super().__init__(
            "stale_result", detail % {"standing": standing, "sent": scoreline(locked.names, outcome.scores)}
        )
        self.revision = locked.game.revision


def lock_game(game: Game) -> LockedGame:
    """Lock the game's event and then the game, always in that order, and read it afresh."""
    occasion = HOSTS[game.host](game)
    fresh = Game.objects.select_for_update().filter(pk=game.pk).first()
    if fresh is None:
        raise game_gone()
    fresh.club = game.club
    return LockedGame(fresh, list(fresh.seats.select_related("player")), occasion)


def append_result(locked: LockedGame, outcome: Outcome, *, author: User | None, reason: str = "") -> Result:
    """Store a revision. For other services, which have checked permission and hold the lock."""
    game = locked.game
    check_scores(locked.names, outcome.scores)
    before = game.results.values("scores", "places", "ending").last() if game.revision else None
    game.revision += 1
    game.is_provisional = outcome.ending == Result.Ending.PROVISIONAL
    game.save(update_fields=["revision", "is_provisional"])
    result = Result.objects.create(game=game, revision=game.revision, author=author, reason=reason, **outcome.as_data())
    for seat, score, place in zip(locked.seats, outcome.scores, outcome.places, strict=True):
        seat.score, seat.place = score, place
        seat.save(update_fields=["score", "place"])
    if not game.is_provisional:
        claims = game.claims.filter(is_open=True).values_list("pk", "scores", "places")
        if agreeing := [pk for pk, scores, places in claims if outcome.agrees_with(Outcome(scores, places))]:
            game.claims.filter(pk__in=agreeing).update(is_open=False)
    audit.record(
        author,
        game.club,
        "result.recorded",
        subject=locked.subject,
        about=locked.about,
        before=before,
        after=outcome.as_data(),
        reason=reason,
    )
    locked.occasion.result_changed()
    for listener in RESULT_LISTENERS:
        listener(game)
    return result


@transaction.atomic
def record_result(*, actor: User, game: Game, outcome: Outcome, seen_revision: int, reason: str = "") -> int:
    """Enter a result or, as a director and with a reason, correct one. Return the revision that stands."""
    require_desk(actor, game.club)
    locked = lock_game(game)
    check_scores(locked.names, outcome.scores)
    if locked.stands_as(outcome) and locked.game.is_provisional == (outcome.ending == Result.Ending.PROVISIONAL):
        return locked.game.revision  # A retry changes nothing.
    if locked.game.revision != seen_revision:
        raise StaleResult(locked, outcome)
    if locked.is_settled:
        require_director(actor, game.club)
        if not reason.strip():
            raise BadInput("reason_missing", _("Say why the result is being corrected."), field="reason")
    return append_result(locked, outcome, author=actor, reason=reason.strip()).revision


def restore_result(actor: User, entry: AuditEntry) -> None:
    game = Game.objects.filter(pk=entry.about["game"]).first()
    locked = lock_game(game) if game else None
    if locked is None or not locked.stands_as(Outcome(**entry.after or {})):
        raise Conflict("changed_since", _("That result has changed again since. Undo the later change first."))
    append_result(locked, Outcome(**entry.before) if entry.before else Outcome.void(len(locked.seats)), author=actor)
