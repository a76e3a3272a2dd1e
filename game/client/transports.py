"""The two ways to one server: the reliable pipe, and the datagrams that may run beside it.

A `Session` has one of these for each time that it dials. See "Transport" in docs/netcode.md.
"""

from collections import deque
from collections.abc import Callable

from game.client.datagrams import DatagramRoute
from game.protocol.envelope import Kind
from game.protocol.features import UDP
from game.protocol.handshake import Welcome
from game.protocol.inputs import InputBundle, encode_inputs
from net.sequence import ReceiveWindow
from net.transport import Arrival, DatagramPipe, Pipe

OpenDatagrams = Callable[[], DatagramPipe | None]  # opens them beside the pipe dialled last


class Transports:
    """Chooses the way that inputs go, and gathers the server's messages from both ways."""

    def __init__(self, pipe: Pipe, open_datagrams: OpenDatagrams | None) -> None:
        self.pipe = pipe
        self.datagrams: DatagramRoute | None = None
        self.unread: deque[Arrival] = deque()  # These wait while a map loads.
        self._open_datagrams = open_datagrams

    def on_welcome(self, welcome: Welcome) -> None:
        """The first welcome that offers datagrams opens them. Each later one starts a new map."""
        if self.datagrams:
            self.datagrams.start_map()
        elif UDP in welcome.features and self._open_datagrams and (pipe := self._open_datagrams()):
            self.datagrams = DatagramRoute(pipe, welcome)

    def receive(self, now: float) -> None:
        """Add what has arrived to `unread`. Only snapshots may come as datagrams."""
        self.unread += self.pipe.receive(now)
        if self.datagrams:
            arrivals = self.datagrams.receive(now)
            self.unread += (each for each in arrivals if each.message[0] == Kind.BASED_SNAPSHOT)

    def send_inputs(self, epoch: int, bundle: InputBundle, next_input: int, now: float) -> int:
        """Return how many bytes were sent, or raise `WireError`."""
        if self.datagrams:
            size, messages = self.datagrams.send(epoch, bundle, next_input, now)
        else:
            size, messages = 0, [encode_inputs(epoch, bundle)]
        for message in messages:
            self.pipe.send(message, now)
        return size + sum(map(len, messages))

    def do_datagrams_pass(self, now: float) -> bool:
        return self.datagrams is not None and self.datagrams.channel.is_up(now)

    def receive_window(self, now: float) -> ReceiveWindow | None:
        """Return the numbers of the server's datagrams, or `None` if those are not in use."""
        route = self.datagrams
        return route.channel.window if route and route.is_in_use(now) else None

    def close(self) -> None:
        self.pipe.close()
        if self.datagrams:
            self.datagrams.pipe.close()
        self.datagrams = None
        self.unread.clear()
