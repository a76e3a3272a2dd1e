"""What the window needs of something that fills it and is neither a page nor a match.

The lab and the replay viewer stand above the view, which therefore cannot import them. `client.py`
hands in functions that open them, and the window knows no more of them than this.
"""

from typing import Protocol

import pygame

from game.maps.layout import Point


class ScreenError(Exception):
    """A screen could not be opened. The text is for a player."""


class Screen(Protocol):
    @property
    def is_done(self) -> bool:
        """Once this is true, the screen is closed and the menu comes back."""

    def frame(
        self, surface: pygame.Surface, events: list[pygame.Event], pointer: Point, now: float
    ) -> None:
        """Positions, in `events` too, are in the surface's pixels. `now` is in seconds."""

    def close(self) -> None:
        """Called once, however the screen ends."""
