"""How a sound reaches the listener's two ears from somewhere in the arena."""

import math
from typing import NamedTuple

from game.client.scene import Scene
from game.maps.layout import Point

_HALF_VOLUME_TILES = 9.0
_SILENT_TILES = 40.0
_DULL_TILES = 30.0  # air takes the treble first
_MAX_PAN = 0.8  # the far ear always hears a little
_HALF_PAN_TILES = 3.0  # to the side. What is nearer than that is nearly on top of you
_THROUGH_A_WALL = 0.7
_WALL_MARGIN_TILES = 0.3  # a sound on a wall's face is not behind that wall


class Heard(NamedTuple):
    name: str
    left: float = 1.0
    right: float = 1.0
    is_own: bool = True  # the listener's own doing, or a message to them
    dullness: float = 0.0  # from 0 to 1
    held_by: int | None = None  # a player whose charging it is: it stops when they do
    projectile: int | None = None  # one that is passing: it is heard once, over many frames


def placed(scene: Scene, name: str, source: Point) -> Heard:
    listener = scene.seen.pawn.position
    distance, dx = math.dist(listener, source), source[0] - listener[0]
    volume = max(0.0, 1 - (distance / _SILENT_TILES) ** 2) / (1 + distance / _HALF_VOLUME_TILES)
    side = dx / math.hypot(distance, _HALF_PAN_TILES * math.sqrt(3))
    wall = scene.level.arena.cast_ray(listener, source) if volume and distance else None
    if wall and (1 - wall.fraction) * distance > _WALL_MARGIN_TILES:
        return panned(name, volume * _THROUGH_A_WALL, side, dullness=1)
    return panned(name, volume, side, dullness=min(1.0, distance / _DULL_TILES))


def panned(name: str, volume: float, side: float, dullness: float = 0) -> Heard:
    """`side` is from -1, hard left, to 1."""
    pan = _MAX_PAN * side
    return Heard(name, volume * min(1.0, 1 - pan), volume * min(1.0, 1 + pan), False, dullness)
