"""The buttons of a weapon: when to fire, reload and switch, at the pace of a person's fingers."""

import random

from game.bots.arsenal import best_slot
from game.bots.skill import Skill
from game.rules.intent import PRIMARY, Intent
from game.rules.tuning import Tuning
from game.rules.units import ticks
from game.rules.weapons import Loadout, Phase

_CHOICE_TICKS = ticks(0.4)  # between thoughts about which weapon to hold
_QUIET_TICKS = ticks(1.0)  # with no enemy in sight, before it is safe to reload


class Trigger:
    """One life's handling of weapons. Each method returns an intent with only those buttons."""

    def __init__(self, tuning: Tuning, skill: Skill, rng: random.Random) -> None:
        self._tuning, self._skill, self._rng = tuning, skill, rng
        self._now = 0
        self._next_click_at = 0
        self._next_choice_at = 0
        self._last_fought_at = 0
        # Each life expects its fights at another distance, so bots vary in what they carry.
        self._expected_distance = tuning.player.view_height * rng.uniform(0.1, 0.6)

    def fight(self, loadout: Loadout, distance: float, is_on_target: bool) -> Intent:
        self._now += 1
        self._last_fought_at = self._now
        if switch := self._switch(loadout, distance):
            return switch
        weapon = self._tuning.weapons[loadout.slot]
        if not is_on_target or distance > weapon.primary.range:
            return Intent()
        if weapon.primary.automatic:
            return Intent(held=PRIMARY)
        if self._now < self._next_click_at or loadout.phase is not Phase.READY:
            return Intent()
        pause_seconds = self._skill.click_seconds * self._rng.uniform(0.75, 1.25)
        self._next_click_at = self._now + ticks(pause_seconds)
        return Intent(held=PRIMARY, pressed=PRIMARY)

    def rest(self, loadout: Loadout) -> Intent:
        """Get ready for the next fight."""
        self._now += 1
        if self._now - self._last_fought_at < _QUIET_TICKS or loadout.phase is not Phase.READY:
            return Intent()
        magazine, reserve = loadout.ammo[loadout.slot]
        if reserve and magazine < self._tuning.weapons[loadout.slot].magazine:
            return Intent(reload=True)
        return self._switch(loadout, self._expected_distance) or Intent()

    def _switch(self, loadout: Loadout, distance: float) -> Intent | None:
        if self._now < self._next_choice_at:
            return None
        self._next_choice_at = self._now + _CHOICE_TICKS
        slot = best_slot(self._tuning, self._skill, loadout, distance)
        return None if slot == loadout.slot else Intent(select=slot)
