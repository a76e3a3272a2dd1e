"""One frame of the client: read the devices, play, then draw and sound what came of it.

The order is the point. A click is read before the session plays, and the scene is drawn after, so
a shot is seen and heard on the frame of its click. Events, the time and a surface are passed in:
`window.py` takes them from a real window, and tests make their own.
"""

import pygame

from game.client.controls import Controls
from game.client.scene import Scene
from game.client.session import Session
from game.maps.layout import Point
from game.rules.perception import Pilot
from game.rules.units import angle_of
from game.view.camera import Camera, look_at
from game.view.devices import Devices
from game.view.hud.canvas import Canvas, Typesetter
from game.view.hud.dialogs import Action, Buttons, draw_connecting, draw_failure, draw_menu
from game.view.hud.hud import Hud, HudState
from game.view.paint import ahead
from game.view.sound.cues import sounds_of
from game.view.sound.speaker import Speaker
from game.view.stage.stage import Stage

_BOT_CROSSHAIR_TILES = 3.5


class App:
    def __init__(self, session: Session, destination: str, bot: Pilot | None = None) -> None:
        self.controls, self.stage, self.speaker = Controls(), Stage(), Speaker()
        self.scene: Scene | None = None  # the last one drawn
        self.is_menu_open = False
        self.wants_to_quit = False
        self._session, self._destination, self._bot = session, destination, bot
        self._devices = Devices(self.controls)
        self._typesetter = Typesetter()
        self._hud = Hud(shows_hints=bot is None)
        self._buttons: Buttons = {}

    @property
    def has_the_mouse(self) -> bool:
        """Whether the mouse is aiming, as opposed to pointing at things."""
        return self.scene is not None and self._bot is None and not self.is_menu_open

    def frame(
        self, surface: pygame.Surface, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        """`pointer` is in the surface's pixels."""
        for event in events:
            self._handle(event, pointer)
        self._aim(surface, pointer)
        hurry = self._bot is None and self.controls.has_fresh_press
        self.scene = self._session.frame(now, self._bot or self.controls, hurry=hurry)
        canvas, self._buttons = Canvas(surface, self._typesetter), {}
        if self._session.failure is not None:
            self._buttons = draw_failure(canvas, self._session.failure, pointer)
        elif self.scene is None:
            draw_connecting(canvas, self._destination, now)
        else:
            self.speaker.play(sounds_of(self.scene), now)
            self._draw(canvas, self._with_fresh_aim(self.scene), pointer, now)

    def _handle(self, event: pygame.Event, pointer: Point) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.wants_to_quit = True
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for action, rect in self._buttons.items():
                if rect.collidepoint(pointer):
                    self._act(action)
                    return  # the click that closes the menu is not a shot
        if not self.is_menu_open:
            self._devices.handle(event)

    def _press(self, event: pygame.Event) -> None:
        if event.key == pygame.K_ESCAPE and self.scene is None:
            self._act(Action.QUIT)
        elif event.key == pygame.K_ESCAPE:
            self.is_menu_open = not self.is_menu_open
            self._devices.release_all()
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and Action.QUIT in self._buttons:
            self._act(Action.QUIT)
        elif event.key == pygame.K_m or event.scancode == pygame.KSCAN_M:
            self.speaker.toggle_mute()

    def _act(self, action: Action) -> None:
        self.is_menu_open = False
        self.wants_to_quit |= action is Action.QUIT

    def _aim(self, surface: pygame.Surface, pointer: Point) -> None:
        """Aim from where the player is drawn, in the window as it is now."""
        if self.scene and self.has_the_mouse:
            x, y = _camera(surface, self.scene).to_pixel(_own_place(self.scene))
            if pointer != (x, y):
                self.controls.aim = angle_of(pointer[0] - x, pointer[1] - y)

    def _with_fresh_aim(self, scene: Scene) -> Scene:
        """Turn the gun with the mouse on every frame, and not only on every tick."""
        if scene.own_body is None or self._bot:
            return scene
        return scene._replace(own_body=scene.own_body._replace(aim=self.controls.aim))

    def _draw(self, canvas: Canvas, scene: Scene, pointer: Point, now: float) -> None:
        camera = _camera(canvas.surface, scene)
        self.stage.draw(canvas.surface, camera, scene, now)
        self._hud.update(scene, now)
        if self.is_menu_open:
            self._buttons = draw_menu(canvas, pointer)
            return
        crosshair = _bot_crosshair(camera, scene) if self._bot else pointer
        is_muted, is_stalled = self.speaker.is_muted, self._session.is_stalled
        state = HudState(crosshair, self._devices.wants_scores, is_muted, is_stalled)
        self._hud.draw(canvas, camera, scene, state, now)


def _own_place(scene: Scene) -> Point:
    return (scene.own_body or scene.seen.pawn).position


def _camera(surface: pygame.Surface, scene: Scene) -> Camera:
    return look_at(_own_place(scene), surface.size, scene.level.tuning.player)


def _bot_crosshair(camera: Camera, scene: Scene) -> Point | None:
    body = scene.own_body
    return camera.to_pixel(ahead(body.position, body.aim, _BOT_CROSSHAIR_TILES)) if body else None
