"""A datagram channel beside a reliable connection: who sent this, and does the path work?

Anyone can send a datagram with any source address. So the reliable connection hands the client a
secret, and each datagram ends with a tag that only someone with the secret can compute. The server
also sends data only to an address that has echoed a challenge, so it cannot be made to flood a
stranger.

    client to server:   connection number, head, body, tag
    server to client:   head, body, tag

The head holds a sequence number and two flags. One marks a probe, whose body is the challenge. The
other says "I am hearing you", from which each side learns that datagrams pass both ways.

This file does no I/O. `udp.py` has the sockets. See "Datagrams" in docs/protocol.md.
"""

import hashlib
import hmac
import math
import secrets
from collections.abc import Hashable

from net.sequence import ReceiveWindow
from net.transport import Datagram
from net.wire import Reader, WireError, Writer

# Larger datagrams may be split or dropped on the way, so larger messages use the reliable pipe.
MAX_DATAGRAM_BYTES = 1200
MAX_BODY_BYTES = MAX_DATAGRAM_BYTES - 22  # Two numbers and a tag take at most the rest.
# A guess is right once in 2**48 tries. Each further byte would cost 60 bytes a second each way.
TAG_BYTES = 6
SECRET_BYTES = 16
CHALLENGE_BYTES = 8
PROBE_BYTES = 32  # A probe's body is padded to this, so that its answer is always smaller.
# After this much silence the reliable pipe is used as well. Shorter would use it for mere jitter.
# Much longer, and inputs would be later than the server's input budget forgives.
SILENCE_SECONDS = 0.12
# After this much silence only probes are sent. Longer would waste more on a path that is blocked.
GIVE_UP_SECONDS = 1.0
PROBE_SECONDS = 0.1  # between probes; it must be less than the silence above

_HEARS_YOU, _IS_PROBE = 1, 2


class _Channel:
    """What the two ends have in common."""

    def __init__(self, secret: str, prefix: bytes, ours: bytes, theirs: bytes) -> None:
        self.window = ReceiveWindow()
        self._prefix = prefix
        key = secret.encode()[: hashlib.blake2s.MAX_KEY_SIZE]
        # Each direction has its own tags, so a datagram cannot be sent back to where it came from.
        self._our_tags = hashlib.blake2s(key=key, person=ours, digest_size=TAG_BYTES)
        self._their_tags = hashlib.blake2s(key=key, person=theirs, digest_size=TAG_BYTES)
        self._sent = 0
        self._heard_at = -math.inf
        self._is_heard = False

    def is_up(self, now: float) -> bool:
        """Say whether datagrams pass both ways, so that the reliable pipe is not needed."""
        return self._is_heard and self._hears(now)

    def is_worth_trying(self, now: float) -> bool:
        return now - self._heard_at < GIVE_UP_SECONDS

    def _hears(self, now: float) -> bool:
        return now - self._heard_at < SILENCE_SECONDS

    def _wrap(self, body: bytes, now: float, flags: int = 0) -> bytes:
        self._sent += 1
        out = Writer(self._prefix)
        out.unsigned(self._sent << 2 | flags | _HEARS_YOU * self._hears(now))
        out += body
        tag = self._our_tags.copy()
        tag.update(out)
        return bytes(out + tag.digest())

    def _unwrap(self, data: bytes, prefix_numbers: int) -> tuple[int, bytes] | None:
        """Return the head and the body, or None if the datagram is forged, damaged or repeated."""
        signed, tag = data[:-TAG_BYTES], self._their_tags.copy()
        tag.update(signed)
        is_genuine = hmac.compare_digest(tag.digest(), data[-TAG_BYTES:])
        if len(data) > MAX_DATAGRAM_BYTES or not is_genuine:
            return None
        source = Reader(signed)
        try:
            for _ in range(prefix_numbers):
                source.unsigned()
            head = source.unsigned()
        except WireError:
            return None
        return (head, source.rest()) if self.window.accept(head >> 2) else None

    def _note_heard(self, head: int, now: float) -> None:
        if head >> 2 == self.window.newest:  # An overtaken datagram's flag is out of date.
            self._heard_at, self._is_heard = now, bool(head & _HEARS_YOU)


