"""The tournament's window: the game's own overview, and a line that says which match this is.

The server runs in the window's frames. So the tournament waits while a map is painted, and the
class misses none of it.
"""

import pygame

from game.client.profile.preferences import PreferenceFile
from game.maps.layout import Point
from game.server.game_server import GameServer
from game.util.folders import settings_folder
from game.view.app import App
from game.view.menu.dialogs import Dialog
from game.view.menu.local_game import LocalGame
from game.view.palette import DANGER, GOLD, INK, OWN
from game.view.render.software import Target, drawing_on
from game.view.ui import shapes
from game.view.ui.canvas import Canvas, Style, Typesetter, box_at
from game.view.ui.widgets import Button, is_key
from game.view.visual_settings import VisualSettings
from game.workshop.teaching.tournament import Tournament

_LONGEST_FRAME_SECONDS = 0.25  # On a slower machine, the tournament's time runs slow.
_TITLE = Style(20, GOLD)
_APP_KEYS = pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_TAB, pygame.K_m


class Projector:
    """A `Screen`."""

    takes_draw_list = True

    def __init__(self, server: GameServer, contest: Tournament) -> None:
        self.is_done = False
        self._contest, self._game = contest, LocalGame(server)
        chosen = PreferenceFile(settings_folder()).current
        visuals = VisualSettings(
            flashes=chosen.flashes, brightness_percent=chosen.brightness_percent
        )
        self._app = App(self._game.session, "the tournament", visuals=visuals)
        self._app.opens_on_overview = self._app.loads_in_steps = True
        self._app.speaker.volume = chosen.volume_percent / 100
        self._typesetter = Typesetter()
        self._question: Dialog | None = None
        self._now: float | None = None

    def frame(
        self, surface: Target, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        events = [event for event in events if self._is_for_the_app(event)]
        if self._now is not None and not self._is_waiting:
            self._game.advance(min(now - self._now, _LONGEST_FRAME_SECONDS))
        self._now = now
        with drawing_on(surface) as draws:
            self._app.frame(draws, events, pointer, self._game.time)
            canvas = Canvas(draws, self._typesetter)
            self._draw_headline(canvas)
            if self._question:
                canvas.dim(0.3)
                self._question.draw(canvas, pointer, now)

    def close(self) -> None:
        self._app.speaker.sustain(())

    @property
    def _is_waiting(self) -> bool:
        is_loading = self._app.is_loading or self._game.session.loading_progress is not None
        return bool(is_loading or self._question or self._contest.is_over)

    def _is_for_the_app(self, event: pygame.Event) -> bool:
        """Act on the events that are for this window itself."""
        if self._question:
            self._question.handle(event)
            return event.type == pygame.KEYUP
        if is_key(event, pygame.K_ESCAPE):
            buttons = Button("Close", self._leave, DANGER), Button("Go on", self._go_on, OWN)
            self._question = Dialog("Paused", "Closing the window ends the tournament.", buttons)
        return event.type != pygame.KEYDOWN or event.key in _APP_KEYS

    def _leave(self) -> None:
        self.is_done = True

    def _go_on(self) -> None:
        self._question = None

    def _draw_headline(self, canvas: Canvas) -> None:
        """The news goes over the results' countdown, because after the final no match follows."""
        contest = self._contest
        if contest.news:
            box = box_at((canvas.middle_x, canvas.middle_y + 296), 1200, 64)
            canvas.panel(box, INK, alpha=1)
            canvas.text(contest.news, box.center, Style(32, GOLD), max_width=box.width - 40)
        else:
            shapes.caption(canvas, contest.title, (canvas.middle_x, canvas.height - 20), _TITLE)
