"""The sound of a near miss, from the side on which it passed."""

import math
from collections.abc import Iterator

from game.client.scene import Scene, ShotFired
from game.maps.layout import Point
from game.rules.units import along
from game.view.sound.hearing import Heard, panned
from game.view.stage.projectiles import projectile_look

NEAR_MISS_TILES = 2.0
_CLEAR_TILES = 1.0  # a ray must start and end this far along from the listener, to have passed
_WARNING_SECONDS = 0.1  # a projectile's rush is at its loudest this long after it starts


def ray_flyby(scene: Scene, shot: ShotFired) -> Iterator[Heard]:
    """One for a shot, however many pellets it has."""
    if shot.shooter == scene.seen.player_id:
        return
    misses = []
    for ray in shot.impacts:
        start, end = (ray.origin_x, ray.origin_y), (ray.hit_x, ray.hit_y)
        if (length := math.dist(start, end)) > 2 * _CLEAR_TILES:
            ahead, miss = _nearest_pass(scene, start, end)
            misses += [miss] * (_CLEAR_TILES < ahead < length - _CLEAR_TILES)
    if misses:
        is_rail = scene.level.tuning.weapons[shot.impacts[0].slot].charge is not None
        nearest = min(misses, key=lambda miss: math.hypot(*miss))
        yield from _rush("flyby/rail" if is_rail else "flyby/bullet", nearest)


def projectile_flybys(scene: Scene) -> Iterator[Heard]:
    for key, x, y, flight in scene.projectiles:
        if flight.owner == scene.seen.player_id:
            continue
        ahead, miss = _nearest_pass(scene, (x, y), along((x, y), flight.angle, 1))
        is_due = 0 < ahead < flight.speed * _WARNING_SECONDS
        if is_due and scene.level.arena.is_clear((x, y), along((x, y), flight.angle, ahead)):
            name = "flyby/rocket" if projectile_look(flight.kind).smokes else "flyby/bolt"
            yield from (heard._replace(projectile=key) for heard in _rush(name, miss))


def _nearest_pass(scene: Scene, start: Point, toward: Point) -> tuple[float, Point]:
    """How far along a line the listener is, and the way from them to the line."""
    length, (x, y) = math.dist(start, toward), scene.seen.pawn.position
    dx, dy = (toward[0] - start[0]) / length, (toward[1] - start[1]) / length
    ahead = (x - start[0]) * dx + (y - start[1]) * dy
    return ahead, (start[0] + ahead * dx - x, start[1] + ahead * dy - y)


def _rush(name: str, miss: Point) -> Iterator[Heard]:
    gap = math.hypot(*miss)
    if gap < NEAR_MISS_TILES and gap > 0:
        yield panned(name, 1 - (gap / NEAR_MISS_TILES) ** 2, miss[0] / gap)
