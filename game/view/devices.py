"""Turns the keyboard and the mouse into calls on `Controls`.

Keys are known by scancode, which is their place on the keyboard, so WASD is the same four keys
under any layout.
"""

import pygame

from game.client.controls import Controls
from game.rules.intent import DODGE, PRIMARY, SECONDARY, SHIELD

_MOVES = {
    pygame.KSCAN_W: (0, -1),
    pygame.KSCAN_A: (-1, 0),
    pygame.KSCAN_S: (0, 1),
    pygame.KSCAN_D: (1, 0),
    pygame.KSCAN_UP: (0, -1),
    pygame.KSCAN_LEFT: (-1, 0),
    pygame.KSCAN_DOWN: (0, 1),
    pygame.KSCAN_RIGHT: (1, 0),
}
_FIRE_MODES = {pygame.BUTTON_LEFT: PRIMARY, pygame.BUTTON_RIGHT: SECONDARY}
_GUARDS = {
    pygame.KSCAN_SPACE: DODGE,
    pygame.KSCAN_LSHIFT: SHIELD,
    pygame.KSCAN_RSHIFT: SHIELD,
    pygame.KSCAN_E: SHIELD,  # five taps of Shift bring up Sticky Keys on Windows
}
_SLOT_KEYS = range(pygame.KSCAN_1, pygame.KSCAN_0 + 1)


class Devices:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._held: set[int] = set()

    @property
    def wants_scores(self) -> bool:
        return pygame.KSCAN_TAB in self._held

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._press(event.scancode)
            case pygame.KEYUP:
                self._release(event.scancode)
            case pygame.MOUSEBUTTONDOWN if event.button in _FIRE_MODES:
                self._controls.start_fire(_FIRE_MODES[event.button])
            case pygame.MOUSEBUTTONUP if event.button in _FIRE_MODES:
                self._controls.stop_fire(_FIRE_MODES[event.button])
            case pygame.MOUSEWHEEL:
                self._controls.cycle(-event.y)
            case pygame.WINDOWFOCUSLOST:
                self.release_all()

    def release_all(self) -> None:
        self._held.clear()
        self._controls.release_all()

    def _press(self, scancode: int) -> None:
        self._held.add(scancode)
        self._steer()
        if scancode == pygame.KSCAN_R:
            self._controls.reload()
        elif scancode in _SLOT_KEYS:
            self._controls.select(_SLOT_KEYS.index(scancode))
        elif scancode in _GUARDS:
            self._controls.start_fire(_GUARDS[scancode])

    def _release(self, scancode: int) -> None:
        self._held.discard(scancode)
        self._steer()
        button = _GUARDS.get(scancode)
        if button and button not in map(_GUARDS.get, self._held):
            self._controls.stop_fire(button)

    def _steer(self) -> None:
        moves = {_MOVES[scancode] for scancode in self._held if scancode in _MOVES}
        self._controls.move(sum(x for x, _ in moves), sum(y for _, y in moves))
