"""The maps that a host can choose from, and the card that shows one.

A map is read only when it is looked at, and one at a time on another thread, so a page of them
opens at once. One that cannot be played stays in the list, with its error in place of its picture.
"""

import contextlib
from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path

from pygame import FRect

from game.maps.layout import MapError
from game.maps.loader import MAP_SUFFIXES, MapInfo, shipped_maps
from game.util.folders import files_in, maps_folder
from game.view.hud.map_picture import draw_map_picture, start_reading
from game.view.palette import DANGER, MUTED
from game.view.ui.canvas import Canvas, Style
from game.view.ui.theme import NOTE, draw_paragraph, shortened

MAX_OWN_MAPS = 200


class MapList:
    """A map is known by what the server takes: a name or a path."""

    def __init__(self, on_server: Iterable[str] | None = None) -> None:
        """For a game that is running, `on_server` has the names of all that can be chosen."""
        self.folder = maps_folder()
        self.is_local = on_server is None
        self.names = list(on_server or ())
        self._dropped: list[str] = []
        self._files: dict[str, str] = {}  # The user's own, by the names that a server gives them.
        self._reads: dict[str, Future[MapInfo]] = {}

    def refresh(self) -> None:
        """List the maps, and forget the user's own: a file may have been edited since."""
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)  # so that it is there to be found
        shipped = shipped_maps()
        own = [*map(str, files_in(self.folder, MAP_SUFFIXES)[:MAX_OWN_MAPS]), *self._dropped]
        self._files = {Path(file).stem: file for file in own if Path(file).stem not in shipped}
        self._reads = {name: read for name, read in self._reads.items() if name in shipped}
        if self.is_local:
            self.names = list(dict.fromkeys([*shipped, *own]))

    def add(self, path: str) -> None:
        self._dropped.append(path)

    def source_of(self, name: str) -> str:
        """Return the file of an own map that a server has named, or else the name as it is."""
        return self._files.get(name, name)

    def load(self, name_or_path: str) -> MapInfo | str:
        """Wait for the map, and return it or why it cannot be played."""
        reading = self._reading(name_or_path)
        if isinstance(error := reading.exception(), MapError):
            return str(error).replace(name_or_path, map_title(name_or_path))
        return reading.result()

    def draw_card(self, canvas: Canvas, cell: FRect, name: str, note: str) -> None:
        """The picture, the title and a note. With no note, it says how many players suit it."""
        info, size = self._peek(name), 15 if cell.width > 140 else 12
        above = FRect(cell.topleft, (cell.width, cell.height - 2.6 * size))
        if isinstance(info, MapInfo):
            draw_map_picture(canvas, above, info.layout)
            counts = dict.fromkeys(map(str, (info.fewest_players, info.most_players)))
            note = note or f"{' to '.join(counts)} players"
        elif info and self.is_local:
            draw_paragraph(canvas, info, above, NOTE._replace(color=DANGER))
            note = "Cannot be played"
        elif not self.is_local:
            draw_map_picture(canvas, above, None)
        lines = (map_title(name), Style(size), 1.7), (note, Style(size - 2, MUTED), 0.5)
        for text, style, rise in lines:
            at = cell.centerx, cell.bottom - rise * size
            canvas.text(shortened(canvas, text, style, cell.width), at, style, max_width=cell.width)

    def _peek(self, name: str) -> MapInfo | str | None:
        """Like `load`, but return `None` if the map has not been read yet."""
        if not (self.is_local or name in self._files or name in shipped_maps()):
            return None  # A name that came from a server is never opened as a path.
        source = name if self.is_local else self.source_of(name)
        if source not in self._reads and not all(read.done() for read in self._reads.values()):
            return None
        return self.load(source) if self._reading(source).done() else None

    def _reading(self, name_or_path: str) -> Future[MapInfo]:
        if name_or_path not in self._reads:
            self._reads[name_or_path] = start_reading(name_or_path)
        return self._reads[name_or_path]


def map_title(name_or_path: str) -> str:
    return name_or_path.title() if name_or_path in shipped_maps() else Path(name_or_path).name
