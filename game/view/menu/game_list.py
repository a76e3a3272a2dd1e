"""The table of games on the Join page.

The selection follows a game's address and not its row, so it stays put while others come and go.
"""

import math
from collections.abc import Callable

import pygame
from pygame import FRect

from game.client.found_game import FoundGame
from game.maps.layout import Point
from game.view.hud.canvas import Canvas, Style, label
from game.view.menu.controls import Control, is_key
from game.view.menu.look import (
    BODY,
    CARD,
    NOTE,
    draw_dots,
    draw_paragraph,
    draw_plate,
    padlock,
    shortened,
)
from game.view.palette import DANGER, FAINT, GOLD, GOOD, INK, MUTED, OWN, TEXT, mix

VISIBLE_ROWS = 7

_HEAD, _ROW = 44, 48
_DOUBLE_CLICK_SECONDS = 0.4
# Each column's left edge and width.
_COLUMNS = {
    "GAME": (54, 380),
    "MAP": (454, 180),
    "PLAYERS": (654, 110),
    "STATE": (784, 120),
    "PING": (924, 90),
}


class GameList(Control):
    def __init__(self, open_selected: Callable[[], None]) -> None:
        super().__init__("Games")
        self.games: list[FoundGame] = []
        self.selected: FoundGame | None = None
        self.hint = ""
        self.is_chosen = True  # as opposed to the typed address
        self._open_selected = open_selected
        self._top = 0
        self._clicked_at = -math.inf

    def update(self, games: list[FoundGame]) -> None:
        same = (game for game in games if self.selected and game.address == self.selected.address)
        self.games, self.selected = games, next(same, games[0] if games else None)
        self.scroll(0)

    def scroll(self, rows: int) -> None:
        self._top = max(0, min(self._top + rows, len(self.games) - VISIBLE_ROWS))

    def take(self, event: pygame.Event) -> bool:
        if not (self.selected and is_key(event, pygame.K_UP, pygame.K_DOWN)):
            return False
        index = self.games.index(self.selected) + (1 if event.key == pygame.K_DOWN else -1)
        if not 0 <= index < len(self.games):
            return False
        self.selected = self.games[index]
        self._top = min(index, max(self._top, index - VISIBLE_ROWS + 1))
        return True

    def click(self, at: Point, now: float) -> None:
        for game, row in self._rows():
            if row.collidepoint(at):
                if game is self.selected and now - self._clicked_at < _DOUBLE_CLICK_SECONDS:
                    self._open_selected()
                self.selected, self._clicked_at = game, now

    def draw(self, canvas: Canvas, now: float) -> None:
        box = self.box
        draw_plate(canvas, box, CARD, is_focused=self.is_focused)
        for title, (left, _) in _COLUMNS.items():
            canvas.text(title, (box.x + left, box.y + 24), label(MUTED, 13), "midleft")
        canvas.bar(FRect(box.x + 14, box.y + _HEAD - 2, box.width - 28, 1), FAINT)
        for game, row in self._rows():
            if game is self.selected and self.is_chosen:
                canvas.panel(row, mix(INK, OWN, 0.25), alpha=1)
            _draw_game(canvas, game, box.x, row.centery + 1)
        if not self.games:
            canvas.text("Looking for games", (box.centerx, box.y + 130), Style(22))
            draw_dots(canvas, (box.centerx, box.y + 168), now)
            draw_paragraph(canvas, self.hint, FRect(box.centerx - 400, box.y + 192, 800, 120), NOTE)
        elif len(self.games) > VISIBLE_ROWS:
            share = VISIBLE_ROWS * _ROW / len(self.games)
            top = box.y + _HEAD + 4 + self._top * share
            canvas.panel(FRect(box.right - 9, top, 5, VISIBLE_ROWS * share), MUTED, alpha=1)

    def _rows(self) -> list[tuple[FoundGame, FRect]]:
        first = FRect(self.box.x + 12, self.box.y + _HEAD + 5, self.box.width - 24, _ROW - 2)
        shown = self.games[self._top : self._top + VISIBLE_ROWS]
        return [(game, first.move(0, _ROW * row)) for row, game in enumerate(shown)]


def _draw_game(canvas: Canvas, game: FoundGame, x: float, y: float) -> None:
    def cell(column: str, text: str, style: Style) -> None:
        left, width = _COLUMNS[column]
        text = shortened(canvas, text, style, width)
        canvas.text(text, (x + left, y), style, "midleft", max_width=width)

    if game.is_locked:
        canvas.icon(padlock(GOLD, canvas.unit), (x + 33, y - 1))
    cell("GAME", game.name, Style(BODY.size, MUTED if game.problem else TEXT))
    if game.problem:
        room = FRect(x + _COLUMNS["MAP"][0], y - _ROW / 2, 560, _ROW - 2)
        draw_paragraph(canvas, game.problem, room, Style(15, DANGER), "midleft")
        return
    plain, ping_ms = Style(17, mix(MUTED, TEXT, 0.5)), game.ping_ms
    cell("MAP", game.map, plain)
    cell("PLAYERS", f"{game.players} / {game.max_players}", plain)
    cell("STATE", game.state, plain)
    if ping_ms is not None:
        color = GOOD if ping_ms < 60 else GOLD if ping_ms < 150 else DANGER
        cell("PING", f"{ping_ms:.0f} ms", Style(17, color))
