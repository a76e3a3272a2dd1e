"""Checks each spawn, pickup and dummy against the finished arena, naming the object at fault."""

from collections.abc import Collection

from game.maps.arena import Arena
from game.maps.layout import HEALTH, Point
from game.maps.tiled.fields import quoted
from game.maps.tiled.layers import Spot
from game.maps.tiled.project import enum_advice
from game.util.suggestions import did_you_mean

_TOUCHING = 0.001  # tiles; a spot on the seam between two walls is inside neither
_MAX_PUSHES = 4  # as many as the rules give a player who spawns beside walls


def check_on_floor(spot: Spot, arena: Arena) -> None:
    x, y = spot.position
    width, height = arena.layout.width, arena.layout.height
    if not (0 < x < width and 0 < y < height):
        raise spot.source.error(
            f"{_this(spot)} is off the map, which is {width} by {height} tiles; "
            "move it, or extend the map"
        )
    if arena.nearest_wall(spot.position, _TOUCHING) is not None:
        raise spot.source.error(f"{_this(spot)} is inside a wall; move it onto open floor")


def check_room(spawn: Spot, arena: Arena, body_radius: float) -> None:
    if not _has_room(spawn.position, arena, body_radius):
        raise spawn.source.error(
            f"{_this(spawn)} has no room for a player, who is {2 * body_radius:g} tiles wide; "
            "move it, or move the walls apart"
        )


def check_weapon(pickup: Spot, weapons: Collection[str]) -> None:
    if pickup.kind != HEALTH and pickup.kind not in weapons:
        raise pickup.source.error(
            f"the weapon {quoted(pickup.kind)} is unknown.{did_you_mean(pickup.kind, weapons)} "
            f"Set its property 'weapon' to one of: {', '.join(weapons)}{enum_advice(pickup.kind)}"
        )


def _has_room(point: Point, arena: Arena, radius: float) -> bool:
    """A spawn close to a wall is fine, if a body can be pushed clear from there."""
    x, y = point
    for _ in range(_MAX_PUSHES + 1):
        wall = arena.nearest_wall((x, y), radius - _TOUCHING)
        if wall is None:
            return True
        x += wall.normal[0] * (radius - wall.distance)
        y += wall.normal[1] * (radius - wall.distance)
    return False


def _this(spot: Spot) -> str:
    return "this {} at tile ({:g}, {:g})".format(spot.kind, *spot.position)
