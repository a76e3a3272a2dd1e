"""The marks that one impact, explosion or death is made of."""

import math
import random
from typing import NamedTuple

from game.maps.layout import Material, Point
from game.rules.contacts import Block
from game.rules.level import Level
from game.rules.units import along
from game.view.palette import BLACK, ENERGY, GOLD, INK, SHIELD, SMOKE, WHITE, Color, dimmed, mix
from game.view.stage.figures import room_ahead
from game.view.stage.heavy_marks import Fireball, Flame, Shockwave
from game.view.stage.marks import (
    FLASH_LIGHT_TILES,
    Cloud,
    Light,
    Mark,
    Particle,
    Ripple,
    Spray,
    Stain,
)
from game.view.stage.projectiles import ProjectileLook

BLAST_LIGHT_SHARE = 0.8
_BLAST_RAYS = 48
_MAX_FIRE_TILES = 3.0  # a larger blast has a larger shockwave, but no more fire to draw


class Burst(NamedTuple):
    air: tuple[Mark, ...]
    ground: tuple[Mark, ...] = ()


class Debris(NamedTuple):
    color: Color
    pieces: int
    reach: float
    width: float
    seconds: float


_DEBRIS = {
    Material.CONCRETE: Debris((176, 182, 196), pieces=6, reach=0.7, width=0.04, seconds=0.35),
    Material.METAL: Debris((255, 208, 96), pieces=9, reach=1.4, width=0.028, seconds=0.3),
    Material.WOOD: Debris((204, 138, 72), pieces=6, reach=0.8, width=0.055, seconds=0.45),
    Material.GLASS: Debris((140, 240, 230), pieces=9, reach=1.0, width=0.036, seconds=0.5),
    Material.FLESH: Debris((255, 62, 78), pieces=8, reach=0.8, width=0.055, seconds=0.35),
}
_BLOCK_SPARKS = Debris(ENERGY, pieces=7, reach=1.0, width=0.04, seconds=0.25)
_PARRY_SPARKS = Debris(GOLD, pieces=14, reach=1.9, width=0.06, seconds=0.4)


class Bursts:
    def __init__(self) -> None:
        self._rng = random.Random(0)

    def impact(
        self, point: Point, normal: float, material: Material, block: Block, thinning: float = 1
    ) -> Burst:
        """`thinning` shares one shot's worth of sparks among its pellets."""
        if block is Block.PROTECTED:
            return Burst((Ripple(point, SHIELD, 0.12, 0.5, 0.3), Light(point, SHIELD, 0.5, 0.2)))
        if block is Block.BLOCKED:
            sparks = self._spray(point, _BLOCK_SPARKS, normal, 1.6, thinning)
            return Burst((sparks, Light(point, ENERGY, 0.5, 0.2)))
        if block is Block.PARRIED:
            sparks = self._spray(point, _PARRY_SPARKS, normal, 1.0, thinning)
            return Burst((sparks, Ripple(point, GOLD, 0.3, 1.3, 0.35), Light(point, GOLD, 1, 0.25)))
        debris = _DEBRIS[material]
        glow = Light(point, mix(debris.color, WHITE, 0.3), 0.5 if thinning == 1 else 0.2, 0.16)
        scar = () if material is Material.FLESH else (Light(point, debris.color, 0.13, 1.2),)
        return Burst((self._spray(point, debris, normal, 1.2, thinning), glow), scar)

    def explosion(self, level: Level, centre: Point, radius: float, look: ProjectileLook) -> Burst:
        angles = [math.tau * ray / _BLAST_RAYS for ray in range(_BLAST_RAYS)]
        reaches = tuple(room_ahead(level, centre, angle, radius) for angle in angles)
        wave, size = Shockwave(centre, look.color, radius, reaches), min(radius, _MAX_FIRE_TILES)
        sparks = Debris(look.color, pieces=16, reach=size, width=0.05, seconds=0.5)
        flash = Light(centre, dimmed(look.color, BLAST_LIGHT_SHARE), FLASH_LIGHT_TILES, 0.3)
        air = wave, flash, self._spray(centre, sparks, 0, math.pi, level=level)
        if not look.burns:
            return Burst((*air, Light(centre, WHITE, 1, 0.2)))
        between = self._rng.uniform
        flames = tuple(
            Flame(
                angle + between(-0.2, 0.2),
                min(0.7 * reach, size * between(0.12, 0.54)),
                min(0.1 + 0.5 * reach, size * between(0.19, 0.28)),
                between(0.3, 0.5),
            )
            for angle, reach in zip(angles[::3], reaches[::3], strict=True)
            if reach > 0.1 * size
        )
        heart = Flame(0, 0, min(0.5 + min(reaches), 0.36 * size), 0.42)
        smoke = [
            Cloud(along(centre, flame.angle, flame.reach), SMOKE, 0.75, 0.75, 0.34, 1.0)
            for flame in flames[::4]
        ]
        soot = Cloud(centre, BLACK, 0.85, 0.85, opacity=0.75, seconds=6)
        return Burst((*smoke, *air, Fireball(centre, (*flames, heart), 0.5)), (soot,))

    def puff(self, point: Point) -> Cloud:
        """Of a rocket's trail."""
        centre = along(point, self._rng.uniform(0, math.tau), 0.05)
        return Cloud(centre, SMOKE, 0.25, self._rng.uniform(0.4, 0.52), 0.4, 0.6)

    def death(self, centre: Point, color: Color) -> Burst:
        spread = [self._rng.uniform(0, 0.85) for _ in range(18)]
        blots = tuple(
            (along((0, 0), self._rng.uniform(0, math.tau), far), 0.03 + 0.3 * (0.85 - far) ** 2)
            for far in spread
        )
        air = (
            Light(centre, color, 1.6, 0.45),
            Ripple(centre, color, 0.4, 1.9, 0.45),
            self._spray(centre, Debris(color, 26, 2.1, 0.08, 0.8), 0, math.pi),
        )
        return Burst(air, (Stain(centre, mix(INK, color, 0.3), blots, 10),))

    def _spray(
        self,
        centre: Point,
        debris: Debris,
        angle: float,
        fan: float,
        thinning: float = 1,
        level: Level | None = None,
    ) -> Spray:
        """Given a level, the pieces stop at its walls."""
        between, particles = self._rng.uniform, []
        for _ in range(math.ceil(debris.pieces / thinning)):
            heading, reach = angle + between(-fan, fan), debris.reach * between(0.3, 1)
            reach = room_ahead(level, centre, heading, reach) if level else reach
            particles.append(Particle(heading, reach, debris.seconds * between(0.5, 1)))
        return Spray(centre, debris.color, debris.width, tuple(particles), debris.seconds)
