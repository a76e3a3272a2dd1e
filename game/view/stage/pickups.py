"""Pickups on their pads. An empty pad keeps a ghost of its item, and fills a ring meanwhile."""

import math
from functools import lru_cache

import pygame

from game.client.scene import Scene
from game.maps.layout import PickupSpot
from game.rules.tuning import Tuning
from game.rules.units import ticks
from game.view.camera import Camera
from game.view.gun_looks import GunLook
from game.view.guns import gun_icon, look_of
from game.view.paint import Sketch, dial, shine, stamp
from game.view.palette import FAINT, GOOD, INK, WHITE, Color, mix

_PAD_HALF = 0.52
_DIAL_RADIUS = 0.4


def pickup_color(tuning: Tuning, spot: PickupSpot) -> Color:
    look = _gun_on(tuning, spot)
    return look.color if look else GOOD


def draw_pickups(surface: pygame.Surface, camera: Camera, scene: Scene, now: float) -> None:
    tuning = scene.level.tuning
    for index, spot in enumerate(scene.level.arena.layout.pickups):
        if not camera.sees((spot.x, spot.y), margin_tiles=1):
            continue
        x, y = centre = camera.to_pixel((spot.x, spot.y))
        color, look = pickup_color(tuning, spot), _gun_on(tuning, spot)
        if taken := scene.seen.taken.get(index):
            left = (taken.return_tick - scene.seen.tick) / ticks(tuning.pickups.return_seconds)
            stamp(surface, _pad(FAINT, camera.scale, is_empty=True), centre)
            stamp(surface, _item(look, mix(FAINT, color, 0.2), camera.scale * 0.55), centre)
            dial(surface, color, centre, camera.pixels(_DIAL_RADIUS), camera.pixels(0.05), 1 - left)
        else:
            bob = math.sin(2.6 * now + index)
            stamp(surface, _pad(color, camera.scale, is_empty=False), centre)
            shine(surface, color, centre, camera.pixels(0.8), 0.3)
            item = _item(look, mix(color, WHITE, 0.35), camera.scale)
            stamp(surface, item, (x, y + 0.035 * bob * camera.scale))


def _gun_on(tuning: Tuning, spot: PickupSpot) -> GunLook | None:
    slot = tuning.slot_of(spot.kind)
    return None if slot is None else look_of(tuning.weapons[slot])


@lru_cache(maxsize=32)
def _pad(color: Color, scale: float, *, is_empty: bool) -> pygame.Surface:
    """Square, with lit corners, so that it is never taken for a player."""
    sketch, half = Sketch(2 * _PAD_HALF, 2 * _PAD_HALF, scale), _PAD_HALF
    dark, inner, arm = mix(INK, color, 0.06), half - 0.04, half - 0.24
    sketch.box(color, (-half, -half), (half, half), rounding=0.13)
    sketch.box(mix(INK, color, 0.25), (-half, -arm), (half, arm))
    sketch.box(mix(INK, color, 0.25), (-arm, -half), (arm, half))
    sketch.box(dark, (-inner, -inner), (inner, inner), rounding=0.1)
    if is_empty:  # the track that the dial fills
        sketch.disc(mix(INK, color, 0.5), (0, 0), _DIAL_RADIUS)
        sketch.disc(dark, (0, 0), _DIAL_RADIUS - 0.05)
    return sketch.finish()


def _item(look: GunLook | None, color: Color, scale: float) -> pygame.Surface:
    return (
        gun_icon(look, max(1, round(1.12 * scale)), color)
        if look
        else cross_icon(color, 0.52 * scale)
    )


@lru_cache(maxsize=32)
def cross_icon(color: Color, width_px: float) -> pygame.Surface:
    sketch = Sketch(1, 1, width_px)
    sketch.box(color, (-0.5, -0.17), (0.5, 0.17), rounding=0.06)
    sketch.box(color, (-0.17, -0.5), (0.17, 0.5), rounding=0.06)
    return sketch.finish()
