"""The shooter's ring on the server, each cursor into it, and what the target has played of it."""

from typing import NamedTuple

from game.client.scene import ShotFired
from game.lab.bench import Bench, Frame
from game.lab.subject import ConnectionEnds, Subject


class Cursors(NamedTuple):
    sent: int  # the server keeps this one, for the connection
    played: int  # and the client this one, into its copy of the ring


class RingWatch:
    def __init__(self, bench: Bench) -> None:
        self.ring = bench.shooter.player.ring
        self.joined_at = 0  # the ring's count when the target last joined
        self.played = 0  # entries that the target's screen has shown since
        self._bench = bench
        self._ends: ConnectionEnds | None = None
        bench.on_frame.append(self._watch_screen)
        bench.on_tick.append(self._watch_for_a_join)

    @property
    def lost(self) -> int:
        """Entries that the target's cursor has passed unplayed. Below 0, some played twice."""
        cursors = self.cursors_of(self._bench.target)
        return cursors.played - self.joined_at - self.played if cursors else 0

    def cursors_of(self, subject: Subject) -> Cursors | None:
        core = subject.ends and subject.client.session.core
        if not core:
            return None
        owner = self._bench.shooter.player.player_id
        start = self.joined_at if subject is self._bench.target else 0
        played = core.shots.rings.cursors.get(owner, start)
        return Cursors(subject.snapshots.cursors.get(owner, start), played)

    def _watch_for_a_join(self) -> None:
        if (ends := self._bench.target.ends) and ends is not self._ends:
            self._ends, self.played = ends, 0
            self.joined_at = ends.snapshots.cursors.get(self._bench.shooter.player.player_id, 0)

    def _watch_screen(self, frame: Frame) -> None:
        if frame.subject is self._bench.target:
            owner = self._bench.shooter.player.player_id
            shots = (event for event in frame.scene.events if isinstance(event, ShotFired))
            self.played += sum(len(shot.impacts) for shot in shots if shot.shooter == owner)
