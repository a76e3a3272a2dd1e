"""A* over the grid, a slice at a time, so that no tick pays for a whole search."""

import heapq
import math
from typing import NamedTuple

from game.bots.grid import Cell, Grid, Link
from game.maps.layout import Point

MAX_CELLS = 6000  # a search then settles for the nearest place that it has found
# Overrating the distance left gives slightly longer routes for far fewer cells.
_HEURISTIC_WEIGHT = 1.4


class Route(NamedTuple):
    """The points to walk through. There are none if there is no way to the goal."""

    points: list[Point]
    is_complete: bool = False  # if not, it ends as near to the goal as the search got


class Search:
    """One search between two points where a body can stand."""

    def __init__(self, grid: Grid, start: Point, goal: Point) -> None:
        self._grid = grid
        self._goal = goal
        self._exits = {cell: points for cell, _, points in grid.links_from(goal)}
        self._frontier: list[tuple[float, Cell]] = []
        self._walked: dict[Cell, float] = {}
        self._came_by: dict[Cell, tuple[Cell | None, tuple[Point, ...]]] = {}
        self._done: set[Cell] = set()
        self._nearest: Cell | None = None
        self._nearest_distance = math.dist(start, goal)
        self._add_neighbours(None, 0.0, grid.links_from(start))

    def advance(self, cells: int) -> Route | None:
        """Visit at most this many cells. Return `None` while there is more to do."""
        for _ in range(cells):
            cell = self._next_cell()
            if cell is None or not self._exits:
                return Route([])
            if len(self._done) >= MAX_CELLS:
                return Route(self._points_to(self._nearest))
            if cell in self._exits:
                last_steps = reversed(self._exits[cell][:-1])
                return Route([*self._points_to(cell), *last_steps, self._goal], is_complete=True)
            self._done.add(cell)
            self._add_neighbours(cell, self._walked[cell], self._grid.links_of(cell))
        return None

    def _next_cell(self) -> Cell | None:
        while self._frontier:
            _, cell = heapq.heappop(self._frontier)
            if cell not in self._done:
                return cell
        return None

    def _add_neighbours(self, origin: Cell | None, walked: float, links: tuple[Link, ...]) -> None:
        for cell, length, points in links:
            if cell in self._done or walked + length >= self._walked.get(cell, math.inf):
                continue
            self._walked[cell] = walked + length
            self._came_by[cell] = origin, points
            left = math.dist(points[-1], self._goal)
            heapq.heappush(self._frontier, (walked + length + _HEURISTIC_WEIGHT * left, cell))
            if left < self._nearest_distance:
                self._nearest, self._nearest_distance = cell, left

    def _points_to(self, cell: Cell | None) -> list[Point]:
        backward: list[Point] = []
        while cell is not None:
            cell, points = self._came_by[cell]
            backward.extend(reversed(points))
        return backward[::-1]
