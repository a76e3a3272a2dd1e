"""The marks that one shot, impact, explosion or death is made of."""

import math
import random
from typing import NamedTuple

from game.maps.layout import Material, Point
from game.rules.hitboxes import Block
from game.rules.level import Level
from game.rules.units import along
from game.view.palette import BLACK, ENERGY, FIRE, GOLD, SHIELD, SMOKE, WHITE, Color, dimmed, mix
from game.view.stage.figures import room_ahead
from game.view.stage.heavy_marks import Fallen, Fireball, Shockwave
from game.view.stage.layers import Mark
from game.view.stage.marks import Glare, Light, Ripple
from game.view.stage.particle_sprites import GLOWING, ParticleLook, Shape
from game.view.stage.particles import Particle, Spray
from game.view.stage.projectiles import ProjectileLook
from game.view.stage.shadows import Occluders, PointLight

MUZZLE_LIGHT_TILES, BLAST_LIGHT_TILES = 2.5, 4.0
_MAX_FIRE_TILES = 3.0  # a larger blast has a larger shockwave, but no more fire to draw

Burst = list[Mark | Spray]


class Debris(NamedTuple):
    look: ParticleLook
    pieces: int
    reach: float
    flight_seconds: float
    rest_seconds: float = 0.0


_WARM_SPARKS = Debris(ParticleLook(Shape.SPARK, FIRE), 4, 0.9, 0.25)
_DUST = Debris(ParticleLook(Shape.SMOKE, SMOKE, 0.8), 1, 0.45, 0.5)
_DEBRIS = {
    Material.CONCRETE: (
        _WARM_SPARKS,
        Debris(ParticleLook(Shape.CHIP, (140, 148, 168)), 3, 1.0, 0.35, rest_seconds=1.6),
        _DUST,
    ),
    Material.METAL: (Debris(ParticleLook(Shape.SPARK, (255, 208, 96)), 12, 2.0, 0.42),),
    Material.WOOD: (
        Debris(ParticleLook(Shape.SPLINTER, (204, 138, 72)), 6, 1.2, 0.4, rest_seconds=1.6),
        _DUST._replace(look=ParticleLook(Shape.SMOKE, (170, 124, 80), 0.8)),
    ),
    Material.GLASS: (Debris(ParticleLook(Shape.SHARD, (110, 230, 220)), 10, 1.5, 0.45, 0.35),),
    Material.FLESH: (
        Debris(ParticleLook(Shape.SPARK, (255, 50, 64)), 7, 1.1, 0.3),
        Debris(ParticleLook(Shape.DROP, (150, 22, 40)), 3, 0.9, 0.25, rest_seconds=2.5),
    ),
}
_BLOCK_SPARKS = Debris(ParticleLook(Shape.SPARK, ENERGY), 8, 1.2, 0.3)
_PARRY_SPARKS = Debris(ParticleLook(Shape.SPARK, GOLD), 16, 2.2, 0.45)
_BULLET_SCORCH, _BLAST_SCORCH = (
    ParticleLook(Shape.SOOT, BLACK, 0.42),
    ParticleLook(Shape.SOOT, BLACK, 2.3),
)
_TRAIL, _PALL = (
    ParticleLook(Shape.SMOKE, (168, 172, 186), 1.1),
    ParticleLook(Shape.SMOKE, (104, 102, 112), 2.2),
)
COMMON_PARTICLE_LOOKS = (
    *(debris.look for each in _DEBRIS.values() for debris in each),
    *(_BLOCK_SPARKS.look, _PARRY_SPARKS.look, ParticleLook(Shape.EMBER, FIRE)),
    *(_BULLET_SCORCH, _BLAST_SCORCH, _TRAIL, _PALL),
)


