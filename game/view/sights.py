"""The longer view through a weapon's sights: the camera slides toward the aim.

Sliding moves the player on the screen. If the aim were then read from the player to the pointer,
each would chase the other. So both are read from the *middle of the view* to the pointer, which
the camera cannot change. The player slides straight back along that line, and so the shot still
passes under the pointer.
"""

import math

from game.client.scene import Scene
from game.maps.layout import Point
from game.rules.bodies import Flag

_EASE_SECONDS = 0.09
# Nearer the middle than this the slide shrinks, or crossing the middle would whip the view round.
_FULL_SLIDE_TILES = 3.0


class Slide:
    def __init__(self) -> None:
        self._tiles = 0.0
        self._updated_at = -math.inf

    def follow(self, scene: Scene, pointing: Point, now: float) -> Point:
        """Say where to look. `pointing` is in tiles, from the middle of the view to the pointer."""
        elapsed, self._updated_at = now - self._updated_at, now
        self._tiles += (_wanted(scene) - self._tiles) * (1 - math.exp(-elapsed / _EASE_SECONDS))
        share = self._tiles / max(_FULL_SLIDE_TILES, math.hypot(*pointing))
        x, y = (scene.own_body or scene.seen.pawn).position
        return x + pointing[0] * share, y + pointing[1] * share


def _wanted(scene: Scene) -> float:
    body = scene.own_body
    if body is None or Flag.AIMING not in body.flags:
        return 0.0
    sights = scene.level.tuning.weapons[body.slot].sights
    return sights.view if sights else 0.0
