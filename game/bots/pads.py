"""Which pickups a bot knows to be gone: those whose empty pads have been on its screen."""

from game.bots.screen import Screen
from game.rules.perception import Perception


class Pads:
    """One life's memory. An empty pad shows when it will be filled, so that is what is kept."""

    def __init__(self) -> None:
        self._returns_at: dict[int, int] = {}  # by index into the layout's pickups

    def look(self, seen: Perception, screen: Screen) -> set[int]:
        """Take in the pads on the screen, and return all that are believed to be empty."""
        spots = screen.level.arena.layout.pickups
        for index, taken in seen.taken.items():
            if screen.frames(spots[index][1:]):
                self._returns_at[index] = taken.return_tick
        return {index for index, tick in self._returns_at.items() if tick > seen.tick}
