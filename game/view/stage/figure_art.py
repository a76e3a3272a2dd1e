"""The sprites that make up a player, facing right.

Bodies are measured in player radii. The ring underfoot is exactly the circle that shots can hit.
Only the edges of the shoulder plates stand out beyond it.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.maps.layout import Point
from game.rules.units import along
from game.view.gun_looks import GunLook
from game.view.guns import held_gun
from game.view.paint import Sketch, stamp
from game.view.palette import INK, OWN, SHIELD, WHITE, Color, dimmed, mix

_OUTLINE = 0.07
_SUIT: Color = (52, 60, 82)
_STEEL: Color = (104, 114, 140)
_GLOVE: Color = (206, 214, 228)
_VISOR: Color = (16, 22, 38)
_USUAL_RADIUS = 0.4  # in tiles
_PLATE = (-0.42, 0.4), (0.26, 0.4), (0.36, 0.78), (0.14, 1.12), (-0.28, 1.12), (-0.5, 0.78)

Limb = tuple[Color, Point, Point, float]  # its ends and half its thickness


def _draw_limbs(sketch: Sketch, limbs: Sequence[Limb]) -> None:
    """They share one outline."""
    for _, start, end, thickness in limbs:
        sketch.capsule(INK, start, end, thickness + _OUTLINE)
    for limb in limbs:
        sketch.capsule(*limb)


@lru_cache(maxsize=32)
def base_ring(color: Color, radius_px: float) -> pygame.Surface:
    sketch = Sketch(2, 2, radius_px)
    sketch.disc(color, (0, 0), 1, alpha=150)
    sketch.disc(INK, (0, 0), 0.95, alpha=150)
    return sketch.finish()


@lru_cache(maxsize=4)
def boot(radius_px: float) -> pygame.Surface:
    sketch = Sketch(1.0, 0.54, radius_px)
    _draw_limbs(sketch, [((128, 138, 162), (-0.22, 0), (0.22, 0), 0.18)])
    return sketch.finish()


@lru_cache(maxsize=160)
def torso(color: Color, look: GunLook, radius: float, radius_px: float) -> pygame.Surface:
    """Pack, arms and shoulders. The hands go where this gun is held."""
    right, left = (hand / radius for hand in look.hands)
    sketch = Sketch(2 * max(0.8, right, left) + 0.5, 2.4, radius_px)
    sleeve, suit = dimmed(color, 0.72), mix(_SUIT, color, 0.16)
    _draw_limbs(sketch, [(suit, (-0.66, -0.26), (-0.66, 0.26), 0.27)])
    sketch.capsule(mix(color, WHITE, 0.3), (-0.76, -0.24), (-0.76, 0.24), 0.055)
    for side, hand in ((1, right), (-1, left)):
        elbow, wrist = (0.52 * hand, 0.66 * side), (hand, 0.17 * side)
        glove = _GLOVE, (hand - 0.03, 0.19 * side), wrist, 0.17
        _draw_limbs(
            sketch, [(suit, (0, 0.76 * side), elbow, 0.21), (sleeve, elbow, wrist, 0.17), glove]
        )
    _draw_limbs(sketch, [(dimmed(color, 0.7), (-0.08, -0.4), (-0.08, 0.4), 0.46)])
    for side in (-1, 1):
        plate = [(x, y * side) for x, y in _PLATE]
        for start, end in zip(plate, (*plate[1:], plate[0]), strict=True):
            sketch.capsule(INK, start, end, _OUTLINE)
        sketch.polygon(color, plate)
        sketch.polygon(dimmed(color, 0.68), [(-0.42, 0.9 * side), (0.28, 0.9 * side), *plate[3:5]])
        sketch.capsule(mix(color, WHITE, 0.6), (-0.36, 0.86 * side), (0.24, 0.86 * side), 0.035)
    return sketch.finish()


def helmet_of(color: Color) -> Color:
    """Yours alone is white."""
    return WHITE if color == OWN else color


@lru_cache(maxsize=32)
def head(helmet: Color, radius_px: float) -> pygame.Surface:
    """A rival's is steel, with a crest and a visor in their colour."""
    sketch, is_own = Sketch(1.2, 1.2, radius_px), helmet == WHITE
    shell = _GLOVE if is_own else mix(_STEEL, helmet, 0.14)
    sketch.disc(INK, (0, 0), 0.47 + _OUTLINE)
    sketch.disc(dimmed(shell, 0.7), (0, 0), 0.47)
    sketch.disc(WHITE if is_own else shell, (-0.02, 0), 0.39)
    sketch.capsule(helmet, (-0.36, 0), (0.1, 0), 0.1)
    for color, spread, depth in (
        (_VISOR, 1.2, 0.2),
        (OWN if is_own else mix(helmet, WHITE, 0.5), 0.85, 0.33),
    ):
        angles = [spread * step / 7 for step in range(-7, 8)]
        brow = [along((0, 0), angle, depth + 0.12 * abs(angle)) for angle in reversed(angles)]
        sketch.polygon(color, [along((0, 0), angle, 0.48) for angle in angles] + brow)
    return sketch.finish()


