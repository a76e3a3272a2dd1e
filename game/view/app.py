"""One frame of the client: read the devices, play, then draw and sound what came of it.

The order is the point. A click is read before the session plays, and the scene is drawn after, so
a shot is seen and heard on the frame of its click. Events, the time and a surface are passed in:
`window.py` takes them from a real window, and tests make their own.

Each welcome starts the view afresh, since a new map or server may reuse any name, id or tick.
Only the chat carries over.
"""

import pygame

from game.client.bindings import MOUSE, Bindings
from game.client.controls import Controls
from game.client.scene import Scene
from game.client.session import Session
from game.maps.layout import Point
from game.protocol.handshake import Welcome
from game.rules.perception import Pilot
from game.rules.units import NOBODY, along, angle_of
from game.view.camera import Camera, look_at
from game.view.comfort import USUAL_COMFORT, Comfort
from game.view.devices import Devices
from game.view.director import Director
from game.view.follower import Follower
from game.view.gamepad import as_key, pad_button
from game.view.hud import dialogs
from game.view.hud.buttons import ENTER_KEYS, Buttons
from game.view.hud.canvas import Canvas, Typesetter
from game.view.hud.chat import Chat
from game.view.hud.host_panel import HostPanel
from game.view.hud.hud import Hud, HudState, chat_area
from game.view.hud.prompts import Prompts, prompts_for
from game.view.sound.cues import charging_in, sounds_of
from game.view.sound.speaker import Speaker
from game.view.stage.stage import Stage

_CROSSHAIR_TILES = 4.5  # from the player, when no pointer says where


