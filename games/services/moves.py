"""Writing a game's transcript. With no actor, the caller has checked the scoresheet's own link.

With `asks`, a service raises a Question before it does what may be a slip. A page sets that until it has an answer.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random

from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import AuditEntry, User
from games.hosts import game_changed, game_gone, setting_of
from games.models import Game, Result, Seat, TranscriptEvent
from games.queries.paper import recounted_totals
from games.queries.rules import lexicon_of
from games.queries.sheets import entries_of
from games.queries.undone import position_of, undo_point, undos_to
from games.rule_descriptions import refusal_for
from games.rules.ending import tally
from games.rules.errors import Fault, RulesError
from games.rules.game import MOST_EVENTS, GameState, TypedMove, replay
from games.rules.options import Rules
from games.rules.starts import draw_for_first
from games.rules.turns import TurnKind
from games.rules.typed import as_entered
from games.services.claims import follow_sheet, submit_claim
from games.services.highlights import follow_transcript
from games.services.recounts import note_recount
from games.services.results import LockedGame, Outcome, append_result, changing_game, record_result
from games.services.reviews import queue_review
from games.services.sheet_questions import (
    ending_warning,
    handover_warning,
    misfit_warning,
    reopening_warning,
    totals_preview,
)
from web.questions import YES, Question
from web.refusals import BadInput, Conflict

RECOUNTED = "game.recounted"
ENDINGS = {TurnKind.RESIGNED: Result.Ending.RESIGNED, TurnKind.LATE: Result.Ending.TIME}
DOUBLE_TAP = timedelta(milliseconds=750)


def is_just_now(moment: datetime | None) -> bool:
    """A second tap can land on a page that has moved on already. Then only its haste tells it from a real one."""
    return moment is not None and timezone.now() - moment < DOUBLE_TAP


def outcome_of(state: GameState) -> Outcome | None:
    closed = tally(state)
    if closed.places is None or state.misfits:
        return None
    return Outcome(closed.totals, closed.places, ENDINGS.get(state.ending or TurnKind.OUT, Result.Ending.PLAYED))


class OpenSheet:
    """A locked game, and its transcript as it stands."""

    def __init__(self, actor: User | None, locked: LockedGame) -> None:
        self.actor = actor
        self.locked = locked
        self.game = locked.game
        self.rules = Rules.from_data(self.game.rules.data)
        self.entries = entries_of(self.game)

    def check_link(self, linked: Game, after_the_event: bool) -> None:
        """`linked` is the game as it was when its link was accepted, before the lock."""
        if self.game.link_counter != linked.link_counter:
            raise game_changed("stale_link")
        if not after_the_event and (setting := setting_of(self.game)) and setting.is_closed:
            raise Conflict("closed", _("This event is over, so only a director can change its scoresheets."))

    def result_warning(self, after: GameState) -> str:
        """An event's result does not follow its sheet."""
        old, new = outcome_of(self.replay(self.entries)), outcome_of(after)
        if not (self.game.host and old and self.locked.stands_as(old)) or (new and new.agrees_with(old)):
            return ""
        return _("The recorded result stays as it is until a director corrects it.")

    def ask(self, after: GameState, yes: str, *warnings: str) -> None:
        """Ask if there is anything to warn of in changing the sheet to `after`. `yes` labels the button."""
        before, names = self.replay(self.entries), self.locked.names
        told = [*warnings, ending_warning(before, after, names), self.result_warning(after)]
        if any(told):
            told += [misfit_warning(after), totals_preview(before, after, names)]
            raise Question(" ".join(filter(None, told)), {YES: yes})

    def replay(self, entries: Sequence[TypedMove]) -> GameState:
        return replay(self.rules, len(self.locked.seats), self.game.first_seat, entries)

    def tried(self, number: int, entry: TypedMove, *, is_typed: bool) -> GameState:
        """The state after making the entry as move `number`."""
        state = self.replay(self.entries[: number - 1])
        try:
            state.apply(entry._replace(move=as_entered(state, entry.move)) if is_typed else entry)
        except RulesError as error:
            raise refusal_for(error) from error
        return state

    def check_words(self, state: GameState, *, overruled: bool) -> None:
        """Only where there are no challenges: elsewhere a warning would give a phony away."""
        if self.rules.challenge != "void" or not state.open_play or state.open_play[0].number < len(state.entries):
            return
        lexicon = lexicon_of(self.game, self.rules)
        if lexicon is None or lexicon.accepts((word.text for word in state.open_play[0].words), self.rules):
            return
        if not lexicon.is_advisory:
            raise BadInput("not_a_word", _("The play is not valid in %(list)s.") % {"list": lexicon.name}, field="move")
        if not overruled:
            detail = _("A word was not found in %(list)s, which has gaps. Save again if you all accept the play.")
            raise BadInput("word_not_found", detail % {"list": lexicon.name}, field="move")

    def save(self, entries: Sequence[TypedMove]) -> None:
        if len(entries) > MOST_EVENTS:
            raise refusal_for(RulesError(Fault.TOO_MANY_EVENTS, most=MOST_EVENTS))
        game, pairs = self.game, zip(self.entries, entries, strict=False)
        same = next((at for at, (old, new) in enumerate(pairs) if old != new), min(len(entries), len(self.entries)))
        game.events.filter(number__gt=same).delete()
        TranscriptEvent.objects.bulk_create(
            TranscriptEvent(game=game, number=number, **entry._asdict())
            for number, entry in enumerate(entries[same:], same + 1)
        )
        if not game.words_hash and (lexicon := lexicon_of(game, self.rules)):
            game.words_name, game.words_hash = lexicon.name, lexicon.digest
        game.sheet_version += 1
        game.written_at = timezone.now()
        game.save(update_fields=["sheet_version", "written_at", "first_seat", "words_name", "words_hash"])
        state, revision = self.replay(entries), game.revision
        outcome = outcome_of(state)
        follow_transcript(self.actor, game, self.locked.seats, self.rules, state)
        if game.recount and game.recount != recounted_totals(self.rules, state):
            note_recount(game, None)  # A fix to one move may leave later words on wrong squares.
        if game.host:
            follow_sheet(self.locked, outcome)
        elif not game.is_from_paper:
            self.carry_result(outcome)
        if self.locked.is_settled and game.revision == revision:  # A new result has queued its own.
            queue_review(game)

    def carry_result(self, outcome: Outcome | None) -> None:
        """A game outside any event takes its result from its sheet, unless it was given another."""
        locked, before = self.locked, outcome_of(self.replay(self.entries))
        if not locked.has_result or (before and locked.stands_as(before)):
            outcome = outcome or Outcome.void(len(locked.seats))
            if not locked.stands_as(outcome):
                append_result(locked, outcome, author=self.actor)

    def log(self, action: str, number: int = 0, before: object = None, after: object = None, **facts: str) -> None:
        about = {"game": self.game.pk, "number": number, **self.locked.occasion.about, **facts}
        subject = f"game:{self.game.pk}"
        audit.record(self.actor, self.game.club, action, subject=subject, about=about, before=before, after=after)


