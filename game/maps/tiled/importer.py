"""Turns a Tiled map or world into a `Layout`. The other files here each do one step of that.

Whatever the files hold, the outcome is a layout within the limits of `layout.py`, or a
`MapError` that names the file and the layer or object at fault.
"""

from collections.abc import Collection
from pathlib import Path

from game.maps.arena import Arena
from game.maps.decor import Decor
from game.maps.layout import (
    MAX_NAME_LENGTH,
    MAX_OBJECTS,
    Layout,
    MapError,
    MapObject,
    PickupSpot,
    Point,
    Wall,
)
from game.maps.overlap_limit import check_overlap
from game.maps.tiled import lint, markers, shapes, spots
from game.maps.tiled.art_layers import read_art
from game.maps.tiled.budget import Budget, LimitError
from game.maps.tiled.capacity import player_range
from game.maps.tiled.collisions import TileWalls
from game.maps.tiled.decoration import DecorReader
from game.maps.tiled.files import LinkedFiles, read_document
from game.maps.tiled.layers import Spot
from game.maps.tiled.map_file import around, check_size, read_map_file
from game.maps.tiled.project import Project
from game.maps.tiled.world import gap_walls, near_misses, read_world
from net.text import printable

# A map that could be played before collision shapes were read is never refused because of them.
_SHAPES_LEFT_OUT = "all collision shapes are ignored until this is mended: {}"


