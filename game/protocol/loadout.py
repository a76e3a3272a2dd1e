"""How a `Loadout` crosses the wire, to its owner alone.

The weapon in hand changes on nearly every tick of a fight, and the rest seldom. So on the wire its
magazine moves out of the ammunition table and into one small record with its phase and timer.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.rules.intent import FIRE_MODES
from game.rules.tuning import MAX_AMMO, MAX_TIMER_SECONDS
from game.rules.units import MAX_WEAPONS, ticks
from game.rules.weapons import Ammo, Loadout, Phase
from net.delta import Schema, Table
from net.fields import Whole
from net.wire import Reader, WireError, Writer

SLOT = Whole(0, MAX_WEAPONS - 1)
TIMER = Whole(0, ticks(MAX_TIMER_SECONDS))
_ROUNDS = Whole(0, MAX_AMMO)


class WeaponState(NamedTuple):
    slot: int
    magazine: int
    phase: Phase
    timer: int
    pending_fire: int
    heat: int


class WireLoadout(NamedTuple):
    in_hand: WeaponState
    ammo: Mapping[int, Ammo]  # the magazine in hand stands here as 0
    jammed: int

    @classmethod
    def of(cls, loadout: Loadout) -> "WireLoadout":
        ammo, slot, phase, timer, pending_fire, heat, jammed = loadout
        magazine, reserve = ammo.get(slot, (0, 0))
        in_hand = WeaponState(slot, magazine, phase, timer, pending_fire, heat)
        return cls(in_hand, {**ammo, slot: Ammo(0, reserve)} if ammo else ammo, jammed)


WEAPON_STATE = Schema(
    WeaponState,
    slot=SLOT,
    magazine=_ROUNDS,
    phase=Whole(0, max(Phase), Phase),
    timer=TIMER,
    pending_fire=Whole(0, FIRE_MODES),
    heat=_ROUNDS,
)
WIRE_LOADOUT = Schema(
    WireLoadout,
    in_hand=WEAPON_STATE,
    ammo=Table(Schema(Ammo, magazine=_ROUNDS, reserve=_ROUNDS), MAX_WEAPONS),
    jammed=Whole(0, (1 << MAX_WEAPONS) - 1),
)


class _LoadoutField:
    blank = Loadout({})

    def write(self, out: Writer, old: Loadout, new: Loadout) -> None:
        WIRE_LOADOUT.write(out, WireLoadout.of(old), WireLoadout.of(new))

    def read(self, source: Reader, old: Loadout) -> Loadout:
        in_hand, ammo, jammed = WIRE_LOADOUT.read(source, WireLoadout.of(old))
        slot, magazine, phase, timer, pending_fire, heat = in_hand
        if slot not in ammo:
            raise WireError("the weapon in hand is not carried")
        loadout = Loadout(ammo, slot, phase, timer, pending_fire, heat, jammed)
        return loadout.with_ammo(slot, Ammo(magazine, ammo[slot].reserve))


LOADOUT = _LoadoutField()
