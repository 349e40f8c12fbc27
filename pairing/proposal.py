"""The plan that is proposed for a field and a number of rounds."""

from typing import NamedTuple

from pairing.schedules import QUAD_ROUNDS

SMALL_FIELD, SHORT_EVENT, LONG_EVENT = 8, 5, 14
CONTROL_ROUNDS = 4


class ProposedRound(NamedTuple):
    method: str
    repeat_limit: int | None = None
    control_loss: bool = False


def propose(size: int, rounds: int, *, keeps_apart: bool = False) -> list[ProposedRound]:
    size = max(size, 2)
    cycle, swiss = size - 1 + size % 2, ProposedRound("swiss", repeat_limit=0)
    if keeps_apart and (rounds >= cycle or size < SMALL_FIELD):  # A round robin would make them meet.
        return [ProposedRound("swiss")] * (rounds - 1) + [ProposedRound("koth")]
    if rounds >= cycle:
        return [ProposedRound("round_robin")] * (rounds - rounds % cycle) + [ProposedRound("contender")] * (
            rounds % cycle
        )
    if size < SMALL_FIELD:
        return [ProposedRound("round_robin")] * (rounds - 1) + [ProposedRound("koth")]
    if rounds <= SHORT_EVENT:
        return [swiss] * (rounds - 1) + [ProposedRound("koth")]
    opening = [ProposedRound("fontes", repeat_limit=0)] * QUAD_ROUNDS
    if rounds < LONG_EVENT:
        return opening + [swiss] * (rounds - QUAD_ROUNDS - 2) + [ProposedRound("contender")] * 2
    closing = [
        ProposedRound("contender", control_loss=left <= CONTROL_ROUNDS) for left in range(rounds - rounds // 2, 0, -1)
    ]
    return opening + [swiss] * (rounds // 2 - QUAD_ROUNDS) + closing
