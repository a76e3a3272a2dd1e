"""The Maps page: every map on the left, and on the right the playlist that is made of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.protocol.setup import MAX_PLAYLIST, Entry
from game.view.menu.layout import LEFT, WIDTH, draw_heading, on_sheet
from game.view.menu.map_list import MapList, map_title
from game.view.menu.page import TOP, Page, place_footer
from game.view.palette import DANGER, FAINT, MUTED, OWN, mix
from game.view.ui.canvas import Canvas, Style
from game.view.ui.theme import CARD, NOTE, draw_card, draw_paragraph, draw_plate, shortened
from game.view.ui.widgets import Button, ClickArea, Pager, Widget

_COLUMNS, _ROWS = 4, 3
_GRID_WIDTH, _HEIGHT, _GAP = 640, 484, 8
_ROTATION = (
    "With no playlist, the game goes through the maps that suit the number of players.\n"
    "Choose a map to add it here."
)


class MapTile(ClickArea):
    def __init__(self, maps: MapList, name: str, action: Callable[[], object]) -> None:
        super().__init__(action, map_title(name))
        self.name, self._maps, self._map_name = f"map {name}", maps, name

    def draw(self, canvas: Canvas, now: float) -> None:
        color = mix(CARD, FAINT, 0.25 * (self.is_hovered or self.is_focused))
        draw_plate(canvas, self.box, color, is_focused=self.is_focused)
        self._maps.draw_card(canvas, self.box.inflate(-12, -12), self._map_name, "")


class PlaylistPage(Page):
    def __init__(
        self,
        maps: MapList,
        playlist: Sequence[Entry],
        mode_titles: Mapping[str, str],
        done: Callable[[tuple[Entry, ...]], None],
    ) -> None:
        """`mode_titles` is by name, and the empty name is the mode that the host chose."""
        self._maps, self._titles = maps, mode_titles
        # A change of mods may have taken an entry's mode away.
        self._playlist = [
            each if each.mode in mode_titles else Entry(each.map_name) for each in playlist
        ]
        self._problem = ""
        self._pager = Pager(_COLUMNS * _ROWS, self._make_widgets)
        self._clear = Button("Clear", lambda: self._replace(slice(None)))
        self._done = Button("Done", lambda: done(tuple(self._playlist)), OWN)
        super().__init__([self._done], self._done, self._done.action)

    def show(self) -> None:
        self._maps.refresh()
        self._make_widgets()
        self.set_focus(self.widgets[0])

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE and self._maps.is_local:
            self._maps.add(event.file)
            self._maps.refresh()
            self._add(event.file)
        elif event.type == pygame.WINDOWFOCUSGAINED:  # perhaps back from the map editor
            self._maps.refresh()
            self._make_widgets()
        elif event.type == pygame.MOUSEWHEEL:
            self._pager.turn(-event.y)
        else:
            super().handle(event)

    def compose(self, canvas: Canvas, now: float) -> None:
        draw_heading(canvas, "Maps", "Choose maps to play them in that order")
        grid = on_sheet(canvas, LEFT, TOP - 8, _GRID_WIDTH, _HEIGHT)
        if self._pager.pages > 1:
            grid.height -= 30 + _GAP
            self._pager.box = FRect(grid.x, grid.bottom + _GAP, grid.width, 30)
        width, height = (grid.width + _GAP) / _COLUMNS, (grid.height + _GAP) / _ROWS
        for index, tile in enumerate(self._tiles):
            row, column = divmod(index, _COLUMNS)
            at = grid.x + column * width, grid.y + row * height
            tile.box = FRect(at, (width - _GAP, height - _GAP))
        left = LEFT + _GRID_WIDTH + 20
        self._draw_playlist(canvas, on_sheet(canvas, left, TOP - 8, LEFT + WIDTH - left, _HEIGHT))
        room = place_footer(canvas, self._clear, self._done)
        style = Style(15, DANGER if self._problem else MUTED)
        draw_paragraph(canvas, self._problem or self._advice(), room, style)

    def _draw_playlist(self, canvas: Canvas, card: FRect) -> None:
        draw_card(canvas, card)
        if not self._playlist:
            draw_paragraph(canvas, _ROTATION, card.inflate(-60, -60), NOTE)
        step = min(38, (card.height - 12) / max(1, len(self._playlist)))
        for index, (entry, (mode, remove)) in enumerate(
            zip(self._playlist, self._rows, strict=True)
        ):
            row = FRect(card.x + 10, card.y + 8 + index * step, card.width - 20, step - 4)
            remove.box = row.move_to(width=72, right=row.right)
            mode.box = row.move_to(width=144, right=remove.box.x - 6)
            style, room = Style(15), mode.box.x - row.x - 10
            title = shortened(canvas, f"{index + 1}  {map_title(entry.map_name)}", style, room)
            canvas.text(title, (row.x + 2, row.centery + 1), style, "midleft", max_width=room)

    def _advice(self) -> str:
        if any(self.focused is mode for mode, _ in self._rows):
            return "Press again for another mode."
        if self._maps.is_local:
            return f"Drop a Tiled map on this window, or keep it in {self._maps.folder}"
        return "These are the maps that the server found as it started."

    def _add(self, name: str) -> None:
        if len(self._playlist) >= MAX_PLAYLIST:
            self._problem = f"A playlist holds at most {MAX_PLAYLIST} matches."
        elif self._maps.is_local and isinstance(error := self._maps.load(name), str):
            self._problem = error
        else:
            self._replace(slice(len(self._playlist), None), Entry(name))

    def _step_mode(self, index: int) -> None:
        entry, names = self._playlist[index], list(self._titles)
        at = names.index(entry.mode)
        self._replace(slice(index, index + 1), entry._replace(mode=names[(at + 1) % len(names)]))

    def _replace(self, part: slice, *entries: Entry) -> None:
        self._playlist[part], self._problem = entries, ""
        self._make_widgets()

    def _make_widgets(self) -> None:
        """The focus goes by name, so it stays where it was."""
        shown = self._pager.page_of(self._maps.names)
        self._tiles = [MapTile(self._maps, name, partial(self._add, name)) for name in shown]
        self._rows: list[tuple[Button, Button]] = []
        for at, entry in enumerate(self._playlist):
            title = self._titles[entry.mode]
            mode = Button(title, partial(self._step_mode, at), name=f"mode {at}")
            remove = Button(
                "Remove", partial(self._replace, slice(at, at + 1)), name=f"remove {at}"
            )
            self._rows.append((mode, remove))
        pager: list[Widget] = [self._pager] if self._pager.pages > 1 else []
        buttons = [button for row in self._rows for button in row]
        self.use_widgets([*self._tiles, *pager, *buttons, self._clear, self._done])
