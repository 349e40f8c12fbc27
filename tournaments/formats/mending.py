"""Files that disagree with themselves about who played, and dummy players that stand in for byes."""

import re

from text.translation import gettext_noop as _
from tournaments.formats.events import FileDivision, FileRound, Reading, half_wins_for
from tournaments.formats.remarks import Remark

DUMMY = re.compile(r"(?:(?:[a-z]|z+|the|mr|\d+)[\W_]*)?(?:(?:bye|dummy)[\W_]*){1,2}(?:[a-z]|z+|player|\d+)?\W*", re.I)
ROUNDS_AHEAD = 3


class Mender:
    """Goes round by round, as a row that skips a round puts all its later games out of step."""

    def __init__(self, division: FileDivision, reading: Reading) -> None:
        self.people, self.reading, self.rounds = dict(enumerate(division.people, 1)), reading, division.rounds

    def opponent(self, number: int, round_: int) -> int:
        entry = self.people[number].entries.get(round_) if number in self.people else None
        return entry.opponent if entry else 0

    def agrees(self, number: int, round_: int) -> bool:
        other = self.opponent(number, round_)
        return not other or self.opponent(other, round_) == number

    def at_odds(self, round_: int) -> list[int]:
        return [number for number in self.people if not self.agrees(number, round_)]

    def skips(self, number: int, round_: int) -> bool:
        """The row is short, and its next games do not fit either."""
        entries = self.people[number].entries
        ahead = [
            self.agrees(number, later) for later in range(round_ + 1, round_ + 1 + ROUNDS_AHEAD) if later in entries
        ]
        return max(entries) < self.rounds and 2 * sum(ahead) <= len(ahead)

    def remark(self, template: str, number: int, round_: int, other: int = 0) -> Remark:
        name = self.people[other].name if other in self.people else f"#{other}"
        return Remark(
            template, {"name": self.people[number].name, "other": name, "round": round_}, self.people[number].line
        )

    def mend(self, round_: int) -> None:
        odd, repairs = self.at_odds(round_), self.reading.repairs
        for number in odd:
            fault = _("%(name)s meets %(other)s in round %(round)d, but the other row does not agree")
            self.reading.faults.append(self.remark(fault, number, round_, self.opponent(number, round_)))
        skipping = {number for number in odd if self.skips(number, round_)}
        claimed = {self.opponent(number, round_) for number in odd if number not in skipping}
        for number in sorted(skipping - claimed):
            person = self.people[number]
            person.entries = {number + (number >= round_): entry for number, entry in person.entries.items()}
            repairs.append(self.remark(_("%(name)s did not play round %(round)d; later games move on"), number, round_))
        odd = self.at_odds(round_)
        for number in odd:
            claimants = [other for other in odd if self.opponent(other, round_) == number]
            if len(claimants) == 1 and self.opponent(number, round_) not in odd:
                entries = self.people[number].entries
                entries[round_] = entries[round_]._replace(opponent=claimants[0])
                repairs.append(
                    self.remark(_("%(name)s met %(other)s in round %(round)d"), number, round_, claimants[0])
                )
        for number in self.at_odds(round_):
            del self.people[number].entries[round_]
            repairs.append(self.remark(_("leave out the game of %(name)s in round %(round)d"), number, round_))


def mend(division: FileDivision, reading: Reading) -> None:
    mender = Mender(division, reading)
    for round_ in range(1, mender.rounds + 1):
        mender.mend(round_)


def dummies_in(division: FileDivision) -> set[int]:
    return {number for number, person in enumerate(division.people, 1) if DUMMY.fullmatch(person.name)}


def replace_dummies(division: FileDivision) -> None:
    """A game against a dummy becomes a bye with the same win and spread."""
    dummies = dummies_in(division)
    kept = [number for number in range(1, len(division.people) + 1) if number not in dummies]
    renumbered = {0: 0} | {old: new for new, old in enumerate(kept, 1)}
    for person in (division.people[number - 1] for number in kept):
        for round_, entry in list(person.entries.items()):
            if entry.opponent not in dummies:
                person.entries[round_] = entry._replace(opponent=renumbered[entry.opponent])
            elif entry.score is None:
                person.entries[round_] = FileRound.bye(50)
            else:
                margin = entry.score - (division.people[entry.opponent - 1].entries[round_].score or 0)
                person.entries[round_] = FileRound(0, margin, half_wins=half_wins_for(margin))
    division.people = [division.people[number - 1] for number in kept]
