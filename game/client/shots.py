"""Turns shots into effects: your own from prediction, everyone else's from their rings.

The client keeps a copy of each player's ring and a cursor into it. An entry plays when the render
clock reaches its tick, so the flash comes from where the shooter is being drawn.
"""

import itertools
from collections import deque
from collections.abc import Mapping

from game.client.scene import ShotFired
from game.client.techniques import ReadRing
from game.protocol.snapshot import RingTail
from game.rules.bodies import Bodies
from game.rules.hitscan import Ray, Shot
from game.rules.impacts import ProjectileData, impact_of
from net.ring import Ring

_REMEMBERED_SHOTS = 256  # of your own: more than can be waiting for the server's echo


class ShotEffects:
    def __init__(self, player_id: int, ring_capacity: int, read_ring: ReadRing) -> None:
        self.rings: dict[int, Ring[ProjectileData]] = {}
        self.cursors: dict[int, int] = {}
        self._player_id = player_id
        self._ring_capacity = ring_capacity
        self._read_ring = read_ring
        self._drawn_inputs: deque[int] = deque(maxlen=_REMEMBERED_SHOTS)

    def own_shot(self, shot: Shot, rays: list[Ray], bodies: Bodies, tick: int) -> ShotFired:
        """Show a predicted shot now, and remember not to show it again."""
        self._drawn_inputs.append(shot.input_number)
        return ShotFired(shot.shooter, tuple(impact_of(shot, ray, bodies, tick) for ray in rays))

    def on_snapshot(self, tails: Mapping[int, RingTail]) -> None:
        """Bring the copies of the rings up to date."""
        self.rings = {key: self.rings.get(key) or Ring(self._ring_capacity) for key in tails}
        self.cursors = {key: self.cursors.get(key, 0) for key in tails}
        for key, (written, entries) in tails.items():
            if written > self.rings[key].written:
                self.rings[key].resume_at(written - len(entries))
                for entry in entries:
                    self.rings[key].write(entry)

    def due(self, render_tick: float) -> list[ShotFired]:
        """Return the shots that the render clock has reached since the last call."""
        shots = []
        for shooter, ring in self.rings.items():
            entries, self.cursors[shooter] = self._read_ring(
                ring, self.cursors[shooter], lambda entry: entry.tick <= render_tick
            )
            for number, pellets in itertools.groupby(entries, lambda entry: entry.input_number):
                if shooter != self._player_id or number not in self._drawn_inputs:
                    shots.append(ShotFired(shooter, tuple(pellets)))
        return shots
