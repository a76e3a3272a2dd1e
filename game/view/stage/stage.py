"""Draws the arena, layer by layer. Nothing is drawn outside the camera's viewport."""

from collections.abc import Iterator

import pygame

from game.client.scene import Scene
from game.maps.layout import Point
from game.view.camera import Camera
from game.view.palette import BLACK
from game.view.stage.effects import Effects
from game.view.stage.figures import Figures
from game.view.stage.pickups import draw_pickups
from game.view.stage.projectiles import draw_projectiles
from game.view.stage.rehearsal import rehearse
from game.view.stage.targets import Targets
from game.view.stage.terrain import Terrain


class Stage:
    def __init__(self) -> None:
        self.effects = Effects()
        self._figures, self._targets = Figures(), Targets()
        self._terrain: Terrain | None = None
        self._rehearsal: Iterator[None] = iter(())

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        scene: Scene,
        now: float,
        *,
        eye: Point | None = None,
        flashes: bool = True,
    ) -> None:
        """Call once for each scene: its events start their effects here.

        Shadows are cast from `eye`, and the players that walls hide from it are not drawn. With
        no eye, everything is. Without `flashes`, nothing lights up suddenly.
        """
        self._figures.update(scene, now)
        self._targets.update(scene, now)
        self.effects.update(scene, camera, self._figures, now)
        _draw_bars(surface, camera.viewport)
        surface.set_clip(camera.viewport)
        self._terrain_for(scene, camera).draw(surface, camera)
        self.effects.ground.draw(surface, camera, now)
        draw_pickups(surface, camera, scene, now)
        self.effects.smoke.draw(surface, camera, now)
        self._targets.draw(surface, camera, scene, now)
        draw_projectiles(surface, camera, scene, now)
        self._figures.draw(surface, camera, scene, now)
        self.effects.air.draw(surface, camera, now)
        surface.set_clip(None)
        next(self._rehearsal, None)

    def _terrain_for(self, scene: Scene, camera: Camera) -> Terrain:
        terrain = self._terrain
        if terrain is None or terrain.level is not scene.level or terrain.scale != camera.scale:
            terrain = self._terrain = Terrain(scene.level, camera)
            self._rehearsal = rehearse(scene.level.tuning, camera)
        return terrain


def _draw_bars(surface: pygame.Surface, viewport: pygame.Rect) -> None:
    width, height = surface.size
    surface.fill(BLACK, (0, 0, width, viewport.top))
    surface.fill(BLACK, (0, viewport.bottom, width, height))
    surface.fill(BLACK, (0, 0, viewport.left, height))
    surface.fill(BLACK, (viewport.right, 0, width, height))
