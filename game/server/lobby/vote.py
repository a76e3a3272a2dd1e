"""The vote on the next map and mode. It opens halfway through the results, and closes with them.

The choices come from the rotation. If nobody votes, the rotation goes on as if there were no vote.
"""

import functools
import random
from collections import deque
from collections.abc import Callable, Mapping

from game.authority.modes.base import GameMode
from game.protocol.features import LOBBY, MODES
from game.protocol.handshake import MAX_MAPS
from game.protocol.lobby import Choice, encode_preview
from game.rules.level import Level
from game.rules.records import MatchState
from game.rules.units import ticks
from game.server.connection import ClientConnection
from game.server.core import AuthoritativeServer
from game.server.rotation import Entry

# The first vote keeps the results up for at least this long, so that the others can answer it.
ANSWER_SECONDS = 10

Modes = Mapping[str, type[GameMode]]


class Vote:
    """Offers up to three matches, counts one vote for each player, and tells the rotation."""

    def __init__(self, server: AuthoritativeServer, modes: Callable[[], Modes]) -> None:
        self.choices: tuple[Choice, ...] = ()  # as the clients see them; empty unless it is open
        self._server, self._modes = server, modes
        self._chosen_from: object = None  # everything that the entries were chosen from
        self._entries: list[Entry] = []
        self._tie_breaks: dict[Entry, float] = {}  # The higher one wins a tie.
        self._votes: dict[str, Entry] = {}  # by token
        self._opening_tick = 0
        self._unsent: deque[tuple[int, bytes]] = deque()  # previews, with their connections
        self._has_previews: set[int] = set()
        server.before_inputs.append(self._update)

    def cast(self, client: ClientConnection, number: int) -> None:
        """Take a player's vote for a choice, counted from 1. It replaces their earlier vote."""
        world = self._server.world
        if not self._votes and len(self._voters()) > 1:
            end_tick = max(world.match.end_tick, world.tick + ticks(ANSWER_SECONDS))
            world.match = world.match._replace(end_tick=end_tick)
        self._votes[client.token.secret] = self._entries[number - 1]
        self._count()

    def vote_of(self, client: ClientConnection) -> int:
        entry = self._votes.get(client.token.secret)
        return self._entries.index(entry) + 1 if entry in self._entries else 0

    def _update(self) -> None:
        server, world = self._server, self._server.world
        if world.match.state is not MatchState.FINISHED:
            self._opening_tick = 0
        elif not self._opening_tick:
            self._opening_tick = (world.tick + world.match.end_tick) // 2
        if self._opening_tick and server.settings.vote:
            self._choose_entries()
            self._send_a_preview()
            self._count()
        elif self._chosen_from:
            self.choices, self._chosen_from, self._entries, self._votes = (), None, [], {}
            server.rotation.voted = None

    def _choose_entries(self) -> None:
        """Choose the matches to offer. They change only with the maps, playlist or modes."""
        server, world, rotation = self._server, self._server.world, self._server.rotation
        modes, mode = self._playable_modes(), world.options.next_mode.name
        inputs = rotation.maps, rotation.playlist, modes, mode
        if inputs != self._chosen_from:
            entries = rotation.candidates(world.level, len(world.players), mode, modes)
            self._chosen_from = inputs
            self._entries = [each for each in entries if each.mode in modes]
            rng = random.Random(f"{server.settings.seed} {world.match.number}")
            self._tie_breaks = {entry: rng.random() for entry in self._entries}
            self._unsent, self._has_previews = deque(), set()

    def _playable_modes(self) -> list[str]:
        clients = self._server.clients.connections.values()
        plays_all = all(MODES in client.features for client in clients)
        return [name for name, mode in self._modes().items() if plays_all or not mode.has_teams]

    def _send_a_preview(self) -> None:
        """Send one map preview on each tick, so that a large party causes no burst."""
        clients = self._server.clients
        if not self._unsent:
            capable = {key for key, each in clients.connections.items() if LOBBY in each.features}
            if numbers := capable - self._has_previews:
                self._has_previews |= numbers
                self._unsent += ((key, each) for each in self._previews() for key in numbers)
        elif self._unsent[0][0] in clients.connections:
            clients.send(*self._unsent.popleft())
        else:
            self._unsent.popleft()

    def _previews(self) -> list[bytes]:
        names = dict.fromkeys(entry.map_name for entry in self._entries)
        levels = map(self._server.rotation.level_of, names)
        return [_preview_of(level) for level in levels if level]

    def _count(self) -> None:
        """Only the votes of those who are still playing count."""
        cast = [self._votes.get(client.token.secret) for client in self._voters()]
        counts, modes = {entry: cast.count(entry) for entry in self._entries}, self._modes()
        voted_for = [entry for entry, count in counts.items() if count]
        self._server.rotation.voted = max(
            voted_for, key=lambda entry: (counts[entry], self._tie_breaks[entry]), default=None
        )
        is_open = len(counts) > 1 and self._server.world.tick >= self._opening_tick
        self.choices = tuple(
            Choice(entry.map_name, modes[entry.mode].title, count)
            for entry, count in counts.items()
            if is_open and entry.mode in modes  # The mods may have just changed.
        )

    def _voters(self) -> list[ClientConnection]:
        return [client for client in self._server.clients.connections.values() if client.slot]


@functools.lru_cache(maxsize=MAX_MAPS)
def _preview_of(level: Level) -> bytes:
    return encode_preview(level.arena.layout)
