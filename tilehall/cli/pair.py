"""Pair the next round of a tsh division file. The file is not changed."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from pairing.field import Unpairable
from pairing.gibson import SAFE_SPREAD, gibsonized
from pairing.limits import breaches, summary
from pairing.methods import METHODS, pair
from text.decoding import codec_named, decode
from text.limits import LARGEST_UPLOAD
from tilehall.cli.output import FileReport, answer_each, parser_for, refusal
from tournaments.formats.tsh import TshError, read_division
from tournaments.formats.tsh_pairing import next_round

REASONS = {
    "teams_needed": "a team round robin needs at least two teams, and a team tag for every player",
    "bracket_over": "the final has been decided",
    "too_few_players": "a round needs at least two players",
    "rounds_needed": "contender pairing needs --rounds",
}
BREACHES = {"over_limit": "meet more often than --repeats allows", "team_mates": "are team-mates"}


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


def main(arguments: list[str]) -> int:
    parser = parser_for("pair", __doc__)
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE")
    add("--method", required=True, choices=[name for name, method in METHODS.items() if not method.is_by_hand])
    add("--seed", type=int, default=0, help="for lots and simulations")
    add("--rounds", type=between(1, 100), help="in the whole event; needed for contender pairing and Gibsonization")
    add("--prizes", type=between(1, 100), default=1, help="how many places win a prize")
    add("--gibson", choices=SAFE_SPREAD, default="1000", help="the lead in spread, for each round left, that is safe")
    add("--control-loss", action="store_true")
    add("--lag", type=between(0, 100), default=0, help="leave out the results of this many rounds")
    add("--repeats", type=between(0, 99), help="earlier meetings allowed")
    add("--teams-apart", action="store_true")
    add("--factor", type=between(1, 1000), default=2)
    add("--games", type=between(1, 25), default=1, help="in a match of a round robin or an elimination")
    add("--since", type=between(1, 100), help="the round in which the round robin, groups or bracket began")
    add("--encoding", help="if the names come out wrong")
    options = parser.parse_args(arguments)
    if METHODS[options.method].simulates and not options.rounds:
        parser.error(REASONS["rounds_needed"])
    return answer_each(options.files, lambda file: answer(file, options), as_json=options.json)


def answer(file: str, options: Namespace) -> FileReport:
    try:
        return paired(file, options)
    except TshError as error:
        return refusal(file, error, error_line=error.line)
    except Unpairable as cause:
        return refusal(file, REASONS[cause.args[0]], error_line=None)
    except OSError as error:
        return refusal(file, error.strerror or "the file cannot be read", error_line=None)


def paired(file: str, options: Namespace) -> FileReport:
    with Path(file).open("rb") as stream:
        data = stream.read(LARGEST_UPLOAD + 1)
    if len(data) > LARGEST_UPLOAD:
        raise TshError("a file can be at most 30 MB", None)
    if options.encoding and not codec_named(options.encoding):
        raise TshError("there is no encoding called %(name)s", None, name=options.encoding)
    division = read_division(decode(data, options.encoding or "")[0])
    if options.rounds and options.rounds <= division.rounds:
        raise TshError(f"all {options.rounds} rounds are paired already", None)
    situation = next_round(
        division,
        options.method,
        lag=options.lag,
        since=options.since,
        seed=options.seed,
        rounds=options.rounds,
        bands=tuple(range(1, options.prizes + 1)),
        gibson_rule=options.gibson,
        control_loss=options.control_loss,
        repeat_limit=options.repeats,
        teams_apart=options.teams_apart,
        factor=options.factor,
        match_games=options.games,
    )
    draw, method = pair(situation), METHODS[options.method]
    name = {player.number: f"{player.name} (#{player.number})" for player in division.players}
    broken = [] if method.is_fixed else breaches(situation, draw.games)
    unmet = [f"{name[who['one']]} and {name[who['other']]} {BREACHES[code]}" for code, who in broken]
    locked = list(gibsonized(situation)) if method.minds_prizes else []
    repeats = summary(situation, draw.games).repeats
    lines = [
        f"{file}: round {situation.number}, {options.method}. The first named starts. Repeats: {repeats}.",
        *(f"{table:4}  {name[one]}  v  {name[other]}" for table, (one, other) in enumerate(draw.games, 1)),
        *(f" bye  {name[bye]}" for bye in draw.byes),
        *(f"Gibsonized: {name[player]}" for player in locked),
        *(f"A limit cannot be met; at the least, {breach}." for breach in unmet),
    ]
    facts: dict[str, object] = {
        "status": "limit_unmet" if unmet else "ok",
        "round": situation.number,
        "pairings": draw.games,
    }
    facts |= {"byes": draw.byes, "repeats": repeats, "gibsonized": locked, "unmet": unmet}
    return FileReport(facts, "\n".join(lines), is_fault=bool(unmet))
