"""Pickups on their pads. An empty pad keeps a ghost of its item, and fills a ring meanwhile.

A dropped weapon lies in a pool of light, with no pad, and fades before it goes.
"""

import itertools
import math
from collections.abc import Iterator
from functools import cache, lru_cache

import pygame

from game.client.scene import Scene
from game.maps.layout import PickupSpot, Point
from game.rules.level import Level
from game.rules.tuning import Tuning
from game.rules.units import ticks
from game.view.paint import Sketch, stamp, white_glow
from game.view.palette import FAINT, GOOD, INK, WHITE, Color, dimmed, mix
from game.view.render.draw_list import DrawList
from game.view.stage.gun_looks import GunLook
from game.view.stage.guns import gun_icon, look_of

_PAD_HALF = 0.52
_DIAL_RADIUS = 0.4
_ITEM_WHITE = 0.35
_DROP_FADE_TICKS = ticks(1.5)

_Look = tuple[Color, pygame.Surface, pygame.Surface, pygame.Surface]


def pickup_color(tuning: Tuning, spot: PickupSpot) -> Color:
    look = _gun_on(tuning, spot)
    return look.color if look else GOOD


class Pickups:
    """One level's pickups at one scale."""

    def __init__(self, level: Level, scale: float) -> None:
        self._level, self._scale = level, scale
        self._boxes = [pygame.FRect(x - 1, y - 1, 2, 2) for _, x, y in level.arena.layout.pickups]
        self._look_of = cache(self._look_up)
        self._in_view: list[int] = []

    def draw_empty_pads(self, draws: DrawList, scene: Scene) -> None:
        """Call before `draw`."""
        camera, seen = draws.camera, scene.seen
        self._in_view = camera.view().collidelistall(self._boxes)
        for index in self._in_view:
            if taken := seen.taken.get(index):
                place, (color, _, _, empty_pad) = self._look_of(index)
                draws.sprite(empty_pad, centre := camera.snapped(place))
                wait = self._level.tuning.return_ticks(self._level.arena.layout.pickups[index].kind)
                share = 1 - (taken.return_tick - seen.tick) / wait
                draws.arc(color, centre, _DIAL_RADIUS, 0.05, share)

    def draw(self, draws: DrawList, scene: Scene, now: float) -> None:
        for index in self._in_view:
            if index not in scene.seen.taken:
                (x, y), (_, item, lit_pad, _) = self._look_of(index)
                draws.sprite(lit_pad, (x, y))
                draws.sprite(item, (x, y + 0.035 * math.sin(2.6 * now + index)))
        for drop in scene.seen.drops.values():
            if not drop.taker and draws.camera.sees(place := (drop.x, drop.y), 1):
                gun = look_of(self._level.tuning.weapons[drop.slot])
                left = max(0, min(1, (drop.end_tick - scene.seen.tick) / _DROP_FADE_TICKS))
                draws.glow(gun.color, place, 0.8, 0.45 * left)
                draws.sprite(_dropped(gun, self._scale), place, left)

    def _look_up(self, index: int) -> tuple[Point, _Look]:
        spot = self._level.arena.layout.pickups[index]
        return (spot.x, spot.y), _look(_gun_on(self._level.tuning, spot), self._scale)


def sprites(level: Level, scale: float) -> Iterator[tuple[pygame.Surface, ...]]:
    """Those of each kind of pickup on a map, one kind at a time."""
    for spot in {spot.kind: spot for spot in level.arena.layout.pickups}.values():
        yield _look(gun := _gun_on(level.tuning, spot), scale)[1:]
        if gun:
            yield (_dropped(gun, scale),)


@lru_cache(maxsize=32)
def _look(gun: GunLook | None, scale: float) -> _Look:
    """A pickup's colour, its item, its pad, and that pad while it is empty."""
    color = gun.color if gun else GOOD
    item = _item(gun, mix(color, WHITE, _ITEM_WHITE), scale)
    return color, item, _lit_pad(color, scale), _empty_pad(gun, color, scale)


@lru_cache(maxsize=32)
def _dropped(gun: GunLook, scale: float) -> pygame.Surface:
    """With no pad behind it, a gun needs a dark outline to show on light ground."""
    item, shape = _look(gun, scale)[1], _item(gun, INK, scale)
    edge = max(1, round(0.04 * scale))
    image = pygame.Surface((item.width + 2 * edge, item.height + 2 * edge), item.get_flags(), item)
    x, y = image.get_rect().center
    for dx, dy in itertools.product((-edge, 0, edge), repeat=2):
        stamp(image, shape, (x + dx, y + dy))
    stamp(image, item, (x, y))
    return image


def _gun_on(tuning: Tuning, spot: PickupSpot) -> GunLook | None:
    slot = tuning.slot_of(spot.kind)
    return None if slot is None else look_of(tuning.weapons[slot])


def _lit_pad(color: Color, scale: float) -> pygame.Surface:
    pad, glow = _pad(color, scale).finish(), white_glow(max(1, round(0.8 * scale))).copy()
    glow.fill(dimmed(color, 0.3), special_flags=pygame.BLEND_RGB_MULT)
    pad.blit(glow, glow.get_rect(center=pad.get_rect().center), None, pygame.BLEND_RGB_ADD)
    return pad


def _empty_pad(look: GunLook | None, color: Color, scale: float) -> pygame.Surface:
    sketch = _pad(FAINT, scale)
    sketch.disc(mix(INK, FAINT, 0.5), (0, 0), _DIAL_RADIUS)  # the track that the dial fills
    sketch.disc(INK, (0, 0), _DIAL_RADIUS - 0.05)
    pad = sketch.finish()
    stamp(pad, _item(look, mix(FAINT, color, 0.2), 0.55 * scale), pad.get_rect().center)
    return pad


def _pad(color: Color, scale: float) -> Sketch:
    """Square, with lit corners, so that it is never taken for a player."""
    sketch, half = Sketch(2 * _PAD_HALF, 2 * _PAD_HALF, scale), _PAD_HALF
    inner, arm = half - 0.04, half - 0.24
    sketch.box(color, (-half, -half), (half, half), rounding=0.13)
    sketch.box(mix(INK, color, 0.25), (-half, -arm), (half, arm))
    sketch.box(mix(INK, color, 0.25), (-arm, -half), (arm, half))
    sketch.box(mix(INK, color, 0.06), (-inner, -inner), (inner, inner), rounding=0.1)
    return sketch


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
