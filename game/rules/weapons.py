"""The weapon state machine, which runs on the server and in its owner's prediction.

A client never says "I fired". Pressing a button sets that fire mode's pending flag, and letting
go clears it. Whenever the weapon is ready and a flag is set, it fires. So the rate of fire
comes from counting ticks, and no frame rate or flood of messages can change it.

    SWITCHING --+          +--> FIRING (the cooldown)
    FIRING -----+-> READY -+--> CHARGING --> FIRING, when the button is let go
    RELOADING --+          +--> RELOADING
                           +--> SWITCHING (from any other phase too)
"""

from collections.abc import Callable, Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from game.rules.intent import FIRE_MODES, KEEP_WEAPON, PRIMARY, SECONDARY, Intent
from game.rules.tuning import Tuning, Weapon
from game.rules.units import ticks

# A click this shortly before the weapon is ready still fires, though the button is up by then.
CLICK_BUFFER_TICKS = 6


class Phase(IntEnum):
    READY = 0
    FIRING = 1
    RELOADING = 2
    SWITCHING = 3
    CHARGING = 4


READY, FIRING, RELOADING, SWITCHING, CHARGING = Phase  # Plain names are quicker to look up.


class WeaponEvent(Enum):
    DRY_FIRED = auto()
    RELOAD_STARTED = auto()
    RELOAD_FINISHED = auto()
    SWITCHED = auto()


class Fired(NamedTuple):
    """The event of a step that fired a shot."""

    mode: int  # an index into the weapon's `modes`
    charge: float  # 0 to 1
    is_aiming: bool


Events = list[WeaponEvent | Fired]
Luck = Callable[[], float]  # this tick's roll, from 0 up to 1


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
    phase: Phase = READY
    timer: int = 0  # ticks until the phase ends; while charging, ticks since it began
    pending_fire: int = 0  # a flag for each fire mode
    heat: int = 0  # rises with each shot of a weapon that can jam, and falls with each idle tick
    jammed: int = 0  # a flag for each slot

    @property
    def is_jammed(self) -> bool:
        return bool(self.jammed >> self.slot & 1)

    def with_ammo(self, slot: int, ammo: Ammo) -> "Loadout":
        return self._replace(ammo={**self.ammo, slot: ammo})

    def entering(self, phase: Phase, seconds: float) -> "Loadout":
        return self.in_phase(phase, ticks(seconds))

    def in_phase(self, phase: Phase, timer: int) -> "Loadout":
        ammo, slot, _, _, pending_fire, heat, jammed = self
        return Loadout(ammo, slot, phase, timer, pending_fire, heat, jammed)


def fired_in(events: Events) -> Fired | None:
    for event in events:
        if isinstance(event, Fired):
            return event
    return None


def starting_loadout(tuning: Tuning) -> Loadout:
    return Loadout({0: Ammo.full(tuning.weapons[0])})


def is_aiming(weapon: Weapon, loadout: Loadout) -> bool:
    """Return whether the sights are up. They use the second fire mode's pending flag."""
    is_asked = loadout.pending_fire & SECONDARY != 0 and weapon.sights is not None
    return is_asked and loadout.phase not in (RELOADING, SWITCHING)


def charge_ratio(weapon: Weapon, loadout: Loadout) -> float:
    if weapon.charge is None or loadout.phase is not CHARGING:
        return 0.0
    return min(1.0, loadout.timer / ticks(weapon.charge.seconds))


def step_weapon(
    tuning: Tuning, loadout: Loadout, intent: Intent, luck: Luck, *, may_fire: bool = True
) -> tuple[Loadout, Events]:
    """Run the weapon for one tick."""
    events: Events = []
    if _is_at_rest(tuning, loadout, intent):
        return loadout, events
    if _only_counts_down(loadout, intent):
        return loadout.in_phase(loadout.phase, loadout.timer - 1), events
    loadout = _run_timer(tuning.weapons[loadout.slot], loadout, events)
    loadout = _switch(tuning, loadout, intent.select, events)
    weapon = tuning.weapons[loadout.slot]
    loadout = _start_fire(weapon, loadout, intent)
    loadout = _reload(weapon, loadout, intent.reload, events)
    if may_fire:
        loadout = _pull_trigger(weapon, loadout, intent, luck, events)
    elif loadout.phase is CHARGING:
        loadout = loadout.entering(READY, 0)
    return _stop_fire(weapon, loadout, intent), events


def _is_at_rest(tuning: Tuning, loadout: Loadout, intent: Intent) -> bool:
    """Return whether the step would change nothing, as on most ticks. This only saves time."""
    ammo, slot, phase, _, pending_fire, heat, _ = loadout
    is_asked = (intent.held | intent.pressed) & FIRE_MODES or intent.reload
    if phase or pending_fire or heat or is_asked or intent.select not in (KEEP_WEAPON, slot):
        return False
    return ammo[slot].magazine >= tuning.weapons[slot].primary.rounds


def _only_counts_down(loadout: Loadout, intent: Intent) -> bool:
    """Return whether the step would change only the timer. This, too, only saves time."""
    if loadout.timer <= 1 or loadout.phase in (READY, CHARGING):
        return False
    held, asked = intent.held & FIRE_MODES, (intent.held | intent.pressed) & FIRE_MODES
    return loadout.pending_fire == held == asked and intent.select in (KEEP_WEAPON, loadout.slot)