class App:
    def __init__(
        self,
        session: Session,
        destination: str,
        bot: Pilot | None = None,
        bindings: Bindings = MOUSE,
        comfort: Comfort = USUAL_COMFORT,
    ) -> None:
        self.comfort = comfort
        self.controls, self.speaker = Controls(), Speaker()
        self.chat = Chat(session)
        self.scene: Scene | None = None  # this frame's
        self.follower: Follower | None = None  # for a spectator
        self.invitations: list[str] = []  # for a host: the addresses to tell others
        self.is_menu_open = False
        self.wants_to_quit = False  # this match, that is
        self._session, self._destination, self._bot = session, destination, bot
        self._bindings, self._devices = bindings, Devices(self.controls, bindings)
        self._typesetter = Typesetter()
        self._buttons = Buttons()
        self._welcome: Welcome | None = None
        self._hud, self._director = Hud(shows_controls=False), Director()
        self._host_panel: HostPanel | None = None
        self._pointing: Point = (0.0, 0.0)

    @property
    def stage(self) -> Stage:
        return self._director.stage

    @property
    def camera(self) -> Camera | None:
        """How this frame's scene was drawn."""
        return self._director.camera

    @property
    def is_typing(self) -> bool:
        """The window keeps text input on while this is true."""
        return self.chat.is_open

    @property
    def has_the_mouse(self) -> bool:
        """Whether the mouse is aiming, as opposed to pointing at things."""
        is_busy = self._bot or self.follower or self.is_menu_open or self.is_typing
        return self.scene is not None and not is_busy

    @property
    def _prompts(self) -> Prompts:
        return prompts_for(self._bindings, is_using_pad=self._devices.is_using_pad)

    def frame(
        self, surface: pygame.Surface, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        """`pointer` is in the surface's pixels."""
        for event in events:
            self._handle(event, pointer)
        self._aim(surface, pointer, now)
        self._play(now)
        canvas = Canvas(surface, self._typesetter)
        self._buttons.begin_frame(pointer)
        self._buttons.is_using_pad = self._devices.is_using_pad
        self.speaker.play(sounds_of(self.scene) if self.scene else [], now)
        self.speaker.sustain(charging_in(self.scene) if self.scene else ())
        if self.scene is None:
            self._draw_interruption(canvas, now)
        else:
            self._draw(canvas, self._with_fresh_aim(self.scene), pointer, now)

    def _handle(self, event: pygame.Event, pointer: Point) -> None:
        """Give an event to whatever is in front, and to nothing behind it."""
        self._devices.notice(event)
        if not self.has_the_mouse or pad_button(event) == "Start":
            event = self._as_menu_key(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._leave()
        elif self.is_typing:
            self.chat.handle(event)
        elif event.type == pygame.KEYDOWN and self._take_shortcut(event):
            pass
        elif self.is_menu_open or self._session.trouble or self._session.failure:
            self._buttons.handle(event, pointer)
            if self._host_panel and event.type == pygame.MOUSEWHEEL:
                self._host_panel.turn_page(-event.y)
        else:
            self._devices.handle(event)
            if self.follower and self.scene and self.camera:
                self.follower.handle(event, pointer, self.scene, self.camera)

    def _as_menu_key(self, event: pygame.Event) -> pygame.Event:
        """A pad's A must not open the chat, nor its B, held as a shield, end a reconnection."""
        is_in_dialog = self.is_menu_open or self._session.failure
        is_connecting = self._welcome is None
        if pad_button(event) in ("A", "B") and not (is_in_dialog or is_connecting):
            return event
        return as_key(event)

    def _take_shortcut(self, event: pygame.Event) -> bool:
        is_in_play = self.scene is not None and not self.is_menu_open
        action = self._bindings.keys.action_of(event.scancode)
        if event.key == pygame.K_ESCAPE and self.scene is None:
            self._leave()
        elif event.key == pygame.K_ESCAPE:
            self._toggle_menu()
        elif action == "mute" or (action is None and event.key == pygame.K_m):
            self.speaker.toggle_mute()
        elif action == "net_graph":
            self._session.is_watching = not self._session.is_watching
            self._session.gauges.samples.clear()  # they lack the server's figures
        elif is_in_play and (event.key in ENTER_KEYS or action == "chat"):
            self.chat.is_open = True
            self._devices.release_all()
        elif action is None and event.scancode == pygame.KSCAN_P and self._may_start():
            self._session.command("start")
        else:
            return False
        return True

    def _may_start(self) -> bool:
        return bool(self._host_panel and self.scene and self.scene.seen.match.is_held)

    def _leave(self) -> None:
        self.wants_to_quit = True

    def _toggle_menu(self) -> None:
        self.is_menu_open = not self.is_menu_open
        self._buttons.focus = "resume" if self._devices.is_using_pad else dialogs.LEAVE
        self._devices.release_all()
        self._renew_host_panel()

    def _renew_host_panel(self) -> None:
        welcome, self._host_panel = self._welcome, None
        if welcome and welcome.is_host:
            self._host_panel = HostPanel(welcome, self._buttons, self._session.command)

    def _aim(self, surface: pygame.Surface, pointer: Point, now: float) -> None:
        """Aim from the middle of the window as it is now. `sights.py` says why that is exact."""
        self._devices.turn(now)
        if self._devices.is_aiming_with_keys:
            self._pointing = along((0, 0), self.controls.aim, _CROSSHAIR_TILES)
        elif self.scene and self.has_the_mouse:
            self._pointing = _from_the_middle(surface, self.scene, pointer)
            if any(self._pointing):
                self.controls.aim = angle_of(*self._pointing)

    def _play(self, now: float) -> None:
        session = self._session
        hurry = self._bot is None and self.controls.has_fresh_press
        scene = session.frame(now, self._bot or self.controls, hurry=hurry)
        if session.core and session.core.welcome is not self._welcome:
            self._begin(session.core.welcome)
        self.scene = self.follower.watch(scene, now) if scene and self.follower else scene
        self.chat.update(now)
        if session.trouble or session.failure:
            self.is_menu_open = False
            self._devices.release_all()
            # While there is hope, an Enter that was meant for the chat must not leave the match.
            self._buttons.focus = dialogs.LEAVE if session.failure else ""
        if session.failure:
            self.chat.close()

    def _begin(self, welcome: Welcome) -> None:
        is_first = self._bot is None and self._welcome is None
        self._hud = Hud(shows_controls=is_first and self.comfort.shows_controls)
        self._director = Director()
        self.follower = Follower() if welcome.player_id == NOBODY else None
        self._welcome = welcome
        self._renew_host_panel()
        self.speaker.sustain(())

    def _with_fresh_aim(self, scene: Scene) -> Scene:
        """Turn the gun with the mouse on every frame, and not only on every tick."""
        if scene.own_body is None or self._bot:
            return scene
        return scene._replace(own_body=scene.own_body._replace(aim=self.controls.aim))

    def _draw(self, canvas: Canvas, scene: Scene, pointer: Point, now: float) -> None:
        if self._bot and scene.own_body:
            self._pointing = along((0, 0), scene.own_body.aim, _CROSSHAIR_TILES)
        has_pointer = not (self._bot or self._devices.is_aiming_with_keys)
        pointing = (0, 0) if self.follower else self._pointing
        take = self._director.direct(scene, pointing, now, self.comfort, has_pointer=has_pointer)
        camera, in_sight = self._director.draw(canvas.surface, take)
        # The HUD is handed only the players in sight, so no part of it can betray the rest.
        scene = scene._replace(seen=scene.seen._replace(others=in_sight))
        self._hud.update(scene, now)
        if self.is_menu_open:
            self._draw_menu(canvas, scene, now)
            return
        crosshair = pointer if self.has_the_mouse else None
        if self._bot or (crosshair and self._devices.is_aiming_with_keys):
            crosshair = _crosshair_ahead(camera, scene)
        state = HudState(
            crosshair,
            self._devices.wants_scores,
            self.speaker.is_muted,
            self._session.is_stalled,
            self._host_panel is not None,
            self.invitations,
            self.follower,
            self._prompts,
            self._director.frozen,
            self.comfort.flashes,
            self._session.imposed,
            self._session.gauges.samples if self._session.is_watching else None,
        )
        self._hud.draw(canvas, camera, scene, state, now)
        self.chat.draw(canvas, chat_area(canvas, scene, state), now)

    def _draw_menu(self, canvas: Canvas, scene: Scene, now: float) -> None:
        own_box, host_box = dialogs.menu_boxes(canvas, is_host=self._host_panel is not None)
        dialogs.draw_menu(
            canvas, own_box, self._prompts, self._buttons, self._toggle_menu, self._leave
        )
        if self._host_panel:
            reply = self.chat.log.recent_reply(now)
            self._host_panel.spectators = self._session.spectators
            self._host_panel.draw(canvas, host_box, scene, self.invitations, reply)

    def _draw_interruption(self, canvas: Canvas, now: float) -> None:
        session = self._session
        if session.failure is not None:
            dialogs.draw_failure(canvas, session.failure, self._buttons, self._leave)
        elif session.trouble is None:
            delay_seconds = session.core.welcome.delay_seconds if session.core else 0
            dialogs.draw_connecting(canvas, self._destination, now, delay_seconds)
        else:
            if take := self._director.last_take:  # drawn and not copied, to fit a resized window
                self._director.draw(canvas.surface, take)
            canvas.dim(0.4 if take else 0)
            dialogs.draw_reconnecting(canvas, session.trouble, self._buttons, self._leave, now)
        if self.is_typing:
            self.chat.draw(canvas, chat_area(canvas), now)


def _from_the_middle(surface: pygame.Surface, scene: Scene, pixel: Point) -> Point:
    """In tiles."""
    _, scale, (x, y) = look_at((0, 0), surface.size, scene.level.tuning.player)
    return (pixel[0] - x) / scale, (pixel[1] - y) / scale


def _crosshair_ahead(camera: Camera, scene: Scene) -> Point | None:
    body = scene.own_body
    return camera.to_pixel(along(body.position, body.aim, _CROSSHAIR_TILES)) if body else None
