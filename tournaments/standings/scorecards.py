"""Every entrant's record, from which standings and pairing input are derived."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from uuid import UUID

from pairing.elimination import Knockout
from pairing.field import MatchRule, RoundResult
from pairing.methods import BRACKETS, schedule_start
from tournaments.models import Division, Entrant, Penalty, Round, Trait, Unplayed
from tournaments.snapshot import Paired, Snapshot, StoredDivisions, grouped

PLAYED, OPEN = "played", "open"


class Line(NamedTuple):
    """One round on a scorecard."""

    round: int
    kind: str  # PLAYED, OPEN or an Unplayed.Kind.
    half_wins: int = 0
    spread: int = 0
    opponent: int | None = None
    table: int | None = None
    started: bool = False
    score: int | None = None
    against: int | None = None
    counts: bool = True  # Otherwise it is neither a win nor a loss, like a void game or a bye in a bracket.
    is_provisional: bool = False
    played_on: date | None = None  # Of a league's fixture.
    missed: int | None = None  # The opponent in a fixture that was not played.

    @property
    def is_decided(self) -> bool:
        return self.counts and self.kind != OPEN

    @property
    def margin(self) -> int:
        """The real one; `spread` may be capped."""
        return (self.score or 0) - (self.against or 0)

    @property
    def scores(self) -> str:
        """A question mark tells a provisional score from a final one."""
        return f"{self.score}–{self.against}{'?' if self.is_provisional else ''}"

    @property
    def label(self) -> str:
        """What to call a round that had no game."""
        return "" if self.opponent else str(Unplayed.Kind(self.kind).label)


class TieBreak(NamedTuple):
    """How a level match in a bracket was decided."""

    round: int  # That of its last game.
    loser: int
    by: str  # "spread" or "seed".


@dataclass(slots=True)
class Scorecard:
    entrant: Entrant
    lines: list[Line] = field(default_factory=list)
    penalties: list[Penalty] = field(default_factory=list)
    # How far they had come after each round of a bracket, if the division's latest rounds are one.
    reached: dict[int, int] | None = None
    tie_breaks: list[TieBreak] = field(default_factory=list)  # The level matches that were given to them.
    is_kept_in: bool = False  # They went on to a later stage, although the results no longer give them their match.
    is_level_in_final: bool = False  # Their final has been played out level, and the extra game is still to come.
    is_level_for_third: bool = False  # Their game for third place was tied, and the extra game is still to come.

    def lines_until(self, last_round: int | None) -> list[Line]:
        return self.lines if last_round is None else [line for line in self.lines if line.round <= last_round]


def scorecards(division: Division) -> dict[int, Scorecard]:
    """For a caller that needs nothing else. The spread caps are read afresh, as a change may just have set them."""
    division.tournament.refresh_from_db(fields=["spread_caps"])
    return cards_of(Snapshot(division.tournament, only=division), division)


def lines_of(game: Paired, number: int) -> tuple[Line, Line]:
    """The first's line and the second's."""
    first, second, table, starts = game.first_id, game.second_id, game.table, not game.first_seat
    if game.place is None or game.their_place is None:
        return Line(number, OPEN, 0, 0, second, table, starts), Line(number, OPEN, 0, 0, first, table, not starts)
    score, against, is_provisional, day = game.score, game.against, bool(game.is_provisional), game.played_on
    half_wins, spread = 1 + game.their_place - game.place, (score or 0) - (against or 0)
    return (
        Line(number, PLAYED, half_wins, spread, second, table, starts, score, against, True, is_provisional, day),
        Line(
            number, PLAYED, 2 - half_wins, -spread, first, table, not starts, against, score, True, is_provisional, day
        ),
    )


def unplayed_line(outcome: Unplayed, round_: Round) -> Line:
    plays_on = round_.bracket_size and outcome.half_wins  # Below a play-off's cut, a bye is a win as usual.
    is_walkover = outcome.kind == Unplayed.Kind.BYE and round_.method in BRACKETS and not plays_on
    if is_walkover or outcome.kind == Unplayed.Kind.VOID:
        return Line(round_.number, outcome.kind, counts=False)
    return Line(round_.number, outcome.kind, outcome.half_wins, outcome.spread)


def write_cards(
    rows: StoredDivisions, division: Division, cards: Mapping[int, Scorecard], games: Mapping[int, list[Paired]]
) -> None:
    """Put the division's published rounds on these cards, in order. `games` are by round."""
    lines = defaultdict(list)
    for round_ in rows.rounds_by_division[division.pk]:
        if not round_.is_published:
            continue
        for game in games[round_.pk]:
            if not game.is_forfeited:
                firsts, seconds = lines_of(game, round_.number)
                lines[game.first_id].append(firsts)
                lines[game.second_id].append(seconds)
        for outcome in rows.unplayed[round_.pk]:
            lines[outcome.entrant_id].append(unplayed_line(outcome, round_))
    caps = division.tournament.spread_caps
    for pk, card in cards.items():
        card.lines = [capped(line, caps) for line in lines[pk]] if caps else lines[pk]
        card.penalties = rows.penalties[pk]
    if Trait.FIXTURES in division.tournament.traits:
        mark_fixtures(rows, division, cards, games)


