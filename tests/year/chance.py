"""Time and chance under the simulation's control, so that a seed plays the same year every time."""

import random
from datetime import UTC, datetime

NEW_YEAR = datetime(2025, 1, 6, 18, tzinfo=UTC)


class Chance:
    def __init__(self, monkeypatch):
        self.now, self.dice = NEW_YEAR, random.Random(0)
        chance = self

        class SimulatedTime(datetime):
            @classmethod
            def now(cls, tz=None):
                return chance.now.astimezone(tz)

        monkeypatch.setattr("django.utils.timezone.datetime", SimulatedTime)
        for source in ("os.urandom", "random._urandom"):  # Of UUIDs, and of `secrets`.
            monkeypatch.setattr(source, lambda size: chance.dice.randbytes(size))

    def begin_step(self, seed):
        """Each step has its own ids, which stay the same when earlier steps are left out."""
        self.dice.seed(seed)
