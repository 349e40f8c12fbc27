"""Rating one event that is given as JSON: its `system`, `options`, `players` and `games`."""

import json
from contextlib import suppress
from typing import Any

from ratings.systems.catalogue import DEFAULT, SYSTEMS
from ratings.systems.interface import FURTHEST_SCORE, RatedEvent, RatedGame, State, System

SECONDS_IN_A_DAY, LARGEST_FIELD = 86_400, 2000
RANGES = {
    "rating": (-10_000, 10_000),
    "deviation": (0.001, 10_000),
    "volatility": (1e-6, 10),
    "career_games": (0, 10**7),
    "days_idle": (0, 10**6),
    "seconds_idle": (0, 10**11),
    "rounds": (0, 10_000),
    "tau": (0.001, 100),
}


class BadFile(ValueError):
    """The message names the fault, and where it is."""


def number(value: object, what: str, low: float, high: float) -> float:
    if isinstance(value, str):
        with suppress(ValueError):
            value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise BadFile(f"{what} must be a number from {low:g} to {high:g}, not {json.dumps(value)[:40]}")
    return value


def figures_in(entry: dict[str, Any], whose: str) -> dict[str, float]:
    given = [name for name in RANGES if entry.get(name) is not None]
    return {name: number(entry[name], f"{name} of {whose}", *RANGES[name]) for name in given}


def state_of(system: System, figures: dict[str, float]) -> State:
    seed = system.seeded(figures["rating"])
    idle = figures.get("days_idle", 0) + figures.get("seconds_idle", 0) / SECONDS_IN_A_DAY
    extra = (figures["volatility"],) if "volatility" in figures and has_volatility(system) else seed.extra
    games = int(figures.get("career_games", 0))
    is_seeded = seed.is_seeded and not games  # A stated career says how much practice they have had.
    return State(seed.rating, figures.get("deviation", seed.deviation), games, -idle, extra, is_seeded)


def has_volatility(system: System) -> bool:
    return system.name in ("glicko2", "woogles")


def games_in(rows: list[Any], listed: dict[str, int]) -> list[RatedGame]:
    games = []
    for place, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != 5:
            raise BadFile(f"game {place} must be [round, player1, score1, player2, score2]")
        if row[1] is None or row[3] is None:
            continue  # A bye or a forfeit.
        first, second = str(row[1]), str(row[3])
        if strangers := [player for player in (first, second) if player not in listed]:
            raise BadFile(f"game {place} has {strangers[0]}, who is not among the players")
        if first == second:
            raise BadFile(f"game {place} has {first} on both sides")
        one, two = (number(row[at], f"a score of game {place}", -FURTHEST_SCORE, FURTHEST_SCORE) for at in (2, 4))
        round_ = number(row[0], f"the round of game {place}", *RANGES["rounds"])
        games.append(RatedGame.by_score(first, second, round(one), round(two), int(round_)))
    return games


def rate_case(content: bytes) -> dict[str, dict[str, float | None]]:
    """Each player's figures after the event."""
    try:
        case = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"not JSON: {error}") from error
    if not isinstance(case, dict) or not all(isinstance(case.get(name), list) for name in ("players", "games")):
        raise BadFile("an event is an object with the lists `players` and `games`")
    system, options = SYSTEMS.get(str(case.get("system") or DEFAULT)), case.get("options") or {}
    if system is None:
        raise BadFile(f"there is no system called {case['system']}; choose from {', '.join(SYSTEMS)}")
    if not isinstance(options, dict):
        raise BadFile("`options` must be an object")
    known, listed = {}, {}
    for place, entry in enumerate(case["players"], 1):
        if not isinstance(entry, dict) or entry.get("id") is None:
            raise BadFile(f"player {place} has no id")
        if (player := str(entry["id"])) in listed:
            raise BadFile(f"{player} is listed twice")
        figures = figures_in(entry, player)
        listed[player] = int(figures.get("career_games", 0))
        if "rating" in figures:
            known[player] = state_of(system, figures)
    switches = {name: bool(options.get(name)) for name in ("club", "recount")}
    event = RatedEvent(games_in(case["games"], listed), 0, {**switches, **figures_in(options, "the options")}, listed)
    if len(event.players()) > LARGEST_FIELD:
        raise BadFile(f"a division can have at most {LARGEST_FIELD} players")
    after = {**known, **(system.rate(known, event).states if event.games or has_volatility(system) else {})}
    return {player: figures_of(system, after.get(player)) for player in listed}


def figures_of(system: System, state: State | None) -> dict[str, float | None]:
    if state is None:
        return {"rating": None}
    figures: dict[str, float | None] = {"rating": state.rating, "career_games": state.games}
    if system.name == "absp":
        figures["rating"] = state.extra[0]  # The tournament rating.
    elif system.name != "naspa":
        figures["deviation"] = state.deviation
    if has_volatility(system):
        figures["volatility"] = state.extra[0]
    return figures
