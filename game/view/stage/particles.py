"""Hundreds of particles for the cost of a few: one array works them out, and one call draws them.

As with any mark, a particle's place follows from its age, and nothing is stepped.
"""

import math
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.maps.layout import Point
from game.rules.units import direction
from game.view.camera import Camera
from game.view.stage.grains import STAGES, TURNS, Grain, sprites_of
from game.view.stage.layers import Guess, Keeper, Placed


class Particle(NamedTuple):
    angle: float
    reach: float  # how far it flies before it rests
    flight_seconds: float
    seconds: float
    spin: float = 0.0  # in turns, over its flight


class Spray(NamedTuple):
    """Particles thrown from one point."""

    centre: Point
    grain: Grain
    particles: tuple[Particle, ...]


class _Thrown(NamedTuple):
    spray: Spray
    rows: bytes  # joining hundreds of these is far quicker than joining arrays


class Particles(Keeper[_Thrown]):
    """A layer of sprays. `limit` counts the sprays."""

    def __init__(self, limit: int, blend: int = 0) -> None:
        super().__init__(limit)
        self.on_screen = 0  # in the last frame
        self._blend, self._scale = blend, 0.0
        self._firsts: dict[Grain, int] = {}  # where each one's sprites begin
        self._sprites: NDArray[np.object_] = np.empty(0, dtype=object)
        self._halves: NDArray[np.int64] = np.empty(0, dtype=np.int64)

    def add(self, now: float, spray: Spray, guess: Guess | None) -> None:
        first = self._firsts.setdefault(spray.grain, len(self._firsts) * TURNS * STAGES)
        rows = [
            (*spray.centre, *direction(angle), now, first, angle / math.tau, *rest)
            for angle, *rest in spray.particles
        ]
        ends = now + max(particle.seconds for particle in spray.particles)
        self.marks.append(Placed(now, ends, _Thrown(spray, np.array(rows).tobytes()), guess))

    def draw(self, surface: pygame.Surface, camera: Camera, now: float) -> None:
        self.on_screen = 0
        if not (living := self.living(now)):
            return
        self._fetch_sprites(camera.scale)
        rows = np.frombuffer(b"".join([placed.mark.rows for placed in living])).reshape(-1, 11)
        x, y, dx, dy, born, first, turn, reach, flight, seconds, spin = rows.T
        age = now - born
        flown = 1 - 0.88 * np.maximum(0, 1 - age / flight) ** 3
        x = ((x + dx * reach * flown) * camera.scale + camera.origin[0]).astype(int)
        y = ((y + dy * reach * flown) * camera.scale + camera.origin[1]).astype(int)
        index = first + TURNS * np.floor(STAGES * age / seconds)
        index += np.rint(TURNS * (turn + spin * flown)) % TURNS
        is_shown = (age < seconds) & _within(camera.viewport.inflate(*(2 * [camera.scale])), x, y)
        index, x, y = index[is_shown].astype(int), x[is_shown], y[is_shown]
        corners = zip(*((at - self._halves[index]).tolist() for at in (x, y)), strict=True)
        surface.fblits(list(zip(self._sprites[index].tolist(), corners, strict=True)), self._blend)
        self.on_screen = int(_within(camera.viewport, x, y).sum())

    def _fetch_sprites(self, scale: float) -> None:
        if scale != self._scale:
            self._scale, self._sprites, self._halves = scale, self._sprites[:0], self._halves[:0]
        for grain in list(self._firsts)[len(self._sprites) // (TURNS * STAGES) :]:
            sprites = sprites_of(grain, scale)
            self._sprites = np.append(self._sprites, np.fromiter(sprites, dtype=object))
            self._halves = np.append(self._halves, [sprite.width // 2 for sprite in sprites])


def _within(box: pygame.Rect, x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[np.bool_]:
    return (x >= box.left) & (x < box.right) & (y >= box.top) & (y < box.bottom)
