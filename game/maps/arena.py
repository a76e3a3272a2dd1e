"""The walls of a map in a pymunk space, and the questions that the game asks about them.

The space is only ever queried, never stepped. A stepped space remembers contacts from earlier
ticks, so replaying the same inputs would not give the same result, and prediction needs it to.
"""

import functools
from math import floor, inf
from typing import NamedTuple

import pymunk

from game.maps.layout import WALLS_A_STEP, Layout, Material, Point, Wall
from game.maps.visibility import Visibility
from game.util.steps import Steps, finish, for_each

_EDGE_THICKNESS = 4.0
_EVERYTHING = pymunk.ShapeFilter()
# A map with more tiles or walls than these is large. A small one loads in about a tenth of a second
# and takes a few megabytes, so a server keeps all of its small maps loaded.
_SMALL_TILES, _SMALL_WALLS = 100 * 100, 512
_small_visibility = functools.lru_cache(16)(Visibility)  # A map is often used again unchanged.
# Limits on what `may_touch_wall` remembers: tiles, and the walls that it lists for one tile.
_REMEMBERED_TILES, _LISTED_WALLS = 16_384, 8

_Box = tuple[float, float, float, float]  # left, top, right, bottom


class WallHit(NamedTuple):
    """Where a ray met a wall: how far along it (0 to 1), and which way the wall faces there."""

    fraction: float
    normal: Point
    material: Material


class WallContact(NamedTuple):
    """The nearest wall to a point: how far (negative inside it), and the way out."""

    distance: float
    normal: Point


class Arena:
    """A playable map. Its answers never change, so server, bots and prediction can share one.

    It loads itself when it is first asked something. To avoid that pause, load it ahead in steps.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.is_large = (
            layout.width * layout.height > _SMALL_TILES or len(layout.walls) > _SMALL_WALLS
        )
        self._visibility: Visibility | None = None
        self._space: pymunk.Space | None = None
        self._materials: dict[pymunk.Shape | None, Material] = {}
        self._boxes: dict[tuple[int, int, float], list[_Box]] = {}  # by tile and radius

    def cast_ray(self, start: Point, end: Point) -> WallHit | None:
        """Find the first wall between two points."""
        hit = self._loaded_space().segment_query_first(start, end, 0, _EVERYTHING)
        if hit is None:
            return None
        return WallHit(hit.alpha, (hit.normal.x, hit.normal.y), self._materials[hit.shape])

    def is_clear(self, start: Point, end: Point, radius: float = 0.0) -> bool:
        """Say whether a line of sight, or a circle of this radius, passes between two points."""
        return self._loaded_space().segment_query_first(start, end, radius, _EVERYTHING) is None

    def visibility(self) -> Visibility:
        """Return the walls as culling needs them. They are measured when first asked for."""
        if self._visibility is None:
            self._visibility = (Visibility if self.is_large else _small_visibility)(self._framed())
        return self._visibility

    def nearest_wall(self, point: Point, within: float) -> WallContact | None:
        """Find the nearest wall, if any is closer than `within`."""
        near = self._loaded_space().point_query_nearest(point, within, _EVERYTHING)
        if near is None:
            return None
        return WallContact(near.distance, (near.gradient.x, near.gradient.y))

    def may_touch_wall(self, x: float, y: float, radius: float) -> bool:
        """Test a circle against the walls' bounding boxes. It is quicker than `nearest_wall`."""
        key = floor(x), floor(y), radius
        if (boxes := self._boxes.get(key)) is None:
            if len(self._boxes) >= _REMEMBERED_TILES:
                self._boxes.clear()
            boxes = self._boxes[key] = self._boxes_near(*key)
        for left, top, right, bottom in boxes:  # noqa: SIM110 (`any` is slower)
            if left <= x <= right and top <= y <= bottom:
                return True
        return False

    def _boxes_near(self, x: int, y: int, radius: float) -> list[_Box]:
        """Return the bounding boxes that reach into a tile, once each is widened by the radius."""
        reach = radius + 1e-6  # for rounding
        tile = pymunk.BB(x - reach, y - reach, x + 1 + reach, y + 1 + reach)
        shapes = self._loaded_space().bb_query(tile, _EVERYTHING)
        if len(shapes) > _LISTED_WALLS:
            return [(-inf, -inf, inf, inf)]
        boxes = (shape.bb for shape in shapes)
        return [(x1 - reach, y1 - reach, x2 + reach, y2 + reach) for x1, y1, x2, y2 in boxes]

    def load(self) -> Steps[pymunk.Space]:
        """Put the walls into a new space."""
        space, materials = pymunk.Space(), dict[pymunk.Shape | None, Material]()

        def add(wall: Wall) -> None:
            shape = pymunk.Poly(space.static_body, wall.corners)
            materials[shape] = wall.material
            space.add(shape)

        yield from for_each(self._framed().walls, add, WALLS_A_STEP)
        self._space, self._materials = space, materials
        return space

    def load_visibility(self) -> Steps[None]:
        self._visibility = yield from Visibility.in_steps(self._framed())

    def unload(self) -> Steps[None]:
        """Free the memory. A space that is dropped whole would be freed in one long pause."""
        space, shapes = self._space, [shape for shape in self._materials if shape]
        self._space, self._materials, self._visibility, self._boxes = None, {}, None, {}
        if space:
            yield from for_each(
                range(len(shapes)), lambda _: space.remove(shapes.pop()), WALLS_A_STEP
            )

    def _framed(self) -> Layout:
        """Return the layout with its edge among its walls."""
        frame = edge_walls(self.layout, _EDGE_THICKNESS)
        return self.layout._replace(walls=(*self.layout.walls, *frame))

    def _loaded_space(self) -> pymunk.Space:
        return self._space or finish(self.load())


def edge_walls(layout: Layout, thickness: float) -> list[Wall]:
    """The frame just outside the map."""
    across = layout.width + 2 * thickness
    return [
        Wall.box(-thickness, -thickness, across, thickness),
        Wall.box(-thickness, layout.height, across, thickness),
        Wall.box(-thickness, 0, thickness, layout.height),
        Wall.box(layout.width, 0, thickness, layout.height),
    ]
