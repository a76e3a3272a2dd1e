"""Interpolation: draw the others a little in the past, between two snapshots that have arrived.

Snapshots come at uneven times, and frames fall between them. So the client keeps a render clock
that runs just far enough behind for the next snapshot to be there already. This is an adaptive
jitter buffer. It learns the delay from the arrival times, so the two machines never need to agree
on the time.

The render clock never runs backwards. It changes its delay by running a little fast or slow. If
snapshots stop, it runs on for `MAX_EXTRAPOLATION_SECONDS` and then waits.

Lessons: docs/workshop/lessons/interpolation.md and docs/workshop/lessons/jitter.md
"""

import math
from collections import deque
from typing import Generic, NamedTuple, TypeVar

from net.rewind import Moment

State = TypeVar("State")

# How long bodies keep moving after the newest snapshot. Longer would hide longer gaps, but a wrong
# guess would then snap back further.
MAX_EXTRAPOLATION_SECONDS = 0.05
# The most delay that is added for jitter. More would smooth a worse link, but everyone would be
# drawn further in the past, and the server would have to rewind further.
MAX_JITTER_SECONDS = 0.1
# The steps between two snapshots. A fraction is rounded to these before it is drawn, so that an
# input can name it exactly. More would be smoother, but cost more bytes.
FRACTION_STEPS = 256

# How long an arrival counts toward the jitter. Longer is steadier, but keeps the delay high for
# longer after the link has recovered.
_MEMORY_SECONDS = 2.0
# The most arrivals that are remembered. It bounds the work, however fast a server sends.
_MAX_ARRIVALS = 256
# How much faster or slower the clock may run, as a fraction. More would reach a new delay sooner,
# but the change of speed would be visible.
_MAX_SPEED_CHANGE = 0.15
# The time over which a small error is corrected. Shorter follows the link more closely, but passes
# more of its noise on to the screen.
_SETTLE_SECONDS = 0.2
# A clock that is further behind than this jumps. Less would jump more often, and more would leave
# the view stale for longer after a stall.
_JUMP_SECONDS = 0.1


class _Arrival(NamedTuple):
    time: float
    offset: float  # The tick minus the local time in ticks. The fastest snapshot has the largest.


def max_delay_ticks(snapshot_ticks: int, tick_hz: float) -> float:
    """Return the longest delay that a render clock chooses. A server allows for this much."""
    return 1.5 * snapshot_ticks + MAX_JITTER_SECONDS * tick_hz


class RenderClock:
    """Says which server tick to draw. `snapshot_ticks` is the usual gap between snapshots."""

    def __init__(self, tick_hz: float, snapshot_ticks: int) -> None:
        self._tick_hz = tick_hz
        self.snapshot_ticks = snapshot_ticks
        self.fixed_delay_ticks: float | None = None  # Set it to override the chosen delay.
        self.jitter_ticks = 0.0
        self._arrivals: deque[_Arrival] = deque(maxlen=_MAX_ARRIVALS)
        self._newest_tick = 0
        self._tick = -math.inf
        self._time = 0.0
        self._fastest_offset = 0.0
        self.delay_ticks = 1.5 * snapshot_ticks

    def on_snapshot(self, tick: int, arrived: float) -> None:
        """Note when a snapshot arrived, and choose the delay again."""
        self._newest_tick = tick
        self._arrivals.append(_Arrival(arrived, tick - arrived * self._tick_hz))
        while self._arrivals[0].time < arrived - _MEMORY_SECONDS:
            self._arrivals.popleft()
        offsets = sorted([arrival.offset for arrival in self._arrivals])
        self._fastest_offset = offsets[-1]
        # The jitter is the spread of the arrivals, without the slowest 5%.
        self.jitter_ticks = offsets[-1] - offsets[len(offsets) // 20]
        # A delay of one gap puts a snapshot on each side of the drawn tick. On top of that comes a
        # margin for late snapshots: half a gap, or the jitter if that is more.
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
    """Holds the snapshots that the render clock has not passed yet."""

    def __init__(self) -> None:
        self._snapshots: deque[tuple[int, State]] = deque()

    def add(self, tick: int, state: State) -> None:
        self._snapshots.append((tick, state))

    def around(self, tick: float) -> tuple[State, State, Moment]:
        """Return the two snapshots to blend for this tick, and the `Moment` of that blend."""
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
        """Return the newest snapshot as it is. A client with no interpolation draws this."""
        self.around(tick)  # This drops the old snapshots.
        newest_tick, state = self._snapshots[-1]
        return state, state, Moment(newest_tick, newest_tick, 0.0)
