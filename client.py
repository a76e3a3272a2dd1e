"""Play Hindsight: from the menu, or straight away on the server at HOST."""

import argparse
import contextlib
import io
import json
import random
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game import __version__
from game.client.connect.destination import Destination
from game.client.profile.preferences import RENDERERS, PreferenceFile, Preferences
from game.protocol import DEFAULT_PORT
from game.protocol.handshake import MAX_SECRET_LENGTH
from game.rules.perception import Pilot
from game.rules.units import MAX_NICKNAME_LENGTH
from game.server.app.launcher import HostedServer, HostingError, HostOptions
from game.util.arguments import between, text_up_to
from game.util.folders import settings_folder
from game.view.menu.pygame_check import pygame_problem
from net.transport.address import parse_address
from net.transport.link import LinkProfile

# The rest is imported where it is used: the menu does not wait for the network library, and a
# headless client never loads SDL.
if TYPE_CHECKING:
    from game.client.connect.server_connection import ServerConnection
    from game.view.screen import Screen


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("host", metavar="HOST[:PORT]", nargs="?", help=f"the port is {DEFAULT_PORT} unless given")
    add("--name", metavar="TEXT", type=text_up_to(MAX_NICKNAME_LENGTH),
        help="your nickname (default: the one in Settings, or your login name)")  # fmt: skip
    add("--password", metavar="TEXT", type=text_up_to(MAX_SECRET_LENGTH), default="",
        help="the server's password")  # fmt: skip
    add("--spectate", action="store_true", help="watch, and do not play")
    add("--overview", action="store_true", help="watch the whole fight from above, for a projector")
    add("--list", action="store_true", help="print the games on this network")
    add("--lab", metavar="SCENE", nargs="?", const="", help="open the netcode lab")
    add("--replay", metavar="FILE", type=Path, help="watch a recorded match")
    add("--mod", metavar="NAME|FILE", action="append", default=[], help="run a mod in the lab")
    add("--bot", metavar="FILE", nargs="?", const=True,
        help="let a bot play this client: the game's, or the one in a Python file")  # fmt: skip
    add("--headless", action="store_true", help="open no window")
    add("--renderer", choices=RENDERERS,
        help="draw with OpenGL or in software (default: as in Settings)")  # fmt: skip
    add("--seconds", metavar="S", type=between(float, 0, 10**6), help="leave after this long")
    add("--screenshot", metavar="FILE", type=Path, help="save the last frame")
    add("--json", action="store_true", help="end with one line of statistics, or list in JSON")
    add("--transport", choices=["auto", "socketio"], default="auto",
        help="auto plays over UDP where that gets through; socketio never does")  # fmt: skip
    add("--lag", metavar="RTT_MS", type=between(float, 0, 1000), default=0,
        help="simulate this much more round trip")  # fmt: skip
    add("--jitter", metavar="MS", type=between(float, 0, 500), default=0,
        help="vary each direction by plus or minus this much")  # fmt: skip
    add("--loss", metavar="PERCENT", type=between(float, 0, 50), default=0,
        help="lose this share of packets each way")  # fmt: skip
    add("--no-optimistic-shots", action="store_true",
        help="show your flash and tracer only once the server confirms them")  # fmt: skip
    add("--no-optimistic-hits", action="store_true", help="likewise for your impacts")
    add("--version", action="version", version=f"Hindsight {__version__}")
    return parser


def parse_arguments() -> argparse.Namespace:
    parser = make_parser()
    arguments = parser.parse_args()
    arguments.spectate |= arguments.overview
    check_combinations(parser, arguments)
    if arguments.host is not None:
        try:
            arguments.host = parse_address(arguments.host, DEFAULT_PORT)
        except ValueError as error:
            parser.error(str(error))
    try:
        arguments.notes = deque(maxlen=20)  # a bot's mistakes, for the lab to show
        arguments.pilot = make_bot(arguments.bot, arguments.notes)
    except ValueError as error:
        parser.exit(2, f"{error}\n")
    return arguments


