"""The minimap: walls, pickups, you, and only those enemies who are on your screen anyway.

A map too large to read at once scrolls. Its walls are painted once for each size of window.
"""

from functools import lru_cache

import pygame
from pygame import FRect

from game.client.scene import Scene
from game.maps.layout import HEALTH, Layout
from game.view.camera import Camera
from game.view.hud.canvas import MARGIN, Canvas
from game.view.paint import Sketch, solid, stamp, turned
from game.view.palette import FAINT, INK, MUTED, OWN, WHITE, Color, mix, player_color
from game.view.stage.pickups import cross_icon, pickup_color

MAX_WIDTH, MAX_HEIGHT = 184, 128
_PADDING, _TOP = 5, 16
_LEAST_UNITS_PER_TILE = 1.6
_GROUND, _WALLS, _VIEW = mix(INK, FAINT, 0.22), mix(FAINT, MUTED, 0.3), mix(INK, OWN, 0.45)


class Minimap:
    def __init__(self) -> None:
        self._painted: tuple[Layout, float] | None = None  # with its scale
        self._walls = pygame.Surface((1, 1))
        self._ground = pygame.Surface((1, 1))  # what shows of the walls, with the pickups on it
        self._ground_facts: object = None

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene, watched_id: int) -> None:
        """`scene` must hold only the players in sight. `watched_id` gets the arrow."""
        surface, box = canvas.surface, minimap_box(scene)
        canvas.keep(Canvas.panel, box)
        inner = box.inflate(-2 * _PADDING, -2 * _PADDING)
        area = pygame.Rect(canvas.to_pixel(inner.topleft), canvas.to_pixel(inner.size))
        scale = _units_per_tile(scene.level.arena.layout) * canvas.unit
        self._paint_walls(scene.level.arena.layout, scale)
        x, y = scene.seen.pawn.position
        shown = area.move_to(center=(x * scale, y * scale)).clamp(self._walls.get_rect())
        self._paint_ground(scene, shown, scale, canvas.unit)
        surface.blit(self._ground, area)
        small, clip = Camera(area, scale, (area.x - shown.x, area.y - shown.y)), surface.get_clip()
        surface.set_clip(area)
        _draw_view(surface, small, camera)
        for player_id, body in scene.bodies.items():
            color, at = player_color(player_id, scene.seen), small.to_pixel(body.position)
            if player_id == watched_id:
                stamp(surface, turned(_arrow(color, 2 * canvas.unit), body.aim, 10), at)
            elif camera.sees(body.position):
                stamp(surface, _blip(color, canvas.unit), at)
        surface.set_clip(clip)

    def _paint_walls(self, layout: Layout, scale: float) -> None:
        if self._painted and self._painted[0] is layout and self._painted[1] == scale:
            return
        size = round(layout.width * scale) + 1, round(layout.height * scale) + 1
        self._painted, self._walls = (layout, scale), pygame.Surface(size, depth=32)
        self._walls.fill(_GROUND)
        for wall in layout.walls:
            solid(self._walls, _WALLS, [(x * scale, y * scale) for x, y in wall.corners])

    def _paint_ground(self, scene: Scene, shown: pygame.Rect, scale: float, unit: float) -> None:
        facts = self._walls, shown, set(scene.seen.taken)
        if facts == self._ground_facts:
            return
        self._ground_facts, self._ground = facts, pygame.Surface(shown.size, depth=32)
        self._ground.blit(self._walls, (0, 0), shown)
        for index, spot in enumerate(scene.level.arena.layout.pickups):
            x, y = spot.x * scale, spot.y * scale
            if index not in scene.seen.taken and shown.collidepoint(x, y):
                icon = cross_icon if spot.kind == HEALTH else _weapon_mark
                sprite = icon(pickup_color(scene.level.tuning, spot), 6 * unit)
                stamp(self._ground, sprite, (x - shown.x, y - shown.y), 0.8)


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
    pygame.draw.rect(surface, _VIEW, ((left, top), size), 1)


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
