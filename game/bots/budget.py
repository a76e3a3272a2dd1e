"""How much searching the bots of one level may do in a tick, all together.

When everyone spawns at once, each search takes more ticks, and no tick takes longer. The budget is
a count of cells and not a time, so a match plays the same on any machine.
"""

CELLS_PER_TICK = 40


class Budget:
    """Shares a tick's cells evenly, expecting as many searches as there were on the last tick."""

    def __init__(self) -> None:
        self._tick = 0
        self._expected = 0
        self._searches = 0
        self._left = CELLS_PER_TICK

    def share(self, tick: int) -> int:
        """Return how many cells one search may visit now. It is at least one, so each one ends."""
        if tick != self._tick:
            self._expected = self._searches if tick == self._tick + 1 else 0
            self._tick, self._searches, self._left = tick, 0, CELLS_PER_TICK
        self._searches += 1
        even_share = CELLS_PER_TICK // max(self._expected, self._searches)
        cells = max(1, min(even_share, self._left))
        self._left -= cells
        return cells
