"""The input budget: the server applies a player's inputs, but no faster than its own clock.

A player earns one credit a tick, and each step costs one. So flooding gains nothing, while an
honest client whose inputs were held up has saved the credits to apply them all. Each input is
applied at most once, in order. The server never guesses a missing input, since the client could
not have predicted the guess.

Two clocks never run at quite the same speed, so the server also tells the client how far ahead
it is, and `Pacer` slows or hurries the client's ticks to match.
"""

from collections import deque
from typing import Generic, TypeVar

Input = TypeVar("Input")

BANK_TICKS = 15  # 250 ms at 60 Hz: the longest stall that leaves no trace
MAX_WAITING = 4  # inputs held back to even out jitter; a larger burst is applied at once
PATIENCE_TICKS = 45  # an input that was spare for this long is only adding delay


class InputQueue(Generic[Input]):
    """One player's inputs on the server, between their arrival and their step."""

    def __init__(self, first_number: int) -> None:
        self.acknowledged = first_number - 1  # the last input that was applied or dropped
        self._waiting: deque[Input] = deque()
        self._credits = 0
        self._has_started = False
        # How many inputs were left waiting after each recent tick. The least was never needed.
        self._spare: deque[int] = deque([0], maxlen=PATIENCE_TICKS)

    @property
    def next_number(self) -> int:
        """The number of the input that `push` takes next."""
        return self.acknowledged + len(self._waiting) + 1

    @property
    def lead_ticks(self) -> int:
        """How far the client is ahead of its budget, or behind it if negative."""
        return len(self._waiting) - self._credits

    def push(self, item: Input) -> None:
        """Queue the next input. A backlog beyond the bank is dropped, oldest first."""
        self._has_started = True
        self._waiting.append(item)
        if len(self._waiting) > BANK_TICKS + 1:
            self._waiting.popleft()
            self.acknowledged += 1

    def take(self) -> list[Input | None]:
        """Return this tick's steps. Call it once a tick. `None` is a step with no keys held."""
        if not self._has_started:
            return [None]
        self._credits += 1
        count = min(self._credits, len(self._waiting))
        if count > 1:
            count = min(count, 1 + self._surplus())
        steps: list[Input | None] = [self._waiting.popleft() for _ in range(count)]
        self.acknowledged += count
        self._credits -= count
        self._spare.append(0 if count > 1 else len(self._waiting))
        if self._credits > BANK_TICKS:
            self._credits -= 1
            steps.append(None)
        return steps

    def _surplus(self) -> int:
        """Count the waiting inputs that the link's jitter has shown no need for."""
        return max(min(self._spare), len(self._waiting) - 1 - MAX_WAITING)


class Pacer:
    """Turns the server's reports of `lead_ticks` into a speed for the client's tick clock."""

    # The loop takes up to a second to feel a change. A higher gain would make it swing.
    GAIN_PER_TICK = 0.0125
    MAX_CHANGE = 0.05

    def __init__(self) -> None:
        self._leads: deque[int] = deque([0], maxlen=PATIENCE_TICKS)

    def report(self, lead_ticks: int, snapshot_ticks: int = 1) -> None:
        """A report stands for each tick until the next."""
        self._leads.extend([lead_ticks] * snapshot_ticks)

    @property
    def speed(self) -> float:
        # The upper quartile ignores both a stall and the odd input that was sent early.
        lead = sorted(self._leads)[len(self._leads) * 3 // 4]
        return 1 - max(-self.MAX_CHANGE, min(self.MAX_CHANGE, lead * self.GAIN_PER_TICK))
