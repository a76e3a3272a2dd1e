"""Decides whether walls hide two moving players from each other. The walls may have any shape.

Each player may be anywhere within a circle around where they stand now. Join the two circles into
a capsule. Every step that either can take, and every line of sight between them, lies inside that
capsule. So if walls cut it in two, with one player on each side, neither can see the other.

                #
          .-----#------.        A wall that ends inside the capsule hides nobody,
         (  A   #    B  )       unless it touches another wall that goes on.
          '-----#------'
                #

The answer errs one way only. It may fail to hide a player, but it never hides one who is in sight.

Sets of walls are the bits of Python's long integers, so one `&` tests every wall at once.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import atan2, hypot, inf, sqrt
from operator import le, or_
from typing import NamedTuple

import numpy as np

from game.maps.layout import WALLS_A_STEP, Layout, Point, Wall
from game.util.steps import Steps, finish, for_each, part

# Each wall's width is measured ahead of time, as it looks along this many directions.
_DIRECTIONS = 32
_STEP = math.tau / _DIRECTIONS
# The unit vector that points to the right of each direction, as the map is drawn.
_RIGHTS = np.array([(-math.sin(n * _STEP), math.cos(n * _STEP)) for n in range(_DIRECTIONS)])

# Limits on the work for one pair of players, and for one wall. Higher ones would hide a few more
# players on a map of many tiny walls, but in longer ticks.
_MAX_WALLS_TRIED, _MAX_WALLS_FOLLOWED, _MAX_JOINTS = 96, 10, 24
_MANY_WALLS = 24  # With more in the box around a line, it pays to cut the line into pieces.
_PIECES = [n / 6 for n in range(7)]
_WALLS_MEASURED_A_STEP = 24  # about 3 ms of work

# These are plain tuples, which Python makes and unpacks much faster than named ones.
# The ground that a player could be on: a circle's x, y and radius, and its centre's column and row.
Patch = tuple[float, float, float, int, int]
_Span = tuple[float, float, float, float]  # the x and y of a wall's leftmost and rightmost corners
_Joint = tuple[float, float, int]  # the x and y of a point, and a wall that holds it


class View(NamedTuple):
    """What might be seen from anywhere in one patch."""

    visibility: "Visibility"
    eyes: Patch

    def touches(self, other: Patch) -> bool:
        gaps = (abs(self.eyes[axis] - other[axis]) - self.eyes[2] - other[2] for axis in (0, 1))
        is_near = all(map(le, gaps, self.visibility.reach))
        return is_near and bool(self.visibility.not_hidden(self.eyes, [0], {0: other}))

    def touching(self, keys: Iterable[int], patches: Mapping[int, Patch]) -> list[int]:
        return [key for key in keys if self.touches(patches[key])]


class Visibility:
    """A map's walls, measured for culling.

    The server asks `not_hidden`. For a single question, `seen_from` is simpler. Its view ends at
    `reach`: that many tiles to the side, and that many up or down.
    """

    def __init__(self, layout: Layout, reach: Point = (inf, inf)) -> None:
        finish(self._build(layout, reach))

    @classmethod
    def in_steps(cls, layout: Layout) -> Steps["Visibility"]:
        """Do the same as the constructor, a few milliseconds at a time."""
        visibility = cls.__new__(cls)
        yield from visibility._build(layout, (inf, inf))
        return visibility

    def _build(self, layout: Layout, reach: Point) -> Steps[None]:
        self._width, self._height, self.reach = layout.width, layout.height, reach
        self._walls = walls = layout.walls
        boxes = yield from part(for_each(walls, _bounds, WALLS_A_STEP), 0.0, 0.1)
        self._columns = _Extents([box[0] for box in boxes], layout.width)
        yield 0.1
        self._rows = _Extents([box[1] for box in boxes], layout.height)
        self._corners: list[list[_Joint]] = []  # by wall
        self._joints: list[list[_Joint]] = [[] for _ in walls]  # where it touches other walls
        self._spans: list[list[_Span]] = [[] for _ in _RIGHTS]  # by direction, then wall
        steps = for_each(range(len(walls)), self._measure, _WALLS_MEASURED_A_STEP)
        yield from part(steps, 0.1, 1.0)

    def _measure(self, wall: int) -> None:
        corners = self._walls[wall].corners
        self._corners.append([(x, y, wall) for x, y in corners])
        sideways = np.inner(_RIGHTS, corners)
        pairs = list(zip(sideways.argmin(1).tolist(), sideways.argmax(1).tolist(), strict=True))
        shared = {(left, right): (*corners[left], *corners[right]) for left, right in set(pairs)}
        for spans, pair in zip(self._spans, pairs, strict=True):
            spans.append(shared[pair])
        for corner in corners:
            for other in self._walls_holding(corner, but=wall):
                for one, joint in ((wall, (*corner, other)), (other, (*corner, wall))):
                    if len(self._joints[one]) < _MAX_JOINTS and joint not in self._joints[one]:
                        self._joints[one].append(joint)

    def _walls_holding(self, point: Point, but: int) -> Iterator[int]:
        *_, column, row = self.around(point, 0)
        walls = self._columns.between(column, column) & self._rows.between(row, row)
        for _ in range(min(walls.bit_count(), _MAX_WALLS_FOLLOWED)):
            wall = walls.bit_length() - 1
            walls ^= 1 << wall
            if wall != but and _holds(self._walls[wall].corners, point):
                yield wall

    def around(self, point: Point, distance: float) -> Patch:
        """Return where someone could get to from a point by going no further than this."""
        x, y = point
        column = int(x) if 0 < x < self._width else self._width * (x > 0)
        row = int(y) if 0 < y < self._height else self._height * (y > 0)
        return x, y, distance, column, row

    def seen_from(self, eyes: Patch) -> View:
        return View(self, eyes)

    def not_hidden(
        self, eyes: Patch, keys: Iterable[int], patches: Mapping[int, Patch]
    ) -> list[int]:
        """Return the keys of the patches that might be seen from somewhere in `eyes`."""
        x, y, radius, column, row = eyes
        columns, rows, found = self._columns.between, self._rows.between, []
        for key in keys:
            other_x, other_y, other_radius, other_column, other_row = other = patches[key]
            dx, dy = other_x - x, other_y - y
            walls = columns(column, other_column) & rows(row, other_row)
            if walls.bit_count() > _MANY_WALLS:
                walls = self._walls_along(x, y, dx, dy)
            spans = self._spans[round(atan2(dy, dx) / _STEP)]
            line = y * dx - x * dy  # For any point, this measure grows toward the line's right.
            while walls:
                wall = walls.bit_length() - 1
                walls ^= 1 << wall
                ax, ay, bx, by = spans[wall]
                if not (left := ay * dx - ax * dy) < line < (right := by * dx - bx * dy):
                    continue  # The wall is all on one side of the line.
                wide, tall = bx - ax, by - ay
                if not 0 < tall * (ax - x) - wide * (ay - y) < tall * dx - wide * dy:
                    continue  # It is behind one of the players.
                # A corner that is further from the line than either radius is surely outside.
                far = (radius if radius > other_radius else other_radius) * hypot(dx, dy)
                if (line - left > far or self._leads_out((ax, ay, wall), -1, eyes, other)) and (
                    right - line > far or self._leads_out((bx, by, wall), 1, eyes, other)
                ):
                    break
            else:
                found.append(key)
        return found

    def _leads_out(self, corner: _Joint, side: int, one: Patch, other: Patch) -> bool:
        """Say whether walls lead from a corner out of the capsule, to the left (-1) or right."""
        (x, y, radius, _, _), (other_x, other_y, other_radius, _, _) = one, other
        length = hypot(other_x - x, other_y - y)
        unit_x, unit_y = (other_x - x) / length, (other_y - y) / length
        # The capsule is a row of circles, whose radius shrinks by `taper` with each tile.
        taper = (radius - other_radius) / length
        lean = taper / sqrt(1 - taper * taper) if -1 < taper < 1 else taper * 1e9
        points, followed = [corner, *self._joints[corner[2]]], [corner[2]]
        for point_x, point_y, wall in points:  # The list grows as more walls are followed.
            aside = side * ((point_y - y) * unit_x - (point_x - x) * unit_y)
            if aside > 0:
                along = (point_x - x) * unit_x + (point_y - y) * unit_y
                nearest = along - aside * lean  # how far along the row the nearest circle is
                nearest = 0 if nearest < 0 else length if nearest > length else nearest
                if hypot(along - nearest, aside) > radius - taper * nearest:
                    return True
                if wall not in followed and len(followed) < _MAX_WALLS_FOLLOWED:
                    followed.append(wall)
                    points += self._corners[wall] + self._joints[wall]
        return False

    def _walls_along(self, x: float, y: float, dx: float, dy: float) -> int:
        """Return the walls near a line. A few small boxes hold fewer than one large box does."""
        points = [self.around((x + dx * share, y + dy * share), 0) for share in _PIECES]
        walls = 0
        for (*_, column, row), (*_, next_column, next_row) in pairwise(points):
            walls |= self._columns.between(column, next_column) & self._rows.between(row, next_row)
        return walls if walls.bit_count() <= _MAX_WALLS_TRIED else 0


def _bounds(wall: Wall) -> tuple[Point, Point]:
    """Return the least and the greatest x, and the same for y."""
    xs, ys = zip(*wall.corners, strict=True)
    return (min(xs), max(xs)), (min(ys), max(ys))


class _Extents:
    """Finds the walls that reach into a run of columns, or of rows."""

    def __init__(self, extents: Sequence[Point], size: int) -> None:
        starting, ending = [0] * (size + 1), [0] * (size + 1)
        for wall, (least, greatest) in enumerate(extents):
            starting[min(max(int(least), 0), size)] |= 1 << wall
            ending[min(max(int(greatest), 0), size)] |= 1 << wall
        self._started: list[int] = list(accumulate(starting, or_))
        self._not_ended: list[int] = list(accumulate(reversed(ending), or_))[::-1]

    def between(self, one: int, other: int) -> int:
        if one < other:
            return self._started[other] & self._not_ended[one]
        return self._started[one] & self._not_ended[other]


def _holds(corners: tuple[Point, ...], point: Point) -> bool:
    """A convex wall holds a point if the point is on the same side of all its edges."""
    if point in corners:
        return True
    (x, y), edges = point, zip(corners, corners[1:] + corners[:1], strict=True)
    sides = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges]
    return min(sides) >= 0 or max(sides) <= 0
