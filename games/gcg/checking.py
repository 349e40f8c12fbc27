"""Replaying a record. A file does not say whose rules of challenge and ending applied, so all are accepted."""

from collections import Counter

from games.gcg.closing import closing_lines, is_stalemate, last_racks
from games.gcg.records import UNCOUNTED_END, Discrepancy, GcgError, GcgEvent, GcgRecord
from games.rules.board import Placement
from games.rules.ending import places_of
from games.rules.errors import Fault, RulesError
from games.rules.options import Rules
from games.rules.position import Position, missing_from
from games.rules.tiles import Tiles
from games.rules.turns import Turn, TurnKind, play_turn, totals_after

MARKS = {"-": TurnKind.PASS, "--": TurnKind.WITHDRAWN, "(challenge)": TurnKind.STOOD, "(time)": TurnKind.TIME}


def kind_of(event: GcgEvent) -> TurnKind:
    if event.where:
        return TurnKind.PLAY
    if event.what in MARKS:
        return MARKS[event.what]
    if event.what[0] == "-":
        return TurnKind.EXCHANGE
    return TurnKind.RACK if event.score < 0 or (not event.score and event.rack == event.what[1:-1]) else TurnKind.OUT


class Replay:
    """Raises GcgError at the first line that is impossible. `turns` is filled only on request, as it takes time."""

    def __init__(self, record: GcgRecord, rules: Rules, *, with_turns: bool = False) -> None:
        self.record, self.rules = record, rules
        self.table = Position(rules, len(record.players))
        self.totals = [0] * len(record.players)
        self.plays = self.line = self.number = 0
        self.discrepancies: list[Discrepancy] = []
        self.warnings: list[GcgError] = []
        self.turns: list[Turn] = []
        self.closing: list[GcgEvent] = []  # The lines that the file lacks, for racks that it left uncounted.
        self.counted: dict[int, TurnKind] = {}  # By seat, the line that has counted leftover tiles.
        # By seat: the last rack given, and what has left it since.
        self.last_shown: dict[int, tuple[Tiles, Tiles]] = {}
        self.last_mover = -1
        self.open_play: GcgEvent | None = None  # It may still get a bonus or, if it has none, be withdrawn.
        self.placement: Placement | None = None
        faults = [record.fault] if record.fault else []
        try:
            for self.number, event in enumerate(record.events, 1):
                self.line = record.event_lines[self.number - 1]
                self.apply(event, with_turns)
        except RulesError as error:
            faults.append(GcgError(self.line, error))
        for self.line, rack in record.racks.values():
            try:
                self.check_rack(rack)
            except RulesError as error:
                faults.append(GcgError(self.line, error))
        if faults:
            fault = self.first_fault(min(faults, key=lambda fault: fault.line))
            fault.discrepancies = self.discrepancies
            raise fault
        self.final_totals = self.totals.copy()  # With any racks that the file left uncounted.
        self.is_finished = self.close(with_turns)
        for after, seat, how in reversed(record.departures) if with_turns else ():
            self.turns.insert(after, Turn(how, seat, total=totals_after(self.turns[:after], len(self.totals))[seat]))

    def first_fault(self, fatal: GcgError) -> GcgError:
        """A wrong rack is forgiven only on a sound board. Otherwise it is often where the record went wrong."""
        for warning in self.warnings:
            if warning.cause.fault in (Fault.NOT_ON_RACK, Fault.WRONG_RACK) and warning.line < fatal.line:
                return GcgError(warning.line, warning.cause, fatal)
        return fatal

    def close(self, with_turns: bool) -> bool:
        """Count the racks that the file should have counted, and say whether the game has a result."""
        record, is_out = self.record, 0 in self.table.held
        if self.walkover or UNCOUNTED_END in record.notes.get(len(record.events), ""):
            return True
        if 0 < self.rules.target_score <= max(self.totals):
            return True
        if len(self.totals) > 2 or len(self.counted) == 2 or TurnKind.OUT in self.counted.values():
            return bool(self.counted)
        if not (is_out or self.counted or is_stalemate(list(map(kind_of, record.events)))):
            return False
        if not (is_out or self.counted or self.rules.deduct_at_stalemate):
            return True
        self.line = record.event_lines[-1]
        kept = {seat: Counter(rack) - Counter(used) for seat, (rack, used) in self.last_shown.items()}
        racks = last_racks(self.table, kept)
        if racks is None:
            self.warn(RulesError(Fault.NOT_COUNTED))
            return False
        self.closing = closing_lines(self.rules, racks, set(self.counted))
        for event in self.closing:
            self.final_totals[event.seat] += event.score
            if with_turns:
                total, tiles = self.final_totals[event.seat], event.what[1:-1]
                self.turns.append(Turn(kind_of(event), event.seat, event.score, event.score, total, tiles=tiles))
        self.warn(RulesError(Fault.WORKED_OUT, scores="–".join(map(str, self.final_totals))))
        return True

    @property
    def walkover(self) -> TurnKind | None:
        """How the last leaver went, if only one player remains."""
        departures = self.record.departures
        return departures[-1].how if len(departures) == len(self.totals) - 1 else None

    @property
    def places(self) -> list[int]:
        return places_of(self.final_totals, [departure.seat for departure in self.record.departures])

    def warn(self, cause: RulesError | None) -> None:
        if cause:
            self.warnings.append(GcgError(self.line, cause))

    def differ(self, kind: str, recorded: int, computed: int) -> None:
        self.discrepancies.append(Discrepancy(self.line, self.number, kind, recorded, computed))

    def read_rack(self, text: str) -> Tiles:
        """A blank on a rack is "?", so lower case means nothing there."""
        tile_set = self.rules.tile_set
        return tile_set.read_rack(text if text.isupper() else tile_set.upper(text))

    def check_rack(self, text: str) -> Tiles:
        rack = self.read_rack(text)
        if len(rack) > self.rules.rack_size:
            self.warn(RulesError(Fault.WRONG_RACK, held=self.rules.rack_size, typed=len(rack)))
        self.warn(self.table.rack_shortage(rack))
        return rack

    def apply(self, event: GcgEvent, with_turns: bool) -> None:
        kind, score = kind_of(event), event.score
        if kind is TurnKind.PLAY:
            computed = self.play(event)
        elif kind is TurnKind.WITHDRAWN or kind is TurnKind.STOOD:
            score, computed = self.challenge(event, kind)
        else:
            self.open_play = None
            if kind is TurnKind.PASS or kind is TurnKind.EXCHANGE:
                computed = self.scoreless_turn(event, kind)
            else:
                computed = score if kind is TurnKind.TIME else self.count_leftovers(event, kind)
        if score != computed:
            self.differ("end" if kind in (TurnKind.OUT, TurnKind.RACK) else "score", score, computed)
        total = self.totals[event.seat] + score
        if event.total is not None and event.total != total:
            self.differ("total", event.total, total)
            total = event.total  # So that one slip is not reported again on every later line.
        self.totals[event.seat] = total
        if with_turns:
            self.add_turn(event, kind, score, computed)

    def add_turn(self, event: GcgEvent, kind: TurnKind, score: int, computed: int) -> None:
        if kind is TurnKind.PLAY and self.placement:
            turn = play_turn(event.seat, self.table.board, self.placement)
        else:
            turn = Turn(kind, event.seat, tiles="" if event.what in MARKS else event.what.strip("-()"))
        turn.score, turn.computed, turn.total = score, computed, self.totals[event.seat]
        if kind is TurnKind.WITHDRAWN:
            turn.computed = -self.turns[-1].computed
        turn.rack, turn.note = event.rack, self.record.notes.get(self.number, "")
        self.turns.append(turn)

    def begin_turn(self, event: GcgEvent, kind: TurnKind) -> Tiles:
        table = self.table
        if len(table.held) > 2:  # A file cannot say that someone left and put their tiles back.
            table.held = [table.rack_size] * len(table.held)
        # A pass after the last play is a turn lost by challenging it.
        if self.counted or (0 in table.held and kind is not TurnKind.PASS):
            raise RulesError(Fault.GAME_OVER)
        if event.seat == self.last_mover and len(table.held) == 2:
            raise RulesError(Fault.OUT_OF_TURN)
        self.last_mover = event.seat
        return self.check_rack(event.rack)

    def play(self, event: GcgEvent) -> int:
        table, rack = self.table, self.begin_turn(event, TurnKind.PLAY)
        placement = table.judge(event.where, event.what)
        faces = table.faces(placement)
        table.check_supply(event.seat, faces)
        if rack:
            self.warn(missing_from(rack, faces))
        table.lay(event.seat, placement, faces)
        self.open_play, self.placement = event, placement
        self.last_shown[event.seat] = rack, faces
        self.plays += 1
        return placement.score

    def scoreless_turn(self, event: GcgEvent, kind: TurnKind) -> int:
        rack, what = self.begin_turn(event, kind), event.what[1:]
        if kind is TurnKind.EXCHANGE:
            tiles = () if what.isdigit() else self.read_rack(what)
            self.last_shown[event.seat] = rack, tiles or rack
            if rack:
                self.warn(missing_from(rack, tiles))
            if self.table.bag < self.rules.bag_to_exchange:
                self.warn(RulesError(Fault.BAG_TOO_LOW, least=self.rules.bag_to_exchange, bag=self.table.bag))
        elif rack:
            self.last_shown[event.seat] = rack, ()
        return 0

    def challenge(self, event: GcgEvent, kind: TurnKind) -> tuple[int, int]:
        if event.rack != "UNKNOWN":  # Quackle's word for a rack that was never drawn.
            self.read_rack(event.rack)
        play, placement = self.open_play, self.placement
        if play is None or play.seat != event.seat:
            raise RulesError(Fault.STRAY_CHALLENGE)
        self.placement = None
        if kind is TurnKind.STOOD:
            return event.score, event.score
        if placement is None:
            raise RulesError(Fault.STRAY_CHALLENGE)
        self.table.lift(event.seat, placement)
        self.last_shown[event.seat] = self.last_shown[event.seat][0], ()
        self.open_play = None
        return event.score or -play.score, -play.score  # Some files write +0 and only lower the total.

    def count_leftovers(self, event: GcgEvent, kind: TurnKind) -> int:
        tile_set, table = self.rules.tile_set, self.table
        self.read_rack(event.rack)
        left = self.read_rack(event.what[1:-1])
        value = tile_set.value(left)
        self.counted[event.seat] = kind
        if kind is TurnKind.RACK:
            self.last_shown[event.seat] = self.check_rack(event.what[1:-1]), ()
            return -value if event.score else 2 * value
        if len(table.held) == 2 and table.held[event.seat]:
            self.warn(RulesError(Fault.NOT_OUT))
        elif sorted(left) != sorted(unseen := table.unseen_tiles()):
            self.warn(RulesError(Fault.WRONG_LEFTOVERS, tiles=tile_set.write(unseen)))
        return value if event.score == value else 2 * value
