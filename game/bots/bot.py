"""A bot: it is given a player's perception each tick, and answers with a player's intent.

The same class runs on the server and as a client's pilot. It decides on every other tick (see
think_rate.py). In between it keeps its keys down and goes on aiming. Its random numbers all come
from its seed.

    senses            which enemy it has noticed      goals      where it wants to go
    threats           shots that it sees coming       navigator  how it gets there
    aim               where it points                 strafing   how it moves in a fight
    weapon_handling   when it fires and reloads       defence    the dodge and the shield
    weapon_choice     which weapon suits              objectives what the markers ask
"""

import math
import random

from game.bots.aim import Aim
from game.bots.defence import Defence
from game.bots.goals import Destination, Goals
from game.bots.grid import grid_of
from game.bots.navigator import STILL, Navigator, Trip, toward
from game.bots.objectives import PRESSING
from game.bots.screen import Screen
from game.bots.senses import Senses
from game.bots.skill import Skill
from game.bots.strafing import Strafing
from game.bots.think_rate import STEP_TICKS, steps
from game.bots.threats import Threats
from game.bots.weapon_choice import fighting_distance, is_armed
from game.bots.weapon_handling import Engagement, WeaponHandling
from game.maps.layout import HEALTH, Point
from game.rules.intent import Intent
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.records import MatchState
from game.rules.weapons import Phase

_DEFAULT_SKILL = Skill()
# Everyone spawns at once as a match starts. Setting off at different times spreads the planning.
_MAX_PAUSE_STEPS = steps(0.5)
_ARMING_TILES = 7.0  # about a second of walking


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
    """A bot's state from one spawn to the next. A new life or a new level gets a new one."""

    def __init__(
        self, level: Level, number: int, skill: Skill, rng: random.Random, aim: Aim
    ) -> None:
        self.level, self.number = level, number
        self._skill, self._aim = skill, aim
        grid = grid_of(level)
        self._senses = Senses(level, skill, rng)
        self._goals = Goals(level, rng)
        self._navigator = Navigator(grid)
        self._strafing = Strafing(grid, skill, rng)
        self._weapons = WeaponHandling(level, skill, rng)
        self._threats = Threats(level.tuning, skill, rng)
        self._defence = Defence(level.tuning.guard, grid, skill, rng)
        self._pause_steps = rng.randrange(_MAX_PAUSE_STEPS)
        self._ticks = rng.randrange(STEP_TICKS)  # so that bots think on different ticks
        self._last = Intent()
        self._facing: Point | None = STILL  # `None` while it aims at an enemy

    def decide(self, seen: Perception) -> Intent:
        self._ticks += 1
        if self._ticks % STEP_TICKS == 0:
            self._last = self._think(seen)
            return self._last
        self._update_aim(seen)
        return Intent(self._last.move_x, self._last.move_y, self._aim.angle, self._last.held)

    def _think(self, seen: Perception) -> Intent:
        screen = Screen.of(self.level, seen.pawn, self._aim.angle)
        self._senses.update(seen, screen)
        self._pause_steps -= 1
        destination = None if self._pause_steps > 0 else self._goals.current(seen, screen)
        can_shoot = is_armed(self.level.tuning, seen.pawn.loadout)
        is_fleeing = not can_shoot or (
            destination is not None and self._needs_health(seen, destination)
        )
        heading = self._move(seen, destination, is_fleeing) if destination else STILL
        self._choose_facing(seen.pawn.position, heading, can_shoot)
        self._update_aim(seen)
        weapon = self._use_weapon(seen, is_fleeing)
        guard = self._defend(seen, screen)
        if guard.move_x or guard.move_y:
            heading = guard.move_x, guard.move_y
        held, pressed = weapon.held | guard.held, weapon.pressed | guard.pressed
        return Intent(*heading, self._aim.angle, held, pressed, weapon.reload, weapon.select)

    def _move(self, seen: Perception, destination: Destination, is_fleeing: bool) -> Point:
        """The first that applies: press on, fight, hunt, walk to the destination."""
        position = seen.pawn.position
        presses_on = (
            is_fleeing or destination.urgency >= PRESSING or self._is_arming(seen, destination)
        )
        if self._senses.suspected_position is None or presses_on:
            return self._walk_to(seen, destination)
        enemy, weapon = self._senses.enemy, self.level.tuning.weapons[seen.pawn.loadout.slot]
        if enemy and math.dist(position, enemy.position) <= weapon.primary.range:
            self._navigator.stop()
            distance = fighting_distance(self.level.tuning, weapon)
            return self._strafing.step(position, enemy.position, distance)
        if destination.urgency:  # A hunt would lead it away from the objective.
            return self._walk_to(seen, destination)
        heading = self._navigator.steer(position, self._senses.suspected_position, seen.tick)
        if self._navigator.trip is not Trip.UNDER_WAY:
            self._navigator.stop()
            self._senses.forget_position()
        return heading

    def _is_arming(self, seen: Perception, destination: Destination) -> bool:
        """With only its first weapon, it fetches another that is near, and shoots on the way."""
        is_near = math.dist(seen.pawn.position, destination.position) < _ARMING_TILES
        return destination.kind not in ("", HEALTH) and is_near and len(seen.pawn.loadout.ammo) == 1

    def _needs_health(self, seen: Perception, destination: Destination) -> bool:
        return destination.kind == HEALTH and self._is_weak(seen)

    def _is_weak(self, seen: Perception) -> bool:
        return seen.vitals.health < self._skill.retreat_health * self.level.tuning.player.health

    def _walk_to(self, seen: Perception, destination: Destination) -> Point:
        heading = self._navigator.steer(seen.pawn.position, destination.position, seen.tick)
        if self._navigator.trip is not Trip.UNDER_WAY:
            self._goals.finish(has_arrived=self._navigator.trip is Trip.ARRIVED)
            self._navigator.stop()
        return heading

    def _choose_facing(self, position: Point, heading: Point, can_shoot: bool) -> None:
        if self._senses.enemy and can_shoot:
            self._facing = None
        else:
            place = self._senses.suspected_position
            self._facing = toward(position, place) if place else heading

    def _update_aim(self, seen: Perception) -> None:
        senses, speed = self._senses, self._weapons.shot_speed
        if senses.enemy and self._facing is None:
            self._aim.track(seen.pawn.position, senses.enemy_id, senses.enemy.position, speed)
        else:
            self._aim.face(self._facing or STILL)

    def _use_weapon(self, seen: Perception, is_fleeing: bool) -> Intent:
        senses, pawn = self._senses, seen.pawn
        if senses.enemy and self._facing is None:
            distance = math.dist(pawn.position, senses.enemy.position)
            holds_fire = senses.is_enemy_shielded or senses.is_friend_in_the_way
            engagement = Engagement(distance, self._aim, holds_fire, is_fleeing)
            return self._weapons.fight(pawn, engagement)
        return self._weapons.rest(pawn.loadout, is_scoping=senses.is_scoping and not is_fleeing)

    def _defend(self, seen: Perception, screen: Screen) -> Intent:
        threat = self._threats.update(seen, screen, self._senses.enemy)
        is_helpless = seen.pawn.loadout.phase is Phase.RELOADING or self._is_weak(seen)
        is_exposed = is_helpless and self._senses.is_under_fire
        return self._defence.step(seen.pawn, self._aim.angle, threat, is_exposed=is_exposed)
