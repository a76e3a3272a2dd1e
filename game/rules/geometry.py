"""Where a straight path first touches a shape that is centred on (0, 0).

Each answer is a fraction of the path, from 0 to 1. The whole path is tested, never just its end,
so nothing is too fast or too thin to be met.
"""

import math
from collections.abc import Sequence

from game.maps.layout import Point


def enter_circle(start: Point, end: Point, radius: float) -> float | None:
    """A path that starts inside touches at once, unless it is already on its way out."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    closing = -(start[0] * dx + start[1] * dy)
    outside = start[0] ** 2 + start[1] ** 2 - radius**2
    if closing < 0:
        return None
    if outside <= 0:
        return 0.0
    discriminant = closing**2 - (dx * dx + dy * dy) * outside
    if discriminant < 0 or closing == 0:
        return None
    fraction = outside / (closing + math.sqrt(discriminant))
    return fraction if fraction <= 1 else None


def miss_distance(start: Point, end: Point) -> float:
    """How closely the path's line passes the centre."""
    travelled = math.dist(start, end)
    if travelled == 0:
        return math.hypot(*start)
    return abs(start[0] * end[1] - start[1] * end[0]) / travelled


def enter_polygon(start: Point, end: Point, corners: Sequence[Point]) -> tuple[float, Point] | None:
    """Return the fraction, and a vector out of the side that was met. The polygon is convex."""
    sides = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    winding = math.copysign(1, sum(a[0] * b[1] - a[1] * b[0] for a, b in sides))
    enters, leaves, facing = 0.0, 1.0, (start[0] - end[0], start[1] - end[1])
    for a, b in sides:
        out = (b[1] - a[1]) * winding, (a[0] - b[0]) * winding
        before = (start[0] - a[0]) * out[0] + (start[1] - a[1]) * out[1]
        after = (end[0] - a[0]) * out[0] + (end[1] - a[1]) * out[1]
        if before > 0 and after > 0:
            return None
        if before > 0 and (fraction := before / (before - after)) > enters:
            enters, facing = fraction, out
        elif after > 0:
            leaves = min(leaves, before / (before - after))
    return (enters, facing) if enters <= leaves else None
