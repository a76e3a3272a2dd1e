"""Turns the keyboard, the mouse and a gamepad into calls on `Controls`."""

import math

import pygame

from game.client.controls import Controls
from game.client.profile.bindings import MOUSE, Bindings
from game.maps.layout import Point
from game.rules.intent import DODGE, PRIMARY, SECONDARY, SHIELD
from game.rules.units import angle_of, turn_between
from game.view.input import gamepad

_DIRECTIONS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
_BUTTONS = {"fire": PRIMARY, "second_fire": SECONDARY, "dodge": DODGE, "shield": SHIELD}
# These work too, unless they are bound to something else. A mouse button is its number, negated.
_SPARES = {
    pygame.KSCAN_UP: "move_up",
    pygame.KSCAN_LEFT: "move_left",
    pygame.KSCAN_DOWN: "move_down",
    pygame.KSCAN_RIGHT: "move_right",
    pygame.KSCAN_LSHIFT: "shield",
    pygame.KSCAN_RSHIFT: "shield",
    -pygame.BUTTON_LEFT: "fire",
    -pygame.BUTTON_RIGHT: "second_fire",
}
_SLOT_KEYS = range(pygame.KSCAN_1, pygame.KSCAN_0 + 1)
# Aim keys turn slowly at first, so that a tap is a fine adjustment, and then fast. In radians.
_FIRST_TURN_SPEED, _TURN_ACCELERATION, _TOP_TURN_SPEED = 0.7, 24.0, 10.0
# The aim follows the stick with this lag, which steadies it. At full tilt there is almost none.
_LIGHT_TILT_SECONDS, _FULL_TILT_SECONDS = 0.09, 0.015
# A click this soon after the focus has come back is the one that brought it back.
_FOCUS_CLICK_SECONDS = 0.25
_NAMES = {
    value: name.removeprefix("KSCAN_").replace("KP_", "Pad ").title()
    for name, value in vars(pygame).items()
    if name.startswith("KSCAN_")
} | {pygame.KSCAN_LSHIFT: "Left Shift", pygame.KSCAN_RSHIFT: "Right Shift"}


def key_name(key: int) -> str:
    """As printed on a US keyboard."""
    return _NAMES.get(key, f"Key {key}")


