"""The buttons of a weapon: when to fire, aim, reload and switch, at the pace of a person."""

import math
import random
from typing import NamedTuple

from game.bots.aim import Aim
from game.bots.skill import Skill
from game.bots.think_rate import steps
from game.bots.weapon_choice import best_mode, best_slot, safe_distance, shot_speed
from game.rules.intent import PRIMARY, SECONDARY, SHIELD, Intent
from game.rules.level import Level
from game.rules.pawn import Pawn
from game.rules.tuning import FireMode, Weapon
from game.rules.units import along, ticks
from game.rules.weapons import Loadout, Phase

_CHOICE_STEPS = steps(0.4)  # between choices of which weapon to hold
_BURST_STEPS = steps(0.5)  # between choices of whether to hesitate
_QUIET_STEPS = steps(1.0)  # with no enemy in sight, before it is safe to reload
_PATIENCE_SECONDS = 3.0  # the longest that it charges for, or keeps a charge for nobody
_SLOW_SECONDS = 0.4  # a shot with such a cooldown is worth waiting for the aim to settle
_CLEARANCE_TILES = 0.2  # between a blast's path and any wall that is dangerously near
# As shares of the view's height. The gap keeps the sights from flickering.
_SIGHTS_UP, _SIGHTS_DOWN = 0.52, 0.44


class Engagement(NamedTuple):
    """What decides how to shoot at the enemy who is in sight."""

    distance: float
    aim: Aim
    holds_fire: bool  # because of their shield, or of a team-mate in the line of fire
    wants_room: bool  # the bot would rather get away


class WeaponHandling:
    """Works a bot's weapons. `fight` and `rest` return an intent with only a weapon's buttons."""

    def __init__(self, level: Level, skill: Skill, rng: random.Random) -> None:
        self.shot_speed = math.inf  # of what it means to fire next
        self._arena, self._tuning = level
        self._skill, self._rng = skill, rng
        self._now = 0
        self._next_click_at = 0
        self._next_choice_at = 0
        self._last_fought_at = -_QUIET_STEPS
        self._has_sights_up = False
        self._hesitates = False
        self._is_hot = False
        self._lets_it_cool = False
        # Each life expects its fights at another distance, so bots vary in what they carry.
        self._expected_distance = self._tuning.player.view_height * rng.uniform(0.1, 0.6)
        self._carried = {0}
        self._newest: int | None = None  # of the weapons that it has picked up

    def fight(self, pawn: Pawn, engagement: Engagement) -> Intent:
        self._now += 1
        self._last_fought_at = self._now
        loadout, weapon = pawn.loadout, self._tuning.weapons[pawn.loadout.slot]
        if loadout.phase is not Phase.CHARGING and (
            switch := self._switch(loadout, engagement.distance)
        ):
            return switch
        if loadout.is_jammed:
            return Intent(reload=True)
        if self._now % _BURST_STEPS == 0:
            self._hesitates = self._rng.random() < self._skill.hesitation
        held, pressed = self._fire(pawn, weapon, engagement)
        return Intent(held=held | self._sights(weapon, engagement), pressed=pressed)

    def rest(self, loadout: Loadout, *, is_scoping: bool) -> Intent:
        """Get ready for the next fight. With `is_scoping`, look through the sights meanwhile."""
        self._now += 1
        weapon = self._tuning.weapons[loadout.slot]
        quiet_steps = self._now - self._last_fought_at
        self._has_sights_up = is_scoping and weapon.sights is not None
        sights = SECONDARY if self._has_sights_up else 0
        if loadout.phase is Phase.CHARGING:
            # They may be back. If not, a tap of the shield drops the charge and saves the round.
            is_waiting = quiet_steps < steps(_PATIENCE_SECONDS)
            return Intent(held=PRIMARY | sights) if is_waiting else Intent(pressed=SHIELD)
        if loadout.is_jammed:
            return Intent(reload=True)
        if sights or quiet_steps < _QUIET_STEPS or loadout.phase is not Phase.READY:
            return Intent(held=sights)
        magazine, reserve = loadout.ammo[loadout.slot]
        if reserve and magazine < weapon.magazine:
            return Intent(reload=True)
        return self._switch(loadout, self._expected_distance) or Intent()

    def _fire(self, pawn: Pawn, weapon: Weapon, engagement: Engagement) -> tuple[int, int]:
        """Return the fire buttons to hold, and those to press."""
        loadout = pawn.loadout
        if weapon.charge and loadout.phase is Phase.CHARGING:
            is_full = loadout.timer >= ticks(min(weapon.charge.seconds, _PATIENCE_SECONDS))
            lets_go = is_full and self._has_a_clear_shot(pawn, weapon.primary, engagement)
            return (0 if lets_go else PRIMARY), 0
        index = best_mode(
            self._tuning,
            self._skill,
            loadout,
            engagement.distance,
            wants_room=engagement.wants_room,
        )
        if index is None:
            return 0, 0
        mode, button = weapon.modes[index], 1 << index
        self.shot_speed = shot_speed(mode)
        if self._is_cooling(weapon, loadout):
            return 0, 0
        if weapon.charge and button == PRIMARY:
            return PRIMARY, 0
        if not self._has_a_clear_shot(pawn, mode, engagement):
            return 0, 0
        if mode.automatic:
            return button, 0
        if self._now < self._next_click_at or loadout.phase is not Phase.READY:
            return 0, 0
        pause_seconds = self._skill.click_seconds * self._rng.uniform(0.75, 1.25)
        self._next_click_at = self._now + steps(pause_seconds)
        return button, button

    def _has_a_clear_shot(self, pawn: Pawn, mode: FireMode, engagement: Engagement) -> bool:
        is_slow = mode.cooldown_seconds >= _SLOW_SECONDS
        if self._hesitates or not (
            engagement.aim.is_settled if is_slow else engagement.aim.is_on_target
        ):
            return False
        room = safe_distance(self._tuning, mode)
        if engagement.holds_fire or not room <= engagement.distance <= mode.range:
            return False
        # The enemy is in sight, but a lead or a wobble can still point at a door frame.
        safe_point = along(pawn.position, engagement.aim.angle, room)
        return not room or self._arena.is_clear(pawn.position, safe_point, _CLEARANCE_TILES)

    def _is_cooling(self, weapon: Weapon, loadout: Loadout) -> bool:
        """End a burst before the weapon can jam, as often as the bot's `restraint` says."""
        if weapon.jam is None or loadout.heat <= weapon.jam.after_shots // 4:
            self._is_hot = False
        elif loadout.heat >= weapon.jam.after_shots and not self._is_hot:
            self._is_hot, self._lets_it_cool = True, self._rng.random() < self._skill.restraint
        return self._is_hot and self._lets_it_cool

    def _sights(self, weapon: Weapon, engagement: Engagement) -> int:
        share = _SIGHTS_DOWN if self._has_sights_up else _SIGHTS_UP
        is_far = engagement.distance > share * self._tuning.player.view_height
        self._has_sights_up = weapon.sights is not None and is_far and not engagement.wants_room
        return SECONDARY if self._has_sights_up else 0

    def _switch(self, loadout: Loadout, distance: float) -> Intent | None:
        if self._now < self._next_choice_at:
            return None
        self._next_choice_at = self._now + _CHOICE_STEPS
        if found := loadout.ammo.keys() - self._carried:
            self._newest = max(found)
        self._carried = set(loadout.ammo)
        slot = best_slot(self._tuning, self._skill, loadout, distance, self._newest)
        return None if slot == loadout.slot else Intent(select=slot)
