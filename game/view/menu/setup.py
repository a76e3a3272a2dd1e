"""What the Host page and the Next match page share: the rules, and pictures of the maps."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.client.profile.preferences import MAX_BOTS, SKILL_NAMES
from game.maps.loader import rotation_maps
from game.protocol.setup import USUAL_LIMIT, Entry, MatchSetup, OfferedMode
from game.view.hud.wording import counted
from game.view.menu.layout import LEFT, on_sheet
from game.view.menu.map_list import MapList, map_title
from game.view.menu.mods import ModsPage
from game.view.menu.page import TOP, Page, place_footer, stack
from game.view.menu.playlist import PlaylistPage
from game.view.palette import DANGER, MUTED, OWN
from game.view.ui.canvas import Canvas, Style
from game.view.ui.theme import WELL, draw_card, draw_paragraph, shortened
from game.view.ui.widgets import Button, Choice, ClickArea, Row, Switch, Widget

_SECONDS = [60 * minutes for minutes in (1, 2, 3, 5, 8, 10, 15, 20, 30, 60)]
_SCORES = (USUAL_LIMIT, 0, 1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300)
_SWITCHES = {
    "friendly_fire": "Friendly fire",
    "require_ready": "Everyone must be ready",
    "vote": "Vote on the next match",
}
_ADVICE = {
    "Maps": "Make a playlist of maps and modes. With none, maps are picked to suit the party.",
    "Mods": "Mods change the weapons and the rules.",
    "Score limit": "Reaching it ends a match of this mode early.",
    "Bots": "Bots give up their places to people when the game is full.",
    "Friendly fire": "Let team-mates hurt each other.",
    "Everyone must be ready": "A countdown starts the match once every player is ready.",
    "Vote on the next match": "During the results, players choose among three matches.",
}
_COLUMN_WIDTH, _HEIGHT, _ROW_HEIGHT, _GAP = 510, 484, 43, 6


class PageRow(Row, ClickArea):
    """A row whose value is chosen on a page of its own."""

    def __init__(self, label: str, text: str, open_page: Callable[[], None]) -> None:
        super().__init__(open_page, label)
        self._text = text

    def draw(self, canvas: Canvas, now: float) -> None:
        super().draw(canvas, now)
        field, room = self.field, self.field.width - 24
        canvas.panel(field, WELL, alpha=1, rounding=5)
        text = shortened(canvas, self._text, self.style, room)
        canvas.text(text, (field.centerx, field.centery + 1), self.style, max_width=room)


class SetupPage(Page):
    """A subclass says which modes and mods there are, and what its last button does."""

    def __init__(
        self,
        setup: MatchSetup,
        maps: MapList,
        show: Callable[[Page], None],
        back: Callable[[], None],
        verb: str,
        others: Sequence[Widget] = (),
    ) -> None:
        """`others` are more rows, which go under the pictures."""
        self.setup, self.maps, self._show = setup, maps, show
        self.modes: Sequence[OfferedMode] = ()
        self.problem = ""  # It takes the place of the advice until something is changed.
        self._others, self._rows = others, list[Widget]()
        self._back, self._go = Button("Back", back), Button(verb, self.submit, OWN)
        super().__init__([self._go], self._go, back)

    def offered_mods(self) -> Sequence[str]:
        raise NotImplementedError

    def problem_with(self, mods: Sequence[str]) -> str:
        return ""

    def use_mods(self, mods: tuple[str, ...]) -> None:
        self.change(mods=mods)

    def advice(self) -> str:
        return (
            self._mode.goal if self.focused.label == "Mode" else _ADVICE.get(self.focused.label, "")
        )

    def show(self) -> None:
        self.maps.refresh()
        self._make_rows()

    def change(self, **values: Any) -> None:
        if values.get("mode", self.setup.mode) != self.setup.mode:
            values["score_limit"] = USUAL_LIMIT  # Three suits flags, and does not suit kills.
        self.setup, self.problem = self.setup._replace(**values), ""
        self._make_rows()

    def compose(self, canvas: Canvas, now: float) -> None:
        column = on_sheet(canvas, LEFT, TOP - 8, _COLUMN_WIDTH, _HEIGHT)
        stack(self._rows, column.move_to(height=_ROW_HEIGHT), _GAP)
        card = column.move(_COLUMN_WIDTH + 20, 0)
        card.height -= len(self._others) * (_ROW_HEIGHT + _GAP)
        stack(self._others, card.move_to(y=card.bottom + _GAP, height=_ROW_HEIGHT), _GAP)
        self._draw_maps(canvas, card)
        room = place_footer(canvas, self._back, self._go)
        style = Style(15, DANGER if self.problem else MUTED)
        draw_paragraph(canvas, self.problem or self.advice(), room, style)

    @property
    def _mode(self) -> OfferedMode:
        return next((each for each in self.modes if each.name == self.setup.mode), self.modes[0])

    def _draw_maps(self, canvas: Canvas, card: FRect) -> None:
        draw_card(canvas, card)
        rotation = [Entry(name) for name in rotation_maps() if name in self.maps.names]
        entries, area = self.setup.playlist or rotation, card.inflate(-8, -8)
        titles = {mode.name: mode.title for mode in self.modes}
        rows = max(1, round(math.sqrt(len(entries) * area.height / area.width)))
        columns = max(1, math.ceil(len(entries) / rows))
        width, height = area.width / columns, area.height / rows
        for index, entry in enumerate(entries):
            row, column = divmod(index, columns)
            left = area.centerx + (column - min(columns, len(entries) - row * columns) / 2) * width
            cell = FRect(left, area.y + row * height, width, height).inflate(-8, -8)
            note = titles.get(entry.mode, self._mode.title) if self.setup.playlist else ""
            self.maps.draw_card(canvas, cell, entry.map_name, note)

    def _make_rows(self) -> None:
        setup, titles = self.setup, {mode.name: mode.title for mode in self.modes}
        usual = f"Usual: {self._mode.usual_score_limit or 'none'}"
        scores = {USUAL_LIMIT: usual, 0: "None"}
        self._rows = [
            self._choice("mode", "Mode", list(titles), lambda name: titles.get(name, name)),
            PageRow("Maps", _describe(setup.playlist), self._open_maps),
            PageRow("Mods", ", ".join(setup.mods) or "None", self._open_mods),
            self._choice("match_seconds", "Match length", _SECONDS, _length),
            self._choice("score_limit", "Score limit", _SCORES, lambda n: scores.get(n, str(n))),
            self._choice("bots", "Bots", range(MAX_BOTS + 1), lambda n: str(n or "None")),
            self._choice("bot_skill", "Bot skill", SKILL_NAMES, str.title),
            *(
                Switch(text, getattr(setup, key), partial(self._set, key))
                for key, text in _SWITCHES.items()
            ),
        ]
        self.use_widgets([*self._rows, *self._others, self._back, self._go])

    def _choice(
        self, key: str, label: str, options: Sequence[Any], describe: Callable[[Any], str]
    ) -> Widget:
        """A value that a command or a config has set is offered too, whatever it is."""
        value = getattr(self.setup, key)
        choice = Choice(
            label, options if value in options else sorted([*options, value]), value, describe
        )
        choice.on_change = partial(self._set, key)
        return choice

    def _set(self, key: str, value: object) -> None:
        self.change(**{key: value})

    def _open_maps(self) -> None:
        def done(playlist: tuple[Entry, ...]) -> None:
            self.change(playlist=playlist)
            self._show(self)

        titles = {"": "Chosen mode"} | {mode.name: mode.title for mode in self.modes}
        self._show(PlaylistPage(self.maps, self.setup.playlist, titles, done))

    def _open_mods(self) -> None:
        def done(mods: tuple[str, ...]) -> None:
            self.use_mods(mods)
            self._show(self)

        self._show(ModsPage(self.offered_mods(), self.setup.mods, self.problem_with, done))


def _describe(playlist: Sequence[Entry]) -> str:
    if len(playlist) == 1:
        return map_title(playlist[0].map_name)
    return f"A playlist of {counted(len(playlist), 'map')}" if playlist else "Rotation"


def _length(seconds: float) -> str:
    return f"{seconds:g} s" if seconds % 60 else f"{seconds / 60:g} min"
