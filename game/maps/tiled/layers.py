"""Walks a map's layers and collects what the game uses: walls, spots and other objects.

What tiles add through their own shapes is left to `collisions.py`.
"""

from pathlib import Path
from typing import NamedTuple

from game.maps.layout import HEALTH, MAX_NAME_LENGTH, SPAWN, MapError, Material, Point, Wall
from game.maps.tiled import lint, objects
from game.maps.tiled.budget import (
    CELLS,
    CORNERS,
    DUMMIES,
    OBJECTS,
    PICKUPS,
    SPAWNS,
    WALLS,
    Limit,
)
from game.maps.tiled.fields import RESAVE, Fields, folded, quoted
from game.maps.tiled.files import LinkedFiles
from game.maps.tiled.layer_tree import Layer, layers_in, looks_of, material_of
from game.maps.tiled.markers import Placed, read_object
from game.maps.tiled.objects import Frame
from game.maps.tiled.project import Project, Properties
from game.maps.tiled.solid_hints import means_solid
from game.maps.tiled.templates import Inheritance, TiledObject
from game.maps.tiled.tiles import TileReader, merge_cells
from game.maps.tiled.tilesets import Tile
from net.text import is_printable


class Spot(NamedTuple):
    """A spawn, a pickup or a dummy, and the object that it came from."""

    kind: str
    position: Point
    source: Fields


class TileObject(NamedTuple):
    """An object that shows a tile."""

    thing: TiledObject
    tile: Tile
    layer: Layer


