"""The short-lived things that effects are made of.

Each is a fixed record that draws itself for a given age. Nothing is stepped, so an effect looks
the same at any frame rate, and it is already visible at age 0: on the frame of its event.
"""

import itertools
import math
from functools import lru_cache
from typing import NamedTuple, Protocol

import pygame

from game.maps.layout import Point
from game.rules.units import along, angle_of
from game.view.camera import Camera
from game.view.paint import Sketch, haze, shine, solid, stamp, stroke
from game.view.palette import FIRE, FLOOR, HOT, WHITE, Color, mix

FLASH_LIGHT_TILES = 2.2
_BULLET_SPEED = 95.0  # tiles a second
_TRAIL_TILES = 4.5
_TRAIL_PIECES = 5


class Mark(Protocol):
    @property
    def seconds(self) -> float: ...

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None: ...


class Tracer(NamedTuple):
    """The hit has already happened. A faint line says so at once, and the bullet runs along it."""

    start: Point
    end: Point
    color: Color
    width: float

    @property
    def seconds(self) -> float:
        return (math.dist(self.start, self.end) + _TRAIL_TILES) / _BULLET_SPEED

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        (x, y), (end_x, end_y) = ends = camera.to_pixel(self.start), camera.to_pixel(self.end)
        if not (visible := camera.viewport.clipline(*ends)):
            return
        head, length = 1.2 + age * _BULLET_SPEED, math.dist(self.start, self.end)

        def at(distance: float) -> Point:
            """A point on the path. It is never before the start or past the end."""
            share = min(1.0, max(0.0, distance / (length or 1)))
            return x + (end_x - x) * share, y + (end_y - y) * share

        pygame.draw.aaline(
            surface, mix(FLOOR, self.color, 0.3 - 0.3 * age / self.seconds), *visible
        )
        heats = [piece / _TRAIL_PIECES for piece in range(_TRAIL_PIECES + 1)]
        joints = [(heat, at(head - _TRAIL_TILES * (1 - heat))) for heat in heats]
        width = 0.8 * self.width * camera.scale
        for (cooler, back), (heat, front) in itertools.pairwise(joints):
            if back != front:
                color = HOT if heat == 1 else mix(FLOOR, self.color, 0.2 + heat)
                stroke(surface, color, back, front, (width * cooler, width * heat))
        if head < length:
            shine(surface, self.color, at(head - 0.1), camera.pixels(0.3), 0.6)


class Flash(NamedTuple):
    muzzle: Point
    tip: Point
    color: Color = FIRE
    seconds: float = 0.06

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        if not camera.sees(self.muzzle, margin_tiles=2):
            return
        left, centre = 1 - age / self.seconds, camera.to_pixel(self.muzzle)
        shine(surface, self.color, centre, camera.pixels(FLASH_LIGHT_TILES), 0.34 * left)
        shine(surface, HOT, centre, camera.pixels(0.3), left)
        angle = angle_of(self.tip[0] - self.muzzle[0], self.tip[1] - self.muzzle[1])
        length = math.dist(self.muzzle, self.tip) * camera.scale * (0.55 + 0.45 * left)
        spikes = ((0, 1), (0.32, 0.36), (0.7, 0.46), (1.2, 0.13), (math.pi, 0.04))
        outline = [*spikes, *((-turn, reach) for turn, reach in spikes[3:0:-1])]
        for color, size in ((self.color, length), (HOT, 0.62 * length)):
            solid(surface, color, [along(centre, angle + turn, size * r) for turn, r in outline])


class Light(NamedTuple):
    centre: Point
    color: Color
    radius: float
    seconds: float

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        centre, strength = camera.to_pixel(self.centre), (1 - age / self.seconds) ** 2
        shine(surface, self.color, centre, camera.pixels(self.radius), strength)


class Ripple(NamedTuple):
    centre: Point
    color: Color
    from_radius: float
    to_radius: float
    seconds: float

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        if not camera.sees(self.centre, max(self.from_radius, self.to_radius)):
            return
        left = 1 - age / self.seconds
        radius = camera.pixels(self.to_radius + (self.from_radius - self.to_radius) * left**3)
        color, width = mix(FLOOR, self.color, 1.4 * left), camera.pixels(0.06 * left)
        pygame.draw.aacircle(surface, color, camera.to_pixel(self.centre), radius, width)


class Particle(NamedTuple):
    angle: float
    reach: float  # how far it flies before it rests
    seconds: float


class Spray(NamedTuple):
    """Particles thrown from one point: streaks that cool as they slow."""

    centre: Point
    color: Color
    width: float
    particles: tuple[Particle, ...]
    seconds: float

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        if not camera.sees(self.centre, margin_tiles=2):
            return
        centre, hot = camera.to_pixel(self.centre), mix(self.color, WHITE, 0.5)
        shades = (mix(FLOOR, self.color, 0.45), self.color, self.color, hot, hot)
        for angle, reach, seconds in self.particles:
            if (left := 1 - age / seconds) > 0:
                front = reach * camera.scale * (1 - 0.8 * left**3)
                back = front - camera.scale * (0.05 + 0.3 * reach * left**2)
                half_width = 0.5 * camera.scale * self.width * (0.25 + 0.75 * left)
                widest = along(centre, angle, front - 1.5 * half_width)
                sliver = (
                    along(centre, angle, back),
                    along(widest, angle + math.pi / 2, half_width),
                    along(centre, angle, front),
                    along(widest, angle - math.pi / 2, half_width),
                )
                solid(surface, shades[int(4 * left)], sliver)


class Cloud(NamedTuple):
    """A soft patch that thins out: smoke in the air, or soot on the floor."""

    centre: Point
    color: Color
    from_radius: float
    to_radius: float
    opacity: float  # above 1, it stays solid for a while
    seconds: float

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        if not camera.sees(self.centre, self.to_radius):
            return
        left = 1 - age / self.seconds
        radius = self.to_radius + (self.from_radius - self.to_radius) * left**2
        sprite = haze(self.color, camera.pixels(round(radius * 16) / 16))  # few sizes to cache
        stamp(surface, sprite, camera.to_pixel(self.centre), self.opacity * left)


class Stain(NamedTuple):
    """Left lying where a player fell."""

    centre: Point
    color: Color
    blots: tuple[tuple[Point, float], ...]  # offsets and radii
    seconds: float

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        if camera.sees(self.centre, margin_tiles=1):
            sprite = _blots(self.color, self.blots, camera.scale)
            stamp(surface, sprite, camera.to_pixel(self.centre), 3 * (1 - age / self.seconds))


@lru_cache(maxsize=128)
def _blots(color: Color, blots: tuple[tuple[Point, float], ...], scale: float) -> pygame.Surface:
    side = 2 * max(max(abs(x), abs(y)) + radius for (x, y), radius in blots)
    sketch = Sketch(side, side, scale)
    for offset, radius in blots:
        sketch.disc(color, offset, radius, alpha=200)
    return sketch.finish()
