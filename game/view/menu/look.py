"""What every page shares: its colours and type, its backdrop, and a few small pictures.

A page is laid out on a sheet of 1280 by 720 units in the middle of the canvas, so it has one layout
for every window.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect

from game.maps.layout import Point
from game.view.hud.canvas import MIN_HEIGHT, MIN_WIDTH, Align, Canvas, Style
from game.view.paint import Sketch, shine
from game.view.palette import FAINT, INK, MUTED, OWN, TEXT, VOID, Color, mix

LEFT, WIDTH = 120, 1040  # of a page's contents
CARD = mix(INK, FAINT, 0.16)
BODY, NOTE = Style(18), Style(16, MUTED)
UNLIMITED = 1e6  # a width at which text is never shrunk

_GRID = 80


def on_sheet(canvas: Canvas, x: float, y: float, width: float = 0, height: float = 0) -> FRect:
    left, top = (canvas.width - MIN_WIDTH) / 2, (canvas.height - MIN_HEIGHT) / 2
    return FRect(left + x, top + y, width, height)


def draw_backdrop(canvas: Canvas) -> None:
    canvas.surface.blit(_backdrop(canvas.surface.size, canvas.unit))


def draw_heading(canvas: Canvas, heading: str, note: str) -> None:
    row = on_sheet(canvas, LEFT, 44, WIDTH, 50)
    title = canvas.text(heading.upper(), row.midleft, Style(34, TEXT, spacing=0.2), "midleft")
    canvas.bar(FRect(row.x, row.bottom, title.width, 3), OWN)
    at = row.right, row.centery + 6
    canvas.text(note, at, NOTE, "midright", max_width=row.right - title.right - 40)


def draw_hints(canvas: Canvas, hints: Sequence[tuple[str, str]]) -> None:
    """A gamepad's buttons and what they do, along the bottom."""
    name_style, style = Style(12), Style(14, MUTED)
    caps = [max(22, canvas.measure(button, name_style) + 14) for button, _ in hints]
    words = [canvas.measure(meaning, style) + 36 for _, meaning in hints]
    x, y = on_sheet(canvas, (MIN_WIDTH - sum(caps) - sum(words) + 28) / 2, 699).topleft
    for (button, meaning), cap, word in zip(hints, caps, words, strict=True):
        canvas.panel(FRect(x, y - 11, cap, 22), FAINT, alpha=1, rounding=11)
        canvas.text(button, (x + cap / 2, y + 1), name_style)
        canvas.text(meaning, (x + cap + 8, y + 1), style, "midleft")
        x += cap + word


def draw_plate(canvas: Canvas, box: FRect, color: Color, *, is_focused: bool) -> None:
    """The ground of a control. The one that has the keyboard is ringed."""
    if is_focused:
        canvas.panel(box.inflate(5, 5), OWN, alpha=1, rounding=9)
    canvas.panel(box, color, alpha=1)


def draw_paragraph(
    canvas: Canvas, text: str, box: FRect, style: Style, align: Align = "center"
) -> None:
    """Fit the text in the box, in smaller type if need be."""
    lines = canvas.wrap(text, style, box.width)
    while len(lines) * line_height(style) > box.height and style.size > 10:
        style = style._replace(size=style.size - 1)
        lines = canvas.wrap(text, style, box.width)
    lines = lines[: max(1, int(box.height / line_height(style)))]
    for row, line in enumerate(lines):
        y = box.centery + (row - (len(lines) - 1) / 2) * line_height(style)
        canvas.text(line, (getattr(box, align)[0], y), style, align, max_width=box.width + 2)


def line_height(style: Style) -> float:
    return 1.5 * style.size


def shortened(canvas: Canvas, text: str, style: Style, width: float) -> str:
    full = canvas.measure(text, style, UNLIMITED)
    return text if full <= width else text[: int(len(text) * width / full) - 2].rstrip() + "..."


def draw_dots(canvas: Canvas, centre: Point, now: float) -> None:
    """Says that something is being waited for."""
    for dot in range(5):
        color = mix(FAINT, OWN, round(math.sin(5 * now - 0.8 * dot), 1))
        canvas.panel(FRect(centre[0] + 18 * (dot - 2) - 4, centre[1] - 4, 8, 8), color, 1)


@lru_cache(maxsize=16)
def chevron(color: Color, direction: int, unit: float) -> pygame.Surface:
    sketch = Sketch(14, 20, unit)
    for side in (-1, 1):
        sketch.capsule(color, (-3 * direction, 6 * side), (3 * direction, 0), 1.5)
    return sketch.finish()


@lru_cache(maxsize=4)
def padlock(color: Color, unit: float) -> pygame.Surface:
    sketch = Sketch(18, 22, unit)
    sketch.disc(color, (0, -4), 5.5)
    sketch.disc(color, (0, -4), 3.3, alpha=0)
    sketch.box(color, (-7.5, -2), (7.5, 9), rounding=2)
    sketch.disc(INK, (0, 3.5), 1.8)
    return sketch.finish()


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int], unit: float) -> pygame.Surface:
    surface, step = pygame.Surface(size), _GRID * unit
    surface.fill(VOID)
    line, (width, height), thickness = mix(VOID, FAINT, 0.14), size, max(1, round(unit))
    for index in range(math.ceil(max(size) / step) + 1):
        surface.fill(line, (width / 2 % step + index * step, 0, thickness, height))
        surface.fill(line, (0, height / 2 % step + index * step, width, thickness))
    light = pygame.Surface((256, 256))  # painted small, which at 4K is far quicker
    shine(light, OWN, (128, 100), 160, 0.1)
    surface.blit(pygame.transform.smoothscale(light, size), special_flags=pygame.BLEND_RGB_ADD)
    return surface
