"""Turns SDL's gamepad events into a few simple ones.

SDL reports each axis alone, from every pad, with its drift. `Gamepad.translate` follows the pad
that was last touched, and reports whole sticks past their dead zones, triggers as buttons, and
directions that repeat as keys do. `as_key` makes a key of one, so menus need no second set of
controls. In code, buttons have an Xbox pad's names. `relabel` gives those on the pad in hand.
"""

import contextlib
import math
import re
from collections import defaultdict
from collections.abc import Iterator

import pygame
from pygame._sdl2 import controller

from game.maps.layout import Point

PAD_DOWN, PAD_UP = pygame.event.custom_type(), pygame.event.custom_type()  # with `button`
PAD_STEP = pygame.event.custom_type()  # with `button`: a direction of the D-pad or the left stick
PAD_STICKS = pygame.event.custom_type()  # on every frame: `move`, `aim`, `is_in_use`, `brand`
PAD_LOST = pygame.event.custom_type()  # with `was_in_use`

# What a match needs is under the index fingers, so that the thumbs can stay on the sticks.
PAD_ACTIONS = {
    "RT": "fire",
    "LT": "second_fire",
    "RB": "dodge",
    "LB": "shield",
    "A": "dodge",
    "B": "shield",
    "X": "reload",
    "Y": "next_weapon",
    "Right": "next_weapon",
    "Left": "previous_weapon",
    "Back": "scores",
}
PAD_NAMES = {action: button for button, action in reversed(PAD_ACTIONS.items())} | {
    "move": "Left stick",
    "aim": "Right stick",
    "weapons": "Y or D-pad",
    "previous_weapon": "D-pad left",
    "menu": "Start",
    "another_player": "D-pad ← or →",
    "the_leader": "D-pad ↑",
    "ready": "D-pad ↑",
    "confirm": "A",
    "vote": "D-pad ← or →, then A",
    "overview": "D-pad ↓",
}

# For each brand: words that SDL's name for such a pad has, and the buttons that it names otherwise.
# SDL reports a Nintendo pad's A, B, X and Y by their labels, so those four are already right.
_BRANDS = {
    "nintendo": (
        "nintendo|switch|joy-con",
        {"LB": "L", "RB": "R", "LT": "ZL", "RT": "ZR", "Back": "Minus", "Start": "Plus"},
    ),
    "playstation": (
        "ps[345]|playstation|dualshock|dualsense",
        {"LB": "L1", "RB": "R1", "LT": "L2", "RT": "R2", "Back": "Share", "Start": "Options"}
        | {"A": "Cross", "B": "Circle", "X": "Square", "Y": "Triangle"},
    ),
}

# As shares of full travel. Aim ignores more, or the stick springing back would turn the gun.
MOVE_DEAD_ZONE, AIM_DEAD_ZONE, _FULL_TILT = 0.2, 0.35, 0.9
# Hysteresis: each turns on above the first share, and off again only below the second.
_TRIGGER, _FLICK = (0.3, 0.2), (0.6, 0.4)
_REPEAT_DELAY_SECONDS, _REPEAT_SECONDS = 0.4, 0.1

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_BACK: "Back",
    pygame.CONTROLLER_BUTTON_START: "Start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "Up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "Down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "Left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "Right",
}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "LT", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "RT"}
_WAYS = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}
_KEYS = {"A": "RETURN", "B": "ESCAPE", "Start": "ESCAPE"}
_OTHER_DEVICES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION)


class OpenGamepads:
    """Keeps every pad open, since SDL reports nothing of a closed one."""

    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        self._brands: dict[int, str] = {}  # by SDL's id
        with contextlib.suppress(pygame.error):  # the game can do without pads
            controller.init()

    def follow(self, events: list[pygame.Event]) -> None:
        """Open new pads, those that were there from the start too. Give each event a `brand`."""
        for event in events:
            if event.type == pygame.CONTROLLERDEVICEADDED:
                with contextlib.suppress(pygame.error):  # it may be gone again
                    self._open.append(pad := controller.Controller(event.device_index))
                    self._brands[pad.as_joystick().get_instance_id()] = _brand_of(pad.name)
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._open = [pad for pad in self._open if pad.attached()]
            elif _is_deliberate(event):
                event.brand = self._brands.get(event.instance_id, "")

    def close(self) -> None:
        """Before pygame shuts down. A pad that outlived it would be closed in freed memory."""
        self._open.clear()
        controller.quit()


