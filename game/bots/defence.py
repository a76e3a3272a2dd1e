"""The dodge and the shield, with a person's sense of timing.

A shot that is seen coming is dodged, or now and then parried. A bot that is under fire while it
is weak or cannot shoot back hides behind its shield for a moment.
"""

import random

from game.bots.grid import Grid
from game.bots.skill import Skill
from game.bots.think_rate import steps
from game.bots.threats import Threat
from game.maps.layout import Point
from game.rules.guard import Stance
from game.rules.intent import DODGE, SHIELD, Intent
from game.rules.pawn import Pawn
from game.rules.tuning import GuardTuning
from game.rules.units import turn_between

_NOTHING = Intent()
_TIMING_ERROR_SECONDS = 0.06  # the standard deviation
_FACING_RADIANS = 0.7  # a parry is tried only on what comes from about straight ahead
_ROOM_TILES = 1.2  # that a dodge needs
_SHELTER_SECONDS = (0.4, 1.0)  # the shortest and longest time behind the shield
_SHELTER_GAP_SECONDS = (0.8, 2.0)  # and between two such times
_SHELTER_RESERVE = 2.0  # it shelters only with the energy to raise the shield this many times


class Defence:
    """Works a bot's dodge and shield. `step` returns only those buttons, and any sidestep."""

    def __init__(self, tuning: GuardTuning, grid: Grid, skill: Skill, rng: random.Random) -> None:
        self._tuning, self._grid, self._skill, self._rng = tuning, grid, skill, rng
        self._reflex_steps = steps(skill.reflex_seconds)
        self._now = 0
        self._button = 0  # the button to press for the latest threat
        self._presses_at = 0
        self._way_out: Point = (0.0, 0.0)
        self._exposed_steps = 0
        self._shelters_until = 0
        self._next_shelter_at = 0

    def step(self, pawn: Pawn, aim: float, threat: Threat | None, *, is_exposed: bool) -> Intent:
        self._now += 1
        self._exposed_steps = self._exposed_steps + 1 if is_exposed else 0
        if threat and not self._button:
            self._plan(pawn, aim, threat)
        if self._button and self._now >= self._presses_at:
            return self._respond(pawn.position)
        return self._shelter(pawn)

    def _plan(self, pawn: Pawn, aim: float, threat: Threat) -> None:
        tuning, energy = self._tuning, pawn.guard.energy
        can_parry = (
            energy >= tuning.shield_cost
            and abs(turn_between(aim, threat.from_angle)) < _FACING_RADIANS
        )
        if can_parry and (energy < tuning.dodge_cost or self._rng.random() < self._skill.daring):
            self._button, early_seconds = SHIELD, tuning.parry_seconds / 2
        else:
            self._button, early_seconds = DODGE, tuning.dodge_seconds * 0.75
        wait_seconds = threat.seconds - early_seconds + self._rng.gauss(0, _TIMING_ERROR_SECONDS)
        self._presses_at = self._now + max(0, steps(wait_seconds))
        self._way_out = threat.way_out

    def _respond(self, position: Point) -> Intent:
        button = self._button
        pressed = button if self._now == self._presses_at else 0
        if self._now >= self._presses_at + steps(self._tuning.dodge_seconds):
            self._button = 0
        if button == SHIELD:
            return Intent(held=SHIELD, pressed=pressed)
        if pressed:
            (x, y), (dx, dy) = position, self._way_out
            if not self._grid.fits(position, (x + dx * _ROOM_TILES, y + dy * _ROOM_TILES)):
                self._way_out = -dx, -dy
        # With too little energy for the dodge, this is still a sidestep.
        return Intent(*self._way_out, pressed=pressed)

    def _shelter(self, pawn: Pawn) -> Intent:
        if self._now < self._shelters_until:
            return Intent(held=SHIELD)
        if (
            self._exposed_steps <= self._reflex_steps
            or self._now < self._next_shelter_at
            or pawn.guard.stance is not Stance.READY
            or pawn.guard.energy < _SHELTER_RESERVE * self._tuning.shield_cost
        ):
            return _NOTHING
        self._next_shelter_at = self._now + steps(self._rng.uniform(*_SHELTER_GAP_SECONDS))
        if self._rng.random() >= self._skill.alertness:
            return _NOTHING
        shelter_steps = steps(self._rng.uniform(*_SHELTER_SECONDS))
        self._shelters_until = self._now + shelter_steps
        self._next_shelter_at += shelter_steps
        return Intent(held=SHIELD, pressed=SHIELD)
