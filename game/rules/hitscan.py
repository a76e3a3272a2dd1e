"""Where a shot goes. The shooter's client and the server both call `trace_shot`.

The client passes the bodies that it is drawing and uses the answer for effects alone. The server
passes the same bodies, rebuilt from its history, and uses the answer for damage.

A ray starts at the shooter's centre. The muzzle could be poking through a wall.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from game.maps.layout import Material, Point
from game.rules.bodies import Bodies, Body
from game.rules.dice import roll
from game.rules.level import Level
from game.rules.tuning import Tuning, Weapon
from game.rules.units import angle_of, direction


class Zone(IntEnum):
    LIMB = 0
    BODY = 1
    HEAD = 2


class Shot(NamedTuple):
    """One round, as the predicted step fired it."""

    shooter: int
    input_number: int
    slot: int
    origin: Point
    aim: float


class Ray(NamedTuple):
    """One pellet's end. `material` is `None` if it ran out of range and struck nothing."""

    end: Point
    normal: float = 0.0  # the angle that the struck surface faces
    material: Material | None = None
    victim: int | None = None
    zone: Zone = Zone.BODY


def trace_shot(level: Level, shot: Shot, bodies: Bodies) -> list[Ray]:
    """Follow each pellet to the first wall or body in its way."""
    weapon = level.tuning.weapons[shot.slot]
    targets = {key: body for key, body in bodies.items() if key != shot.shooter}
    return [
        _trace(level, shot.origin, angle, weapon.range, targets)
        for angle in pellet_angles(weapon, shot)
    ]


def pellet_angles(weapon: Weapon, shot: Shot) -> list[float]:
    """Give each pellet its own slice of the cone, so that no blast is all luck."""
    cone = 2 * math.radians(weapon.spread_degrees)
    return [
        shot.aim
        + cone * ((pellet + roll(shot.shooter, shot.input_number, pellet)) / weapon.pellets - 0.5)
        for pellet in range(weapon.pellets)
    ]


def _trace(level: Level, origin: Point, angle: float, reach: float, targets: Bodies) -> Ray:
    heading = direction(angle)
    ray = Ray(_along(origin, heading, reach))
    if wall := level.arena.cast_ray(origin, ray.end):
        reach *= wall.fraction
        ray = Ray(_along(origin, heading, reach), angle_of(*wall.normal), wall.material)
    crossings = [
        (*crossing, player_id)
        for player_id, body in targets.items()
        if (crossing := _cross(level.tuning, origin, heading, reach, body))
    ]
    for distance, zone, player_id in sorted(crossings):
        end, body = _along(origin, heading, distance), targets[player_id]
        # An extrapolated body can stick out through a thin wall. That part is not there.
        if level.arena.is_clear(end, body.position):
            normal = angle_of(end[0] - body.x, end[1] - body.y)
            return Ray(end, normal, Material.FLESH, player_id, zone)
    return ray


def _cross(
    tuning: Tuning, origin: Point, heading: Point, reach: float, body: Body
) -> tuple[float, Zone] | None:
    """Return how far along the ray enters this body, and the best zone that it crosses."""
    to_x, to_y = body.x - origin[0], body.y - origin[1]
    ahead = to_x * heading[0] + to_y * heading[1]
    aside = to_x * heading[1] - to_y * heading[0]
    radius = tuning.player.radius
    if ahead < 0 or abs(aside) > radius:
        return None
    entry = max(0.0, ahead - math.sqrt(radius**2 - aside**2))
    if entry > reach:
        return None
    nearest = math.hypot(aside, max(0.0, ahead - reach))
    if nearest <= tuning.zones.head_radius:
        return entry, Zone.HEAD
    return entry, Zone.BODY if nearest <= tuning.zones.body_radius else Zone.LIMB


def _along(origin: Point, heading: Point, distance: float) -> Point:
    return origin[0] + heading[0] * distance, origin[1] + heading[1] * distance
