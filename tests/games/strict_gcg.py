"""A GCG reader that refuses what MAGPIE was seen to refuse. It shares no code with MAGPIE's reader, or with ours."""

import re
from collections import Counter

from games.rules.presets import CLASSIC, STANDARD_BOARD

RACK, TOTAL = r"(?P<rack>[^\s()]+)", r"(?P<total>-?\d+)"
EVENTS = {
    "play": rf"{RACK}\s+(?P<square>\d+[A-Oa-o]|[A-Oa-o]\d+)\s+(?P<tiles>\S+)\s+(?P<score>\+\d+)\s+{TOTAL}",
    "withdrawal": rf"{RACK}\s+--\s+(?P<score>-\d+)\s+{TOTAL}",
    "pass": rf"{RACK}\s+-\s+(?P<score>\+0)\s+{TOTAL}",
    "bonus": rf"{RACK}?\s\s*\(challenge\)\s+(?P<score>\+\d+)\s+{TOTAL}",
    "exchange": rf"{RACK}\s+-(?P<tiles>[^\s\d-]+)\s+(?P<score>\+0)\s+{TOTAL}",
    "out": rf"\s*\((?P<tiles>\S+)\)\s+(?P<score>\+\d+)\s+{TOTAL}",
    "time": rf"{RACK}?\s\s*\(time\)\s+(?P<score>-\d+)\s+{TOTAL}",
    "deduction": rf"{RACK}\s+\((?P<tiles>\S+)\)\s+(?P<score>-\d+)\s+{TOTAL}",
}
HEADER = r"#(title|description|id(?=\s+\S+\s+\S)|lexicon|game-type(?= classic)|tile-set|board-layout|tile-distribution)"
# MAGPIE looks for these anywhere in a line, before it asks whether the line is a note.
HIDDEN_IN_A_NOTE = r"#(player[12]\s|title|description|id\s*\S+\s+\S|rack[12] |character-encoding )|>\S+:\s.* \+\d+ -?\d"
LEXICONS = {"CSW21", "CSW24", "NWL20", "NWL23", "TWL98", "TWL06", "TWL14", "DISC2", "DSW25", "FRA20", "OSPS49", "RD29"}


class Refused(Exception):
    pass


def require(holds, reason):
    if not holds:
        raise Refused(reason)


