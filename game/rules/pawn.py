"""The part of a player that is predicted, and the one function that steps it on both sides.

`step_pawn` reads only its arguments and changes none of them. It knows nothing of other players,
health or scores, because only the server changes those.

Lesson: docs/workshop/lessons/prediction.md
"""

from functools import partial
from typing import NamedTuple

from game.maps.layout import Point
from game.rules.guard import DODGING, SHIELDING, Guard, step_guard
from game.rules.intent import Input, Intent
from game.rules.level import Level
from game.rules.movement import Motion, coast, standing_room, walk
from game.rules.seeded_random import JAM_ROLL, roll
from game.rules.tuning import Tuning
from game.rules.units import NOBODY, direction, length, on_grid, ticks
from game.rules.weapons import Events, Loadout, fired_in, is_aiming, starting_loadout, step_weapon


class Pawn(NamedTuple):
    """The state of a player that their own client predicts."""

    motion: Motion
    loadout: Loadout
    guard: Guard
    protection_ticks: int
    life: int  # counts spawns, so that nothing is blended or rewound from one life into the next
    is_alive: bool
    player_id: int

    @property
    def position(self) -> Point:
        return self.motion.x, self.motion.y


def new_pawn(level: Level, player_id: int, position: Point, life: int) -> Pawn:
    motion = standing_room(level, position) or Motion(*map(on_grid, position))
    protection_ticks = ticks(level.tuning.player.protection_seconds)
    loadout = starting_loadout(level.tuning)
    return Pawn(motion, loadout, Guard(), protection_ticks, life, True, player_id)


def no_pawn(level: Level) -> Pawn:
    """Return what fills the pawn's place in a spectator's snapshot. It is never stepped."""
    start = Motion(*map(on_grid, level.arena.layout.spawns[0]))
    return Pawn(start, starting_loadout(level.tuning), Guard(), 0, 0, False, NOBODY)


def step_pawn(level: Level, pawn: Pawn, tick_input: Input) -> tuple[Pawn, Events]:
    """Apply one input: the guard, then movement, then the weapon."""
    if not pawn.is_alive:
        return pawn, []
    tuning, intent = level.tuning, tick_input.intent
    guard = step_guard(tuning.guard, pawn.guard, intent)
    motion = _move(level, pawn, guard, intent)
    luck = partial(roll, pawn.player_id, tick_input.number, JAM_ROLL)
    loadout, events = step_weapon(tuning, pawn.loadout, intent, luck, may_fire=not guard.is_up)
    is_protected = pawn.protection_ticks > 0 and not fired_in(events)
    protection_ticks = pawn.protection_ticks - 1 if is_protected else 0
    return Pawn(motion, loadout, guard, protection_ticks, pawn.life, True, pawn.player_id), events


def _move(level: Level, pawn: Pawn, guard: Guard, intent: Intent) -> Motion:
    if guard.stance is not DODGING:
        return walk(level, pawn.motion, intent, _pace(level.tuning, pawn.loadout, guard))
    if pawn.guard.stance is DODGING:
        return coast(level, pawn.motion)
    # A dodge goes the way that the player is walking. If they stand still, it goes where they aim.
    is_walking = intent.move_x or intent.move_y
    x, y = (intent.move_x, intent.move_y) if is_walking else direction(intent.aim)
    scale = level.tuning.guard.dodge_speed / length(x, y)
    return coast(level, Motion(*pawn.position, on_grid(x * scale), on_grid(y * scale)))


def _pace(tuning: Tuning, loadout: Loadout, guard: Guard) -> float:
    if guard.stance is SHIELDING:
        return tuning.guard.shield_speed
    weapon = tuning.weapons[loadout.slot]
    return weapon.sights.speed if weapon.sights and is_aiming(weapon, loadout) else 1.0
