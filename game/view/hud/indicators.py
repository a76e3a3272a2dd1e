"""Indicators around the player that point to the source of a hit, or of unseen footsteps."""

import math
from collections import deque
from collections.abc import Iterator
from functools import lru_cache

import pygame

from game.client.scene import Scene
from game.rules.events import Damage, Noise
from game.rules.units import along, turn_between
from game.view.camera.camera import Camera
from game.view.hud.status import LOW_HEALTH_SHARE
from game.view.paint import Sketch
from game.view.palette import DANGER, INK, TEXT, WHITE, dimmed
from game.view.ui.canvas import Canvas, fade

HIT_RADIUS, NOISE_RADIUS = 84, 128
_MAX_REMEMBERED, _RED_LEVELS = 12, 8
_RED = (124, 6, 14)
_DIRECTION_SECONDS, _NOISE_SECONDS = 1.1, 0.7
_SAME_WAY = 0.4  # radians: a newer noise replaces one this near, so a crowd is no brighter


class Indicators:
    def __init__(self) -> None:
        self._hits: deque[tuple[float, Damage]] = deque(maxlen=_MAX_REMEMBERED)
        self._noises: list[tuple[float, Noise]] = []

    def update(self, scene: Scene, now: float) -> None:
        for event in scene.events:
            if isinstance(event, Damage) and event.victim == scene.seen.player_id:
                self._hits.append((now, event))
            elif isinstance(event, Noise):
                self._noises = [
                    (born, noise)
                    for born, noise in self._noises
                    if abs(turn_between(noise.angle, event.angle)) > _SAME_WAY
                ]
                self._noises.append((now, event))

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
        draws, unit = canvas.draws, canvas.unit
        centre = camera.to_pixel((scene.own_body or scene.seen.pawn).position)
        for born, noise in self._noises:
            if alpha := fade(now - born, _NOISE_SECONDS, 0.5):
                at = along(centre, noise.angle, (NOISE_RADIUS - 12 * (now - born)) * unit)
                alpha *= 0.25 + 0.35 * noise.loudness
                draws.turned(_ripple(2 * unit), at, noise.angle, 3, alpha)
        newest = {damage.attacker: (born, damage.source_angle) for born, damage in self._hits}
        for born, angle in newest.values():
            if alpha := fade(now - born, _DIRECTION_SECONDS, 0.6):
                at = along(centre, angle, HIT_RADIUS * unit)
                draws.turned(_wedge(2 * unit), at, angle, 3, alpha)

    def alarm(self, scene: Scene, now: float, *, flashes: bool) -> float:
        """How red the edges are. Without flashes they show only low health, and hold steady."""
        strength = fade(now - self._hits[-1][0], 0.4, 0.4) if self._hits and flashes else 0
        if 0 < scene.seen.vitals.health <= LOW_HEALTH_SHARE * scene.level.tuning.player.health:
            strength = max(strength, 0.5 + 0.2 * math.sin(5 * now) * flashes)
        return strength


def draw_red_edges(canvas: Canvas, camera: Camera, strength: float) -> None:
    if level := round(_RED_LEVELS * strength):
        view, tint = camera.viewport, dimmed(_RED, level / _RED_LEVELS)
        size = width, _ = 2 * (view.width // 40), view.height
        for x, angle in ((view.left + width / 2, 0), (view.right - width / 2, math.pi)):
            centre = x, view.top + view.height / 2
            canvas.draws.picture(_fading(), centre, size, angle, tint, is_added=True)


def sprites(canvas: Canvas) -> Iterator[object]:
    yield _wedge(2 * canvas.unit)
    yield _ripple(2 * canvas.unit)


@lru_cache(maxsize=2)
def _wedge(unit: float) -> pygame.Surface:
    """A crescent with a point, facing right."""
    sketch, steps, centre = Sketch(48, 92, unit), range(-12, 13), (-HIT_RADIUS, 0)
    thickness = [7 - abs(step) / 1.8 + max(0, 12 - 4 * abs(step)) for step in steps]
    for color, edge in ((INK, 1.5), (DANGER, 0)):
        inner = [along(centre, step / 26, HIT_RADIUS - 3 - edge) for step in steps]
        outer = [
            along(centre, step / 26, HIT_RADIUS - 3 + thick + edge)
            for step, thick in zip(steps, thickness, strict=True)
        ]
        sketch.polygon(color, inner + outer[::-1])
    return sketch.finish()


@lru_cache(maxsize=2)
def _ripple(unit: float) -> pygame.Surface:
    """Three arcs that spread from a sound on the right."""
    sketch = Sketch(30, 40, unit)
    for radius in (9, 17, 25):
        angles = [math.pi + step / 9 for step in range(-6, 7)]
        outer = [along((15, 0), angle, radius + 1.1) for angle in angles]
        inner = [along((15, 0), angle, radius - 1.1) for angle in reversed(angles)]
        sketch.polygon(TEXT, outer + inner)
    return sketch.finish()


@lru_cache(maxsize=1)
def _fading() -> pygame.Surface:
    """From white on the left to black on the right."""
    strip = pygame.Surface((33, 2), depth=32)
    for x in range(strip.width):
        strip.fill(dimmed(WHITE, (1 - x / (strip.width - 1)) ** 2), (x, 0, 1, 2))
    return strip
