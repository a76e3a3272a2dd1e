"""The weapon state machine, which runs on the server and in its owner's prediction.

A client never says "I fired". Pressing a button sets that fire mode's pending flag, and letting
go clears it. Whenever the weapon is ready and a flag is set, it fires. The rate of fire thus
comes from counting ticks, and no frame rate or flood of messages can change it.

    SWITCHING --+          +--> FIRING (the cooldown)
    FIRING -----+-> READY -+--> RELOADING
    RELOADING --+          +--> SWITCHING (from any other phase too)
"""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from game.rules.intent import PRIMARY, Intent
from game.rules.tuning import Tuning, Weapon
from game.rules.units import ticks

# A click this shortly before the weapon is ready still fires, though the button is up by then.
CLICK_BUFFER_TICKS = 6


class Phase(IntEnum):
    READY = 0
    FIRING = 1
    RELOADING = 2
    SWITCHING = 3


class WeaponEvent(Enum):
    FIRED = auto()
    DRY_FIRED = auto()
    RELOAD_STARTED = auto()
    RELOAD_FINISHED = auto()
    SWITCHED = auto()


class Ammo(NamedTuple):
    magazine: int
    reserve: int

    @classmethod
    def full(cls, weapon: Weapon) -> "Ammo":
        return cls(weapon.magazine, weapon.reserve)


class Loadout(NamedTuple):
    """A player's weapons. Only the server and the owner ever see it."""

    ammo: Mapping[int, Ammo]  # by slot, for the weapons that are carried
    slot: int = 0
    phase: Phase = Phase.READY
    timer: int = 0  # ticks until the phase ends
    pending_fire: int = 0  # a flag for each fire mode

    def with_ammo(self, slot: int, ammo: Ammo) -> "Loadout":
        return self._replace(ammo={**self.ammo, slot: ammo})

    def entering(self, phase: Phase, seconds: float) -> "Loadout":
        return self._replace(phase=phase, timer=ticks(seconds))


def starting_loadout(tuning: Tuning) -> Loadout:
    return Loadout({0: Ammo.full(tuning.weapons[0])})


def step_weapon(
    tuning: Tuning, loadout: Loadout, intent: Intent
) -> tuple[Loadout, list[WeaponEvent]]:
    """Run the weapon for one tick."""
    events: list[WeaponEvent] = []
    loadout = _count_down(tuning.weapons[loadout.slot], loadout, events)
    loadout = _switch(tuning, loadout, intent.select, events)
    weapon = tuning.weapons[loadout.slot]
    loadout = _start_fire(weapon, loadout, intent)
    loadout = _reload(weapon, loadout, intent.reload, events)
    loadout = _fire(weapon, loadout, intent, events)
    return _stop_fire(weapon, loadout, intent), events


def _count_down(weapon: Weapon, loadout: Loadout, events: list[WeaponEvent]) -> Loadout:
    if loadout.phase is Phase.READY:
        return loadout
    if loadout.timer > 1:
        return loadout._replace(timer=loadout.timer - 1)
    if loadout.phase is Phase.RELOADING:
        magazine, reserve = loadout.ammo[loadout.slot]
        rounds = min(weapon.magazine - magazine, reserve)
        loadout = loadout.with_ammo(loadout.slot, Ammo(magazine + rounds, reserve - rounds))
        events.append(WeaponEvent.RELOAD_FINISHED)
    return loadout.entering(Phase.READY, 0)


def _switch(tuning: Tuning, loadout: Loadout, slot: int, events: list[WeaponEvent]) -> Loadout:
    if slot == loadout.slot or slot not in loadout.ammo:
        return loadout
    events.append(WeaponEvent.SWITCHED)
    # What is left of a cooldown carries over, so switching away and back never fires sooner.
    left = 0 if loadout.phase is Phase.RELOADING else loadout.timer
    timer = max(left, ticks(tuning.weapons[slot].switch_seconds))
    return loadout._replace(slot=slot, phase=Phase.SWITCHING, timer=timer)


def _start_fire(weapon: Weapon, loadout: Loadout, intent: Intent) -> Loadout:
    started = intent.fire_pressed | (intent.fire_held if weapon.automatic else 0)
    return loadout._replace(pending_fire=loadout.pending_fire | started) if started else loadout


def _stop_fire(weapon: Weapon, loadout: Loadout, intent: Intent) -> Loadout:
    is_buffered = not weapon.automatic and 0 < loadout.timer <= CLICK_BUFFER_TICKS
    if is_buffered or not loadout.pending_fire:
        return loadout
    return loadout._replace(pending_fire=loadout.pending_fire & intent.fire_held)


def _fire(weapon: Weapon, loadout: Loadout, intent: Intent, events: list[WeaponEvent]) -> Loadout:
    if loadout.phase is not Phase.READY or not loadout.pending_fire & PRIMARY:
        return loadout
    if not weapon.automatic:
        loadout = loadout._replace(pending_fire=loadout.pending_fire & ~PRIMARY)
    magazine, reserve = loadout.ammo[loadout.slot]
    if magazine == 0:
        if intent.fire_pressed & PRIMARY:
            events.append(WeaponEvent.DRY_FIRED)
        return loadout
    events.append(WeaponEvent.FIRED)
    loadout = loadout.with_ammo(loadout.slot, Ammo(magazine - 1, reserve))
    return loadout.entering(Phase.FIRING, weapon.cooldown_seconds)


def _reload(weapon: Weapon, loadout: Loadout, asked: bool, events: list[WeaponEvent]) -> Loadout:
    magazine, reserve = loadout.ammo[loadout.slot]
    is_wanted = magazine == 0 or (asked and magazine < weapon.magazine)
    if loadout.phase is not Phase.READY or reserve == 0 or not is_wanted:
        return loadout
    events.append(WeaponEvent.RELOAD_STARTED)
    return loadout.entering(Phase.RELOADING, weapon.reload_seconds)
