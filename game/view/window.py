"""Opens the real window and runs the menus and the match in it, at the pace of the display.

This is the only part of the view that reads a clock or the event queue. However it ends, pygame
is shut down, so the mouse is freed and a full screen is given back.
"""

import contextlib
import gc
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame

from game.client.profile.preferences import PreferenceFile, Preferences
from game.maps.layout import Point
from game.util.folders import settings_folder
from game.view.icon import draw_icon
from game.view.input.gamepad import OpenGamepads
from game.view.menu.flow import Flow
from game.view.render.displays import Display, GlDisplay, OpenGlError, SoftwareDisplay
from game.view.render.draw_list import DrawList
from game.view.screen import Screen
from game.view.ui.text_field import TextField
from game.view.ui.widgets import is_key

MIN_SIZE = (800, 450)
MIN_FPS = 60  # for a display that reports less, or nothing
_IDLE_SECONDS = 0.1  # between the frames of a menu that is not changing
_POLL_SECONDS = 0.01  # between its checks for input
_VSYNC_SLACK = 1.1  # vsync sets the pace, and the cap is only for a window that is out of sight
_USUAL_WIDTH = 1280
_ICON_PX = 64
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_REPEAT_DELAY_MS, _REPEAT_INTERVAL_MS = 400, 45
_REPEATING = (
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
    *(pygame.K_BACKSPACE, pygame.K_DELETE),
)


class WindowError(Exception):
    """No window could be opened, or its picture could not be saved. The text is for a player."""


class Window:
    """The real window, and the back end that draws in it.

    `needs_gl` makes it an error if OpenGL cannot be had. Otherwise software takes over.
    """

    display: Display

    def __init__(self, *, needs_gl: bool = False) -> None:
        self.renderer: str | None = None  # the back end in use, once there is one
        self._needs_gl, self._has_complained = needs_gl, False
        self._choice: str | None = None  # the setting that the back end was chosen by
        self._size = MIN_SIZE  # when it is not full screen
        self._applied: Preferences | None = None
        self._shown = DrawList((1, 1))

    def run(self, flow: Flow, seconds: float | None = None, screenshot: Path | None = None) -> None:
        """Run until the person quits or `seconds` have passed, and then close the flow."""
        try:
            with contextlib.closing(flow):
                _start_video()
                self._size = _first_size()
                self._apply(flow.preferences.current)
                calm_garbage_collector()
                with contextlib.closing(OpenGamepads()) as gamepads:
                    self._loop(gamepads, flow, seconds)
                if screenshot is not None:
                    _save(self.display.picture(self._shown), screenshot)
        finally:
            pygame.quit()

    def _loop(self, gamepads: OpenGamepads, flow: Flow, seconds: float | None) -> None:
        started = deadline = time.perf_counter()
        keyboard = Keyboard()
        while True:
            may_repeat = bool(flow.page or flow.screen) or flow.is_typing
            events = keyboard.drop_repeats(pygame.event.get(), may_repeat=may_repeat)
            gamepads.follow(events)
            if any(is_key(event, pygame.K_F11) for event in events):
                flow.preferences.change(fullscreen=not flow.preferences.current.fullscreen)
                flow.preferences.save()
            self._apply(flow.preferences.current)
            now = time.perf_counter()
            is_still = self._frame(flow, events, now)
            if flow.is_done or (seconds is not None and now - started >= seconds):
                return
            _hold_mouse(self.display.window, flow.has_the_mouse, flow.gamepad.is_in_use)
            keyboard.set_typing(flow.is_typing)
            _place_input_method(self.display, flow)
            while (
                is_still and time.perf_counter() < now + _IDLE_SECONDS and not pygame.event.peek()
            ):
                time.sleep(_POLL_SECONDS)
            # Deadlines are absolute, so oversleeping does not add up. One late frame is made up.
            deadline = max(deadline + self._period, time.perf_counter() - self._period)
            time.sleep(max(0.0, deadline - time.perf_counter()))

    def _frame(self, flow: Flow, events: list[pygame.Event], now: float) -> bool:
        """Return whether it is a menu that has not changed, which is not drawn again."""
        window, draws = self.display.window, DrawList(self.display.size, self.display.name)
        for event in events:
            if event.type in _POINTING:
                event.pos = pointer_in_pixels(event.pos, window.size, draws.size)
        pointer = pointer_in_pixels(pygame.mouse.get_pos(), window.size, draws.size)
        flow.frame(draws, events, pointer, now)
        if flow.page and not (events or flow.match) and draws.batches == self._shown.batches:
            return not flow.gamepad.is_in_use  # A held stick repeats, and sends no events.
        if any(batch.items for batch in draws.batches):  # A frame between two pages has nothing.
            self._shown = draws
            try:
                self.display.show(draws)
            except OpenGlError as error:
                window.destroy()
                self._fall_back(error)
        return False

    def _apply(self, settings: Preferences) -> None:
        """Make the window as the settings say."""
        if settings.renderer != self._choice:
            self._open(settings.renderer)
        if settings is self._applied:
            return
        window = self.display.window
        if settings.fullscreen != bool(self._applied and self._applied.fullscreen):
            with contextlib.suppress(pygame.error):  # a desktop may refuse, and the game goes on
                if settings.fullscreen:
                    self._size = window.size
                    window.set_fullscreen(desktop=True)
                else:
                    window.set_windowed()
        rate = max(MIN_FPS, *pygame.display.get_desktop_refresh_rates())
        has_vsync = self.display.set_vsync(settings.vsync)
        self._period = 1 / (settings.frame_cap or rate * (_VSYNC_SLACK if has_vsync else 1))
        self._applied = settings

    def _open(self, choice: str) -> None:
        if self._choice is not None:  # A change in Settings: the window is replaced.
            if not (self._applied and self._applied.fullscreen):
                self._size = self.display.window.size
            self.display.window.destroy()
            self._needs_gl = False
        self._choice = choice
        try:
            if choice == "software":
                self._use(_software_display(self._size))
            else:
                self._use(GlDisplay(self._size, needs_gpu=choice == "auto"))
        except OpenGlError as error:
            self._fall_back(error)

    def _fall_back(self, error: OpenGlError) -> None:
        if self._needs_gl:
            raise WindowError(f"Cannot draw with OpenGL: {error}.")
        if not self._has_complained:
            print(f"Drawing in software, because {error}.", file=sys.stderr, flush=True)
        self._has_complained = True
        self._use(_software_display(self._size))

    def _use(self, display: Display) -> None:
        self.display, self.renderer = display, display.name
        self._applied, self._shown = None, DrawList((1, 1))
        display.window.minimum_size = MIN_SIZE
        display.window.set_icon(draw_icon(_ICON_PX))