class Devices:
    def __init__(self, controls: Controls, bindings: Bindings = MOUSE) -> None:
        self.is_aiming_with_keys = not bindings.uses_pointer  # until the pointer next moves
        self.is_using_pad = False  # until a key or the mouse is next used
        self.pad_brand = ""
        self._controls = controls
        self._bindings = bindings
        self._down: set[int | str] = set()  # a gamepad's buttons go by name
        self._move_stick: Point = (0.0, 0.0)
        self._aim_stick: Point = (0.0, 0.0)
        self._active: set[str] = set()  # the actions that are held, or toggled on
        self._turning_since: float | None = None
        self._turned_at = 0.0
        self._focus_click_until = -math.inf
        self._life: int | None = None

    @property
    def wants_scores(self) -> bool:
        return "scores" in self._active

    def use(self, bindings: Bindings) -> None:
        self.release_all()
        self._bindings, self.is_aiming_with_keys = bindings, not bindings.uses_pointer

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._press(event.scancode)
            case pygame.KEYUP:
                self._release(event.scancode)
            case pygame.MOUSEBUTTONDOWN if self._turned_at < self._focus_click_until:
                self._focus_click_until = -math.inf  # it would fire a charge that was kept
            case pygame.MOUSEBUTTONDOWN:
                self._press(-event.button)
            case pygame.MOUSEBUTTONUP:
                self._release(-event.button)
            case pygame.MOUSEMOTION:
                self.is_aiming_with_keys = not self._bindings.uses_pointer
            case pygame.MOUSEWHEEL:
                self._controls.cycle(-event.y)
            case gamepad.PAD_DOWN:
                self._press(event.button)
            case gamepad.PAD_UP:
                self._release(event.button)
            case gamepad.PAD_STICKS:
                self._move_stick, self._aim_stick = event.move, event.aim
                self.is_aiming_with_keys |= event.is_in_use
                self._move()
            case gamepad.PAD_LOST if not event.was_in_use:  # The keys that are held stay held.
                for button in gamepad.PAD_ACTIONS.keys() & self._down:
                    self._release(button)
                self._move_stick = self._aim_stick = (0.0, 0.0)
                self._move()
            case gamepad.PAD_LOST:
                self.release_all()
            case pygame.WINDOWFOCUSLOST:
                self.release_all()
                self._focus_click_until = math.inf  # the click may arrive before the focus does
            case pygame.WINDOWFOCUSGAINED if self._focus_click_until == math.inf:
                self._focus_click_until = self._turned_at + _FOCUS_CLICK_SECONDS

    def notice(self, event: pygame.Event) -> None:
        """Track which device is in use, even while a dialog gets the events."""
        if event.type in (gamepad.PAD_STICKS, gamepad.PAD_LOST):
            self.is_using_pad = event.type == gamepad.PAD_STICKS and event.is_in_use
            self.pad_brand = getattr(event, "brand", "")

    def turn(self, now: float) -> None:
        """Swing the aim toward the right stick or the aim keys. Call it on every frame."""
        elapsed, self._turned_at = now - self._turned_at, now
        if tilt := math.hypot(*self._aim_stick):
            lag = _LIGHT_TILT_SECONDS + tilt * (_FULL_TILT_SECONDS - _LIGHT_TILT_SECONDS)
            wanted = turn_between(self._controls.aim, angle_of(*self._aim_stick))
            self._controls.aim += wanted * (1 - math.exp(-elapsed / lag))
        if not any(toward := self._direction("aim")):
            self._turning_since = None
            return
        if self._turning_since is None:
            self._turning_since, elapsed = now, 0.0
        speed = _FIRST_TURN_SPEED + _TURN_ACCELERATION * (now - self._turning_since)
        most = min(speed, _TOP_TURN_SPEED) * elapsed
        wanted = turn_between(self._controls.aim, angle_of(*toward))
        self._controls.aim += max(-most, min(most, wanted))
        self.is_aiming_with_keys = True

    def follow_life(self, life: int) -> None:
        """Turn off what was toggled on in an earlier life. Firing would end spawn protection."""
        if life != self._life:
            self._life = life
            for action in filter(self._toggles, _BUTTONS):
                self._set(action, False)

    def release_all(self) -> None:
        self._down.clear()
        self._active.clear()
        self._move_stick = self._aim_stick = (0.0, 0.0)
        self._controls.release_all()

    def _action_of(self, key: int | str) -> str | None:
        if isinstance(key, str):
            return gamepad.PAD_ACTIONS.get(key)
        return self._bindings.keys.action_of(key) or _SPARES.get(key)

    def _toggles(self, action: str) -> bool:
        return getattr(self._bindings.toggles, action, False)

    def _press(self, key: int | str) -> None:
        action = self._action_of(key)
        if action and self._toggles(action) and key in self._down:
            return  # a held key that repeats
        self._down.add(key)
        if action is None:
            if isinstance(key, int) and key in _SLOT_KEYS:
                self._controls.select(_SLOT_KEYS.index(key))
        elif action == "reload":
            self._controls.reload()
        elif action in ("next_weapon", "previous_weapon"):
            self._controls.cycle(1 if action == "next_weapon" else -1)
        else:
            self._set(action, not (self._toggles(action) and action in self._active))

    def _release(self, key: int | str) -> None:
        action = self._action_of(key)
        self._down.discard(key)
        if action and not self._toggles(action) and action not in map(self._action_of, self._down):
            self._set(action, False)

    def _set(self, action: str, is_on: bool) -> None:
        (self._active.add if is_on else self._active.discard)(action)
        if action in _BUTTONS:
            (self._controls.start_fire if is_on else self._controls.stop_fire)(_BUTTONS[action])
        self._move()

    def _move(self) -> None:
        keys = self._direction("move")
        self._controls.move(*(keys if any(keys) else self._move_stick))

    def _direction(self, kind: str) -> tuple[int, int]:
        held = [step for name, step in _DIRECTIONS.items() if f"{kind}_{name}" in self._active]
        return sum(x for x, _ in held), sum(y for _, y in held)
