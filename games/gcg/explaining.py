"""Notes that tell a person where the lines written for other programs differ from the game that was played."""

from collections.abc import Sequence

from games.gcg.records import GcgEvent
from games.gcg.steps import GcgStep, SteppedReplay
from games.rules.turns import TurnKind

LEFT_OUT = {
    TurnKind.PLAY: "{name} played {where} {what}.",
    TurnKind.WITHDRAWN: "That play was challenged off.",
    TurnKind.PASS: "{name} passed.",
    TurnKind.EXCHANGE: "{name} exchanged.",
    TurnKind.STOOD: "{name} scored {score:+} for a challenge.",
    TurnKind.OUT: "{name} scored {score:+} for going out {what}.",
    TurnKind.RACK: "{name} scored {score:+} for the tiles left {what}.",
    TurnKind.TIME: "{name} scored {score:+} on time or by a penalty.",
}
MISADDED = "This play was scored as {score}."


def difference(step: GcgStep, real: GcgEvent, written: Sequence[GcgStep]) -> str:
    """Return the sentence for one step of the record, or nothing if it is written as it was."""
    if step.kind is TurnKind.TIME:
        is_told = any(line.kind is TurnKind.TIME and line.event.seat == real.seat for line in written)
        return "" if is_told else LEFT_OUT[step.kind]
    is_written = any(
        (line.source, line.kind, line.event.seat) == (step.source, step.kind, real.seat) for line in written
    )
    if not is_written:
        return LEFT_OUT[step.kind]
    return MISADDED if step.kind is TurnKind.PLAY and real.score != step.event.score else ""


def explanations(played: SteppedReplay, written: Sequence[GcgStep]) -> dict[int, list[str]]:
    """The sentences that follow each written line, by its number."""
    record = played.record
    names = [player.name or player.nickname for player in record.players]
    numbers = {line.source: number for number, line in enumerate(written, 1)}
    told: dict[int, list[str]] = {}
    number = 1
    for step in played.steps:
        number = numbers.get(step.source, number)
        real = step.event if step.source is None else record.events[step.source]
        if sentence := difference(step, real, written):
            told.setdefault(number, []).append(sentence.format(name=names[real.seat], **real._asdict()))
    written_totals = [sum(line.event.score for line in written if line.event.seat == seat) for seat in (0, 1)]
    if written_totals != played.final_totals:
        scores = ", ".join(f"{name} {total}" for name, total in zip(names, played.final_totals, strict=True))
        label = "Final score" if played.is_finished else "Score"
        told.setdefault(max(len(written), 1), []).append(f"{label} on the sheet: {scores}.")
    return told
