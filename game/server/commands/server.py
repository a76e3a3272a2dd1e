"""What a command may use of a server, and the error with which a command refuses."""

from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from game.authority.modes.base import GameMode
from game.authority.world import World
from game.protocol.link_settings import DebugOverrides
from game.rules.level import Level
from game.server.bots import ServerBots
from game.server.clients import ClientRegistry
from game.server.lobby.ready import ReadyCheck
from game.server.lobby.vote import Vote
from game.server.pause import Pause
from game.server.rotation import Entry, MapChoice, Rotation
from game.server.settings import Settings


class Server(Protocol):
    world: World
    clients: ClientRegistry
    bots: ServerBots
    rotation: Rotation
    chosen_mods: Sequence[str]
    offered_mods: Sequence[str]
    modes: Mapping[str, type[GameMode]]
    settings: Settings
    overrides: DebugOverrides
    ready_check: ReadyCheck
    vote: Vote
    pause: Pause
    now: float

    @property
    def maps(self) -> Sequence[MapChoice]: ...

    def upcoming(self) -> Entry: ...

    def play(self, entry: Entry) -> None: ...

    def ask_for_map(self, level: Level) -> bool: ...


@runtime_checkable
class Standalone(Protocol):
    """A server with a process and a results file of its own, unlike one in the harness."""

    def stop(self) -> None: ...

    def reset_standings(self) -> None: ...

    def change_mods(self, names: Sequence[str]) -> None: ...


class CommandError(Exception):
    """A command that cannot be carried out. The text is its answer."""


def standalone(server: Server) -> Standalone:
    if not isinstance(server, Standalone):
        raise CommandError("This server is part of another program, which decides that.")
    return server
