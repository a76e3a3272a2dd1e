"""A player as the others see them, and how two such views are blended.

Clients draw with `blend_bodies`, and the server rewinds with it. Because it is one function on
the same rounded numbers, both get the same positions to the last bit.
"""

import functools
import itertools
from collections.abc import Mapping
from enum import IntFlag
from typing import NamedTuple

from game.maps.layout import Point
from game.rules.guard import Stance
from game.rules.pawn import Pawn
from game.rules.tuning import Tuning
from game.rules.units import FACING, turn_between
from game.rules.weapons import Phase, is_aiming


class Flag(IntFlag):
    """What anyone can tell by looking. Rewind restores these with the position."""

    RELOADING = 1
    JAMMED = 2
    AIMING = 4
    SHOOTING = 8
    CHARGING = 16
    PROTECTED = 32
    DODGING = 64
    SHIELDING = 128
    PARRYING = 256  # the shield has only just gone up


_PHASE_FLAGS = {
    Phase.RELOADING: Flag.RELOADING,
    Phase.FIRING: Flag.SHOOTING,
    Phase.CHARGING: Flag.CHARGING,
}
_STANCE_FLAGS = {Stance.DODGING: Flag.DODGING, Stance.SHIELDING: Flag.SHIELDING}


class Body(NamedTuple):
    """A living player. The dead have no body."""

    x: float
    y: float
    aim: float
    slot: int
    flags: Flag
    life: int

    @property
    def position(self) -> Point:
        return self.x, self.y


Bodies = Mapping[int, Body]  # by player id


def body_of(tuning: Tuning, pawn: Pawn, aim: float) -> Body:
    (x, y, _, _), loadout, guard, protection_ticks, life, _, _ = pawn
    flags = _flags(
        loadout.phase,
        guard.stance,
        loadout.is_jammed,
        is_aiming(tuning.weapons[loadout.slot], loadout),
        protection_ticks > 0,
        guard.is_parrying,
    )
    return Body(x, y, FACING.rounded(aim), loadout.slot, flags, life)


@functools.cache  # arithmetic on flags is slow, and every body needs it on every tick
def _flags(phase: Phase, stance: Stance, *holds: bool) -> Flag:
    others = itertools.compress((Flag.JAMMED, Flag.AIMING, Flag.PROTECTED, Flag.PARRYING), holds)
    return Flag(_PHASE_FLAGS.get(phase, 0) + _STANCE_FLAGS.get(stance, 0) + sum(others))


def blend_bodies(older: Bodies, newer: Bodies, fraction: float) -> Bodies:
    """Place each body between two snapshots, or beyond the newer if `fraction` is above 1."""
    blended = dict(older if fraction < 1 else newer)
    for player_id, body in blended.items() if older is not newer else ():
        start, end = older.get(player_id), newer.get(player_id)
        if start and end and start.life == end.life:
            blended[player_id] = Body(
                start.x + (end.x - start.x) * fraction,
                start.y + (end.y - start.y) * fraction,
                start.aim + turn_between(start.aim, end.aim) * min(fraction, 1.0),
                *body[3:],
            )
    return blended
