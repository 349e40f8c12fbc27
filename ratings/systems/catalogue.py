"""The systems on offer."""

from ratings.systems.absp import Absp
from ratings.systems.coco import Coco
from ratings.systems.glicko2 import Glicko2
from ratings.systems.interface import State, System
from ratings.systems.naspa import Naspa
from ratings.systems.tilehall import Tilehall
from ratings.systems.woogles import Woogles

DEFAULT = Tilehall.name
SYSTEMS: dict[str, System] = {
    system.name: system for system in (Tilehall(), Naspa(), Coco(), Glicko2(), Woogles(), Absp())
}
PER_ABSP_POINT = 10


def converted(rating: float, source: str, target: str) -> int:
    """A rating given under one system, on another's scale. Only the ABSP's differs, and the match is rough."""
    old, new = (PER_ABSP_POINT if name == Absp.name else 1 for name in (source, target))
    return max(round(SYSTEMS[target].start + (rating - SYSTEMS[source].start) * old / new), 1)


def seed_state(rating: float, source: str, target: str) -> State:
    return SYSTEMS[target].seeded(converted(rating, source, target))
