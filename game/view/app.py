"""The client's frame: `App.frame` reads the input, advances the session, plays sounds and draws.

The order matters. Input is read before the session advances and the scene is drawn after it, so a
shot is seen and heard on the frame of its click. Events, the time and a draw list are passed in:
`window.py` takes them from a real window, and tests make their own.

Each welcome starts the view afresh, since a new map or server may reuse any name, id or tick.
Only the chat carries over, and the painted map if it is the same one.
"""

import pygame

from game.client.controls import Controls
from game.client.profile.bindings import MOUSE, Bindings
from game.client.scene import Scene
from game.client.session import Session, SessionState
from game.maps.layout import Point
from game.protocol.handshake import Welcome
from game.rules.level import Level
from game.rules.perception import Pilot
from game.rules.units import NOBODY
from game.view.camera.camera import Camera, Pixel
from game.view.camera.controller import CameraController
from game.view.camera.follower import Follower
from game.view.hud.dialogs import draw_loading
from game.view.hud.hud import Hud, HudState, chat_area
from game.view.hud.prompts import Prompts, prompts_for
from game.view.input.aiming import Aiming
from game.view.input.devices import Devices
from game.view.input.gamepad import pad_button
from game.view.overlays import Overlays
from game.view.render.software import Target, drawing_on
from game.view.sound.cues import charging_in, sounds_of
from game.view.sound.speaker import Speaker
from game.view.stage.stage import Stage
from game.view.ui.canvas import Canvas, Typesetter
from game.view.visual_settings import DEFAULT_VISUALS, VisualSettings


