"""Authority: the server works out where a player is, and takes nobody's word for it."""

import math
from collections.abc import Callable

STRIDE = 7 / 60  # tiles in one tick, at full speed

Point = tuple[float, float]


def move(here: Point, keys: Point, claim: Point, is_wall: Callable[[float, float], bool]) -> Point:
    """Return where the player is after this tick.

    here:     (x, y), where the server has the player now
    keys:     (right, down), each from -1 to 1 if the client is honest
    claim:    (x, y), where the client says that it has got to
    is_wall:  is_wall(x, y) is true if a player standing there would touch a wall
    """
    # Your code goes here, in place of the next line, which believes whatever it is told.
    return claim
