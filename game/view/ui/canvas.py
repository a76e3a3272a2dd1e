"""Text and panels, measured in units that grow with the window.

The canvas is at least 1280 by 720 units in any window, so a layout that fits there fits in all.
Text is only ever drawn as it is: nothing in it is markup.
"""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVarTuple
from weakref import WeakKeyDictionary

import pygame

from game.maps.layout import Point
from game.view.camera.camera import Camera
from game.view.palette import BLACK, FAINT, INK, MUTED, Color, mix
from game.view.render.draw_list import DrawList, Piece
from game.view.ui.fonts import LINE_HEIGHT
from game.view.ui.typesetter import Style as Style
from game.view.ui.typesetter import Typesetter as Typesetter
from game.view.ui.typesetter import label as label

MIN_WIDTH, MIN_HEIGHT = 1280, 720
MARGIN = 24

Align = Literal["midleft", "center", "midright"]
_HALVES_LEFT_OF = {"midleft": 0, "center": 1, "midright": 2}  # of a line's width
Facts = TypeVarTuple("Facts")


class _Drawing(NamedTuple):
    facts: tuple[object, ...]  # everything that it was drawn from
    piece: Piece
    bounds: list[pygame.Rect]  # one around all of its parts, or none if it has no parts


# By typesetter, because that lasts as long as the fonts do.
_DRAWINGS: WeakKeyDictionary[Typesetter, dict[object, _Drawing]] = WeakKeyDictionary()


