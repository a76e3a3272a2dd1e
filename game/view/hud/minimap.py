"""The minimap: walls, pickups, objectives, your team, and the enemies who are on your screen.

A map too large to read at once scrolls. Its walls are painted once for each size of window.
"""

from functools import lru_cache

import pygame
from pygame import FRect

from game.client.scene import Scene
from game.maps.layout import HEALTH, Layout
from game.rules.level import Level
from game.rules.modes import MarkerKind, teammates
from game.view.camera.camera import Camera
from game.view.emblems import emblem_outline
from game.view.hud.objectives import marker_icon
from game.view.paint import Sketch, solid
from game.view.palette import (
    FAINT,
    INK,
    MUTED,
    OWN,
    WHITE,
    Appearance,
    Color,
    appearances,
    mix,
)
from game.view.render.draw_list import DrawList
from game.view.stage.pickups import cross_icon, pickup_color
from game.view.ui.canvas import MARGIN, Canvas

MAX_WIDTH, MAX_HEIGHT = 184, 128
_PADDING, _TOP = 5, 16
_LEAST_UNITS_PER_TILE = 1.6
_TICKS_A_PICTURE = 4  # nobody moves more than a few minimap pixels in this time
_GROUND, _WALLS, _VIEW = mix(INK, FAINT, 0.22), mix(FAINT, MUTED, 0.3), mix(INK, OWN, 0.45)


class Minimap:
    def __init__(self) -> None:
        self._painted: tuple[Layout, float] | None = None  # with its scale
        self._walls = pygame.Surface((1, 1))
        self._facts: object = None  # that the picture was made from

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene, watched_id: int) -> None:
        """`scene` must hold only the players in sight. `watched_id` gets the arrow."""
        self._paint_walls(scene.level.arena.layout, canvas.unit)
        facts = self._walls, scene.seen.tick // _TICKS_A_PICTURE, watched_id
        if facts != self._facts:
            self._facts, self._box = facts, minimap_box(scene)
            self._plan(canvas, camera, scene, watched_id)
        canvas.keep(Canvas.panel, self._box)
        with canvas.draws.through(self._camera):
            canvas.draws.sprite(self._walls, self._walls.get_rect().center)
            canvas.keep(_draw_pickups, scene.level, list(scene.seen.taken))
            canvas.draws.add(self._marks)

    def _plan(self, canvas: Canvas, camera: Camera, scene: Scene, watched_id: int) -> None:
        """Scroll to the player, and mark the view and everyone in it."""
        draws, unit, (x, y) = DrawList(canvas.size), canvas.unit, scene.seen.pawn.position
        scale = _units_per_tile(scene.level.arena.layout) * unit
        inner = canvas.to_pixels(self._box.inflate(-2 * _PADDING, -2 * _PADDING))
        shown = inner.move_to(center=(x * scale, y * scale)).clamp(self._walls.get_rect())
        self._camera = Camera(inner, 1, (inner.x - shown.x, inner.y - shown.y))
        _draw_view(draws, camera, scale)
        seen, bodies = scene.seen, {**scene.hidden, **scene.bodies}
        friends, looks = teammates(seen.roster, watched_id), appearances(seen)
        for marker in sorted(seen.markers.values(), key=lambda each: each.kind is MarkerKind.FLAG):
            x, y = scene.position_of(marker)
            at = pygame.Rect(x * scale, y * scale, 1, 1).clamp(shown.inflate(-8, -8)).topleft
            draws.sprite(marker_icon(marker, 15 * unit), at)
        for player_id, body in bodies.items():
            if player_id != watched_id and (player_id in friends or camera.sees(body.position)):
                draws.sprite(_blip(looks[player_id], unit), (body.x * scale, body.y * scale))
        if watched := bodies.get(watched_id):
            arrow = _arrow(OWN if watched_id == seen.player_id else WHITE, 2 * unit)
            draws.turned(arrow, (watched.x * scale, watched.y * scale), watched.aim, 10)
        self._marks = draws.as_piece()

    def _paint_walls(self, layout: Layout, unit: float) -> None:
        scale = _units_per_tile(layout) * unit
        if self._painted and self._painted[0] is layout and self._painted[1] == scale:
            return
        size = round(layout.width * scale) + 1, round(layout.height * scale) + 1
        self._painted, self._walls = (layout, scale), pygame.Surface(size, depth=32)
        self._walls.fill(_GROUND)
        for wall in layout.walls:
            solid(self._walls, _WALLS, [(x * scale, y * scale) for x, y in wall.corners])


def _draw_pickups(canvas: Canvas, level: Level, taken: list[int]) -> None:
    scale = _units_per_tile(level.arena.layout) * canvas.unit
    for index, spot in enumerate(level.arena.layout.pickups):
        if index not in taken:
            icon = cross_icon if spot.kind == HEALTH else _weapon_mark
            mark = icon(pickup_color(level.tuning, spot), 6 * canvas.unit)
            canvas.draws.sprite(mark, (round(spot.x * scale), round(spot.y * scale)), 0.8)


def minimap_box(scene: Scene) -> FRect:
    layout = scene.level.arena.layout
    scale = _units_per_tile(layout)
    width, height = min(MAX_WIDTH, layout.width * scale), min(MAX_HEIGHT, layout.height * scale)
    return FRect(MARGIN, _TOP, width + 2 * _PADDING, height + 2 * _PADDING)


def _units_per_tile(layout: Layout) -> float:
    return max(_LEAST_UNITS_PER_TILE, min(MAX_WIDTH / layout.width, MAX_HEIGHT / layout.height))


def _draw_view(draws: DrawList, camera: Camera, scale: float) -> None:
    x, y = camera.to_point(camera.viewport.topleft)
    size = [round(side * scale / camera.scale) for side in camera.viewport.size]
    draws.outline(_VIEW, pygame.Rect((round(x * scale), round(y * scale)), size), 1)


@lru_cache(maxsize=32)
def _weapon_mark(color: Color, size_px: float) -> pygame.Surface:
    sketch = Sketch(1, 1, size_px)
    sketch.box(color, (-0.5, -0.18), (0.5, 0.18))
    return sketch.finish()


@lru_cache(maxsize=32)
def _blip(look: Appearance, unit: float) -> pygame.Surface:
    sketch = Sketch(13, 13, unit)
    for shade, radius in ((INK, 4.8), (WHITE, 3.8), (look.color, 2.8)):
        sketch.polygon(shade, emblem_outline(look.team, radius))
    if look.is_striped:
        sketch.box(INK, (-3.8, -0.9), (3.8, 0.9))
    return sketch.finish()


@lru_cache(maxsize=16)
def _arrow(color: Color, unit: float) -> pygame.Surface:
    sketch = Sketch(20, 20, unit)
    for shade, size in ((INK, 1.45), (color, 1)):
        corners = (6.5, 0), (-4.5, 4.6), (-2.2, 0), (-4.5, -4.6)
        sketch.polygon(shade, [(x * size, y * size) for x, y in corners])
    return sketch.finish()