class Bursts:
    def __init__(self, level: Level, occluders: Occluders) -> None:
        self._level, self._occluders, self._rng = level, occluders, random.Random(0)

    def glare(self, centre: Point, color: Color, radius: float, seconds: float) -> Glare:
        return Glare(self._light(centre, radius), color, radius, seconds)

    def casing(self, breech: Point, aim: float, color: Color) -> Spray:
        debris = Debris(ParticleLook(Shape.CASING, color), 1, 1.7, 0.5, rest_seconds=6)
        return self._spray(breech, debris, aim - 1.7, 0.35, stops_at_walls=True)

    def puff(self, point: Point) -> Spray:
        """Of a rocket's trail."""
        return self._spray(point, Debris(_TRAIL, 1, 0.22, 1.1), 0, math.pi)

    def impact(
        self, point: Point, normal: float, material: Material, block: Block, thinning: float = 1
    ) -> Burst:
        """`thinning` shares one shot's worth of sparks among its pellets."""
        if block is Block.PROTECTED:
            return [Ripple(point, SHIELD, 0.12, 0.5, 0.3), Light(point, SHIELD, 0.5, 0.2)]
        if block is Block.BLOCKED:
            sparks = self._spray(point, _BLOCK_SPARKS, normal, 1.6, thinning)
            return [sparks, Light(point, ENERGY, 0.5, 0.2)]
        if block is Block.PARRIED:
            sparks = self._spray(point, _PARRY_SPARKS, normal, 1.0, thinning)
            return [sparks, Ripple(point, GOLD, 0.3, 1.3, 0.35), Light(point, GOLD, 1, 0.25)]
        pieces = _DEBRIS[material]
        glow = Light(
            point, mix(pieces[0].look.color, WHITE, 0.3), 0.5 if thinning == 1 else 0.2, 0.16
        )
        burst: Burst = [glow, *(self._spray(point, each, normal, 1.2, thinning) for each in pieces)]
        if material is not Material.FLESH:
            burst.append(self._stain(point, _BULLET_SCORCH, 6))
        return burst

    def explosion(
        self, centre: Point, normal: float | None, radius: float, look: ProjectileLook
    ) -> Burst:
        """Given a wall's normal, the fire stands a little off it, and so curls round corners."""
        heart = centre
        if normal is not None:
            heart = along(centre, normal, room_ahead(self._level, centre, normal, 0.8) / 2)
        size = min(radius, _MAX_FIRE_TILES)
        glare = self.glare(heart, dimmed(look.color, 0.6), BLAST_LIGHT_TILES, 0.3)
        pieces = [Debris(ParticleLook(Shape.SPARK, look.color), 26, 1.6 * size, 0.55)]
        burst: Burst = [glare, Shockwave(self._light(centre, radius), look.color, radius)]
        if look.burns:
            burst += [
                Fireball(glare.light, 0.85 * size, self._rng.randrange(2) * math.pi),
                self._stain(centre, _BLAST_SCORCH, 12),
            ]
            pieces += [
                Debris(ParticleLook(Shape.EMBER, FIRE), 14, size, 1.2),
                Debris(_PALL, 7, 0.85 * size, 1.7),
            ]
        else:
            burst += [Light(centre, WHITE, 1, 0.2), Ripple(centre, look.color, 0.3, 1.3, 0.35)]
        return burst + [
            self._spray(centre, each, 0, math.pi, stops_at_walls=True) for each in pieces
        ]

    def death(self, centre: Point, angle: float, color: Color) -> Burst:
        """`angle` is the way that the body falls."""
        radius = self._level.tuning.player.radius
        slide = max(0.0, room_ahead(self._level, centre, angle, 0.6 + radius) - radius)
        return [
            Fallen(centre, angle, slide, color, radius),
            Light(centre, color, 1, 0.4),
            Ripple(centre, color, 0.4, 1.4, 0.3),
            self._spray(centre, Debris(ParticleLook(Shape.SPARK, color), 18, 2.4, 0.5), 0, math.pi),
            self._spray(centre, Debris(ParticleLook(Shape.EMBER, color), 16, 2.0, 0.9), angle, 1.3),
        ]

    def _light(self, centre: Point, reach: float) -> PointLight:
        x, y = centre
        return PointLight(self._occluders, centre, (x - reach, y - reach), (x + reach, y + reach))

    def _stain(self, centre: Point, look: ParticleLook, seconds: float) -> Spray:
        return Spray(centre, look, ((self._rng.uniform(0, math.tau), 0, 1, seconds, 0),))

    def _spray(
        self,
        centre: Point,
        debris: Debris,
        angle: float,
        fan: float,
        thinning: float = 1,
        *,
        stops_at_walls: bool = False,
    ) -> Spray:
        (look, pieces, farthest, longest, rest_seconds), roll = debris, self._rng.random
        spin = 0 if look.shape in (Shape.SPARK, Shape.SMOKE) else 1 if look.shape in GLOWING else 2
        particles: list[Particle] = []
        for _ in range(math.ceil(pieces / thinning)):
            heading, reach = angle + fan * (2 * roll() - 1), farthest * (0.35 + 0.65 * roll())
            if stops_at_walls:
                reach = 0.9 * room_ahead(self._level, centre, heading, reach)
            flight = longest * (0.6 + 0.4 * roll())
            particles.append(
                (heading, reach, flight, flight + rest_seconds, spin * (2 * roll() - 1))
            )
        return Spray(centre, debris.look, tuple(particles))
