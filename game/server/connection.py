"""One client, as the server knows it: what it has been sent, and how far away it is."""

from collections import deque

from game.protocol.inputs import InputBundle
from game.protocol.snapshot import (
    MAX_EVENTS,
    SNAPSHOT,
    Header,
    RingTail,
    Snapshot,
    encode_snapshot,
)
from game.rules.bodies import Bodies
from game.rules.claims import Ruling
from game.rules.events import WorldEvent
from game.rules.flight import Flight
from game.rules.perception import notices, perceive
from game.rules.units import TICK_HZ, ticks
from game.rules.world import World
from game.server.claims_desk import ClaimsDesk
from game.server.seat import Queued, Seat
from net.acks import AckWindow
from net.interpolation import MAX_EXTRAPOLATION_SECONDS, max_delay_ticks
from net.rewind import Moment
from net.ring import read_ring
from net.wire import WireError

WINDOW_TICKS = ticks(1.25)  # of unacknowledged snapshots, before more are skipped
MAX_SILENCE_SECONDS = 30


class Connection:
    def __init__(self, seat: Seat, world: World, snapshot_ticks: int) -> None:
        self.seat = seat
        self.acks = AckWindow(WINDOW_TICKS // snapshot_ticks)
        self.desk = ClaimsDesk(world.level, seat)
        self._snapshot_ticks = snapshot_ticks
        self._last = SNAPSHOT.blank
        self._gaps: deque[tuple[int, int]] = deque(maxlen=2 * WINDOW_TICKS)
        self._events: list[WorldEvent | Ruling] = []
        self._stopped: dict[int, Flight] = {}  # a flight can begin and end between two snapshots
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

    def take_bundle(self, bundle: InputBundle, tick: int, now: float) -> None:
        """Queue a message's inputs and claims, or raise `WireError`."""
        self.acks.on_acknowledged(bundle.receipt.tick, bundle.receipt.held_ms / 1000, now)
        queue, earliest_view = self.seat.queue, tick - self.reach_ticks()
        first_new_input = queue.next_number
        for received in bundle.inputs:
            # The spread is rolled from the number, so a client may not pick it.
            if received.number != queue.next_number:
                raise WireError(f"expected input {queue.next_number}, not {received.number}")
            queue.push(Queued(received._replace(seen=self.drawable(received.seen)), earliest_view))
        self._events += self.desk.submit([*bundle.shot_claims, *bundle.hit_claims], first_new_input)

    def remember(self, world: World) -> None:
        """Keep this tick's events and verdicts until a snapshot can carry them."""
        viewer_id = self.seat.player.player_id
        self._events += [event for event in world.events if notices(viewer_id, event)]
        self._events += self.desk.settle()
        self._stopped |= world.stopped

    def next_snapshot(self, world: World, bodies: Bodies, epoch: int, now: float) -> bytes:
        queue, seen = self.seat.queue, perceive(world, bodies, self.seat.player)
        snapshot = Snapshot.of(
            Header(world.tick, queue.acknowledged + 1, queue.lead_ticks),
            seen._replace(flights={**seen.flights, **self._stopped}),
            self._ring_tails(world),
            self._events,
        )
        message = encode_snapshot(epoch, self._last, snapshot)
        if self._last is not SNAPSHOT.blank:
            self._gaps.append((self._last.header.tick, world.tick))
        self._last, self._events, self._stopped = snapshot, [], {}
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
