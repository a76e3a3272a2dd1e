"""What the window needs of something that fills it and is neither a page nor a match.

The lab and the replay viewer import the view, so the view cannot import them. `client.py` passes in
functions that open them, and the window uses them only through `Screen`.
"""

from functools import lru_cache
from typing import Protocol, cast

import pygame

from game.maps.layout import Point
from game.view.render.draw_list import DrawList


class ScreenError(Exception):
    """A screen could not be opened. The text is for a player."""


class Screen(Protocol):
    """One that sets `takes_draw_list = True` is given the frame's draw list, and no surface."""

    @property
    def is_done(self) -> bool:
        """Once this is true, the screen is closed and the menu comes back."""

    def frame(
        self, surface: pygame.Surface, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        """Positions, in `events` too, are in the surface's pixels. `now` is in seconds."""

    def close(self) -> None:
        """Called once, however the screen ends."""


def draw_screen(
    screen: Screen, draws: DrawList, events: list[pygame.Event], pointer: Point, now: float
) -> None:
    """A screen that draws with pygame works on both back ends, as one large sprite."""
    if getattr(screen, "takes_draw_list", False):
        screen.frame(cast(pygame.Surface, draws), events, pointer, now)
        return
    surface = _surface_for(draws.size)
    screen.frame(surface, events, pointer, now)
    draws.sprite(surface.copy(), surface.get_rect().center)


@lru_cache(maxsize=1)
def _surface_for(size: tuple[int, int]) -> pygame.Surface:
    """It keeps what was drawn on it from frame to frame, as a window's surface does."""
    return pygame.Surface(size, depth=32)
