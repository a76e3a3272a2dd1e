"""Turns the server's deltas back into whole snapshots, and lets each event through once.

Over datagrams, a snapshot is a change from an older one that this client has acknowledged. It holds
every event since then, so some of them have been played already. Over the reliable pipe, the
baseline is always the last snapshot, and so nothing is repeated.

See "Datagrams" in docs/netcode.md.
"""

from collections import Counter
from typing import Any, NamedTuple

from game.protocol.snapshot import (
    REPEATED_SECTIONS,
    SNAPSHOT,
    Snapshot,
    decode_snapshot,
    read_baseline,
)
from net.baselines import Baselines
from net.redundancy import skip_repeats
from net.wire import WireError


class _Received(NamedTuple):
    snapshot: Snapshot
    event_counts: Counter[str]  # how many each section has held since the welcome, each once


class SnapshotReader:
    """Reads the snapshots of one map."""

    def __init__(self, epoch: int) -> None:
        self._epoch = epoch
        self._newest = _Received(SNAPSHOT.blank, Counter())
        self._baselines = Baselines(self._newest)

    def read(self, message: bytes) -> Snapshot | None:
        """Return a snapshot with only its new events, or None if it is late. Raises `WireError`."""
        newest_tick = self._newest.snapshot.header.tick
        epoch, baseline_tick = read_baseline(message)
        if baseline_tick is None:
            if epoch != self._epoch:
                raise WireError(f"a snapshot is about map epoch {epoch}, not {self._epoch}")
            baseline_tick = newest_tick
        # A datagram can be from the map before, or can overtake the welcome to the next one.
        if epoch != self._epoch or not self._baselines.move_to(baseline_tick):
            return None
        baseline = self._baselines.state
        _, snapshot = decode_snapshot(baseline.snapshot, message)
        if snapshot.header.tick <= newest_tick:
            return None

        fresh, counts = snapshot, self._newest.event_counts
        for section in REPEATED_SECTIONS:
            if events := getattr(snapshot, section):
                new: Any = skip_repeats(events, baseline.event_counts[section], counts[section])
                fresh = fresh._replace(**{section: new})
                counts = counts + Counter({section: len(new)})
        self._newest = _Received(snapshot, counts)
        self._baselines.add(snapshot.header.tick, self._newest)
        return _without_finished_flights(fresh, snapshot)


def _without_finished_flights(fresh: Snapshot, whole: Snapshot) -> Snapshot:
    """A repeated stop comes with its flight, which must not be taken for a flying one."""
    if len(fresh.stops) == len(whole.stops):
        return fresh
    finished = {stop.projectile_id for stop in whole.stops[: len(whole.stops) - len(fresh.stops)]}
    flights = {key: flight for key, flight in fresh.flights.items() if key not in finished}
    return fresh._replace(flights=flights)
