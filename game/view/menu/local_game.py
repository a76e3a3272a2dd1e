"""A server core and one spectator, joined in memory. No socket is opened, and nothing is saved."""

from game.client.session import Session
from game.protocol.handshake import Hello
from game.rules.units import TICK_SECONDS
from game.server.game_server import GameServer
from net.transport.link import PERFECT_LINK
from net.transport.memory import MemoryNetwork


class LocalGame:
    """Its clock moves only when `advance` is called, so it can be stopped or slowed."""

    def __init__(self, server: GameServer) -> None:
        self.time = self._next_tick = 0.0
        self._server, self._network = server, MemoryNetwork(server, 0)
        self.session = Session(
            lambda auth: self._network.connect(auth, self.time, PERFECT_LINK, ""),
            Hello("Spectator", spectate=True),
        )

    def advance(self, seconds: float) -> None:
        self.time += seconds
        while self._next_tick <= self.time:
            self._network.poll(self._next_tick)
            self._network.send(self._server.tick(self._next_tick), self._next_tick)
            self._next_tick += TICK_SECONDS
