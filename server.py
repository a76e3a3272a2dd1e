"""Run a Hindsight server. Others join it with `python client.py HOST`."""

import argparse
import asyncio
import contextlib
import sys
import time
from typing import Any

from game import __version__
from game.authority.modes.catalogue import MODES
from game.bots.skill import SKILLS
from game.protocol.handshake import MAX_DELAY_SECONDS, MAX_SECRET_LENGTH, MAX_SERVER_NAME_LENGTH
from game.protocol.link_settings import RATES_HZ
from game.protocol.lobby import MAX_IDLE_SECONDS
from game.protocol.setup import MAX_PLAYLIST
from game.rules.modes import MAX_SCORE
from game.rules.tuning import MAX_MATCH_SECONDS
from game.rules.units import MAX_PLAYERS
from game.server.app.addresses import join_addresses
from game.server.app.bootstrap import START_ERRORS, make_core
from game.server.app.console import Keyboard, allow_running_in_background, never_blocking_output
from game.server.app.main_loop import ListenError, MainLoop
from game.server.app.map_check import check_map
from game.server.config.file import read_config
from game.server.config.options import MAX_SPECTATORS, Config, ServerTable, example_config
from game.server.config.overrides import final_tuning
from game.server.mods.files import load_mod, shipped_mods
from game.util.archives import IS_APP
from game.util.arguments import between, text_up_to
from game.util.folders import share_folder
from game.util.validation import DataError
from net.transport.address import MAX_PORT


def parse_arguments() -> argparse.Namespace:
    """A flag that is left out is `None`, so that it does not override the config."""
    usual = ServerTable()
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--config", metavar="FILE", help="a TOML file of settings and rules; flags override it")
    add("--print-config", action="store_true", help="print a commented config to start from")
    add("--bind", metavar="ADDR", help="listen on this address only (default: on all)")
    add("--port", type=between(int, 0, MAX_PORT), help=f"default {usual.port}; 0 picks a free one")
    add("--name", metavar="TEXT", type=text_up_to(MAX_SERVER_NAME_LENGTH), help="the server's name")
    add("--password", metavar="TEXT", type=text_up_to(MAX_SECRET_LENGTH), help="needed to join")
    add("--no-announce", dest="announce", action="store_false", default=None,
        help="stay out of the list of games on the LAN")  # fmt: skip
    add("--no-udp", dest="udp", action="store_false", default=None,
        help="keep every client on Socket.IO, and open no UDP port")  # fmt: skip
    add("--map", dest="maps", metavar="NAME|FILE", action="append",
        help="a shipped map or a Tiled file; repeat it for a rotation")  # fmt: skip
    add("--playlist", metavar="MAP[:MODE]", action="append",
        help="play this map, in this mode; repeat it to play them in order")  # fmt: skip
    add("--mod", dest="mods", metavar="NAME|FILE", action="append",
        help=f"{', '.join(shipped_mods())} or a Python file; may be repeated")  # fmt: skip
    add("--mode", metavar="NAME", help=f"{', '.join(MODES)} or a mod's own (default: dm)")
    add("--score-limit", metavar="N", type=between(int, 0, MAX_SCORE),
        help="end a match of that mode at this score; 0 is no limit")  # fmt: skip
    add("--friendly-fire", action="store_true", default=None, help="let team-mates hurt each other")
    add("--bots", metavar="N", type=between(int, 0, MAX_PLAYERS),
        help="add bots, which count as players but make way for people")  # fmt: skip
    add("--bot-skill", type=str.lower, choices=list(SKILLS), help=f"default: {usual.bot_skill}")
    add("--max-players", metavar="N", type=between(int, 1, MAX_PLAYERS),
        help=f"bots included (default: {usual.max_players})")  # fmt: skip
    add("--max-spectators", metavar="N", type=between(int, 0, MAX_SPECTATORS),
        help=f"default: {usual.max_spectators}")  # fmt: skip
    add("--spectator-delay-seconds", metavar="S", type=between(int, 0, MAX_DELAY_SECONDS),
        help="keep spectators this far behind the match (default: 0)")  # fmt: skip
    add("--match-seconds", metavar="S", type=between(float, 1, MAX_MATCH_SECONDS),
        help="the length of a match (default: 300)")  # fmt: skip
    add("--hold", action="store_true", default=None, help="stay in Skirmish until you type 'start'")
    add("--require-ready", action="store_true", default=None,
        help="stay in Skirmish until everyone is ready")  # fmt: skip
    add("--no-vote", dest="vote", action="store_false", default=None,
        help="follow the rotation, with no vote after a match")  # fmt: skip
    add("--idle-seconds", metavar="S", type=between(int, 0, MAX_IDLE_SECONDS),
        help=f"make idle players spectators (default: {usual.idle_seconds}; 0 never)")  # fmt: skip
    add("--admin-password", metavar="TEXT", type=text_up_to(MAX_SECRET_LENGTH),
        help="a player who types '/admin TEXT' gets the host's panel")  # fmt: skip
    add("--results", metavar="FILE", help="keep results here (default: in your data folder)")
    add("--record", metavar="DIR", help="save a replay of each match in this folder")
    add("--share", metavar="DIR", nargs="?", const=str(share_folder()),
        help="let guests download the app's archives in this folder")  # fmt: skip
    for flag, what in (("--snapshot-hz", "the server sends"), ("--input-hz", "clients send")):
        add(
            flag,
            type=int,
            choices=RATES_HZ,
            help=f"how often {what}, a second (default: 60, or less for a crowd)",
        )
    add("--seed", metavar="N", type=int, help="fix the choice of spawns and the bots' luck")
    add("--check-map", metavar="FILE", help="report on a map, and start no server")
    add("--json", action="store_true", help="with --check-map: report as JSON")
    add("--version", action="version", version=f"Hindsight {__version__}")
    arguments = parser.parse_args()
    if arguments.json and arguments.check_map is None:
        parser.error("--json goes with --check-map")
    return arguments


