"""The minimap: walls, pickups, you, and only those enemies who are on your screen anyway.

A map too large to read at once scrolls. Its walls are painted once for each size of window.
"""

from functools import lru_cache

import pygame
from pygame import FRect

from game.client.scene import Scene
from game.maps.layout import HEALTH, Layout, Point
from game.view.camera import Camera
from game.view.hud.canvas import MARGIN, Canvas
from game.view.paint import Sketch, solid, stamp, turned
from game.view.palette import FAINT, INK, MUTED, OWN, WHITE, Color, mix, player_color
from game.view.stage.pickups import cross_icon, pickup_color

MAX_WIDTH, MAX_HEIGHT = 184, 128
_PADDING, _TOP = 5, 16
_LEAST_UNITS_PER_TILE = 1.6
_GROUND, _WALLS = mix(INK, FAINT, 0.22), mix(FAINT, MUTED, 0.45)


class Minimap:
    def __init__(self) -> None:
        self._painted: tuple[Layout, float, pygame.Surface] | None = None  # with its scale

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene, watched_id: int) -> None:
        """`scene` must hold only the players in sight. `watched_id` gets the arrow."""
        layout, surface, box = scene.level.arena.layout, canvas.surface, minimap_box(scene)
        canvas.panel(box)
        inner = box.inflate(-2 * _PADDING, -2 * _PADDING)
        area = pygame.Rect(canvas.to_pixel(inner.topleft), canvas.to_pixel(inner.size))
        scale = _units_per_tile(layout) * canvas.unit
        ground, (x, y) = self._ground(layout, scale), scene.seen.pawn.position
        shown = area.move_to(center=(x * scale, y * scale)).clamp(ground.get_rect())
        surface.blit(ground, area, shown)
        small = Camera(area, scale, (area.x - shown.x, area.y - shown.y))
        clip = surface.get_clip()
        surface.set_clip(area)
        _draw_view(surface, small, camera)
        _draw_pickups(canvas, small, scene)
        for player_id, body in scene.bodies.items():
            color, at = player_color(player_id, scene.seen), small.to_pixel(body.position)
            if player_id == watched_id:
                stamp(surface, turned(_arrow(color, 2 * canvas.unit), body.aim, 6), at)
            elif camera.sees(body.position):
                stamp(surface, _blip(color, canvas.unit), at)
        surface.set_clip(clip)

    def _ground(self, layout: Layout, scale: float) -> pygame.Surface:
        if not (self._painted and self._painted[0] is layout and self._painted[1] == scale):
            size = round(layout.width * scale) + 1, round(layout.height * scale) + 1
            ground = pygame.Surface(size, depth=32)
            ground.fill(_GROUND)
            for wall in layout.walls:
                solid(ground, _WALLS, [(x * scale, y * scale) for x, y in wall.corners])
            self._painted = layout, scale, ground
        return self._painted[2]


def minimap_box(scene: Scene) -> FRect:
    layout = scene.level.arena.layout
    scale = _units_per_tile(layout)
    width, height = min(MAX_WIDTH, layout.width * scale), min(MAX_HEIGHT, layout.height * scale)
    return FRect(MARGIN, _TOP, width + 2 * _PADDING, height + 2 * _PADDING)


def _units_per_tile(layout: Layout) -> float:
    return max(_LEAST_UNITS_PER_TILE, min(MAX_WIDTH / layout.width, MAX_HEIGHT / layout.height))


def _draw_view(surface: pygame.Surface, small: Camera, camera: Camera) -> None:
    left, top = small.to_pixel(camera.to_point(camera.viewport.topleft))
    size = [round(side * small.scale / camera.scale) for side in camera.viewport.size]
    surface.fill((13, 16, 22), small.viewport.clip((left, top), size), pygame.BLEND_RGB_ADD)


def _draw_pickups(canvas: Canvas, small: Camera, scene: Scene) -> None:
    tuning = scene.level.tuning
    for index, spot in enumerate(scene.level.arena.layout.pickups):
        at: Point = small.to_pixel((spot.x, spot.y))
        if index not in scene.seen.taken and small.viewport.collidepoint(at):
            icon = cross_icon if spot.kind == HEALTH else _weapon_mark
            stamp(canvas.surface, icon(pickup_color(tuning, spot), 6 * canvas.unit), at, 0.8)


@lru_cache(maxsize=32)
def _weapon_mark(color: Color, size_px: float) -> pygame.Surface:
    sketch = Sketch(1, 1, size_px)
    sketch.box(color, (-0.5, -0.18), (0.5, 0.18))
    return sketch.finish()


@lru_cache(maxsize=32)
def _blip(color: Color, unit: float) -> pygame.Surface:
    sketch = Sketch(10, 10, unit)
    for shade, radius in ((INK, 4.8), (WHITE, 3.8), (color, 2.8)):
        sketch.disc(shade, (0, 0), radius)
    return sketch.finish()


@lru_cache(maxsize=16)
def _arrow(color: Color, unit: float) -> pygame.Surface:
    sketch = Sketch(20, 20, unit)
    for shade, size in ((INK, 1.45), (color if color == OWN else WHITE, 1)):
        corners = (6.5, 0), (-4.5, 4.6), (-2.2, 0), (-4.5, -4.6)
        sketch.polygon(shade, [(x * size, y * size) for x, y in corners])
    return sketch.finish()
