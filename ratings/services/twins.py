"""Keeping a game that was written down twice one game, when one of its copies changes.

The other copy's event cannot be locked from inside the first's, so a job asks it.
"""

from contextlib import suppress

from django.db.models import QuerySet

from games.models import Game, Result, Seat
from games.services.results import Outcome, append_result, changing_game
from jobs.kinds import Attempt
from jobs.services import queue
from ratings.events import RATED_EVENTS
from ratings.models import Period
from ratings.queries.twins import alike, possible_twins, signature, signatures, tied_to
from web.refusals import Refusal

TWINS = "ratings.twins"


def look_again_at(games: QuerySet[Game]) -> None:
    if ids := list(games.values_list("pk", flat=True)):
        queue(TWINS, {"games": ids}, club_id=None)


def look_again_at_copies(handed: list[Period]) -> None:
    """A tournament or a league hands over all its games. A night that had one of them rated must then give it up."""
    own = {period.subject.partition(":")[0] for period in handed}
    if any(Period.objects.filter(subject__startswith=f"{kind}:").exists() for kind in RATED_EVENTS.keys() - own):
        games = Game.objects.filter(period_game__period__in=handed)
        copies = [*alike(games, game__period_game__isnull=False).values(), *tied_to(games).values()]
        look_again_at(Game.objects.filter(pk__in=copies, period_game__isnull=False))


def tie_before_redating(games: QuerySet[Game]) -> None:
    """The date is part of what shows two copies to be one game, so they are tied while they still agree."""
    real = games.filter(is_practice=False)
    if copies := alike(real, game__is_practice=False, game__host__in=list(RATED_EVENTS)):
        tied = tied_to(Game.objects.filter(pk__in=[*copies, *copies.values()]))
        for own, other in copies.items():
            if own not in tied and other not in tied:
                Game.objects.filter(pk=own).update(same_as=other)
                tied |= {own: other, other: own}


def untie(games: QuerySet[Game]) -> None:
    if tied := tied_to(games):
        Game.objects.filter(pk__in=[*tied, *tied.values()]).update(same_as=None)
        look_again_at(Game.objects.filter(pk__in=[*tied, *tied.values()]))


def untie_other_players(games: QuerySet[Game]) -> None:
    """Once a merge is undone, two copies may be of different people."""
    for own, other in tied_to(games).items():
        if Seat.objects.filter(game=own).exclude(player__seats__game=other).exists():
            untie(Game.objects.filter(pk=own))


def follow_correction(game: Game) -> None:
    """Tie a corrected game to the copy that agreed with it until now. A game with no result is a copy of nothing."""
    if game.revision < 2 or game.host not in RATED_EVENTS or game.is_practice:
        return
    own = Game.objects.filter(pk=game.pk)
    *earlier, replaced, standing = game.results.values_list("scores", flat=True)
    if None in standing:
        untie(own)
    elif tied := tied_to(own):
        look_again_at(Game.objects.filter(pk=tied[game.pk]))
    elif standing not in earlier:  # Otherwise it undoes the very correction that made the two agree.
        was = signature(game.played_on, game.seats.values_list("player", flat=True), replaced)
        others = possible_twins(game.seats.all(), game.played_on)
        found = signatures(Seat.objects.filter(game__in=others))
        taken = tied_to(others)
        if copy := min((pk for pk, theirs in found.items() if theirs == was and pk not in taken), default=None):
            own.update(same_as=copy)
            look_again_at(Game.objects.filter(pk=copy))


def take_copys_correction(game: Game) -> None:
    """Only within one club, whose director could have corrected either copy. An event that is away keeps its own."""
    copies = tied_to(Game.objects.filter(pk=game.pk)).values()
    both = Game.objects.filter(pk__in=[game.pk, *copies], club=game.club_id)
    results = Result.objects.filter(game__in=both, revision__gt=1).order_by("at", "pk")
    if results.exclude(game=game).exists():
        with suppress(Refusal), changing_game(game) as locked:
            if (latest := results.last()) and latest.game_id != game.pk and locked.has_result:
                seats = {seat.player_id: seat for seat in Seat.objects.filter(game=latest.game_id)}
                theirs = [seats[seat.player_id] for seat in locked.seats]
                outcome = Outcome([seat.score for seat in theirs], [seat.place for seat in theirs], latest.ending)
                if not locked.stands_as(outcome):
                    append_result(locked, outcome, author=latest.author, reason=latest.reason)


def run_twins(attempt: Attempt) -> None:
    for game in Game.objects.filter(pk__in=attempt.payload["games"]).select_related("club").order_by("pk"):
        take_copys_correction(game)
        RATED_EVENTS[game.host].rate_again(game)
    with attempt.finishing():
        pass  # An event that is asked twice changes nothing the second time.
