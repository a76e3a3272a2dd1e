"""Turns a scene's events into marks, and sorts the marks into the layers that the stage draws.

A predicted effect carries a `Guess`, so that it can be removed if the server rejects the shot.
"""

import math

from game.client.scene import (
    Impact,
    ProjectileStopped,
    Scene,
    ShotFired,
    Spawned,
    TookDrop,
    Withdrawn,
)
from game.rules.events import Kill, PickedUp
from game.rules.hitboxes import Block
from game.rules.units import NOBODY, along, angle_of
from game.view.camera.camera import Camera
from game.view.palette import GOLD, dimmed, player_color
from game.view.stage.bursts import BLAST_LIGHT_TILES, Burst, Bursts
from game.view.stage.figures import Figures
from game.view.stage.gunfire import muzzle_marks, tracers
from game.view.stage.heavy_marks import Fallen, Fireball
from game.view.stage.layers import Guess, Layer, Mark
from game.view.stage.marks import Flash, Glare, Light, Ripple, Tracer
from game.view.stage.particles import Particles, Spray
from game.view.stage.pickups import pickup_color
from game.view.stage.projectiles import Stuck, explodes, flown, projectile_look, sticks

MAX_ON_GROUND, MAX_LIGHTS, MAX_IN_AIR = 14, 3, 200
_NEARBY_TILES = 3  # sparks farther than this outside the view are not made
_PUFF_TILES = 0.27
_OFF_THE_WALL = 0.02  # a ray from exactly on a wall's face would start inside the wall
_CALM_FIRE = 0.7  # its brightness with flashes off