def make_config(arguments: argparse.Namespace) -> Config:
    config = Config() if arguments.config is None else read_config(arguments.config)
    flags: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value
        for key in ServerTable._fields
        if (value := getattr(arguments, key)) is not None
    }
    if "maps" in flags:  # Flags override the config, and its playlist would override --map.
        flags.setdefault("playlist", ())
    if len(flags.get("playlist", ())) > MAX_PLAYLIST:
        raise DataError(f"--playlist can be given at most {MAX_PLAYLIST} times")
    table = config.server._replace(**flags)

    def as_given(key: str) -> str:
        if config.source and key not in flags:
            return f"server.{key} in {config.source}, {getattr(table, key)},"
        return f"--{key.replace('_', '-')} {getattr(table, key)}"

    if table.bots > table.max_players:
        raise DataError(f"{as_given('bots')} is more than {as_given('max_players')}".rstrip(","))
    return config._replace(server=table, match_seconds=arguments.match_seconds)


def log(text: str) -> None:
    sys.stdout.write(f"{time.strftime('%H:%M:%S')} {text}\n")


def serve(config: Config) -> None:
    core = make_core(config)
    loop = MainLoop(core, config.server, on_log=log)
    allow_running_in_background()
    keyboard = Keyboard(sys.stdin)

    def show_addresses(port: int) -> None:
        addresses = join_addresses(config.server.bind, port)
        for address in addresses:
            log(f"Join with: {'hindsight' if IS_APP else 'python client.py'} {address}")
        log(f"Scoreboard: http://{addresses[0]}/{'scoreboard' if config.server.share else ''}")
        log("Type 'help' for the commands. Ctrl-C stops the server.")

    def run_typed_commands() -> None:
        for line in keyboard.take_lines():
            if answer := core.command(line):
                sys.stdout.write(f"{answer}\n")

    loop.stop_on_signals()
    asyncio.run(loop.serve(show_addresses, run_typed_commands))


def show(text: str) -> None:
    """Print, even what the terminal's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def run(arguments: argparse.Namespace) -> int:
    if arguments.print_config:
        show(example_config().rstrip())
        return 0
    config = make_config(arguments)
    if arguments.check_map is not None:
        tuning = final_tuning(config, [load_mod(name) for name in config.server.mods])
        report, code = check_map(arguments.check_map, tuning, as_json=arguments.json)
        show(report)
        return code
    with never_blocking_output():
        with contextlib.suppress(KeyboardInterrupt):
            serve(config)
        log("Stopped.")
    return 0


def main() -> int:
    try:
        return run(parse_arguments())
    except (*START_ERRORS, ListenError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())
