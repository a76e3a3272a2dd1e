"""Smooth shapes and soft light, which pygame's own drawing does not give.

Whatever is slow to make is cached, and every cache has a limit. Callers share what they get, so
they must not draw on it.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.maps.layout import Point
from game.rules.units import along
from game.view.palette import WHITE, Color, dimmed

_OVERSAMPLING = 3
GLOW_LEVELS = 16


class Sketch:
    """A sprite drawn too large and then shrunk, which smooths it. (0, 0) is its centre."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self._size = (2 * math.ceil(width * scale / 2) + 2, 2 * math.ceil(height * scale / 2) + 2)
        self._scale = scale * _OVERSAMPLING
        large = [side * _OVERSAMPLING for side in self._size]
        self._surface = pygame.Surface(large, pygame.SRCALPHA)

    def polygon(self, color: Color, corners: Sequence[Point], alpha: int = 255) -> None:
        pygame.draw.polygon(
            self._surface, (*color, alpha), [self._at(corner) for corner in corners]
        )

    def disc(self, color: Color, centre: Point, radius: float, alpha: int = 255) -> None:
        pygame.draw.circle(self._surface, (*color, alpha), self._at(centre), radius * self._scale)

    def box(self, color: Color, top_left: Point, bottom_right: Point, rounding: float = 0) -> None:
        (left, top), (right, bottom) = self._at(top_left), self._at(bottom_right)
        rect = (left, top, right - left, bottom - top)
        pygame.draw.rect(self._surface, color, rect, border_radius=round(rounding * self._scale))

    def capsule(self, color: Color, start: Point, end: Point, radius: float) -> None:
        a, b = pygame.Vector2(start), pygame.Vector2(end)
        side = (b - a).normalize().rotate(90) * radius
        self.polygon(color, [(p.x, p.y) for p in (a + side, b + side, b - side, a - side)])
        self.disc(color, start, radius)
        self.disc(color, end, radius)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, self._size)

    def _at(self, point: Point) -> Point:
        x, y = self._surface.get_rect().center
        return x + point[0] * self._scale, y + point[1] * self._scale


def stamp(surface: pygame.Surface, sprite: pygame.Surface, centre: Point, alpha: float = 1) -> None:
    sprite.set_alpha(round(255 * min(1.0, max(0.0, alpha))))
    surface.blit(sprite, sprite.get_rect(center=(round(centre[0]), round(centre[1]))))


@lru_cache(maxsize=32)
def whitened(sprite: pygame.Surface) -> pygame.Surface:
    copy = sprite.copy()
    copy.fill(dimmed(WHITE, 0.62), special_flags=pygame.BLEND_RGB_ADD)
    return copy


def turned(sprite: pygame.Surface, angle: float, step_degrees: int = 1) -> pygame.Surface:
    """Rotate a sprite that faces right. Draw it at twice its size: halving keeps it sharp.

    Coarser steps are found in the cache more often.
    """
    return _turned(sprite, round(math.degrees(angle) / step_degrees) * step_degrees % 360)


def stamp_turned(
    surface: pygame.Surface,
    sprite: pygame.Surface,
    centre: Point,
    angle: float,
    step_degrees: int,
    alpha: float = 1,
) -> None:
    """Stamp what `turned` gives. When it is opaque, that is several times quicker this way."""
    if alpha < 1:
        stamp(surface, turned(sprite, angle, step_degrees), centre, alpha)
    else:
        degrees = round(math.degrees(angle) / step_degrees) * step_degrees % 360
        image, x, y = packed(sprite, degrees)
        surface.blit(image, (round(centre[0]) - x, round(centre[1]) - y))


@lru_cache(maxsize=4096)
def packed(sprite: pygame.Surface, degrees: int) -> tuple[pygame.Surface, int, int]:
    """Turned and run-length encoded, which skips its clear pixels. With its centre."""
    image = _turned.__wrapped__(sprite, degrees)
    image.set_alpha(255, pygame.RLEACCEL)
    return image, image.width // 2, image.height // 2


@lru_cache(maxsize=512)
def _turned(sprite: pygame.Surface, degrees: int) -> pygame.Surface:
    # At exactly 0, rotozoom takes another path, which shifts the picture by a pixel.
    return pygame.transform.rotozoom(sprite, degrees + 0.01, 0.5)


