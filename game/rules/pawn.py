"""The part of a player that is predicted, and the one function that steps it on both sides.

`step_pawn` reads only its arguments and changes none of them. It knows nothing of other players,
health or scores: those are the server's alone.
"""

from typing import NamedTuple

from game.maps.layout import Point
from game.rules.intent import Input
from game.rules.level import Level
from game.rules.movement import Motion, standing_room, walk
from game.rules.units import on_grid, ticks
from game.rules.weapons import Loadout, WeaponEvent, starting_loadout, step_weapon


class Pawn(NamedTuple):
    motion: Motion
    loadout: Loadout
    protection_ticks: int
    life: int  # counts spawns, so that nothing is blended or rewound from one life into the next
    is_alive: bool

    @property
    def position(self) -> Point:
        return self.motion.x, self.motion.y


def new_pawn(level: Level, position: Point, life: int) -> Pawn:
    motion = standing_room(level, position) or Motion(*map(on_grid, position))
    protection_ticks = ticks(level.tuning.player.protection_seconds)
    return Pawn(motion, starting_loadout(level.tuning), protection_ticks, life, is_alive=True)


def step_pawn(level: Level, pawn: Pawn, tick_input: Input) -> tuple[Pawn, list[WeaponEvent]]:
    """Apply one input: move, then run the weapon."""
    if not pawn.is_alive:
        return pawn, []
    motion = walk(level, pawn.motion, tick_input.intent)
    loadout, events = step_weapon(level.tuning, pawn.loadout, tick_input.intent)
    protection_ticks = 0 if WeaponEvent.FIRED in events else max(0, pawn.protection_ticks - 1)
    return Pawn(motion, loadout, protection_ticks, pawn.life, is_alive=True), events
