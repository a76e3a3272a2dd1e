"""Loads a Tiled map as a `Layout`, or says why it cannot be played.

Whatever the file holds, the outcome is a layout within the limits of `layout.py`, or a
`MapError` that names the file and the layer or object at fault.
"""

import math
import os
from collections.abc import Collection
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from game.maps import shapes
from game.maps.arena import Arena
from game.maps.fields import Fields, quoted
from game.maps.files import read_document
from game.maps.head_count import head_count
from game.maps.layers import Contents, Spot
from game.maps.layout import (
    HEALTH,
    MAX_MAP_TILES,
    MAX_NAME_LENGTH,
    Layout,
    MapError,
    PickupSpot,
    Point,
    Wall,
)

DEFAULT_MAP = "foundry"
STARTER_MAP = "starter"

_TOUCHING = 0.001  # tiles; a spot on the seam between two walls is inside neither


class MapInfo(NamedTuple):
    """A map, and what only the server needs to know about it."""

    layout: Layout
    fewest_players: int
    most_players: int


def shipped_maps() -> list[str]:
    """The names of the maps that come with the game."""
    files = (resources.files("assets") / "maps").iterdir()
    return sorted(file.name.removesuffix(".tmx") for file in files if file.name.endswith(".tmx"))


def rotation_maps() -> list[str]:
    """The shipped maps that a server plays unless it is told otherwise."""
    return [name for name in shipped_maps() if name != STARTER_MAP]


def load_map(name_or_path: str, *, weapons: Collection[str] | None = None) -> Layout:
    """Load a shipped map by its name, or a file by its path. `weapons` are the names allowed."""
    return load_map_info(name_or_path, weapons=weapons).layout


def load_map_info(name_or_path: str, *, weapons: Collection[str] | None = None) -> MapInfo:
    """Load a map as `load_map` does, along with the head count that it suits."""
    if name_or_path.lower() in shipped_maps():
        shipped = resources.files("assets") / "maps" / f"{name_or_path.lower()}.tmx"
        with resources.as_file(shipped) as path:
            return _load_file(path, weapons)
    # Unlike Path.exists, this does not raise for a name that no file could have.
    if not os.path.exists(name_or_path):  # noqa: PTH110
        raise MapError(
            f"there is no map {name_or_path!r}; give the path of a .tmx or .tmj file, "
            f"or one of: {', '.join(shipped_maps())}"
        )
    return _load_file(Path(name_or_path), weapons)


def _load_file(path: Path, weapons: Collection[str] | None) -> MapInfo:
    document = read_document(path, "map", where=_printable(str(path)))
    _check_supported(document)
    contents = Contents(document, path.parent)
    origin, width, height = _extent(document, contents)
    layout = Layout(
        name=_map_name(path),
        width=width,
        height=height,
        walls=_walls_on_map(contents.walls, origin, width, height),
        spawns=tuple(_shift(spot.position, origin) for spot in contents.spawns),
        pickups=tuple(PickupSpot(s.kind, *_shift(s.position, origin)) for s in contents.pickups),
        dummies=tuple(_shift(spot.position, origin) for spot in contents.dummies),
    )
    if not layout.spawns:
        raise document.error(
            "the map has no spawn; on an object layer, add a point and set its class "
            "(its type, before Tiled 1.9) to 'spawn'"
        )
    arena = Arena(layout)
    for spot in contents.spawns + contents.pickups + contents.dummies:
        _check_spot(spot, _shift(spot.position, origin), arena)
    for spot in contents.pickups:
        if weapons is not None and spot.kind not in (HEALTH, *weapons):
            raise spot.source.error(f"the weapon {quoted(spot.kind)} is unknown")
    return MapInfo(layout, *head_count(document, layout))


def _check_supported(document: Fields) -> None:
    if "orientation" not in document:
        raise document.error("this is not a Tiled map; give a .tmx or .tmj file")
    if (orientation := document.word("orientation")) != "orthogonal":
        raise document.error(
            f"{quoted(orientation)} maps are not supported; "
            "set Orientation to Orthogonal in the map's properties"
        )


def _extent(document: Fields, contents: Contents) -> tuple[Point, int, int]:
    """The map's top left corner in Tiled's coordinates, and its width and height."""
    corners = contents.painted_corners + [c for wall in contents.walls for c in wall.corners]
    # An infinite map still states a size, but one that has nothing to do with what is drawn.
    if document.flag("infinite") and corners:
        xs, ys = zip(*corners, strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        width, height = math.ceil(max(xs)) - left, math.ceil(max(ys)) - top
    else:
        left, top, width, height = 0, 0, document.positive("width"), document.positive("height")
    if max(width, height) > MAX_MAP_TILES:
        raise document.error(
            f"the map is {width} by {height} tiles; make each side at most {MAX_MAP_TILES}"
        )
    return (left, top), width, height


def _walls_on_map(walls: list[Wall], origin: Point, width: int, height: int) -> tuple[Wall, ...]:
    """Trim the walls to the map. Beyond its edge everything is solid anyway."""
    kept = []
    for wall in walls:
        corners = shapes.clip([_shift(corner, origin) for corner in wall.corners], width, height)
        if len(corners) >= 3:
            kept.append(Wall(tuple(corners), wall.material))
    return tuple(kept)


def _check_spot(spot: Spot, position: Point, arena: Arena) -> None:
    x, y = position
    width, height = arena.layout.width, arena.layout.height
    what = f"this {spot.kind} at tile ({x:g}, {y:g})"
    if not (0 < x < width and 0 < y < height):
        raise spot.source.error(
            f"{what} is off the map, which is {width} by {height} tiles; move it, or extend the map"
        )
    if arena.nearest_wall(position, _TOUCHING) is not None:
        raise spot.source.error(f"{what} is inside a wall; move it onto open floor")


def _shift(point: Point, origin: Point) -> Point:
    return (float(point[0] - origin[0]), float(point[1] - origin[1]))


def _map_name(path: Path) -> str:
    """The file's name, cut to fit the limit whether that is counted in letters or in bytes."""
    return _printable(path.stem).encode()[:MAX_NAME_LENGTH].decode(errors="ignore")


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