@contextmanager
def changing_sheet(
    actor: User | None, game: Game, seen_version: int | None = None, *, after_the_event: bool = False
) -> Iterator[OpenSheet]:
    if actor:
        require_director(actor, game.club)
    with changing_game(game) as locked:
        if locked.game.file_hash or locked.game.edition:
            raise Conflict("no_scoresheet", _("This game has no scoresheet to write on."))
        sheet = OpenSheet(actor, locked)
        if not actor:
            sheet.check_link(game, after_the_event)
        if seen_version not in (None, locked.game.sheet_version):
            raise game_changed("stale_sheet")
        yield sheet


def record_move(
    *,
    actor: User | None,
    game: Game,
    number: int,
    move: str,
    rack: str = "",
    announced: int | None = None,
    overruled: bool = False,
    is_typed: bool = False,
    asks: bool = False,
) -> GameState:
    """Add a move and return the state after it. Sending the same number and move again changes nothing."""
    entry = TypedMove(move, rack, announced)
    with changing_sheet(actor, game) as sheet:
        if number <= len(sheet.entries):
            try:
                state = sheet.tried(number, entry, is_typed=is_typed)
                if state.entries[-1] == sheet.entries[number - 1]:
                    return state
            except BadInput:
                pass  # Then it is not the move that was stored.
        if number != len(sheet.entries) + 1:
            detail = _("Not saved: this was sent as move %(sent)d, but the next move is number %(next)d.")
            raise Conflict("stale_move", detail % {"sent": number, "next": len(sheet.entries) + 1}, field="move")
        state = sheet.tried(number, entry, is_typed=is_typed)
        sheet.check_words(state, overruled=overruled)
        if asks:
            is_second_pass = [entry.move for entry in state.entries[-2:]] == ["pass", "pass"]
            warning = ""
            if is_second_pass and is_just_now(sheet.game.written_at):
                told = _("A pass was saved a moment ago. This one is for %(name)s.")
                warning = told % {"name": sheet.locked.names[state.turns[-1].seat]}
            sheet.ask(state, _("Save"), warning)
        sheet.save(state.entries)
        return state


def undo_move(*, actor: User | None, game: Game, seen_version: int, asks: bool = False) -> None:
    """Take back the last move. The log keeps it, for `redo_move`."""
    with changing_sheet(actor, game, seen_version) as sheet:
        if not sheet.entries:
            raise game_changed("stale_sheet")
        point = undo_point(sheet.entries)
        kept, undone = sheet.entries[:point], sheet.entries[point:]
        if asks:
            previous = undos_to(game, sheet.entries).first()
            is_hasty = previous and is_just_now(previous.at)
            warning = _("A move was undone a moment ago. This undoes the one before it.") if is_hasty else ""
            after = sheet.replay(kept)
            sheet.ask(after, _("Undo"), warning, reopening_warning(sheet.replay(sheet.entries), after))
        sheet.save(kept)
        sheet.log("game.undone", point + 1, [entry._asdict() for entry in undone], position=position_of(kept))


