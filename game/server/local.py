"""A server for one person and some bots, in a process of its own and on loopback only.

It has its own process because a window can block its thread: on Windows, dragging one does. It
stops when its standard input closes, which also happens if its parent is killed, so it is never
left behind.
"""

import asyncio
import contextlib
import random
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from game.maps.layout import MapError
from game.maps.loader import DEFAULT_MAP, load_map
from game.rules.checked import DataError
from game.rules.level import make_level
from game.rules.tuning import load_tuning
from game.server.core import ServerCore
from game.server.settings import Settings
from game.server.shell import ListenError, serve
from net.transport.address import Address

LOOPBACK = "127.0.0.1"
BOTS = 4
_STOP_SECONDS = 0.6


class LocalServerError(Exception):
    """The local server did not start."""


@contextlib.contextmanager
def local_server() -> Iterator[Address]:
    """Run a local server for the length of the `with` block."""
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],  # so that the child imports this very copy of the game
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="ascii",
    ) as child:
        assert child.stdin and child.stdout
        try:
            answer = child.stdout.readline().strip()
            if not answer.isdigit():
                raise LocalServerError(f"The local server did not start. {answer}".strip())
            yield Address(LOOPBACK, int(answer))
        finally:
            child.stdin.close()
            try:
                child.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()


def _run_child() -> None:
    """Answer the parent with one line, the port or what went wrong, and serve."""
    parent_waits = threading.Thread(target=sys.stdin.read, daemon=True)
    try:
        level = make_level(load_map(DEFAULT_MAP), load_tuning())
        settings = Settings(name="Practice", bots=BOTS, seed=random.getrandbits(32))
        parent_waits.start()
        asyncio.run(
            serve(
                ServerCore(level, settings),
                LOOPBACK,
                0,
                on_listening=lambda port: print(port, flush=True),
                on_log=lambda line: None,
                should_stop=lambda: not parent_waits.is_alive(),
            )
        )
    except (MapError, DataError, ListenError) as error:
        print(str(error).encode("ascii", "replace").decode(), flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops this
    _run_child()
