"""The ready check: if the host requires it, Skirmish lasts until everyone says that they are ready.

Bots are always ready. So is a client without the "lobby" feature, which has no way to say so.
"""

from game.protocol.features import LOBBY
from game.rules.records import MatchState
from game.rules.units import ticks
from game.server.connection import ClientConnection
from game.server.core import AuthoritativeServer

COUNTDOWN_SECONDS = 5


class ReadyCheck:
    """Knows who is ready, and lets the next match start when its countdown has run out."""

    def __init__(self, server: AuthoritativeServer) -> None:
        self.unready: tuple[int, ...] = ()  # the ids of the players who are being waited for
        self.start_tick = 0  # or 0 while no countdown is running
        self.is_waived = False  # the host has said `start`
        self._server = server
        self._ready: set[str] = set()  # by token, so that it outlasts a lost connection
        server.before_inputs.append(self._update)

    @property
    def is_open(self) -> bool:
        server = self._server
        return server.settings.require_ready and server.world.match.state is MatchState.SKIRMISH

    def set_ready(self, client: ClientConnection, is_ready: bool) -> None:
        if is_ready:
            self._ready.add(client.token.secret)
        else:
            self._ready.discard(client.token.secret)

    def _update(self) -> None:
        server, world = self._server, self._server.world
        if self.is_open:
            self._count_down(self._may_start())
        else:
            self.unready, self.start_tick, self.is_waived = (), 0, False
            self._ready.clear()
        is_due = 0 < self.start_tick <= world.tick + 1
        world.options.waits_for_ready = server.settings.require_ready and not is_due

    def _may_start(self) -> bool:
        """Bots alone do not start, or a host's own bots would begin before the host had joined."""
        world = self._server.world
        people = [each for each in self._server.clients.connections.values() if each.slot]
        self.unready = tuple(
            each.player_id
            for each in people
            if LOBBY in each.features and each.token.secret not in self._ready
        )
        is_agreed = self.is_waived or (bool(people) and not self.unready)
        return is_agreed and len(world.players) >= 2 and not world.match.is_held

    def _count_down(self, may_start: bool) -> None:
        if may_start and not self.start_tick:
            self.start_tick = self._server.world.tick + ticks(COUNTDOWN_SECONDS)
            self._server.clients.announce_sparingly(
                f"The match starts in {COUNTDOWN_SECONDS} seconds."
            )
        elif not may_start:
            self.start_tick = 0
