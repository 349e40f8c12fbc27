"""Giving each game of a table its round, whether that is numbered, named, missing or mistyped."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from text.names import name_key
from text.translation import gettext_noop as _
from tournaments.formats import events
from tournaments.formats.events import FORFEIT, FileDivision, FilePlayer, FileRound, Reading
from tournaments.formats.remarks import FormatError, Remark
from tournaments.formats.spellings import player_key

Sides = dict[int, FileRound]  # By player's number. A bye has one.


class ListedGame(NamedTuple):
    line: int
    round: int
    sides: Sides


class DivisionRows:
    """A division, as its rows arrive."""

    def __init__(self, name: str, reading: Reading, meant: Mapping[str, str]) -> None:
        """`meant` gives the right name for the key of a misspelt one."""
        self.division, self.reading, self.meant = FileDivision(name), reading, meant
        self.numbers: dict[str, int] = {}
        self.unmirrored: Counter[tuple[tuple[int, int | None], ...]] = Counter()
        self.lines: dict[tuple[int, int], int] = {}  # Of each game, by its round and the lower player's number.
        self.clashes: list[ListedGame] = []
        self.named: dict[str, tuple[str, list[tuple[int, Sides]]]] = {}

    def number(self, name: str, line: int) -> int:
        key = player_key(name)
        if key in self.meant:
            return self.number(self.meant[key], line)
        if key not in self.numbers:
            self.division.people.append(FilePlayer(name, line))
            self.numbers[key] = len(self.numbers) + 1
            events.check_size(len(self.numbers), line)
        return self.numbers[key]

    def entries(self, number: int) -> dict[int, FileRound]:
        return self.division.people[number - 1].entries

    def add(self, line: int, round_: int | str, sides: Sides) -> None:
        if isinstance(round_, int):
            self.place(ListedGame(line, round_, sides))
        elif self.is_other_side(sides):
            self.reading.note_once(_("a game that is listed for each of its players counts once"))
        elif round_:
            self.named.setdefault(name_key(round_), (round_, []))[1].append((line, sides))
        elif (next_ := self.next_for(sides)) > events.MOST_ROUNDS:
            raise FormatError(_("a player has over 100 games in one event; say which column has the dates"), line)
        else:
            self.place(ListedGame(line, next_, sides))

    def next_for(self, sides: Sides) -> int:
        return 1 + max(max(self.entries(number), default=0) for number in sides)

    def place(self, game: ListedGame) -> None:
        events.check_round(game.round, game.line)
        if any(game.round in self.entries(number) for number in game.sides):
            self.clashes.append(game)
            return
        self.lines[game.round, min(game.sides)] = game.line
        for number, entry in game.sides.items():
            self.entries(number)[game.round] = entry

    def game_of(self, number: int, round_: int) -> ListedGame:
        players = filter(None, (number, self.entries(number)[round_].opponent))
        sides = {player: self.entries(player)[round_] for player in players}
        return ListedGame(self.lines[round_, min(sides)], round_, sides)

    def take_out(self, game: ListedGame) -> None:
        del self.lines[game.round, min(game.sides)]
        for number in game.sides:
            del self.entries(number)[game.round]

    def is_other_side(self, sides: Sides) -> bool:
        """Some lists give each game twice, once as each player saw it."""
        game = tuple((number, entry.score) for number, entry in sides.items())
        if len(game) == 2 and game[0][1] is not None and self.unmirrored[game[::-1]]:
            self.unmirrored[game[::-1]] -= 1
            return True
        self.unmirrored[game] += 1
        return False

    def free_round(self, sides: Sides, wanted: set[tuple[int, int]]) -> int:
        """The first that these players all lack. `wanted` has the players and rounds of games yet to be placed."""
        round_ = 1
        while any(round_ in self.entries(number) or (number, round_) in wanted for number in sides):
            round_ += 1
        return round_

    def move(self, game: ListedGame, round_: int) -> None:
        self.place(game._replace(round=round_))
        self.reading.repairs.append(Remark(_("move this game to round %(round)d"), {"round": round_}, game.line))

    def settle_clashes(self) -> None:
        """Of the games that clash, the mistyped one is that whose players both lack a round."""
        clashes, self.clashes, last = self.clashes, [], self.division.rounds
        wanted = {(number, game.round) for game in clashes for number in game.sides}
        for game in clashes:
            if all(self.entries(number).get(game.round, ())[:2] == entry[:2] for number, entry in game.sides.items()):
                self.reading.note(_("a game that is listed twice counts once"), game.line)
                continue
            busy = [number for number in game.sides if game.round in self.entries(number)]
            if not busy:  # The game that was in its way has moved.
                self.place(game)
                continue
            facts = {"name": self.division.people[busy[0] - 1].name, "round": game.round}
            self.reading.faults.append(Remark(_("%(name)s plays twice in round %(round)d"), facts, game.line))
            other, own_gap = self.game_of(busy[0], game.round), self.free_round(game.sides, wanted)
            is_only_obstacle = set(busy) <= other.sides.keys()
            blocks_two = len(busy) == 1 and all((number, game.round) in wanted for number in other.sides)
            gap = self.free_round(other.sides, wanted)
            if is_only_obstacle and gap <= last and (own_gap > last or blocks_two):
                self.take_out(other)
                self.move(other, gap)
                self.place(game)
            else:
                self.move(game, own_gap)

    def settle_stray(self) -> None:
        """A game that is alone in the last round, while its players lack a round that others played, may be a slip."""
        sizes = Counter(round_ for round_, _number in self.lines)
        last = max(sizes, default=0)
        if sizes[last] != 1:
            return
        game = self.game_of(next(number for round_, number in self.lines if round_ == last), last)
        gap = self.free_round(game.sides, set())
        played = all(len(self.entries(number)) == len(sizes) - 1 for number in game.sides)
        if len(game.sides) == 2 and len(sizes) > 2 and sizes[gap] and played:
            names = " – ".join(self.division.people[number - 1].name for number in game.sides)
            if (
                self.reading.ask(f"round:{game.line}", {"stay": f"{last}: {names}", "move": f"{gap}: {names}"})
                == "move"
            ):
                self.take_out(game)
                self.place(game._replace(round=gap))

    def settle_forfeits(self) -> None:
        """A forfeit is no game, so it is never rated. Its winner's figure is the spread of both players."""
        for game in [game for game in self.division.meetings() if FORFEIT in game.conceded]:
            spread = max(game.scores or (0,))
            for number, conceded in zip((game.first, game.second), game.conceded, strict=True):
                outcome = FileRound.bye(-spread if conceded else spread)
                self.entries(number)[game.round] = outcome._replace(is_forfeit=True)

    def settle(self) -> None:
        """Rounds with names follow the numbered ones, in the file's order. A match of several games takes several."""
        self.settle_clashes()
        self.settle_stray()
        for name, games in self.named.values():
            first = self.division.rounds + 1
            for line, sides in games:
                self.place(ListedGame(line, round_ := max(first, self.next_for(sides)), sides))
                self.division.round_names[round_] = name
            self.reading.note(_("“%(name)s” begins at round %(round)d"), games[0][0], name=name[:60], round=first)
        self.settle_forfeits()
