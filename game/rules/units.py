"""The units of the simulation, and the precision that the wire can carry.

State is rounded to that precision on every tick, on the server too. A client that replays from a
snapshot therefore starts from exactly the numbers that the server went on from.
"""

import math

from game.maps.layout import Point
from net.fields import Angle

# Ticks a second. A higher rate answers sooner, and costs more processor time on both sides.
TICK_HZ = 60
TICK_SECONDS = 1 / TICK_HZ

# Finer steps are more exact, and cost more bytes in every message.
POSITION_STEPS = 256  # to a tile; velocities use the same steps
MOVE_STEPS = 32  # from a stick at rest to a stick pushed all the way
AIM = Angle(1 << 16)  # what a shot follows
FACING = Angle(512)  # what the others see

MAX_PLAYERS = 64
MAX_DEPARTED = MAX_PLAYERS  # kept on the scoreboard; beyond this the lowest is forgotten
MAX_NICKNAME_LENGTH = 24
MAX_WEAPONS = 16
COLOURS = 8  # that a player can choose from, numbered from 1

NOBODY = 0  # no player or target has this id
NO_WEAPON = -1  # the slot of damage that a mod did


def ticks(seconds: float) -> int:
    return round(seconds * TICK_HZ)


def on_grid(value: float) -> float:
    """Round a position or a velocity to wire precision."""
    return round(value * POSITION_STEPS) / POSITION_STEPS


def length(x: float, y: float) -> float:
    # A square root gives the same bits on every platform. `math.hypot` does not promise to.
    return math.sqrt(x * x + y * y)


def along(origin: Point, angle: float, distance: float) -> Point:
    dx, dy = direction(angle)
    return origin[0] + dx * distance, origin[1] + dy * distance


def direction(angle: float) -> Point:
    """The unit vector of an angle. 0 is right and π/2 is up, while y runs down."""
    return math.cos(angle), -math.sin(angle)


def angle_of(dx: float, dy: float) -> float:
    return math.atan2(-dy, dx)


def turn_between(start: float, end: float) -> float:
    """The shortest turn from one angle to another, between -π and π."""
    return (end - start + math.pi) % math.tau - math.pi
