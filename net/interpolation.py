"""Interpolation: draw the others a little in the past, between two snapshots that have arrived.

Snapshots come at uneven times, and frames fall between them. So the client keeps a render clock
that runs just far enough behind for the next snapshot to be there already. It learns how far
from the arrival times themselves, so the two machines never need to agree on the time.

The render clock never runs backwards. It changes its delay by running a little fast or slow. If
snapshots stop, it runs on for `MAX_EXTRAPOLATION_SECONDS` and then waits.
"""

import math
from collections import deque
from typing import Generic, TypeVar

from net.rewind import Moment

State = TypeVar("State")

MAX_EXTRAPOLATION_SECONDS = 0.05
MAX_JITTER_SECONDS = 0.1  # later than this is a stall, which no delay should wait for
FRACTION_STEPS = 256  # fractions are rounded before use, so that the wire carries them exactly

_MEMORY_SECONDS = 2.0
_MOST_ARRIVALS = 256  # to remember, however fast they come
_MAX_SPEED_CHANGE = 0.15
_SETTLE_SECONDS = 0.2
_JUMP_SECONDS = 0.1  # further behind than this, the clock jumps


def max_delay_ticks(snapshot_ticks: int, tick_hz: float) -> float:
    """The most that a render clock chooses to run behind. A server allows for this much."""
    return 1.5 * snapshot_ticks + MAX_JITTER_SECONDS * tick_hz


class RenderClock:
    """Which server tick to draw. `snapshot_ticks` is the usual gap between snapshots."""

    def __init__(self, tick_hz: float, snapshot_ticks: int) -> None:
        self._tick_hz = tick_hz
        self.snapshot_ticks = snapshot_ticks
        self.fixed_delay_ticks: float | None = None  # in place of the delay that it would choose
        self.jitter_ticks = 0.0
        # (arrival time, offset). An offset is the tick minus the local time in ticks, so the
        # snapshot that came fastest has the largest.
        self._arrivals: deque[tuple[float, float]] = deque(maxlen=_MOST_ARRIVALS)
        self._newest_tick = 0
        self._tick = -math.inf
        self._time = 0.0
        self._fastest_offset = 0.0
        self.delay_ticks = 1.5 * snapshot_ticks

    def on_snapshot(self, tick: int, arrived: float) -> None:
        self._newest_tick = tick
        self._arrivals.append((arrived, tick - arrived * self._tick_hz))
        while self._arrivals[0][0] < arrived - _MEMORY_SECONDS:
            self._arrivals.popleft()
        offsets = sorted(offset for _, offset in self._arrivals)
        self._fastest_offset = offsets[-1]
        self.jitter_ticks = offsets[-1] - offsets[len(offsets) // 20]  # all but the slowest 5%
        # One gap, to have a snapshot on either side; and half a gap or the jitter, in hand.
        chosen = min(
            self.snapshot_ticks + max(self.snapshot_ticks / 2, self.jitter_ticks),
            max_delay_ticks(self.snapshot_ticks, self._tick_hz),
        )
        self.delay_ticks = chosen if self.fixed_delay_ticks is None else self.fixed_delay_ticks

    def advance(self, now: float) -> float:
        """Return the tick to draw now. There must have been a snapshot."""
        elapsed = max(0.0, now - self._time)
        self._time = now
        step = elapsed * self._tick_hz
        target = now * self._tick_hz + self._fastest_offset - self.delay_ticks
        error = target - (self._tick + step)
        if error > _JUMP_SECONDS * self._tick_hz:
            tick = target
        else:
            most = step * _MAX_SPEED_CHANGE
            nudge = error * min(1.0, elapsed / _SETTLE_SECONDS)
            tick = self._tick + step + max(-most, min(most, nudge))
        self._tick = min(tick, self._newest_tick + MAX_EXTRAPOLATION_SECONDS * self._tick_hz)
        return self._tick


class SnapshotBuffer(Generic[State]):
    """The snapshots that the render clock has not left behind."""

    def __init__(self) -> None:
        self._snapshots: deque[tuple[int, State]] = deque()

    def add(self, tick: int, state: State) -> None:
        self._snapshots.append((tick, state))

    def around(self, tick: float) -> tuple[State, State, Moment]:
        """Return the two snapshots to blend for this tick, and the name of that blend."""
        snapshots = self._snapshots
        while len(snapshots) > 2 and snapshots[1][0] <= tick:
            snapshots.popleft()
        older_tick, older = snapshots[0]
        if len(snapshots) == 1 or tick <= older_tick:
            return older, older, Moment(older_tick, older_tick, 0.0)
        newer_tick, newer = snapshots[1]
        steps = math.floor((tick - older_tick) / (newer_tick - older_tick) * FRACTION_STEPS)
        return older, newer, Moment(older_tick, newer_tick, steps / FRACTION_STEPS)

    def newest(self, tick: float) -> tuple[State, State, Moment]:
        """What a client with no interpolation draws: the last snapshot to arrive, as it is."""
        self.around(tick)  # to forget the old ones
        newest_tick, state = self._snapshots[-1]
        return state, state, Moment(newest_tick, newest_tick, 0.0)
