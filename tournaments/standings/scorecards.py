"""Every entrant's record, from which standings and pairing input are derived."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import FilteredRelation, Q

from pairing.elimination import Knockout
from pairing.field import MatchRule, RoundResult
from pairing.methods import BRACKETS, schedule_start
from tournaments.models import Division, Entrant, Pairing, Penalty, Round, Unplayed
from tournaments.namesakes import tell_apart

PLAYED, OPEN = "played", "open"

# Built once and filtered for each use, because building them takes longer than running them.
# A game and both its seats are one row, so that a result saved meanwhile is seen whole or not at all.
GAME_ROWS = (
    Pairing.objects.filter(is_forfeited=False, round__state__in=Round.PUBLIC_STATES)
    .annotate(
        one=FilteredRelation("game__seats", condition=Q(game__seats__position=0)),
        other=FilteredRelation("game__seats", condition=Q(game__seats__position=1)),
    )
    .values_list(
        *("round__number", "table", "first_id", "second_id", "game__first_seat", "game__is_provisional"),
        *("one__score", "other__score", "one__place", "other__place"),
    )
    .order_by()
)
UNPLAYED_ROWS = Unplayed.objects.filter(round__state__in=Round.PUBLIC_STATES).values_list(
    "entrant_id", "round__number", "round__method", "round__bracket_size", "kind", "half_wins", "spread"
)
ROUND_ROWS = Round.objects.filter(state__in=Round.PUBLIC_STATES).values_list(
    "division", "method", "division__tournament__spread_caps"
)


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
    counts: bool = True  # A bye in a bracket takes its holder on, but is neither a win nor a loss.
    is_provisional: bool = False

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


def scorecards(division: Division, only: Collection[int] | None = None) -> dict[int, Scorecard]:
    """By entrant id, for the published rounds. `only` keeps the work small for a few entrants of a large field."""
    cards = scorecards_in([division.pk], only)
    for card in cards.values():
        card.entrant.division = division
    return cards


def shown_scorecards(division: Division) -> dict[int, Scorecard]:
    """As `scorecards`, for a page: namesakes are told apart."""
    cards = scorecards(division)
    tell_apart([card.entrant for card in cards.values()])
    return cards


def lines_of(
    number: int,
    table: int,
    first: int,
    second: int,
    first_seat: int,
    is_provisional: bool,
    score: int | None,
    against: int | None,
    place: int | None,
    their_place: int | None,
) -> tuple[tuple[int, Line], tuple[int, Line]]:
    """Both entrants of a game, each with their line. The scores and places are the first's, and then the second's."""
    starts = first_seat == 0
    if place is None or their_place is None:
        own = Line(number, OPEN, 0, 0, second, table, starts)
        return (first, own), (second, own._replace(opponent=first, started=not starts))
    half_wins, spread = 1 + their_place - place, (score or 0) - (against or 0)
    own = Line(number, PLAYED, half_wins, spread, second, table, starts, score, against, True, is_provisional)
    theirs = Line(
        number, PLAYED, 2 - half_wins, -spread, first, table, not starts, against, score, True, is_provisional
    )
    return (first, own), (second, theirs)


def scorecards_in(divisions: Collection[UUID], only: Collection[int] | None = None) -> dict[int, Scorecard]:
    entrants = Entrant.objects.filter(division__in=divisions).select_related("player")
    pairings = GAME_ROWS.filter(round__division__in=divisions)
    unplayed = UNPLAYED_ROWS.filter(round__division__in=divisions)
    if only is not None:
        entrants, unplayed = entrants.filter(pk__in=only), unplayed.filter(entrant__in=only)
        pairings = pairings.filter(Q(first__in=only) | Q(second__in=only))
    cards = {entrant.pk: Scorecard(entrant) for entrant in entrants}
    for row in pairings:
        for own, line in lines_of(*row):
            if own in cards:
                cards[own].lines.append(line)

    for own, number, method, bracket_size, kind, half_wins, spread in unplayed:
        if own in cards:
            plays_on = bracket_size and half_wins  # Below a play-off's cut, a bye is a win as usual.
            is_walkover = kind == Unplayed.Kind.BYE and method in BRACKETS and not plays_on
            line = Line(number, kind, counts=False) if is_walkover else Line(number, kind, half_wins, spread)
            cards[own].lines.append(line)
    for penalty in Penalty.objects.filter(entrant__division__in=divisions):
        if penalty.entrant_id in cards:
            cards[penalty.entrant_id].penalties.append(penalty)
    # Read afresh, as a repair may just have set a cap.
    caps, methods = {}, defaultdict(list)
    for division, method, its_caps in ROUND_ROWS.filter(division__in=divisions):
        caps[division] = its_caps
        methods[division].append(method)
    for card in cards.values():
        if own_caps := caps.get(card.entrant.division_id):
            card.lines = [capped(line, own_caps) for line in card.lines]
        card.lines.sort(key=attrgetter("round"))
    brackets = {division: numbers for division, planned in methods.items() if (numbers := bracket_rounds(planned))}
    if brackets and only is None:
        mark_stages(cards, brackets)
    return cards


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
