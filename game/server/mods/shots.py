"""What a mod's shot type is given: one pull of a trigger, and the two built-in shots to use.

Whatever it fires goes into the shot's record, so its rays are lag-compensated, and the shooter's
claims are judged, exactly as a built-in weapon's are.
"""

import dataclasses

from game.authority.projectiles import launch
from game.authority.shot_record import ShotRecord
from game.authority.shots import fire_rays
from game.maps.arena import Arena
from game.maps.layout import Point
from game.rules import shot as rules
from game.rules.flight import Payload, flights_of
from game.rules.hitboxes import Block
from game.rules.tuning import Preview
from game.rules.units import AIM
from game.server.mods import checks
from game.server.mods.context import Context
from game.server.mods.handles import Projectile, Target
from game.server.mods.players import Player, find

_CLEARANCE = 0.02  # tiles


@dataclasses.dataclass(frozen=True)
class Impact:
    """Where a ray struck or ran out. With no `victim`, it met a wall, a guard or nothing."""

    position: Point
    victim: Player | Target | None


class Shot:
    """One pull of a trigger. It can fire until the shot type returns, which ends the rewind."""

    def __init__(self, context: Context, record: ShotRecord) -> None:
        shot, tuning = record.shot, context.world.level.tuning
        self.shooter = Player(context, shot.shooter)
        self.weapon = tuning.weapons[shot.slot].name
        self.position: Point = shot.origin
        self.angle = shot.aim
        self.charge = shot.fired.charge
        self.damage = shot.damage(tuning)
        self._context, self._record, self._mode = context, record, shot.mode(tuning)
        self._has_fired = False
        self._is_over = False

    def __enter__(self) -> "Shot":
        return self

    def __exit__(self, *error: object) -> None:
        self._is_over = True

    def fire_rays(self, angle: float | None = None, data: object = None) -> list[Impact]:
        """Do what a "hitscan" shot does, and say where each pellet landed."""
        data, world = checks.payload(data), self._context.world
        turned = dataclasses.replace(self._record, shot=self._aimed(angle), contacts=[])
        fire_rays(world, turned, data)  # the copy shares the record's `hurt`
        self._record.contacts += turned.contacts
        return [
            Impact(
                clear_of_walls(world.level.arena, contact.point),
                find(self._context, contact.victim) if contact.is_hit else None,
            )
            for contact in turned.contacts
            if contact.block is not Block.DODGED
        ]

    def fire_projectiles(self, angle: float | None = None, data: object = None) -> list[Projectile]:
        """Do what a "projectile" shot does, and return a handle for each pellet."""
        if (row := self._mode.projectile) is None:
            raise ValueError(f"this fire mode of {self.weapon!r} has no `projectile` table")
        data, world, shot = checks.payload(data), self._context.world, self._aimed(angle)
        flights = flights_of(world.level.tuning, shot, world.tick)
        # A client claims the hits of numbered pellets, and more claims than its weapon has pellets
        # would look like a cheat's. So only those that it could have previewed keep their numbers.
        if self._record.has_flown or self._mode.preview is Preview.RAY:
            flights = [flight._replace(input_number=0, pellet=0) for flight in flights]
        payload = Payload(shot.damage(world.level.tuning), row.splash_damage, row.knockback)
        payload = payload._replace(slot=shot.slot)
        ids = [launch(world, flight, payload, data, self._record) for flight in flights]
        return [Projectile(self._context, projectile_id) for projectile_id in ids]

    def _aimed(self, angle: float | None) -> rules.Shot:
        if self._is_over:
            raise RuntimeError("this shot is over; to fire later, use game.shoot")
        shot = self._record.shot
        aim = shot.aim if angle is None else AIM.rounded(checks.radians("angle", angle))
        if self._has_fired:  # the first is the weapon's own, as it would be with no mod
            self._context.spend(self._mode.pellets)
        self._has_fired = True
        return shot._replace(aim=aim)


def clear_of_walls(arena: Arena, point: Point) -> Point:
    """Move a point off a wall's face, where anything shot from it would stop at once."""
    x, y = point
    for _ in range(2):  # a corner has two faces
        wall = arena.nearest_wall((x, y), _CLEARANCE)
        if wall and wall.distance > -_CLEARANCE:
            step = _CLEARANCE - wall.distance
            x, y = x + wall.normal[0] * step, y + wall.normal[1] * step
    return min(max(x, 0.0), arena.layout.width), min(max(y, 0.0), arena.layout.height)
