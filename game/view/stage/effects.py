"""Turns a scene's events into marks, and forgets each mark when its time is up.

Marks lie either on the ground, under the players, or in the air above them. Each layer has a
limit, beyond which its oldest marks go early.
"""

import math
import random
from collections import deque
from typing import NamedTuple

import pygame

from game.client.scene import Scene, ShotFired, Spawned
from game.maps.layout import Material, Point
from game.rules.contacts import Block
from game.rules.events import Kill, PickedUp
from game.rules.impacts import ProjectileData
from game.rules.units import angle_of
from game.view.camera import Camera
from game.view.guns import look_of
from game.view.paint import ahead
from game.view.palette import FIRE, INK, OWN, SHIELD, WHITE, Color, dimmed, mix, player_color
from game.view.stage.figures import Figures, room_ahead
from game.view.stage.marks import Flash, Light, Mark, Particle, Ripple, Spray, Stain, Tracer
from game.view.stage.pickups import pickup_color

MAX_GROUND_MARKS = 96
MAX_AIR_MARKS = 320
_NEARBY_TILES = 3  # sparks farther than this outside the view are not made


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


class Layer:
    def __init__(self, limit: int) -> None:
        self.marks: deque[tuple[float, Mark]] = deque(maxlen=limit)  # each with its birth

    def add(self, now: float, *marks: Mark) -> None:
        self.marks.extend((now, mark) for mark in marks)

    def draw(self, surface: pygame.Surface, camera: Camera, now: float) -> None:
        living = [(born, mark) for born, mark in self.marks if now - born < mark.seconds]
        self.marks = deque(living, self.marks.maxlen)
        for born, mark in living:
            mark.draw(surface, camera, now - born)


class Effects:
    def __init__(self) -> None:
        self.ground, self.air = Layer(MAX_GROUND_MARKS), Layer(MAX_AIR_MARKS)
        self._rng = random.Random(0)

    def update(self, scene: Scene, camera: Camera, figures: Figures, now: float) -> None:
        own_id = scene.seen.player_id
        for event in scene.events:
            match event:
                case ShotFired():
                    self._shot(scene, camera, event, now)
                case Kill(victim=victim) if body := figures.last_body(victim):
                    self._death(body.position, player_color(victim, own_id), now)
                case Spawned(player_id, body):
                    color = player_color(player_id, own_id)
                    self.air.add(now, Ripple(body.position, color, 1.8, 0.5, 0.5))
                case PickedUp(spot=index):
                    spot = scene.level.arena.layout.pickups[index]
                    centre, color = (spot.x, spot.y), pickup_color(scene.level.tuning, spot)
                    self.air.add(now, Ripple(centre, color, 0.5, 1.3, 0.4))
                    self.air.add(now, Light(centre, dimmed(color, 0.6), 1.6, 0.3))

    def _shot(self, scene: Scene, camera: Camera, shot: ShotFired, now: float) -> None:
        first = shot.impacts[0]
        origin, look = (
            (first.origin_x, first.origin_y),
            look_of(scene.level.tuning.weapons[first.slot]),
        )
        color = mix(OWN, WHITE, 0.3) if shot.shooter == scene.seen.player_id else FIRE
        width = 0.06 if len(shot.impacts) == 1 else 0.035
        for impact in shot.impacts:
            end = impact.hit_x, impact.hit_y
            start = ahead(origin, _heading(impact), min(look.muzzle, math.dist(origin, end)))
            self.air.add(now, Tracer(start, end, color, width))
            if impact.show_hit_effect and camera.sees(end, _NEARBY_TILES):
                self._impact(impact, max(1.0, len(shot.impacts) / 3), now)
        # The flash sits on the gun as it is drawn, which smoothing keeps a little off the origin.
        aim = _heading(shot.impacts[len(shot.impacts) // 2])
        body = scene.bodies.get(shot.shooter)
        centre, aim = (body.position, body.aim) if body else (origin, aim)
        room = room_ahead(scene.level, centre, aim, look.muzzle + look.flash)
        muzzle = ahead(centre, aim, min(room, look.muzzle - look.kick))
        self.air.add(now, Flash(muzzle, ahead(centre, aim, room)))

    def _impact(self, impact: ProjectileData, thinning: float, now: float) -> None:
        point = impact.hit_x, impact.hit_y
        if impact.block is not Block.NONE:
            self.air.add(now, Ripple(point, SHIELD, 0.12, 0.5, 0.3), Light(point, SHIELD, 0.5, 0.2))
            return
        debris = _DEBRIS[impact.material]
        debris = debris._replace(pieces=math.ceil(debris.pieces / thinning))
        self.air.add(now, self._spray(point, debris, impact.hit_normal, 1.2))
        self.air.add(now, Light(point, mix(debris.color, WHITE, 0.3), 0.5 / thinning, 0.16))
        if impact.material is not Material.FLESH:
            self.ground.add(now, Light(point, debris.color, 0.13, 1.2))

    def _death(self, centre: Point, color: Color, now: float) -> None:
        spread = [self._rng.uniform(0, 0.85) for _ in range(18)]
        blots = tuple(
            (ahead((0, 0), self._rng.uniform(0, math.tau), far), 0.03 + 0.3 * (0.85 - far) ** 2)
            for far in spread
        )
        self.ground.add(now, Stain(centre, mix(INK, color, 0.3), blots, 10))
        self.air.add(
            now,
            Light(centre, color, 1.6, 0.45),
            Ripple(centre, color, 0.4, 1.9, 0.45),
            self._spray(centre, Debris(color, 26, 2.1, 0.08, 0.8), 0, math.pi),
        )

    def _spray(self, centre: Point, debris: Debris, angle: float, fan: float) -> Spray:
        between = self._rng.uniform
        particles = tuple(
            Particle(
                angle + between(-fan, fan),
                debris.reach * between(0.3, 1),
                debris.seconds * between(0.5, 1),
            )
            for _ in range(debris.pieces)
        )
        return Spray(centre, debris.color, debris.width, particles, debris.seconds)


def _heading(impact: ProjectileData) -> float:
    return angle_of(impact.hit_x - impact.origin_x, impact.hit_y - impact.origin_y)
