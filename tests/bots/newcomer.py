"""A model of someone in their first match. It is an assumption, and was fitted to no real player.

It shares only its screen and its way round walls with the bots. It walks from pickup to pickup and
takes up each new weapon. It needs half a second to react, stops walking to shoot, points at where
the enemy was a quarter of a second ago with an error of 5 degrees, and clicks three times a second.
It never leads, strafes, dodges, shields, uses sights, retreats or reloads early.
"""

import math
import random
from collections import deque

from game.bots.grid import grid_of
from game.bots.navigator import Navigator, Trip
from game.bots.screen import Screen
from game.rules.intent import PRIMARY, Intent
from game.rules.units import angle_of, ticks
from game.rules.weapons import charge_ratio

REACTION_TICKS = ticks(0.5)
AIM_LAG_TICKS = ticks(0.25)
AIM_ERROR_RADIANS = math.radians(5)  # the standard deviation, drawn anew for each click
CLICK_TICKS = ticks(1 / 3)


class Newcomer:
    def __init__(self, seed):
        self._rng, self._life, self._aim, self._error = random.Random(seed), None, 0.0, 0.0

    def decide(self, level, seen):
        pawn = seen.pawn
        if pawn.life != self._life:
            self._life, self._goal, self._navigator = pawn.life, None, Navigator(grid_of(level))
            self._enemy, self._trail = None, deque(maxlen=REACTION_TICKS)
        if not pawn.is_alive:
            return Intent()
        self._look(level, seen)
        has_reacted = len(self._trail) == REACTION_TICKS
        intent = self._shoot(level, seen) if has_reacted else self._wander(level, seen)
        loaded = [slot for slot, ammo in pawn.loadout.ammo.items() if any(ammo)]
        return intent._replace(select=loaded[-1]) if loaded else self._wander(level, seen)

    def _look(self, level, seen):
        screen = Screen.of(level, seen.pawn, self._aim)
        in_view = [
            key
            for _, key in sorted(screen.distances_to(seen.others))
            if screen.shows(seen.others[key].position)
        ]
        if self._enemy not in in_view:
            self._enemy = in_view[0] if in_view else None
            self._trail.clear()
        if in_view:
            self._trail.append(seen.others[self._enemy].position)

    def _shoot(self, level, seen):
        self._navigator.stop()
        (x, y), loadout = self._trail[-1 - AIM_LAG_TICKS], seen.pawn.loadout
        clicks = seen.tick % CLICK_TICKS == 0
        if clicks:
            self._error = self._rng.gauss(0, AIM_ERROR_RADIANS)
        self._aim = angle_of(x - seen.pawn.motion.x, y - seen.pawn.motion.y) + self._error
        holds = charge_ratio(level.tuning.weapons[loadout.slot], loadout) < 1
        return Intent(aim=self._aim, held=PRIMARY * holds, pressed=PRIMARY * (clicks and holds))

    def _wander(self, level, seen):
        layout = level.arena.layout
        self._goal = self._goal or self._rng.choice(layout.pickups or layout.spawns)[-2:]
        heading = self._navigator.steer(seen.pawn.position, self._goal, seen.tick)
        if self._navigator.trip is not Trip.UNDER_WAY:
            self._goal = None
            self._navigator.stop()
        return Intent(*heading, self._aim)