class Gamepad:
    def __init__(self) -> None:
        self.is_in_use = False  # until a key or the mouse is next used
        self.brand = ""  # of the pad that was last touched
        self._id: int | None = None
        self._axes: dict[int, float] = defaultdict(float)
        self._down: set[str] = set()
        self._way: str | None = None
        self._repeat_at = math.inf
        self._is_stick_ignored = False  # It was held through a press, which may open a menu.

    def translate(self, events: list[pygame.Event], now: float) -> list[pygame.Event]:
        """Return the events, with those of this module added."""
        translated = [each for event in events for each in (event, *self._read(event, now))]
        if self._id is None:
            return translated
        move = _past(MOVE_DEAD_ZONE, self._stick(pygame.CONTROLLER_AXIS_LEFTX))
        aim = _past(AIM_DEAD_ZONE, self._stick(pygame.CONTROLLER_AXIS_RIGHTX))
        sticks = pygame.Event(
            PAD_STICKS, move=move, aim=aim, is_in_use=self.is_in_use, brand=self.brand
        )
        return [*translated, *self._steps(now), sticks]

    def _read(self, event: pygame.Event, now: float) -> Iterator[pygame.Event]:
        is_ours = self._id is not None and getattr(event, "instance_id", None) == self._id
        is_unplugged = is_ours and event.type == pygame.CONTROLLERDEVICEREMOVED
        if event.type in _OTHER_DEVICES and getattr(event, "rel", None) != (0, 0):
            self.is_in_use = False
        elif event.type == pygame.WINDOWFOCUSLOST or is_unplugged:
            yield from self._change_to(None)
        elif _is_deliberate(event):
            self.brand = getattr(event, "brand", "")
            yield from self._change_to(event.instance_id)
        elif not is_ours:
            return
        if event.type == pygame.CONTROLLERAXISMOTION:
            share = self._axes[event.axis] = event.value / 32767
            if trigger := _TRIGGERS.get(event.axis):
                yield from self._set(trigger, share > _TRIGGER[trigger in self._down])
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            yield from self._set(_BUTTONS.get(event.button, ""), is_down)
            yield from self._steps(now)  # or a tap within one frame would be missed

    def _change_to(self, pad_id: int | None) -> Iterator[pygame.Event]:
        if pad_id != self._id and self._id is not None:
            self._axes.clear()
            self._down.clear()
            self._way = None
            yield pygame.Event(PAD_LOST, was_in_use=self.is_in_use)
        self._id, self.is_in_use = pad_id, pad_id is not None

    def _set(self, button: str, is_down: bool) -> Iterator[pygame.Event]:
        if button and is_down != (button in self._down):
            self._down ^= {button}
            self._is_stick_ignored |= is_down and button not in _WAYS
            yield pygame.Event(PAD_DOWN if is_down else PAD_UP, button=button)

    def _stick(self, x_axis: int) -> Point:
        return self._axes[x_axis], self._axes[x_axis + 1]

    def _steps(self, now: float) -> Iterator[pygame.Event]:
        x, y = self._stick(pygame.CONTROLLER_AXIS_LEFTX)
        self._is_stick_ignored &= math.hypot(x, y) > _FLICK[1]
        x, y = (0, 0) if self._is_stick_ignored else (x, y)
        tilts = {
            way: 2 * (way in self._down) + x * right + y * down - _FLICK[way == self._way]
            for way, (right, down) in _WAYS.items()
        }
        way = max((way for way in tilts if tilts[way] > 0), key=tilts.__getitem__, default=None)
        is_new, self._way = way != self._way, way
        if way and (is_new or now >= self._repeat_at):
            self._repeat_at = now + (_REPEAT_DELAY_SECONDS if is_new else _REPEAT_SECONDS)
            yield pygame.Event(PAD_STEP, button=way)


def as_key(event: pygame.Event) -> pygame.Event:
    """The key press that this stands for in a menu, or else the event itself."""
    if event.type == PAD_STEP:
        name = event.button.upper()
    elif event.type == PAD_DOWN and event.button in _KEYS:
        name = _KEYS[event.button]
    else:
        return event
    key, scancode = getattr(pygame, f"K_{name}"), getattr(pygame, f"KSCAN_{name}")
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=0, button=event.button)


def as_taps(events: list[pygame.Event]) -> list[pygame.Event]:
    """For a screen that knows only keys: each of a pad's presses goes down and up again."""
    taps = []
    for event in events:
        taps.append(key := as_key(event))
        if key is not event:
            taps.append(pygame.Event(pygame.KEYUP, key.dict))
    return taps


def pad_button(event: pygame.Event) -> str | None:
    """The button that went down, whether or not it has been made a key."""
    return getattr(event, "button", None) if event.type in (PAD_DOWN, pygame.KEYDOWN) else None


def relabel(words: str, brand: str) -> str:
    """Rename the Xbox buttons in a prompt, such as "Y or D-pad", for a pad of this brand."""
    _, labels = _BRANDS.get(brand, ("", {}))
    return " ".join(labels.get(word, word) for word in words.split())


def _brand_of(pad_name: str) -> str:
    matching = (
        brand for brand, (words, _) in _BRANDS.items() if re.search(words, pad_name.lower())
    )
    return next(matching, "")


def _is_deliberate(event: pygame.Event) -> bool:
    """A pad that only lies on the table, drifting, must not take over."""
    if event.type == pygame.CONTROLLERAXISMOTION:
        return bool(abs(event.value) > 32767 * _TRIGGER[0])
    return event.type == pygame.CONTROLLERBUTTONDOWN


def _past(dead_zone: float, stick: Point) -> Point:
    """The zone is round and what is left is stretched, so every direction and speed is there."""
    tilt = math.hypot(*stick)
    if tilt <= dead_zone:
        return 0.0, 0.0
    scale = min(1.0, (tilt - dead_zone) / (_FULL_TILT - dead_zone)) / tilt
    return stick[0] * scale, stick[1] * scale
