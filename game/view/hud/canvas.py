"""Text and panels, measured in units that grow with the window.

The canvas is at least 1280 by 720 units in any window, so a layout that fits there fits in all.
Text is only ever drawn as it is, in the font that comes with pygame.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from game.maps.layout import Point
from game.view.paint import Sketch, stamp
from game.view.palette import BLACK, INK, MUTED, TEXT, WHITE, Color, dimmed, mix

MIN_WIDTH, MIN_HEIGHT = 1280, 720
MARGIN = 24

Align = Literal["midleft", "center", "midright"]


class Style(NamedTuple):
    size: float
    color: Color = TEXT
    spacing: float = 0  # added between letters, as a share of the size


def label(color: Color, size: float = 12) -> Style:
    """For a few words in capitals."""
    return Style(size, color, spacing=0.14)


class Typesetter:
    """Holds the fonts, which die when pygame shuts down and so cannot be cached in a module."""

    def __init__(self) -> None:
        pygame.font.init()
        self._font = lru_cache(maxsize=64)(lambda size_px: pygame.Font(None, size_px))
        self.line = lru_cache(maxsize=1024)(self._line)

    def _line(self, text: str, style: Style, unit: float, max_px: float) -> pygame.Surface:
        """Set one line with a shadow, in smaller type if it would be wider than `max_px`."""
        text = "".join(char if char.isprintable() else " " for char in text)
        size_px = round(style.size * unit / 0.6875)  # pygame shrinks its own font by this much
        line = self._letters(text, style, size_px)
        while line.width + 1 > max_px and size_px > 4:
            size_px = max(4, min(size_px - 1, int(size_px * max_px / line.width)))
            line = self._letters(text, style, size_px)
        drop = 1 + size_px // 40
        shadow = line.copy()
        shadow.fill((*BLACK, 190), special_flags=pygame.BLEND_RGBA_MULT)
        shaded = pygame.Surface((line.width + 1, line.height + drop), pygame.SRCALPHA)
        shaded.fblits([(shadow, (1, drop)), (line, (0, 0))])
        return shaded

    def _letters(self, text: str, style: Style, size_px: int) -> pygame.Surface:
        font, gap = self._font(size_px), round(0.6875 * size_px * style.spacing)
        # A lone accent has no width, and pygame refuses to draw that.
        pieces = [piece for piece in (text if gap else [text]) if font.size(piece)[0]] or [" "]
        images = [font.render(piece, True, style.color) for piece in pieces]
        width = sum(image.width + gap for image in images) - gap
        line, x = pygame.Surface((width, images[0].height), pygame.SRCALPHA), 0
        for image in images:
            line.blit(image, (x, 0))
            x += image.width + gap
        return line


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
        """Draw one line, and say where it went."""
        line = self._typesetter.line(text, style, self.unit, max_width * self.unit)
        rect = line.get_rect(**{align: self.to_pixel(at)})
        stamp(self.surface, line, rect.center, alpha)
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
