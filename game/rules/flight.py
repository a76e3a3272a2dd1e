"""A travelling projectile's path, which both sides can work out from its launch alone.

A `Flight` never changes, so it crosses the network once. So does its `Stop`. In between, anyone
can say where it is from its age.

Lesson: docs/workshop/lessons/projectiles.md
"""

import math
from typing import NamedTuple

from game.maps.layout import Material, Point
from game.rules.bodies import Bodies
from game.rules.hitboxes import Block, Contact, Zone, victims_along, wall_contact
from game.rules.level import Level
from game.rules.shot import Shot
from game.rules.targets import Targets
from game.rules.tuning import Tuning
from game.rules.units import AIM, NO_WEAPON, NOBODY, TICK_SECONDS, on_grid, ticks

MAX_PROJECTILES = 1024  # in the air at once
MAX_DATA_LENGTH = 256

_TIE_TICKS = 1e-5


class Flight(NamedTuple):
    x: float
    y: float
    angle: float
    speed: float  # tiles a second
    start_tick: int
    lifetime_ticks: int
    kind: str  # how clients draw it
    owner: int = NOBODY  # a player or a target
    # Which pellet of which shot, counting from 1, so that the shooter can recognise their own.
    input_number: int = 0
    pellet: int = 0
    blast_radius: float = 0.0
    data: str = ""  # a mod's, as JSON

    def position(self, age_ticks: float) -> Point:
        flown = self.speed * age_ticks * TICK_SECONDS
        return self.x + math.cos(self.angle) * flown, self.y - math.sin(self.angle) * flown

    def rounded(self) -> "Flight":
        """Return what clients will read, so that the server flies the same."""
        x, y, speed = on_grid(self.x), on_grid(self.y), on_grid(self.speed)
        return self._replace(x=x, y=y, angle=AIM.rounded(self.angle), speed=speed)


class Payload(NamedTuple):
    """What a projectile does when it stops. It stays on the server."""

    damage: float = 0.0
    splash_damage: float = 1.0  # at the centre of the blast, as a share of `damage`
    knockback: float = 0.0
    slot: int = NO_WEAPON


class Stop(NamedTuple):
    """How a flight ended: on a victim, on a wall or, without `has_struck`, in the air."""

    projectile_id: int
    age_ticks: float
    has_struck: bool = False
    normal: float = 0.0
    material: Material = Material.CONCRETE
    victim: int = NOBODY
    block: Block = Block.NONE
    zone: Zone = Zone.BODY

    @classmethod
    def at(cls, contact: Contact, projectile_id: int, age_ticks: float) -> "Stop":
        has_struck, material = contact.material is not None, contact.material or Material.CONCRETE
        victim, block, zone = contact.victim, contact.block, contact.zone
        return cls(
            projectile_id, age_ticks, has_struck, contact.normal, material, victim, block, zone
        )

    def contact(self, flight: Flight) -> Contact:
        material = self.material if self.has_struck else None
        point, fraction = flight.position(self.age_ticks), self.age_ticks / flight.lifetime_ticks
        return Contact(fraction, point, self.normal, material, self.victim, self.zone, self.block)


def flights_of(tuning: Tuning, shot: Shot, tick: int) -> list[Flight]:
    """Return the projectiles of a weapon's shot, one for each pellet."""
    mode = shot.mode(tuning)
    if (data := mode.projectile) is None:
        return []
    lifetime_ticks = max(1, ticks(mode.range / data.speed))
    launch = Flight(*shot.origin, 0, data.speed, tick, lifetime_ticks, data.kind, shot.shooter)
    launch = launch._replace(input_number=shot.input_number, blast_radius=data.blast_radius)
    return [
        launch._replace(angle=angle, pellet=pellet).rounded()
        for pellet, angle in enumerate(shot.pellet_angles(tuning), start=1)
    ]


def unhindered_stop(level: Level, flight: Flight, projectile_id: int) -> Stop:
    """Say where a flight ends if it meets nobody. Walls never move, so this is asked once."""
    # Looking slightly further lets a wall win its tie with the end of the projectile's life.
    lifetime, reach = flight.lifetime_ticks, flight.lifetime_ticks + _TIE_TICKS
    wall = wall_contact(level, flight.position(0), flight.position(reach))
    return Stop.at(wall, projectile_id, min(lifetime, wall.fraction * reach))


def sweep(
    level: Level,
    flight: Flight,
    end: Stop,
    ages: tuple[float, float],
    bodies: tuple[Bodies, Bodies],
    targets: Targets,
) -> tuple[Stop | None, list[Contact]]:
    """Fly from one age to the next, while the bodies move from their first places to the second.

    Return the stop, if there is one on the way, and whoever dodged before it.
    """
    first, last = ages
    path = flight.position(first), flight.position(last)
    dodged: list[Contact] = []
    latest = end.age_ticks + (-_TIE_TICKS if end.has_struck else _TIE_TICKS)  # A wall wins a tie.
    for contact in victims_along(level, *path, bodies[1], targets, earlier=bodies[0]):
        age = first + (last - first) * contact.fraction
        if age > latest:
            break
        if not contact.goes_on:
            return Stop.at(contact, end.projectile_id, age), dodged
        dodged.append(contact)
    return (end if last >= end.age_ticks else None), dodged