@lru_cache(maxsize=16)
def portrait(color: Color, look: GunLook, radius_px: float) -> pygame.Surface:
    """A whole player, centred on the body."""
    scale = radius_px / _USUAL_RADIUS
    sprite = pygame.Surface((2 * (look.muzzle + 0.1) * scale, 2.5 * radius_px), pygame.SRCALPHA)
    x, y = sprite.get_rect().center
    stamp(sprite, torso(color, look, _USUAL_RADIUS, radius_px), (x, y))
    stamp(sprite, held_gun(look, scale), (x + look.muzzle / 2 * scale, y))
    stamp(sprite, head(helmet_of(color), radius_px), (x, y))
    return sprite


@lru_cache(maxsize=32)
def fallen(color: Color, radius_px: float) -> pygame.Surface:
    """Sprawled, with the head to the right, and too dull to be taken for the living."""
    sketch = Sketch(3.6, 2.7, radius_px)
    plate, suit = mix(dimmed(_SUIT, 0.6), color, 0.2), dimmed(_SUIT, 0.66)
    limbs = [
        (suit, (-0.3, 0.2), (-0.9, 0.52), 0.22),
        (suit, (-0.9, 0.52), (-1.48, 0.42), 0.18),
        (suit, (-0.3, -0.2), (-1.5, -0.42), 0.2),
        (suit, (0.45, 0.5), (0.7, 1.0), 0.17),
        (plate, (0.7, 1.0), (1.2, 1.05), 0.14),
        (suit, (0.45, -0.5), (0.15, -0.95), 0.17),
        (plate, (0.15, -0.95), (-0.35, -1.05), 0.14),
        (dimmed(plate, 0.8), (-0.15, 0), (0.35, 0), 0.44),
        *((plate, (0.42, 0.42 * side), (0.46, 0.5 * side), 0.26) for side in (-1, 1)),
    ]
    _draw_limbs(sketch, limbs)
    _draw_limbs(sketch, [(plate, (1.02, -0.08), (1.06, -0.1), 0.36)])
    sketch.capsule(_VISOR, (1.0, -0.28), (1.06, 0.08), 0.1)
    return sketch.finish()


@lru_cache(maxsize=4)
def bubble(radius_px: float) -> pygame.Surface:
    """Spawn protection: a hexagon, which nothing else is."""
    sketch = Sketch(3.8, 3.8, radius_px)
    for step, alpha in enumerate((240, 110, 90, 72, 56, 44, 34, 26)):
        corners = [along((0, 0), math.tau * n / 6, 1.85 - 0.075 * step) for n in range(6)]
        sketch.polygon(SHIELD, corners, alpha)
    return sketch.finish()
