"""Opens the real window and runs the app in it, at the pace of the display.

This is the only part of the view that reads a clock or the event queue. However it ends, pygame
is shut down, so the mouse is freed and a full screen is given back.
"""

import os
import time
from pathlib import Path

import pygame

from game.client.session import Session
from game.maps.layout import Point
from game.rules.perception import Pilot
from game.view.app import App
from game.view.paint import Sketch
from game.view.palette import INK, OWN, WHITE

TITLE = "Hindsight"
MIN_SIZE = (800, 450)
MIN_FPS, MAX_FPS = 60, 240  # for the cap; a slow machine draws fewer
_USUAL_WIDTH = 1280
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")


class WindowError(Exception):
    """No window could be opened, or its picture could not be saved. The text is for a player."""


def play(
    session: Session,
    destination: str,
    *,
    bot: Pilot | None = None,
    seconds: float | None = None,
    screenshot: Path | None = None,
) -> None:
    """Play until the person quits or `seconds` have passed. The caller closes the session."""
    try:
        window = _open_window()
        _run(window, App(session, destination, bot), seconds)
        if screenshot is not None:
            _save(window.get_surface(), screenshot)
    finally:
        pygame.quit()


def pointer_in_pixels(pointer: Point, window_size: Point, surface_size: Point) -> Point:
    """On a high-density display the mouse counts in points, and each is several pixels."""
    return (
        pointer[0] * surface_size[0] / window_size[0],
        pointer[1] * surface_size[1] / window_size[1],
    )


def _run(window: pygame.Window, app: App, seconds: float | None) -> None:
    started = deadline = time.perf_counter()
    frame_seconds, is_fullscreen = 1 / _refresh_hz(), False
    while True:
        events = pygame.event.get()
        if any(event.type == pygame.KEYDOWN and event.key == pygame.K_F11 for event in events):
            is_fullscreen = _toggle_fullscreen(window, is_fullscreen)
        surface, now = window.get_surface(), time.perf_counter()
        pointer = pointer_in_pixels(pygame.mouse.get_pos(), window.size, surface.size)
        app.frame(surface, events, pointer, now)
        window.flip()
        if app.wants_to_quit or (seconds is not None and now - started >= seconds):
            return
        _hold_mouse(window, app.has_the_mouse)
        # Deadlines are absolute, so that oversleeping does not add up. One late frame is made up.
        deadline = max(deadline + frame_seconds, time.perf_counter() - frame_seconds)
        time.sleep(max(0.0, deadline - time.perf_counter()))


def _open_window() -> pygame.Window:
    # Without this, Windows stretches a small picture over a scaled display.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
        if pygame.display.get_driver() in _INVISIBLE_DRIVERS and not os.getenv("SDL_VIDEODRIVER"):
            raise pygame.error("no display was found")
        window = pygame.Window(TITLE, _first_size(), resizable=True, allow_high_dpi=True)
        window.get_surface()
    except pygame.error as error:
        raise WindowError(
            f"Cannot open a window: {error}. To play without one, add --bot --headless."
        ) from None
    window.minimum_size = MIN_SIZE
    window.set_icon(_icon())
    pygame.key.stop_text_input()  # or holding a key brings up an input method's accents
    return window


def _first_size() -> tuple[int, int]:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    widest = min(desktop_width, desktop_height * 16 // 9)
    width = max(MIN_SIZE[0], min(widest, _USUAL_WIDTH), widest * 2 // 3)
    return width, width * 9 // 16


def _refresh_hz() -> int:
    """The fastest display's rate. One that does not know its own reports 0."""
    return min(MAX_FPS, max(MIN_FPS, *pygame.display.get_desktop_refresh_rates()))


def _toggle_fullscreen(window: pygame.Window, is_fullscreen: bool) -> bool:
    try:
        if is_fullscreen:
            window.set_windowed()
        else:
            window.set_fullscreen(desktop=True)
    except pygame.error:  # a desktop may refuse, which is no reason to leave the match
        return is_fullscreen
    return not is_fullscreen


def _hold_mouse(window: pygame.Window, is_aiming: bool) -> None:
    """Keep an aiming mouse inside the window: a click outside it would take the keyboard away."""
    if window.grab_mouse != is_aiming:
        window.grab_mouse = is_aiming
        pygame.mouse.set_visible(not is_aiming)


def _icon() -> pygame.Surface:
    sketch = Sketch(2, 2, 31)
    for color, radius in ((INK, 1), (OWN, 0.8), (INK, 0.62), (WHITE, 0.22)):
        sketch.disc(color, (0, 0), radius)
    return sketch.finish()


def _save(surface: pygame.Surface, path: Path) -> None:
    try:
        pygame.image.save(surface, path)
    except (pygame.error, OSError) as error:
        raise WindowError(f"Cannot save the screenshot to {path}: {error}") from None
