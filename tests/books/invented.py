"""An invented club's book, in Russian, and its honours tallied with none of Tilehall's code."""

import random
from collections import Counter, defaultdict, namedtuple
from datetime import date, timedelta

from tests.tournaments.formats.samples import workbook

GIVEN = [
    "Анна",
    "Борис",
    "Вера",
    "Глеб",
    "Дарья",
    "Егор",
    "Жанна",
    "Захар",
    "Ирина",
    "Кирилл",
    "Лидия",
    "Матвей",
    "Нина",
    "Олег",
    "Полина",
]
SURNAMES = [
    "Черных",
    "Ковальчук",
    "Шевченко",
    "Гофман",
    "Долгих",
    "Бондарь",
    "Цой",
    "Мельник",
    "Петренко",
    "Эрдман",
    "Юркевич",
    "Кац",
    "Лемке",
]
SURNAMES += [
    "Тарасюк",
    "Штерн",
    "Живаго",
    "Вайс",
    "Руденко",
    "Гримм",
    "Соколовских",
    "Ли",
    "Фишер",
    "Дурново",
    "Януш",
    "Хмель",
    "Ожешко",
    "Пак",
    "Нагих",
    "Мороз",
]
WORDS = ["ЩЁЛОЧЬ", "ФЬОРД", "ЭКЗЕМПЛЯР", "ЧЕШУЯ", "ЮНОША", "ОБЪЕКТ", "ЖЮРИ", "ШЕЛЬФ"]
HEADING = ["Дата", *(f"{title} {side}" for side in "12" for title in ("Игрок", "Счёт", "Бинго", "Лучшее слово"))]
Side = namedtuple("Side", "name score bingos word points")
Played = namedtuple("Played", "day one two")


def members(count):
    return [f"{GIVEN[at % len(GIVEN)]} {SURNAMES[at % len(SURNAMES)]}" for at in range(count)]


def invent(people=25, nights=260, games=3600, first=date(2020, 1, 7), seed=1):
    """A later night leaves the earlier ones as they were, so that a book can grow."""
    dice, names, played = random.Random(seed), members(people), []

    def side(name):
        has_word = dice.random() < 0.5
        word = (dice.choice(WORDS), dice.randint(30, 140)) if has_word else ("", None)
        return Side(name, round(dice.gauss(340 + 70 * names.index(name) / people, 50)), dice.randint(0, 3), *word)

    for week in range(nights):
        count = (week + 1) * games // nights - week * games // nights
        here = dice.sample(names, min(people, 2 * -(-count // 3)) // 2 * 2)
        pairs = [
            (here[at], here[len(here) // 2 + (at + turn) % (len(here) // 2)])
            for turn in range(count)
            for at in range(len(here) // 2)
        ]
        played += [Played(first + timedelta(weeks=week), side(one), side(two)) for one, two in pairs[:count]]
    return played


def cells_of(game):
    cells = [game.day]
    for side in game[1:]:
        cells += [side.name, side.score, side.bingos, side.word and f"{side.word} {side.points}"]
    return cells


def as_workbook(played):
    sheets = defaultdict(lambda: [HEADING])
    for game in played:
        sheets[str(game.day.year)].append(cells_of(game))
    return workbook(dict(sheets))


def top_ten(feats, sign=1):
    """Each is a name and a figure. Whoever has fewer than ten above them is in."""
    best = sorted((sign * figure for _name, figure in feats), reverse=True)[:10]
    return sorted((name, figure) for name, figure in feats if sign * figure >= best[-1])


def tally(played, mark=400, minimum=10):
    sides = [(game.day, own, other) for game in played for own, other in (game[1:], game[:0:-1])]
    scores, bingos, runs, days = defaultdict(list), Counter(), defaultdict(str), defaultdict(set)
    for day, own, other in sides:
        scores[own.name].append(own.score)
        bingos[own.name] += own.bingos
        runs[own.name] += "w" if own.score > other.score else " "
        days[own.name].add(day)
    words = {(own.name, own.points, day, own.word) for day, own, _other in sides if own.word}
    counted = {
        "bingos": bingos,
        "over_the_mark": {name: sum(score > mark for score in own) for name, own in scores.items()},
        "average": {name: in_tenths(own) for name, own in scores.items() if len(own) >= minimum},
        "run_of_wins": {
            name: max((len(run) for run in marks.split() if run != "w"), default=0) for name, marks in runs.items()
        },
        "attendance": {name: len(own) for name, own in days.items()},
    }
    honours = {
        "high_game": top_ten([own[:2] for _day, own, _other in sides]),
        "high_loss": top_ten([own[:2] for _day, own, other in sides if own.score < other.score]),
        "low_win": top_ten([own[:2] for _day, own, other in sides if own.score > other.score], -1),
        "high_word": top_ten([word[:2] for word in words]),
        **{key: top_ten([row for row in counts.items() if row[1]]) for key, counts in counted.items()},
    }
    return {key: lines for key, lines in honours.items() if lines}


def table(played):
    """By name: games, wins and spread."""
    rows = defaultdict(lambda: (0, 0, 0))
    for own, other in (pair for game in played for pair in (game[1:], game[:0:-1])):
        win = 1 if own.score > other.score else 0.5 if own.score == other.score else 0
        rows[own.name] = tuple(map(sum, zip(rows[own.name], (1, win, own.score - other.score), strict=True)))
    return dict(rows)


def in_tenths(scores):
    """Their mean, with a half rounded up."""
    return (20 * sum(scores) + len(scores)) // (2 * len(scores)) / 10
