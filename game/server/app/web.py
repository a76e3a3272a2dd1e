"""What a server answers over plain HTTP: `/status`, the scoreboard for a projector, and the app.

The scoreboard's files are fixed, and hold nobody's text. Its script fetches `/scoreboard.json`
and sets names as text, and the security policy lets it load nothing from anywhere else.
While the app is shared, the front page offers it, so that a guest needs only one address.
"""

import asyncio
import functools
import math
import time
from importlib import resources

from aiohttp import web

from game import __version__
from game.authority.world import World
from game.protocol import PROTOCOL_VERSION
from game.rules.colours import deal_outfits
from game.server.app.addresses import join_addresses
from game.server.app.download_page import download_page
from game.server.app.downloads import Downloads
from game.server.game_server import GameServer
from game.server.recording.results import team_scores
from game.server.recording.results_writer import ResultsWriter

MAX_STANDINGS_SHOWN = 128

_ADDRESSES_SECONDS = 10  # a laptop may join the network after the server has started
_FILES = {
    "/": ("scoreboard.html", "text/html"),
    "/scoreboard": ("scoreboard.html", "text/html"),
    "/scoreboard.css": ("scoreboard.css", "text/css"),
    "/scoreboard.js": ("scoreboard.js", "text/javascript"),
    "/download.css": ("download.css", "text/css"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Pages:
    """The HTTP routes. Make this before the app listens, and `open` it once the port is known."""

    def __init__(
        self, core: GameServer, server_id: str, app: web.Application, downloads: Downloads | None
    ) -> None:
        self._core = core
        self._id = server_id
        self._opened: tuple[str, int, ResultsWriter] | None = None
        self._addresses: list[str] = []
        self._addresses_at = -math.inf
        app.router.add_get("/status", self._get_status)
        app.router.add_get("/scoreboard.json", self._get_scoreboard)
        for route, (name, content_type) in _FILES.items():
            content = (resources.files("assets") / "web" / name).read_bytes()
            if not (downloads and route == "/"):
                app.router.add_get(route, functools.partial(_get_file, content, content_type))
        if downloads:
            app.router.add_get("/", functools.partial(self._get_download_page, downloads))
            app.router.add_get("/download/{name}", downloads.send)

    def open(self, bind: str, port: int, results: ResultsWriter) -> None:
        self._opened = (bind, port, results)

    async def _get_status(self, request: web.Request) -> web.Response:
        return web.json_response(status(self._core, self._id), headers=_HEADERS)

    async def _get_download_page(self, downloads: Downloads, request: web.Request) -> web.Response:
        is_packing, browser = downloads.is_packing, request.headers.get("User-Agent", "")
        archives = (await downloads.archives()).values()
        name = self._core.settings.name
        page = download_page(archives, name, request.host, browser, is_packing=is_packing)
        return await _get_file(page.encode(errors="replace"), "text/html", request)

    async def _get_scoreboard(self, request: web.Request) -> web.Response:
        if self._opened is None:
            raise web.HTTPServiceUnavailable(text="The server is starting.")
        bind, port, results = self._opened
        if time.monotonic() - self._addresses_at > _ADDRESSES_SECONDS:
            self._addresses_at = time.monotonic()
            self._addresses = await asyncio.to_thread(join_addresses, bind, port)
        standings, match = results.standings.as_of(time.time()), self._core.world.match
        board = status(self._core, self._id) | {
            "is_held": match.is_held,
            "is_double_damage": match.is_double_damage,
            **_mode_details(self._core.world),
            "addresses": self._addresses,
            "matches": standings.matches,
            "standings": [row._asdict() for row in standings.rows[:MAX_STANDINGS_SHOWN]],
            "outfits": deal_outfits(tuple(self._core.world.roster.values())),
            "is_saving": not results.is_failing,
        }
        return web.json_response(board, headers=_HEADERS)


async def _get_file(content: bytes, content_type: str, request: web.Request) -> web.Response:
    return web.Response(body=content, content_type=content_type, charset="utf-8", headers=_HEADERS)


def status(core: GameServer, server_id: str) -> dict[str, object]:
    world = core.world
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
        "paused": core.pause.is_on,
        "max_players": core.settings.max_players,
        "spectators": len(core.clients.spectators),
        "locked": bool(core.settings.password),
        "mode": world.mode.name,
        "teams": [team._asdict() for team in team_scores(world.mode_state())],
        "players": [data._asdict() | {"team": data.team.json_name} for data in world.ranking()],
    }


def _mode_details(world: World) -> dict[str, object]:
    """Return what the scoreboard shows of the mode. It gives no positions: anyone can read it."""
    mode = world.mode_state()
    winner = world.roster[mode.winner].nickname if mode.winner in world.roster else None
    return {
        "mode_title": mode.title,
        "score_limit": mode.score_limit,
        "is_overtime": mode.is_overtime,
        "winner": mode.winning_team.name.title() if mode.winning_team else winner,
        "carried": {each.carrier: each.label for each in world.markers().values() if each.carrier},
    }
