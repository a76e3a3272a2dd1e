"""The test bench: the real server and two real clients in the harness, with each link recorded.

The cores do not know that they are in a lab. Links, rates and switches reach them as they do in a
real match, and the instruments only look on, after each frame and each tick.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.client.scene import Scene
from game.client.techniques import Techniques
from game.harness.harness import Harness
from game.lab.conditions import Conditions
from game.lab.subject import ConnectionEnds, Message, Subject
from game.protocol.handshake import Hello
from game.protocol.inputs import InputBundle
from game.protocol.link_settings import DebugOverrides
from game.rules.perception import Pilot
from game.rules.units import TICK_HZ
from game.server.game_server import GameServer

_ORANGE = 1


class Frame(NamedTuple):
    """What one client has just drawn and sent."""

    subject: Subject
    scene: Scene
    now: float
    sent: tuple[InputBundle, Message] | None


class Bench:
    def __init__(self, server: GameServer, techniques: Techniques, conditions: Conditions) -> None:
        self.server, self.world = server, server.world
        self.harness = Harness(server)
        self.shooter, self.target = self.subjects = Subject("Ann", 0), Subject("Bob", 1)
        self.on_frame: list[Callable[[Frame], None]] = []
        self.on_tick: list[Callable[[], None]] = []
        self.on_snapshot: list[Callable[[Subject, Message], None]] = []  # after `on_tick`
        self._techniques = techniques
        self.harness.on_tick.append(self._after_tick)
        self.apply(conditions)

    @property
    def now(self) -> float:
        return self.harness.now

    @property
    def connected(self) -> list[Subject]:
        return [subject for subject in self.subjects if subject.ends]

    def apply(self, conditions: Conditions) -> None:
        """A switch is set on the server, as a teacher sets it. Snapshots tell the clients."""
        self.conditions, server = conditions, self.server
        server.settings = server.settings._replace(snapshot_ticks=conditions.snapshot_ticks)
        server.overrides = DebugOverrides(conditions.switched_off)
        for subject in self.connected:
            pipe = subject.client.pipe
            pipe.uplink.profile = pipe.downlink.profile = conditions.links[subject.side]
            subject.client.session.use(self._techniques_of(subject))

    def connect(self, subject: Subject, pilot: Pilot | None = None) -> None:
        """Start to join. The client draws once its welcome and a snapshot have crossed the link."""
        client = self.harness.join(
            Hello(subject.name, colour=_ORANGE * subject.side),
            pilot,
            link=self.conditions.links[subject.side],
            techniques=self._techniques_of(subject),
            wait=False,
            udp=subject.uses_udp,
        )
        newest = self.server.clients.connections[max(self.server.clients.connections)]
        assert newest.slot and newest.claims
        subject.attach(ConnectionEnds(client, newest.slot, newest.claims, newest.snapshots))
        client.on_scene.append(partial(self._after_frame, subject))

    def disconnect(self, subject: Subject) -> None:
        self.harness.leave(subject.client)
        subject.ends = None

    def hack(self, subject: Subject, hack: Callable[[Techniques], Techniques] | None) -> None:
        subject.hack = hack
        self.apply(self.conditions)

    def _techniques_of(self, subject: Subject) -> Techniques:
        techniques, delay_ms = self._techniques, self.conditions.delay_ms
        if delay_ms is not None:
            techniques = techniques._replace(delay_ticks=delay_ms / 1000 * TICK_HZ)
        return subject.hack(techniques) if subject.hack else techniques

    def _after_frame(self, subject: Subject, scene: Scene) -> None:
        frame = Frame(subject, scene, self.now, subject.tap_inputs(self.now))
        for listener in self.on_frame:
            listener(frame)

    def _after_tick(self) -> None:
        sent = [(subject, subject.tap_snapshot(self.now)) for subject in self.connected]
        for on_tick in self.on_tick:
            on_tick()
        for subject, message in sent:
            if message:
                for listener in self.on_snapshot:
                    listener(subject, message)
