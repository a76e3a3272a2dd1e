"""The marks of the heavy weapons, and of a death: a rail's beam, an explosion, a body."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.maps.layout import Point
from game.rules.units import along, angle_of
from game.view.palette import FIRE, WHITE, Color, dimmed, mix
from game.view.render.draw_list import DrawList, ParticleArray
from game.view.stage import figure_art
from game.view.stage.particle_sprites import (
    STAGES,
    ParticleLook,
    Shape,
    distances,
    noise,
    sheet_for,
)
from game.view.stage.shadows import PointLight

FIRE_FRAMES = 24
_FIRE_PIXELS = 192
# From cold to hot: a heat, and its red, green, blue and opacity. A player shows through any of it.
_HEATS = (
    (0, 120, 20, 8, 0),
    (0.2, 190, 36, 10, 130),
    (0.45, 255, 96, 16, 200),
    (0.75, 255, 184, 48, 210),
    (1.2, 255, 244, 180, 210),
)
_COIL_STEP_TILES = 0.09
_COIL_STEPS = 10  # to a turn
_FALLEN_STEP = math.radians(30)  # few angles, so that few turned copies are cached


class Beam(NamedTuple):
    """A hot core inside a coil that drifts apart. More charge is wider, and lingers longer."""

    start: Point
    end: Point
    color: Color
    power: float  # 0 to 1

    @property
    def seconds(self) -> float:
        return 0.25 + 0.75 * self.power

    def draw(self, draws: DrawList, age: float) -> None:
        camera, left = draws.camera, 1 - age / self.seconds
        around = camera.viewport.inflate(2 * camera.scale, 2 * camera.scale)
        if not (ends := around.clipline(camera.to_pixel(self.start), camera.to_pixel(self.end))):
            return
        angle = angle_of(self.end[0] - self.start[0], self.end[1] - self.start[1])
        near, far = (math.dist(self.start, camera.to_point(pixel)) for pixel in ends)
        start, end = along(self.start, angle, near), along(self.start, angle, far)
        glow = (0.18 + 0.3 * self.power) * left
        draws.glow_line(self.color, start, end, 0.4, (glow, glow))
        if self.power > 0.3 and far - near > _COIL_STEP_TILES:
            steps = np.arange(int(near / _COIL_STEP_TILES), int(far / _COIL_STEP_TILES))
            self._draw_coil(draws, steps, angle, left)
        if left > 0.35:
            width = (0.03 + 0.09 * self.power) * ((left - 0.35) / 0.65) ** 2
            draws.stroke(mix(self.color, WHITE, 3 * left - 1.2), start, end, (width, width))

    def _draw_coil(self, draws: DrawList, steps: np.ndarray, angle: float, left: float) -> None:
        """It is a row of sparks, end to end. As they shrink with age, it breaks up into motes."""
        swing, rate = self.power * (0.36 - 0.18 * left**2), math.tau / _COIL_STEPS
        coil = _COIL_STEP_TILES * steps + 1j * swing * np.sin(rate * steps)
        coil = complex(*self.start) + coil * np.exp(-1j * angle)
        slopes = np.arctan(swing * rate / _COIL_STEP_TILES * np.cos(rate * steps))
        sheet, stage = sheet_for(draws.camera.scale), int(STAGES * (0.999 - 0.6 * left))
        numbers = np.full(len(steps), sheet.first_of(ParticleLook(Shape.SPARK, self.color)) + stage)
        places = np.array([coil.real, coil.imag, angle - slopes])
        draws.add(ParticleArray(sheet, numbers, places))


class Shockwave(NamedTuple):
    """Marks exactly the ground that a blast reaches: out to its radius, and behind no wall."""

    light: PointLight
    color: Color
    radius: float
    seconds: float = 0.36

    def draw(self, draws: DrawList, age: float) -> None:
        left = 1 - age / self.seconds
        share = 1 - 0.45 * left**8
        draws.glow_ring(self.color, self.light, share * self.radius, 0.14, 0.75 * left * share)


class Fireball(NamedTuple):
    """It is painted, because added light would turn white on a pale floor."""

    light: PointLight
    radius: float
    angle: float
    brightness: float = 1.0
    seconds: float = 0.55

    def draw(self, draws: DrawList, age: float) -> None:
        share, light = age / self.seconds, self.light
        frame = int(FIRE_FRAMES * share)  # Each has one size, so that a back end can cache it.
        side = 2 * self.radius * (1 - 0.45 * (1 - frame / FIRE_FRAMES) ** 6)
        fire, tint = fire_frame(frame), dimmed(WHITE, self.brightness)
        draws.picture(fire, light.centre, (side, side), self.angle, tint, light=light)
        draws.bloom(FIRE, light, 0.85 * side, 0.2 * self.brightness * (1 - share) ** 2)


@lru_cache(maxsize=FIRE_FRAMES + 1)
def fire_frame(frame: int) -> pygame.Surface:
    """Billows that cool from the edge in, and are then eaten away."""
    share, distance = frame / FIRE_FRAMES, distances(_FIRE_PIXELS)
    billows = (1 - share) * noise(_FIRE_PIXELS, 1) + share * noise(_FIRE_PIXELS, 2)
    ball = (5 * (0.8 - distance + 1.1 * (billows - 0.5))).clip(0, 1) * (8 - 8 * distance).clip(0, 1)
    heat = ball * (1.45 - 0.8 * distance + 2.2 * (billows - 0.5) - 1.75 * share)
    stops, *channels = zip(*_HEATS, strict=True)
    ramp = np.stack([np.interp(np.linspace(0, 1.2, 256), stops, each) for each in channels], axis=1)
    pixels = ramp.astype(np.uint8)[(212 * heat).clip(0, 255).astype(int)]
    fire = pygame.Surface((_FIRE_PIXELS, _FIRE_PIXELS), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(fire)[:] = pixels[..., :3]
    pygame.surfarray.pixels_alpha(fire)[:] = pixels[..., 3]
    return fire


class Fallen(NamedTuple):
    """A body, thrown back and left lying."""

    start: Point
    angle: float  # the way that it falls
    slide: float
    color: Color
    radius: float
    seconds: float = 5.0

    def draw(self, draws: DrawList, age: float) -> None:
        centre = along(self.start, self.angle, self.slide * (1 - math.exp(-9 * age)))
        if draws.camera.sees(centre, margin_tiles=3 * self.radius):
            sprite = figure_art.fallen(self.color, 2 * self.radius * draws.camera.scale)
            angle = round(self.angle / _FALLEN_STEP) * _FALLEN_STEP
            draws.turned(sprite, centre, angle, alpha=2 * (self.seconds - age))
