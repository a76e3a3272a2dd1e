"""Maps tiles to pixels, so that every window shows the same stretch of the arena.

A window of another shape gets bars, never a longer view. The camera moves in whole pixels and
rounds as `to_pixel` does, so whatever it follows stands perfectly still on the screen.
"""

from typing import NamedTuple

import pygame

from game.maps.layout import Point
from game.rules.tuning import PlayerTuning

Pixel = tuple[int, int]


class Camera(NamedTuple):
    viewport: pygame.Rect  # the part of the window that shows the arena
    scale: float  # pixels to a tile
    origin: Pixel  # where the map's top left corner falls

    def to_pixel(self, point: Point) -> Pixel:
        return (
            round(point[0] * self.scale) + self.origin[0],
            round(point[1] * self.scale) + self.origin[1],
        )

    def to_point(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale

    def snapped(self, point: Point) -> Point:
        """The nearest whole pixel, in tiles. Parts that are placed around it never jitter."""
        scale = self.scale
        return round(point[0] * scale) / scale, round(point[1] * scale) / scale

    def pixels(self, tiles: float) -> int:
        """A length on the screen. Nothing shrinks to less than a pixel."""
        return max(1, round(tiles * self.scale))

    def view(self, margin_tiles: float = 0.0) -> pygame.FRect:
        """What is shown, in tiles. To test many points, it is quicker than `sees`."""
        size = self.viewport.width / self.scale, self.viewport.height / self.scale
        shown = pygame.FRect(self.to_point(self.viewport.topleft), size)
        return shown.inflate(2 * margin_tiles, 2 * margin_tiles)

    def sees(self, point: Point, margin_tiles: float = 0.0) -> bool:
        (left, top, width, height), scale, origin = self
        x, y = origin[0] + point[0] * scale - left, origin[1] + point[1] * scale - top
        margin = margin_tiles * scale
        return bool(-margin <= x < width + margin and -margin <= y < height + margin)


def look_at(focus: Point, window_size: Pixel, tuning: PlayerTuning) -> Camera:
    width, height = window_size
    scale = min(width / tuning.view_width, height / tuning.view_height)
    viewport = pygame.Rect(
        0, 0, round(tuning.view_width * scale), round(tuning.view_height * scale)
    )
    viewport.center = width // 2, height // 2
    origin = viewport.centerx - round(focus[0] * scale), viewport.centery - round(focus[1] * scale)
    return Camera(viewport, scale, origin)
