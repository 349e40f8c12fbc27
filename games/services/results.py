"""The one path by which a game gets, changes or loses its result."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import IntegerField
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_desk, require_director
from clubs.doors import watching
from clubs.locks import rely_on_members
from clubs.models import AuditEntry, Club, User
from games.hosts import HOSTS, RESULT_LISTENERS, Occasion, game_gone
from games.invariants import INVARIANTS
from games.models import Claim, Game, Result, Seat
from games.scores import check_scores, places_by_score, scoreline
from web.prepared import Prepared
from web.refusals import BadInput, Conflict

LOCKED = Prepared(lambda pk: Game.objects.select_for_update().filter(pk=pk), IntegerField)
SEATS = Prepared(lambda game: Seat.objects.filter(game=game).select_related("player"), IntegerField)
OPEN_CLAIMS = Prepared(
    lambda game: Claim.objects.filter(game=game, is_open=True).values_list("pk", "scores", "places"), IntegerField
)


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


@contextmanager
def changing_game(game: Game) -> Iterator[LockedGame]:
    """A game's door. It opens that of the game's event first, and then locks the game and reads it afresh."""
    with HOSTS[game.host].changing(game) as occasion, watching("game", [game.pk], INVARIANTS):
        if (fresh := LOCKED.first(game.pk)) is None:
            raise game_gone()
        fresh.club = game.club
        yield LockedGame(fresh, SEATS(game.pk), occasion)


@contextmanager
def changing_games(club: Club) -> Iterator[None]:
    """The door for making or deleting games that belong to no event."""
    with transaction.atomic(), watching("game"):
        rely_on_members(club.pk)
        yield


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
        claims = OPEN_CLAIMS(game.pk)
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
    for listener in RESULT_LISTENERS:
        listener(game)
    locked.occasion.result_changed()
    return result


def record_result(*, actor: User, game: Game, outcome: Outcome, seen_revision: int, reason: str = "") -> int:
    """Enter a result or, as a director and with a reason, correct one. Return the revision that stands."""
    require_desk(actor, game.club)
    with changing_game(game) as locked:
        check_scores(locked.names, outcome.scores)
        if locked.stands_as(outcome) and locked.game.is_provisional == (outcome.ending == Result.Ending.PROVISIONAL):
            return locked.game.revision  # A retry changes nothing.
        if locked.game.revision != seen_revision:
            raise StaleResult(locked, outcome)
        if locked.is_settled:
            require_director(actor, game.club)
            if not (reason.strip() or locked.occasion.is_informal):
                raise BadInput("reason_missing", _("Say why the result is being corrected."), field="reason")
        return append_result(locked, outcome, author=actor, reason=reason.strip()).revision


def restore_result(actor: User, entry: AuditEntry) -> None:
    changed = Conflict("changed_since", _("That result has changed again since. Undo the later change first."))
    if (game := Game.objects.filter(pk=entry.about["game"]).first()) is None:
        raise changed
    with changing_game(game) as locked:
        if not locked.stands_as(Outcome(**entry.after or {})):
            raise changed
        earlier = Outcome(**entry.before) if entry.before else Outcome.void(len(locked.seats))
        append_result(locked, earlier, author=actor)
