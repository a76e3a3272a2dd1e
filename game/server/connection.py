"""One client, as the server knows it: what it has been sent, and how far away it is."""

from collections import deque

from game.protocol.snapshot import (
    MAX_EVENTS,
    SNAPSHOT,
    Header,
    RingTail,
    Snapshot,
    encode_snapshot,
)
from game.rules.bodies import Bodies
from game.rules.events import WorldEvent
from game.rules.perception import notices, perceive
from game.rules.units import TICK_HZ, ticks
from game.rules.world import World
from game.server.seat import Seat
from net.acks import AckWindow
from net.interpolation import MAX_EXTRAPOLATION_SECONDS, max_delay_ticks
from net.rewind import Moment
from net.ring import read_ring

WINDOW_TICKS = ticks(1.25)  # of unacknowledged snapshots, before more are skipped
MAX_SILENCE_SECONDS = 30


class Connection:
    def __init__(self, seat: Seat, world: World, snapshot_ticks: int) -> None:
        self.seat = seat
        self.acks = AckWindow(WINDOW_TICKS // snapshot_ticks)
        self._snapshot_ticks = snapshot_ticks
        self._last = SNAPSHOT.blank
        self._gaps: deque[tuple[int, int]] = deque(maxlen=2 * WINDOW_TICKS)
        self._events: list[WorldEvent] = []
        # A joiner's cursors start at the present, so no old shot plays.
        self._cursors = {key: player.ring.written for key, player in world.players.items()}

    def has_stopped_answering(self, now: float) -> bool:
        return self.acks.waited_seconds(now) > MAX_SILENCE_SECONDS or len(self._events) > MAX_EVENTS

    def reach_ticks(self) -> float:
        """How old this client's view can honestly be when one of its inputs arrives."""
        round_trip_ticks = self.acks.worst_round_trip_seconds * TICK_HZ
        return round_trip_ticks + max_delay_ticks(self._snapshot_ticks, TICK_HZ)

    def drawable(self, moment: Moment) -> Moment:
        """Keep a moment that this client could have drawn. Of any other, keep only its time.

        Blending two distant snapshots would put a target somewhere it has never been.
        """
        is_neighbours = (moment.older, moment.newer) in self._gaps
        if is_neighbours and moment.tick <= moment.newer + ticks(MAX_EXTRAPOLATION_SECONDS):
            return moment
        return Moment.at(min(moment.tick, self._last.header.tick))

    def remember(self, events: list[WorldEvent]) -> None:
        """Keep this tick's events until a snapshot can carry them."""
        self._events += [event for event in events if notices(self.seat.player.player_id, event)]

    def next_snapshot(self, world: World, bodies: Bodies, epoch: int, now: float) -> bytes:
        queue = self.seat.queue
        snapshot = Snapshot.of(
            Header(world.tick, queue.acknowledged + 1, queue.lead_ticks),
            perceive(world, bodies, self.seat.player.player_id),
            self._ring_tails(world),
            self._events,
        )
        message = encode_snapshot(epoch, self._last, snapshot)
        if self._last is not SNAPSHOT.blank:
            self._gaps.append((self._last.header.tick, world.tick))
        self._last, self._events = snapshot, []
        self.acks.on_sent(world.tick, now)
        self.seat.standpoints.on_snapshot(world.tick, snapshot.header.next_input, snapshot.pawn)
        return message

    def _ring_tails(self, world: World) -> dict[int, RingTail]:
        """Read each player's ring from this client's cursor. An unchanged tail costs nothing."""
        tails, cursors = {}, {}
        for key, player in world.players.items():
            entries, cursors[key] = read_ring(player.ring, self._cursors.get(key, 0))
            if entries:
                tails[key] = RingTail(player.ring.written, tuple(entries))
            elif key in self._last.rings:
                tails[key] = self._last.rings[key]
        self._cursors = cursors
        return tails
