"""The first page: one click to play, and the way to everything else."""

from collections.abc import Sequence

from pygame import FRect

from game import __version__
from game.client.preferences import PreferenceFile
from game.view.hud.canvas import Canvas, Style
from game.view.menu.controls import Button
from game.view.menu.look import LEFT, NOTE, WIDTH, draw_paragraph, on_sheet
from game.view.menu.page import Page, stack
from game.view.menu.poster import draw_poster
from game.view.palette import GOLD, MUTED, OWN, TEXT

_COLUMN_WIDTH, _COLUMN_HEIGHT = 500, 366
_SMALL = Style(15, MUTED)


class TitlePage(Page):
    def __init__(self, buttons: Sequence[Button], preferences: PreferenceFile) -> None:
        """Esc goes to the last button, and does not press it: one Esc too many must not quit."""
        super().__init__(buttons, buttons[0], lambda: self.set_focus(buttons[-1]))
        self._preferences = preferences

    def compose(self, canvas: Canvas, now: float) -> None:
        draw_poster(canvas, on_sheet(canvas, 650, 100, 480, 520), now)
        row = on_sheet(canvas, LEFT, 76, _COLUMN_WIDTH, 84)
        style = Style(66, TEXT, spacing=0.3)
        canvas.text("HINDSIGHT", row.midleft, style, "midleft", max_width=row.width + 4)
        canvas.bar(FRect(row.x, row.bottom, row.width, 3), OWN)
        canvas.text("What you saw is what you hit.", (row.x, row.bottom + 28), NOTE, "midleft")
        height = (_COLUMN_HEIGHT + 12) / len(self.controls) - 12
        stack(self.controls, on_sheet(canvas, LEFT, 236, _COLUMN_WIDTH, height), gap=12)
        self._draw_foot(canvas, on_sheet(canvas, LEFT, 622, WIDTH, 70))

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        if self._preferences.problem:
            draw_paragraph(canvas, self._preferences.problem, foot, Style(16, GOLD))
            return
        name = self._preferences.current.nickname
        canvas.text(f"Playing as {name}", foot.midleft, _SMALL, "midleft", max_width=700)
        canvas.text(f"Version {__version__}", foot.midright, _SMALL, "midright")
