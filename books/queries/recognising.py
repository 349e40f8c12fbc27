"""Which of a book's games the club has already, and which it may have.

Two games are one if they have the same date, the same two scores and at least one player in common. So a book is still
known after a member has been renamed, merged or erased. Where the other player is plainly someone else, or only the
date or the scores differ, the director is asked.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from books.entries import BookGame, digest_of_book_name
from books.queries.held import HeldGame, Scores
from clubs.matching import Matches
from tournaments.snapshot import grouped

SCORES, NO_RESULT, PLAYER = "scores", "no_result", "player"
DATE, DATE_AND_SCORES, REWRITTEN = "date", "date_and_scores", "rewritten"
FEW_DAYS = 14  # Further apart than this, a lone game with the same players and scores is taken for chance.


class Sameness(NamedTuple):
    ours: BookGame
    held: HeldGame
    is_turned: bool  # The book's first player is in the second seat.

    def seat_of(self, side: int) -> int:
        return 1 - side if self.is_turned else side

    @property
    def has_other_scores(self) -> bool:
        return (self.ours.scores[::-1] if self.is_turned else self.ours.scores) not in self.held.versions

    def others(self, matches: Matches) -> list[str]:
        """The members in the club's game whom the book's names do not mean. An erased one may be anyone."""
        sides = zip(self.ours.names, (self.held.players[self.seat_of(side)] for side in (0, 1)), strict=True)
        return [own for name, own in sides if own in matches.full_names and own not in matches.likely(name)]


@dataclass(slots=True)
class Recognition:
    known: list[Sameness]
    doubtful: dict[str, list[Sameness]]  # By topic.
    new: list[BookGame]
    unmatched: list[HeldGame]  # The club's games that the book does not have.


def players_by_name(known: Sequence[Sameness]) -> dict[str, Counter[str]]:
    """By a name's key: who has its side of the known games."""
    players: dict[str, Counter[str]] = defaultdict(Counter)
    for same in known:
        for side, key in enumerate(same.ours.keys):
            players[key][same.held.players[same.seat_of(side)]] += 1
    return players


def may_be_mistyped(one: date, other: date) -> bool:
    """Whether they are a few days apart, or differ only in the year or only in the month."""
    is_one_slip = one.day == other.day and (one.year == other.year or one.month == other.month)
    return is_one_slip or abs(one - other).days <= FEW_DAYS


