"""The walls of a map in a pymunk space, and the questions that the game asks about them.

The space is only ever queried, never stepped. A stepped space remembers contacts from earlier
ticks, so replaying the same inputs would not give the same result, and prediction needs it to.
"""

import functools
from typing import NamedTuple

import pymunk

from game.maps.layout import Layout, Material, Point, Wall
from game.maps.visibility import Visibility

_EDGE_THICKNESS = 4.0
_EVERYTHING = pymunk.ShapeFilter()
_table_for = functools.lru_cache(maxsize=2)(Visibility)  # a map is often loaded again unchanged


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
    """A playable map. It never changes, so server, bots and prediction can share one."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._tables: dict[tuple[int, int], Visibility] = {}
        self._space = pymunk.Space()
        self._materials: dict[pymunk.Shape | None, Material] = {}
        for wall in (*layout.walls, *edge_walls(layout, _EDGE_THICKNESS)):
            shape = pymunk.Poly(self._space.static_body, wall.corners)
            self._materials[shape] = wall.material
            self._space.add(shape)

    def cast_ray(self, start: Point, end: Point) -> WallHit | None:
        """Find the first wall between two points."""
        hit = self._space.segment_query_first(start, end, 0, _EVERYTHING)
        if hit is None:
            return None
        return WallHit(hit.alpha, (hit.normal.x, hit.normal.y), self._materials[hit.shape])

    def is_clear(self, start: Point, end: Point, radius: float = 0.0) -> bool:
        """Say whether a line of sight, or a circle of this radius, passes between two points."""
        return self._space.segment_query_first(start, end, radius, _EVERYTHING) is None

    def visibility(self, reach: tuple[int, int]) -> Visibility:
        """The table of which tiles might see which. It is built when first asked for."""
        if reach not in self._tables:
            self._tables[reach] = _table_for(self.layout, reach)
        return self._tables[reach]

    def nearest_wall(self, point: Point, within: float) -> WallContact | None:
        """Find the nearest wall, if any is closer than `within`."""
        near = self._space.point_query_nearest(point, within, _EVERYTHING)
        if near is None:
            return None
        return WallContact(near.distance, (near.gradient.x, near.gradient.y))


def edge_walls(layout: Layout, thick: float) -> list[Wall]:
    """The frame just outside the map."""
    across = layout.width + 2 * thick
    return [
        Wall.box(-thick, -thick, across, thick),
        Wall.box(-thick, layout.height, across, thick),
        Wall.box(-thick, 0, thick, layout.height),
        Wall.box(layout.width, 0, thick, layout.height),
    ]
