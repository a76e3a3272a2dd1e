"""The band behind an announcement."""

from functools import lru_cache

import numpy as np
import pygame

from game.maps.layout import Point
from game.view.hud.canvas import Canvas
from game.view.palette import INK, Color


def draw_ribbon(
    canvas: Canvas, at: Point, width: float, height: float, color: Color, alpha: float
) -> None:
    canvas.icon(_ribbon(canvas.pixels(width), canvas.pixels(height), color), at, alpha)


@lru_cache(maxsize=16)
def _ribbon(width: int, height: int, color: Color) -> pygame.Surface:
    """A dark band with bright edges, which fades away at both ends."""
    ribbon, edge = pygame.Surface((width, height), pygame.SRCALPHA), 1 + height // 60
    ribbon.fill(color)
    ribbon.fill(INK, (0, edge, width, height - 2 * edge))
    falloff = 1 - np.abs(np.linspace(-1, 1, width)) ** 3
    pygame.surfarray.pixels_alpha(ribbon)[:] = (205 * falloff).astype(np.uint8)[:, None]
    return ribbon
