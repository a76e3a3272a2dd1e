"""Decides what the stage is shown, and from where: the live fight, or the shot that killed you."""

from typing import NamedTuple

from game.client.scene import Scene
from game.maps.layout import Point
from game.rules.bodies import Body
from game.rules.events import FatalShot
from game.rules.units import NOBODY
from game.rules.world import MatchState
from game.view.frozen_shot import FrozenShot
from game.view.shake import Shake
from game.view.sights import Slide


class Take(NamedTuple):
    """One frame's instructions to the stage."""

    scene: Scene
    focus: Point  # the middle of the view
    eye: Point  # what casts the shadows
    now: float


class Director:
    def __init__(self) -> None:
        self.frozen: FrozenShot | None = None
        self._slide, self._shake = Slide(), Shake()
        self._last_alive: tuple[Body, Point] | None = None  # with the focus

    def direct(
        self, scene: Scene, pointing: Point, now: float, *, has_pointer: bool, shakes: bool
    ) -> Take:
        """Call once for each scene."""
        x, y = self._slide.follow(scene, pointing, now, has_pointer=has_pointer)
        self._watch_for_death(scene, (x, y), now)
        dx, dy = self._shake.offset(scene, now) if shakes else (0, 0)
        if frozen := self.frozen:
            return Take(
                frozen.scene(scene, now), frozen.focus(now), frozen.origin, frozen.time(now)
            )
        return Take(scene, (x + dx, y + dy), (scene.own_body or scene.seen.pawn).position, now)

    def _watch_for_death(self, scene: Scene, focus: Point, now: float) -> None:
        if scene.own_body:
            self.frozen, self._last_alive = None, (scene.own_body, focus)
        elif scene.seen.match.state is MatchState.FINISHED:
            self.frozen = None
        elif self._last_alive:
            for shot in scene.events:
                # Your own blast and the arena's hazards come from nowhere worth showing.
                if isinstance(shot, FatalShot) and shot.killer not in (
                    NOBODY,
                    scene.seen.player_id,
                ):
                    self.frozen = FrozenShot(shot, scene, *self._last_alive, now)
