"""Runs the real server core and real client cores, joined by simulated links, with no waiting.

Server ticks and client frames happen in the order of their virtual times, each machine at its
own rate and phase. The same seed and the same calls give the same run.
"""

import random
from collections.abc import Callable

from game.authority.world import Player, World
from game.client.session import Session
from game.client.techniques import ALL_TECHNIQUES, Techniques
from game.harness.participant import Participant
from game.protocol.handshake import Hello
from game.rules.perception import Pilot
from game.rules.units import TICK_SECONDS
from game.server.game_server import GameServer
from net.transport.link import PERFECT_LINK, LinkProfile
from net.transport.memory import MemoryNetwork


class Harness:
    """One server and its clients, on a virtual clock."""

    def __init__(self, server: GameServer) -> None:
        self.server = server
        self.network = MemoryNetwork(server, server.settings.seed)
        self.participants: list[Participant] = []
        self.on_tick: list[Callable[[], None]] = []  # called after each of the server's
        self.now = 0.0
        self.next_tick_time = 0.0  # move it on to freeze the server
        self._rng = random.Random(server.settings.seed)

    @property
    def world(self) -> World:
        return self.server.world

    def player(self, participant: Participant) -> Player:
        """The server's truth about a participant."""
        return self.world.players[participant.player_id]

    def join(
        self,
        hello: str | Hello,
        pilot: Pilot | None = None,
        *,
        link: LinkProfile = PERFECT_LINK,
        fps: float = 60,
        techniques: Techniques = ALL_TECHNIQUES,
        retry_seconds: float = 0.0,
        address: str = "",
        wait: bool = True,
        udp: bool = False,
    ) -> Participant:
        """Connect a client, and run until it draws or fails. With no pilot, use its controls.

        With `udp`, it moves to datagrams as a real client does. Otherwise it has only the pipe.
        """
        greeting = Hello(hello) if isinstance(hello, str) else hello
        open_datagrams = (lambda: joiner.open_datagrams()) if udp else None
        joiner: Participant = Participant(
            lambda auth: self.network.connect(auth, self.now, link, address),
            lambda dial: Session(
                dial,
                greeting,
                techniques,
                retry_seconds=retry_seconds,
                open_datagrams=open_datagrams,
            ),
            pilot,
            fps,
            now=self.now + self._rng.random() / fps,
        )
        self.participants.append(joiner)
        self.run_until(lambda: not wait or joiner.scene or joiner.session.failure)
        return joiner

    def leave(self, participant: Participant) -> None:
        participant.session.close()
        self.participants.remove(participant)

    def run(self, seconds: float) -> None:
        end = self.now + seconds
        while self._step(end):
            pass

    def run_until(self, condition: Callable[[], object], within_seconds: float = 30) -> None:
        """Run until the condition holds, or raise `TimeoutError`."""
        end = self.now + within_seconds
        while not condition():
            if not self._step(end):
                raise TimeoutError(f"it did not happen within {within_seconds} virtual seconds")

    def _step(self, end: float) -> bool:
        """Run whichever tick or frame comes next, unless that is after `end`."""
        first = min(self.participants, key=lambda each: each.next_frame_time, default=None)
        is_frame = first is not None and first.next_frame_time < self.next_tick_time
        time = first.next_frame_time if first and is_frame else self.next_tick_time
        self.now = min(time, end)
        if time > end:
            return False
        if first and is_frame:
            first.run_frame()
        else:
            self._tick()
        return True

    def _tick(self) -> None:
        self.next_tick_time += TICK_SECONDS
        self.network.poll(self.now)
        self.network.send(self.server.tick(self.now), self.now)
        for listener in self.on_tick:
            listener()
