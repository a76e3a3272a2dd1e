"""Reads a map's `Decor`: its own properties, its walls' styles, and floors, props and lights.

A map needs none of it to be played, so whatever cannot be used is left out with a warning.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TypeVar

from game.maps import decor
from game.maps.arena import Arena
from game.maps.decor import Color, Decor, Finish, Light, Patch, Prop, StyledWalls
from game.maps.layout import MapError, Point, Wall
from game.maps.tiled import objects, shapes
from game.maps.tiled.budget import POINTS, Budget, LimitError, errors_as_warnings
from game.maps.tiled.fields import Fields, folded, quoted
from game.maps.tiled.map_file import MapFile
from game.maps.tiled.objects import Frame
from game.maps.tiled.project import Properties
from game.maps.tiled.templates import TiledObject
from game.util.suggestions import did_you_mean
from game.util.validation import DataError, build, unbuild

Record = TypeVar("Record", Patch, Prop, Light)

_POINT_PROP_TILES = 2.0
_DIGITS = 3  # A thousandth of a tile is less than a pixel, and short numbers are quick to send.
# A tall prop must be over a wall this far from its centre, as a share of its width and height.
_SUPPORT_SHARE = 0.3
_NEAR_WALL_TILES = 0.1


class DecorReader:
    """Reads one arena's `Decor`. `corner` is its top left corner, in tiles from Tiled's origin."""

    def __init__(self, arena: Arena, corner: Point) -> None:
        self.warnings: list[str] = []
        self._arena, self._corner = arena, corner
        self._budget = Budget()  # its own, as decoration must not push a map over a limit
        self._patches: list[Patch] = []
        self._props: list[Prop] = []
        self._lights: list[Light] = []

    def read(self, map_files: Sequence[MapFile], indexes: Mapping[Wall, int]) -> Decor:
        """`indexes` maps each styled wall, as its file has it, to its index in the layout."""
        styled: dict[Finish, list[int]] = defaultdict(list)
        for map_file in map_files:
            for walls, properties, source in map_file.contents.styled_walls:
                with errors_as_warnings(self._warn):
                    finish = _finish(source, properties, "style", "", decor.WALL_STYLES)
                    styled[finish] += (indexes[wall] for wall in walls if wall in indexes)
        for thing, frame in (each for file in map_files for each in file.contents.decorations):
            try:
                with errors_as_warnings(self._warn):
                    self._add(thing, frame.moved_by_tiles(-self._corner[0], -self._corner[1]))
            except LimitError as error:
                self.warnings.append(f"{error}. This and all later decoration is left out")
                break
        return self._map_properties(map_files[0])._replace(
            patches=tuple(self._patches),
            props=tuple(self._props),
            lights=tuple(self._lights),
            styled=tuple(StyledWalls(each, tuple(sorted({*styled[each]}))) for each in styled),
        )

    def _map_properties(self, map_file: MapFile) -> Decor:
        source, properties = map_file.document, map_file.contents.properties
        ground, edge, surroundings, ambient = Decor()[:4]
        with errors_as_warnings(self._warn):
            ground = _finish(source, properties, "floor", "floor_", decor.FLOORS)
        with errors_as_warnings(self._warn):
            edge = _finish(source, properties, "wall_style", "wall_", decor.WALL_STYLES)
        with errors_as_warnings(self._warn):
            surroundings = _choice(source, properties, "surroundings", decor.SURROUNDINGS)
        with errors_as_warnings(self._warn):
            ambient = _color(source, properties, "ambient")
        return Decor(ground, edge, surroundings, ambient)

    def _add(self, thing: TiledObject, frame: Frame) -> None:
        match thing.class_name:
            case "floor":
                for patch in self._floor(thing, frame):
                    _keep(patch, self._patches, decor.MAX_PATCHES, "pieces of floor", thing.fields)
            case "light":
                _keep(_light(thing, frame), self._lights, decor.MAX_LIGHTS, "lights", thing.fields)
            case _:
                _keep(self._prop(thing, frame), self._props, decor.MAX_PROPS, "props", thing.fields)

    def _floor(self, thing: TiledObject, frame: Frame) -> list[Patch]:
        fields, kind = thing.fields, _kind(thing, "kind", decor.FLOORS)
        outline, is_line = objects.outline_on_map(thing, frame), "polyline" in fields
        self._budget.spend(POINTS, fields.where, len(outline))
        if width := _number(thing, "width", objects.LINE_THICKNESS if is_line else 0):
            pieces = shapes.strips(outline, width, is_closed=not is_line)
        else:
            try:
                pieces = shapes.convex_pieces(outline)
            except ValueError as error:
                raise fields.error(f"{error}; move its points apart, or split it") from None
        if not pieces:
            raise fields.error("this floor covers nothing; give it a size")
        color = _color(fields, thing.properties, "colour", "color")
        return [Patch(kind, tuple(map(_rounded, piece)), color) for piece in pieces]

    def _prop(self, thing: TiledObject, frame: Frame) -> Prop:
        key = "prop" if thing.class_name == "wall" else "kind"
        kind = _kind(thing, key, decor.FLAT_PROPS + decor.TALL_PROPS)
        size = [side or _POINT_PROP_TILES for side in objects.size_in_tiles(thing, frame)]
        prop = Prop(
            kind,
            *_rounded(objects.centre(thing, frame)),
            *_rounded(size),
            round(thing.fields.number("rotation", 0) % 360, _DIGITS),
            _color(thing.fields, thing.properties, "colour", "color"),
            str(thing.properties.get("label", "")).strip(),
        )
        if kind == "label" and not prop.label:
            raise thing.fields.error("it has nothing to say; add a string property 'label'")
        is_free_standing = kind in decor.TALL_PROPS and thing.class_name != "wall"
        if is_free_standing and not all(map(self._is_solid, _support_points(prop))):
            raise thing.fields.error(
                f"a {kind} would look like cover, but there is open floor under this one; "
                "put it on a wall of its size, or off the map"
            )
        return prop

    def _is_solid(self, point: Point) -> bool:
        layout = self._arena.layout
        is_on_map = 0 < point[0] < layout.width and 0 < point[1] < layout.height
        return not is_on_map or self._arena.nearest_wall(point, _NEAR_WALL_TILES) is not None

    def _warn(self, error: MapError) -> None:
        self.warnings.append(f"{error}. Until then, it is ignored")


def _light(thing: TiledObject, frame: Frame) -> Light:
    usual = Light(*_rounded(objects.centre(thing, frame)))
    drawn_radius = max(objects.size_in_tiles(thing, frame)) / 2
    return usual._replace(
        radius=_number(thing, "radius", drawn_radius or usual.radius),
        color=_color(thing.fields, thing.properties, "colour", "color") or usual.color,
        strength=_number(thing, "strength", usual.strength),
    )


def _keep(record: Record, kept: list[Record], most: int, plural: str, source: Fields) -> None:
    """Check a record as a client will, so that no client refuses it."""
    if len(kept) >= most:
        raise LimitError(f"{source.where}: the map has over {most:,} {plural}; remove some")
    try:
        kept.append(build(type(record), unbuild(record), type(record).__name__.lower()))
    except DataError as error:
        raise source.error(str(error)) from None


def _support_points(prop: Prop) -> Iterator[Point]:
    turn = cmath.rect(1, math.radians(prop.degrees))
    for across, down in product((-_SUPPORT_SHARE, 0, _SUPPORT_SHARE), repeat=2):
        offset = complex(across * prop.width, down * prop.height) * turn
        yield prop.x + offset.real, prop.y + offset.imag


def _kind(thing: TiledObject, key: str, known: Sequence[str]) -> str:
    """The object's name serves when the property is missing."""
    named = {key: thing.fields.word("name")} | thing.properties
    if kind := _choice(thing.fields, named, key, known):
        return kind
    raise thing.fields.error(f"it has no {key}; set its property {key!r} to: {', '.join(known)}")


def _finish(
    source: Fields, properties: Properties, key: str, prefix: str, known: Sequence[str]
) -> Finish:
    color = _color(source, properties, f"{prefix}colour", f"{prefix}color")
    return Finish(_choice(source, properties, key, known), color)


def _choice(source: Fields, properties: Properties, key: str, known: Sequence[str]) -> str:
    name = folded(properties.get(key, ""))
    if name and name not in known:
        raise source.error(
            f"the {key} {quoted(name)} is unknown.{did_you_mean(name, known)} "
            f"Use one of: {', '.join(known)}"
        )
    return name


def _color(source: Fields, properties: Properties, *keys: str) -> Color | None:
    text = next(filter(None, (folded(properties.get(key, "")) for key in keys)), "")
    return source.color(text) if text else None


def _number(thing: TiledObject, key: str, default: float) -> float:
    return Fields(thing.properties, thing.fields.where).number(key, default)


def _rounded(pair: Sequence[float]) -> Point:
    return round(pair[0], _DIGITS), round(pair[1], _DIGITS)
