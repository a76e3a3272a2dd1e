"""The floor's slabs, in grey: the lamps give them their colour.

A slab is two tiles square and repeats. It is drawn at the window's scale, never stretched.
"""

import math
import random
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame

from game.view.palette import Color

SLAB_TILES = 2
VARIANTS = 6  # of each paving; the last has a drain in it
_GREY = 136


def _grey(share: float) -> Color:
    level = round(_GREY * share)
    return level, level, level


def _panel(slab: pygame.Surface, box: tuple[float, float, float, float], tone: float) -> None:
    """A raised piece with a seam around it. The box is in shares of the slab."""
    left, top, right, bottom = (round(edge * slab.width) for edge in box)
    seam = max(1, slab.width // 80)
    rect = pygame.Rect(left, top, right - left, bottom - top)
    slab.fill(_grey(0.72), rect.clip(slab.get_rect()))
    for shade, inset in ((tone + 0.1, seam), (tone, seam + 1)):
        face = pygame.Rect(left + inset, top + inset, rect.width - inset, rect.height - inset)
        slab.fill(_grey(shade), face.clip(slab.get_rect()))


def _plates(slab: pygame.Surface, rng: random.Random) -> None:
    tone, side = rng.uniform(0.93, 1.03), slab.width
    _panel(slab, (0, 0, 1, 1), tone)
    for x in (0.09, 0.92):
        for y in (0.09, 0.92):
            pygame.draw.aacircle(slab, _grey(tone - 0.2), (x * side, y * side), side / 60)
            pygame.draw.aacircle(slab, _grey(tone + 0.16), (x * side, y * side), side / 110)


def _tiles(slab: pygame.Surface, rng: random.Random) -> None:
    for x in (0, 0.5):
        for y in (0, 0.5):
            _panel(slab, (x, y, x + 0.5, y + 0.5), rng.uniform(0.96, 1.03) - 0.06 * (x == y))


def _bricks(slab: pygame.Surface, rng: random.Random) -> None:
    for top in (0, 0.5):
        _panel(slab, (0, top, 1, top + 0.25), rng.uniform(0.92, 1.04))
        for left in (-0.5, 0.5):  # these run on into the next slab, so all have one tone
            _panel(slab, (left, top + 0.25, left + 1, top + 0.5), 0.97)


_PAVINGS: tuple[Callable[[pygame.Surface, random.Random], None], ...] = (_plates, _tiles, _bricks)
PAVINGS = len(_PAVINGS)


def _drain(slab: pygame.Surface) -> None:
    _panel(slab, (0.5, 0.5, 1, 1), 0.92)
    side = slab.width
    for slot in range(5):
        box = 0.585 * side, round((0.595 + 0.07 * slot) * side), 0.34 * side, max(1, side // 32)
        slab.fill(_grey(0.6), box)


@lru_cache(maxsize=3 * PAVINGS * VARIANTS)
def floor_slab(paving: int, variant: int, scale: float) -> pygame.Surface:
    side = math.ceil(SLAB_TILES * scale)
    slab = pygame.Surface((side, side), depth=32)
    _PAVINGS[paving](slab, random.Random(variant))
    if variant == VARIANTS - 1:
        _drain(slab)
    # Grain also hides the steps in a dark gradient.
    grain = np.random.default_rng(variant).integers(0, 7, (side, side), dtype=np.uint32)
    pygame.surfarray.pixels2d(slab)[:] += grain * 0x010101
    return slab
