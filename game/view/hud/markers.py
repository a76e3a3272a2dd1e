"""What the HUD pins to the fight itself: names, damage, and where a hit came from.

Damage is shown only when the server reports it, so a number on the screen is always true.
"""

import math
from collections import deque
from functools import lru_cache

import pygame

from game.client.scene import Scene
from game.rules.contacts import Zone
from game.rules.events import Damage
from game.rules.units import along
from game.view.camera import Camera
from game.view.hud.canvas import Canvas, Style, fade
from game.view.hud.status import LOW_HEALTH_SHARE
from game.view.hud.tags import draw_tags
from game.view.paint import Sketch, stamp, turned
from game.view.palette import DANGER, GOLD, dimmed

MAX_REMEMBERED_HITS = 12
_NUMBER_SECONDS = 0.8
_DIRECTION_SECONDS = 1.1
_LANE_SECONDS = 0.15  # numbers closer together than this would overlap in one lane
_ZONE_STYLES = {Zone.LIMB: Style(15), Zone.BODY: Style(18), Zone.HEAD: Style(24, GOLD)}


class Markers:
    def __init__(self) -> None:
        self._dealt: deque[tuple[float, Damage, int]] = deque(maxlen=MAX_REMEMBERED_HITS)
        self._taken: deque[tuple[float, Damage]] = deque(maxlen=MAX_REMEMBERED_HITS)

    def update(self, scene: Scene, now: float) -> None:
        own_id = scene.seen.player_id
        for event in scene.events:
            if isinstance(event, Damage) and event.victim == own_id:
                self._taken.append((now, event))
            elif isinstance(event, Damage):
                self._dealt.append((now, event, self._free_lane(event.victim, now)))

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
        canvas.surface.set_clip(camera.viewport)
        self._draw_red_edges(canvas, camera, scene, now)
        draw_tags(canvas, camera, scene)
        self._draw_directions(canvas, camera, scene, now)
        self._draw_numbers(canvas, camera, now)
        canvas.surface.set_clip(None)

    def _free_lane(self, victim: int, now: float) -> int:
        recent = [each for each in self._dealt if now - each[0] < _LANE_SECONDS]
        busy = {lane for _, damage, lane in recent if damage.victim == victim}
        return min(set(range(len(busy) + 1)) - busy)

    def _draw_numbers(self, canvas: Canvas, camera: Camera, now: float) -> None:
        for born, damage, lane in self._dealt:
            if alpha := fade(now - born, _NUMBER_SECONDS):
                x, y = canvas.from_pixel(camera.to_pixel((damage.x, damage.y)))
                # They leave to the side, clear of the victim's name and of the crosshair.
                side = -1 if math.cos(damage.source_angle) < 0 else 1
                flown = (now - born) / _NUMBER_SECONDS
                at = x + side * (26 + 30 * lane + 44 * math.sqrt(flown)), y + 14 - 110 * flown
                canvas.text(str(damage.amount), at, _ZONE_STYLES[damage.zone], alpha=alpha)

    def _draw_directions(self, canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
        centre = camera.to_pixel((scene.own_body or scene.seen.pawn).position)
        newest = {damage.attacker: (born, damage.source_angle) for born, damage in self._taken}
        for born, angle in newest.values():
            if alpha := fade(now - born, _DIRECTION_SECONDS, 0.6):
                at = along(centre, angle, 84 * canvas.unit)
                stamp(canvas.surface, turned(_wedge(2 * canvas.unit), angle), at, alpha)

    def _draw_red_edges(self, canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
        strength = fade(now - self._taken[-1][0], 0.4, 0.4) if self._taken else 0
        if 0 < scene.seen.vitals.health <= LOW_HEALTH_SHARE * scene.level.tuning.player.health:
            strength = max(strength, 0.5 + 0.2 * math.sin(5 * now))
        if level := round(8 * strength):
            view = camera.viewport
            left, right = _red_edges(view.width // 12, view.height, level / 8)
            edges = [(left, view.topleft), (right, (view.right - right.width, view.top))]
            canvas.surface.fblits(edges, pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=2)
def _wedge(unit: float) -> pygame.Surface:
    """A crescent with a point, facing right."""
    sketch, steps = Sketch(40, 84, unit), range(-12, 13)
    inner = [along((-84, 0), step / 26, 82) for step in steps]
    thickness = [6 - abs(step) / 2 + max(0, 10 - 4 * abs(step)) for step in steps]
    outer = [
        along((-84, 0), step / 26, 82 + thick) for step, thick in zip(steps, thickness, strict=True)
    ]
    sketch.polygon(DANGER, inner + outer[::-1])
    return sketch.finish()


@lru_cache(maxsize=8)
def _red_edges(width: int, height: int, strength: float) -> tuple[pygame.Surface, pygame.Surface]:
    left = pygame.Surface((width, height), depth=32)
    for x in range(width):
        left.fill(dimmed((104, 6, 14), strength * (1 - x / width) ** 2), (x, 0, 1, height))
    return left, pygame.transform.flip(left, True, False)
