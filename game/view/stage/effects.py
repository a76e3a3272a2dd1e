"""Turns a scene's events into marks: on the ground under the players, or in the air above them.

Whatever you were shown ahead of the server's word carries a `Guess`, and goes if it is withdrawn.
"""

import math
from collections import Counter

from game.client.scene import Impact, ProjectileStopped, Scene, ShotFired, Spawned, Withdrawn
from game.rules.contacts import Block
from game.rules.events import Kill, PickedUp
from game.rules.impacts import ProjectileData
from game.rules.units import along, angle_of
from game.view.camera import Camera
from game.view.guns import look_of
from game.view.palette import GOLD, OWN, SMOKE, WHITE, dimmed, mix, player_color
from game.view.stage.bursts import Burst, Bursts
from game.view.stage.figures import Figures, room_ahead
from game.view.stage.heavy_marks import Beam
from game.view.stage.layers import Guess, Layer
from game.view.stage.marks import Cloud, Flash, Light, Mark, Ripple, Tracer
from game.view.stage.pickups import pickup_color
from game.view.stage.projectiles import Stuck, explodes, flown, projectile_look, sticks

MAX_GROUND_MARKS = 96
MAX_AIR_MARKS = 320
MAX_PUFFS = 160
_NEARBY_TILES = 3  # sparks farther than this outside the view are not made
_PUFF_TILES = 0.28
_OFF_THE_WALL = 0.02  # a ray from exactly on a wall's face would start inside the wall


class Effects:
    def __init__(self) -> None:
        self.ground, self.air = Layer(MAX_GROUND_MARKS), Layer(MAX_AIR_MARKS)
        self.smoke = Layer(MAX_PUFFS)
        self._bursts = Bursts()
        self._puffs: dict[int, int] = {}  # how many each projectile has left behind, by its key

    def update(self, scene: Scene, camera: Camera, figures: Figures, now: float) -> None:
        own_id = scene.seen.player_id
        pellets = Counter(event.shooter for event in scene.events if isinstance(event, Impact))
        for event in scene.events:
            match event:
                case ShotFired(shooter, entries):
                    guess = Guess(entries[0].input_number) if shooter == own_id else None
                    self.air.add(now, *_tracers(scene, event), *_muzzle(scene, event), guess=guess)
                case Impact(shooter, hit) if camera.sees((hit.hit_x, hit.hit_y), _NEARBY_TILES):
                    self._impact(scene, event, max(1.0, pellets[shooter] / 3), now)
                case ProjectileStopped(_, x, y, flight):
                    if camera.sees((x, y), _NEARBY_TILES + flight.blast_radius):
                        self._stop(scene, event, now)
                case Withdrawn():
                    for layer in (self.ground, self.smoke, self.air):
                        layer.withdraw(event)
                case Kill(victim=victim) if body := figures.last_body(victim):
                    self._add(
                        self._bursts.death(body.position, player_color(victim, scene.seen)), now
                    )
                case Spawned(player_id, body):
                    color = player_color(player_id, scene.seen)
                    self.air.add(now, Ripple(body.position, color, 1.8, 0.5, 0.5))
                case PickedUp(spot=index):
                    spot = scene.level.arena.layout.pickups[index]
                    centre, color = (spot.x, spot.y), pickup_color(scene.level.tuning, spot)
                    self.air.add(now, Ripple(centre, color, 0.5, 1.3, 0.4))
                    self.air.add(now, Light(centre, dimmed(color, 0.6), 1.6, 0.3))
        self._leave_smoke(scene, camera, now)

    def _add(self, burst: Burst, now: float, guess: Guess | None = None) -> None:
        self.air.add(now, *burst.air, guess=guess)
        self.ground.add(now, *burst.ground, guess=guess)

    def _impact(self, scene: Scene, impact: Impact, thinning: float, now: float) -> None:
        entry, is_own = impact.entry, impact.shooter == scene.seen.player_id
        point = entry.hit_x, entry.hit_y
        guess = Guess(entry.input_number, impact.victim) if is_own else None
        burst = self._bursts.impact(point, entry.hit_normal, entry.material, entry.block, thinning)
        self._add(burst, now, guess)
        if entry.block is Block.PARRIED:  # its damage goes back to the shooter
            back = Tracer(point, (entry.origin_x, entry.origin_y), GOLD, 0.09)
            self.air.add(now, back, guess=guess)

    def _stop(self, scene: Scene, stopped: ProjectileStopped, now: float) -> None:
        _, x, y, flight, stop = stopped
        look = projectile_look(flight.kind)
        # Only a stop that the server sent names its projectile. That one is never taken back.
        guess = None if stop.projectile_id else Guess(flight.input_number, stop.victim)
        if stop.has_struck:
            burst = self._bursts.impact((x, y), stop.normal, stop.material, stop.block)
            self._add(burst, now, guess)
        if explodes(stopped):
            centre = along((x, y), stop.normal, _OFF_THE_WALL * stop.has_struck)
            burst = self._bursts.explosion(scene.level, centre, flight.blast_radius, look)
            self._add(burst, now, guess)
        elif sticks(stopped):
            stuck = Stuck(along((x, y), flight.angle, 0.12), flight.angle, look)
            self.ground.add(now, stuck, guess=guess)
        elif not stop.has_struck:
            self.air.add(now, Light((x, y), look.color, 0.5, 0.2), guess=guess)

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
                self.smoke.add(now, self._bursts.puff(point), guess=guess)