class Recogniser:
    def __init__(
        self,
        games: Sequence[BookGame],
        held: Sequence[HeldGame],
        matches: Matches,
        earlier: Container[str],
        erased: Container[str],
    ) -> None:
        """`earlier` has the digests of the names that the club's earlier imports settled."""
        self.earlier, self.erased = earlier, erased
        self.matches, self.left, self.held, self.taken = matches, list(games), held, set[HeldGame]()
        self.names = {key: name for game in games for key, name in zip(game.keys, game.names, strict=True)}
        self.likely = {key: set(matches.likely(name)) for key, name in self.names.items()}
        self.by_scores: dict[Scores, list[tuple[HeldGame, bool]]] = defaultdict(list)
        for game in held:
            for one, two in game.versions:
                self.by_scores[one, two].append((game, False))
                self.by_scores[two, one].append((game, True))

    def agreeing(self, same: Sameness) -> int:
        """How many of the two players may be the same."""
        return sum(same.held.players[same.seat_of(side)] in self.likely[key] for side, key in enumerate(same.ours.keys))

    def take(self, candidates: Callable[[BookGame], Iterator[Sameness]], players: int = 2) -> list[Sameness]:
        """Pair off the games that are left, each with the first free candidate that has enough of its players."""
        found = {}
        for game in self.left:
            free = (same for same in candidates(game) if same.held not in self.taken)
            if same := next((same for same in free if self.agreeing(same) >= players), None):
                found[game] = same
                self.taken.add(same.held)
        self.left = [game for game in self.left if game not in found]
        return list(found.values())

    def take_known(self) -> list[Sameness]:
        """The games that show who a name is then show the games between two such names."""

        def on_the_day(game: BookGame) -> Iterator[Sameness]:
            return (same for same in self.with_the_scores_of(game) if same.held.day == game.day)

        known = self.take(on_the_day) + self.take(on_the_day, players=1)
        for key, players in players_by_name(known).items():
            self.likely[key].update(players)
        known += self.take(on_the_day, players=1)
        for key, players in players_by_name(known).items():
            if digest_of_book_name(key) in self.earlier or self.is_erased(players):
                self.learn(key, players)
        self.offer_renamed(known)
        return known

    def offer_renamed(self, known: Sequence[Sameness]) -> None:
        """A new name may be a member's if it has several of their games.

        While their own name is in the book too, the games must be of several nights: one night's may be a slip.
        """
        named = {self.matches.sure.get(key) for key in self.names}
        for key, players in players_by_name(known).items():
            [(player, count)] = players.most_common(1)
            if (
                key in self.matches.sure
                or player not in self.matches.full_names
                or count <= max(1, players.total() / 2)
            ):
                continue
            if player not in named or len({same.ours.day for same in known if key in same.ours.keys}) > 1:
                near = self.matches.near.get(self.names[key], [])
                self.matches.near[self.names[key]] = list(dict.fromkeys([player, *near]))

    def is_erased(self, players: Counter[str]) -> bool:
        """Whether several of a name's games are an erased member's, which no slip in one row explains."""
        return any(count > 1 and player in self.erased for player, count in players.items())

    def learn(self, key: str, players: Counter[str]) -> None:
        """The name is known from before, so it is whoever has most of its games now."""
        name, sure, [(player, count)] = self.names[key], self.matches.sure, players.most_common(1)
        if 2 * count <= players.total():
            return
        if player not in self.matches.full_names:
            # A new member of that name would bring an erased name back, beside the games that it was taken from.
            if player in self.erased and sure.setdefault(key, player) == player:
                self.matches.near.pop(name, None)
        elif sure.setdefault(key, player) == player:
            self.matches.near.pop(name, None)
        elif len(players) == 1:  # The book's name has become another member's.
            self.matches.near[name] = [player, sure.pop(key)]

    def with_the_scores_of(self, game: BookGame) -> Iterator[Sameness]:
        return (Sameness(game, *held) for held in self.by_scores.get(game.scores, ()))

    def take_redated(self) -> list[Sameness]:
        free = [
            same
            for game in self.left
            for same in self.with_the_scores_of(game)
            if same.held not in self.taken and self.agreeing(same) == 2
        ]
        together = Counter((same.ours.day, same.held.day) for same in free)

        def on_another_day(game: BookGame) -> Iterator[Sameness]:
            for same in self.with_the_scores_of(game):
                if together[game.day, same.held.day] > 1 or may_be_mistyped(game.day, same.held.day):
                    yield same

        return self.take(on_another_day)

    def take_rescored(self, held_days: Mapping[date, date]) -> list[Sameness]:
        """`held_days` has the club's date for each of the book's. A night's game that has no result yet counts too."""
        by_day: dict[date | None, list[tuple[HeldGame, bool]]] = defaultdict(list)
        for held in self.held:
            if held not in self.taken and (held.scores or held.is_at_a_night):
                by_day[held.day] += [(held, False), (held, True)]
        return self.take(lambda game: (Sameness(game, *held) for held in by_day.get(held_days.get(game.day), ())))

    def take_rewritten(self, known: Sequence[Sameness]) -> list[Sameness]:
        """An earlier book's game that has left this one, where a new row keeps one of its players.

        The row has its date, or else its scores on a date that may have been mistyped.
        """
        days = {same.held.day for same in known}
        gone = [held for held in self.held if held.is_imported and held.scores and held.day in days]
        by_day = grouped((held for held in gone if held not in self.taken), lambda held: held.day)

        def in_its_place(game: BookGame) -> Iterator[Sameness]:
            yield from (Sameness(game, held, is_turned) for held in by_day[game.day] for is_turned in (False, True))
            for same in self.with_the_scores_of(game):
                if same.held in by_day[same.held.day] and may_be_mistyped(game.day, same.held.day):
                    yield same

        return self.take(in_its_place, players=1)

    def recognise(self) -> Recognition:
        known = self.take_known()
        redated = self.take_redated()
        rescored = self.take_rescored({game.day: game.day for game in self.left})
        both = self.take_rescored({same.ours.day: same.held.day for same in redated})
        doubtful = {DATE: redated, DATE_AND_SCORES: both}
        doubtful[SCORES] = [same for same in rescored if same.held.scores]
        doubtful[NO_RESULT] = [same for same in rescored if not same.held.scores]
        doubtful[REWRITTEN] = self.take_rewritten(known)
        doubtful[PLAYER] = [same for same in known if same.others(self.matches)]
        sure = [same for same in known if not same.others(self.matches)]
        return Recognition(sure, doubtful, self.left, [game for game in self.held if game not in self.taken])
