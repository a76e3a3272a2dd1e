"""A real client inside the test's process, for a test that reads its chat or gives commands."""

import contextlib
import time

from game.bots.bot import Bot
from game.client.session import Session
from game.protocol import DEFAULT_PORT
from game.protocol.envelope import MAX_SERVER_MESSAGE_BYTES
from game.protocol.handshake import Hello, check_status
from net.transport.address import parse_address
from net.transport.socketio_client import SocketIOPipe
from tests.e2e.programs import wait_until


class Visitor(Session):
    def __init__(self, address, hello, udp=True):
        def dial(auth):
            self.pipe = SocketIOPipe(
                parse_address(str(address), DEFAULT_PORT),
                auth,
                check_status=check_status,
                max_message_bytes=MAX_SERVER_MESSAGE_BYTES,
            )
            return self.pipe

        open_datagrams = (lambda: self.pipe.open_datagrams()) if udp else None
        super().__init__(dial, hello, retry_seconds=60, open_datagrams=open_datagrams)
        self._pilot = Bot(seed=1)

    def play_until(self, condition):
        def step():
            self.frame(time.perf_counter(), self._pilot)
            return condition()

        return wait_until(step)

    def wait_to_hear(self, words):
        self.play_until(lambda: words in " ".join(notice.text for notice in self.notices))

    def ending(self):
        return self.play_until(lambda: self.failure)


@contextlib.contextmanager
def visiting(address, name, **hello):
    """Yield a visitor who has been let in, or refused."""
    with contextlib.closing(Visitor(address, Hello(name, **hello))) as visitor:
        visitor.play_until(lambda: visitor.core or visitor.failure)
        yield visitor