def run(flow: Flow, *, seconds: float | None = None, screenshot: Path | None = None) -> None:
    Window().run(flow, seconds, screenshot)


def run_screen(
    opener: Callable[[], Screen], *, seconds: float | None = None, screenshot: Path | None = None
) -> None:
    """Run one screen with no menu behind it. `opener` is called once the window is open."""
    flow = Flow(PreferenceFile(settings_folder()), straight_to=opener)
    run(flow, seconds=seconds, screenshot=screenshot)


def calm_garbage_collector() -> None:
    """A frame makes thousands of objects and almost no cycles, so collecting seldom is enough."""
    gc.freeze()  # or a full collection walks all that is imported, and drops frames
    gc.set_threshold(20_000)


def pointer_in_pixels(pointer: Point, window_size: Point, surface_size: Point) -> Point:
    """On a high-density display the mouse counts in points, and each is several pixels."""
    return (
        pointer[0] * surface_size[0] / window_size[0],
        pointer[1] * surface_size[1] / window_size[1],
    )


class Keyboard:
    """Turns text input and key repeat on for menus and chat, and off for play.

    With text input on, holding a key to walk would bring up an input method's accents.
    """

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._is_typing = False
        pygame.key.stop_text_input()
        pygame.key.set_repeat(_REPEAT_DELAY_MS, _REPEAT_INTERVAL_MS)

    def drop_repeats(self, events: list[pygame.Event], *, may_repeat: bool) -> list[pygame.Event]:
        """Drop unwanted repeats. A held Enter must not press the next page's button too."""
        kept = []
        for event in events:
            if event.type == pygame.KEYDOWN:
                if event.scancode in self._held and not (may_repeat and event.key in _REPEATING):
                    continue
                self._held.add(event.scancode)
            elif event.type == pygame.KEYUP:
                self._held.discard(event.scancode)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._held.clear()
            kept.append(event)
        return kept

    def set_typing(self, is_typing: bool) -> None:
        if is_typing and not self._is_typing:
            pygame.key.start_text_input()
        elif self._is_typing and not is_typing:
            pygame.key.stop_text_input()
        self._is_typing = is_typing


def _start_video() -> None:
    # Without this, Windows stretches a small picture over a scaled display.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # an input method's list of candidates
    with _explaining_failure():
        pygame.display.init()
        if pygame.display.get_driver() in _INVISIBLE_DRIVERS and not os.getenv("SDL_VIDEODRIVER"):
            raise pygame.error("no display was found")


def _software_display(size: tuple[int, int]) -> SoftwareDisplay:
    with _explaining_failure():
        return SoftwareDisplay(size)


@contextlib.contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except pygame.error as error:
        raise WindowError(
            f"Cannot open a window: {error}. To play without one, add --bot --headless."
        ) from None


def _first_size() -> tuple[int, int]:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    widest = min(desktop_width, desktop_height * 16 // 9)
    width = max(MIN_SIZE[0], min(widest, _USUAL_WIDTH), widest * 2 // 3)
    return width, width * 9 // 16


def _place_input_method(display: Display, flow: Flow) -> None:
    if flow.page is not None and isinstance(entry := flow.page.focused, TextField):
        caret = entry.caret
    elif flow.match is not None and flow.match.app.is_typing:
        caret = flow.match.app.overlays.chat.line.caret
    else:
        return
    points = display.window.size[0] / display.size[0]
    pygame.key.set_text_input_rect([round(side * points) for side in caret])


def _hold_mouse(window: pygame.Window, is_aiming: bool, is_put_aside: bool) -> None:
    """Keep an aiming mouse inside the window: a click outside it would take the keyboard away."""
    if window.grab_mouse != is_aiming:
        window.grab_mouse = is_aiming
    if pygame.mouse.get_visible() == (is_aiming or is_put_aside):
        pygame.mouse.set_visible(not (is_aiming or is_put_aside))


def _save(surface: pygame.Surface, path: Path) -> None:
    try:
        pygame.image.save(surface, path)
    except (pygame.error, OSError) as error:
        raise WindowError(f"Cannot save the screenshot to {path}: {error}") from None
