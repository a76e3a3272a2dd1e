"""How much of a map is solid, counting each place once however many walls cover it.

The map is cut into level strips, with a cut at every corner, and each strip is measured along
its middle. That is exact, but for slivers where the slanted sides of two walls cross.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.maps.layout import Layout, Point

Floats = NDArray[np.float64]

_STRIP_TILES = 1 / 32  # the tallest strip
_MAX_SPANS = 2_000_000  # a map with more crossings of wall and strip gets fewer, taller strips


def solid_area(layout: Layout) -> float:
    """The area of the union of the walls, in square tiles."""
    if not layout.walls:
        return 0.0
    cuts = _cuts(layout)
    middles = (cuts[:-1] + cuts[1:]) / 2
    # With the strips laid end to end along one line, a single sweep measures them all.
    strip_length = layout.width + 1
    spans = np.hstack([_spans(wall.corners, middles) for wall in layout.walls])
    spans[1:] += spans[0] * strip_length
    strips, lefts, rights = spans[:, np.argsort(spans[1])]
    covered_to = np.maximum.accumulate(np.concatenate(([0.0], rights)))[:-1]
    newly_covered = np.maximum(0, rights - np.maximum(lefts, covered_to))
    return float(np.sum(newly_covered * np.diff(cuts)[strips.astype(int)]))


def _cuts(layout: Layout) -> Floats:
    heights = [[y for _, y in wall.corners] for wall in layout.walls]
    regular = np.arange(0, layout.height, _STRIP_TILES)
    cuts = np.unique(np.concatenate([regular, *heights]))
    tops = np.searchsorted(cuts, [min(ys) for ys in heights])
    bottoms = np.searchsorted(cuts, [max(ys) for ys in heights])
    stride = 1 + int(np.sum(bottoms - tops)) // _MAX_SPANS
    return np.append(cuts[::stride], layout.height)


def _spans(corners: Sequence[Point], middles: Floats) -> Floats:
    """Three rows: each strip that a convex wall crosses, and its left and right there."""
    starts = np.array(corners, dtype=float)
    first, last = np.searchsorted(middles, [starts[:, 1].min(), starts[:, 1].max()])
    ys = middles[first:last]
    lefts, rights = np.full(len(ys), np.inf), np.full(len(ys), -np.inf)
    for (ax, ay), (bx, by) in zip(corners, (*corners[1:], corners[0]), strict=True):
        if ay != by:
            side = slice(*np.searchsorted(ys, sorted((ay, by))))
            xs = ax + (ys[side] - ay) / (by - ay) * (bx - ax)
            lefts[side], rights[side] = np.minimum(lefts[side], xs), np.maximum(rights[side], xs)
    return np.vstack([np.arange(first, last), lefts, rights])
