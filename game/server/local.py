"""A private server for one person and some bots, for the length of a `with` block."""

import contextlib
import time
from collections.abc import Iterator

from game.server.hosting import HostedServer, HostingError, HostOptions
from net.transport.address import Address

LocalServerError = HostingError


@contextlib.contextmanager
def local_server() -> Iterator[Address]:
    with HostedServer(HostOptions("Practice", bots=4, is_private=True)) as hosted:
        while (address := hosted.poll()) is None:
            time.sleep(0.01)
        yield address
