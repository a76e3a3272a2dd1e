"""The sprites that make up a player, facing right.

Bodies are measured in player radii. The ring underfoot is exactly the circle that shots can hit,
and the shoulders reach it.
"""

from functools import lru_cache

import pygame

from game.rules.units import along
from game.view.gun_looks import GunLook
from game.view.paint import Sketch
from game.view.palette import INK, SHIELD, WHITE, Color, dimmed, mix

_OUTLINE = 0.06
_VISOR: Color = (34, 52, 84)


@lru_cache(maxsize=32)
def base_ring(color: Color, radius_px: float) -> pygame.Surface:
    sketch = Sketch(2, 2, radius_px)
    sketch.disc(color, (0, 0), 1, alpha=190)
    sketch.disc(dimmed(color, 0.12), (0, 0), 0.94, alpha=190)
    return sketch.finish()


@lru_cache(maxsize=4)
def boot(radius_px: float) -> pygame.Surface:
    sketch = Sketch(0.8, 0.4, radius_px)
    sketch.capsule(INK, (-0.18, 0), (0.18, 0), 0.2)
    sketch.capsule((92, 102, 124), (-0.18, 0), (0.18, 0), 0.15)
    return sketch.finish()


@lru_cache(maxsize=160)
def torso(color: Color, look: GunLook, radius: float, radius_px: float) -> pygame.Surface:
    """Pack, arms and shoulders. The hands go where this gun is held."""
    right, left = (hand / radius for hand in look.hands)
    sketch = Sketch(2 * max(1.0, right, left) + 0.6, 2.1, radius_px)
    sleeve, glove = dimmed(color, 0.62), (226, 230, 238)
    limbs = (
        (dimmed(color, 0.42), (-0.52, -0.3), (-0.52, 0.3), 0.29),
        (sleeve, (0.05, 0.68), (0.55 * right, 0.62), 0.19),
        (sleeve, (0.55 * right, 0.62), (right, 0.14), 0.16),
        (sleeve, (0.05, -0.68), (0.55 * left, -0.56), 0.19),
        (sleeve, (0.55 * left, -0.56), (left, -0.14), 0.16),
        (dimmed(color, 0.78), (-0.08, -0.5), (-0.08, 0.5), 0.42),
    )
    for _, start, end, thickness in limbs:
        sketch.capsule(INK, start, end, thickness + _OUTLINE)
    for shade, start, end, thickness in limbs:
        sketch.capsule(shade, start, end, thickness)
    for side, hand in ((1, right), (-1, left)):
        sketch.disc(glove, (hand, 0.14 * side), 0.16)
        sketch.capsule(color, (-0.2, 0.68 * side), (0.08, 0.68 * side), 0.27)
        sketch.capsule(mix(color, WHITE, 0.5), (-0.2, 0.76 * side), (0.08, 0.76 * side), 0.05)
    return sketch.finish()


@lru_cache(maxsize=32)
def head(helmet: Color, radius_px: float) -> pygame.Surface:
    sketch = Sketch(1.1, 1.1, radius_px)
    sketch.disc(INK, (0, 0), 0.44 + _OUTLINE)
    sketch.disc(dimmed(helmet, 0.8), (0, 0), 0.44)
    sketch.disc(helmet, (-0.02, 0), 0.36)
    angles = [step / 6 for step in range(-7, 8)]
    brow = [along((-0.18, 0), 0.72 * angle, 0.44) for angle in reversed(angles)]
    sketch.polygon(_VISOR, [along((0, 0), angle, 0.44) for angle in angles] + brow)
    return sketch.finish()


@lru_cache(maxsize=4)
def bubble(radius_px: float) -> pygame.Surface:
    """Spawn protection."""
    sketch = Sketch(3.2, 3.2, radius_px)
    sketch.disc(SHIELD, (0, 0), 1.6, alpha=240)
    for step in range(8):
        sketch.disc(SHIELD, (0, 0), 1.53 - 0.05 * step, alpha=110 - 12 * step)
    return sketch.finish()
