"""A real match between bots, behind a title page that has been left alone."""

import math
import random
from functools import lru_cache

import numpy as np
import pygame

from game.client.controls import Controls
from game.client.scene import Scene, ShotFired
from game.maps.layout import Point
from game.maps.loader import load_map
from game.rules.level import make_level
from game.rules.tuning import load_tuning
from game.rules.units import TICK_SECONDS
from game.server.game_server import GameServer
from game.server.settings import Settings
from game.view.camera.camera import Camera
from game.view.camera.follower import ONLOOKER
from game.view.menu.local_game import LocalGame
from game.view.stage.stage import Stage
from game.view.ui.canvas import MIN_WIDTH, Canvas

_MAP, _BOTS = "foundry", 12
_TILE = 50  # in the canvas's units
_MAX_STEP_SECONDS = 4 * TICK_SECONDS  # a slow machine gets slow motion, and no backlog
_GLIDE_SECONDS, _FADE_SECONDS = 1.6, 0.8
_PULL = 0.08  # how far each shot draws the camera toward itself, if it is near
_NEAR_TILES = 8.0
_ASIDE = 270  # the fight is this far right of the middle, clear of the buttons
_SHADE = (0.25, 540, 780)  # the brightness under the buttons, and where on the sheet it lifts


class DemoMatch:
    def __init__(self, now: float) -> None:
        tuning = load_tuning()
        tuning = tuning._replace(match=tuning.match._replace(seconds=3600))
        level = make_level(load_map(_MAP), tuning)
        settings = Settings(bots=_BOTS, seed=random.getrandbits(32))
        self._game = LocalGame(GameServer(level, settings))
        self._stage, self._drawn_at = Stage(), now
        self._focus = self._action = level.arena.layout.width / 2, level.arena.layout.height / 2

    def draw(self, canvas: Canvas, now: float, *, flashes: bool) -> bool:
        """Say whether there was anything to draw yet."""
        elapsed, self._drawn_at = min(_MAX_STEP_SECONDS, now - self._drawn_at), now
        self._game.advance(elapsed)
        seconds = self._game.time
        if (scene := self._game.session.frame(seconds, Controls())) is None:
            return False
        self._follow(scene, elapsed)
        scene = scene._replace(seen=scene.seen._replace(player_id=ONLOOKER))
        self._stage.draw(canvas.draws, self._camera(canvas, scene), scene, seconds, flashes=flashes)
        shade, height = _shade(canvas.size[0], canvas.unit), canvas.size[1]
        canvas.draws.picture(shade, (shade.width / 2, height / 2), (shade.width, height))
        if seconds < _FADE_SECONDS:
            canvas.dim(seconds / _FADE_SECONDS)
        return True

    def _follow(self, scene: Scene, elapsed: float) -> None:
        for shot in scene.events:
            if isinstance(shot, ShotFired):
                origin = shot.impacts[0].origin_x, shot.impacts[0].origin_y
                is_near = math.dist(origin, self._action) < _NEAR_TILES
                self._action = _toward(self._action, origin, _PULL * (1 if is_near else 0.15))
        self._focus = _toward(self._focus, self._action, elapsed / _GLIDE_SECONDS)

    def _camera(self, canvas: Canvas, scene: Scene) -> Camera:
        """It fills any window, and stops at the edges of the map."""
        view, layout = pygame.Rect((0, 0), canvas.size), scene.level.arena.layout
        scale = max(_TILE * canvas.unit, view.width / layout.width, view.height / layout.height)
        left = self._focus[0] * scale - view.centerx - _ASIDE * canvas.unit
        top = self._focus[1] * scale - view.centery
        left = max(0, min(left, layout.width * scale - view.width))
        top = max(0, min(top, layout.height * scale - view.height))
        return Camera(view, scale, (-round(left), -round(top)))


def _toward(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@lru_cache(maxsize=1)
def _shade(width: int, unit: float) -> pygame.Surface:
    darkest, *ramp = _SHADE
    start, end = (width / 2 + (x - MIN_WIDTH / 2) * unit for x in ramp)
    share = np.interp(np.arange(round(end)), (start, end), (0, 1))
    shade = pygame.Surface((len(share), 2), pygame.SRCALPHA)
    opacity = (1 - darkest) * (1 - share * share * (3 - 2 * share))
    pygame.surfarray.pixels_alpha(shade)[:] = 255 * opacity[:, None]
    return shade
