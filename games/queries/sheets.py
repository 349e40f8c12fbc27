"""A game's transcript, replayed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from clubs.links import Signer
from clubs.privacy.masking import mask_of, shown
from games.analysis.boxes import guessed_numbers
from games.gcg.checking import Replay
from games.gcg.departures import ENDINGS
from games.gcg.recording import competitors, record_of
from games.gcg.records import Departure, GcgEvent, GcgRecord
from games.gcg.writing import write
from games.models import Game, Seat, TranscriptEvent
from games.rules.ending import tally
from games.rules.game import GameState, TypedMove, replay
from games.rules.options import Rules
from games.rules.turns import Turn, TurnKind

LONGEST_IN_A_FILE_NAME = 18  # Four such names, at three bytes a letter, fit the 255 bytes that a disk allows.


def link_subject(game: Game) -> tuple[str, int]:
    return f"game:{game.pk}", game.link_counter


def sheet_path(game: Game, signer: Signer | None = None) -> str:
    """The scoresheet's own link, which needs no account. Pass one signer to sign many."""
    return reverse("games:sheet", args=[game.pk, (signer or Signer()).sign(*link_subject(game))])


def entries_of(game: Game) -> list[TypedMove]:
    return [TypedMove(*row) for row in game.events.values_list("move", "rack", "announced")]


def imported_record(game: Game, names: Sequence[str], rows: Sequence[TranscriptEvent]) -> GcgRecord:
    record = GcgRecord(competitors(names), notes={0: game.remark} if game.remark else {})
    for row in rows:
        if row.move in ENDINGS:
            record.departures.append(Departure(len(record.events), row.seat or 0, TurnKind(row.move)))
            continue
        where, _, what = row.move.rpartition(" ")
        record.events.append(GcgEvent(row.seat or 0, row.rack, where, what, row.announced or 0, row.total))
        record.event_lines.append(row.number)
        if row.note:
            record.notes[len(record.events)] = row.note
    return record


@dataclass(frozen=True, slots=True)
class Sheet:
    game: Game
    rules: Rules
    seats: list[Seat]
    turns: list[Turn]  # With no racks until the game has ended: both players and the public can see a sheet.
    totals: list[int]
    places: list[int] | None
    has_ended: bool
    state: GameState | None  # None for an imported game, which has a record instead.
    record: GcgRecord | None

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]

    @property
    def has_result(self) -> bool:
        return self.seats[0].place is not None and not self.game.is_provisional

    @property
    def disagrees(self) -> bool:
        standing = [seat.score for seat in self.seats], [seat.place for seat in self.seats]
        return self.has_result and self.places is not None and standing != (self.totals, self.places)

    @property
    def gcg_name(self) -> str:
        """With the players' shown names, in the order of their seats. Other programs take it without quotes."""
        players = "-vs-".join(slugify(name, allow_unicode=True)[:LONGEST_IN_A_FILE_NAME] for name in self.names)
        return f"{self.game.played_on}-{players}-{self.game.pk}.gcg"

    def as_gcg(self) -> bytes:
        record = self.record or record_of(self.names, self.turns, has_ended=self.places is not None)
        kept = dict(line.partition(" ")[::2] for line in self.game.file_lines.split("\n"))
        record.pragmas = {
            "#title": shown(self.game, "title"),
            "#lexicon": self.game.words_name,
            "#description": mask_of(self.game)(kept.get("#description", "")),
        }
        # An id leads to the game on another site, where the players are named.
        if all(seat.player.name == seat.player.full_name for seat in self.seats):
            record.pragmas["#id"] = mask_of(self.game)(kept.get("#id", ""))
        record.racks = {seat: (0, kept.get(f"#rack{seat + 1}", "")) for seat in (0, 1)}
        return write(record, self.rules)


def sheet_of(game: Game) -> Sheet:
    rules, seats = Rules.from_data(game.rules.data), list(game.seats.select_related("player"))
    mask = mask_of(game)
    if game.file_hash:
        record = imported_record(game, [seat.player.name for seat in seats], list(game.events.all()))
        record.notes = {after: mask(note) for after, note in record.notes.items()}
        played = Replay(record, rules, with_turns=True)
        places = played.places if played.is_finished else None
        return Sheet(game, rules, seats, played.turns, played.final_totals, places, True, None, record)
    state = replay(rules, len(seats), game.first_seat, entries_of(game))
    closed = tally(state)
    places = None if state.misfits else closed.places
    has_ended = places is not None or (seats[0].place is not None and not game.is_provisional)
    turns = closed.turns if has_ended else [without_racks(turn, rules) for turn in state.turns]
    turns = [replace(turn, note=mask(turn.note)) if turn.note else turn for turn in turns]
    guessed = guessed_numbers(state, game.guessed_plays)
    turns = [as_a_guess(turn) if turn.number in guessed else turn for turn in turns]
    return Sheet(game, rules, seats, turns, closed.totals, places, has_ended, state, None)


def as_a_guess(play: Turn) -> Turn:
    return replace(play, note=_("Tilehall guessed this play's square and score, since the sheet does not settle them."))


def without_racks(turn: Turn, rules: Rules) -> Turn:
    is_named = turn.kind is TurnKind.EXCHANGE and turn.tiles and not turn.tiles.isdigit()
    return replace(turn, rack="", tiles=str(len(rules.tile_set.split(turn.tiles))) if is_named else turn.tiles)
