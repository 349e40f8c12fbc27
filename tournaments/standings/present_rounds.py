"""Which of a division's rounds the hall is at."""

from collections.abc import Sequence

from tournaments.models import Round


def present_rounds(rounds: Sequence[Round]) -> list[Round]:
    """Of one division's rounds, those that are published and wait for results, or else the latest."""
    published = [round_ for round_ in rounds if round_.is_published]
    return [round_ for round_ in published if round_.state != Round.State.CLOSED] or published[-1:]


def is_overtaken(round_: Round, rounds: Sequence[Round]) -> bool:
    """Whether play has moved on, while this round still waits for a slow game or a result that was taken back."""
    begun = (Round.State.PLAYING, Round.State.CLOSED)
    return round_.is_in_play and any(later.state in begun for later in rounds[round_.number :])


def current_rounds(rounds: Sequence[Round]) -> list[Round]:
    """Of one division's rounds, those that the whole field is at."""
    current = [round_ for round_ in present_rounds(rounds) if not is_overtaken(round_, rounds)]
    return current or [round_ for round_ in rounds if round_.is_published][-1:]


def is_ahead(round_: Round, rounds: Sequence[Round]) -> bool:
    """Whether it was published early, and has not been started while one before it is still being played."""
    earlier = rounds[: round_.number - 1]
    is_waiting = any(before.is_in_play and not is_overtaken(before, rounds) for before in earlier)
    return round_.state == Round.State.PUBLISHED and is_waiting
