"""The client without its window or its socket: snapshots and the time go in, and scenes come out.

A scene mixes two times. Your own player is in the future: it is predicted ahead of the server by
the inputs that are still on their way. Everyone else is in the past, between two snapshots. Each
input names the past moment that was on the screen, so that the server can rewind to it.

Lessons: docs/workshop/lessons/prediction.md, reconciliation.md and interpolation.md
"""

from game.client.announcer import Announcer
from game.client.body_events import BodyWatcher
from game.client.claims import PendingClaims
from game.client.effects import ShotEffects
from game.client.prediction import OwnPlayer
from game.client.scene import Scene, SceneEvent, WeaponHandled
from game.client.snapshots import SnapshotReader
from game.client.techniques import Techniques
from game.protocol.handshake import Welcome
from game.protocol.inputs import MAX_HELD_MS, InputBundle, SnapshotAck, encode_inputs
from game.protocol.snapshot import SNAPSHOT, check_references
from game.rules.bodies import Bodies
from game.rules.intent import Input
from game.rules.level import Level
from game.rules.perception import Perception, Pilot
from game.rules.shot import Shot
from game.rules.units import NOBODY, TICK_HZ, ticks
from game.rules.weapons import Fired
from net.clock import TickClock
from net.inputs import BANK_TICKS, Pacer
from net.interpolation import RenderClock, SnapshotBuffer
from net.rewind import Moment
from net.wire import WireError

# The client gives up on a server that has left this much input unapplied. All of it is replayed on
# each snapshot, so a higher limit would make frames slow.
MAX_UNAPPLIED_SECONDS = 20
# A slow frame runs many ticks. Those that are later than this are aimed at an earlier moment. If
# all were aimed at one moment, the server would make the shots among them wait for their cooldowns.
_SAME_VIEW_TICKS = 2


