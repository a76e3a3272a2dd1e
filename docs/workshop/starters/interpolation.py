"""Interpolation: draw the other players between two snapshots."""

import math

from game.rules.bodies import Body


def interpolate(older: dict[int, Body], newer: dict[int, Body], fraction: float) -> dict[int, Body]:
    """Return a new dict, of the bodies to draw.

    older, newer:  two snapshots, each a dict from a player's id to their body.
                   A body has x, y, aim (in radians) and life (which counts their spawns)
    fraction:      how far this frame is from `older` (0) to `newer` (1)
    """
    # Your code goes here, in place of the next line, which jumps to each snapshot.
    return newer
