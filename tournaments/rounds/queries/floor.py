"""An event's rounds and tables as the hall sees them."""

from collections.abc import Sequence
from functools import cached_property

from django.db.models import Exists, OuterRef, Q

from games.models import Claim
from tournaments.models import Entrant, Round, Trait, Unplayed
from tournaments.planning.queries.brackets import knockout_of
from tournaments.rounds.queries.sheets import RoundSheet, SameRound, Table, by_round, table_from
from tournaments.snapshot import KindOfRow, Paired, Snapshot, paired_rows
from tournaments.standings.present_rounds import current_rounds, is_ahead, is_overtaken, present_rounds
from tournaments.standings.scorecards import cards_of

UNSETTLED = KindOfRow(
    lambda: paired_rows().filter(
        Q(game__is_provisional=True)
        | Q(game__is_recount_open=True)
        | Exists(Claim.objects.filter(game=OuterRef("game"), is_open=True))
    ),
    "round__division",
)


class Floor(Snapshot):
    @cached_property
    def sheets(self) -> dict[Round, RoundSheet]:
        return {}

    @property
    def rounds(self) -> list[Round]:
        return [round_ for rounds in self.plans for round_ in rounds]

    @property
    def published_numbers(self) -> list[int]:
        return sorted({round_.number for round_ in self.rounds if round_.is_published})

    @cached_property
    def unsettled(self) -> list[Paired]:
        """The games that have an open claim, a provisional result or an open recount. Mostly there are none."""
        return [game for game in map(Paired._make, self.read(UNSETTLED)) if not game.is_forfeited]

    @property
    def provisional_rounds(self) -> set[int]:
        """The ids of the rounds that have a provisional result."""
        return {game.round_id for game in self.unsettled if game.is_provisional}

    def tables(self, games: Sequence[Paired]) -> list[Table]:
        """Some games of any rounds, by round and then by table."""
        entrants = self.entrants_among([pk for game in games for pk in (game.first_id, game.second_id)])
        tables = [
            table_from(game, self.round_by_id[game.round_id], entrants[game.first_id], entrants[game.second_id])
            for game in games
            if game.round_id in self.round_by_id and {game.first_id, game.second_id} <= entrants.keys()
        ]
        return sorted(tables, key=lambda table: (table.pairing.round.number, table.pairing.table))

    def sheet(self, round_: Round) -> RoundSheet:
        if round_ not in self.sheets:
            field = self.entrants_by_division[round_.division_id]
            sheet = self.sheets[round_] = RoundSheet(
                round_, self.tables(self.games_in(round_)), self.outcomes_in(round_)
            )
            sheet.is_ahead = is_ahead(round_, self.rounds_by_division[round_.division_id])
            if round_.is_in_play:
                sheet.idle = self.idle_among(field, sheet)
        return self.sheets[round_]

    def outcomes_in(self, round_: Round, of: Entrant | None = None) -> list[Unplayed]:
        outcomes = [outcome for outcome in self.unplayed[round_.pk] if of is None or outcome.entrant_id == of.pk]
        entrants = self.entrants_among([outcome.entrant_id for outcome in outcomes])
        outcomes = [outcome for outcome in outcomes if outcome.entrant_id in entrants]
        for outcome in outcomes:
            outcome.round, outcome.entrant = round_, entrants[outcome.entrant_id]
        return outcomes

    def idle_among(self, field: list[Entrant], sheet: RoundSheet) -> list[Entrant]:
        """Those who are out of a bracket are left off, since they wait for nothing."""
        placed = {entrant.pk for entrant in sheet.entrants}
        idle = [entrant for entrant in field if not entrant.is_withdrawn and entrant.pk not in placed]
        if idle and sheet.round.traits.is_bracket:
            division = sheet.round.division
            knockout = knockout_of(self.rounds_by_division[division.pk], cards_of(self, division))
            return [entrant for entrant in idle if not knockout or entrant.pk not in knockout.out]
        return idle

    def is_behind(self, round_: Round) -> bool:
        """Whether the hall has finished with a round, although some of its results are awaited."""
        rounds = self.rounds_by_division[round_.division_id]
        if Trait.FIXTURES in self.tournament.traits or not round_.is_in_play:
            return False
        if is_overtaken(round_, rounds):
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
        return [sheet for rounds in self.plans for sheet in self.present_sheets_of(rounds)]

    def published_sheets(self, number: int | None = None) -> list[RoundSheet]:
        """That round in each division, or each one's latest."""
        published = [[round_ for round_ in rounds if round_.is_published] for rounds in self.plans]
        chosen = slice(number - 1, number) if number else slice(-1, None)
        return [self.sheet(round_) for rounds in published for round_ in rounds[chosen]]

    def awaited_sheets(self) -> list[RoundSheet]:
        """The tables whose final score is due, by round. Those of a round that is only published ahead are not yet."""
        return [
            RoundSheet(round_, self.sheet(round_).awaited, [])
            for rounds in self.plans
            for round_ in rounds
            if round_.pk in self.provisional_rounds or (round_.is_in_play and not is_ahead(round_, rounds))
        ]

    def by_round(self, sheets: Sequence[RoundSheet]) -> list[SameRound]:
        return by_round(sheets, len(self.divisions))
