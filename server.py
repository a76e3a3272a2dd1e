"""Run a Hindsight server. Others join it with `python client.py HOST`."""

import argparse
import asyncio
import contextlib
import random
import sys
import time

from game import __version__
from game.arguments import between, text_up_to
from game.maps.layout import MapError
from game.maps.loader import DEFAULT_MAP, load_map
from game.protocol import DEFAULT_PORT
from game.protocol.handshake import MAX_INTERVAL_TICKS, MAX_SERVER_NAME_LENGTH
from game.rules.checked import DataError
from game.rules.tuning import MAX_MATCH_SECONDS, load_tuning
from game.rules.units import MAX_PLAYERS, TICK_HZ
from game.server.core import ServerCore
from game.server.mods.declarations import modded_level
from game.server.mods.files import load_mod, shipped_mods
from game.server.mods.loader import ModError
from game.server.settings import Settings
from game.server.shell import ListenError, serve
from net.transport.address import Address
from net.transport.interfaces import lan_addresses

RATES_HZ = [TICK_HZ // gap for gap in range(1, MAX_INTERVAL_TICKS + 1)]


def parse_arguments() -> argparse.Namespace:
    defaults = Settings()
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--bind", metavar="ADDR", help="listen on this address only (default: on all)")
    add("--port", type=between(int, 0, 65535), default=DEFAULT_PORT,
        help="default %(default)s; 0 picks a free one")  # fmt: skip
    add("--name", metavar="TEXT", type=text_up_to(MAX_SERVER_NAME_LENGTH), default=defaults.name,
        help="the server's name")  # fmt: skip
    add("--map", metavar="NAME|FILE", default=DEFAULT_MAP,
        help="a shipped map or a Tiled file (default: %(default)s)")  # fmt: skip
    add("--mod", metavar="NAME|FILE", action="append", default=[],
        help=f"{', '.join(shipped_mods())} or a Python file; may be repeated")  # fmt: skip
    add("--bots", metavar="N", type=between(int, 0, MAX_PLAYERS), default=0,
        help="add bots, which count as players")  # fmt: skip
    add("--max-players", metavar="N", type=between(int, 1, MAX_PLAYERS),
        default=defaults.max_players, help="bots included (default: %(default)s)")  # fmt: skip
    add("--match-seconds", metavar="S", type=between(float, 1, MAX_MATCH_SECONDS),
        help="the length of a match (default: 300)")  # fmt: skip
    for flag, what in (("--snapshot-hz", "the server sends"), ("--input-hz", "clients send")):
        add(flag, type=int, choices=RATES_HZ, default=TICK_HZ,
            help=f"how often {what}, a second (default: %(default)s)")  # fmt: skip
    add("--seed", metavar="N", type=int, help="fix the choice of spawns and the bots' luck")
    add("--version", action="version", version=f"Hindsight {__version__}")
    arguments = parser.parse_args()
    if arguments.bots > arguments.max_players:
        parser.error(f"--bots {arguments.bots} is more than --max-players {arguments.max_players}")
    return arguments


def make_core(arguments: argparse.Namespace) -> ServerCore:
    tuning = load_tuning()
    if arguments.match_seconds:
        tuning = tuning._replace(match=tuning.match._replace(seconds=arguments.match_seconds))
    settings = Settings(
        name=arguments.name,
        max_players=arguments.max_players,
        bots=arguments.bots,
        snapshot_ticks=TICK_HZ // arguments.snapshot_hz,
        send_ticks=TICK_HZ // arguments.input_hz,
        seed=random.getrandbits(32) if arguments.seed is None else arguments.seed,
    )
    mods = [load_mod(name) for name in arguments.mod]
    return ServerCore(modded_level(load_map(arguments.map), tuning, mods), settings, mods=mods)


def log(line: str) -> None:
    """Print a line. Neither an odd nickname nor a closed terminal may stop the match."""
    encoding = sys.stdout.encoding or "ascii"
    with contextlib.suppress(OSError):
        printable = line.encode(encoding, "backslashreplace").decode(encoding)
        print(time.strftime("%H:%M:%S"), printable, flush=True)


def main() -> int:
    arguments = parse_arguments()

    def announce(port: int) -> None:
        is_everywhere = arguments.bind in (None, "", "0.0.0.0", "::")
        for host in (lan_addresses() or ["127.0.0.1"]) if is_everywhere else [arguments.bind]:
            log(f"Join with: python client.py {Address(host, port)}")
        log("Ctrl-C stops the server.")

    try:
        core = make_core(arguments)
        asyncio.run(serve(core, arguments.bind, arguments.port, on_listening=announce, on_log=log))
    except (MapError, DataError, ModError, ListenError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        log("Stopped.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
