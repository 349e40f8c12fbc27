"""A plain move generator that walks a trie, for the fast one to be held against."""

from games.rules.board import ACROSS, CENTRE, DOWN, NAMES
from games.rules.tiles import BLANK

END = ""


def trie_of(words, tile_set):
    root = {}
    for word in words:
        node = root
        for tile in tile_set.split(word):
            node = node.setdefault(tile, {})
        node[END] = {}
    return root


def is_in(trie, letters):
    for letter in letters:
        if (trie := trie.get(letter)) is None:
            return False
    return END in trie


def every_play(board, rack, trie):
    """Each play's main word, its number of new tiles and its score."""
    cells, tile_set, found = board.cells, board.tile_set, []

    def run(square, step):
        return [tile_set.letters[cells[square + step]], *run(square + step, step)] if cells[square + step] else []

    def extend(square, node, tiles, left, is_joined):
        if cells[square]:
            letter = tile_set.letters[cells[square]]
            if letter in node:
                extend(square + step, node[letter], [*tiles, letter], left, True)
            return
        if END in node and is_joined and len(left) < len(rack) and len(tiles) > 1:
            found.append((tile_set.upper("".join(tiles)), len(rack) - len(left), board.judge(start, step, tiles).score))
        if square not in NAMES:
            return
        for face in set(left):
            rest = list(left)
            rest.remove(face)
            for letter in node if face == BLANK else [face]:
                if letter and letter in node and letter in allowed.get(square, [letter]):
                    tile = tile_set.lower(letter) if face == BLANK else letter
                    extend(square + step, node[letter], [*tiles, tile], rest, is_joined or square in joining)

    for step, cross in ((ACROSS, DOWN), (DOWN, ACROSS)):
        around = {square: (run(square, -cross)[::-1], run(square, cross)) for square in NAMES if not cells[square]}
        allowed = {
            square: {letter for letter in tile_set.alphabet if is_in(trie, [*before, letter, *after])}
            for square, (before, after) in around.items()
            if before or after
        }
        joining = {*allowed, CENTRE}
        for start in NAMES:
            reach = [square for square in range(start, start + (len(rack) + 1) * step, step) if square in NAMES]
            if not cells[start - step] and any(cells[square] or square in joining for square in reach):
                extend(start, trie, [], rack, False)
    return found
