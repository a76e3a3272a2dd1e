"""Play Hindsight: on the server at HOST or, with no HOST, against bots on this machine."""

import argparse
import contextlib
import functools
import getpass
import json
import os
import random
import sys
from pathlib import Path

from game import __version__
from game.arguments import between, text_up_to
from game.bots.bot import Bot
from game.client.controls import Controls
from game.client.headless import play_headless
from game.client.session import Session
from game.client.techniques import Techniques
from game.protocol import DEFAULT_PORT
from game.protocol.envelope import MAX_SERVER_MESSAGE_BYTES
from game.protocol.handshake import Hello, check_status
from game.rules.units import MAX_NICKNAME_LENGTH
from game.server.local import LocalServerError, local_server
from net.transport.address import Address, parse_address
from net.transport.link import LinkProfile
from net.transport.socketio_client import SocketIOPipe


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("host", metavar="HOST[:PORT]", nargs="?", help=f"the port is {DEFAULT_PORT} unless given")
    add("--name", metavar="TEXT", type=text_up_to(MAX_NICKNAME_LENGTH),
        help="your nickname (default: your login name)")  # fmt: skip
    add("--bot", action="store_true", help="let a bot play this client")
    add("--headless", action="store_true", help="open no window")
    add("--seconds", metavar="S", type=between(float, 0, 10**6), help="leave after this long")
    add("--screenshot", metavar="FILE", type=Path, help="save the last frame")
    add("--json", action="store_true", help="end with one line of statistics")
    add("--lag", metavar="RTT_MS", type=between(float, 0, 1000), default=0,
        help="simulate this much more round trip")  # fmt: skip
    add("--jitter", metavar="MS", type=between(float, 0, 500), default=0,
        help="vary each direction by plus or minus this much")  # fmt: skip
    add("--loss", metavar="PERCENT", type=between(float, 0, 50), default=0,
        help="lose packets, each of which stalls TCP")  # fmt: skip
    add("--no-optimistic-shots", action="store_true",
        help="show your flash and tracer only once the server confirms them")  # fmt: skip
    add("--no-optimistic-hits", action="store_true", help="likewise for your impacts")
    add("--version", action="version", version=f"Hindsight {__version__}")
    arguments = parser.parse_args()
    if arguments.screenshot and arguments.headless:
        parser.error("--screenshot needs a window, so it cannot go with --headless")
    if arguments.screenshot and not arguments.screenshot.parent.is_dir():
        parser.error(f"--screenshot: there is no folder {arguments.screenshot.parent}")
    if arguments.host is not None:
        try:
            arguments.host = parse_address(arguments.host, DEFAULT_PORT)
        except ValueError as error:
            parser.error(str(error))
    return arguments


def default_name(arguments: argparse.Namespace) -> str:
    with contextlib.suppress(OSError, KeyError, ImportError):  # some accounts have no name
        return "Bot" if arguments.bot else getpass.getuser()[:MAX_NICKNAME_LENGTH]
    return "Player"


def connect(address: Address, arguments: argparse.Namespace) -> Session:
    dial = functools.partial(
        SocketIOPipe,
        address,
        link=LinkProfile(arguments.lag, arguments.jitter, arguments.loss),
        check_status=check_status,
        max_message_bytes=MAX_SERVER_MESSAGE_BYTES,
    )
    techniques = Techniques(
        optimistic_shots=not arguments.no_optimistic_shots,
        optimistic_hits=not arguments.no_optimistic_hits,
    )
    return Session(dial, Hello(arguments.name or default_name(arguments)), techniques)


def play(session: Session, address: Address, arguments: argparse.Namespace) -> str | None:
    """Play until it is over. Return what was wrong with this machine, if anything."""
    bot = Bot(random.getrandbits(32)) if arguments.bot else None
    if arguments.headless:
        play_headless(session, bot or Controls(), arguments.seconds)
        return None
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.view import window  # only now, so that a headless client never loads SDL

    try:
        window.play(
            session,
            str(address) if arguments.host else "a match against bots",
            bot=bot,
            seconds=arguments.seconds,
            screenshot=arguments.screenshot,
        )
    except window.WindowError as error:
        return str(error)
    return None


def run(address: Address, arguments: argparse.Namespace) -> int:
    session = connect(address, arguments)
    problem, was_interrupted = None, False
    try:
        problem = play(session, address, arguments)
    except KeyboardInterrupt:
        was_interrupted = True
    finally:
        session.close()
    failure = session.failure
    if failure is None and session.core is None and not was_interrupted:
        failure = f"Left before {address} had answered."
    if problem or failure:
        print(problem or failure, file=sys.stderr)
    if arguments.json:
        print(json.dumps(session.report()))
    return 2 if problem else 1 if failure else 0


def main() -> int:
    arguments = parse_arguments()
    try:
        with contextlib.nullcontext(arguments.host) if arguments.host else local_server() as at:
            return run(at, arguments)
    except LocalServerError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())
