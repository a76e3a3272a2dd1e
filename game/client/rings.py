"""The client's copy of each player's ring, and its cursor into each.

An entry plays when the render clock reaches its tick, so the flash comes from where the shooter
is being drawn. Your own are due at once, because you are not drawn on that clock.
"""

import itertools
import math
from collections.abc import Iterator, Mapping

from game.client.techniques import ReadRing
from game.protocol.snapshot import RingTail
from game.rules.impacts import ProjectileData
from net.ring import Ring, read_ring


class RingReader:
    def __init__(self, player_id: int, ring_capacity: int) -> None:
        self.rings: dict[int, Ring[ProjectileData]] = {}
        self.cursors: dict[int, int] = {}
        self.read_ring: ReadRing = read_ring
        self._player_id = player_id
        self._ring_capacity = ring_capacity

    def on_snapshot(self, tails: Mapping[int, RingTail]) -> None:
        """Bring the copies of the rings up to date."""
        self.rings = {key: self.rings.get(key) or Ring(self._ring_capacity) for key in tails}
        self.cursors = {key: self.cursors.get(key, 0) for key in tails}
        for key, (written, entries) in tails.items():
            if written > self.rings[key].written:
                self.rings[key].resume_at(written - len(entries))
                for entry in entries:
                    self.rings[key].write(entry)

    def due(self, render_tick: float) -> Iterator[tuple[int, tuple[ProjectileData, ...]]]:
        """Yield the shooter and the entries of each shot that has come due since the last call."""
        for shooter in self.rings:
            entries = self._read(shooter, math.inf if shooter == self._player_id else render_tick)
            for _, shot in itertools.groupby(entries, lambda entry: entry.input_number):
                yield shooter, tuple(shot)

    def _read(self, shooter: int, up_to_tick: float) -> list[ProjectileData]:
        entries, self.cursors[shooter] = self.read_ring(
            self.rings[shooter], self.cursors[shooter], lambda entry: entry.tick <= up_to_tick
        )
        return entries