def redo_move(*, actor: User | None, game: Game, seen_version: int) -> None:
    """Put back what was last undone at this point of the game, with its rack and announced score."""
    with changing_sheet(actor, game, seen_version) as sheet:
        undo = undos_to(game, sheet.entries).first()
        if undo is None:
            raise game_changed("stale_sheet")
        sheet.save([*sheet.entries, *(TypedMove(**entry) for entry in undo.before)])
        sheet.log("game.redone", len(sheet.entries) + 1)


def fix_move(
    *,
    actor: User | None,
    game: Game,
    seen_version: int,
    number: int,
    entry: TypedMove | None,
    insert: bool = False,
    overruled: bool = False,
    asks: bool = False,
) -> None:
    """Replace a move, put a typed one before it or, with no entry, remove it. Later moves stay, fit or not."""
    with changing_sheet(actor, game, seen_version) as sheet:
        if not 1 <= number <= len(sheet.entries):
            raise game_changed("stale_sheet")
        entries, old = sheet.entries.copy(), sheet.entries[number - 1]
        new = []
        if entry:
            state = sheet.tried(number, entry, is_typed=True)
            sheet.check_words(state, overruled=overruled)
            # The old rack is hidden from whoever fixes the move, so it is kept; the replay ignores one that cannot be.
            new = [state.entries[-1]._replace(rack=state.entries[-1].rack or ("" if insert else old.rack))]
        entries[number - 1 : number - insert] = new
        if asks:
            after, later = sheet.replay(entries), len(sheet.entries) - number + insert
            removal = "" if entry else _("Move %(number)d will be removed.") % {"number": number}
            handover = handover_warning(sheet.replay(sheet.entries), after, later)
            sheet.ask(after, _("Save") if entry else _("Remove it"), removal, handover)
        sheet.save(entries)
        sheet.log("game.fixed", number, None if insert else old._asdict(), new[0]._asdict() if new else None)


def accept_recount(*, actor: User | None, game: Game, seen_version: int) -> None:
    with changing_sheet(actor, game, seen_version) as sheet:
        count_as_computed(sheet)


def count_as_computed(sheet: OpenSheet) -> None:
    """The announced scores stay in the log, for `count_as_written`."""
    sheet.save([entry._replace(announced=None) for entry in sheet.entries])
    sheet.log(RECOUNTED, before=[entry.announced for entry in sheet.entries], position=position_of(sheet.entries))


def count_as_written(sheet: OpenSheet, recount: AuditEntry) -> None:
    """Put back the scores that a recount replaced. The caller has checked that the moves are the same."""
    scores = zip(sheet.entries, recount.before or (), strict=True)
    sheet.save([entry._replace(announced=entry.announced if old is None else old) for entry, old in scores])


def undo_recount(actor: User, entry: AuditEntry) -> None:
    game = Game.objects.filter(pk=entry.about["game"]).first()
    if game is None:
        raise game_gone()
    with changing_sheet(actor, game) as sheet:
        if entry.about.get("position") != position_of(sheet.entries):
            raise Conflict("changed_since", _("That game's moves have changed again since."))
        count_as_written(sheet, entry)


def choose_first(*, actor: User | None, game: Game, seen_version: int, seat: int | None) -> list[tuple[int, str]]:
    """Say who starts or, with no seat, let the rules decide. Return any tiles drawn."""
    with changing_sheet(actor, game, seen_version) as sheet:
        seats = sheet.locked.seats
        if sheet.entries or (seat or 0) >= len(seats):
            raise game_changed("stale_sheet")
        drawn: list[tuple[int, str]] = []
        if seat is None:
            alike = Game.objects.filter(club=game.club, played_on=game.played_on, is_practice=sheet.game.is_practice)
            today = Seat.objects.filter(game__in=alike, place__isnull=False)
            started = Q(position=F("game__first_seat"))
            counts = {"starts": Count("pk", filter=started), "seconds": Count("pk", filter=~started)}
            records = [today.filter(player=seat.player).aggregate(**counts) for seat in seats]
            seat, drawn = draw_for_first(
                sheet.rules, [(record["starts"], record["seconds"]) for record in records], Random()
            )
        sheet.game.first_seat = seat
        sheet.save([])
        return drawn


def offer_totals(*, actor: User | None, game: Game, seen_version: int, seen_revision: int, reason: str = "") -> None:
    """A director records the sheet's totals; anyone else claims them, which never overwrites a result."""
    with changing_sheet(actor, game, seen_version) as sheet:
        outcome = outcome_of(sheet.replay(sheet.entries))
        if outcome is None:
            raise Conflict("sheet_unfinished", _("The scoresheet is not finished."))
        if actor:
            record_result(actor=actor, game=game, outcome=outcome, seen_revision=seen_revision, reason=reason)
        else:
            submit_claim(game=game, seat=None, outcome=outcome)