class App:
    """One connection to a server, as the player sees, hears and controls it."""

    def __init__(
        self,
        session: Session,
        destination: str,
        bot: Pilot | None = None,
        bindings: Bindings = MOUSE,
        visuals: VisualSettings = DEFAULT_VISUALS,
        speaker: Speaker | None = None,
    ) -> None:
        self.visuals = visuals
        self.controls, self.speaker = Controls(), speaker or Speaker()
        self.scene: Scene | None = None  # this frame's
        self.follower: Follower | None = None  # for a spectator, or a player who is kept out
        self.opens_on_overview = False  # for a spectator
        self.join_addresses: list[str] = []  # for a host: the addresses to tell others
        self.loads_in_steps = False  # or else a map's first frame does all of the work
        self._share_loaded = 0.0
        self._session, self._destination, self._bot = session, destination, bot
        self._bindings, self._devices = bindings, Devices(self.controls, bindings)
        self.overlays = Overlays(session, self._devices, bindings.keys, self.speaker)
        self._aiming = Aiming(self.controls, self._devices, is_a_bot=bot is not None)
        self._typesetter = Typesetter()
        self._hud, self._camera_controller = Hud(shows_controls=False), CameraController()

    @property
    def stage(self) -> Stage:
        return self._camera_controller.stage

    @property
    def camera(self) -> Camera | None:
        """How this frame's scene was drawn."""
        return self._camera_controller.camera

    @property
    def is_loading(self) -> bool:
        """Whether a map is being painted, which a loading screen hides."""
        return self.scene is not None and self.loads_in_steps and self._share_loaded < 1

    @property
    def is_typing(self) -> bool:
        """The window keeps text input on while this is true."""
        return self.overlays.chat.is_open

    @property
    def is_menu_open(self) -> bool:
        return self.overlays.is_menu_open

    @property
    def wants_to_quit(self) -> bool:
        return self.overlays.wants_to_quit

    @property
    def has_the_mouse(self) -> bool:
        """Whether the mouse is aiming, as opposed to pointing at things."""
        is_busy = self._bot or self.follower or self.is_menu_open or self.is_typing
        return self.scene is not None and not (is_busy or self.overlays.lobby.is_voting(self.scene))

    @property
    def _prompts(self) -> Prompts:
        weapons = len(self.scene.level.tuning.weapons) if self.scene else 1
        return prompts_for(
            self._bindings,
            weapons,
            is_using_pad=self._devices.is_using_pad,
            pad_brand=self._devices.pad_brand,
        )

    def use_bindings(self, bindings: Bindings) -> None:
        if bindings != self._bindings:
            self._bindings, self.overlays.keys = bindings, bindings.keys
            self._devices.use(bindings)

    def frame(self, target: Target, events: list[pygame.Event], pointer: Point, now: float) -> None:
        """`target` is a draw list or a surface, and `pointer` is in its pixels."""
        with drawing_on(target) as draws:
            canvas = Canvas(draws, self._typesetter)
            self._read_input(draws.size, events, pointer, now)
            self._advance_session(now)
            self.overlays.update(canvas, pointer, now)
            self._play_sounds(now)
            if self.scene is None:
                self._draw_interruption(canvas, now)
            elif self.is_loading:
                self._load(canvas, self.scene, now)
            else:
                camera, scene = self._draw_arena(canvas, self.scene, now)
                self._draw_interface(canvas, camera, scene, pointer, now)

    def _read_input(
        self, size: Pixel, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        for event in events:
            self._handle(event, pointer)
        self._aiming.turn(size, self.scene, pointer if self.has_the_mouse else None, now)

    def _handle(self, event: pygame.Event, pointer: Point) -> None:
        self._devices.notice(event)
        if not self.has_the_mouse or pad_button(event) == "Start":
            event = self.overlays.as_menu_key(event)
        if not self.overlays.handle(event, self.scene):
            self._devices.handle(event)
            if self.follower and self.scene and self.camera:
                self.follower.handle(event, pointer, self.scene, self.camera)

    def _advance_session(self, now: float) -> None:
        session = self._session
        if session.is_paused:
            self.controls.forget_taps()
        hurry = self._bot is None and self.controls.has_fresh_press
        scene = session.frame(now, self._bot or self.controls, hurry=hurry)
        if session.core and session.core.welcome is not self.overlays.welcome:
            self._begin(session.core.welcome, session.core.level)
        self.stage.brightness = self.visuals.brightness_percent / 100
        self.stage.art = session.art.text
        if scene:
            self._devices.follow_life(scene.seen.pawn.life)
            if scene.is_kept_out != bool(self.follower and self.follower.is_kept_out):
                self.follower = Follower(is_kept_out=True) if scene.is_kept_out else None
        self.scene = self.follower.watch(scene, now) if scene and self.follower else scene

    def _begin(self, welcome: Welcome, level: Level) -> None:
        is_first = self._bot is None and self.overlays.welcome is None
        self._hud = Hud(shows_controls=is_first and self.visuals.shows_controls)
        stage, self._camera_controller = self.stage, CameraController()
        if stage.shows(level):  # The player may be in a fight, so there is no loading screen.
            self._camera_controller.stage = stage
            stage.forget()
        else:
            self._share_loaded = 0.0
        overview = self.follower.wants_overview if self.follower else self.opens_on_overview
        self.follower = Follower(wants_overview=overview) if welcome.player_id == NOBODY else None
        self.overlays.begin(welcome)
        self.speaker.sustain(())

    def _play_sounds(self, now: float) -> None:
        self.speaker.play(sounds_of(self.scene) if self.scene else [], now)
        is_still = self._session.is_paused
        self.speaker.sustain(charging_in(self.scene) if self.scene and not is_still else ())

    def _load(self, canvas: Canvas, scene: Scene, now: float) -> None:
        """For a few frames, prepare what the first frame of play will show."""
        overview = self.follower.overview if self.follower else None
        share = self._camera_controller.load(canvas.draws, scene, overview)
        self._share_loaded = max(share, self._share_loaded)  # A player who moves sees new chunks.
        self._hud.update(scene, now)
        self._hud.prewarm(canvas, steps=3)
        draw_loading(canvas, 1, self._share_loaded, self._prompts["menu"])
        if self.is_menu_open:
            self.overlays.draw_menu(canvas, scene, self._prompts, self.join_addresses, now)
        elif self.is_typing:
            self.overlays.chat.draw(canvas, chat_area(canvas, is_open=True), now)

    def _draw_arena(self, canvas: Canvas, scene: Scene, now: float) -> tuple[Camera, Scene]:
        """The returned scene has only the players in sight, so the HUD cannot reveal the rest."""
        aiming, scene = self._aiming, self._aiming.with_latest_aim(scene)
        pointing = (0, 0) if self.follower else aiming.pointing(scene)
        frame = self._camera_controller.plan_frame(
            scene, pointing, now, self.visuals, has_pointer=aiming.has_pointer
        )
        frame = frame._replace(overview=self.follower.overview if self.follower else None)
        camera, in_sight = self._camera_controller.draw(canvas.draws, frame)
        return camera, scene.showing(in_sight)

    def _draw_interface(
        self, canvas: Canvas, camera: Camera, scene: Scene, pointer: Point, now: float
    ) -> None:
        """Draw the Esc menu, or else the HUD and the chat."""
        self._hud.update(scene, now)
        if self.is_menu_open:
            self.overlays.draw_menu(canvas, scene, self._prompts, self.join_addresses, now)
            return
        state = HudState(
            self._aiming.crosshair(camera, scene, pointer if self.has_the_mouse else None),
            self._devices.wants_scores,
            self.speaker.is_muted,
            self._session.is_stalled,
            self.overlays.is_host,
            self.join_addresses,
            self.follower,
            self._prompts,
            self._camera_controller.frozen,
            self.visuals.flashes,
            self._session.imposed,
            self._session.net_stats.samples if self._session.wants_diagnostics else None,
        )
        lobby = self.overlays.lobby
        if lobby.is_voting(scene) and not state.wants_scores:
            self._hud.fader.forget()
            lobby.draw_vote(canvas, scene, state.prompts, pointer, now)
        else:
            self._hud.draw(canvas, camera, scene, state, now)
        if not state.wants_scores:
            with self._hud.fader.part(canvas.draws, "lobby", may_fade=not self._session.is_paused):
                lobby.draw_panel(canvas, scene, state.prompts)
        area = chat_area(canvas, scene, state, is_open=self.is_typing)
        with self._hud.fader.part(canvas.draws, "chat", may_fade=not self.is_typing):
            self.overlays.chat.draw(canvas, area, now)

    def _draw_interruption(self, canvas: Canvas, now: float) -> None:
        if self._session.state is SessionState.RETURNING:
            # It is drawn again and not copied, to fit a resized window.
            if frame := self._camera_controller.last_frame:
                self._camera_controller.draw(canvas.draws, frame)
            canvas.dim(0.4 if frame else 0)
        self.overlays.draw_interruption(canvas, self._destination, self._prompts, now)
