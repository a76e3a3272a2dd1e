"""The client without its window or its socket: snapshots and the time go in, scenes come out.

A scene mixes two times. Your own player is in the future, predicted ahead of the server by the
inputs that are still on their way. Everyone else is in the past, between two snapshots. Each
input names the moment of that past which was on the screen, so the server can look there too.
"""

from game.client.announcer import Announcer
from game.client.claim_book import ClaimBook
from game.client.own_player import OwnPlayer
from game.client.scene import Scene, SceneEvent, WeaponHandled
from game.client.shots import ShotEffects
from game.client.techniques import Techniques
from game.client.watcher import BodyWatcher
from game.protocol.handshake import Welcome
from game.protocol.inputs import MAX_HELD_MS, InputBundle, Receipt, encode_inputs
from game.protocol.snapshot import SNAPSHOT, check_references, decode_snapshot
from game.rules.bodies import Bodies
from game.rules.intent import Input
from game.rules.perception import Perception, Pilot
from game.rules.shot import Shot
from game.rules.units import TICK_HZ
from game.rules.weapons import Fired
from net.clock import TickClock
from net.inputs import BANK_TICKS, Pacer
from net.interpolation import RenderClock, SnapshotBuffer
from net.rewind import Moment
from net.wire import WireError


class ClientCore:
    """One stay on one map, from the welcome on."""

    def __init__(
        self, epoch: int, welcome: Welcome, techniques: Techniques, claims: ClaimBook
    ) -> None:
        self.welcome = welcome
        self.level = welcome.level()
        self.snapshot = SNAPSHOT.blank  # the newest
        self.own = OwnPlayer(self.level, welcome.first_input, techniques)
        self.render_clock = RenderClock(TICK_HZ, welcome.snapshot_ticks)
        self.shots = ShotEffects(self.level, welcome.player_id, techniques, claims)
        self._epoch = epoch
        self._interpolate = techniques.interpolate
        self._buffer = SnapshotBuffer[Bodies]()
        self._tick_clock: TickClock | None = None  # starts with the first snapshot
        self._pacer = Pacer(TICK_HZ / welcome.snapshot_ticks)
        self._watcher = BodyWatcher(welcome.player_id)
        self._announcer = Announcer()
        self._arrived = 0.0  # when the newest snapshot did
        self._is_reconciled = True
        self._unsent: list[Input] = []
        self._events: list[SceneEvent] = []

    def receive_snapshot(self, message: bytes, arrived: float) -> None:
        """Take in a snapshot, or raise `WireError`."""
        epoch, snapshot = decode_snapshot(self.snapshot, message)
        if epoch != self._epoch:
            raise WireError(f"a snapshot is about map epoch {epoch}, not {self._epoch}")
        check_references(self.level, self.welcome.player_id, snapshot)
        self.snapshot, self._arrived, self._is_reconciled = snapshot, arrived, False
        self.render_clock.on_snapshot(snapshot.header.tick, arrived)
        self._buffer.add(snapshot.header.tick, snapshot.others)
        self._pacer.report(snapshot.header.lead_ticks)
        self._events += self.shots.on_snapshot(snapshot, arrived)
        self._events += [*snapshot.damage, *snapshot.kills, *snapshot.picked_up]
        self._events += self._announcer.hear(snapshot.perception())

    def frame(self, now: float, pilot: Pilot, *, hurry: bool = False) -> Scene | None:
        """Run the ticks that are due, and say what to draw. `None` until the first snapshot.

        `hurry` brings the next tick forward, so that a click fires on the frame that saw it.
        """
        if self.snapshot is SNAPSHOT.blank:
            return None
        self._reconcile(now)
        others, moment = self._interpolate_others(now)
        self._run_ticks(now, pilot, others, moment, hurry)
        seen = self._perception(others)
        projectiles, effects = self.shots.advance(now, moment.tick, seen)
        scene = Scene(self.level, seen, self.own.drawn(now), self._events + effects, projectiles)
        scene.events.extend(self._watcher.watch(scene.bodies))
        self._events = []
        return scene

    def take_message(self, now: float) -> bytes | None:
        """Return the inputs and claims to send, once a send interval's worth has gathered."""
        if len(self._unsent) < self.welcome.send_ticks:
            return None
        held_ms = max(0, min(MAX_HELD_MS, round((now - self._arrived) * 1000)))
        receipt = Receipt(self.snapshot.header.tick, held_ms)
        bundle = InputBundle(receipt, tuple(self._unsent), *self.shots.claims.take_unsent())
        self._unsent = []
        return encode_inputs(self._epoch, bundle)

    def _reconcile(self, now: float) -> None:
        if not self._is_reconciled:
            self.own.correct(self.snapshot.header.next_input - 1, self.snapshot.pawn, now)
            self._is_reconciled = True

    def _interpolate_others(self, now: float) -> tuple[Bodies, Moment]:
        older, newer, moment = self._buffer.around(self.render_clock.advance(now))
        return self._interpolate(older, newer, moment.fraction), moment

    def _run_ticks(
        self, now: float, pilot: Pilot, others: Bodies, moment: Moment, hurry: bool
    ) -> None:
        clock = self._tick_clock = self._tick_clock or TickClock(TICK_HZ, now, BANK_TICKS + 1)
        clock.speed = self._pacer.speed
        for tick_time in clock.due(now, hurry=hurry):
            intent = pilot.decide(self.level, self._perception(others)).rounded()
            number = self.own.predictor.next_number
            new_input = Input(number, intent, moment, self.snapshot.header.tick)
            self._unsent.append(new_input)
            for event in self.own.step(new_input, tick_time, clock.tick_seconds):
                if isinstance(event, Fired):
                    shot = Shot.of(self.own.pawn, new_input, event)
                    self._events += self.shots.fire_own(shot, self._perception(others), now)
                else:
                    self._events.append(WeaponHandled(self.welcome.player_id, event))

    def _perception(self, others: Bodies) -> Perception:
        return self.snapshot.perception()._replace(pawn=self.own.pawn, others=others)
