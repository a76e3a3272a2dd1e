"""The client's use of datagrams: repeat inputs until they are applied, and fall back if need be.

The server takes each input once, by its number, whichever way it comes. So there is no moment of
switching between the two transports. While datagrams are in doubt, inputs go both ways.

See "Datagrams" in docs/netcode.md.
"""

import math
from typing import NamedTuple

from game.protocol.handshake import Welcome
from game.protocol.inputs import InputBundle, encode_inputs, encode_repeated
from net.redundancy import Unacknowledged
from net.transport import Arrival, DatagramPipe
from net.transport.datagrams import MAX_BODY_BYTES, ClientChannel

# Datagrams count as in use for this long after they last passed both ways, so that the net graph
# does not flicker with each burst of loss.
_IN_USE_SECONDS = 0.5


class _Sent(NamedTuple):
    last_input: int
    message: bytes
    entry: bytes  # the message as a datagram holds it


class DatagramRoute:
    """The datagram side of one connection."""

    def __init__(self, pipe: DatagramPipe, welcome: Welcome) -> None:
        self.pipe = pipe
        self.channel = ClientChannel(welcome.connection, welcome.secret)
        self._up_at = -math.inf
        self.start_map()

    def start_map(self) -> None:
        self._unapplied = Unacknowledged[_Sent]()
        self._last_on_pipe = -1  # the number of the last input that went by the reliable pipe

    def is_in_use(self, now: float) -> bool:
        return now - self._up_at < _IN_USE_SECONDS

    def receive(self, now: float) -> list[Arrival]:
        """Return the server's messages, and send a probe if one is due."""
        arrivals = []
        for time, data in self.pipe.receive(now):
            if message := self.channel.unwrap(data, time):
                arrivals.append(Arrival(time, message))
        if self.channel.is_up(now):
            self._up_at = now
        elif probe := self.channel.probe(now):
            self.pipe.send(probe, now)
        return arrivals

    def send(
        self, epoch: int, bundle: InputBundle, next_input: int, now: float
    ) -> tuple[int, list[bytes]]:
        """Send new inputs, with those from `next_input` on, which the server has not yet applied.

        Return the datagram's size, and the messages that must go by the reliable pipe.
        """
        first, last = bundle.inputs[0].number, bundle.inputs[-1].number
        message = encode_inputs(epoch, bundle)
        self._unapplied.add(last, _Sent(last, message, encode_repeated(first, message)))
        self._unapplied.acknowledge(next_input - 1)
        unapplied = self._unapplied.items()
        body = b"".join(each.entry for each in unapplied)
        if len(body) <= MAX_BODY_BYTES and self.channel.is_worth_trying(now):
            self.pipe.send(self.channel.wrap(body, now), now)
            if self.channel.is_up(now):
                return len(body), []
        else:  # The reliable pipe will deliver them all, so there is no need to repeat them.
            self._unapplied.acknowledge(last)
            body = b""
        unsent = [each.message for each in unapplied if each.last_input > self._last_on_pipe]
        self._last_on_pipe = last
        return len(body), unsent
