"""What each client is sent: from visibility, to delta encoding, to the message.

After each tick the server makes one `Broadcast`, which holds everything that anyone might be sent.
Each client has a `SnapshotSender`, and `next_snapshot` makes its message in three steps.

1. Leave out the players that this client cannot see soon (`game/authority/interest.py`).
2. Add what has happened since its baseline: new ring entries, and events.
3. Encode the difference from that baseline (`net/delta.py`).

The baseline is the newest snapshot that the client is known to have. Over datagrams, that is the
last one it acknowledged. Over the reliable pipe, it is the last one sent (`net/baselines.py`).

To add a field, see "Adding a field to a snapshot" in docs/protocol.md.

Lesson: docs/workshop/lessons/ring.md
"""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from game.authority.footsteps import heard
from game.authority.inspection import review
from game.authority.interest import Filter, always_sent, perceive
from game.authority.public_tables import PublicTables
from game.authority.shot_record import ShotRecord
from game.authority.world import World
from game.maps.layout import Point
from game.protocol.features import UDP
from game.protocol.inputs import SnapshotAck
from game.protocol.link_settings import NET_STATS, DebugOverrides, NetStats, Rates
from game.protocol.snapshot import (
    MAX_EVENTS,
    SNAPSHOT,
    Event,
    Header,
    RingTail,
    Snapshot,
    encode_snapshot,
)
from game.rules.bodies import Bodies
from game.rules.flight import Flight
from game.rules.perception import Perception, notices
from game.rules.projectile_data import ProjectileData
from game.rules.units import NOBODY, TICK_HZ, ticks
from game.server.lag_compensation import MAX_REWIND_TICKS, max_view_age_ticks
from game.server.player_slot import PlayerSlot
from net.acks import AckWindow
from net.baselines import Baselines
from net.redundancy import Unacknowledged
from net.ring import read_ring

# With this much unacknowledged, a client's snapshots are skipped. A longer window suits a slower
# link, but after a stall the client has more old snapshots to get through.
ACK_WINDOW_TICKS = ticks(1.25)
# A client that acknowledges nothing for this long is dropped. Its events pile up until then.
MAX_SILENCE_SECONDS = 30
# With no acknowledgement for this long, snapshots also go by the reliable pipe. It must be shorter
# than the window, or a window of lost datagrams would never be acknowledged.
OVERDUE_SECONDS = 0.6


class LinkSettings(NamedTuple):
    """What a snapshot says about the connection, rather than about the game."""

    rates: Rates
    overrides: DebugOverrides
    tick_cost_ms: float


Cursors = Mapping[int, int]  # how many entries each player's ring has had, by player id


class Broadcast(NamedTuple):
    """One tick's results. It is made once, and every client's snapshot is taken from it."""

    world: World
    bodies: Bodies
    could_see: Filter  # made by `cull`; returns the bodies that one viewer may be sent
    tables: PublicTables
    shots: list[ShotRecord]
    rings: "RingFollower"
    link: LinkSettings
    footsteps: Mapping[int, Point]


class _RingChanges(NamedTuple):
    """What the rings hold beyond some cursors."""

    since: Cursors
    tails: dict[int, RingTail]  # of the rings that have new entries
    gone: set[int]  # the ids of the players who have left


class RingFollower:
    """Finds what has been written to the players' rings."""

    def __init__(self) -> None:
        self.cursors: Cursors = {}  # as of the last tick
        # Most clients' baselines share their cursors, so each answer is kept for the tick.
        self._answers: list[_RingChanges] = []

    def new_entries(self, world: World) -> dict[int, list[ProjectileData]]:
        """Return this tick's entries, by player id. Joining or leaving gives an empty list."""
        before, self._answers = self.cursors, []
        self.cursors = {key: player.ring.written for key, player in world.players.items()}
        gone = before.keys() - world.players.keys()
        entries: dict[int, list[ProjectileData]] = {key: [] for key in gone}
        for key, written in self.cursors.items():
            if written != before.get(key):
                entries[key], _ = read_ring(world.players[key].ring, before.get(key, 0))
        return entries

    def changes_since(self, world: World, cursors: Cursors) -> _RingChanges:
        """Read each ring from these cursors to its end."""
        for changes in self._answers:
            if changes.since is cursors:
                return changes
        tails = {}
        for key in sorted([key for key, end in self.cursors.items() if end != cursors.get(key)]):
            if player := world.players.get(key):
                entries, written = read_ring(player.ring, cursors.get(key, 0))
                if entries:
                    tails[key] = RingTail(written, tuple(entries))
        self._answers.append(_RingChanges(cursors, tails, cursors.keys() - self.cursors.keys()))
        return self._answers[-1]


