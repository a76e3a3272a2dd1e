"""How a `Loadout` crosses the wire, to its owner alone.

The weapon in hand changes on nearly every tick of a fight, and the rest seldom. So on the wire its
magazine moves out of the ammunition table and into one packed number with its phase and timer.
"""

from collections.abc import Mapping
from typing import NamedTuple

from game.rules.intent import FIRE_MODES
from game.rules.tuning import MAX_HEAT, MAX_MAGAZINE, MAX_RESERVE, MAX_WEAPON_SECONDS
from game.rules.units import MAX_WEAPONS, ticks
from game.rules.weapons import Ammo, Loadout, Phase
from net.delta import Schema, Table
from net.fields import Whole
from net.packing import Packed, Reshaped
from net.wire import WireError

SLOT = Whole(0, MAX_WEAPONS - 1)
_MAGAZINE = Whole(0, MAX_MAGAZINE)


class WeaponState(NamedTuple):
    timer: int
    phase: Phase
    pending_fire: int
    magazine: int
    heat: int
    slot: int


class WireLoadout(NamedTuple):
    in_hand: WeaponState
    ammo: Mapping[int, Ammo]  # the magazine in hand stands here as 0
    jammed: int

    @classmethod
    def of(cls, loadout: Loadout) -> "WireLoadout":
        ammo, slot, phase, timer, pending_fire, heat, jammed = loadout
        magazine, reserve = ammo.get(slot, (0, 0))
        in_hand = WeaponState(timer, phase, pending_fire, magazine, heat, slot)
        return cls(in_hand, {**ammo, slot: Ammo(0, reserve)} if ammo else ammo, jammed)

    def loadout(self) -> Loadout:
        timer, phase, pending_fire, magazine, heat, slot = self.in_hand
        loadout = Loadout(self.ammo, slot, phase, timer, pending_fire, heat, self.jammed)
        if not self.ammo:  # the blank
            return loadout
        if slot not in self.ammo:
            raise WireError("the weapon in hand is not carried")
        return loadout.with_ammo(slot, Ammo(magazine, self.ammo[slot].reserve))


WEAPON_STATE = Packed(
    WeaponState,
    timer=Whole(0, ticks(MAX_WEAPON_SECONDS)),
    phase=Whole(0, max(Phase), Phase),
    pending_fire=Whole(0, FIRE_MODES),
    magazine=_MAGAZINE,
    heat=Whole(0, MAX_HEAT),
    slot=SLOT,
)
_WIRE_LOADOUT = Schema(
    WireLoadout,
    in_hand=WEAPON_STATE,
    ammo=Table(Schema(Ammo, magazine=_MAGAZINE, reserve=Whole(0, MAX_RESERVE)), MAX_WEAPONS),
    jammed=Whole(0, (1 << MAX_WEAPONS) - 1),
)
LOADOUT = Reshaped(_WIRE_LOADOUT, WireLoadout.of, WireLoadout.loadout)
