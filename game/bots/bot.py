"""A bot: it is given a player's perception each tick, and answers with a player's intent.

The same class runs on the server and as a client's pilot. On a client `seen.tick` can repeat or
skip, so each part counts its own calls for time. All chance comes from the seed.

    senses   whom it has noticed         errands    where it wants to go
    aim      where it points             navigator  how it gets there (grid, search)
    trigger  fire, reload, switch        footwork   how it moves in a fight
"""

import math
import random

from game.bots.aim import Aim
from game.bots.arsenal import fighting_distance, is_armed
from game.bots.errands import Errand, Errands
from game.bots.footwork import Footwork
from game.bots.grid import grid_of
from game.bots.navigator import STILL, Navigator, Trip, toward
from game.bots.senses import Senses
from game.bots.skill import Skill
from game.bots.trigger import Trigger
from game.maps.layout import HEALTH, Point
from game.rules.intent import Intent
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.units import ticks
from game.rules.world import MatchState

_DEFAULT_SKILL = Skill()
# Everyone spawns at once as a match starts. Setting off at different times spreads the searches.
_MAX_PAUSE_TICKS = ticks(0.5)


class Bot:
    """A `Pilot` that plays by itself."""

    def __init__(self, seed: int, skill: Skill = _DEFAULT_SKILL) -> None:
        self._skill = skill
        self._rng = random.Random(seed)
        self._aim = Aim(skill, self._rng)
        self._life: _Life | None = None

    def decide(self, level: Level, seen: Perception) -> Intent:
        if not seen.pawn.is_alive or seen.match.state is MatchState.FINISHED:
            return Intent(aim=self._aim.angle)
        life = self._life
        if life is None or life.number != seen.pawn.life or life.level != level:
            life = self._life = _Life(level, seen.pawn.life, self._skill, self._rng, self._aim)
        return life.decide(seen)


class _Life:
    """All that a bot has in mind from one spawn to the next. A new life or level starts afresh."""

    def __init__(
        self, level: Level, number: int, skill: Skill, rng: random.Random, aim: Aim
    ) -> None:
        self.level, self.number = level, number
        self._skill, self._aim = skill, aim
        grid = grid_of(level)
        self._senses = Senses(level, skill, rng)
        self._errands = Errands(level, rng)
        self._navigator = Navigator(grid)
        self._footwork = Footwork(grid, skill, rng)
        self._trigger = Trigger(level.tuning, skill, rng)
        self._pause_ticks = rng.randrange(_MAX_PAUSE_TICKS)

    def decide(self, seen: Perception) -> Intent:
        self._senses.update(seen)
        self._pause_ticks -= 1
        move_x, move_y = heading = STILL if self._pause_ticks > 0 else self._move(seen)
        buttons = self._use_weapon(seen, heading)
        return buttons._replace(move_x=move_x, move_y=move_y, aim=self._aim.angle)

    def _move(self, seen: Perception) -> Point:
        """The first that applies: flee, fight, hunt, run an errand."""
        position, errand = seen.pawn.position, self._errands.current(seen)
        if self._senses.hunch is None or self._must_flee(seen, errand):
            return self._run_errand(position, errand)
        enemy, weapon = self._senses.enemy, self.level.tuning.weapons[seen.pawn.loadout.slot]
        if enemy and math.dist(position, enemy.position) <= weapon.primary.range:
            self._navigator.stop()
            distance = fighting_distance(self.level.tuning, weapon)
            return self._footwork.step(position, enemy.position, distance)
        heading = self._navigator.steer(position, self._senses.hunch)
        if self._navigator.trip is not Trip.UNDER_WAY:
            self._navigator.stop()
            self._senses.drop_hunch()
        return heading

    def _must_flee(self, seen: Perception, errand: Errand) -> bool:
        if not is_armed(seen.pawn.loadout):
            return True
        arena, tuning = self.level
        is_weak = seen.vitals.health < self._skill.retreat_health * tuning.player.health
        return (
            is_weak and errand.spot is not None and arena.layout.pickups[errand.spot].kind == HEALTH
        )

    def _run_errand(self, position: Point, errand: Errand) -> Point:
        heading = self._navigator.steer(position, errand.goal)
        if self._navigator.trip is not Trip.UNDER_WAY:
            self._errands.finish(has_arrived=self._navigator.trip is Trip.ARRIVED)
            self._navigator.stop()
        return heading

    def _use_weapon(self, seen: Perception, heading: Point) -> Intent:
        position, loadout, senses = seen.pawn.position, seen.pawn.loadout, self._senses
        if senses.enemy and is_armed(loadout):
            self._aim.track(position, senses.enemy_id, senses.enemy.position)
            distance = math.dist(position, senses.enemy.position)
            return self._trigger.fight(loadout, distance, self._aim.is_on_target)
        self._aim.face(toward(position, senses.hunch) if senses.hunch else heading)
        return self._trigger.rest(loadout)
