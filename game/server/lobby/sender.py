"""Tells each client about the pause, the ready check, the vote and its own idle time."""

import math

from game.protocol.features import LOBBY
from game.protocol.lobby import Lobby, encode_lobby
from game.server.core import AuthoritativeServer
from game.server.lobby.ready import ReadyCheck
from game.server.lobby.vote import Vote

# A pause has no snapshots, so something else is sent this often. Much less often, and the clients
# would warn of trouble with the connection.
KEEP_ALIVE_SECONDS = 0.2


class LobbySender:
    """Sends a client the `Lobby` message whenever it would differ from the last one."""

    def __init__(self, server: AuthoritativeServer, ready: ReadyCheck, vote: Vote) -> None:
        self._server, self._ready, self._vote = server, ready, vote
        self._kept_alive_at = -math.inf

    def send_changes(self) -> None:
        server, shared, now = self._server, self._shared_state(), self._server.now
        is_keep_alive = server.pause.is_on and now >= self._kept_alive_at + KEEP_ALIVE_SECONDS
        if is_keep_alive:
            self._kept_alive_at = now
        for number, client in server.clients.connections.items():
            if LOBBY in client.features:
                state = shared, self._vote.vote_of(client), client.idle_tick, client.is_idle
                if is_keep_alive or state != client.lobby_told:
                    client.lobby_told = state
                    server.clients.send(number, encode_lobby(self._with_own_parts(*state, now)))
            elif is_keep_alive:  # An older client knows this message, which changes nothing.
                server.clients.send_spectator_list(client)

    def _shared_state(self) -> Lobby:
        settings, clock = self._server.settings, self._server.clients.clock
        is_paused = self._server.pause.is_on
        length_seconds = clock.resumes_at - clock.paused_at if is_paused else math.inf
        return Lobby(
            is_paused=is_paused,
            pause_length_ms=0 if length_seconds == math.inf else round(length_seconds * 1000),
            requires_ready=settings.require_ready,
            unready=self._ready.unready,
            start_tick=self._ready.start_tick,
            has_voting=settings.vote,
            choices=self._vote.choices,
            idle_seconds=settings.idle_seconds,
        )

    def _with_own_parts(
        self, shared: Lobby, own_vote: int, idle_tick: int, is_idle: bool, now: float
    ) -> Lobby:
        paused_at = self._server.clients.clock.paused_at
        paused_ms = round((now - paused_at) * 1000) if shared.is_paused else 0
        return shared._replace(
            paused_ms=paused_ms, own_vote=own_vote, idle_tick=idle_tick, is_idle=is_idle
        )
