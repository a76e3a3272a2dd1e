"""Prediction: the client works out now what the server will say a round trip later."""

import math
from collections.abc import Callable

from game.rules.movement import Motion

SPEED = 7.0  # tiles a second
MAX_CHANGE = SPEED / 6  # how much the velocity can change in one tick
TICK = 1 / 60  # seconds


def predict(me: Motion, keys: tuple[float, float], slide: Callable[..., Motion]) -> Motion:
    """Return your player's motion after one tick with these keys.

    me:     has x, y, and the velocity vx, vy in tiles a second
    keys:   (right, down), each from -1 to 1
    slide:  slide(me, dx, dy) returns `me` moved by (dx, dy), as far as the walls allow
    """
    # Your code goes here, in place of the next line, which waits for the server.
    return me
