"""Adds the arena to a frame's draw list, layer by layer, inside the camera's viewport.

Time may stand still, and a scene may be drawn again. When time jumps, as when a replay seeks,
all running effects are dropped.
"""

import itertools
import math
from collections.abc import Iterator

import pygame

from game.client.scene import Scene, SceneEvent
from game.maps.layout import Point
from game.rules.level import Level
from game.view.camera.camera import Camera
from game.view.palette import BLACK
from game.view.render.draw_list import DrawList, unseen
from game.view.render.software import Target, drawing_on
from game.view.stage import objectives
from game.view.stage.bursts import Bursts
from game.view.stage.effects import Effects
from game.view.stage.figures import Figures
from game.view.stage.particles import Height
from game.view.stage.pickups import Pickups
from game.view.stage.poses import Poses
from game.view.stage.prewarm import Step, prewarm
from game.view.stage.projectiles import draw_projectiles
from game.view.stage.shadows import Occluders, PointLight
from game.view.stage.targets import Targets
from game.view.stage.terrain import Terrain, terrain_of

_JUMP_SECONDS = 1.0
_TERRAIN_STEPS_A_LOADING_FRAME, _STEPS_A_LOADING_FRAME = 3, 5


class Stage:
    effects: Effects  # these come with the first scene
    _terrain: Terrain

    def __init__(self) -> None:
        self.brightness = 1.0  # of the floor and the walls
        self.art = ""  # the map's own, if it came from a server after the rest of the map
        self._level: Level | None = None
        self._match_number = 0
        self._drawn_at = -math.inf
        self._events: list[SceneEvent] = []
        self._prewarming: Iterator[Step] = iter(())

    def draw(
        self,
        surface: Target,
        camera: Camera,
        scene: Scene,
        now: float,
        *,
        eye: Point | None = None,
        flashes: bool = True,
    ) -> Scene:
        """Call for each scene: its events start their effects here. Returns what was drawn of it.

        `surface` is a pygame surface or a draw list. Shadows are cast from `eye`, and the players
        that walls hide from it are not drawn. With no eye, everything is. Without `flashes`,
        nothing lights up suddenly.
        """
        self._prepare(scene.level, camera)
        scene = self._update(camera, scene, now, eye, flashes)
        with drawing_on(surface) as draws:
            _draw_bars(draws, camera.viewport)
            with draws.through(camera):
                self._draw_layers(draws, scene, now, self._sight(camera, eye), flashes)
            with draws.through(unseen(camera)):  # This fills the caches, a little at a time.
                if not self._terrain.paint_ahead(draws, 1):
                    self._prewarm(draws, 1)
        return scene._replace(events=self._events)

    def load(self, draws: DrawList, camera: Camera, level: Level) -> float:
        """Do one frame's part of what a first `draw` would do at once. Return the share done."""
        self._prepare(level, camera)
        self._terrain.look(camera)
        with draws.through(unseen(camera)):
            self._terrain.paint_ahead(draws, _TERRAIN_STEPS_A_LOADING_FRAME)
            self._prewarm(draws, _STEPS_A_LOADING_FRAME)
        return self._terrain.share_ready

    def shows(self, level: Level) -> bool:
        return level is self._level

    def forget(self) -> None:
        """Start the next scene with no running effects, as if time had jumped."""
        self._drawn_at = -math.inf

    def _prepare(self, level: Level, camera: Camera) -> None:
        is_new_level = level is not self._level
        if is_new_level:
            self._level, self._occluders = level, Occluders(level.arena.layout)
            self.forget()
        if is_new_level or camera.scale != self._terrain.scale:
            self._terrain = terrain_of(level, camera.scale)
            self._pickups, self._poses = Pickups(level, camera.scale), Poses(level, camera.scale)
            self._prewarming = prewarm(level, camera.scale)
        self._terrain.set_style(self.brightness, self.art or level.arena.layout.art)

    def _update(
        self, camera: Camera, scene: Scene, now: float, eye: Point | None, flashes: bool
    ) -> Scene:
        """Return the scene with only the players in sight, and only events that are new."""
        has_jumped = not 0 <= now - self._drawn_at < _JUMP_SECONDS
        if has_jumped:
            self._figures, self._targets = Figures(), Targets()
        if has_jumped or scene.seen.match.current_number != self._match_number:
            self.effects = Effects(Bursts(scene.level, self._occluders))
        self._drawn_at, self._match_number = now, scene.seen.match.current_number
        events, self._events = [] if scene.events is self._events else scene.events, scene.events
        whole = scene._replace(events=events)
        scene = whole if eye is None else whole.as_seen_from(eye)
        self._figures.update(whole, scene.bodies, now)
        self._targets.update(scene, now)
        self.effects.update(scene, camera, self._figures, now, flashes=flashes)
        self._terrain.look(camera)
        return scene

    def _draw_layers(
        self, draws: DrawList, scene: Scene, now: float, sight: PointLight | None, flashes: bool
    ) -> None:
        effects, particles = self.effects, self.effects.particles
        self._terrain.draw_floor(draws, sight)
        particles.draw(draws, Height.STAIN)
        objectives.draw_on_the_floor(draws, scene, now)
        self._pickups.draw_empty_pads(draws, scene)
        particles.draw(draws, Height.LITTER)
        effects.ground.draw(draws, now)
        effects.lights.draw(draws, now)
        self._terrain.draw_walls(draws)
        self._pickups.draw(draws, scene, now)
        particles.draw(draws, Height.SMOKE)
        self._targets.draw(draws, scene, now, flashes=flashes)
        draw_projectiles(draws, scene, now)
        self._poses.draw(draws, scene, self._figures, now, flashes=flashes)
        objectives.draw_flags(draws, scene, now)
        effects.air.draw(draws, now)
        particles.draw(draws, Height.GLOW)

    def _sight(self, camera: Camera, eye: Point | None) -> PointLight | None:
        corners = map(camera.to_point, (camera.viewport.topleft, camera.viewport.bottomright))
        return None if eye is None else PointLight(self._occluders, eye, *corners)

    def _prewarm(self, draws: DrawList, steps: int) -> None:
        for step in itertools.islice(self._prewarming, steps):
            step(draws)


def _draw_bars(draws: DrawList, viewport: pygame.Rect) -> None:
    if viewport.size != draws.size:
        (width, height), (left, top, _, _) = draws.size, viewport
        bars = (0, 0, width, top), (0, 0, left, height), (0, viewport.bottom, width, height)
        for bar in (*bars, (viewport.right, 0, width, height)):
            draws.box(BLACK, pygame.Rect(bar))