class ClientCore:
    """The client's game on one map, from the welcome on."""

    def __init__(
        self,
        epoch: int,
        welcome: Welcome,
        level: Level,
        techniques: Techniques,
        claims: PendingClaims,
        announcer: Announcer,
    ) -> None:
        self.welcome = welcome
        self.level = level
        self.snapshot = SNAPSHOT.blank  # the newest
        self.own = OwnPlayer(self.level, welcome.first_input)
        self.render_clock = RenderClock(TICK_HZ, self.snapshot.rates.snapshot_ticks)
        self.moment = Moment.at(0)  # at which the last frame drew the other players
        self.shots = ShotEffects(self.level, welcome.player_id, claims)
        self.epoch = epoch
        self._reader = SnapshotReader(epoch)
        self._max_unapplied_ticks = ticks(MAX_UNAPPLIED_SECONDS + welcome.delay_seconds)
        self._buffer = SnapshotBuffer[Bodies]()
        self._others: Bodies = {}  # as they are at `moment`
        self._perception = self.snapshot.perception()  # of the newest snapshot
        self._tick_clock: TickClock | None = None  # starts with the first snapshot
        self._pacer = Pacer()
        self._body_events = BodyWatcher(welcome.player_id, self.level.arena.layout.spawns)
        self._announcer = announcer
        self._arrived = 0.0  # when the newest snapshot did
        self._is_reconciled = True
        self._unsent: list[Input] = []
        self._events: list[SceneEvent] = []
        self.use(techniques)

    def use(self, techniques: Techniques) -> None:
        """Play with these from now on, except for any that the server has switched off."""
        self._given = techniques
        self.techniques = techniques = techniques.without(self.snapshot.imposed.switched_off)
        self.own.use(techniques)
        self.shots.use(techniques)
        self.render_clock.fixed_delay_ticks = techniques.delay_ticks

    def receive_snapshot(self, message: bytes, arrived: float) -> None:
        """Take in a snapshot, or raise `WireError`. A late one is dropped."""
        if (snapshot := self._reader.read(message)) is None:
            return
        check_references(self.level, self.welcome.player_id, snapshot, checked=self.snapshot)
        if self.own.predictor.next_number - snapshot.header.next_input > self._max_unapplied_ticks:
            raise WireError("it has stopped applying this player's inputs")
        old_overrides = self.snapshot.imposed
        self.snapshot, self._arrived, self._is_reconciled = snapshot, arrived, False
        self._perception = snapshot.perception()
        if snapshot.imposed != old_overrides:
            self.use(self._given)
        self.render_clock.snapshot_ticks = snapshot.rates.snapshot_ticks
        self.render_clock.on_snapshot(snapshot.header.tick, arrived)
        self._buffer.add(snapshot.header.tick, snapshot.others)
        self._pacer.report(snapshot.header.lead_ticks, snapshot.rates.snapshot_ticks)
        self._events += self.shots.on_snapshot(snapshot, arrived)
        self._events += snapshot.damage + snapshot.kills + snapshot.fatal_shots + snapshot.picked_up
        self._events += snapshot.noises + snapshot.reviews + snapshot.banners
        self._events += self._announcer.hear(self._perception, snapshot.kills)

    def frame(self, now: float, pilot: Pilot, *, hurry: bool = False) -> Scene | None:
        """Run the ticks that are due, and say what to draw. `None` until the first snapshot.

        `hurry` brings the next tick forward, so that a click fires on the frame that saw it.
        """
        if self.snapshot is SNAPSHOT.blank:
            return None
        self._reconcile(now)
        render_tick = self.render_clock.advance(now)
        self._predict(now, pilot, render_tick, hurry)
        self._interpolate_others(render_tick)
        return self._make_scene(now)

    def _reconcile(self, now: float) -> None:
        """If a snapshot has come, start again from it and replay the newer inputs."""
        if not self._is_reconciled:
            applied = self.snapshot.header.next_input
            if self.welcome.player_id == NOBODY:  # A spectator has nothing to replay.
                applied = self.own.predictor.next_number
            self.own.correct(applied - 1, self.snapshot.pawn, now)
            self._is_reconciled = True

    def _predict(self, now: float, pilot: Pilot, render_tick: float, hurry: bool) -> None:
        """For each tick that is due, make an input and apply it to your own player."""
        clock = self._tick_clock = self._tick_clock or TickClock(TICK_HZ, now, BANK_TICKS + 1)
        clock.speed = self._pacer.speed
        for tick_time in clock.due(now, hurry=hurry):
            behind_ticks = max(0, (now - tick_time) * TICK_HZ - _SAME_VIEW_TICKS)
            self._interpolate_others(render_tick - behind_ticks)
            intent = pilot.decide(self.level, self._seen()).rounded()
            number = self.own.predictor.next_number
            new_input = Input(number, intent, self.moment, self.snapshot.header.tick)
            self._unsent.append(new_input)
            for event in self.own.step(new_input, tick_time, clock.tick_seconds):
                if isinstance(event, Fired):
                    shot = Shot.of(self.own.pawn, new_input, event)
                    self._events += self.shots.fire_own(shot, self._seen(), now)
                else:
                    self._events.append(WeaponHandled(self.welcome.player_id, event))

    def _interpolate_others(self, tick: float) -> None:
        """Place the other players between the two snapshots that are around this tick."""
        older, newer, moment = self.techniques.pick_snapshots(self._buffer, tick)
        if moment != self.moment:
            self.moment = moment
            self._others = self.techniques.interpolate(older, newer, moment.fraction)

    def _make_scene(self, now: float) -> Scene:
        seen = self._seen()
        projectiles, effects = self.shots.advance(now, self.moment.tick, seen)
        scene = Scene(self.level, seen, self.own.drawn(now), self._events + effects, projectiles)
        scene.events.extend(self._body_events.watch(scene))
        self._events = []
        return scene

    def _seen(self) -> Perception:
        """Return the newest snapshot, with your own player predicted and the others blended."""
        return self._perception._replace(pawn=self.own.pawn, others=self._others)

    def take_bundle(self, now: float, wants_diagnostics: bool = False) -> InputBundle | None:
        """Return the inputs and claims to send, once a send interval's worth has gathered."""
        if len(self._unsent) < self.snapshot.rates.send_ticks:
            return None
        held_ms = max(0, min(MAX_HELD_MS, round((now - self._arrived) * 1000)))
        ack = SnapshotAck(self.snapshot.header.tick, held_ms)
        claims = self.shots.claims.take_unsent()
        bundle = InputBundle(ack, tuple(self._unsent), *claims, wants_diagnostics)
        self._unsent = []
        return bundle

    def take_message(self, now: float, is_watching: bool = False) -> bytes | None:
        """Return the same as one message, for a program that drives this core with no `Session`."""
        bundle = self.take_bundle(now, is_watching)
        return bundle and encode_inputs(self.epoch, bundle)