class Effects:
    def __init__(self, bursts: Bursts) -> None:
        self.ground, self.lights, self.air = (
            Layer(MAX_ON_GROUND),
            Layer(MAX_LIGHTS),
            Layer(MAX_IN_AIR),
        )
        self.particles = Particles()
        self._bursts, self._flashes = bursts, True
        self._puffs: dict[int, int] = {}  # how many each projectile has left behind, by its key

    def marks(self) -> list[Mark | Spray]:
        placed = *self.ground.marks, *self.lights.marks, *self.air.marks
        return [*(each.mark for each in placed), *self.particles.sprays()]

    def update(
        self, scene: Scene, camera: Camera, figures: Figures, now: float, *, flashes: bool
    ) -> None:
        """The scene holds only the players in sight, so that no mark gives another away."""
        own_id, self._flashes = scene.seen.player_id, flashes
        pellets = [event.shooter for event in scene.events if isinstance(event, Impact)]
        may_light = True  # a light with shadows is slow in software, so each frame adds at most one
        for event in scene.events:
            match event:
                case ShotFired(shooter, entries):
                    guess = Guess(entries[0].input_number) if shooter == own_id else None
                    self._add(tracers(scene, event), now, guess)
                    if camera.sees((entries[0].origin_x, entries[0].origin_y), _NEARBY_TILES):
                        is_lit = shooter == own_id or may_light
                        marks = muzzle_marks(scene, event, self._bursts, is_lit=is_lit)
                        self._add(marks, now, guess)
                        may_light = False
                case Impact(shooter, hit) if camera.sees((hit.hit_x, hit.hit_y), _NEARBY_TILES):
                    self._impact(scene, event, max(1.0, pellets.count(shooter) / 3), now)
                case ProjectileStopped(_, x, y, flight):
                    if camera.sees((x, y), max(BLAST_LIGHT_TILES, flight.blast_radius)):
                        self._stop(event, now)
                case Withdrawn():
                    for layer in (self.ground, self.lights, self.air, self.particles):
                        layer.withdraw(event)
                case Kill():
                    self._kill(scene, event, figures, now)
                case Spawned(player_id, body) if player_id in scene.bodies:
                    color = player_color(player_id, scene.seen)
                    self._add([Ripple(body.position, color, 1.3, 0.5, 0.35)], now)
                case PickedUp() | TookDrop():
                    spot = scene.pickup_of(event)
                    centre, color = (spot.x, spot.y), pickup_color(scene.level.tuning, spot)
                    light = Light(centre, dimmed(color, 0.6), 1, 0.3)
                    self._add([Ripple(centre, color, 0.5, 1.3, 0.4), light], now)
        self._leave_smoke(scene, camera, now)
        self.particles.place(camera, now)

    def _add(self, burst: Burst, now: float, guess: Guess | None = None) -> None:
        for mark in burst:
            match mark:
                case Spray():
                    self.particles.add(now, mark, guess)
                case Flash() | Glare() | Light() if not self._flashes:
                    pass
                case Fireball() if not self._flashes:
                    self.air.add(now, mark._replace(brightness=_CALM_FIRE), guess)
                case Glare():
                    self.lights.add(now, mark, guess)
                case Fallen() | Stuck():
                    self.ground.add(now, mark, guess)
                case _:
                    self.air.add(now, mark, guess)

    def _impact(self, scene: Scene, impact: Impact, thinning: float, now: float) -> None:
        entry, is_own = impact.entry, impact.shooter == scene.seen.player_id
        point = entry.hit_x, entry.hit_y
        burst = self._bursts.impact(point, entry.hit_normal, entry.material, entry.block, thinning)
        if entry.block is Block.PARRIED:  # its damage goes back to the shooter
            burst.append(Tracer(point, (entry.origin_x, entry.origin_y), GOLD, 0.1))
        self._add(burst, now, Guess(entry.input_number, impact.victim) if is_own else None)

    def _stop(self, stopped: ProjectileStopped, now: float) -> None:
        _, x, y, flight, stop = stopped
        look, burst = projectile_look(flight.kind), Burst()
        if stop.has_struck:
            burst += self._bursts.impact((x, y), stop.normal, stop.material, stop.block)
        if explodes(stopped):
            centre = along((x, y), stop.normal, _OFF_THE_WALL * stop.has_struck)
            normal = stop.normal if stop.has_struck and stop.victim == NOBODY else None
            burst += self._bursts.explosion(centre, normal, flight.blast_radius, look)
        elif sticks(stopped):
            burst.append(Stuck(along((x, y), flight.angle, 0.12), flight.angle, look))
        elif not stop.has_struck:
            burst.append(Light((x, y), look.color, 0.5, 0.2))
        # Only a stop that the server sent names its projectile. That one is never taken back.
        guess = None if stop.projectile_id else Guess(flight.input_number, stop.victim)
        self._add(burst, now, guess)

    def _kill(self, scene: Scene, kill: Kill, figures: Figures, now: float) -> None:
        if body := figures.just_seen(kill.victim, now):
            killer, angle = scene.bodies.get(kill.killer), body.aim + math.pi
            if killer and kill.killer != kill.victim:
                angle = angle_of(body.x - killer.x, body.y - killer.y)
            color = player_color(kill.victim, scene.seen)
            self._add(self._bursts.death(body.position, angle, color), now)

    def _leave_smoke(self, scene: Scene, camera: Camera, now: float) -> None:
        """Puffs go by distance, so that a trail is as thick at any frame rate."""
        before, self._puffs = self._puffs, {}
        for projectile in scene.projectiles:
            key, x, y, flight = projectile
            look = projectile_look(flight.kind)
            if not (look.smokes and camera.sees((x, y), _NEARBY_TILES)):
                continue
            distance = flown(projectile)
            due = self._puffs[key] = max(0, int((distance - look.length) / _PUFF_TILES))
            guess = Guess(flight.input_number) if flight.owner == scene.seen.player_id else None
            for puff in range(before.get(key, due), due):
                point = along((x, y), flight.angle, (puff + 1) * _PUFF_TILES - distance)
                self.particles.add(now, self._bursts.puff(point), guess)
