"""Taking back what an import added to a club's nights. What people have done there themselves stays."""

from datetime import date
from uuid import UUID

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from books.models import ImportedGame, ImportedNight
from books.queries.held import NOTED, HighlightsHistory
from books.services.clearing import delete_empty_nights, unrate
from books.services.highlights import swap_highlights
from books.services.moving import redate, take_back_move
from clubs.locks import rely_on_members
from games.models import Game, Result, Seat
from games.scores import scoreline
from games.services.results import Outcome, append_result, changing_game, changing_games
from jobs.kinds import Attempt
from nights.models import Attendance, Night, NightGame
from nights.services.door import changing_nights
from nights.services.rating import rate_if_changed
from tournaments.formats.events import FileHighlights
from tournaments.models import Import
from web.refusals import Conflict
from web.taking_turns import taking_turns

NIGHTS_IN_A_SWEEP = 20


def nights_of(batch: Import) -> list[UUID]:
    return list(batch.nights.order_by("night__played_on").values_list("night", flat=True))


def count_games(batch: Import) -> int:
    return batch.games.filter(game__night_game__isnull=False).count()


def rows_going(batch: Import) -> dict[type[Model], Q]:
    return {
        Seat: Q(game__in=batch.games.values("game")) | Q(game__in=batch.moves.values("game")),
        Attendance: Q(is_imported=True, fee_paid=None, night__in=batch.nights.values("night")),
    }


def changed_among(games: QuerySet[Game]) -> set[int]:
    """Those that are more than the file gave: corrected, sent in from a phone or a card too, or given their moves."""
    counting = games.filter(night_game__isnull=False)
    changed = set(counting.filter(Q(events__isnull=False) | Q(claims__isnull=False)).values_list("pk", flat=True))
    first, last = dict[int, object](), dict[int, object]()
    for game, *outcome in Result.objects.filter(game__in=counting.filter(revision__gt=1)).values_list(
        "game", "scores", "places"
    ):
        first.setdefault(game, outcome)
        last[game] = outcome
    return changed | {game for game in first if first[game] != last[game]}


def renoted_among(batch: Import, games: QuerySet[Game]) -> set[int]:
    """Those with bingos or a word that someone has given here."""
    history = HighlightsHistory(batch.club)
    seats = Seat.objects.filter(game__in=games.exclude(night_game=None), highlights__isnull=False)
    noted = ((game, seat, FileHighlights(*own)) for game, seat, *own in seats.values_list("game", "pk", *NOTED))
    return {game for game, seat, own in noted if history.typed_here(seat, own) != FileHighlights()}


def begin_undoing(batch: Import) -> list[str]:
    nights = Night.objects.filter(imports__batch=batch)
    with changing_nights(nights):
        games = Game.objects.filter(imported__batch=batch)
        if changed := changed_among(games) | renoted_among(batch, games):
            seats = list(Seat.objects.filter(game=min(changed)).select_related("game__club", "player"))
            scores = scoreline([seat.full_name for seat in seats], [seat.score for seat in seats])
            name = f"{date_format(seats[0].game.played_on)}, {scores}"
            detail = _(
                "Nothing was undone, because %(name)s has been changed since it was imported. "
                "Undo any later import first, or drop that game on its night's page."
            )
            raise Conflict("changed_since", detail % {"name": name})
        others = NightGame.objects.filter(night=OuterRef("pk")).exclude(game__imported__batch=batch)
        return [night.subject for night in nights.exclude(Exists(others))]


def take_back_correction(game: Game, revision: int) -> None:
    """Scores that a player has sent since are the club's own."""
    results = {result.revision: result for result in game.results.all()}
    own = results.get(revision)
    if not own or own.scores != results[game.revision].scores or game.claims.filter(at__gt=own.at).exists():
        return
    before = results.get(revision - 1)
    outcome = Outcome(before.scores, before.places, before.ending) if before else Outcome.void(2)
    with changing_game(game) as locked:
        append_result(locked, outcome, author=None)


def take_back_changes(record: ImportedNight) -> None:
    """Each only if it still stands as the import left it."""
    if record.dates[1:] == [str(record.night.played_on)]:
        redate(record.night, date.fromisoformat(record.dates[0]))
    revisions = dict(record.corrections)
    for game in Game.objects.filter(pk__in=revisions, night_game__isnull=False):
        take_back_correction(game, revisions[game.pk])
    for seat, before in record.replaced.items():
        swap_highlights(int(seat), FileHighlights(*record.highlights[seat]), FileHighlights(*before))
    for attendance, before, after in record.cards:
        as_left = Attendance.objects.filter(pk=attendance, **FileHighlights(*after)._asdict())
        as_left.update(**FileHighlights(*before)._asdict())


def delete_games(batch: Import, games: QuerySet[Game]) -> None:
    """One that has changed since the undo was asked for stays, as the club's own."""
    ids = set(games.values_list("pk", flat=True))
    doomed = Game.objects.filter(pk__in=ids - changed_among(games))
    ImportedGame.objects.filter(game__in=ids).delete()
    unrate(batch.club, doomed)
    doomed.delete()


def delete_what_is_left_empty(batch: Import, ids: list[UUID], losing: set[tuple[UUID, UUID]]) -> None:
    """`losing` has the night and player of each seat that went. Another import may have brought someone who sat out."""
    shared = set(ImportedNight.objects.filter(night__in=ids).values_list("night", flat=True))
    playing = Seat.objects.filter(game__night_game__night=OuterRef("night"), player=OuterRef("player"))
    idle = Attendance.objects.filter(~Exists(playing), night__in=ids, is_imported=True, fee_paid=None)
    rows = idle.values_list("pk", "night", "player")
    idle.filter(pk__in=[pk for pk, night, player in rows if night not in shared or (night, player) in losing]).delete()
    delete_empty_nights(batch.club, ids)


def sweep_nights(batch: Import, attempt: Attempt) -> None:
    for pk in list(batch.moves.order_by("-pk").values_list("pk", flat=True)):
        with taking_turns():
            attempt.report(0)
            rely_on_members(batch.club_id)
            if move := batch.moves.filter(pk=pk).first():  # Another job may have taken it back.
                take_back_move(move)
    while records := list(batch.nights.all()[:NIGHTS_IN_A_SWEEP]):
        ids = [record.night_id for record in records]
        with taking_turns(), changing_nights(nights := Night.objects.filter(pk__in=ids)):
            attempt.report(0)
            for record in batch.nights.filter(night__in=ids):  # Afresh, as another job may have swept them.
                take_back_changes(record)
            batch.nights.filter(night__in=ids).delete()
            games = Game.objects.filter(imported__batch=batch, night_game__night__in=ids)
            losing = set(Seat.objects.filter(game__in=games).values_list("game__night_game__night", "player"))
            delete_games(batch, games)
            delete_what_is_left_empty(batch, ids, losing)
            for night in nights.select_related("club"):
                rate_if_changed(night)
    if batch.games.exists():  # Those that a director has dropped from their nights.
        with taking_turns(), changing_games(batch.club):
            delete_games(batch, Game.objects.filter(imported__batch=batch))
