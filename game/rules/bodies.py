"""A player as the others see them, and how two such views are blended.

Clients draw with `blend_bodies`, and the server rewinds with it. It is the same function on the
same rounded numbers, so both get exactly the same positions.

Lesson: docs/workshop/lessons/interpolation.md
"""

import functools
from collections.abc import ItemsView, Iterator, Mapping
from enum import IntFlag
from typing import NamedTuple

from game.maps.layout import Point
from game.rules.guard import Stance
from game.rules.pawn import Pawn
from game.rules.tuning import Tuning
from game.rules.units import FACING, turn_between
from game.rules.weapons import Phase, is_aiming


class Flag(IntFlag):
    """What anyone can see a player doing. A rewind restores these with the position."""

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
    """What others see of a living player, and what shots are tested against."""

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
Box = tuple[float, float, float, float]  # left, top, right, bottom


def body_of(tuning: Tuning, pawn: Pawn, aim: float) -> Body:
    motion, loadout, guard = pawn.motion, pawn.loadout, pawn.guard
    flags = _flags(
        loadout.phase,
        guard.stance,
        loadout.is_jammed,
        is_aiming(tuning.weapons[loadout.slot], loadout),
        pawn.protection_ticks > 0,
        guard.is_parrying,
    )
    return Body(motion.x, motion.y, FACING.rounded(aim), loadout.slot, flags, pawn.life)


@functools.cache  # arithmetic on flags is slow, and every body needs it on every tick
def _flags(
    phase: Phase, stance: Stance, jammed: bool, aiming: bool, protected: bool, parrying: bool
) -> Flag:
    flags = _PHASE_FLAGS.get(phase, 0) | _STANCE_FLAGS.get(stance, 0)
    flags |= Flag.JAMMED * jammed | Flag.AIMING * aiming
    return Flag(flags | Flag.PROTECTED * protected | Flag.PARRYING * parrying)


def blend_bodies(older: Bodies, newer: Bodies, fraction: float) -> Bodies:
    """Place each body between two snapshots, or beyond the newer if `fraction` is above 1."""
    blended = dict(older if fraction < 1 else newer)
    if older is newer:
        return blended
    for player_id, body in blended.items():
        start, end = older.get(player_id), newer.get(player_id)
        if start and end and start.life == end.life:
            blended[player_id] = Body(
                start.x + (end.x - start.x) * fraction,
                start.y + (end.y - start.y) * fraction,
                start.aim + turn_between(start.aim, end.aim) * min(fraction, 1.0),
                body.slot,
                body.flags,
                body.life,
            )
    return blended


class LazyBlend(Bodies):
    """What `blend_bodies` returns, but a body is blended only when it is asked for.

    A ray passes near very few of a crowd, so a rewind that blended them all would waste its time.
    """

    def __init__(self, older: Bodies, newer: Bodies, fraction: float) -> None:
        self._older, self._newer, self._fraction = older, newer, fraction
        self._present = older if fraction < 1 else newer

    def __len__(self) -> int:
        return len(self._present)

    def __iter__(self) -> Iterator[int]:
        return iter(self._present)

    def __getitem__(self, player_id: int) -> Body:
        return self._blend([player_id])[player_id]

    def items(self) -> ItemsView[int, Body]:
        return blend_bodies(self._older, self._newer, self._fraction).items()

    def near(self, box: Box) -> Bodies:
        """Blend those who may be in a box. Skip any who are on the same side of it both times."""
        if not 0 <= self._fraction < 1:
            return self
        (left, top, right, bottom), newer, keys = box, self._newer, []
        for key, start in self._older.items():
            end = newer.get(key, start)
            if (start.x < left and end.x < left) or (start.x > right and end.x > right):
                continue
            if (start.y < top and end.y < top) or (start.y > bottom and end.y > bottom):
                continue
            keys.append(key)
        return self._blend(keys)

    def _blend(self, keys: list[int]) -> Bodies:
        older = {key: self._older[key] for key in keys if key in self._older}
        newer = {key: self._newer[key] for key in keys if key in self._newer}
        return blend_bodies(older, newer, self._fraction)