class _Baseline(NamedTuple):
    """A snapshot that was sent, and that later ones may be encoded against."""

    snapshot: Snapshot
    cursors: Cursors  # how far into each player's ring it goes


class _Changes(NamedTuple):
    """What has happened in some ticks. Unlike state, none of it may be skipped."""

    events: list[Event]
    stopped: dict[int, Flight]  # the flights that those events end


class SnapshotSender:
    """Makes one client's snapshots on one map, and remembers what that client has been sent."""

    def __init__(
        self,
        slot: PlayerSlot | None,
        world: World,
        delay_seconds: int,
        features: Set[str],
        epoch: int = 0,
    ) -> None:
        self.slot = slot  # `None` for a spectator
        self.delay_seconds = delay_seconds  # how far behind the match a spectator is kept
        self.spectator_next_input = world.tick
        self.wants_diagnostics = False  # whether the client has its net graph open
        self.acks = AckWindow(ACK_WINDOW_TICKS + delay_seconds * TICK_HZ)
        self.sent_ticks: dict[int, int] = {}  # each recent snapshot's, and the one before it
        # The cursors start at the present, so a client that joins is sent no old shots.
        self.cursors: Cursors = {key: player.ring.written for key, player in world.players.items()}
        self._features, self._epoch = features, epoch
        self._snapshot_ticks = 1
        self._baselines = Baselines(_Baseline(SNAPSHOT.blank, self.cursors))
        self._unacknowledged = Unacknowledged[_Changes]()  # by the tick that first carried them
        self._unsent = _Changes([], {})
        self._footsteps: dict[int, Point] = {}

    def reach_ticks(self) -> float:
        """Return how old this client's view can honestly be when one of its inputs arrives."""
        return max_view_age_ticks(self.acks.worst_round_trip_seconds, self._snapshot_ticks)

    def has_stopped_answering(self, now: float) -> bool:
        silent_seconds = self.acks.waited_seconds(now) - self.delay_seconds
        return silent_seconds > MAX_SILENCE_SECONDS or len(self._changes().events) > MAX_EVENTS

    def is_overdue(self, now: float) -> bool:
        return self.acks.waited_seconds(now) > OVERDUE_SECONDS

    def on_acknowledged(self, ack: SnapshotAck, now: float) -> None:
        self._move_baseline(ack.tick)
        # A tick that was never sent is ignored. Otherwise a client that acknowledges nothing real
        # would keep getting snapshots, each larger than the last.
        self.acks.on_acknowledged(min(ack.tick, self._baselines.tick), ack.held_ms / 1000, now)

    def add_events(self, events: Iterable[Event]) -> None:
        self._unsent.events.extend(events)

    def gather(self, broadcast: Broadcast) -> None:
        """Keep what happened on this tick until a snapshot can carry it. Call it on every tick."""
        world, slot = broadcast.world, self.slot
        if world.events:
            viewer_id = slot.player.player_id if slot else NOBODY
            self.add_events([event for event in world.events if notices(viewer_id, event)])
            self._unsent.stopped.update(world.stopped)
        self._footsteps |= broadcast.footsteps
        if slot and self.wants_diagnostics:
            self._review_shots(slot, broadcast)

    def next_snapshot(self, broadcast: Broadcast, now: float) -> bytes:
        """Return the message that brings this client from its baseline to this tick."""
        link, baseline, changes = broadcast.link, self._baselines.state, self._changes()
        self._snapshot_ticks = link.rates.snapshot_ticks
        seen = self._visible_state(broadcast, changes.stopped)
        snapshot = Snapshot.of(
            self._header(broadcast.world.tick),
            seen,
            self._ring_tails(broadcast, baseline),
            [*changes.events, *self._hidden_footsteps(seen)],
            (link.rates, link.overrides, self._net_stats(link)),
            broadcast.tables.scores,
        )
        message = encode_snapshot(self._epoch, baseline.snapshot, snapshot, self._features)
        self._record_sent(snapshot, now)
        return message

    def _changes(self) -> _Changes:
        """Return all that has happened since the baseline."""
        if not (repeated := self._unacknowledged.items()):
            return self._unsent
        changes = _Changes([], {})
        for events, stopped in (*repeated, self._unsent):
            changes.events.extend(events)
            changes.stopped.update(stopped)
        return changes

    def _move_baseline(self, tick: int) -> None:
        if self._baselines.move_to(tick):
            self._unacknowledged.acknowledge(tick)

    def _visible_state(self, broadcast: Broadcast, stopped: Mapping[int, Flight]) -> Perception:
        """This is where a hidden player is left out. A spectator is sent everyone."""
        player, bodies = self.slot.player if self.slot else None, broadcast.bodies
        if player:
            in_view = broadcast.could_see(player.pawn, self._look_ahead_ticks())
            bodies = {**in_view, **always_sent(broadcast.world, bodies, player.player_id)}
        seen = perceive(broadcast.world, bodies, player, broadcast.tables)
        # A projectile can start and stop between two snapshots. Its stop still needs its flight.
        return seen._replace(flights={**seen.flights, **stopped}) if stopped else seen

    def _look_ahead_ticks(self) -> float:
        """Return how far the client's own player can be ahead of a snapshot while it is drawn.

        That is one round trip, the interpolation delay, and the gap to the next snapshot. It has
        the same limit as the rewind, so a client gains little by delaying its acknowledgements.
        """
        if not self.acks.has_been_timed:
            return MAX_REWIND_TICKS
        round_trip_ticks = self.acks.worst_round_trip_seconds * TICK_HZ
        return min(round_trip_ticks + 2.5 * self._snapshot_ticks + 1, MAX_REWIND_TICKS)

    def _header(self, tick: int) -> Header:
        if self.slot is None:
            return Header(tick, self.spectator_next_input, lead_ticks=0)
        return Header(tick, self.slot.queue.acknowledged + 1, self.slot.queue.lead_ticks)

    def _ring_tails(self, broadcast: Broadcast, baseline: _Baseline) -> Mapping[int, RingTail]:
        """Read each ring from the baseline's cursor. One that has not changed costs no bytes."""
        self.cursors = broadcast.rings.cursors
        _, newer, gone = broadcast.rings.changes_since(broadcast.world, baseline.cursors)
        if not newer and not gone:
            return baseline.snapshot.rings
        tails = {**baseline.snapshot.rings, **newer}
        for key in gone:
            tails.pop(key, None)
        return tails

    def _hidden_footsteps(self, seen: Perception) -> Iterable[Event]:
        if not (self.slot and self._footsteps):
            return ()
        self._footsteps.pop(seen.player_id, None)
        return heard(seen.pawn.position, self._footsteps, known=seen.others)

    def _net_stats(self, link: LinkSettings) -> NetStats:
        if not self.wants_diagnostics:
            return NET_STATS.blank
        return NetStats(self.acks.newest_ping_seconds * 1000, link.tick_cost_ms)

    def _review_shots(self, slot: PlayerSlot, broadcast: Broadcast) -> None:
        """Tell the net graph how each of this player's rays was judged."""
        for record in broadcast.shots:
            is_own = record.shot.shooter == slot.player.player_id
            if is_own and record.contacts and not record.has_flown:
                shown_then = set(slot.shown_at(record.judged.older))
                known = shown_then.intersection(slot.shown_at(record.end_tick))
                self._unsent.events.append(review(broadcast.world.level, record, known))

    def _record_sent(self, snapshot: Snapshot, now: float) -> None:
        tick = snapshot.header.tick
        self.sent_ticks[tick] = next(reversed(self.sent_ticks), 0)
        if len(self.sent_ticks) > 2 * ACK_WINDOW_TICKS:
            del self.sent_ticks[next(iter(self.sent_ticks))]
        self._baselines.add(tick, _Baseline(snapshot, self.cursors))
        if any(self._unsent):
            self._unacknowledged.add(tick, self._unsent)
            self._unsent = _Changes([], {})
        if UDP not in self._features:  # The reliable pipe is known to deliver it.
            self._move_baseline(tick)
        self._footsteps = {}
        self.acks.on_sent(tick, now, self._snapshot_ticks)
        if self.slot:
            self.slot.shooter_rewind.on_snapshot(tick, snapshot.header.next_input, snapshot.pawn)
            self.slot.shown.append((tick, tuple(snapshot.others)))
