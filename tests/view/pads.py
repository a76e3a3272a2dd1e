"""SDL's own virtual gamepads. Their events come through the real queue, as a real pad's do."""

import ctypes
import sys

import pygame
import pytest

from game.view.input.gamepad import OpenGamepads

_BUTTONS = "A B X Y Back Guide Start L3 R3 LB RB Up Down Left Right".split()  # noqa: SIM905
_AXES = {"left": 0, "right": 2, "LT": 4, "RT": 5}
_GAME_CONTROLLER = 1


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc. It begins with its version, its type, its axes and its buttons."""

    _fields_ = (
        ("numbers", ctypes.c_uint16 * 12),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


class Usb:
    def __init__(self):
        # Either of these leads to the SDL that pygame has loaded.
        self.sdl = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.base.__file__)
        if not hasattr(self.sdl, "SDL_JoystickAttachVirtualEx"):
            pytest.skip("SDL's virtual gamepads cannot be reached here")
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        pygame.display.init()
        self._ports, self._events = OpenGamepads(), []

    def close(self):
        self._ports.close()

    def plug(self, name="Xbox 360 Controller"):
        description = _Description((1, _GAME_CONTROLLER, 6, len(_BUTTONS)), name=name.encode())
        index = self.sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        self.pump()
        return VirtualPad(self, index)

    def pump(self):
        events = [event for event in pygame.event.get() if "Controller" in str(event)]
        self._ports.follow(events)
        self._events += events

    def events(self):
        self.pump()
        events, self._events = self._events, []
        return events


class VirtualPad:
    def __init__(self, usb, index):
        self._usb, self._index = usb, index
        self._joystick = ctypes.c_void_p(usb.sdl.SDL_JoystickOpen(index))
        usb.pump()

    def hold(self, button, share=1):
        if button in _AXES:
            self._set_axis(_AXES[button], 2 * share - 1)
        else:
            self._usb.sdl.SDL_JoystickSetVirtualButton(
                self._joystick, _BUTTONS.index(button), share
            )
        self._usb.pump()

    def tap(self, button):
        self.hold(button)
        self.hold(button, 0)

    def tilt(self, stick, x, y):
        self._set_axis(_AXES[stick], x)
        self._set_axis(_AXES[stick] + 1, y)
        self._usb.pump()

    def unplug(self):
        self._usb.sdl.SDL_JoystickDetachVirtual(self._index)
        self._usb.pump()

    def _set_axis(self, axis, share):
        value = ctypes.c_int16(round(32767 * share))
        self._usb.sdl.SDL_JoystickSetVirtualAxis(self._joystick, axis, value)