def check_combinations(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Exit with a message if some of the flags cannot go together."""
    if arguments.list and (arguments.host is not None or arguments.screenshot):
        parser.error("--list only prints, so it cannot go with HOST or --screenshot")
    if arguments.overview and (arguments.host is None or arguments.headless):
        parser.error("--overview needs a HOST and a window")
    if arguments.host is None and (arguments.password or arguments.spectate):
        parser.error("--password and --spectate need a HOST")
    if arguments.lab is not None and (arguments.host or arguments.list or arguments.headless):
        parser.error("--lab cannot go with HOST, --list or --headless")
    if arguments.lab is not None and (arguments.json or link_of(arguments) != LinkProfile()):
        parser.error("--lab has its own sliders and figures: leave out --json, --lag and the like")
    if arguments.replay and (arguments.host or arguments.list or arguments.lab is not None):
        parser.error("--replay cannot go with HOST, --list or --lab")
    is_for_play = arguments.bot or arguments.json or link_of(arguments) != LinkProfile()
    if arguments.replay and (arguments.headless or is_for_play):
        parser.error("--replay is only watched: leave out --headless, --bot, --json and --lag")
    if arguments.mod and arguments.lab is None:
        parser.error("--mod needs --lab. For a match, give it to server.py")
    if arguments.screenshot and arguments.headless:
        parser.error("--screenshot needs a window, so it cannot go with --headless")
    if arguments.renderer and (arguments.headless or arguments.list):
        parser.error("--renderer needs a window, so it cannot go with --headless or --list")
    if arguments.screenshot and not arguments.screenshot.parent.is_dir():
        parser.error(f"--screenshot: there is no folder {arguments.screenshot.parent}")


def load_preferences(arguments: argparse.Namespace) -> PreferenceFile:
    flags: dict[str, object] = {}
    if arguments.name or arguments.bot:
        flags["name"] = arguments.name or bot_name(arguments.bot)
    if arguments.renderer:
        flags["renderer"] = arguments.renderer
    if arguments.no_optimistic_shots:
        flags["optimistic_shots"] = False
    if arguments.no_optimistic_hits:
        flags["optimistic_hits"] = False
    preferences = PreferenceFile(settings_folder(), **flags)
    if preferences.problem:
        complain(preferences.problem)
    return preferences


def make_bot(choice: str | bool | None, notes: deque[str]) -> Pilot | None:
    if choice is None:
        return None
    from game.bots.bot import Bot
    from game.bots.own import load_bot

    def report(mistake: str) -> None:
        complain(mistake)
        notes.append(mistake)

    seed = random.getrandbits(32)
    return load_bot(choice, report, seed) if isinstance(choice, str) else Bot(seed)


def bot_name(choice: str | bool) -> str:
    return Path(choice).stem[:MAX_NICKNAME_LENGTH] if isinstance(choice, str) else "Bot"


def link_of(arguments: argparse.Namespace) -> LinkProfile:
    return LinkProfile(arguments.lag, arguments.jitter, arguments.loss)


def play_without_window(to: Destination, arguments: argparse.Namespace) -> int:
    from game.client.connect.server_connection import ServerConnection
    from game.client.controls import Controls
    from game.client.headless import RETRY_SECONDS, play_headless

    pilot, was_interrupted = arguments.pilot or Controls(), False
    connection = ServerConnection(
        to,
        load_preferences(arguments).current,
        link_of(arguments),
        RETRY_SECONDS,
        udp=arguments.transport == "auto",
    )
    try:
        with contextlib.closing(connection):
            play_headless(connection.session, pilot, arguments.seconds, complain)
    except KeyboardInterrupt:
        was_interrupted = True
    failure = connection.session.failure if was_interrupted else connection.failure
    return finish(connection, arguments, failure, 1)


def lab_screen() -> "Screen":
    from game.lab.screen import open_lab

    return open_lab()


def replay_screen(file: Path) -> "Screen":
    from game.lab.viewer.screen import ViewerScreen
    from game.replay import ReplayError
    from game.replay.reader import open_replay
    from game.view.screen import ScreenError

    try:
        return ViewerScreen(open_replay(file))
    except ReplayError as error:
        raise ScreenError(str(error)) from None


def play_in_window(to: Destination | None, arguments: argparse.Namespace) -> int:
    from game.view import window
    from game.view.menu.flow import Flow

    preferences, bot = load_preferences(arguments), arguments.pilot
    flow = Flow(
        preferences,
        link_of(arguments),
        straight_to=to,
        bot=bot,
        lab=lab_screen,
        replay=replay_screen,
        udp=arguments.transport == "auto",
        asks_name=not (arguments.spectate or arguments.json) and arguments.seconds is None,
    )
    shown, failure = window.Window(needs_gl=arguments.renderer == "gl"), None
    try:
        shown.run(flow, arguments.seconds, arguments.screenshot)
        # A failure that led back to the menu has been dealt with there.
        failure = flow.last_connection.failure if to and flow.last_connection else None
    except window.WindowError as error:
        return finish(flow.last_connection, arguments, str(error), 2, shown.renderer)
    except KeyboardInterrupt:
        pass
    return finish(flow.last_connection, arguments, failure, 1, shown.renderer)


def show_screen(opener: "Callable[[], Screen]", arguments: argparse.Namespace) -> int:
    """Open a window on the lab or a replay, and return the exit code."""
    from game.view.menu.flow import Flow
    from game.view.screen import ScreenError
    from game.view.window import Window, WindowError

    try:
        flow = Flow(load_preferences(arguments), straight_to=opener)
        window = Window(needs_gl=arguments.renderer == "gl")
        window.run(flow, arguments.seconds, arguments.screenshot)
    except (ScreenError, WindowError) as error:
        complain(str(error))
        return 2
    return 0


def show_lab(arguments: argparse.Namespace) -> int:
    from game.lab.scenes.catalogue import DEFAULT_SCENE, plan_of
    from game.lab.screen import open_lab
    from game.server.mods.files import load_mod

    try:
        scene, mods = plan_of(arguments.lab or DEFAULT_SCENE), list(map(load_mod, arguments.mod))
    except ValueError as error:
        complain(str(error))
        return 2
    opener = partial(open_lab, scene.name, mods=mods, pilot=arguments.pilot, notes=arguments.notes)
    return show_screen(opener, arguments)


def watch_replay(arguments: argparse.Namespace) -> int:
    from game.lab.viewer.screen import ViewerScreen
    from game.replay import ReplayError
    from game.replay.reader import open_replay

    try:
        replay = open_replay(arguments.replay)  # first, so that a bad file opens no window
        if replay.problem:
            complain(f"{arguments.replay} plays only in part: {replay.problem}.")
        return show_screen(partial(ViewerScreen, replay), arguments)
    except ReplayError as error:
        complain(str(error))
        return 2


def finish(
    connection: "ServerConnection | None",
    arguments: argparse.Namespace,
    failure: str | None,
    code: int,
    renderer: str | None = None,
) -> int:
    """Print the failure and the report, if there are any. `code` is the exit code of a failure."""
    if failure:
        complain(failure)
    if arguments.json:
        report = connection.session.report() if connection else {}
        print(json.dumps(report | {"renderer": renderer} if renderer else report))
    return code if failure else 0


def complain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(arguments: argparse.Namespace) -> int:
    if arguments.list:
        from game.client.connect.finder import list_games

        print(list_games(arguments.json))
        return 0
    if not arguments.headless and (problem := pygame_problem()):
        complain(problem)
        return 2
    if arguments.lab is not None:
        return show_lab(arguments)
    if arguments.replay:
        return watch_replay(arguments)
    play = play_without_window if arguments.headless else play_in_window
    if address := arguments.host:
        to = Destination(address, str(address), arguments.password, arguments.spectate)
        return play(to._replace(overview=arguments.overview), arguments)
    if not (arguments.bot or arguments.headless):
        return play_in_window(None, arguments)
    with HostedServer(HostOptions("Practice", bots=Preferences().bots, is_private=True)) as server:
        while (address := server.poll()) is None:
            time.sleep(0.02)
        return play(Destination(address, "a match against bots", is_private=True), arguments)


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a game's name can be in any script
    try:
        return run(parse_arguments())
    except HostingError as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())
