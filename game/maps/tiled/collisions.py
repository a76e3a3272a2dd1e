"""Makes walls of the shapes that tiles were given in Tiled's Collision Editor.

They are solid only in a map with no tile layer named `walls`. In a map that has one, each tile
of that layer fills its cell and no other tile is solid. Wherever that is not what the tiles show
or say, there is a warning. A map needs no art to be played, so art that cannot be read is never
a reason to refuse it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from game.maps.layout import MapError, Material, Wall
from game.maps.tiled import lint, objects, shapes
from game.maps.tiled.budget import (
    ART_CELLS,
    CORNERS,
    SHAPES,
    TILES,
    WALLS,
    Budget,
    errors_as_warnings,
)
from game.maps.tiled.fields import Fields
from game.maps.tiled.layer_tree import Layer, material_of
from game.maps.tiled.layers import Contents
from game.maps.tiled.objects import Frame
from game.maps.tiled.project import Properties
from game.maps.tiled.shapes import Polygon
from game.maps.tiled.solid_hints import means_solid
from game.maps.tiled.templates import TiledObject
from game.maps.tiled.tiles import Cell, merge_cells
from game.maps.tiled.tilesets import Tile

_PIXELS = Frame((1, 1))
_CELL = shapes.box(1, 1)


class TileWalls:
    """The walls that one map's tiles add, and the warnings about its tiles."""

    def __init__(self, contents: Contents, budget: Budget) -> None:
        """Raises `LimitError`. Every other fault becomes a warning."""
        self.walls: list[Wall] = []
        # For each layer and problem, the parts that have it. The inner dict is an ordered set.
        self._warnings: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._contents = contents
        self._budget = budget
        self._has_walls_layer = any(layer.is_walls for layer in contents.tile_layers)
        for layer in contents.tile_layers:
            self._add_layer(layer)
        for thing, tile, layer in contents.tile_objects:
            with errors_as_warnings(self._warn_unreadable):
                self._add_object(thing, tile, layer)

    def warnings(self) -> Iterator[str]:
        """One for each problem of each layer, naming the first tile or object that has it."""
        for (_, problem), (first, *others) in self._warnings.items():
            more = f" (and {len(others)} more)" if others else ""
            yield f"{first}{more}: {problem}"

    def _add_layer(self, layer: Layer) -> None:
        placed: dict[Wall, set[Cell]] = defaultdict(set)  # by the wall's place within a cell
        with errors_as_warnings(self._warn_unreadable):
            cells_by_gid = self._contents.tile_reader.cells_by_gid(layer.fields, ART_CELLS)
            self._budget.spend(TILES, layer.fields.where, len(cells_by_gid))
            for gid, cells in cells_by_gid.items():
                with errors_as_warnings(self._warn_unreadable):
                    tile = self._contents.inheritance.tilesets.find(layer.fields, gid)
                    for wall in self._walls_in_cell(tile, layer) if tile else ():
                        self._budget.spend(SHAPES, layer.fields.where, len(cells))
                        placed[wall].update(cells)
        for wall, places in placed.items():
            for repeated in _repeat(wall, places, layer.frame):
                self._keep(repeated, layer)
        if layer.meant_solid and not (placed or layer.is_walls):
            self._warnings.pop((layer.fields.where, lint.TILE_WITHOUT_SHAPE), None)
            self._warn(layer, layer.fields, lint.layer_warning(layer))

    def _walls_in_cell(self, tile: Tile, layer: Layer) -> list[Wall]:
        """What a tile adds to each cell where it is painted, from that cell's top left corner."""
        class_name = tile.fields.class_name()
        own = self._contents.project.properties(class_name, tile.fields)
        properties = self._tileset_properties(tile) | own
        meant_solid = means_solid(properties, class_name, tile.tileset.word("class"))
        if False in (meant_solid, layer.meant_solid):
            if layer.is_walls:
                self._warn(layer, tile.fields, lint.SOLID_ANYWAY)
            return []
        to_cell = partial(tile.drawn_in_cell, layer.frame.tile_px)
        walls = self._shapes(tile, properties, layer, to_cell)
        if layer.is_walls:
            if not all(shapes.is_same(wall.corners, _CELL) for wall in walls):
                self._warn(layer, tile.fields, lint.SHAPES_NOT_CELL)
            elif not (walls or shapes.is_same(to_cell(shapes.box(*tile.size())), _CELL)):
                self._warn(layer, tile.fields, lint.PICTURE_NOT_CELL)
        elif walls and self._has_walls_layer:
            self._warn(layer, tile.fields, lint.SHAPES_UNUSED)
        elif class_name in lint.SPOT_CLASSES:
            self._warn(layer, tile.fields, lint.SPOT_ON_TILE_LAYER.format(class_name))
        elif walls:
            return walls
        elif layer.meant_solid:
            self._warn(layer, tile.fields, lint.TILE_WITHOUT_SHAPE)
        elif meant_solid:
            self._warn(layer, tile.fields, lint.TILE_NOT_SOLID)
        return []

    def _add_object(self, thing: TiledObject, tile: Tile, layer: Layer) -> None:
        properties = self._tileset_properties(tile) | thing.properties
        meant_solid = means_solid(properties, tile.tileset.word("class"))
        if thing.class_name != "wall" and False in (meant_solid, layer.meant_solid):
            return
        to_map = partial(objects.picture_on_map, thing, tile, layer.frame)
        walls = self._shapes(tile, properties, layer, to_map)
        if thing.class_name == "wall":
            solid = objects.outline_on_map(thing, layer.frame)
            if not all(shapes.is_same(wall.corners, solid) for wall in walls):
                self._warn(layer, thing.fields, lint.SHAPES_NOT_BOX)
            elif not (walls or shapes.is_same(to_map(shapes.box(*tile.size())), solid)):
                self._warn(layer, thing.fields, lint.PICTURE_NOT_BOX)
        elif not walls:
            if problem := lint.object_warning(thing._replace(properties=properties), layer):
                self._warn(layer, thing.fields, problem)
        elif self._has_walls_layer:
            self._warn(layer, thing.fields, lint.SHAPES_UNUSED)
        else:
            for wall in walls:
                self._keep(wall, layer)

    def _shapes(
        self, tile: Tile, properties: Properties, layer: Layer, move: Callable[[Polygon], Polygon]
    ) -> list[Wall]:
        """The tile's collision shapes as convex walls, moved to where its picture is drawn."""
        listed = tile.collision_shapes(self._budget)
        if lint.has_changing_shapes(tile, listed, self._budget):
            self._warn(layer, tile.fields, lint.ANIMATED)
        if listed and tile.tileset.part("grid").word("orientation") == "isometric":
            self._warn(layer, tile.fields, lint.ISOMETRIC)
            return []
        walls = []
        for fields in listed:
            with errors_as_warnings(self._warn_unreadable):
                shape = self._contents.inheritance.resolve(fields)
                if means_solid(shape.properties) is False:
                    continue
                material = self._material(tile, properties | shape.properties, layer)
                in_picture = objects.place(shape, _PIXELS, objects.outline(shape, layer.frame))
                pieces = objects.solid_pieces(shape, move(in_picture), self._budget)
                walls += [Wall(tuple(piece), material) for piece in pieces]
        return walls

    def _material(self, tile: Tile, properties: Properties, layer: Layer) -> Material:
        try:
            return material_of(tile.fields, properties, layer.material)
        except MapError:
            self._warn(layer, tile.fields, lint.UNKNOWN_MATERIAL)
            return layer.material

    def _tileset_properties(self, tile: Tile) -> Properties:
        return self._contents.project.properties(tile.tileset.word("class"), tile.tileset)

    def _keep(self, wall: Wall, layer: Layer) -> None:
        self._budget.spend(WALLS, layer.fields.where)
        self._budget.spend(CORNERS, layer.fields.where, len(wall.corners))
        self.walls.append(wall)
        if layer.has_parallax:
            self._warn(layer, layer.fields, lint.PARALLAX)

    def _warn(self, layer: Layer, part: Fields, problem: str) -> None:
        self._warnings[layer.fields.where, problem][part.where] = None

    def _warn_unreadable(self, error: MapError) -> None:
        # Beside a `walls` layer, what could not be read would not have been solid anyway.
        if not self._has_walls_layer:
            self._warnings["", str(error)] = {"some collision shapes may be missing": None}


def _repeat(wall: Wall, cells: set[Cell], frame: Frame) -> Iterator[Wall]:
    """Put a wall in each of the cells. Upright boxes that reach one another become one box."""
    xs, ys = zip(*wall.corners, strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    is_box = shapes.is_same(wall.corners, Wall.box(left, top, width, height).corners)
    across, down = (is_box and round(side, 6) >= 1 for side in (width, height))
    origin_x, origin_y = frame.to_tiles(0, 0)
    for x, y, columns, rows in merge_cells(cells, across=across, down=down):
        grown = Wall.box(left, top, width + columns - 1, height + rows - 1) if is_box else wall
        moved = tuple((origin_x + x + dx, origin_y + y + dy) for dx, dy in grown.corners)
        yield Wall(moved, wall.material)
