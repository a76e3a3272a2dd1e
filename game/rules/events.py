"""Things that happen once. Unlike state, none may be skipped on the way to a client."""

from typing import NamedTuple

from game.rules.hitscan import Zone


class Damage(NamedTuple):
    """What one shot did to one victim. Only those two are told."""

    attacker: int
    victim: int
    amount: int
    zone: Zone  # the best of its pellets
    x: float  # where it struck
    y: float
    source_angle: float  # from the victim toward the attacker


class Kill(NamedTuple):
    killer: int
    victim: int
    slot: int
    zone: Zone


class PickedUp(NamedTuple):
    player_id: int
    spot: int  # an index into the layout's pickups


WorldEvent = Damage | Kill | PickedUp
