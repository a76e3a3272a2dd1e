"""The shot that killed you, held still until you respawn.

It is rebuilt from the server's `FatalShot`, so it shows where the killer fired from and never
where they are now. The fight goes on unseen behind it.
"""

import math

from game.client.scene import Impact, ProjectileStopped, Scene, ShotFired
from game.maps.layout import Point
from game.rules.bodies import Body, Flag
from game.rules.events import FatalShot
from game.rules.units import NO_WEAPON, angle_of
from game.view.sights import eased

# The news of a death comes at once, and its tracer or blast only when the render clock gets there.
_SETTLE_SECONDS = 0.15
_SLOWING_SECONDS = 0.11  # the stage's clock runs on this much farther, ever more slowly
_PAN_SECONDS = 0.14
_CARD_SHARE = 0.07  # of the view's height: the pair sits this much above the middle
_REACH_SHARES = 0.40, 0.28  # of the view: how far from the victim the camera may go


class FrozenShot:
    def __init__(self, shot: FatalShot, scene: Scene, fallen: Body, focus: Point, now: float):
        """`fallen` and `focus` are your body and the camera as they last were."""
        self.shot, self.began, self.tuning = shot, now, scene.level.tuning.player
        self.origin: Point = shot.from_x, shot.from_y
        self._first_focus = focus
        x, y = scene.seen.pawn.position
        self.victim = fallen._replace(x=x, y=y, flags=Flag(0))
        aim = angle_of(shot.hit_x - shot.from_x, shot.hit_y - shot.from_y)
        slot = 0 if shot.slot == NO_WEAPON else shot.slot
        killer = Body(*self.origin, aim, slot, Flag(0), life=0)
        others = {shot.killer: killer} if shot.killer in scene.seen.roster else {}
        seen = scene.seen._replace(others=others)
        self._still = Scene(scene.level, seen, self.victim, [])

    def scene(self, live: Scene, now: float) -> Scene:
        if now - self.began > _SETTLE_SECONDS:
            return self._still
        effects = [event for event in live.events if self._is_the_killers(event)]
        return self._still._replace(events=effects)

    def time(self, now: float) -> float:
        return self.began + eased(0, _SLOWING_SECONDS, now - self.began, _SLOWING_SECONDS)

    def focus(self, now: float) -> Point:
        """Between the two, unless that would lose the victim from the view."""
        size = self.tuning.view_width, self.tuning.view_height
        x, y = (
            at + math.copysign(min(abs(to - at) / 2, side * share), to - at)
            for at, to, side, share in zip(
                self.victim.position, self.origin, size, _REACH_SHARES, strict=True
            )
        )
        y += _CARD_SHARE * self.tuning.view_height
        (first_x, first_y), age = self._first_focus, now - self.began
        return eased(first_x, x, age, _PAN_SECONDS), eased(first_y, y, age, _PAN_SECONDS)

    def _is_the_killers(self, event: object) -> bool:
        if isinstance(event, ProjectileStopped):
            return event.flight.owner == self.shot.killer
        return isinstance(event, ShotFired | Impact) and event.shooter == self.shot.killer