class Contents:
    """What one map's layers hold, in tiles from the origin of its world."""

    def __init__(
        self, document: Fields, folder: Path, files: LinkedFiles, project: Project, at_px: Point
    ) -> None:
        self.walls: list[Wall] = []
        self.spawns: list[Spot] = []
        self.pickups: list[Spot] = []
        self.dummies: list[Spot] = []
        self.objects: list[Placed] = []  # for modes and mods
        self.decorations: list[tuple[TiledObject, Frame]] = []
        self.styled_walls: list[tuple[list[Wall], Properties, Fields]] = []
        self.painted_corners: list[Point] = []  # of the box around each tile layer that was read
        self.layers: list[Layer] = []
        self.tile_layers: list[Layer] = []
        self.tile_objects: list[TileObject] = []  # except spawns, pickups and dummies
        self.has_art = False  # whether anything is drawn that might have been meant as a wall
        self.warnings: list[str] = []
        self.project, self.folder = project, folder
        self._budget = files.budget
        self._is_infinite = document.flag("infinite")
        self.tile_reader = TileReader(self._is_infinite, self._budget)
        self.inheritance = Inheritance(document, folder, files, project)
        self.frame = Frame((document.positive("tilewidth"), document.positive("tileheight")), at_px)
        if len(set(self.frame.tile_px)) > 1:
            self._warn(document, lint.OBLONG)
        self.properties = properties = project.properties(document.word("class"), document)
        root = Layer(document, self.frame, material_of(document, properties, Material.CONCRETE))
        for layer in layers_in(root, project, self._budget):
            self._add_layer(layer)

    def _add_layer(self, layer: Layer) -> None:
        self.layers.append(layer)
        walls_before = len(self.walls)
        match layer.fields.word("type"):
            case "tilelayer":
                self.has_art = True
                self._add_tiles(layer)
            case "objectgroup":
                self._add_objects(layer)
            case "imagelayer":
                self.has_art = True
                if layer.meant_solid:
                    self._warn(layer.fields, lint.layer_warning(layer))
            case other:
                raise layer.fields.error(f"the layer type {quoted(other)} is unknown; {RESAVE}")
        if layer.has_parallax and len(self.walls) > walls_before:
            self._warn(layer.fields, lint.PARALLAX)

    def _add_tiles(self, layer: Layer) -> None:
        self.tile_layers.append(layer)
        # Here, other layers matter only for how far an infinite map reaches.
        if not (layer.is_walls or self._is_infinite):
            return
        cells = set().union(*self.tile_reader.cells_by_gid(layer.fields, CELLS).values())
        if not cells:
            return
        left, top = layer.frame.to_tiles(0, 0)
        xs, ys = zip(*cells, strict=True)
        self.painted_corners.append((left + min(xs), top + min(ys)))
        self.painted_corners.append((left + max(xs) + 1, top + max(ys) + 1))
        if layer.is_walls:
            first = len(self.walls)
            for x, y, width, height in merge_cells(cells):
                wall = Wall.box(left + x, top + y, width, height, layer.material)
                self._add_wall(layer.fields, wall)
            if layer.looks:
                self.styled_walls.append((self.walls[first:], dict(layer.looks), layer.fields))

    def _add_objects(self, layer: Layer) -> None:
        listing = layer.fields.parts("objects")
        self._budget.spend(OBJECTS, layer.fields.where, len(listing))
        for listed in listing:
            thing = self.inheritance.resolve(listed.within(layer.fields, _label(listed)))
            if thing.class_name in lint.SPOT_CLASSES:
                self._add_spot(thing, layer.frame)
                continue
            self.has_art = True
            if thing.tile is not None:
                self.tile_objects.append(TileObject(thing, thing.tile, layer))
            if thing.class_name == "wall":
                self._add_wall_object(thing, layer)
            elif thing.class_name in lint.DECOR_CLASSES:
                self.decorations.append((thing, layer.frame))
            else:
                self._add_other_object(thing, layer)

    def _add_spot(self, thing: TiledObject, frame: Frame) -> None:
        if thing.class_name == SPAWN:
            self.spawns.append(self._spot(SPAWNS, SPAWN, thing, frame))
            if folded(thing.properties.get("team", "")):
                self._add_for_modes(thing, frame, "any team spawns here")
        elif thing.class_name == "dummy":
            self.dummies.append(self._spot(DUMMIES, "dummy", thing, frame))
        else:
            kind = HEALTH if thing.class_name == HEALTH else _weapon_name(thing)
            self.pickups.append(self._spot(PICKUPS, kind, thing, frame))

    def _add_other_object(self, thing: TiledObject, layer: Layer) -> None:
        if _was_meant_as_wall(thing, layer.fields):
            raise thing.fields.error(
                "only a tile layer named 'walls' is solid by its name; "
                "set this object's class to 'wall', or move it to another layer"
            )
        if thing.class_name:
            self._add_for_modes(thing, layer.frame, "it is ignored")
        if thing.tile is None and (problem := lint.object_warning(thing, layer)):
            self._warn(thing.fields, problem)

    def _add_for_modes(self, thing: TiledObject, frame: Frame, otherwise: str) -> None:
        try:
            self.objects.append(read_object(thing, frame))
        except MapError as error:
            self.warnings.append(f"{error}. Until then, {otherwise}")

    def _spot(self, limit: Limit, kind: str, thing: TiledObject, frame: Frame) -> Spot:
        self._budget.spend(limit, thing.fields.where)
        return Spot(kind, objects.centre(thing, frame), thing.fields)

    def _add_wall_object(self, thing: TiledObject, layer: Layer) -> None:
        material = material_of(thing.fields, thing.properties, layer.material)
        if means_solid(thing.properties) is False:
            self._warn(thing.fields, lint.SOLID_ANYWAY)
        outline, first = objects.outline_on_map(thing, layer.frame), len(self.walls)
        for piece in objects.solid_pieces(thing, outline, self._budget):
            self._add_wall(thing.fields, Wall(tuple(piece), material))
            self._budget.spend(CORNERS, thing.fields.where, len(piece))
        if looks := looks_of(thing.properties, layer.looks):
            self.styled_walls.append((self.walls[first:], looks, thing.fields))
        if thing.properties.get("prop"):
            self.decorations.append((thing, layer.frame))

    def _add_wall(self, source: Fields, wall: Wall) -> None:
        self._budget.spend(WALLS, source.where)
        self.walls.append(wall)

    def _warn(self, part: Fields, problem: str) -> None:
        self.warnings.append(f"{part.where}: {problem}")


def _label(thing: Fields) -> str:
    number = f" {thing.whole('id')}" if "id" in thing else ""
    name = f" {quoted(thing.text('name'))}" if thing.text("name") else ""
    return f"object{number}{name}"


def _was_meant_as_wall(thing: TiledObject, layer: Fields) -> bool:
    if layer.word("name") != "walls" or thing.class_name:
        return False
    is_note = "text" in thing.fields or thing.fields.flag("point")
    return not (is_note or (thing.tile and "objectgroup" in thing.tile.fields))


def _weapon_name(thing: TiledObject) -> str:
    value = thing.properties.get("weapon")
    name = folded(value) if type(value) in (str, int) else ""
    if not name:
        raise thing.fields.error(
            "it names no weapon; add a string property 'weapon', e.g. rifle. If its class has a "
            "default, keep the .tiled-project in the map's folder or above it"
        )
    if name == HEALTH:
        raise thing.fields.error("health is not a weapon; set the object's class to 'health'")
    if len(name.encode(errors="replace")) > MAX_NAME_LENGTH or not is_printable(name):
        raise thing.fields.error(
            f"{quoted(name)} cannot name a weapon; use up to {MAX_NAME_LENGTH} plain letters"
        )
    return name
