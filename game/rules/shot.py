"""One pull of a trigger, and the record that the server keeps of what came of it."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from game.maps.layout import Point
from game.rules.bodies import Bodies
from game.rules.contacts import Contact
from game.rules.dice import roll
from game.rules.intent import Input
from game.rules.pawn import Pawn
from game.rules.targets import Targets
from game.rules.tuning import FireMode, Tuning
from game.rules.weapons import Fired
from net.rewind import Moment


class Shot(NamedTuple):
    """A shot as the predicted step fired it. Both sides make the same one."""

    shooter: int
    input_number: int
    slot: int
    origin: Point  # the shooter's centre: the muzzle could be poking through a wall
    aim: float
    fired: Fired

    @classmethod
    def of(cls, pawn: Pawn, tick_input: Input, fired: Fired) -> "Shot":
        """Describe what a step fired. `pawn` is the one that the step returned."""
        number, aim = tick_input.number, tick_input.intent.aim
        return cls(pawn.player_id, number, pawn.loadout.slot, pawn.position, aim, fired)

    def mode(self, tuning: Tuning) -> FireMode:
        return tuning.weapons[self.slot].modes[self.fired.mode]

    def damage(self, tuning: Tuning) -> float:
        """What each pellet does in the body."""
        charge = tuning.weapons[self.slot].charge
        least = charge.least_damage if charge and self.fired.mode == 0 else 1.0
        return self.mode(tuning).damage * (least + (1 - least) * self.fired.charge)

    def pellet_angles(self, tuning: Tuning) -> list[float]:
        """Give each pellet its own slice of the cone, so that no blast is all luck."""
        mode, sights = self.mode(tuning), tuning.weapons[self.slot].sights
        cone = 2 * math.radians(mode.spread_degrees)
        cone *= sights.spread if sights and self.fired.is_aiming else 1
        rolls = [roll(self.shooter, self.input_number, pellet) for pellet in range(mode.pellets)]
        return [
            self.aim + cone * ((at + luck) / mode.pellets - 0.5) for at, luck in enumerate(rolls)
        ]


@dataclass
class ShotRecord:
    """How the server judged a shot. A projectile's is filled in when its flight ends."""

    shot: Shot
    seen: Moment  # what the shooter said they saw
    judged: Moment  # what the server used; different if the rewind was capped
    bodies: Bodies  # rewound for a ray; for a projectile, as they were when it stopped
    targets: Targets
    end_tick: int
    present: Bodies = field(default_factory=dict)  # where everyone really was as it was fired
    contacts: list[Contact] = field(default_factory=list)
    hurt: set[int] = field(default_factory=set)
    has_flown: bool = False  # it launched projectiles, which are never rewound
    in_flight: int = 0  # how many of those have yet to stop
    was_harmless: bool = False  # the match was over
    is_tallied: bool = False  # as a hit, which it is once however many it hurts


class Attempt(NamedTuple):
    """One applied input: the pawn that it left, and its shot if it fired."""

    tick: int
    input: Input
    pawn: Pawn
    record: ShotRecord | None = None
