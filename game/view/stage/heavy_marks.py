"""The marks of the heavy weapons: a rail's beam, and the two halves of an explosion."""

import math
from typing import NamedTuple

import pygame

from game.maps.layout import Point
from game.rules.units import along, angle_of
from game.view.camera import Camera
from game.view.paint import shine, stroke
from game.view.palette import FIRE, FLOOR, HOT, WHITE, Color, dimmed, mix

_COIL_STEP_TILES = 0.085
_COIL_STEPS = 12  # to a turn
# From the outside in: a colour, its size, and the share of a flame's life for which it shows.
_FLAME_COATS = (((150, 44, 34), 1.0, 1.0), ((250, 108, 40), 0.9, 0.8), (FIRE, 0.74, 0.62))
_FLAME_CORE = (HOT, 0.56, 0.42)
_ASH: Color = (48, 46, 54)


class Beam(NamedTuple):
    """A hot core inside a coil that drifts apart. More charge is wider, and lingers longer."""

    start: Point
    end: Point
    color: Color
    power: float  # 0 to 1

    @property
    def seconds(self) -> float:
        return 0.2 + 0.55 * self.power

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        start, end = camera.to_pixel(self.start), camera.to_pixel(self.end)
        visible = camera.viewport.inflate(camera.scale, camera.scale).clipline(start, end)
        if not visible:
            return
        left, step = 1 - age / self.seconds, _COIL_STEP_TILES * camera.scale
        angle = angle_of(self.end[0] - self.start[0], self.end[1] - self.start[1])
        first, last = (int(math.dist(start, point) / step) for point in visible)
        spine = [(index, along(start, angle, index * step)) for index in range(first, last + 1)]
        for _, point in spine[-first % 4 :: 4]:
            shine(surface, self.color, point, camera.pixels(0.5), 0.3 * self.power * left**2)
        if self.power > 0.3 and len(spine) > 1:
            swing = camera.scale * self.power * (0.24 - 0.12 * left**2)
            coil = [
                along(point, angle + math.pi / 2, swing * math.sin(math.tau * index / _COIL_STEPS))
                for index, point in spine
            ]
            pygame.draw.aalines(surface, mix(FLOOR, self.color, 1.2 * left), False, coil)
        width = camera.scale * (0.04 + 0.12 * self.power) * left**2
        stroke(surface, mix(FLOOR, self.color, 2 * left), *visible, (width, width))
        if left > 0.4:
            stroke(surface, WHITE, *visible, (0.4 * width, 0.4 * width))


class Shockwave(NamedTuple):
    """Lights exactly the ground that a blast reaches: out to its radius, and behind no wall."""

    centre: Point
    color: Color
    radius: float
    reaches: tuple[float, ...]  # how far it gets, at even angles all the way round
    seconds: float = 0.36

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        left, centre = 1 - age / self.seconds, camera.to_pixel(self.centre)
        front, turn = self.radius * (1 - 0.45 * left**8), math.tau / len(self.reaches)
        edge = [
            along(centre, index * turn, min(front, reach) * camera.scale)
            for index, reach in enumerate(self.reaches)
        ]
        side = 2 * camera.pixels(front) + 2
        area = pygame.Rect(0, 0, side, side).move_to(center=centre).clip(camera.viewport)
        light = pygame.Surface(area.size, depth=32)
        corners = [(x - area.x, y - area.y) for x, y in edge]
        pygame.draw.polygon(light, dimmed(self.color, 0.26 * left**2), corners)
        surface.blit(light, area, special_flags=pygame.BLEND_RGB_ADD)
        color, width = mix(FLOOR, self.color, 1.5 * left), 0.045 * camera.scale * left
        for index, reach in enumerate(self.reaches):
            if min(reach, self.reaches[index - 1]) >= front:
                stroke(surface, color, edge[index - 1], edge[index], (width, width))


class Flame(NamedTuple):
    angle: float
    reach: float
    radius: float
    seconds: float


class Fireball(NamedTuple):
    """Balls of flame that billow out and burn down, the hottest colour first."""

    centre: Point
    flames: tuple[Flame, ...]
    seconds: float

    def draw(self, surface: pygame.Surface, camera: Camera, age: float) -> None:
        centre = camera.to_pixel(self.centre)
        for color, size, life in (*_FLAME_COATS, _FLAME_CORE):
            cooled = mix(color, _ASH, 2 * age / self.seconds - 0.6)
            for angle, reach, radius, seconds in self.flames:
                if (left := 1 - age / (seconds * life)) > 0:
                    spread = camera.scale * (1 - 0.55 * (1 - age / seconds) ** 5)
                    at = along(centre, angle, reach * spread * (0.5 + 0.5 * size))
                    pygame.draw.circle(
                        surface, cooled, at, radius * size * spread * math.sqrt(left)
                    )
