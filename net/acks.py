"""What a client's acknowledgements tell the server: whether it keeps up, and how far away it is.

A socket's send queue grows without a word. So the server counts the snapshots that a client has
not acknowledged, and at a limit it stops making them. A slow client then gets the present late,
instead of an ever longer past. The same acknowledgements time the round trip on the server's own
clock, which is what caps that client's rewind.
"""

from collections import deque
from statistics import median

_SAMPLES = 60


class AckWindow:
    """The snapshots on their way to one client, measured in ticks so that their rate may change."""

    def __init__(self, limit_ticks: int) -> None:
        self._room_ticks = limit_ticks
        # The longest recent wait for an acknowledgement, the client's own slowness included.
        self.worst_round_trip_seconds = 0.0
        self._in_flight: deque[tuple[int, float, int]] = deque()  # (tick, time sent, span)
        self._round_trips: deque[float] = deque(maxlen=_SAMPLES)
        self._on_the_wire: deque[float] = deque(maxlen=_SAMPLES)

    @property
    def is_full(self) -> bool:
        return self._room_ticks <= 0

    @property
    def has_been_timed(self) -> bool:
        return bool(self._round_trips)

    @property
    def ping_seconds(self) -> float:
        """The usual round trip, less the time that the client says it held on. For display."""
        return median(self._on_the_wire) if self._on_the_wire else 0.0

    @property
    def newest_ping_seconds(self) -> float:
        return self._on_the_wire[-1] if self._on_the_wire else 0.0

    def waited_seconds(self, now: float) -> float:
        """How long the oldest snapshot has gone unanswered."""
        return now - self._in_flight[0][1] if self._in_flight else 0.0

    def on_sent(self, tick: int, now: float, span_ticks: int) -> None:
        """`span_ticks` is the gap between snapshots, which this one stands for."""
        self._in_flight.append((tick, now, span_ticks))
        self._room_ticks -= span_ticks

    def on_acknowledged(self, tick: int, held_seconds: float, now: float) -> None:
        """Note that the client has every snapshot up to `tick`."""
        while self._in_flight and self._in_flight[0][0] <= tick:
            sent_tick, sent, span_ticks = self._in_flight.popleft()
            self._room_ticks += span_ticks
            if sent_tick == tick:
                self._time_round_trip(now - sent)
                self._on_the_wire.append(max(0.0, now - sent - held_seconds))

    def _time_round_trip(self, seconds: float) -> None:
        trips, worst = self._round_trips, self.worst_round_trip_seconds
        is_worst_leaving = len(trips) == _SAMPLES and trips[0] == worst
        trips.append(seconds)
        self.worst_round_trip_seconds = max(trips) if is_worst_leaving else max(worst, seconds)
