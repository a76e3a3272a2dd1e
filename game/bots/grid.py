"""Where a body can walk, worked out from the walls alone.

Each cell of a grid has one place to stand: its centre, pushed clear of the walls. Neighbouring
places are linked if a body can get from one to the other, if need be by bending round a corner.
Pushing and bending are what find a door that is narrow, slanted or out of step with the grid.

A cell is worked out when a search first touches it, so a map of any size costs nothing up front.
Answers depend on the walls alone, so how much is known already never changes how a bot plays.
"""

import math
from functools import lru_cache
from weakref import WeakValueDictionary

from game.bots.budget import Budget
from game.maps.arena import Arena
from game.maps.layout import Point
from game.rules.level import Level

Cell = tuple[int, int]
# A short walk to a cell: its length, and its points, of which the last is that cell's place. A map
# has very many, so they are plain tuples, which the garbage collector learns to pass over.
Link = tuple[Cell, float, tuple[Point, ...]]

MAX_CACHED_CELLS = 20_000  # beyond this, the longest unused are forgotten
_WALL_MARGIN = 0.08  # tiles kept between a body and a wall, where there is the space
_TOUCHING = 0.01  # rounding can leave a body slightly inside the wall that it leans on
_MAX_PUSHES = 5
_MAX_BEND_DEPTH = 3
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class Grid:
    """The walkable places of one arena, for bodies of one radius."""

    def __init__(self, arena: Arena, radius: float) -> None:
        self.arena = arena
        self.radius = radius
        self.budget = Budget()
        self._spacing = min(1.0, 2.5 * radius)
        self._place_in = lru_cache(MAX_CACHED_CELLS)(self._find_place)
        self.links_of = lru_cache(MAX_CACHED_CELLS)(self._find_links)

    def fits(self, start: Point, end: Point) -> bool:
        """Say whether a body can walk straight from one point to the other."""
        return self.arena.is_clear(start, end, self.radius - _TOUCHING)

    def standing_place(self, point: Point) -> Point | None:
        """Push a point clear of the walls. Return `None` if no body fits near it."""
        (x, y), room, best = point, self.radius + _WALL_MARGIN, None
        for _ in range(_MAX_PUSHES):
            wall = self.arena.nearest_wall((x, y), room - _TOUCHING)
            if wall is None:
                return x, y
            if wall.distance < -self._spacing / 2:
                break
            if wall.distance >= self.radius:
                best = x, y
            x += wall.normal[0] * (room - wall.distance)
            y += wall.normal[1] * (room - wall.distance)
            # In a tight spot each wall pushes toward the other, so ask for less each time.
            room = max(self.radius + 2 * _TOUCHING, room - _WALL_MARGIN / 3)
        return best

    def links_from(self, point: Point) -> tuple[Link, ...]:
        """Join any point where a body can stand to the cells around it."""
        cell = int(point[0] // self._spacing), int(point[1] // self._spacing)
        return self._links(point, self._free_run(point), cell)

    def _find_place(self, cell: Cell) -> tuple[Cell, tuple[Point], float] | None:
        """Return the cell, its place and its free run. Links share these tuples, to save memory."""
        x, y = (cell[0] + 0.5) * self._spacing, (cell[1] + 0.5) * self._spacing
        place = self.standing_place((x, y))
        return (cell, (place,), self._free_run(place)) if place else None

    def _free_run(self, place: Point) -> float:
        """Return how far a body here can surely walk in a line toward another standing place.

        A walk between two places is clear if it is no longer than their free runs added together.
        """
        within = 1.5 * self._spacing + self.radius
        wall = self.arena.nearest_wall(place, within)
        room = max(self.radius, wall.distance if wall else within)
        return math.sqrt(room**2 - self.radius**2)

    def _find_links(self, cell: Cell) -> tuple[Link, ...]:
        if (found := self._place_in(cell)) is None:
            return ()
        _, (place,), free_run = found
        return self._links(place, free_run, cell)

    def _links(self, start: Point, free_run: float, middle: Cell) -> tuple[Link, ...]:
        links: list[Link] = []
        for dx, dy in _AROUND:
            if (found := self._place_in((middle[0] + dx, middle[1] + dy))) is None:
                continue
            cell, straight, other_run = found
            length = math.dist(start, end := straight[0])
            if length <= free_run + other_run:  # which spares most links a query
                links.append((cell, length, straight))
            elif points := self._walk(start, end, _MAX_BEND_DEPTH):
                links.append((cell, length, points if len(points) > 1 else straight))
        return tuple(links)

    def _walk(self, start: Point, end: Point, depth: int) -> tuple[Point, ...]:
        """Find the points of a short walk, or none, by pushing its middle clear of the walls."""
        if self.fits(start, end):
            return (end,)
        if depth == 0 or not self.arena.is_clear(start, end):
            return ()
        bend = self.standing_place(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
        if bend is None or not (first := self._walk(start, bend, depth - 1)):
            return ()
        second = self._walk(bend, end, depth - 1)
        return first + second if second else ()


# The references are weak, so a grid and its arena are freed when no bot uses them.
_grids: WeakValueDictionary[tuple[Arena, float], Grid] = WeakValueDictionary()


def grid_of(level: Level) -> Grid:
    """Return the grid that all bots in this level share."""
    key = level.arena, level.tuning.player.radius
    return _grids.setdefault(key, Grid(*key))