class Canvas:
    """Covers the viewport of the draw list's present camera, which must count in pixels."""

    def __init__(self, draws: DrawList, typesetter: Typesetter) -> None:
        self.draws, self._typesetter = draws, typesetter
        self.size, self._offset = draws.camera.viewport.size, draws.camera.origin  # in pixels
        self.unit = min(self.size[0] / MIN_WIDTH, self.size[1] / MIN_HEIGHT)
        self.width, self.height = self.size[0] / self.unit, self.size[1] / self.unit
        self.middle_x, self.middle_y = self.width / 2, self.height / 2
        self._drawings = _DRAWINGS.setdefault(typesetter, {})
        self._drawn: list[pygame.Rect] = []

    def keep(self, draw: Callable[["Canvas", *Facts], object], *facts: *Facts) -> None:
        """Call `draw(canvas, *facts)`, or repeat what it drew if the facts are as they last were.

        Laying out costs far more than drawing. `draw` must depend on the facts alone, and draw only
        sprites, panels and bars.
        """
        key, kept = (self.size, *facts), self._drawings.get(draw)
        if kept is None or kept.facts != key:
            outer, self.draws, self._drawn = (self.draws, self._drawn), DrawList(self.size), []
            try:
                draw(self, *facts)
                bounds = [first.unionall(self._drawn) for first in self._drawn[:1]]
                kept = self._drawings[draw] = _Drawing(key, self.draws.as_piece(), bounds)
            finally:
                self.draws, self._drawn = outer
        self.draws.add(kept.piece)
        self._drawn += kept.bounds

    def track_drawing(self) -> list[pygame.Rect]:
        """Return a list that fills with the pixels' bounds of whatever is drawn from now on."""
        self._drawn = []
        return self._drawn

    def to_pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.unit), round(point[1] * self.unit)

    def from_pixel(self, pixel: Point) -> Point:
        return pixel[0] / self.unit, pixel[1] / self.unit

    def from_window(self, pixel: Point) -> Point:
        """Like `from_pixel`, for a pixel of the window. The canvas may cover only part of that."""
        return self.from_pixel((pixel[0] - self._offset[0], pixel[1] - self._offset[1]))

    def to_pixels(self, box: pygame.FRect) -> pygame.Rect:
        (x, y, width, height), unit = box, self.unit  # Adding a half makes the `Rect` round.
        return pygame.Rect(x * unit + 0.5, y * unit + 0.5, width * unit + 0.5, height * unit + 0.5)

    def clipped(self, box: pygame.FRect) -> AbstractContextManager[None]:
        return self.draws.through(Camera(self.to_pixels(box), 1, (0, 0)))

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def measure(self, text: str, style: Style, max_width: float = MIN_WIDTH) -> float:
        return self.typeset(text, style, max_width).width / self.unit

    def typeset(self, text: str, style: Style, max_width: float) -> pygame.Surface:
        """Return the picture of one line. It is shared, so do not draw on it."""
        return self._typesetter.line(text, style, self.unit, max_width * self.unit)

    def wrap(self, text: str, style: Style, width: float, indent: float = 0) -> tuple[str, ...]:
        """Cut a text into lines that fit. The first leaves room for `indent`."""
        return self._typesetter.wrap(text, style, self.unit, width * self.unit, indent * self.unit)

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        align: Align = "center",
        *,
        max_width: float = MIN_WIDTH - 2 * MARGIN,
        alpha: float = 1,
    ) -> pygame.FRect:
        """Draw one line, and say where it went. An accent may reach outside that."""
        unit, line = self.unit, self.typeset(text, style, max_width)
        (width, height), y = line.size, (at[1] * unit + 0.5) // 1
        left = (at[0] * unit + 0.5) // 1 - width * _HALVES_LEFT_OF[align] // 2
        rect, letters = pygame.Rect(left, y - height // 2, width, height), height / LINE_HEIGHT
        self.draws.sprite(line, rect.center, alpha)
        self._drawn.append(rect)
        return pygame.FRect(left / unit, (y - letters / 2) / unit, width / unit, letters / unit)

    def icon(self, sprite: pygame.Surface, centre: Point, alpha: float = 1) -> None:
        self.draws.sprite(sprite, pixel := self.to_pixel(centre), alpha)
        self._drawn.append(sprite.get_rect(center=pixel))

    def panel(
        self, box: pygame.FRect, color: Color = INK, alpha: float = 0.9, rounding: float = 7
    ) -> None:
        """A rounded box with a hairline edge, which keeps it apart from a ground of its colour."""
        rect = self._rect(box)
        if rect.width > 0 and rect.height > 0 and alpha > 0:
            radius = min(self.pixels(rounding), min(rect.size) // 2)
            opacity = round(min(1.0, alpha), 1)  # few steps, so few to cache
            self.draws.panel(color, rect, opacity, radius, _edge_of(color))
            self._drawn.append(rect)

    def bar(self, box: pygame.FRect, color: Color) -> None:
        if (rect := self._rect(box)).width > 0 and rect.height > 0:
            self.draws.box(color, rect)
            self._drawn.append(rect)

    def progress(self, box: pygame.FRect, share: float, color: Color) -> None:
        self.bar(box, mix(INK, FAINT, 0.7))
        self.bar(box.move_to(width=box.width * min(1.0, max(0.0, share))), color)

    def dim(self, brightness: float) -> None:
        self.draws.box(BLACK, pygame.Rect((0, 0), self.size), 1 - brightness)

    def _rect(self, box: pygame.FRect) -> pygame.Rect:
        """Round the edges and not the size, so that gaps stay even. A hairline stays visible."""
        (x, y, across, down), unit = box, self.unit
        left, top = round(x * unit), round(y * unit)
        right, bottom = round((x + across) * unit), round((y + down) * unit)
        width, height = max(right - left, across >= 1), max(bottom - top, down >= 1)
        return pygame.Rect(left, top, width, height)


def box_at(centre: Point, width: float, height: float) -> pygame.FRect:
    return pygame.FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def arrival(age: float, seconds: float = 0.07) -> float:
    """From 0 to 1, fast and then slowly. It does reach 1, so that what has arrived can be kept."""
    return round(1 - math.exp(-max(0.0, age) / seconds), 2)


def fade(age: float, seconds: float, out_seconds: float = 0.35) -> float:
    """The opacity of something that shows for `seconds` in all."""
    return min(1.0, max(0.0, (seconds - age) / out_seconds))


@lru_cache(maxsize=64)
def _edge_of(color: Color) -> Color:
    return mix(color, MUTED, 0.2)
