"""What stays fixed while a map is played. Server and clients each hold an equal copy."""

from typing import NamedTuple

from game.maps.arena import Arena
from game.maps.layout import HEALTH, Layout, MapError
from game.rules.tuning import Tuning


class Level(NamedTuple):
    arena: Arena
    tuning: Tuning


def make_level(layout: Layout, tuning: Tuning) -> Level:
    """Put a map and a tuning together, or raise `MapError` if the map needs another weapon."""
    for spot in layout.pickups:
        if spot.kind != HEALTH and tuning.slot_of(spot.kind) is None:
            known = ", ".join(weapon.name for weapon in tuning.weapons)
            raise MapError(
                f"{layout.name}: the pickup at ({spot.x:g}, {spot.y:g}) holds an unknown weapon, "
                f"{spot.kind!r}. Use one of: {known}."
            )
    return Level(Arena(layout), tuning)
