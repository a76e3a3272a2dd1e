"""Paints one square of the floor and walls.

A map's walls are many small polygons. Outlining each would show where they meet, so all are drawn
into one silhouette, and the rim is what lies between that and a shrunken copy of it. A chunk is
painted with a margin and then cropped, so neighbours match to the pixel.
"""

import itertools
import math
from collections.abc import Callable, Iterable

import pygame

from game.maps.arena import edge_walls
from game.maps.layout import Material, Point, Wall
from game.rules.level import Level
from game.rules.units import along
from game.view.paint import shine
from game.view.palette import BLACK, WHITE, Color, dimmed
from game.view.stage.pickups import pickup_color
from game.view.stage.textures import FLOOR_TONES, WALL_LOOKS, floor_slab, outside, wall_texture

# In tiles.
_RIM = 0.04
_BEVEL = 0.11
_SHADOW = 0.24
_POOL_RADIUS = 3.2
_EDGE = 0.5  # how much wall is drawn around the map

_SHADOW_STEPS = 3


class ChunkPainter:
    """Areas are in pixels from the map's top left corner."""

    def __init__(self, level: Level, scale: float) -> None:
        self._level, self._scale = level, scale
        layout = level.arena.layout
        self._walls = [*edge_walls(layout, _EDGE), *layout.walls]
        self._wall_boxes = [self._box_around(wall.corners) for wall in self._walls]
        self.bounds = self._wall_boxes[0].unionall(self._wall_boxes[1:4]).inflate(-4, -4)

    def paint(self, area: pygame.Rect) -> pygame.Surface:
        margin = math.ceil(_SHADOW * self._scale) + 2
        padded = area.inflate(2 * margin, 2 * margin)
        ground = self._tiled(padded, 2, self._slab_at)
        self._light(ground, padded)
        if walls := [self._walls[index] for index in padded.collidelistall(self._wall_boxes)]:
            self._build(ground, padded, walls)
        chunk, inside = outside(area.width).copy(), area.clip(self.bounds)
        chunk.blit(ground, inside.move(-area.x, -area.y), inside.move(-padded.x, -padded.y))
        return chunk

    def _slab_at(self, column: int, row: int) -> pygame.Surface:
        return floor_slab(hash((column, row)) // 7 % FLOOR_TONES, self._scale)

    def _light(self, ground: pygame.Surface, area: pygame.Rect) -> None:
        radius = round(_POOL_RADIUS * self._scale)
        for spot in self._level.arena.layout.pickups:
            centre = round(spot.x * self._scale) - area.x, round(spot.y * self._scale) - area.y
            shine(ground, pickup_color(self._level.tuning, spot), centre, radius, 0.16)

    def _build(self, ground: pygame.Surface, area: pygame.Rect, walls: list[Wall]) -> None:
        rims = self._silhouette(area, walls)
        shadow = _tinted(rims, (*BLACK, 42))
        for step in range(1, _SHADOW_STEPS + 1):
            reach = _SHADOW * self._scale * step / _SHADOW_STEPS
            ground.blit(shadow, (round(0.6 * reach), round(reach)))
        ground.blit(rims)
        shape = rims.copy()
        shape.fill((*WHITE, 0), special_flags=pygame.BLEND_RGBA_MAX)
        bevel = _tinted(rims, (*dimmed(WHITE, 0.27), 255))
        for layer, inset in ((bevel, _RIM), (self._fills(area, walls), _BEVEL)):
            layer.blit(_shrunk(shape, inset * self._scale), special_flags=pygame.BLEND_RGBA_MULT)
            ground.blit(layer)

    def _silhouette(self, area: pygame.Rect, walls: list[Wall]) -> pygame.Surface:
        """The walls in their rim colours. Slanted ones are drawn large and shrunk, to be smooth."""
        slanted = [wall for wall in walls if _is_slanted(wall)]
        if slanted:
            large = pygame.Surface((2 * area.width, 2 * area.height), pygame.SRCALPHA)
            for wall in slanted:
                rim = WALL_LOOKS[wall.material].rim
                pygame.draw.polygon(large, rim, self._outline(wall, area, 2))
            rims = pygame.transform.smoothscale(large, area.size)
        else:
            rims = pygame.Surface(area.size, pygame.SRCALPHA)
        for wall in itertools.filterfalse(_is_slanted, walls):
            self._fill(rims, WALL_LOOKS[wall.material].rim, wall, area)
        return rims

    def _fill(self, surface: pygame.Surface, color: Color, wall: Wall, area: pygame.Rect) -> None:
        corners = self._outline(wall, area, 1)
        if _is_slanted(wall):
            pygame.draw.polygon(surface, color, corners)
        else:  # many times quicker
            (left, top), (right, bottom) = min(corners), max(corners)
            box = pygame.Rect(left, top, right - left + 1, bottom - top + 1)
            surface.fill(color, box.clip(surface.get_rect()))

    def _fills(self, area: pygame.Rect, walls: list[Wall]) -> pygame.Surface:
        fills = pygame.Surface(area.size, pygame.SRCALPHA)
        for material in sorted({wall.material for wall in walls}):
            layer = pygame.Surface(area.size, pygame.SRCALPHA)
            for wall in walls:
                if wall.material is material:
                    self._fill(layer, WHITE, wall, area)
            layer.blit(self._repeated(area, material), special_flags=pygame.BLEND_RGB_MULT)
            fills.blit(layer)
        return fills

    def _repeated(self, area: pygame.Rect, material: Material) -> pygame.Surface:
        return self._tiled(area, 1, lambda _column, _row: wall_texture(material, self._scale))

    def _tiled(
        self, area: pygame.Rect, tiles: int, texture_at: Callable[[int, int], pygame.Surface]
    ) -> pygame.Surface:
        surface, step = pygame.Surface(area.size, depth=32), tiles * self._scale
        for row in range(math.floor(area.top / step), math.ceil(area.bottom / step)):
            for column in range(math.floor(area.left / step), math.ceil(area.right / step)):
                corner = round(column * step) - area.x, round(row * step) - area.y
                surface.blit(texture_at(column, row), corner)
        return surface

    def _outline(self, wall: Wall, area: pygame.Rect, zoom: int) -> list[Point]:
        scale = self._scale * zoom
        return [
            (round(x * scale) - area.x * zoom, round(y * scale) - area.y * zoom)
            for x, y in wall.corners
        ]

    def _box_around(self, corners: Iterable[Point]) -> pygame.Rect:
        xs, ys = zip(*((x * self._scale, y * self._scale) for x, y in corners), strict=True)
        return pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(4, 4)


def _is_slanted(wall: Wall) -> bool:
    """Whether it is anything but an upright rectangle."""
    xs, ys = zip(*wall.corners, strict=True)
    return (len(set(wall.corners)), len(set(xs)), len(set(ys))) != (4, 2, 2)


def _tinted(surface: pygame.Surface, tint: tuple[int, int, int, int]) -> pygame.Surface:
    copy = surface.copy()
    copy.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def _shrunk(shape: pygame.Surface, pixels: float) -> pygame.Surface:
    """Keep the points that are still inside the shape after a step in any direction."""
    inner = shape.copy()
    for eighth in range(8):
        x, y = along((0, 0), eighth * math.tau / 8, max(1.0, pixels))
        inner.blit(shape, (round(x), round(y)), special_flags=pygame.BLEND_RGBA_MIN)
    return inner
