"""What the HUD pins to the fight itself: names, damage, where a hit came from, the crosshair.

Damage is shown only when the server reports it, so a number on the screen is always true.
"""

import math
from collections import deque
from functools import lru_cache

import pygame

from game.client.scene import Scene
from game.maps.layout import Point
from game.rules.bodies import Flag
from game.rules.contacts import Zone
from game.rules.events import Damage, Kill
from game.rules.weapons import Phase
from game.view.camera import Camera
from game.view.hud.canvas import Canvas, Style, fade, label
from game.view.hud.status import LOW_HEALTH_SHARE, reload_progress
from game.view.hud.wording import name_of
from game.view.paint import Sketch, ahead, dial, stamp, turned
from game.view.palette import DANGER, GOLD, INK, TEXT, WHITE, Color, dimmed, mix, player_color

MAX_REMEMBERED_HITS = 12
_NUMBER_SECONDS = 0.8
_DIRECTION_SECONDS = 1.1
_HIT_MARKER_SECONDS = 0.28
_ZONE_STYLES = {Zone.LIMB: Style(15), Zone.BODY: Style(18), Zone.HEAD: Style(24, GOLD)}


class Markers:
    def __init__(self) -> None:
        self._dealt: deque[tuple[float, Damage]] = deque(maxlen=MAX_REMEMBERED_HITS)
        self._taken: deque[tuple[float, Damage]] = deque(maxlen=MAX_REMEMBERED_HITS)
        self._hit_at, self._hit_color = -math.inf, WHITE

    def update(self, scene: Scene, now: float) -> None:
        own_id = scene.seen.player_id
        for event in scene.events:
            if isinstance(event, Damage) and event.victim == own_id:
                self._taken.append((now, event))
            elif isinstance(event, Damage):
                self._dealt.append((now, event))
                self._hit_at, self._hit_color = now, GOLD if event.zone is Zone.HEAD else WHITE
            elif isinstance(event, Kill) and event.killer == own_id:
                self._hit_at, self._hit_color = now, DANGER

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
        canvas.surface.set_clip(camera.viewport)
        self._draw_red_edges(canvas, camera, scene, now)
        _draw_names(canvas, camera, scene)
        self._draw_directions(canvas, camera, now)
        self._draw_numbers(canvas, camera, now)
        canvas.surface.set_clip(None)

    def draw_crosshair(self, canvas: Canvas, scene: Scene, pixel: Point, now: float) -> None:
        loadout, surface = scene.seen.pawn.loadout, canvas.surface
        if loadout.phase is Phase.RELOADING:
            dial(surface, GOLD, pixel, canvas.pixels(19), canvas.pixels(3), reload_progress(scene))
        color = TEXT if any(loadout.ammo[loadout.slot]) else DANGER
        stamp(surface, _cross(color, 0, 5, 11, canvas.unit), pixel)
        if alpha := fade(now - self._hit_at, _HIT_MARKER_SECONDS, 0.15):
            stamp(surface, _cross(self._hit_color, math.pi / 4, 10, 19, canvas.unit), pixel, alpha)

    def _draw_numbers(self, canvas: Canvas, camera: Camera, now: float) -> None:
        for born, damage in self._dealt:
            if alpha := fade(now - born, _NUMBER_SECONDS):
                x, y = canvas.from_pixel(camera.to_pixel((damage.x, damage.y)))
                # They leave to the side, clear of the victim's name and of the crosshair.
                side = -1 if math.cos(damage.source_angle) < 0 else 1
                flown = (now - born) / _NUMBER_SECONDS
                at = x + side * (26 + 44 * math.sqrt(flown)), y + 14 - 110 * flown
                canvas.text(str(damage.amount), at, _ZONE_STYLES[damage.zone], alpha=alpha)

    def _draw_directions(self, canvas: Canvas, camera: Camera, now: float) -> None:
        newest = {damage.attacker: (born, damage.source_angle) for born, damage in self._taken}
        for born, angle in newest.values():
            if alpha := fade(now - born, _DIRECTION_SECONDS, 0.6):
                at = ahead(camera.viewport.center, angle, 84 * canvas.unit)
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


def _draw_names(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    view = pygame.FRect(
        canvas.from_pixel(camera.viewport.topleft), canvas.from_pixel(camera.viewport.size)
    )
    lift = scene.level.tuning.player.radius * camera.scale / canvas.unit + 18
    for player_id, body in scene.seen.others.items():
        if not camera.sees(body.position):
            continue
        x, y = canvas.from_pixel(camera.to_pixel(body.position))
        name = name_of(scene.seen, player_id)
        style = Style(13, mix(player_color(player_id, scene.seen.player_id), WHITE, 0.45))
        tag = pygame.FRect(0, 0, canvas.measure(name, style) + 4, 18)
        canvas.text(name, tag.move_to(center=(x, y - lift)).clamp(view).center, style)
        if Flag.RELOADING in body.flags:
            canvas.text("RELOADING", (x, y - lift - 15), label(GOLD, 9))


@lru_cache(maxsize=16)
def _cross(color: Color, turn: float, inner: float, outer: float, unit: float) -> pygame.Surface:
    sketch = Sketch(2 * outer + 6, 2 * outer + 6, unit)
    for shade, thickness in ((INK, 2.2), (color, 1.1)):
        for quarter in range(4):
            angle = turn + quarter * math.pi / 2
            sketch.capsule(
                shade, ahead((0, 0), angle, inner), ahead((0, 0), angle, outer), thickness
            )
    return sketch.finish()


@lru_cache(maxsize=2)
def _wedge(unit: float) -> pygame.Surface:
    """A crescent with a point, facing right."""
    sketch, steps = Sketch(40, 84, unit), range(-12, 13)
    inner = [ahead((-84, 0), step / 26, 82) for step in steps]
    thickness = [6 - abs(step) / 2 + max(0, 10 - 4 * abs(step)) for step in steps]
    outer = [
        ahead((-84, 0), step / 26, 82 + thick) for step, thick in zip(steps, thickness, strict=True)
    ]
    sketch.polygon(DANGER, inner + outer[::-1])
    return sketch.finish()


@lru_cache(maxsize=8)
def _red_edges(width: int, height: int, strength: float) -> tuple[pygame.Surface, pygame.Surface]:
    left = pygame.Surface((width, height), depth=32)
    for x in range(width):
        left.fill(dimmed((104, 6, 14), strength * (1 - x / width) ** 2), (x, 0, 1, height))
    return left, pygame.transform.flip(left, True, False)
