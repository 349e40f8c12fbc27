"""Where a division's elimination stands, and which divisions have no more to play."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Count

from pairing.elimination import Knockout
from tournaments.models import Entrant, Round
from tournaments.planning.queries.pairing_input import field_of, stored_input
from tournaments.standings.scorecards import Scorecard, bracket_rounds, published_brackets, replay, scorecards

DECIDED, TOO_FEW = "decided", "too_few"


def knockout_of(rounds: Sequence[Round], cards: Mapping[int, Scorecard] | None = None) -> Knockout | None:
    """The bracket, if the last published of a division's rounds is part of one."""
    numbers = bracket_rounds([round_.method for round_ in rounds if round_.is_published])
    if not numbers or not (brackets := published_brackets({rounds[0].division_id: numbers})):
        return None
    [bracket] = brackets.values()
    *_earlier, (_number, knockout) = replay(bracket, cards or scorecards(rounds[0].division))
    return knockout


def has_matches_left(rounds: Sequence[Round]) -> bool | None:
    """None if the division is not in a bracket."""
    if (knockout := knockout_of(rounds)) is None:
        return None
    return bool(knockout.next_matches(playing_in(rounds)))


def playing_in(rounds: Sequence[Round]) -> set[int]:
    return set(rounds[0].division.entrants.filter(is_withdrawn=False).values_list("pk", flat=True))


def has_cut(rounds: Sequence[Round]) -> bool:
    """Whether the latest published round is a play-off that only the top players are in."""
    published = [round_ for round_ in rounds if round_.is_published]
    return bool(published and published[-1].traits.is_bracket and published[-1].bracket_size)


class Cut(NamedTuple):
    """How a play-off's players differ from those whom the results would now put in it."""

    first: Round
    left_out: list[int]
    let_in: list[int]


def wrong_cut(rounds: Sequence[Round], cards: Mapping[int, Scorecard]) -> Cut | None:
    """Among those who were playing when it was drawn, since leaving or coming back changes no result."""
    if not has_cut(rounds):
        return None
    first = rounds[bracket_rounds([round_.method for round_ in rounds if round_.is_published])[0] - 1]
    if (drawn := stored_input(first)) is None:
        return None
    playing = {player.id for player in drawn.players}
    field = field_of(first.division, cards, first.number, drawn.source)
    due = [player.id for player in field if player.id in playing][: len(drawn.roster)]
    left_out, let_in = [pk for pk in due if pk not in drawn.roster], [pk for pk in drawn.roster if pk not in due]
    return Cut(first, left_out, let_in) if left_out else None


def rest_play_on(rounds: Sequence[Round]) -> bool:
    knockout = knockout_of(rounds) if has_cut(rounds) else None
    return knockout is not None and len(playing_in(rounds) - knockout.seeding.keys()) > 1


def ended_early(divisions: Sequence[Sequence[Round]]) -> dict[Round, str]:
    """The next round of each division whose remaining rounds cannot be paired, and why."""
    idle = {}
    for rounds in divisions:
        unclosed = [round_ for round_ in rounds if round_.state != Round.State.CLOSED]
        if unclosed and not any(round_.is_published for round_ in unclosed):
            idle[unclosed[0]] = rounds
    if not idle:
        return {}
    playing = Entrant.objects.filter(division__in=[round_.division_id for round_ in idle], is_withdrawn=False)
    sizes = dict(playing.order_by().values_list("division").annotate(Count("pk")))
    ended = {}
    for round_, rounds in idle.items():
        only_bracket = all(later.traits.is_bracket for later in rounds[round_.number - 1 :])
        if only_bracket and has_matches_left(rounds) is False and not rest_play_on(rounds):
            ended[round_] = DECIDED
        elif sizes.get(round_.division_id, 0) < 2:
            ended[round_] = TOO_FEW
    # An event that has no players yet is waiting for them, not over.
    return {} if sum(round_.number == 1 for round_ in ended) == len(divisions) else ended


def short_of_a_final(divisions: Sequence[Sequence[Round]]) -> dict[Round, bool]:
    """The last round of each division that has played them all without deciding its bracket.

    Each comes with whether the final itself is decided, so that only third place is not.
    """
    played = (rounds for rounds in divisions if all(round_.state == Round.State.CLOSED for round_ in rounds))
    short = {rounds[-1]: knockout_of(rounds) for rounds in played if has_matches_left(rounds)}
    return {last: bool(knockout and knockout.is_decided) for last, knockout in short.items()}
