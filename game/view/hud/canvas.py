"""Text and panels, measured in units that grow with the window.

The canvas is at least 1280 by 720 units in any window, so a layout that fits there fits in all.
Text is only ever drawn as it is: nothing in it is markup.
"""

from bisect import bisect
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from game.maps.layout import Point
from game.view.hud.fonts import LINE_HEIGHT, Fonts, Run
from game.view.paint import Sketch, stamp
from game.view.palette import BLACK, INK, MUTED, TEXT, WHITE, Color, dimmed, mix

MIN_WIDTH, MIN_HEIGHT = 1280, 720
MARGIN = 24
_MIN_SIZE_PX = 3
_MAX_LINE_LENGTH = 400

Align = Literal["midleft", "center", "midright"]


class Style(NamedTuple):
    size: float
    color: Color = TEXT
    spacing: float = 0  # added between letters, as a share of the size


def label(color: Color, size: float = 12) -> Style:
    """For a few words in capitals."""
    return Style(size, color, spacing=0.14)


class Typesetter:
    """Sets lines of text, and keeps the recent ones."""

    def __init__(self) -> None:
        self.fonts = Fonts()
        self.line = lru_cache(maxsize=1024)(self._line)
        self.wrap = lru_cache(maxsize=256)(self._wrap)

    def _line(self, text: str, style: Style, unit: float, max_px: float) -> pygame.Surface:
        """Set one line with a shadow, in smaller type if it would be wider than `max_px`."""
        size_px = _size_px(style, unit)
        while (width := self._width_px(text, style, size_px)) > max_px and size_px > _MIN_SIZE_PX:
            size_px = max(_MIN_SIZE_PX, min(size_px - 1, int(size_px * max_px / width)))
        line = pygame.Surface((width, round(LINE_HEIGHT * size_px)), pygame.SRCALPHA)
        x, gap = 0, round(size_px * style.spacing)
        for run in self._runs(text, style):
            self.fonts.draw(line, x, run, size_px, style.color)
            x += self.fonts.width_px(run, size_px) + gap
        shadow, shaded = line.copy(), pygame.Surface(line.size, pygame.SRCALPHA)
        shadow.fill((*BLACK, 190), special_flags=pygame.BLEND_RGBA_MULT)
        shaded.fblits([(shadow, (1, 1 + size_px // 28)), (line, (0, 0))])
        return shaded

    def _wrap(
        self, text: str, style: Style, unit: float, max_px: float, indent_px: float
    ) -> tuple[str, ...]:
        """Break at spaces where there are any, and otherwise anywhere, as Japanese needs."""
        lines: list[str] = []
        size_px = _size_px(style, unit)
        for rest in map(str.strip, text.splitlines()):
            while rest:
                room = max_px if lines else max_px - indent_px
                ends = range(1, min(len(rest), _MAX_LINE_LENGTH) + 1)
                end = bisect(ends, room, key=lambda n: self._width_px(rest[:n], style, size_px))
                if end < len(rest) and (space := rest.rfind(" ", 0, end + 1)) > 0:
                    end = space
                lines.append(rest[: max(1, end)])
                rest = rest[max(1, end) :].lstrip()
        return tuple(lines)

    def _runs(self, text: str, style: Style) -> list[Run]:
        return [
            run for part in (text if style.spacing else [text]) for run in self.fonts.runs(part)
        ]

    def _width_px(self, text: str, style: Style, size_px: int) -> int:
        """With one pixel for the shadow."""
        widths = [self.fonts.width_px(run, size_px) for run in self._runs(text, style)]
        return 1 + sum(widths) + round(size_px * style.spacing) * len(widths[1:])


def _size_px(style: Style, unit: float) -> int:
    return max(_MIN_SIZE_PX, round(style.size * unit))


class Canvas:
    def __init__(self, surface: pygame.Surface, typesetter: Typesetter) -> None:
        self.surface, self._typesetter = surface, typesetter
        self.unit = min(surface.width / MIN_WIDTH, surface.height / MIN_HEIGHT)  # in pixels
        self.width, self.height = surface.width / self.unit, surface.height / self.unit
        self.middle_x, self.middle_y = self.width / 2, self.height / 2

    def to_pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.unit), round(point[1] * self.unit)

    def from_pixel(self, pixel: Point) -> Point:
        return pixel[0] / self.unit, pixel[1] / self.unit

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def measure(self, text: str, style: Style, max_width: float = MIN_WIDTH) -> float:
        return (
            self._typesetter.line(text, style, self.unit, max_width * self.unit).width / self.unit
        )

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
        line = self._typesetter.line(text, style, self.unit, max_width * self.unit)
        rect = line.get_rect(**{align: self.to_pixel(at)})
        stamp(self.surface, line, rect.center, alpha)
        rect.inflate_ip(0, round(rect.height / LINE_HEIGHT) - rect.height)
        return pygame.FRect(self.from_pixel(rect.topleft), self.from_pixel(rect.size))

    def icon(self, sprite: pygame.Surface, centre: Point, alpha: float = 1) -> None:
        stamp(self.surface, sprite, self.to_pixel(centre), alpha)

    def panel(
        self, box: pygame.FRect, color: Color = INK, alpha: float = 0.9, rounding: float = 7
    ) -> None:
        rect = self._rect(box)
        if rect.width > 0 and rect.height > 0 and alpha > 0:
            radius = min(self.pixels(rounding), min(rect.size) // 2)
            opacity = round(25.5 * round(10 * min(1.0, alpha)))  # few steps, so few to cache
            self.surface.blit(_panel(rect.size, color, opacity, radius), rect)

    def bar(self, box: pygame.FRect, color: Color) -> None:
        pygame.draw.rect(self.surface, color, self._rect(box))

    def dim(self, brightness: float) -> None:
        self.surface.fill(dimmed(WHITE, brightness), special_flags=pygame.BLEND_RGB_MULT)

    def _rect(self, box: pygame.FRect) -> pygame.Rect:
        """Round the edges and not the size, so that gaps stay even. A hairline stays visible."""
        (left, top), (right, bottom) = self.to_pixel(box.topleft), self.to_pixel(box.bottomright)
        width, height = max(right - left, box.width >= 1), max(bottom - top, box.height >= 1)
        return pygame.Rect(left, top, width, height)


def box_at(centre: Point, width: float, height: float) -> pygame.FRect:
    return pygame.FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def fade(age: float, seconds: float, out_seconds: float = 0.35) -> float:
    """The opacity of something that shows for `seconds` in all."""
    return min(1.0, max(0.0, (seconds - age) / out_seconds))


@lru_cache(maxsize=96)
def _panel(size: tuple[int, int], color: Color, opacity: int, radius: int) -> pygame.Surface:
    """A rounded box with a hairline edge, which keeps it apart from a ground of its own colour."""
    panel = _rounded(size, mix(color, MUTED, 0.2), radius)
    if radius > 1:
        panel.blit(_rounded((size[0] - 2, size[1] - 2), color, radius - 1), (1, 1))
    panel.fill((*WHITE, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return panel


def _rounded(size: tuple[int, int], color: Color, radius: int) -> pygame.Surface:
    box, disc = pygame.Surface(size, pygame.SRCALPHA), _disc(radius)
    box.fill(color)
    for is_right in (0, 1):
        for is_low in (0, 1):
            corner = is_right * (size[0] - radius), is_low * (size[1] - radius)
            quarter = 1 + is_right * radius, 1 + is_low * radius, radius, radius
            box.blit(disc, corner, quarter, pygame.BLEND_RGBA_MULT)
    return box


@lru_cache(maxsize=16)
def _disc(radius: int) -> pygame.Surface:
    sketch = Sketch(2 * radius, 2 * radius, 1)
    sketch.disc(WHITE, (0, 0), radius)
    disc = sketch.finish()
    disc.fill((*WHITE, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return disc
