"""Draws dummies, turrets and a mod's other targets, each with exactly the outline that shots hit.

They are drawn as shapes and not as sprites, because a mod may give them any size and shape.
"""

import math
from dataclasses import dataclass

from game.client.scene import Scene
from game.maps.layout import Point
from game.rules.events import Damage
from game.rules.targets import DUMMY, Target
from game.rules.tuning import Tuning
from game.rules.units import along, turn_between
from game.view.palette import DANGER, FAINT, GOOD, INK, WHITE, Color, color_for, mix
from game.view.render.draw_list import DrawList
from game.view.stage.gun_looks import GRAPHITE, STEEL

TURRET = "turret"
_FLINCH_SECONDS = 0.3
_RESET_SECONDS = 0.4
_TURN_SECONDS = 0.05
_RIM = 0.05
_BOARD: Color = (44, 40, 50)
_PAINT: Color = (226, 168, 96)


@dataclass
class _Pose:
    facing: float
    damage: int
    hit_at: float = -math.inf
    hit_from: float = 0.0
    reset_at: float = -math.inf


class Targets:
    def __init__(self) -> None:
        self._poses: dict[int, _Pose] = {}
        self._updated_at = 0.0

    def update(self, scene: Scene, now: float) -> None:
        ease, self._updated_at = 1 - math.exp(min(0, self._updated_at - now) / _TURN_SECONDS), now
        before, self._poses = self._poses, {}
        for key, target in scene.seen.targets.items():
            pose = self._poses[key] = before.get(key) or _Pose(target.facing, target.damage)
            pose.facing += turn_between(pose.facing, target.facing) * ease
            if target.damage > pose.damage:
                pose.hit_at = now
            elif target.damage < pose.damage:
                pose.reset_at = now
            pose.damage = target.damage
        for event in scene.events:
            if isinstance(event, Damage) and (struck := self._poses.get(event.victim)):
                struck.hit_at, struck.hit_from = now, event.source_angle

    def draw(self, draws: DrawList, scene: Scene, now: float, *, flashes: bool) -> None:
        for key, target in scene.seen.targets.items():
            if not draws.camera.sees((target.x, target.y), 1 + 2 * extent(target)):
                continue
            pose = self._poses[key]
            flinch = max(0.0, 1 - (now - pose.hit_at) / _FLINCH_SECONDS)
            white = flashes * flinch**3
            if target.look == DUMMY:
                _draw_dummy(draws, scene.level.tuning, target, pose, flinch, white)
            elif target.look == TURRET:
                _draw_turret(draws, target, pose, white)
            else:
                _draw_plain(draws, target, pose, white)
            if (left := 1 - (now - pose.reset_at) / _RESET_SECONDS) > 0:
                radius = extent(target) + 0.5 * (1 - left**2)
                draws.arc(mix(FAINT, GOOD, left), (target.x, target.y), radius, 0.03)


def extent(target: Target) -> float:
    """How far its outline gets from its centre."""
    return max((math.hypot(*corner) for corner in target.corners), default=target.radius)


def _draw_dummy(
    draws: DrawList,
    tuning: Tuning,
    target: Target,
    pose: _Pose,
    flinch: float,
    white: float,
) -> None:
    """A board on a sprung post. Its rings are the hit zones."""
    post, size = (target.x, target.y), extent(target)
    for angle in (math.pi / 4, -math.pi / 4):
        for color, spare in ((INK, 0.1), (GRAPHITE, 0.0)):
            ends = (along(post, angle, (1.4 + spare) * size * side) for side in (-1, 1))
            draws.stroke(color, next(ends), next(ends), ((0.26 + 2 * spare) * size,) * 2)
    sway = -0.12 * flinch * math.cos(11 * (1 - flinch))
    centre, white = along(post, pose.hit_from, sway), 0.8 * white
    _fill(draws, target, centre, INK, -0.03)
    _fill(draws, target, centre, mix(_PAINT, WHITE, white), 0)
    _fill(draws, target, centre, mix(_BOARD, WHITE, white), _RIM)
    body, head = tuning.zones.body_radius, tuning.zones.head_radius
    rings = (_PAINT, body), (_BOARD, body - 0.04), (DANGER, head)
    for color, radius in rings:
        draws.disc(mix(color, WHITE, white), centre, min(size, radius))


def _draw_turret(draws: DrawList, target: Target, pose: _Pose, white: float) -> None:
    centre, size = _draw_base(draws, target, DANGER, white)
    for side in (-1, 1):
        root = along(centre, pose.facing + math.pi / 2, 0.2 * size * side)
        for color, reach, width in ((INK, 1.6, 0.34), (STEEL, 1.54, 0.17), (GRAPHITE, 1.0, 0.26)):
            draws.stroke(color, root, along(root, pose.facing, reach * size), (width * size,) * 2)
    for color, radius in ((INK, 0.7), (GRAPHITE, 0.62), (mix(GRAPHITE, INK, 0.5), 0.4)):
        draws.disc(color, centre, radius * size)
    eye = along(centre, pose.facing, 0.14 * size)
    draws.disc(DANGER, eye, 0.2 * size)
    draws.glow(DANGER, eye, 0.5, 0.5)


def _draw_plain(draws: DrawList, target: Target, pose: _Pose, white: float) -> None:
    color = color_for(target.look)
    centre, size = _draw_base(draws, target, color, white)
    size = min(size, 0.6)
    for side in (-1, 1):
        half = (0, 0.55), (2.4 * side, 0.48), (math.pi, 0.14)  # of an arrow
        draws.polygon(color, [along(centre, pose.facing + turn, r * size) for turn, r in half])


def _draw_base(draws: DrawList, target: Target, color: Color, white: float) -> tuple[Point, float]:
    """Return its centre, and about how much room there is around that."""
    centre = (target.x, target.y)
    coats = (
        (INK, -0.03),
        (color, 0),
        (mix(INK, color, 0.3), _RIM),
        (mix(INK, color, 0.12), 3 * _RIM),
    )
    for shade, inset in coats:
        _fill(draws, target, centre, mix(shade, WHITE, 0.5 * white), inset)
    nearest = min((math.hypot(*c) for c in target.corners), default=target.radius / 0.8)
    return centre, 0.8 * nearest


def _fill(
    draws: DrawList,
    target: Target,
    centre: Point,
    color: Color,
    inset: float,
) -> None:
    if len(target.corners) < 3:
        draws.disc(color, centre, target.radius - inset)
        return
    # Each side moves in by about `inset`, however long and thin the shape is.
    xs, ys = zip(*target.corners, strict=True)
    corners = zip(_squeezed(xs, inset), _squeezed(ys, inset), strict=True)
    outline = [(centre[0] + x, centre[1] + y) for x, y in corners]
    draws.polygon(color, outline)


def _squeezed(values: tuple[float, ...], inset: float) -> list[float]:
    middle, half = (max(values) + min(values)) / 2, (max(values) - min(values)) / 2
    share = max(0.0, 1 - inset / half) if half else 0.0
    return [middle + (value - middle) * share for value in values]
