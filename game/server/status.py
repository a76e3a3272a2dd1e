"""What `GET /status` says. It tells nothing that the scoreboard does not."""

from game import __version__
from game.protocol import PROTOCOL_VERSION
from game.server.core import ServerCore


def status(core: ServerCore, server_id: str) -> dict[str, object]:
    world = core.world
    standings = sorted(world.roster.values(), key=lambda data: data.statistic_position)
    seconds_left = world.match.seconds_left(world.tick)
    return {
        "id": server_id,  # new each run: it tells one server at two addresses from two servers
        "name": core.settings.name,
        "version": __version__,
        "protocol": PROTOCOL_VERSION,
        "map": world.level.arena.layout.name,
        "state": world.match.state.name.title(),
        "tick": world.tick,
        "time_left": None if seconds_left is None else round(seconds_left, 2),
        "max_players": core.settings.max_players,
        "spectators": len(core.lobby.spectators),
        "locked": bool(core.settings.password),
        "players": [data._asdict() for data in standings],
    }
