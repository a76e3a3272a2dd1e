"""A map as plain data: what the loader makes, and what the server sends to each client.

The unit is one tile, from the map's top left corner. x runs right and y down.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from game.maps.decor import Decor

Point = tuple[float, float]

MAX_MAP_TILES = 512  # along either side
MAX_WALLS = 8192
MAX_WALL_CORNERS = 64
MAX_SPOTS = 512  # spawns, and again pickups and dummies
MAX_OBJECTS = 4096  # for modes and mods
MAX_NAME_LENGTH = 64
# Walls are loaded this many at a time. More would load a map sooner, but in longer frames.
WALLS_A_STEP = 160

HEALTH = "health"
FLAG, HILL, SPAWN = "flag", "hill", "spawn"  # the kinds of `MapObject` that the modes read
TEAMS = ("red", "blue")


class MapError(ValueError):
    """A map that cannot be played. The text names the cause and, where it can, what to do."""


class Material(IntEnum):
    """What a shot struck. It picks the impact's effect and sound. No wall is made of flesh."""

    CONCRETE = 0
    METAL = 1
    WOOD = 2
    GLASS = 3
    FLESH = 4


class Wall(NamedTuple):
    """A solid, convex polygon."""

    corners: tuple[Point, ...]
    material: Material = Material.CONCRETE

    @classmethod
    def box(
        cls, x: float, y: float, width: float, height: float, material: Material = Material.CONCRETE
    ) -> "Wall":
        right, bottom = x + width, y + height
        return cls(((x, y), (right, y), (right, bottom), (x, bottom)), material)


class PickupSpot(NamedTuple):
    """Where a pickup lies. `kind` is `HEALTH` or a weapon's name."""

    kind: str
    x: float
    y: float


class MapObject(NamedTuple):
    """Something that a map places for a game mode or a mod. Only the server has these.

    A `FLAG` or a `SPAWN` always has the property "team", which is one of `TEAMS`. A map has one
    flag for each team, or none.
    """

    kind: str  # its class in Tiled, in lower case
    name: str
    x: float  # of its centre
    y: float
    corners: tuple[Point, ...] = ()  # its outline, which may be concave; empty for a point
    properties: Mapping[str, str | int | float | bool] = {}  # by lower-case name

    def __hash__(self) -> int:
        """Leave the properties out, as a dict has no hash. Caches use layouts as keys."""
        return hash(self[:-1])


class Layout(NamedTuple):
    """Everything a map says. Its edge is solid without being listed among the walls."""

    name: str
    width: int
    height: int
    walls: tuple[Wall, ...]
    spawns: tuple[Point, ...]
    pickups: tuple[PickupSpot, ...] = ()
    dummies: tuple[Point, ...] = ()
    objects: tuple[MapObject, ...] = ()
    decor: Decor = Decor()
    art: str = ""  # its own pictures, as `art.py` packs them. They reach a client after the rest.
