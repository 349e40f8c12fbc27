"""What the pages draw of a game: the board, the list of turns, the graph, and a play being typed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.queries.sheets import Sheet
from games.rule_descriptions import TURNS, sentence_for
from games.rules.board import CENTRE, COLUMNS, NAMES, ROWS, read_start
from games.rules.game import GameState
from games.rules.options import Rules
from games.rules.tiles import BLANK, THROUGH
from games.rules.turns import Turn, TurnKind, play_turn, standing_plays, totals_after
from games.rules.typed import as_typed, typed_play

PREMIUM_STYLES = {"T": "word3", "D": "word2", "t": "letter3", "d": "letter2", "+": "plus", ".": ""}
GRAPH_WIDTH, GRAPH_HEIGHT = 300, 100


def drawn_tile(rules: Rules, tile: str) -> dict[str, Any]:
    tile_set = rules.tile_set
    value = tile_set.points[tile_set.letters[tile] if rules.blank_scores_letter else tile]
    return {"letter": tile_set.letters[tile], "value": value, "blank": tile_set.faces[tile] == BLANK}


def premium_labels(rules: Rules) -> dict[str, str]:
    return {"T": "×3", "D": "×2", "t": "×3", "d": "×2", "+": f"+{rules.square_bonus}", ".": ""}


def drawn_board(rules: Rules, turns: Sequence[Turn] = ()) -> dict[str, Any]:
    plays, labels = standing_plays(turns), premium_labels(rules)
    tiles = {square: tile for play in plays for square, tile in play.new.items()}

    def draw(square: int, mark: str) -> dict[str, Any]:
        return {
            "name": NAMES[square],
            "premium": PREMIUM_STYLES[mark],
            "label": "★" if square == CENTRE else labels[mark],
            "tile": square in tiles and drawn_tile(rules, tiles[square]) | {"new": square in plays[-1].new},
        }

    rows = [list(map(draw, squares, marks)) for squares, marks in zip(ROWS, rules.layout, strict=True)]
    return {"board": rows, "columns": COLUMNS}


def unseen_tiles(rules: Rules, turns: Sequence[Turn]) -> list[tuple[str, int]]:
    on_board = {square: tile for play in standing_plays(turns) for square, tile in play.new.items()}
    played = Counter(rules.tile_set.faces[tile] for tile in on_board.values())
    return list((Counter(rules.tile_set.counts) - played).items())


def sheet_rows(sheet: Sheet, state: GameState) -> list[dict[str, Any]]:
    """The turns, and a row for every other entry, so that each can be seen and fixed."""
    turns, listed = sheet.turns.copy(), {turn.number for turn in sheet.turns}
    entered = len(state.turns)  # The turns after these are the closing adjustments.
    for aside in reversed(state.asides):
        if aside.number not in listed:
            turns.insert(sum(turn.number < aside.number for turn in sheet.turns[:entered]), aside)
    return turn_rows(replace(sheet, turns=turns))


def turn_rows(sheet: Sheet) -> list[dict[str, Any]]:
    rows = []
    for step, turn in enumerate(sheet.turns, 1):
        row = {"turn": turn, "step": step, "name": sheet.names[turn.seat], "label": TURNS.get(turn.kind, "")}
        if turn.fault and sheet.state:
            move = sheet.state.entries[turn.number - 1].move
            row["fault"] = "" if move.startswith("exchange") else f"{move}: {sentence_for(turn.fault)}"
        rows.append(row)
    return rows


def recount(sheet: Sheet) -> dict[str, Any]:
    """Every score that differs from the computed one, and the totals without those slips."""
    computed, running, differences = [0] * len(sheet.seats), [0] * len(sheet.seats), []
    for row, turn in zip(turn_rows(sheet), sheet.turns, strict=True):
        computed[turn.seat] += turn.computed
        if turn.score != turn.computed and turn.kind is not TurnKind.WITHDRAWN:
            differences.append(row | {"recorded": turn.score, "computed": turn.computed})
        if turn.total != running[turn.seat] + turn.score:
            differences.append(row | {"recorded": turn.total, "computed": running[turn.seat] + turn.score})
        running[turn.seat] = turn.total
    return {"differences": differences, "computed": list(zip(sheet.names, computed, strict=True))}


def score_graph(sheet: Sheet, step: int) -> dict[str, Any]:
    seats = len(sheet.seats)
    series = [totals_after(sheet.turns[:count], seats) for count in range(len(sheet.turns) + 1)]
    low, high = min(map(min, series)), max(1, *map(max, series))

    def x(count: int) -> str:
        return f"{count * GRAPH_WIDTH / max(1, len(sheet.turns)):.1f}"

    def y(total: int) -> str:
        return f"{(high - total) * GRAPH_HEIGHT / (high - low):.1f}"

    lines = [" ".join(f"{x(count)},{y(totals[seat])}" for count, totals in enumerate(series)) for seat in range(seats)]
    return {"lines": lines, "now": x(step), "high": high, "low": low}


def drawn_play(state: GameState, move: str) -> dict[str, Any]:
    """A play before it is saved. Each new tile says what to type to make it a blank, or a letter again."""
    where, word = move.split()
    tile_set = state.rules.tile_set
    turn = play_turn(state.to_move, state.table.board, state.judge(where, word))
    start, step = read_start(turn.where)

    def drawn(square: int, tile: str) -> dict[str, Any]:
        if "+" in word:
            return drawn_tile(state.rules, tile) | {"square": NAMES[square], "flipped": typed_play(tile_set, move)}
        tiles = list(tile_set.read_word(turn.tiles))
        tiles[(square - start) // step] = (
            tile_set.lower(tile) if tile == tile_set.letters[tile] else tile_set.upper(tile)
        )
        flipped = f"{turn.where} {as_typed(tile_set, tiles)}"
        return drawn_tile(state.rules, tile) | {"square": NAMES[square], "flipped": flipped}

    tiles = [drawn(square, tile) for square, tile in turn.new.items()]
    return {"tiles": tiles, "words": turn.words, "bonus": turn.bonus, "score": turn.score}


def drawn_attempt(state: GameState, move: str) -> list[dict[str, Any]]:
    """The tiles of a play that is not legal yet, so that they still appear as they are typed."""
    where, word = move.split()
    squares: dict[int, str] = {}
    for name, _colon, tiles in (part.partition(":") for part in f"{where}:{word}".split("+")):
        start, step = read_start(name)
        squares |= {start + index * step: tile for index, tile in enumerate(state.rules.tile_set.read_word(tiles))}
    return [
        drawn_tile(state.rules, tile) | {"square": NAMES[square]}
        for square, tile in squares.items()
        if square in NAMES and tile != THROUGH and not state.table.board.cells[square]
    ]
