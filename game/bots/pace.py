"""A bot's mind runs on every other tick, which halves its cost. Only its hand moves on each.

On a client `seen.tick` can repeat or skip, so the parts of the mind count their thoughts for time.
"""

from game.rules.units import TICK_SECONDS

THOUGHT_TICKS = 2
THOUGHT_SECONDS = THOUGHT_TICKS * TICK_SECONDS


def thoughts(seconds: float) -> int:
    return round(seconds / THOUGHT_SECONDS)