def shine(
    surface: pygame.Surface, color: Color, centre: Point, radius: int, strength: float = 1
) -> None:
    """Add a soft pool of light."""
    if level := round(min(1.0, max(0.0, strength)) * GLOW_LEVELS):
        corner = round(centre[0]) - radius, round(centre[1]) - radius
        surface.blit(_glow(color, radius, level), corner, special_flags=pygame.BLEND_RGB_ADD)


def shine_at(
    surface: pygame.Surface, color: Color, centres: Sequence[Point], radius: int, strength: float
) -> None:
    """Add the same light in many places."""
    if level := round(min(1.0, max(0.0, strength)) * GLOW_LEVELS):
        glow = _glow(color, radius, level)
        surface.fblits([(glow, (x - radius, y - radius)) for x, y in centres], pygame.BLEND_RGB_ADD)


def shine_along(
    surface: pygame.Surface,
    color: Color,
    start: Point,
    end: Point,
    radius: int,
    strengths: tuple[float, float],
) -> None:
    """Add a line of light, as a row of pools close enough to merge. Strengths are 0 to 1."""
    steps = 1 + int(math.dist(start, end) / max(2, 0.65 * radius))
    x, y, level = start[0] - radius, start[1] - radius, GLOW_LEVELS * strengths[0] + 0.5
    dx, dy = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
    rise = GLOW_LEVELS * (strengths[1] - strengths[0]) / steps
    pools = [
        (_glow(color, radius, int(level + rise * step)), (x + dx * step, y + dy * step))
        for step in range(steps + 1)
    ]
    surface.fblits(pools, pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=1024)
def _glow(color: Color, radius: int, level: int) -> pygame.Surface:
    glow = white_glow(radius).copy()
    glow.fill(dimmed(color, level / GLOW_LEVELS), special_flags=pygame.BLEND_RGB_MULT)
    return glow


@lru_cache(maxsize=64)
def white_glow(radius: int) -> pygame.Surface:
    squares = np.linspace(-1, 1, 2 * radius, dtype=np.float32) ** 2
    falloff = np.clip(1 - squares[:, None] - squares[None, :], 0, 1)
    glow = pygame.Surface((2 * radius, 2 * radius), depth=32)
    levels = (255 * falloff * falloff * falloff).astype(np.uint32)
    pygame.surfarray.blit_array(glow, levels * 0x010101)
    return glow


@lru_cache(maxsize=64)
def haze(color: Color, radius: int) -> pygame.Surface:
    """A soft spot that covers what is under it, as smoke and soot do."""
    spot = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    spot.fill(color)
    pygame.surfarray.pixels_alpha(spot)[:] = pygame.surfarray.pixels_red(white_glow(radius))
    return spot


def solid(surface: pygame.Surface, color: Color, corners: Sequence[Point]) -> None:
    """Fill a polygon, and smooth its edge."""
    pygame.draw.polygon(surface, color, corners)
    pygame.draw.aalines(surface, color, True, corners)


def disc(surface: pygame.Surface, color: Color, centre: Point, radius: float) -> None:
    """Fill a circle, and smooth its edge. A filled `aacircle` is several times slower."""
    if radius >= 1:
        pixel, whole = (round(centre[0]), round(centre[1])), round(radius)
        pygame.draw.circle(surface, color, pixel, whole - 1)
        pygame.draw.aacircle(surface, color, pixel, whole, 4)


def stroke(
    surface: pygame.Surface, color: Color, start: Point, end: Point, widths: tuple[float, float]
) -> None:
    """Draw a line that goes from one width to another."""
    twice = 2 * math.dist(start, end) or 1
    dx, dy = (start[1] - end[1]) / twice, (end[0] - start[0]) / twice
    edges = (start, widths[0]), (end, widths[1]), (end, -widths[1]), (start, -widths[0])
    solid(surface, color, [(x + dx * width, y + dy * width) for (x, y), width in edges])


def dial(
    surface: pygame.Surface, color: Color, centre: Point, radius: int, width: int, share: float
) -> None:
    """Draw part of a ring, clockwise from the top."""
    if steps := round(min(1.0, max(0.0, share)) * 60):
        stamp(surface, _dial(color, radius, width, steps), centre)


@lru_cache(maxsize=512)
def _dial(color: Color, radius: int, width: int, steps: int) -> pygame.Surface:
    sketch = Sketch(2 * radius, 2 * radius, 1)
    angles = [math.pi / 2 - math.tau * step / 60 for step in range(steps + 1)]
    outer = [along((0, 0), angle, radius) for angle in angles]
    inner = [along((0, 0), angle, radius - width) for angle in reversed(angles)]
    sketch.polygon(color, outer + inner)
    return sketch.finish()
