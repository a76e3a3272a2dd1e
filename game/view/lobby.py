"""The lobby in the window: which of its panels shows, and the keys that answer it.

Each key only sends a command that could have been typed in the chat.
"""

import pygame

from game.client.profile.bindings import Keys
from game.client.scene import Scene
from game.client.session import Session
from game.maps.layout import Layout, Point
from game.rules.records import MatchState
from game.view.hud import lobby as panels
from game.view.hud.map_picture import reading_shipped
from game.view.hud.prompts import Prompts
from game.view.hud.vote import draw_vote, draw_vote_footer
from game.view.input.gamepad import as_key, pad_button
from game.view.ui.canvas import Canvas
from game.view.ui.group import WidgetGroup
from game.view.ui.widgets import SIDEWAYS, is_key

_VOTE_KEYS = (pygame.KSCAN_1, pygame.KSCAN_2, pygame.KSCAN_3)


class LobbyOverlay:
    """Lies over the HUD, and under the chat and the Esc menu."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._cards = WidgetGroup()

    def is_voting(self, scene: Scene | None) -> bool:
        """A delayed spectator hears of the vote while their match is still running."""
        is_finished = scene is not None and scene.seen.match.state is MatchState.FINISHED
        return is_finished and bool(self._session.lobby.choices)

    def handle(self, event: pygame.Event, scene: Scene, keys: Keys) -> bool:
        """Say whether the event was used. G and P give way to any action that is bound to them."""
        lobby, command = self._session.lobby, self._session.command
        key = event.scancode if event.type == pygame.KEYDOWN else None
        is_free_key = key is not None and keys.action_of(key) is None
        is_confirm = key == pygame.KSCAN_SPACE or pad_button(event) == "A"
        is_ready_key = (is_free_key and key == pygame.KSCAN_G) or pad_button(event) == "Up"
        if is_free_key and key == pygame.KSCAN_P and self._is_host:
            command("resume" if lobby.is_paused else "start" if self._waits(scene) else "pause")
        elif lobby.is_idle and is_confirm:
            command("play")
        elif scene.seen.player_id not in scene.seen.roster:
            return False
        elif self.is_voting(scene):
            return self._handle_vote(event, key, is_confirm)
        elif is_ready_key and self._is_readying(scene):
            command("ready" if scene.seen.player_id in lobby.unready else "ready off")
        else:
            return False
        return True

    def draw_vote(
        self, canvas: Canvas, scene: Scene, prompts: Prompts, pointer: Point, now: float
    ) -> None:
        previews, playing = self._session.client_lobby.previews, scene.level.arena.layout
        copies = (_best_copy(preview, playing) for preview in previews.values())
        layouts = {layout.name: layout for layout in copies if layout}
        self._cards.begin(canvas, pointer, now)
        draw_vote(canvas, self._cards, self._session.lobby, layouts, self._vote)
        draw_vote_footer(canvas, scene.seen, prompts)

    def draw_panel(self, canvas: Canvas, scene: Scene, prompts: Prompts) -> None:
        lobby = self._session.lobby
        if lobby.is_paused:
            resume_key = prompts["pause"] if self._is_host else ""
            panels.draw_pause(canvas, lobby.pause_length_ms > 0, resume_key)
        elif scene.seen.match.state is MatchState.FINISHED:
            return
        elif lobby.is_idle:
            panels.draw_idle(canvas, prompts)
        elif lobby.idle_tick:
            panels.draw_idle_warning(canvas, scene.seen, lobby, prompts)
        elif self._is_readying(scene):
            panels.draw_ready(canvas, scene.seen, lobby, prompts, is_host=self._is_host)

    @property
    def _is_host(self) -> bool:
        return self._session.core is not None and self._session.core.welcome.is_host

    def _is_readying(self, scene: Scene) -> bool:
        return self._session.lobby.requires_ready and scene.seen.match.state is MatchState.SKIRMISH

    def _waits(self, scene: Scene) -> bool:
        return scene.seen.match.is_held or self._is_readying(scene)

    def _handle_vote(self, event: pygame.Event, key: int | None, is_confirm: bool) -> bool:
        if key in _VOTE_KEYS[: len(self._session.lobby.choices)]:
            self._vote(_VOTE_KEYS.index(key) + 1)
        elif is_confirm and (card := self._cards.focused):
            self._vote(int(card.name))
        elif is_confirm:
            self._cards.move_focus(1)
        elif is_key(step := as_key(event), *SIDEWAYS):
            self._cards.move_focus(SIDEWAYS[step.key])
        else:
            return event.type == pygame.MOUSEBUTTONDOWN and self._cards.handle(event)
        return True

    def _vote(self, number: int) -> None:
        self._cards.focus_name = str(number)
        if number != self._session.lobby.own_vote:
            self._session.command(f"vote {number}")


def _best_copy(preview: Layout, playing: Layout) -> Layout | None:
    """Return this machine's own copy of a map if it has one, because that has the decoration too.

    It is `None` while that copy is being read. A host's map may share only its name with it.
    """
    own = playing
    if preview.name != playing.name and (reading := reading_shipped(preview.name)):
        if not reading.done():
            return None
        own = reading.result().layout
    is_same = (own.name, own.width) == (preview.name, preview.width)
    return own if is_same and len(own.walls) == len(preview.walls) else preview
