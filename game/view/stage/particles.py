"""Hundreds of particles for the cost of a few: one array works them out, and few calls draw them.

As with any mark, a particle's place follows from its age, and nothing is stepped.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.client.scene import Withdrawn
from game.maps.layout import Point
from game.view.camera.camera import Camera
from game.view.render.draw_list import DrawList, ParticleArray
from game.view.stage.layers import Guess
from game.view.stage.particle_sprites import CLOUDS, GLOWING, STAGES, ParticleLook, Shape, sheet_for

MAX_PARTICLES = 2000  # beyond it, the oldest go early
_NONE = -1  # for a part of a guess

# The rows of the table. A particle starts at x, y and an angle, and its flight changes all three.
_START, _CHANGE = slice(0, 3), slice(3, 6)
_BORN, _FLIGHT_SECONDS, _SECONDS, _LOOK, _HEIGHT, _SHOT, _VICTIM, _ROWS = range(6, 14)


class Height(IntEnum):
    """Each is drawn at its own point among the stage's layers."""

    STAIN = 0
    LITTER = 1
    SMOKE = 2
    GLOW = 3


_HEIGHTS = {Shape.SOOT: Height.STAIN, Shape.SMOKE: Height.SMOKE} | dict.fromkeys(
    GLOWING, Height.GLOW
)

# Its heading, how far it flies, how long that takes, how long it lasts, and its turns in flight.
Particle = tuple[float, float, float, float, float]


class Spray(NamedTuple):
    """Particles thrown from one point."""

    centre: Point
    look: ParticleLook
    particles: tuple[Particle, ...] = ()


class Particles:
    def __init__(self) -> None:
        self._table = np.empty((_ROWS, 0))  # a column for each particle
        self._new: list[float] = []  # columns, end to end
        self._looks: dict[ParticleLook, int] = {}  # numbered in the order in which they came
        self._sheet, self._firsts = sheet_for(1), np.empty(0, int)  # each look's first image
        self._camera: Camera | None = None
        self._numbers, self._places = np.empty(0, int), np.empty((3, 0))  # of those near the view
        self._starts = [0] * (len(Height) + 1)  # where each height begins among those

    @property
    def on_screen(self) -> int:
        """In the last frame, not counting stains."""
        airborne = self._places[:, self._starts[Height.LITTER] :]
        return int(_in_view(self._camera, airborne, 0).sum()) if self._camera else 0

    def add(self, now: float, spray: Spray, guess: Guess | None) -> None:
        (x, y), shape, (shot, victim) = spray.centre, spray.look.shape, guess or (_NONE, None)
        look = self._looks.setdefault(spray.look, len(self._looks))
        shared = look, _HEIGHTS.get(shape, Height.LITTER), shot, _NONE if victim is None else victim
        for heading, reach, flight_seconds, seconds, spin in spray.particles:
            # A cloud is large, so it takes only two angles, and a back end caches only those.
            angle = math.pi * round(7 * heading) if shape in CLOUDS else heading
            dx, dy = reach * math.cos(heading), -reach * math.sin(heading)
            self._new += x, y, angle, dx, dy, math.tau * spin, now, flight_seconds, seconds, *shared

    def withdraw(self, withdrawn: Withdrawn) -> None:
        is_undone = self._gather()[_SHOT] == withdrawn.input_number
        if withdrawn.victim is not None:
            is_undone &= self._table[_VICTIM] == withdrawn.victim
        self._table = self._table[:, ~is_undone]

    def sprays(self) -> list[Spray]:
        """Where the living particles came from."""
        sources = dict.fromkeys(map(tuple, self._gather()[[0, 1, _LOOK]].T))
        return [Spray((x, y), list(self._looks)[int(look)]) for x, y, look in sources]

    def place(self, camera: Camera, now: float) -> None:
        """Call once a frame, before drawing."""
        self._camera, sheet = camera, sheet_for(camera.scale)
        if sheet is not self._sheet or len(self._firsts) != len(self._looks):
            self._sheet, self._firsts = sheet, np.array(list(map(sheet.first_of, self._looks)), int)
        is_alive = now - self._gather()[_BORN] < self._table[_SECONDS] - 1e-6
        table = self._table = self._table.compress(is_alive, axis=1)
        age = now - table[_BORN]
        left = np.maximum(0, 1 - age / table[_FLIGHT_SECONDS])
        places = table[_START] + table[_CHANGE] * (1 - 0.88 * left * left * left)
        stages = (STAGES * age / table[_SECONDS]).astype(int)
        numbers = self._firsts.take(table[_LOOK].astype(int)) + stages
        # Those far from the view are given a height above all, and so are sorted to the end.
        heights = np.where(_in_view(camera, places, 1), table[_HEIGHT], len(Height)).astype(np.int8)
        order = heights.argsort(kind="stable")
        self._starts = heights.take(order).searchsorted(_EVERY_HEIGHT).tolist()
        order = order[: self._starts[-1]]
        self._numbers, self._places = numbers.take(order), places.take(order, axis=1)

    def draw(self, draws: DrawList, height: Height) -> None:
        start, end = self._starts[height : height + 2]
        if end > start:
            numbers, places = self._numbers[start:end], self._places[:, start:end]
            draws.add(ParticleArray(self._sheet, numbers, places))

    def _gather(self) -> NDArray[np.float64]:
        if self._new:
            new, self._new = np.array(self._new, float).reshape(-1, _ROWS).T, []
            self._table = np.concatenate((self._table, new), axis=1)[:, -MAX_PARTICLES:]
        return self._table


_EVERY_HEIGHT = np.arange(len(Height) + 1, dtype=np.int8)


def _in_view(camera: Camera, places: NDArray[np.float64], margin_tiles: float) -> NDArray[np.bool_]:
    view, x, y = camera.view(margin_tiles), places[0], places[1]
    return np.asarray((x > view.left) & (x < view.right) & (y > view.top) & (y < view.bottom))