class ClientChannel(_Channel):
    """The client's end. It probes for as long as the path is not known to work."""

    def __init__(self, connection: int, secret: str) -> None:
        prefix = Writer()
        prefix.unsigned(connection)
        super().__init__(secret, bytes(prefix), ours=b"client", theirs=b"server")
        self._challenge = b""
        self._probed_at = -math.inf

    def probe(self, now: float) -> bytes | None:
        """Return a probe, if one is due."""
        if self.is_up(now) or now - self._probed_at < PROBE_SECONDS:
            return None
        self._probed_at = now
        return self._wrap(self._challenge.ljust(PROBE_BYTES, b"\0"), now, _IS_PROBE)

    def wrap(self, message: bytes, now: float) -> bytes:
        return self._wrap(message, now)

    def unwrap(self, data: bytes, now: float) -> bytes | None:
        """Return the datagram's message, if it is genuine and has one."""
        if (opened := self._unwrap(data, prefix_numbers=0)) is None:
            return None
        head, body = opened
        self._note_heard(head, now)
        if not head & _IS_PROBE:
            return body
        if body[:CHALLENGE_BYTES] != self._challenge:
            self._challenge, self._probed_at = body[:CHALLENGE_BYTES], -math.inf
        return None


class ServerChannel(_Channel):
    """The server's end of one client's channel. Give the client `secret` over the reliable pipe."""

    def __init__(self) -> None:
        self.secret = secrets.token_hex(SECRET_BYTES)  # Its text is the key.
        super().__init__(self.secret, b"", ours=b"server", theirs=b"client")
        self._challenge_key = secrets.token_bytes(SECRET_BYTES)  # The client never learns this.
        self._address: Hashable = None  # the last that echoed its challenge

    def wrap(self, message: bytes, now: float) -> Datagram:
        """Call this only while the channel `is_worth_trying`."""
        return Datagram(self._address, self._wrap(message, now))

    def unwrap(self, datagram: Datagram, now: float) -> bytes | Datagram | None:
        """Return the client's message, or the answer to its probe, or None for anything else."""
        if (opened := self._unwrap(datagram.data, prefix_numbers=1)) is None:
            return None
        head, body = opened
        if head & _IS_PROBE:
            return self._answer(datagram.address, head, body, now)
        if datagram.address != self._address:
            return None
        self._note_heard(head, now)
        return body

    def ask_for_the_reliable_pipe(self) -> None:
        """Act as if nothing had been heard, so that both sides also use the reliable pipe."""
        self._heard_at -= 2 * SILENCE_SECONDS  # Exactly the limit could be rounded to under it.

    def _answer(self, address: Hashable, head: int, body: bytes, now: float) -> Datagram | None:
        if len(body) < PROBE_BYTES:
            return None
        challenge = hashlib.blake2s(
            repr(address).encode(), key=self._challenge_key, digest_size=CHALLENGE_BYTES
        ).digest()
        if hmac.compare_digest(body[:CHALLENGE_BYTES], challenge):
            self._address = address
            self._note_heard(head, now)
        return Datagram(address, self._wrap(challenge, now, _IS_PROBE))


def connection_of(data: bytes) -> int:
    """Return the connection that a datagram says it is from, or -1. Only its tag proves it."""
    try:
        return Reader(data).unsigned()
    except WireError:
        return -1


def body_of(data: bytes, *, is_from_client: bool) -> bytes | None:
    """Read an undamaged datagram with no secret, as anyone on the path can. A probe gives None."""
    source = Reader(data[:-TAG_BYTES])
    if is_from_client:
        source.unsigned()
    return None if source.unsigned() & _IS_PROBE else source.rest()
