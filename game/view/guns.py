"""What each `Weapon.look` looks like: in the hands from above, and from the side as an icon.

A look is a row of data. A server may name one that this client lacks, and gets the fallback.
"""

from functools import lru_cache
from typing import NamedTuple

import pygame

from game.maps.layout import Point
from game.rules.tuning import Weapon
from game.view.paint import Sketch
from game.view.palette import INK, Color

_STEEL: Color = (214, 222, 234)
_GRAPHITE: Color = (104, 116, 138)
_WALNUT: Color = (186, 120, 66)


class Part(NamedTuple):
    """A piece of a held gun. Distances are in tiles, along the aim from the holder's centre."""

    start: float
    end: float
    width: float
    color: Color


class GunLook(NamedTuple):
    color: Color  # of its pickup
    parts: tuple[Part, ...]
    hands: tuple[float, float]  # how far along the right and the left hand are
    flash: float  # the length of the muzzle flash
    kick: float  # how far it recoils
    profile: tuple[tuple[Point, ...], ...]  # polygons, within 100 by 40 with the muzzle right

    @property
    def muzzle(self) -> float:
        return max(part.end for part in self.parts)


def _box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


_LOOKS = {
    "pistol": GunLook(
        color=(200, 214, 236),
        parts=(Part(0.40, 0.70, 0.085, _STEEL), Part(0.42, 0.50, 0.05, _GRAPHITE)),
        hands=(0.42, 0.44),
        flash=0.6,
        kick=0.08,
        profile=(
            ((27, 6), (74, 6), (76, 8), (76, 15), (25, 15)),
            ((28, 16), (70, 16), (70, 19), (43, 19), (39, 37), (25, 37), (30, 20)),
            ((41, 24), (51, 24), (52, 18), (55, 18), (53, 27), (41, 27)),
            _box(70, 3, 73, 6),
            _box(29, 3, 33, 6),
        ),
    ),
    "rifle": GunLook(
        color=(255, 190, 84),
        parts=(
            Part(0.60, 0.98, 0.045, _STEEL),
            Part(0.20, 0.74, 0.105, _GRAPHITE),
            Part(0.34, 0.52, 0.055, _STEEL),
            Part(0.91, 0.99, 0.07, _STEEL),
        ),
        hands=(0.32, 0.60),
        flash=0.8,
        kick=0.06,
        profile=(
            ((1, 12), (22, 12), (22, 19), (14, 20), (4, 27), (1, 27)),
            ((23, 10), (78, 10), (80, 12), (80, 19), (56, 20), (23, 21)),
            ((29, 20), (37, 20), (33, 34), (26, 33)),
            ((44, 20), (53, 20), (55, 29), (60, 36), (51, 39), (46, 31)),
            _box(80, 13, 94, 16),
            _box(93, 12, 99, 17),
            _box(33, 3, 51, 7),
            _box(38, 7, 46, 10),
            ((73, 10), (76, 4), (78, 4), (78, 10)),
        ),
    ),
    "shotgun": GunLook(
        color=(255, 116, 140),
        parts=(
            Part(0.20, 0.42, 0.11, _WALNUT),
            Part(0.50, 0.72, 0.17, _WALNUT),
            Part(0.38, 0.88, 0.115, _STEEL),
            Part(0.46, 0.88, 0.016, INK),
        ),
        hands=(0.30, 0.58),
        flash=1.15,
        kick=0.16,
        profile=(
            ((1, 18), (20, 15), (29, 12), (29, 21), (23, 24), (19, 23), (3, 33)),
            ((30, 11), (52, 10), (52, 21), (30, 21)),
            _box(52, 10, 99, 15),
            _box(52, 17, 93, 20),
            ((59, 16), (82, 16), (81, 25), (60, 25)),
            ((31, 21), (33, 21), (34, 25), (39, 25), (40, 21), (42, 21), (41, 27), (32, 27)),
            _box(95, 8, 97, 10),
        ),
    ),
}

_FALLBACK = GunLook(
    color=(186, 150, 255),
    parts=(Part(0.60, 0.86, 0.06, _STEEL), Part(0.22, 0.70, 0.14, _GRAPHITE)),
    hands=(0.32, 0.56),
    flash=0.8,
    kick=0.08,
    profile=(
        ((10, 12), (18, 7), (70, 7), (76, 12), (76, 22), (10, 22)),
        ((26, 22), (37, 22), (33, 36), (23, 36)),
        _box(56, 22, 63, 31),
        _box(76, 12, 90, 18),
    ),
)


def look_of(weapon: Weapon) -> GunLook:
    return _LOOKS.get(weapon.look, _FALLBACK)


@lru_cache(maxsize=32)
def held_gun(look: GunLook, scale: float) -> pygame.Surface:
    """The gun from above, facing right. Its centre is half way from the holder to the muzzle."""
    sketch, middle = Sketch(look.muzzle + 0.1, 0.26, scale), look.muzzle / 2
    for outline in (0.02, 0.0):
        for start, end, width, color in look.parts:
            half = width / 2 + outline
            corners = (start - middle - outline, -half), (end - middle + outline, half)
            sketch.box(INK if outline else color, *corners, rounding=0.02)
    return sketch.finish()


@lru_cache(maxsize=256)
def gun_icon(look: GunLook, width_px: int, color: Color) -> pygame.Surface:
    sketch = Sketch(100, 40, width_px / 100)
    for polygon in look.profile:
        sketch.polygon(color, [(x - 50, y - 20) for x, y in polygon])
    return sketch.finish()
