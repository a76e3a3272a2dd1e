"""Divides any map into areas, each with a hue and a paving, so that players know where they are.

The areas are a grid, and a map's name picks which hue comes first. Neighbours never match.
"""

import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maps.layout import Layout, Point
from game.view.palette import Color

Grid = NDArray[np.floating[Any]]

_AREA_TILES = 14, 10
_BLEND_TILES = 3.0


class Hue(NamedTuple):
    ambient: Color
    lamp: Color
    accent: Color  # of one lamp in three


_HUES = (
    Hue((48, 64, 102), (50, 130, 255), (255, 140, 40)),  # blue
    Hue((72, 60, 72), (255, 126, 36), (255, 80, 40)),  # ember
    Hue((40, 70, 88), (10, 180, 170), (50, 130, 255)),  # teal
    Hue((62, 56, 100), (130, 80, 255), (230, 60, 150)),  # violet
    Hue((46, 70, 74), (70, 180, 90), (240, 170, 60)),  # moss
    Hue((70, 54, 84), (230, 56, 110), (80, 100, 255)),  # rose
)
_AMBIENTS = np.array([hue.ambient for hue in _HUES], dtype=np.float32)


class Areas:
    def __init__(self, layout: Layout) -> None:
        self.seed = zlib.crc32(layout.name.encode(errors="replace"))
        self._width = layout.width / max(1, round(layout.width / _AREA_TILES[0]))
        self._height = layout.height / max(1, round(layout.height / _AREA_TILES[1]))

    def hue_at(self, point: Point) -> Hue:
        return _HUES[self.number_at(point)]

    def number_at(self, point: Point) -> int:
        column, row = int(point[0] // self._width), int(point[1] // self._height)
        return (self.seed + column + 2 * row) % len(_HUES)

    def ambient(self, xs: Grid, ys: Grid) -> Grid:
        """The light with no lamp near, as [x, y, channel]. It blends from one area to the next."""
        columns, across = _between(xs, self._width)
        rows, down = _between(ys, self._height)
        first = self.seed + columns[:, None] + 2 * rows
        a, b, c, d = (_AMBIENTS[(first + step) % len(_HUES)] for step in range(4))
        upper, lower = a + (b - a) * across[:, None, None], c + (d - c) * across[:, None, None]
        light: Grid = upper + (lower - upper) * down[:, None]
        return light


def _between(places: Grid, size: float) -> tuple[NDArray[np.int64], Grid]:
    """For each place, the last area whose middle it has passed, and the next area's share."""
    passed, share = np.divmod(places / size - 0.5, 1)
    return passed.astype(np.int64), np.clip(0.5 + (share - 0.5) * size / _BLEND_TILES, 0, 1)