def _tracers(scene: Scene, shot: ShotFired) -> list[Mark]:
    first = shot.impacts[0]
    weapon, origin = scene.level.tuning.weapons[first.slot], (first.origin_x, first.origin_y)
    look, is_charged = look_of(weapon), weapon.charge is not None and first.mode == 0
    color = look.color if first.mode else look.flame
    if shot.shooter == scene.seen.player_id:
        color = OWN if look.has_beam else mix(OWN, WHITE, 0.3)
    ends = [entry for entry in shot.impacts if entry.show_tracer]
    marks: list[Mark] = []
    for entry in ends:
        end = entry.hit_x, entry.hit_y
        start = along(origin, _heading(entry), min(look.muzzle, math.dist(origin, end)))
        if look.has_beam or is_charged:
            marks.append(Beam(start, end, color, entry.charge if is_charged else 1.0))
        else:
            marks.append(Tracer(start, end, color, 0.06 if len(ends) == 1 else 0.035))
    return marks


def _muzzle(scene: Scene, shot: ShotFired) -> list[Mark]:
    """The flash sits on the gun as it is drawn, which smoothing keeps a little off the origin."""
    entry, body = shot.impacts[len(shot.impacts) // 2], scene.bodies.get(shot.shooter)
    weapon = scene.level.tuning.weapons[entry.slot]
    look, projectile = look_of(weapon), weapon.modes[entry.mode].projectile
    centre = body.position if body else (entry.origin_x, entry.origin_y)
    aim = body.aim if body else _heading(entry)
    room = room_ahead(scene.level, centre, aim, look.muzzle + look.flash * (1 + 0.6 * entry.mode))
    muzzle, tip = along(centre, aim, min(room, look.muzzle - look.kick)), along(centre, aim, room)
    if not look.flash:
        return [Ripple(muzzle, WHITE, 0.08, 0.3, 0.15)]
    color = projectile_look(projectile.kind).color if projectile else look.flame
    if entry.mode == 0:
        return [Flash(muzzle, tip, color)]
    color = color if projectile else look.color
    smoke = Cloud(tip, SMOKE, 0.25, 0.5, 0.4, 0.6)
    return [smoke, Ripple(muzzle, color, 0.3, 1.1, 0.25), Flash(muzzle, tip, color, 0.1)]


def _heading(impact: ProjectileData) -> float:
    return angle_of(impact.hit_x - impact.origin_x, impact.hit_y - impact.origin_y)
