"""Everything that an operator can choose, whether in a file, by a flag or in the Host menu.

assets/server.toml explains each key, and file.py reads such a file.
"""

from collections.abc import Mapping
from importlib import resources
from types import MappingProxyType
from typing import Annotated, Any, NamedTuple

from game.bots.skill import SKILLS
from game.protocol import DEFAULT_PORT
from game.protocol.handshake import (
    MAX_DELAY_SECONDS,
    MAX_MAPS,
    MAX_SECRET_LENGTH,
    MAX_SERVER_NAME_LENGTH,
)
from game.protocol.link_settings import RATES_HZ
from game.protocol.lobby import MAX_IDLE_SECONDS
from game.protocol.setup import MAX_MODS, MAX_PLAYLIST
from game.protocol.spectators import MAX_SPECTATORS as MAX_SPECTATORS
from game.rules.modes import MAX_SCORE
from game.rules.units import MAX_PLAYERS
from game.server.settings import Settings
from game.util.validation import Between, build, choice, in_range
from net.transport.address import MAX_PORT

_DEFAULTS = Settings()


class ServerTable(NamedTuple):
    """The `[server]` table. A flag has the name of its key."""

    bind: str = ""  # every address
    port: Annotated[int, Between(0, MAX_PORT)] = DEFAULT_PORT
    name: Annotated[str, Between(0, MAX_SERVER_NAME_LENGTH)] = _DEFAULTS.name
    password: Annotated[str, Between(0, MAX_SECRET_LENGTH)] = _DEFAULTS.password
    announce: bool = True
    maps: Annotated[tuple[str, ...], Between(0, MAX_MAPS)] = ()  # the shipped rotation
    mods: Annotated[tuple[str, ...], Between(0, MAX_MODS)] = ()
    bots: Annotated[int, Between(0, MAX_PLAYERS)] = _DEFAULTS.bots
    bot_skill: str = _DEFAULTS.bot_skill
    max_players: Annotated[int, Between(1, MAX_PLAYERS)] = _DEFAULTS.max_players
    max_spectators: Annotated[int, Between(0, MAX_SPECTATORS)] = _DEFAULTS.max_spectators
    spectator_delay_seconds: Annotated[int, Between(0, MAX_DELAY_SECONDS)] = 0
    hold: bool = _DEFAULTS.hold
    results: str = ""  # a file in the user's data folder
    record: str = ""  # a folder for replays; empty records nothing
    snapshot_hz: int | None = None  # the server chooses
    input_hz: int | None = None
    seed: int | None = None  # a new one each run
    udp: bool = True
    mode: str = _DEFAULTS.mode
    score_limit: int | None = None  # the mode's usual one
    friendly_fire: bool = _DEFAULTS.friendly_fire
    share: str = ""  # a folder of the app's archives, for guests; empty offers none
    require_ready: bool = _DEFAULTS.require_ready
    vote: bool = _DEFAULTS.vote
    # `Settings` has 0 here, because players in the lab and in tests often stand still.
    idle_seconds: Annotated[int, Between(0, MAX_IDLE_SECONDS)] = 90
    admin_password: Annotated[str, Between(0, MAX_SECRET_LENGTH)] = _DEFAULTS.admin_password
    playlist: Annotated[tuple[str, ...], Between(0, MAX_PLAYLIST)] = ()  # each is MAP or MAP:MODE


class Config(NamedTuple):
    server: ServerTable = ServerTable()
    tuning: Mapping[str, Any] = MappingProxyType({})  # parts of assets/tuning.toml, unchecked
    source: str = ""  # the file, for errors to name
    match_seconds: float | None = None  # a flag's, which overrides `tuning`


def build_server_table(data: object) -> ServerTable:
    """Check a `[server]` table, or raise `DataError`."""
    table = build(ServerTable, data, "server")
    choice("server.bot_skill", skill := table.bot_skill.lower(), list(SKILLS))
    for key in ("snapshot_hz", "input_hz"):
        if (rate_hz := getattr(table, key)) is not None:
            choice(f"server.{key}", rate_hz, RATES_HZ)
    in_range("server.score_limit", table.score_limit or 0, 0, MAX_SCORE)
    return table._replace(bot_skill=skill)


def example_config() -> str:
    """The shipped, commented file, which changes nothing until it is edited."""
    return (resources.files("assets") / "server.toml").read_text(encoding="utf-8")