def _run_timer(weapon: Weapon, loadout: Loadout, events: Events) -> Loadout:
    if loadout.phase is READY:
        return loadout._replace(heat=loadout.heat - 1) if loadout.heat else loadout
    if loadout.phase is CHARGING:
        is_full = charge_ratio(weapon, loadout) == 1
        return loadout if is_full else loadout.in_phase(CHARGING, loadout.timer + 1)
    if loadout.timer > 1:
        return loadout.in_phase(loadout.phase, loadout.timer - 1)
    if loadout.phase is RELOADING:
        magazine, reserve = loadout.ammo[loadout.slot]
        rounds = min(weapon.magazine - magazine, reserve)
        loadout = loadout.with_ammo(loadout.slot, Ammo(magazine + rounds, reserve - rounds))
        loadout = loadout._replace(heat=0, jammed=loadout.jammed & ~(1 << loadout.slot))
        events.append(WeaponEvent.RELOAD_FINISHED)
    return loadout.entering(READY, 0)


def _switch(tuning: Tuning, loadout: Loadout, slot: int, events: Events) -> Loadout:
    if slot == loadout.slot or slot not in loadout.ammo:
        return loadout
    events.append(WeaponEvent.SWITCHED)
    # What is left of a cooldown carries over, so switching away and back never fires sooner.
    left = loadout.timer if loadout.phase in (FIRING, SWITCHING) else 0
    timer = max(left, ticks(tuning.weapons[slot].switch_seconds))
    return Loadout(loadout.ammo, slot, SWITCHING, timer, jammed=loadout.jammed)


def _while_held(weapon: Weapon) -> int:
    """Return the fire modes that last while their button is down. The others need a click each."""
    primary = weapon.primary.automatic or weapon.charge is not None
    secondary = weapon.alternative.automatic if weapon.alternative else True
    return PRIMARY * primary | SECONDARY * secondary


def _start_fire(weapon: Weapon, loadout: Loadout, intent: Intent) -> Loadout:
    while_held = _while_held(weapon)
    kept = loadout.pending_fire & ~while_held | intent.held & while_held
    pending = kept | intent.pressed & FIRE_MODES
    return loadout if pending == loadout.pending_fire else loadout._replace(pending_fire=pending)


def _stop_fire(weapon: Weapon, loadout: Loadout, intent: Intent) -> Loadout:
    if not loadout.pending_fire:
        return loadout
    buffered = ~_while_held(weapon) if 0 < loadout.timer <= CLICK_BUFFER_TICKS else 0
    pending = loadout.pending_fire & (intent.held | buffered)
    return loadout if pending == loadout.pending_fire else loadout._replace(pending_fire=pending)


def _reload(weapon: Weapon, loadout: Loadout, asked: bool, events: Events) -> Loadout:
    magazine, reserve = loadout.ammo[loadout.slot]
    wants_rounds = magazine < weapon.primary.rounds or (asked and magazine < weapon.magazine)
    is_wanted = (wants_rounds and reserve > 0) or (asked and loadout.is_jammed)
    if loadout.phase is not READY or not is_wanted:
        return loadout
    events.append(WeaponEvent.RELOAD_STARTED)
    return loadout.entering(RELOADING, weapon.reload_seconds)


def _pull_trigger(
    weapon: Weapon, loadout: Loadout, intent: Intent, luck: Luck, events: Events
) -> Loadout:
    keeps_charging = weapon.charge is not None and intent.held & PRIMARY
    if loadout.phase is CHARGING:
        return loadout if keeps_charging else _fire(weapon, 0, loadout, luck, events)
    for index, mode in enumerate(weapon.modes):
        button = 1 << index
        if loadout.phase is not READY or not loadout.pending_fire & button:
            continue
        if not button & _while_held(weapon):  # this click is used up
            loadout = loadout._replace(pending_fire=loadout.pending_fire & ~button)
        if loadout.is_jammed or loadout.ammo[loadout.slot].magazine < mode.rounds:
            events += [WeaponEvent.DRY_FIRED] if intent.pressed & button else []
        elif button == PRIMARY and keeps_charging:
            loadout = loadout.entering(CHARGING, 0)
        else:
            loadout = _fire(weapon, index, loadout, luck, events)
    return loadout


def _fire(weapon: Weapon, index: int, loadout: Loadout, luck: Luck, events: Events) -> Loadout:
    mode, (magazine, reserve) = weapon.modes[index], loadout.ammo[loadout.slot]
    events.append(Fired(index, charge_ratio(weapon, loadout), is_aiming(weapon, loadout)))
    loadout = loadout.with_ammo(loadout.slot, Ammo(max(0, magazine - mode.rounds), reserve))
    if weapon.jam:
        if loadout.heat < weapon.jam.after_shots:
            loadout = loadout._replace(heat=loadout.heat + 1)
        elif luck() < weapon.jam.chance:
            loadout = loadout._replace(jammed=loadout.jammed | 1 << loadout.slot)
    return loadout.entering(FIRING, mode.cooldown_seconds)


def refilled(tuning: Tuning, loadout: Loadout, slot: int) -> Ammo:
    """Return the ammunition after a pickup. It fills the reserve, if the weapon has one."""
    full = Ammo.full(tuning.weapons[slot])
    return loadout.ammo.get(slot, full)._replace(reserve=full.reserve) if full.reserve else full


def is_of_use(tuning: Tuning, kind: str, health: int, loadout: Loadout) -> bool:
    """Return whether a pickup of this kind would give the player anything."""
    slot = tuning.slot_of(kind)
    if slot is None:
        return health < tuning.player.health
    return loadout.ammo.get(slot) != refilled(tuning, loadout, slot)
