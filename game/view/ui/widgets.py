"""Buttons, switches, choices and sliders, for the menus, the HUD, the lab and the replay viewer.

A widget draws itself and reacts to input. A `WidgetGroup` decides which widget gets each event.
A widget with a value calls `on_change` with each new one. So its owner may either keep the widget
and read `value`, or make a new widget from its own state on every frame.

The box decides the size. A tall box gives the large form that the menus use, and a low box gives
the compact form, in which the owner draws any label.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import pygame
from pygame import FRect

from game.maps.layout import Point
from game.view.input.gamepad import pad_button
from game.view.palette import ENERGY, FAINT, GOOD, INK, MUTED, OWN, TEXT, Color, mix
from game.view.ui.canvas import Canvas, Style, box_at
from game.view.ui.theme import BODY, CARD, WELL, chevron, draw_plate, draw_ring, shortened

ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
DOUBLE_CLICK_SECONDS = 0.4

Value = TypeVar("Value")

_MAX_COMPACT_HEIGHT = 34
_LABEL = Style(17, mix(MUTED, TEXT, 0.45))


def is_key(event: pygame.Event, *keys: int) -> bool:
    return event.type == pygame.KEYDOWN and event.key in keys


def _ignore(value: object) -> None:
    pass


class Widget:
    """Something in a box that takes input. This base class is invisible, and only stops clicks."""

    is_draggable = False
    value: Any = None  # whatever a person can change in it

    def __init__(self, label: str = "", on_change: Callable[[Any], object] = _ignore) -> None:
        self.label, self.on_change = label, on_change
        self.name = label  # what the focus follows from frame to frame
        self.box = FRect()
        self.is_focused = self.is_hovered = False

    @property
    def is_compact(self) -> bool:
        return self.box.height <= _MAX_COMPACT_HEIGHT

    def change(self, value: object) -> None:
        self.value = value
        self.on_change(value)

    def handle(self, event: pygame.Event) -> bool:
        """Act on an event while focused, and say whether it was used."""
        return False

    def click(self, at: Point, now: float) -> None:
        """The left button went down here."""

    def drag(self, at: Point) -> None:
        """The pointer moved with that button still down."""

    def wheel(self, steps: int) -> bool:
        """Act on the wheel while under the pointer, and say whether it was used."""
        return False

    def focus(self) -> None:
        """The focus has come to this widget."""

    def blur(self) -> None:
        """The focus has left it."""

    def draw(self, canvas: Canvas, now: float) -> None:
        """Draw it in its box."""


class ClickArea(Widget):
    """An invisible button, for something that its owner draws."""

    def __init__(self, action: Callable[[], object], label: str = "") -> None:
        super().__init__(label)
        self.action = action

    def handle(self, event: pygame.Event) -> bool:
        if is_pressed := is_key(event, *ENTER_KEYS, pygame.K_SPACE):
            self.action()
        return is_pressed

    def click(self, at: Point, now: float) -> None:
        self.action()


class Button(ClickArea):
    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        color: Color = MUTED,
        note: str | None = None,  # at the right, which moves the label to the left
        *,
        name: str = "",  # for a label that changes, or that other buttons have too
        is_on: bool = False,
    ) -> None:
        super().__init__(action, label)
        self.name, self.note, self._color, self._is_on = name or label, note, color, is_on

    def draw(self, canvas: Canvas, now: float) -> None:
        box, y = self.box, self.box.centery + 1
        self._draw_background(canvas)
        if self.note is not None:
            size, note_size = (24, 15) if box.height > 44 else (16, 12)
            label = canvas.text(self.label, (box.x + size, y), Style(size), "midleft")
            style = Style(note_size, OWN if self.is_focused else mix(MUTED, TEXT, 0.25))
            if note := shortened(canvas, self.note, style, box.right - label.right - 2 * size):
                canvas.text(note, (box.right - size + 2, y + 1), style, "midright")
        elif self.label:
            style, padding = (Style(14), 6) if self.is_compact else (BODY, 20)
            canvas.text(self.label, (box.centerx, y), style, max_width=box.width - padding)

    def _draw_background(self, canvas: Canvas) -> None:
        is_plain, is_lit = self._color == MUTED, self.is_hovered or self.is_focused
        color = (OWN if self.is_focused or self._is_on else ENERGY) if is_plain else self._color
        if self.is_compact:
            fill = WELL if is_plain and not self._is_on else mix(INK, color, 0.25)
            if self.is_focused or self._is_on:
                draw_ring(canvas, self.box, OWN if self.is_focused else color)
            canvas.panel(self.box, mix(fill, TEXT, 0.14 * self.is_hovered), alpha=1, rounding=6)
        else:
            fill = mix(INK, color, (0.04 if is_plain else 0.2) + 0.1 * is_lit)
            draw_plate(canvas, self.box, fill, is_focused=self.is_focused)


class Row(Widget):
    """A label on the left and a field for a value on the right. A compact row is all field."""

    field_share = 0.56
    ring_color = OWN

    @property
    def field(self) -> FRect:
        if self.is_compact:
            return self.box
        width = self.box.width * self.field_share
        return FRect(self.box.right - width - 8, self.box.y + 7, width, self.box.height - 14)

    @property
    def style(self) -> Style:
        return Style(15) if self.is_compact else BODY

    def draw(self, canvas: Canvas, now: float) -> None:
        if not self.is_compact:
            color = mix(CARD, FAINT, 0.18 * (self.is_hovered or self.is_focused))
            draw_plate(canvas, self.box, color, is_focused=self.is_focused)
            at, room = (self.box.x + 20, self.box.centery + 1), self.field.x - self.box.x - 28
            style = BODY if self.is_focused else _LABEL
            canvas.text(self.label, at, style, "midleft", max_width=room)
        elif self.is_focused:
            draw_ring(canvas, self.box, self.ring_color)


class Switch(Row):
    field_share = 0.26
    value: bool

    def __init__(
        self, label: str, is_on: bool, on_change: Callable[[bool], object] = _ignore
    ) -> None:
        super().__init__(label, on_change)
        self.value = is_on

    def handle(self, event: pygame.Event) -> bool:
        if is_pressed := is_key(event, *ENTER_KEYS, *SIDEWAYS, pygame.K_SPACE):
            self.change(not self.value)
        return is_pressed

    def click(self, at: Point, now: float) -> None:
        self.change(not self.value)

    def draw(self, canvas: Canvas, now: float) -> None:
        super().draw(canvas, now)
        is_on, y = self.value, self.box.centery
        style = self.style._replace(color=TEXT if is_on else MUTED)
        if self.is_compact:
            if self.is_hovered or self.is_focused:
                canvas.panel(self.box, WELL, alpha=1, rounding=6)
            track = box_at((self.box.x + 21, y), 34, 18)
            fill = mix(INK, GOOD, 0.8) if is_on else FAINT
            canvas.text(self.label, (track.right + 8, y + 1), style, "midleft")
        else:
            track, fill = box_at((self.field.right - 36, y), 52, 26), mix(INK, OWN, 0.55 * is_on)
            canvas.text("On" if is_on else "Off", (track.x - 14, y + 1), style, "midright")
        radius, size = track.height / 2, round(0.77 * track.height)
        knob = box_at((track.right - radius if is_on else track.x + radius, y), size, size)
        canvas.panel(track, fill, alpha=1, rounding=radius)
        canvas.panel(knob, style.color, alpha=1, rounding=radius)


class Stepper(Row):
    """A text between two arrows, which call `step` with -1 or 1."""

    def __init__(self, label: str, step: Callable[[int], object], color: Color = TEXT) -> None:
        super().__init__(label)
        self._step, self._color = step, color

    @property
    def text(self) -> str:
        return self.label

    def handle(self, event: pygame.Event) -> bool:
        if is_pressed := is_key(event, *SIDEWAYS, pygame.K_SPACE) or pad_button(event) == "A":
            self._step(SIDEWAYS.get(event.key, 1))
        return is_pressed

    def click(self, at: Point, now: float) -> None:
        if at[0] >= self.field.x:
            self._step(-1 if at[0] < self.field.x + self.field.width / 3 else 1)

    def draw(self, canvas: Canvas, now: float) -> None:
        super().draw(canvas, now)
        field, style = self.field, self.style._replace(color=self._color)
        color = OWN if self.is_focused else TEXT if self.is_hovered else MUTED
        canvas.panel(field, WELL if self.is_compact else INK, alpha=1, rounding=5)
        for direction in (-1, 1):
            x = field.centerx + direction * (field.width / 2 - 20)
            canvas.icon(chevron(color, direction, canvas.unit), (x, field.centery))
        text = shortened(canvas, self.text, style, field.width - 70)
        canvas.text(text, (field.centerx, field.centery + 1), style, max_width=field.width - 64)


class Choice(Stepper, Generic[Value]):
    """One of a list. After the last option comes the first."""

    value: Value

    def __init__(
        self,
        label: str,
        options: Sequence[Value],
        value: Value,
        describe: Callable[[Value], str] = str,
    ) -> None:
        super().__init__(label, self._turn)
        self.options, self.value, self._describe = options, value, describe

    @property
    def text(self) -> str:
        return self._describe(self.value)

    def _turn(self, steps: int) -> None:
        self.change(self.options[(self.options.index(self.value) + steps) % len(self.options)])


class Pager(Stepper):
    """Turns the pages of a list that is too long to show at once."""

    def __init__(self, per_page: int, on_turn: Callable[[], object]) -> None:
        super().__init__("Page", self.turn)
        self.pages = 1
        self._page, self._per_page, self._on_turn = 0, per_page, on_turn

    def turn(self, steps: int) -> None:
        self._page += steps
        self._on_turn()

    def page_of(self, items: Sequence[Value]) -> Sequence[Value]:
        """Return the items on the present page. After the last page comes the first."""
        self.pages = max(1, math.ceil(len(items) / self._per_page))
        self._page %= self.pages
        self.label = f"Page {self._page + 1} of {self.pages}"
        return items[self._page * self._per_page :][: self._per_page]


class Slider(Row):
    """A number from a range. `describe` gives the text to show with it, which may be empty."""

    is_draggable = True
    value: float

    def __init__(
        self,
        label: str,
        notches: range,
        value: float,
        describe: Callable[[float], str],
        on_change: Callable[[int], object] = _ignore,
        color: Color = OWN,
    ) -> None:
        super().__init__(label, on_change)
        self.value, self._notches, self._describe, self._color = value, notches, describe, color

    @property
    def track(self) -> FRect:
        if not self.is_compact:
            return FRect(self.field.x + 10, self.box.centery - 3, self.field.width - 96, 6)
        if self._describe(self.value):  # under the text, so that the knob never crosses a letter
            return FRect(self.box.x + 8, self.box.bottom - 6, self.box.width - 16, 2)
        return box_at(self.box.center, self.box.width - 16, 6)

    def handle(self, event: pygame.Event) -> bool:
        return is_key(event, *SIDEWAYS) and self.wheel(SIDEWAYS[event.key])

    def click(self, at: Point, now: float) -> None:
        self.drag(at)

    def drag(self, at: Point) -> None:
        if self.is_compact or at[0] >= self.field.x - 20:  # not on the label
            self._move_to((at[0] - self.track.x) / self.track.width * (len(self._notches) - 1))

    def wheel(self, steps: int) -> bool:
        self._move_to(self._position + steps)
        return True

    def draw(self, canvas: Canvas, now: float) -> None:
        super().draw(canvas, now)
        field, track, text = self.field, self.track, self._describe(self.value)
        if not self.is_compact:
            canvas.text(text, (field.right - 10, track.centery + 1), BODY, "midright")
        elif text:
            canvas.panel(field, mix(WELL, TEXT, 0.08 * self.is_hovered), alpha=1, rounding=4)
            canvas.text(text, (field.centerx, field.y + 10), Style(14))
        share = min(1.0, max(0.0, self._position / max(1, len(self._notches) - 1)))
        canvas.progress(track, share, self._color)
        size = 2 + 3 * track.height
        knob = box_at((track.x + share * track.width, track.centery), max(12, size), size)
        canvas.panel(knob, self._color if self.is_compact else TEXT, alpha=1, rounding=size / 2)

    @property
    def _position(self) -> float:
        """The value, counted in notches from the first."""
        return (self.value - self._notches.start) / self._notches.step

    def _move_to(self, position: float) -> None:
        self.change(self._notches[min(len(self._notches) - 1, max(0, round(position)))])
