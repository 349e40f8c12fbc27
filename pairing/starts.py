import random

from pairing.field import Contestant


def starter_first(one: Contestant, other: Contestant, seed: int) -> tuple[int, int]:
    """Fewer firsts starts; then more seconds; then a seeded coin."""
    coin = random.Random(f"{seed}:{len(one.opponents)}:{min(one.id, other.id)}").random() < 0.5
    first, second = sorted(
        (one, other), key=lambda player: (player.firsts, -player.seconds, player.id if coin else -player.id)
    )
    return first.id, second.id
