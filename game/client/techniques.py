"""The netcode techniques that a client is handed. Replace one to see what it was for."""

from collections.abc import Callable
from typing import NamedTuple

from game.rules.bodies import Bodies, blend_bodies
from game.rules.impacts import ProjectileData
from game.rules.intent import Input
from game.rules.pawn import Pawn
from game.rules.weapons import Fired, WeaponEvent
from net import prediction, ring

ReadRing = Callable[
    [ring.Ring[ProjectileData], int, Callable[[ProjectileData], bool]],
    tuple[list[ProjectileData], int],
]


class Techniques(NamedTuple):
    predict: prediction.Predict[Pawn, Input, WeaponEvent | Fired] = prediction.predict
    reconcile: prediction.Reconcile[Pawn, Input, WeaponEvent | Fired] = prediction.reconcile
    smoothing_seconds: float = 0.1  # over which a correction is shown
    interpolate: Callable[[Bodies, Bodies, float], Bodies] = blend_bodies
    read_ring: ReadRing = ring.read_ring
    optimistic_shots: bool = True  # show your flash, tracer and projectile before the verdict
    optimistic_hits: bool = True  # and your impacts


ALL_TECHNIQUES = Techniques()