class Table:
    def __init__(self, tile_set):
        self.points, self.unseen, self.board = tile_set.points, Counter(tile_set.counts), {}
        self.totals, self.to_move, self.scoreless, self.ending = [0, 0], 0, 0, None
        self.shown = [Counter(), Counter()]  # The tiles of withdrawn plays.
        self.last, self.done = (None, None), set()

    def value(self, tiles):
        return sum(0 if tile.islower() else self.points[tile] for tile in tiles)

    def word_score(self, square, step, new):
        board = self.board | new
        while (before := (square[0] - step[0], square[1] - step[1])) in board:
            square = before
        word = []
        while square in board:
            word.append(square)
            square = (square[0] + step[0], square[1] + step[1])
        score, factor = 0, 1
        for row, column in word if len(word) > 1 else ():
            premium = STANDARD_BOARD[row][column] if (row, column) in new else "."
            score += self.value(board[row, column]) * {"d": 2, "t": 3}.get(premium, 1)
            factor *= {"D": 2, "T": 3}.get(premium, 1)
        return score * factor

    def play(self, rack, square, tiles, **others):
        row, column = int(re.search(r"\d+", square)[0]) - 1, ord(square.strip("0123456789").upper()) - ord("A")
        step = (0, 1) if square[0].isdigit() else (1, 0)
        word = {(row + at * step[0], column + at * step[1]): tile for at, tile in enumerate(tiles)}
        new = {at: tile for at, tile in word.items() if at not in self.board}
        require(new and "." not in new.values() and max(max(at) for at in word) < 15, "the play does not fit")
        used = Counter("?" if tile.islower() else tile for tile in new.values())
        require(used <= rack, "a played tile is not on the rack")
        score = self.word_score((row, column), step, new) + sum(self.word_score(at, step[::-1], new) for at in new)
        self.before = self.board, self.unseen, self.scoreless, rack, used, score + 50 * (len(new) == 7)
        self.board, self.unseen, self.scoreless = self.board | new, self.unseen - used, 0
        self.shown[self.to_move] -= used
        if rack == used and self.unseen.total() <= 7:
            self.ending = "out"
        return self.before[-1]

    def withdraw(self, seat, rack):
        self.board, self.unseen, self.scoreless, played_from, used, score = self.before
        require(rack == played_from, "a withdrawal has another rack than its play")
        self.shown[seat] = rack if self.unseen.total() <= 14 else self.shown[seat] | used
        self.scoreless, self.ending = self.scoreless + 1, None
        return -score

    def move(self, kind, seat, rack, tiles, fields):
        require(seat == self.to_move, "a move is out of turn")
        require(not self.ending, "a move follows the end")
        score = self.play(**fields | {"rack": rack}) if kind == "play" else 0
        if kind == "exchange":
            require(tiles <= rack, "an exchanged tile is not on the rack")
            require(self.unseen.total() - rack.total() >= 7, "the bag is too low for an exchange")
            self.shown[seat] = Counter()
        self.scoreless += kind != "play"
        self.ending, self.to_move = "stalemate" if self.scoreless >= 6 else self.ending, 1 - seat
        return score

    def score_of(self, kind, seat, fields):
        rack, tiles = Counter(fields.get("rack", "")), Counter(fields.get("tiles", ""))
        if kind in ("withdrawal", "bonus"):
            require(self.last == ("play", seat), "a challenge follows no play of that player's")
        if kind == "withdrawal":
            return self.withdraw(seat, rack)
        is_move = kind in ("play", "pass", "exchange")
        require(rack.total() <= 7, "a rack is too long")
        require(rack <= (self.unseen - self.shown[1 - seat] if is_move else self.unseen), "a rack is impossible")
        if is_move:
            return self.move(kind, seat, rack, tiles, fields)
        if kind != "bonus":
            require((kind, seat) not in self.done, "an ending's line is repeated")
            self.done.add((kind, seat))
        if kind == "out":
            require(self.ending == "out" and self.last[0] != "time" and tiles <= self.unseen, "nobody went out")
            return 2 * self.value(tiles.elements())
        if kind == "deduction":
            require(self.ending == "stalemate" and tiles == rack, "a deduction follows no six scoreless turns")
            return -self.value(tiles.elements())
        # MAGPIE refuses a penalty before the end, or drops it unsaid if it is the last line.
        require(kind == "bonus" or self.last[0] in ("out", "deduction", "time"), "a penalty comes before the end")
        return int(fields["score"])

    def take(self, seat, text):
        fitting = [(kind, found.groupdict("")) for kind, form in EVENTS.items() if (found := re.match(form, text))]
        require(fitting, "an event is unreadable")
        kind, fields = fitting[0]
        score = self.score_of(kind, seat, fields)
        require(score == int(fields["score"]), "a score is wrong")
        self.totals[seat] += score
        require(self.totals[seat] == int(fields["total"]), "a total is wrong")
        self.last = kind, seat


def read_strictly(data, tile_set=CLASSIC.tile_set):
    """Return the totals of players 1 and 2, or raise Refused at the first line that MAGPIE would refuse."""
    table, players, events, in_note, pragmas = Table(tile_set), {}, 0, False, set()
    lines = data.decode(errors="replace").splitlines()
    for line in filter(str.strip, lines[1:] if data.startswith(b"#character-encoding UTF-8") else lines):
        require(not pragmas & {"rack1", "rack2"}, "a line follows a last rack")
        if player := re.match(r"#player([12])\s+(\S+)\s+(.+)", line):
            require(not events and player[1] not in players, "a player is declared late or twice")
            require(all(player[2] != nick and player[3] != name for nick, name in players.values()), "namesakes")
            players[player[1]] = player[2], player[3]
        elif pragma := re.match(HEADER, line):
            require(not events and pragma[1] not in pragmas - {"description"}, "a pragma is late or repeated")
            require(pragma[1] != "lexicon" or line[9:] in LEXICONS, "the lexicon is unknown")
            pragmas.add(pragma[1])
        elif last_rack := re.match(r"#(rack[12]) (\S+)", line):
            require(last_rack[1] != f"rack{table.to_move + 1}" or Counter(last_rack[2]) <= table.unseen, "last rack")
            pragmas.add(last_rack[1])
        elif event := re.match(r">(\S+):\s(.*)", line):
            seats = [int(number) - 1 for number, (nickname, _name) in players.items() if nickname == event[1]]
            events += 1
            require(len(players) == 2 and seats, "the player is unknown")
            require(events <= 200, "there are too many events")
            table.take(seats[0], event[2].lstrip() if event[2].strip()[:1] != "(" else event[2])
        else:
            require(re.match("#note .", line) or in_note, "a line is unknown")
            require(events, "a note comes before the first event")
            require(not re.search(HIDDEN_IN_A_NOTE, line), "a note holds a pragma or an event")
        in_note = not (player or re.match(HEADER, line) or line.startswith(">"))
    require(len(players) == 2, "a player is missing")
    return table.totals
