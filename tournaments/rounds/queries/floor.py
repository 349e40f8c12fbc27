"""An event's rounds and tables, each read once however many parts of a page need them."""

from collections.abc import Sequence
from functools import cached_property

from django.db.models import Q, QuerySet

from tournaments.models import Division, Entrant, Pairing, Round, Tournament
from tournaments.models.entrants import Marks
from tournaments.namesakes import Named, give_marks, marks_of
from tournaments.rounds.queries.sheets import (
    RoundSheet,
    SameRound,
    Table,
    by_round,
    current_rounds,
    is_ahead,
    is_behind,
    present_rounds,
    round_sheet,
    rounds_by_division,
    tables_of,
)


class Floor:
    """It remembers what it has read, so make a new one after any change."""

    def __init__(self, tournament: Tournament, only: Division | None = None) -> None:
        """`only` keeps to one division, as a player's own page does."""
        self.tournament, self.only = tournament, only
        self.sheets: dict[Round, RoundSheet] = {}

    @cached_property
    def by_division(self) -> dict[Division, list[Round]]:
        return rounds_by_division([self.only] if self.only else self.tournament.divisions.all())

    @property
    def divisions(self) -> list[list[Round]]:
        return list(filter(None, self.by_division.values()))

    @property
    def rounds(self) -> list[Round]:
        return [round_ for rounds in self.divisions for round_ in rounds]

    @property
    def published_numbers(self) -> list[int]:
        return sorted({round_.number for round_ in self.rounds if round_.is_published})

    @cached_property
    def unsettled(self) -> list[tuple[int, int, bool]]:
        """For each game with an open claim or a provisional result: its id, its round's id, and `is_provisional`."""
        pairings = Pairing.objects.filter(round__division__in=list(self.by_division)).order_by()
        found = pairings.filter(Q(game__is_provisional=True) | Q(game__claims__is_open=True))
        return list(found.values_list("game_id", "round_id", "game__is_provisional"))

    @property
    def provisional_rounds(self) -> set[int]:
        """The ids of the rounds that have a provisional result."""
        return {round_id for _game, round_id, is_provisional in self.unsettled if is_provisional}

    @cached_property
    def everyone(self) -> list[Named]:
        return Named.among(Entrant.objects.filter(division__tournament=self.tournament))

    @cached_property
    def marks(self) -> dict[int, Marks]:
        return marks_of(self.everyone)

    def tables(self, pairings: QuerySet[Pairing]) -> list[Table]:
        """Some tables of any rounds, with namesakes told apart."""
        tables = tables_of(pairings.select_related("round").defer("round__paired_from"))
        give_marks((side.entrant for table in tables for side in table.sides), self.marks)
        return tables

    def sheet(self, round_: Round) -> RoundSheet:
        if round_ not in self.sheets:
            self.sheets[round_] = round_sheet(round_)
            give_marks(self.sheets[round_].entrants, self.marks)
            self.sheets[round_].is_ahead = is_ahead(round_, self.by_division[round_.division])
        return self.sheets[round_]

    def is_behind(self, round_: Round) -> bool:
        """Whether the hall has finished with a round, although some of its results are awaited."""
        rounds = self.by_division[round_.division]
        if self.tournament.is_league or not round_.is_in_play:
            return False
        if is_behind(round_, rounds):
            return True
        is_next_published = any(later.is_published for later in rounds[round_.number :])
        return is_next_published and all(table.was_taken_back for table in self.sheet(round_).missing)

    def present_sheets_of(self, rounds: list[Round]) -> list[RoundSheet]:
        """One division's current rounds, and then the awaited tables of any round that is behind."""
        behind = [round_ for round_ in rounds if self.is_behind(round_)]
        current = [round_ for round_ in present_rounds(rounds) if round_ not in behind] or current_rounds(rounds)
        late = [RoundSheet(round_, self.sheet(round_).awaited, [], is_behind=True) for round_ in behind]
        return [*map(self.sheet, current), *late]

    def present_sheets(self) -> list[RoundSheet]:
        return [sheet for rounds in self.divisions for sheet in self.present_sheets_of(rounds)]

    def published_sheets(self, number: int | None = None) -> list[RoundSheet]:
        """That round in each division, or each one's latest."""
        published = [[round_ for round_ in rounds if round_.is_published] for rounds in self.divisions]
        chosen = slice(number - 1, number) if number else slice(-1, None)
        return [self.sheet(round_) for rounds in published for round_ in rounds[chosen]]

    def awaited_sheets(self) -> list[RoundSheet]:
        """The tables whose final score is due, by round. Those of a round that is only published ahead are not yet."""
        return [
            RoundSheet(round_, self.sheet(round_).awaited, [])
            for rounds in self.divisions
            for round_ in rounds
            if round_.pk in self.provisional_rounds or (round_.is_in_play and not is_ahead(round_, rounds))
        ]

    def by_round(self, sheets: Sequence[RoundSheet]) -> list[SameRound]:
        return by_round(sheets, len(self.by_division))
