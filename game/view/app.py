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
from game.view.sights import Slide
from game.view.sound.cues import charging_in, sounds_of
from game.view.sound.speaker import Speaker
from game.view.stage.stage import Stage

_BOT_CROSSHAIR_TILES = 3.5


class App:
    def __init__(self, session: Session, destination: str, bot: Pilot | None = None) -> None:
        self.controls, self.stage, self.speaker = Controls(), Stage(), Speaker()
        self.scene: Scene | None = None  # the last one drawn
        self.camera: Camera | None = None  # and how
        self.is_menu_open = False
        self.wants_to_quit = False  # this match, that is
        self.invitations: list[str] = []  # for a host: the addresses to tell others
        self.is_typing = False  # the window keeps text input on while this is true
        self._session, self._destination, self._bot = session, destination, bot
        self._devices = Devices(self.controls)
        self._typesetter = Typesetter()
        self._hud = Hud(shows_hints=bot is None)
        self._buttons: Buttons = {}
        self._slide = Slide()
        self._pointing: Point = (0.0, 0.0)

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
            self.speaker.sustain(charging_in(self.scene))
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
        """Aim from the middle of the window as it is now. `sights.py` says why that is exact."""
        if self.scene and self.has_the_mouse:
            self._pointing = _from_the_middle(surface, self.scene, pointer)
            if any(self._pointing):
                self.controls.aim = angle_of(*self._pointing)

    def _with_fresh_aim(self, scene: Scene) -> Scene:
        """Turn the gun with the mouse on every frame, and not only on every tick."""
        if scene.own_body is None or self._bot:
            return scene
        return scene._replace(own_body=scene.own_body._replace(aim=self.controls.aim))

    def _draw(self, canvas: Canvas, scene: Scene, pointer: Point, now: float) -> None:
        if self._bot and scene.own_body:
            self._pointing = ahead((0, 0), scene.own_body.aim, _BOT_CROSSHAIR_TILES)
        focus = self._slide.follow(scene, self._pointing, now)
        camera = self.camera = look_at(focus, canvas.surface.size, scene.level.tuning.player)
        self.stage.draw(canvas.surface, camera, scene, now)
        self._hud.update(scene, now)
        if self.is_menu_open:
            self._buttons = draw_menu(canvas, pointer)
            return
        crosshair = _bot_crosshair(camera, scene) if self._bot else pointer
        is_muted, is_stalled = self.speaker.is_muted, self._session.is_stalled
        state = HudState(crosshair, self._devices.wants_scores, is_muted, is_stalled)
        self._hud.draw(canvas, camera, scene, state, now)


def _from_the_middle(surface: pygame.Surface, scene: Scene, pixel: Point) -> Point:
    """In tiles."""
    _, scale, (x, y) = look_at((0, 0), surface.size, scene.level.tuning.player)
    return (pixel[0] - x) / scale, (pixel[1] - y) / scale


def _bot_crosshair(camera: Camera, scene: Scene) -> Point | None:
    body = scene.own_body
    return camera.to_pixel(ahead(body.position, body.aim, _BOT_CROSSHAIR_TILES)) if body else None
