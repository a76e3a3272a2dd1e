"""Keeps the painted floor and walls near the camera, in square chunks.

The largest map would take gigabytes as one picture. Only the nearest chunks are kept, within a
fixed budget. One that is not yet in view is painted each frame, so walking seldom waits for any.
"""

import itertools
import math

import pygame

from game.rules.level import Level
from game.view.camera import Camera
from game.view.stage.chunks import ChunkPainter
from game.view.stage.textures import outside

BUDGET_BYTES = 96 * 2**20
_MAX_REACH = 10  # in chunks from the camera

Cell = tuple[int, int]


class Terrain:
    """Good for one level at one size of window."""

    def __init__(self, level: Level, camera: Camera) -> None:
        self.level, self.scale = level, camera.scale
        self._painter = ChunkPainter(level, camera.scale)
        # Odd, because SDL copies rows that are 16-byte aligned past the cache, and slower.
        self._side = max(32, max(camera.viewport.size) // 8) | 1
        affordable = (math.isqrt(BUDGET_BYTES // (4 * self._side**2)) - 1) // 2
        reach = max(5, min(_MAX_REACH, affordable))  # 5 covers the view, whatever it costs
        steps = range(-reach, reach + 1)
        self._farthest_first = sorted(itertools.product(steps, steps), key=_length, reverse=True)
        self._centre: Cell | None = None
        self._wanted: list[Cell] = []
        self.chunks: dict[Cell, pygame.Surface] = {}

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        view, side = camera.viewport.move(-camera.origin[0], -camera.origin[1]), self._side
        self._follow((view.centerx // side, view.centery // side))
        for row in range(view.top // side, (view.bottom - 1) // side + 1):
            for column in range(view.left // side, (view.right - 1) // side + 1):
                area = self._area((column, row))
                if area.colliderect(self._painter.bounds):
                    surface.blit(self._chunk((column, row)), area.move(camera.origin))
                else:
                    surface.blit(outside(side), area.move(camera.origin))
        self._paint_one_ahead()

    def _follow(self, centre: Cell) -> None:
        if centre == self._centre:
            return
        self._centre = centre
        near = [(centre[0] + dx, centre[1] + dy) for dx, dy in self._farthest_first]
        self._wanted = [cell for cell in near if self._area(cell).colliderect(self._painter.bounds)]
        self.chunks = {cell: self.chunks[cell] for cell in self._wanted if cell in self.chunks}

    def _paint_one_ahead(self) -> None:
        while self._wanted:
            if (cell := self._wanted.pop()) not in self.chunks:
                self._chunk(cell)
                return

    def _chunk(self, cell: Cell) -> pygame.Surface:
        if cell not in self.chunks:
            self.chunks[cell] = self._painter.paint(self._area(cell))
        return self.chunks[cell]

    def _area(self, cell: Cell) -> pygame.Rect:
        return pygame.Rect(cell[0] * self._side, cell[1] * self._side, self._side, self._side)


def _length(cell: Cell) -> float:
    return math.hypot(*cell)
