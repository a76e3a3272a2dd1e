"""Chooses how often snapshots and inputs are sent. With many clients, both are sent less often.

If the machine is still too busy, the rate is lowered again. Interpolation hides a low rate, but
nothing hides a server that has fallen behind its own clock.
"""

from game.protocol.link_settings import Rates
from game.rules.units import TICK_SECONDS, ticks
from game.server.settings import Settings

# With more clients than this, 30 messages a second instead of 60. That halves the cost of sending,
# and adds about 25 ms to how late the other players are drawn.
CROWD = 24
_HYSTERESIS_CLIENTS = 4  # so that one person who joins and leaves does not switch the rate
_CROWD_GAP, _WIDEST_GAP = 2, 4  # in ticks: 30 and 15 messages a second
_REVIEW_TICKS = ticks(2)  # the load is averaged over this; less would react to single slow ticks
# The share of a tick above which the rate is lowered, and below which it is raised. Raising it
# costs at most half as much again, so it cannot take an idle server straight back to busy.
_BUSY, _IDLE = 0.65, 0.4
_MOST_COUNTED = 3.0  # in ticks; one long tick is not a lasting load


class RateChooser:
    """Follows the number of clients and the cost of a tick."""

    def __init__(self) -> None:
        self._gap = 1
        self._loads: list[float] = []  # since the last review

    def choose(self, settings: Settings, people: int, tick_cost_ms: float = 0.0) -> Rates:
        """Call it once a tick. A rate in the settings is used as it is."""
        if people > CROWD - _HYSTERESIS_CLIENTS * (self._gap > 1):
            self._gap = max(_CROWD_GAP, min(self._gap + self._step(tick_cost_ms), _WIDEST_GAP))
        else:
            self._gap = 1
        return Rates(settings.snapshot_ticks or self._gap, settings.send_ticks or self._gap)

    def _step(self, tick_cost_ms: float) -> int:
        """Return 1 to widen the gap between messages, -1 to narrow it, or 0."""
        self._loads.append(min(tick_cost_ms / 1000 / TICK_SECONDS, _MOST_COUNTED))
        if len(self._loads) < _REVIEW_TICKS:
            return 0
        load, self._loads = sum(self._loads) / len(self._loads), []
        return (load > _BUSY) - (load < _IDLE)
