"""What can be drawn over the match: the lobby, the chat, the Esc menu and the dialogs.

An event goes to the overlay in front, and to nothing behind it. Opening an overlay releases every
key, so that the player does not keep running or firing behind it.
"""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.client.profile.bindings import Keys
from game.client.scene import Scene
from game.client.session import Session, SessionState
from game.maps.layout import Point
from game.protocol.handshake import Welcome
from game.rules.units import NOBODY
from game.view.hud import dialogs
from game.view.hud.chat import Chat
from game.view.hud.host_panel import HostPanel
from game.view.hud.hud import chat_area
from game.view.hud.prompts import Prompts
from game.view.input.devices import Devices
from game.view.input.gamepad import as_key, pad_button, relabel
from game.view.lobby import LobbyOverlay
from game.view.palette import DANGER, MUTED, OWN, TEAM_COLORS, Color
from game.view.sound.speaker import Speaker
from game.view.ui.canvas import Canvas
from game.view.ui.group import WidgetGroup
from game.view.ui.widgets import ENTER_KEYS, Button, is_key


class Overlays:
    def __init__(self, session: Session, devices: Devices, keys: Keys, speaker: Speaker) -> None:
        self.chat, self.lobby = Chat(session), LobbyOverlay(session)
        self.welcome: Welcome | None = None
        self.is_menu_open = False
        self.wants_to_quit = False  # the match, and not the program
        self.wanted_page: str | None = None  # one of the menus' pages, to be shown over the match
        self.keys = keys
        self._session, self._devices, self._speaker = session, devices, speaker
        self._widgets = WidgetGroup()
        self._host_panel: HostPanel | None = None

    @property
    def is_host(self) -> bool:
        return self._host_panel is not None

    @property
    def _is_disconnected(self) -> bool:
        return self._session.state in (SessionState.RETURNING, SessionState.ENDED)

    def begin(self, welcome: Welcome) -> None:
        self.welcome = welcome
        self.chat.answer.close()
        self._renew_host_panel()

    def step_back(self) -> None:
        """Close the menu and let go of every key, because a page now covers the match."""
        self.wants_to_quit = self.is_menu_open = False
        self.wanted_page = None
        self._devices.release_all()

    def as_menu_key(self, event: pygame.Event) -> pygame.Event:
        """A gamepad's A must not open the chat, and its B (a shield) must not leave the match."""
        is_connecting = self.welcome is None
        if pad_button(event) in ("A", "B") and not (self.is_menu_open or is_connecting):
            return event
        return as_key(event)

    def handle(self, event: pygame.Event, scene: Scene | None) -> bool:
        """Say whether the event was for an overlay. If not, it is for the fight."""
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._leave()
        elif self.chat.is_open:
            self.chat.handle(event)
        elif event.type == pygame.KEYDOWN and self._handle_shortcut(event, scene):
            pass
        elif self.is_menu_open or self._is_disconnected:
            if not is_key(event, pygame.K_SPACE):  # a late dodge must not press Leave
                self._widgets.handle(event)
            if self._host_panel and event.type == pygame.MOUSEWHEEL:
                self._host_panel.turn_page(-event.y)
        else:
            return scene is not None and self.lobby.handle(event, scene, self.keys)
        return True

    def update(self, canvas: Canvas, pointer: Point, now: float) -> None:
        """Call on every frame, after the session has played and before drawing."""
        self.chat.update(now)
        self._widgets.begin(canvas, pointer, now)
        if self._is_disconnected:
            self.is_menu_open = False
            self.chat.answer.close()
            self._devices.release_all()
            self._widgets.focus_name = None  # an Enter meant for the chat must not leave the match

    def draw_menu(
        self,
        canvas: Canvas,
        scene: Scene,
        prompts: Prompts,
        join_addresses: Sequence[str],
        now: float,
    ) -> None:
        is_spectator = self.welcome is not None and self.welcome.player_id == NOBODY
        controls = dialogs.controls_of(prompts, is_spectator=is_spectator)
        own_box, host_box = dialogs.menu_boxes(canvas, len(controls), is_host=self.is_host)
        resume = self._button(dialogs.RESUME, self._toggle_menu, OWN, prompts["menu"])
        leave = self._button(dialogs.LEAVE, self._leave, DANGER, "")
        settings = self._button("Settings", partial(self._ask_for_page, "settings"), MUTED, "")
        rows = [[settings], [resume, leave]]
        if other := scene.seen.team.opponent:
            join = partial(self._change_sides, other.name.lower())
            rows[0].append(self._button(f"Join {other.name.lower()}", join, TEAM_COLORS[other], ""))
        dialogs.draw_menu(canvas, self._widgets, own_box, controls, rows)
        if self._host_panel:
            reply = self.chat.log.recent_reply(now)
            self._host_panel.draw(canvas, host_box, scene, join_addresses, reply)

    def draw_interruption(
        self, canvas: Canvas, destination: str, prompts: Prompts, now: float
    ) -> None:
        """Draw what shows while there is no scene. The menus report a final failure."""
        session = self._session
        if session.loading_progress is not None:
            dialogs.draw_loading(canvas, session.loading_progress, 0, prompts["menu"])
        elif session.trouble is None:
            delay_seconds = session.core.welcome.delay_seconds if session.core else 0
            dialogs.draw_connecting(canvas, destination, prompts["menu"], now, delay_seconds)
        else:
            leave = self._button(dialogs.LEAVE, self._leave, DANGER, prompts["menu"])
            dialogs.draw_reconnecting(canvas, self._widgets, session.trouble, leave, now)
        if self.chat.is_open:
            self.chat.draw(canvas, chat_area(canvas, is_open=True), now)

    def _handle_shortcut(self, event: pygame.Event, scene: Scene | None) -> bool:
        is_in_play = scene is not None and not self.is_menu_open
        action = self.keys.action_of(event.scancode)
        if event.key == pygame.K_ESCAPE and scene is None:
            self._leave()
        elif event.key == pygame.K_ESCAPE and self.chat.answer.is_shown:
            self.chat.answer.close()
        elif event.key == pygame.K_ESCAPE:
            self._toggle_menu()
        elif action == "mute" or (action is None and event.key == pygame.K_m):
            self._speaker.toggle_mute()
        elif action == "net_graph":
            self._session.wants_diagnostics = not self._session.wants_diagnostics
            self._session.net_stats.samples.clear()  # they lack the server's figures
        elif is_in_play and (event.key in ENTER_KEYS or action in ("chat", "team_chat")):
            has_a_team = scene is not None and bool(scene.seen.team)
            self.chat.open(is_for_team=action == "team_chat" and has_a_team)
            self._devices.release_all()
        else:
            return False
        return True

    def _button(self, label: str, action: Callable[[], None], color: Color, key: str) -> Button:
        """A button that shows the key which presses it."""
        if label == self._widgets.focus_name:
            key = relabel("A", self._devices.pad_brand) if self._devices.is_using_pad else "Enter"
        return Button(label, action, color, key)

    def _leave(self) -> None:
        self.wants_to_quit = True

    def _change_sides(self, team: str) -> None:
        """The menu closes, so that the server's answer can be read in the chat."""
        self._session.command(f"team {team}")
        self._toggle_menu()

    def _ask_for_page(self, name: str) -> None:
        self.wanted_page = name

    def _toggle_menu(self) -> None:
        self.is_menu_open = not self.is_menu_open
        self._widgets.focus_name = dialogs.RESUME
        self._devices.release_all()
        self._renew_host_panel()

    def _renew_host_panel(self) -> None:
        welcome, self._host_panel = self.welcome, None
        if welcome and welcome.is_host:
            open_page = partial(self._ask_for_page, "next match")
            self._host_panel = HostPanel(welcome, self._widgets, self._session, open_page)
