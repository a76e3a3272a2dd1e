"""What a player can see: whatever fits their screen and is not behind a wall."""

import math

from game.maps.layout import Point
from game.rules.level import Level
from game.rules.tuning import Tuning

MAX_LEAN_TILES = 2.0  # how far a camera may lean toward the pointer, on top of a weapon's sights


def in_sight(level: Level, eye: Point, position: Point) -> bool:
    """Say whether the middle or either shoulder of a body shows past the walls, at any distance."""
    arena, (x, y) = level.arena, position
    if eye == position or arena.is_clear(eye, position):
        return True
    scale = level.tuning.player.radius / math.dist(eye, position)
    side_x, side_y = (eye[1] - y) * scale, (x - eye[0]) * scale
    shoulders = (x + side_x, y + side_y), (x - side_x, y - side_y)
    # An extrapolated body can stick out through a thin wall. That part is not there.
    return any(arena.is_clear(eye, at) and arena.is_clear(position, at) for at in shoulders)


def screen_reach(tuning: Tuning, sights_tiles: float) -> Point:
    """How far to the side, and how far up or down, a screen can show from its player."""
    slide = sights_tiles + MAX_LEAN_TILES
    return tuning.player.view_width / 2 + slide, tuning.player.view_height / 2 + slide
