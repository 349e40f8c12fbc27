"""An event's rounds and tables, each read once however many parts of a page need them."""

from functools import cached_property

from tournaments.models import Pairing, Round, Tournament
from tournaments.rounds.queries.sheets import RoundSheet, is_ahead, round_sheet, rounds_of


class Floor:
    """It remembers what it has read, so make a new one after any change."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.sheets: dict[Round, RoundSheet] = {}

    @cached_property
    def divisions(self) -> list[list[Round]]:
        return rounds_of(self.tournament)

    @property
    def rounds(self) -> list[Round]:
        return [round_ for rounds in self.divisions for round_ in rounds]

    @cached_property
    def provisional(self) -> dict[int, int]:
        """The id of each game whose result is provisional, and of its round."""
        pairings = Pairing.objects.filter(round__division__tournament=self.tournament, game__is_provisional=True)
        return dict(pairings.order_by().values_list("game_id", "round_id"))

    def sheet(self, round_: Round) -> RoundSheet:
        if round_ not in self.sheets:
            self.sheets[round_] = round_sheet(round_)
        return self.sheets[round_]

    def awaited_sheets(self) -> list[RoundSheet]:
        """The tables whose final score is due, by round. Those of a round that is only published ahead are not yet."""
        return [
            RoundSheet(round_, self.sheet(round_).awaited, [])
            for rounds in self.divisions
            for round_ in rounds
            if round_.pk in self.provisional.values() or (round_.is_in_play and not is_ahead(round_, rounds))
        ]
