"""The screens around the game: connecting, a failure, the Esc menu, and the first-run hint.

A dialog that has buttons returns where it drew them, so a click is judged against what was seen.
"""

import math
import textwrap
from enum import Enum

import pygame
from pygame import FRect

from game.maps.layout import Point
from game.view.hud.canvas import Canvas, Style, box_at, label
from game.view.paint import shine
from game.view.palette import DANGER, FAINT, INK, MUTED, OWN, TEXT, VOID, Color, mix

MAX_MESSAGE_LINES = 8

_CONTROLS = (
    ("W A S D", "Move (or the arrow keys)"),
    ("Mouse", "Aim"),
    ("Left button", "Fire (hold to charge the railgun)"),
    ("Right button", "Sights, or the weapon's second fire"),
    ("Space", "Dodge"),
    ("Shift or E", "Shield (parries as it goes up)"),
    ("R", "Reload, or clear a jam"),
    ("1 to 9, 0", "Choose a weapon (or the wheel)"),
    ("Tab", "Scores"),
    ("M", "Sound on or off"),
    ("F11", "Full screen"),
)
_HINT_ROWS = (
    (("W A S D", "Move"), ("Mouse", "Aim and fire"), ("Space", "Dodge"), ("Shift or E", "Shield")),
    (("R", "Reload"), ("1 2 3 ...", "Weapons"), ("Tab", "Scores"), ("Esc", "Menu")),
)
_HINT_WIDTHS = (136, 176, 134, 158)
_KEY, _MEANING = Style(12), Style(14, mix(MUTED, TEXT, 0.5))


class Action(Enum):
    RESUME = "Resume"
    QUIT = "Quit"


Buttons = dict[Action, pygame.Rect]  # in pixels


def draw_connecting(canvas: Canvas, destination: str, now: float) -> None:
    x, y = canvas.middle_x, canvas.middle_y
    _draw_backdrop(canvas, y - 50)
    canvas.text(f"Connecting to {destination}", (x, y + 46), Style(19, spacing=0.04))
    for dot in range(5):
        glow = math.sin(5 * now - 0.8 * dot)
        canvas.panel(box_at((x + 18 * (dot - 2), y + 84), 8, 8), mix(FAINT, OWN, round(glow, 1)), 1)
    canvas.text("Esc to cancel", (x, canvas.height - 44), Style(14, MUTED))


def draw_failure(canvas: Canvas, message: str, pointer: Point) -> Buttons:
    lines = textwrap.wrap(message, 70, max_lines=MAX_MESSAGE_LINES, placeholder=" ...")
    box = box_at((canvas.middle_x, canvas.middle_y + 70), 760, 140 + 28 * len(lines))
    _draw_backdrop(canvas, box.y - 84)
    canvas.panel(box, mix(INK, FAINT, 0.2), alpha=1, rounding=10)
    canvas.text("NOT CONNECTED", (box.centerx, box.y + 32), label(DANGER, 14))
    for row, line in enumerate(lines):
        canvas.text(line, (box.centerx, box.y + 68 + 28 * row), Style(18), max_width=box.width - 40)
    button = box_at((box.centerx, box.bottom - 42), 180, 40)
    return {Action.QUIT: _draw_button(canvas, button, Action.QUIT, "Enter", OWN, pointer)}


def draw_menu(canvas: Canvas, pointer: Point) -> Buttons:
    canvas.dim(0.4)
    box = box_at((canvas.middle_x, canvas.middle_y), 460, 184 + 33 * len(_CONTROLS))
    canvas.panel(box, mix(INK, FAINT, 0.14), alpha=1, rounding=10)
    canvas.text("HINDSIGHT", (box.centerx, box.y + 40), Style(26, TEXT, spacing=0.3))
    canvas.text("The match goes on while this is open", (box.centerx, box.y + 70), Style(13, MUTED))
    for row, (key, meaning) in enumerate(_CONTROLS):
        y = box.y + 114 + 33 * row
        _draw_key(canvas, key, box.x + 146 - _key_width(canvas, key), y)
        canvas.text(meaning, (box.x + 162, y + 1), _MEANING, "midleft")
    resume, leave = (box_at((box.centerx + dx, box.bottom - 44), 188, 40) for dx in (-100, 100))
    return {
        Action.RESUME: _draw_button(canvas, resume, Action.RESUME, "Esc", OWN, pointer),
        Action.QUIT: _draw_button(canvas, leave, Action.QUIT, "Enter", DANGER, pointer),
    }


def draw_hints(canvas: Canvas, alpha: float) -> None:
    box = box_at((canvas.middle_x, canvas.height - 116), sum(_HINT_WIDTHS), 74)
    canvas.panel(box, alpha=0.9 * alpha)
    for row, hints in enumerate(_HINT_ROWS):
        x, y = box.x + 10, box.y + 21 + 32 * row
        for (key, text), width in zip(hints, _HINT_WIDTHS, strict=True):
            _draw_key(canvas, key, x, y, alpha)
            left = x + _key_width(canvas, key) + 8
            canvas.text(text, (left, y + 1), _MEANING, "midleft", alpha=alpha)
            x += width


def _key_width(canvas: Canvas, key: str) -> float:
    return canvas.measure(key, _KEY) + 16


def _draw_key(canvas: Canvas, key: str, left: float, y: float, alpha: float = 1) -> None:
    cap = FRect(left, y - 12, _key_width(canvas, key), 24)
    canvas.panel(cap, FAINT, alpha, rounding=5)
    canvas.text(key, (cap.centerx, y + 1), _KEY, alpha=alpha)


def _draw_button(
    canvas: Canvas, box: FRect, action: Action, key: str, color: Color, pointer: Point
) -> pygame.Rect:
    is_hovered = box.collidepoint(canvas.from_pixel(pointer))
    canvas.panel(box, mix(INK, color, 0.45 if is_hovered else 0.25), alpha=1)
    canvas.text(action.value, (box.x + 18, box.centery + 1), Style(16), "midleft")
    canvas.text(key, (box.right - 18, box.centery + 1), Style(12, color), "midright")
    return pygame.Rect(canvas.to_pixel(box.topleft), canvas.to_pixel(box.size))


def _draw_backdrop(canvas: Canvas, title_y: float) -> None:
    canvas.surface.fill(VOID)
    line = mix(VOID, FAINT, 0.14)
    for x in range(round(canvas.middle_x) % 80, math.ceil(canvas.width), 80):
        canvas.bar(FRect(x, 0, 1, canvas.height), line)
    for y in range(round(canvas.middle_y) % 80, math.ceil(canvas.height), 80):
        canvas.bar(FRect(0, y, canvas.width, 1), line)
    centre = canvas.middle_x, title_y
    shine(canvas.surface, OWN, canvas.to_pixel(centre), canvas.pixels(420), 0.1)
    title = canvas.text("HINDSIGHT", centre, Style(64, TEXT, spacing=0.3))
    canvas.bar(box_at((canvas.middle_x, title.bottom + 8), title.width, 3), OWN)