def mark_fixtures(
    rows: StoredDivisions, division: Division, cards: Mapping[int, Scorecard], games: Mapping[int, list[Paired]]
) -> None:
    """No fixture of a leaver who is struck out counts, for either player, however it ended."""
    struck = {entrant.pk for entrant in rows.entrants_by_division[division.pk] if entrant.is_struck_out}
    opponents = {
        (round_.number, own): other
        for round_ in rows.rounds_by_division[division.pk]
        for game in games[round_.pk]
        for own, other in ((game.first_id, game.second_id), (game.second_id, game.first_id))
    }
    for pk, card in cards.items():
        for at, line in enumerate(card.lines):
            other = opponents.get((line.round, pk))
            counts = line.counts and not {pk, other} & struck
            card.lines[at] = line._replace(counts=counts, missed=None if line.opponent else other)


def scorecard_of(snapshot: Snapshot, entrant: Entrant) -> Scorecard:
    """One player's, without reading the whole field's games."""
    card = Scorecard(entrant)
    games = grouped(snapshot.games_of(entrant.pk), lambda game: game.round_id)
    write_cards(snapshot, snapshot.division_by_id[entrant.division_id], {entrant.pk: card}, games)
    return card


def cards_of(rows: StoredDivisions, division: Division) -> dict[int, Scorecard]:
    """By entrant id, for the published rounds."""
    if division.pk not in rows.scorecards:
        cards = {entrant.pk: Scorecard(entrant) for entrant in rows.entrants_by_division[division.pk]}
        write_cards(rows, division, cards, rows.all_games)
        methods = [round_.method for round_ in rows.rounds_by_division[division.pk] if round_.is_published]
        if numbers := bracket_rounds(methods):
            mark_stages(cards, {division.pk: numbers})
        rows.scorecards[division.pk] = cards
    found: dict[int, Scorecard] = rows.scorecards[division.pk]
    return found


def bracket_rounds(methods: Sequence[str]) -> range:
    """The numbers of the elimination rounds that these end in, if they do."""
    return range(schedule_start(methods), len(methods) + 1) if methods and methods[-1] in BRACKETS else range(0)


def results_of(cards: Mapping[int, Scorecard], rounds: range) -> tuple[tuple[RoundResult, ...], ...]:
    results: dict[int, list[RoundResult]] = {number: [] for number in rounds}
    for pk, card in cards.items():
        for line in card.lines:
            if line.round in results:
                is_bye, is_open = line.kind == Unplayed.Kind.BYE, line.kind == OPEN
                half_wins = 2 if is_bye else line.half_wins
                results[line.round].append(RoundResult(pk, half_wins, line.spread, is_bye, line.opponent, is_open))
    return tuple(map(tuple, results.values()))


class Bracket(NamedTuple):
    """What a bracket's published rounds were paired from."""

    rounds: range
    roster: Sequence[int]
    rules: list[MatchRule]  # One for each round.
    for_third: list[tuple[int, ...]]  # Likewise.


def published_brackets(rounds: Mapping[UUID, range]) -> dict[UUID, Bracket]:
    """By division. One that was not paired here, such as an imported one, is left out."""
    found = Round.objects.filter(division__in=rounds, method__in=BRACKETS).order_by("number")
    stored = (f"paired_from__situation__{name}" for name in ("roster", "match_games", "match_tie", "for_third"))
    brackets: dict[UUID, Bracket] = {}
    for division, number, roster, games, tie, for_third in found.values_list("division", "number", *stored):
        if roster and number == rounds[division][0]:
            brackets[division] = Bracket(rounds[division], roster, [], [])
        if division in brackets and number in rounds[division]:
            rules = brackets[division].rules
            rules.append(MatchRule(games, tie) if games else rules[-1])
            brackets[division].for_third.append(tuple(for_third or ()))
    return brackets


def replay(bracket: Bracket, cards: Mapping[int, Scorecard]) -> Iterator[tuple[int, Knockout]]:
    """The bracket after each of its rounds."""
    knockout = Knockout(bracket.roster)
    rounds = zip(results_of(cards, bracket.rounds), bracket.rules, bracket.for_third, strict=True)
    for number, played in zip(bracket.rounds, rounds, strict=True):
        knockout.play(*played)
        yield number, knockout


def mark_stages(cards: Mapping[int, Scorecard], rounds: Mapping[UUID, range]) -> None:
    for division, bracket in published_brackets(rounds).items():
        own = {pk: card for pk, card in cards.items() if card.entrant.division_id == division}
        withdrawn = {pk for pk, card in own.items() if card.entrant.is_withdrawn}
        stages = {}
        for number, knockout in replay(bracket, own):
            stages[number] = knockout.reached(withdrawn if number == bracket.rounds[-1] else ())
            mark_tie_breaks(own, knockout, number)
        final, third = knockout.matches[0], knockout.third
        is_final_level = len(knockout.matches) == 1 and not final.is_over and final.games >= knockout.rule.games
        level = third.players if third and third.games and not third.is_over else ()
        for pk, card in own.items():
            card.reached = {number: reached.get(pk, 0) for number, reached in stages.items()}
            card.is_kept_in = pk in knockout.kept
            card.is_level_in_final = is_final_level and pk in final.players
            card.is_level_for_third = pk in level


def mark_tie_breaks(cards: Mapping[int, Scorecard], knockout: Knockout, number: int) -> None:
    """Note each level match that ended in this round on its winner's card."""
    for match in filter(None, [*knockout.matches, knockout.third]):
        if match.tie_break and match.winner and match.winner in cards:
            card = cards[match.winner]
            [loser] = set(match.players) - {match.winner}
            if any(line.round == number and line.opponent == loser for line in card.lines):
                card.tie_breaks.append(TieBreak(number, loser, match.tie_break))


def capped(line: Line, caps: list[int]) -> Line:
    """The caps are by round, and the last one repeats."""
    cap = caps[min(line.round, len(caps)) - 1]
    return line._replace(spread=max(-cap, min(line.spread, cap)))