class Importer:
    """Imports one map or world. Making it reads the files, and `build_layout` does the rest."""

    def __init__(self, path: Path, body_radius: float) -> None:
        self.warnings: list[str] = []  # likely mistakes that do not stop it being played
        self._name, self._body_radius = _map_name(path), body_radius
        self._budget = budget = Budget()
        self._document = document = read_document(
            path, printable(str(path)), budget, "map", "world"
        )
        self._project, files = Project(path, budget), LinkedFiles(budget)
        if document.word("type") == "world":
            self._map_files = read_world(document, path.parent, files, self._project)
        else:
            self._map_files = [read_map_file(document, path.parent, files, self._project)]
        self._box = around([map_file.box for map_file in self._map_files])
        check_size(document, self._box)
        self._contents = contents = [map_file.contents for map_file in self._map_files]
        self._spawns = [self._moved(spot) for each in contents for spot in each.spawns]
        self._pickups = [self._moved(spot) for each in contents for spot in each.pickups]
        self._dummies = [self._moved(spot) for each in contents for spot in each.dummies]

    def build_layout(self, weapons: Collection[str] | None) -> Layout:
        """A pickup must hold one of `weapons`, if they are given."""
        layout = self._walls_and_spots()
        shape_walls = self._read_collision_shapes()
        self.warnings += [warning for each in self._contents for warning in each.warnings]
        self.warnings += [*self._project.warnings, *near_misses(self._map_files)]
        self._check(layout)
        if weapons is not None:
            for spot in self._pickups:
                spots.check_weapon(spot, weapons)
        layout = self._with_collision_shapes(layout, shape_walls)
        arena = Arena(layout)
        layout = layout._replace(objects=self._objects(arena), decor=self._decor(arena))
        if not (layout.walls or self.warnings) and any(each.has_art for each in self._contents):
            self.warnings.append(f"{self._document.where}: {lint.NO_WALLS}")
        return layout._replace(art=self._art())

    def player_range(self, layout: Layout) -> tuple[int, int]:
        return player_range(self._document, layout, self._project)

    def _walls_and_spots(self) -> Layout:
        walls = [wall for each in self._contents for wall in each.walls]
        walls += gap_walls(self._document, self._map_files, self._box, self._budget)
        return Layout(
            self._name,
            *self._box.size,
            walls=self._on_map(walls),
            spawns=tuple(spot.position for spot in self._spawns),
            pickups=tuple(PickupSpot(spot.kind, *spot.position) for spot in self._pickups),
            dummies=tuple(spot.position for spot in self._dummies),
        )

    def _read_collision_shapes(self) -> list[Wall]:
        try:
            found = [TileWalls(each, self._budget) for each in self._contents]
        except LimitError as error:
            self.warnings.append(_SHAPES_LEFT_OUT.format(error))
            return []
        self.warnings += [warning for each in found for warning in each.warnings()]
        return [wall for each in found for wall in each.walls]

    def _check(self, layout: Layout) -> None:
        if not self._spawns:
            raise self._no_spawn_error()
        try:
            check_overlap(layout)
        except MapError as error:
            raise self._document.error(f"{error}; use fewer or simpler shapes") from None
        arena = Arena(layout)
        for spot in self._spawns + self._pickups + self._dummies:
            spots.check_on_floor(spot, arena)
        for spot in self._spawns:
            spots.check_room(spot, arena, self._body_radius)

    def _no_spawn_error(self) -> MapError:
        clue = next((f". See {each}" for each in self.warnings if each.endswith("'spawn'")), "")
        return self._document.error(
            "the map has no spawn; on an object layer, add a point and set its class "
            f"(its type, before Tiled 1.9) to 'spawn'{clue}"
        )

    def _with_collision_shapes(self, layout: Layout, walls: list[Wall]) -> Layout:
        """Add these walls, unless the map could not be played with them."""
        if not walls:
            return layout
        with_shapes = layout._replace(walls=layout.walls + self._on_map(walls))
        try:
            self._check(with_shapes)
        except MapError as error:
            self.warnings.insert(0, _SHAPES_LEFT_OUT.format(error))
            return layout
        return with_shapes

    def _objects(self, arena: Arena) -> tuple[MapObject, ...]:
        """Return the objects for modes and mods."""
        placed = [thing for each in self._contents for thing in each.objects]
        moved = [each.moved((-self._box.left, -self._box.top)) for each in placed[:MAX_OBJECTS]]
        objects, warnings = markers.usable(moved, arena)
        self.warnings += warnings
        if len(placed) > MAX_OBJECTS:
            self.warnings.append(f"{placed[MAX_OBJECTS].source.where}: {lint.TOO_MANY_OBJECTS}")
        return objects

    def _decor(self, arena: Arena) -> Decor:
        index_of = {wall: index for index, wall in enumerate(arena.layout.walls)}
        groups = [walls for each in self._contents for walls, _, _ in each.styled_walls]
        styled = [wall for walls in groups for wall in walls]
        indexes = {wall: index_of[kept] for wall in styled for kept in self._on_map([wall])}
        reader = DecorReader(arena, (self._box.left, self._box.top))
        decor = reader.read(self._map_files, indexes)
        self.warnings += reader.warnings
        return decor

    def _art(self) -> str:
        try:
            return read_art(self._map_files, self._box)
        except MapError as error:
            # An unreadable tileset may have been reported already, for its collision shapes.
            first = next((each for each in self.warnings if str(error) in each), error)
            others = [each for each in self.warnings if each is not first]
            self.warnings = [f"{first}. {lint.ART_LEFT_OUT}", *others]
            return ""

    def _on_map(self, walls: list[Wall]) -> tuple[Wall, ...]:
        """Move walls into the map's coordinates, and trim them. Beyond its edge all is solid."""
        kept = []
        for wall in walls:
            corners = shapes.clip([self._shift(each) for each in wall.corners], *self._box.size)
            if len(corners) >= 3:
                kept.append(Wall(tuple(corners), wall.material))
        return tuple(kept)

    def _moved(self, spot: Spot) -> Spot:
        return spot._replace(position=self._shift(spot.position))

    def _shift(self, point: Point) -> Point:
        """Measure a point from the map's top left corner. Tiled's origin may be anywhere."""
        return float(point[0] - self._box.left), float(point[1] - self._box.top)


def _map_name(path: Path) -> str:
    """The file's name, cut to fit the limit whether that is counted in letters or in bytes."""
    # Older clients refuse a map whose name has a zero-width joiner, so those are dropped.
    name = "".join(filter(str.isprintable, printable(path.stem)))
    return name.encode()[:MAX_NAME_LENGTH].decode(errors="ignore")
