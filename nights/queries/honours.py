"""A club's honours: each is a top ten, with everyone who is level with the tenth."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from nights.models import HonourChoices
from nights.queries.play import ClubPlay, PlayedSide
from text.figures import rounded, shared_places, signed

TOP = 10


class Feat(NamedTuple):
    player: Player
    figure: float
    day: date | None = None  # Of one game or word.
    word: str = ""


@dataclass(frozen=True, slots=True)
class Contest:
    """What the honours are won in."""

    play: ClubPlay
    mark: int
    minimum_games: int = 1  # For an average, and for a gain in rating.

    def scores_of_regulars(self) -> dict[Player, list[int]]:
        scores = defaultdict(list)
        for side in self.play.sides:
            scores[side.player].append(side.score)
        return {player: own for player, own in scores.items() if len(own) >= self.minimum_games}


def scores(sides: Iterable[PlayedSide]) -> Iterator[Feat]:
    return (Feat(side.player, side.score, side.day) for side in sides)


def totals(counts: Iterable[tuple[Player, int]]) -> Iterator[Feat]:
    sums: Counter[Player] = Counter()
    for player, count in counts:
        sums[player] += count
    return (Feat(player, total) for player, total in sums.items() if total > 0)


def high_games(contest: Contest) -> Iterator[Feat]:
    return scores(contest.play.sides)


def high_losses(contest: Contest) -> Iterator[Feat]:
    """Here and in `low_wins`, a game in which the winner was behind is left out, as it was given up."""
    return scores(side for side in contest.play.sides if side.half_wins == 0 and side.score < side.against)


def low_wins(contest: Contest) -> Iterator[Feat]:
    return scores(side for side in contest.play.sides if side.half_wins == 2 and side.score > side.against)


def high_words(contest: Contest) -> Iterable[Feat]:
    """A card for the whole night may repeat one game's word, perhaps in another spelling. So its points identify it."""
    noted: list[Any] = [*contest.play.sides, *contest.play.visits]
    words: dict[Feat, str] = {}
    for one in (one for one in noted if one.best_word_score):
        feat = Feat(one.player, one.best_word_score, one.day)
        words[feat] = words.get(feat) or one.best_word
    return (feat._replace(word=word) for feat, word in words.items())


def bingos_by_player(play: ClubPlay) -> Counter[Player]:
    """A card's figure for the whole night includes any that were noted game by game."""
    by_night: Counter[tuple[Player, date | None]] = Counter()
    for side in play.sides:
        by_night[side.player, side.day if side.is_at_a_night else None] += side.bingos or 0
    by_night |= Counter({(visit.player, visit.day): visit.bingos for visit in play.visits if visit.bingos})
    return Counter({feat.player: int(feat.figure) for feat in totals((key[0], n) for key, n in by_night.items())})


def bingos(contest: Contest) -> Iterator[Feat]:
    return totals(bingos_by_player(contest.play).items())


def bingos_in_a_game(contest: Contest) -> Iterator[Feat]:
    return (Feat(side.player, side.bingos, side.day) for side in contest.play.sides if side.bingos)


def games_over_the_mark(contest: Contest) -> Iterator[Feat]:
    return totals((side.player, side.score > contest.mark) for side in contest.play.sides)


def averages(contest: Contest) -> Iterator[Feat]:
    return (Feat(player, rounded(sum(own) / len(own), 1)) for player, own in contest.scores_of_regulars().items())


def runs_of_wins(contest: Contest) -> Iterator[Feat]:
    """A tie ends a run, and a missed night does not. One win is no run."""
    running: Counter[Player] = Counter()
    longest: Counter[Player] = Counter()
    for side in contest.play.sides:
        running[side.player] = running[side.player] + 1 if side.half_wins == 2 else 0
        longest[side.player] = max(longest[side.player], running[side.player])
    return totals((player, wins) for player, wins in longest.items() if wins > 1)


def gains(contest: Contest) -> Iterator[Feat]:
    regulars = contest.scores_of_regulars()
    return totals((gain.player, gain.points) for gain in contest.play.gains if gain.player in regulars)


def visits(contest: Contest) -> Iterator[Feat]:
    return totals((visit.player, 1) for visit in contest.play.visits)


class Honour(NamedTuple):
    title: Any
    feats: Callable[[Contest], Iterable[Feat]]
    written: Callable[[float], str] = str
    sign: int = 1  # It is -1 where the lowest figure is the best.


HONOURS = {
    "high_game": Honour(_("High game"), high_games),
    "high_loss": Honour(_("High loss"), high_losses),
    "low_win": Honour(_("Low win"), low_wins, sign=-1),
    "high_word": Honour(_("Best word"), high_words),
    "bingos": Honour(_("Bingos"), bingos),
    "over_the_mark": Honour(_("Games over %(mark)d"), games_over_the_mark),
    "average": Honour(_("Average"), averages, lambda figure: number_format(figure, 1)),
    "run_of_wins": Honour(_("Longest run of wins"), runs_of_wins),
    "most_improved": Honour(_("Most improved"), gains, signed),
    "attendance": Honour(_("Best attendance"), visits),
}
# What a night can break, each by the key of the honour that it is hidden with.
RECORDS = {
    **{key: HONOURS[key] for key in ("high_game", "high_loss", "low_win", "high_word", "run_of_wins")},
    "bingos": Honour(_("Most bingos in a game"), bingos_in_a_game),
}


class RollLine(NamedTuple):
    place: int
    feat: Feat
    written: str  # Its figure.


class HonourRoll(NamedTuple):
    key: str
    title: str
    lines: list[RollLine]

    @property
    def leaders(self) -> list[RollLine]:
        return [line for line in self.lines if line.place == 1]


def holders_of(lines: Iterable[RollLine]) -> list[tuple[Player, str]]:
    """Each player with their word, if any. Someone who did the same twice is there once."""
    return list(dict.fromkeys((line.feat.player, line.feat.word) for line in lines))


def choices_of(club: Club) -> HonourChoices:
    return HonourChoices.objects.filter(club=club).first() or HonourChoices(club=club)


def title_for(honour: Honour, mark: int) -> str:
    return str(honour.title) % {"mark": mark}


def roll_of(key: str, honour: Honour, contest: Contest) -> HonourRoll:
    feats = sorted(honour.feats(contest), key=lambda feat: -honour.sign * feat.figure)
    placed = zip(shared_places(feat.figure for feat in feats), feats, strict=True)
    lines = [RollLine(place, feat, honour.written(feat.figure)) for place, feat in placed if place <= TOP]
    lines.sort(key=lambda line: (line.place, line.feat.day or date.min, line.feat.player.sort_key))
    return HonourRoll(key, title_for(honour, contest.mark), lines)


def rolls_of(contest: Contest, choices: HonourChoices, honours: dict[str, Honour] = HONOURS) -> list[HonourRoll]:
    """Those that the club shows, and that anyone has won."""
    rolls = (roll_of(key, honour, contest) for key, honour in honours.items() if key not in choices.hidden)
    return [roll for roll in rolls if roll.lines]


def records_fallen(play: ClubPlay, day: date, choices: HonourChoices) -> list[tuple[HonourRoll, HonourRoll]]:
    """Each record that was beaten on that day, with the one that stood. A first night beats none."""
    before, after = (
        {roll.key: roll for roll in rolls_of(Contest(play.between(date.min, last), choices.mark), choices, RECORDS)}
        for last in (day - timedelta(1), day)
    )
    return [(after[key], old) for key, old in before.items() if after[key].lines[0].written != old.lines[0].written]
