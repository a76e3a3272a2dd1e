"""The Mods page: a switch for each mod, and what the mod says of itself."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.protocol.setup import MAX_MODS
from game.server.mods.files import known_mods, summary_of
from game.util.folders import mods_folder
from game.view.menu.layout import LEFT, draw_heading, on_sheet
from game.view.menu.page import TOP, Page, place_footer, stack
from game.view.palette import DANGER, MUTED, OWN, TEXT, mix
from game.view.ui.canvas import Canvas, Style
from game.view.ui.theme import draw_card, draw_paragraph
from game.view.ui.widgets import Button, Pager, Switch, Widget

_ON_A_PAGE = 8


class ModsPage(Page):
    def __init__(
        self,
        offered: Sequence[str],
        chosen: Sequence[str],
        problem_with: Callable[[Sequence[str]], str],
        done: Callable[[tuple[str, ...]], None],
    ) -> None:
        """`problem_with` says why some mods cannot be played together, or returns nothing."""
        self._offered, self._chosen, self._problem_with = offered, list(chosen), problem_with
        self._summaries = {name: summary_of(file) for name, file in known_mods().items()}
        self._problem = "", ""  # a mod's name, and why it stays off
        self._pager = Pager(_ON_A_PAGE, self._make_widgets)
        self._done = Button("Done", lambda: done(tuple(self._chosen)), OWN)
        super().__init__([self._done], self._done, self._done.action)
        self._make_widgets()
        self.set_focus(self.widgets[0])

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._pager.turn(-event.y)
        else:
            super().handle(event)

    def compose(self, canvas: Canvas, now: float) -> None:
        draw_heading(canvas, "Mods", "They change the rules for everyone. Guests install nothing")
        stack(self._switches, on_sheet(canvas, LEFT, TOP - 8, 500, 48), 8)
        self._pager.box = on_sheet(canvas, LEFT, TOP + 444, 500, 32)
        card = on_sheet(canvas, LEFT + 520, TOP - 8, 520, 484)
        draw_card(canvas, card)
        name, (failed, problem) = self.focused.name.removeprefix("mod "), self._problem
        if name == failed:
            text, color = problem, DANGER
        else:
            text, color = self._summaries.get(name, ""), mix(MUTED, TEXT, 0.6)
        draw_paragraph(canvas, text, card.inflate(-64, -48), Style(19, color))
        note = f"Your own go in {mods_folder()}. A mod is a program, so use only those you trust."
        draw_paragraph(canvas, note, place_footer(canvas, Widget(), self._done), Style(15, MUTED))

    def _make_widgets(self) -> None:
        self._switches = []
        for name in self._pager.page_of(self._offered):
            switch = Switch(name, name in self._chosen, partial(self._switch, name))
            switch.name = f"mod {name}"
            self._switches.append(switch)
        pager: list[Widget] = [self._pager] if self._pager.pages > 1 else []
        self.use_widgets([*self._switches, *pager, self._done])

    def _switch(self, name: str, is_on: bool) -> None:
        wanted = [each for each in self._chosen if each != name] + [name] * is_on
        problem = self._problem_with(wanted) if is_on else ""
        if len(wanted) > MAX_MODS:
            problem = f"At most {MAX_MODS} mods can be played at once."
        self._chosen = self._chosen if problem else wanted
        self._problem = name if problem else "", problem
        self._make_widgets()
