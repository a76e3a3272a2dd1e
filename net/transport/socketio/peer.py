"""One client's WebSocket, which checks every frame before the Socket.IO library sees it.

The library trusts its peers. Garbage makes it log tracebacks or leave a socket half closed, and an
event named "disconnect" runs the real handler. So the library is shown only one connect packet and
the answers to its pings. Game messages go straight to `deliver`. Anything else ends the connection.
"""

import asyncio
import contextlib
import json
import time
from collections.abc import Callable
from typing import Any

import msgpack
from aiohttp import WSMessage, WSMsgType, web
from socketio import packet

from net.rate_limit import RateLimit
from net.transport.socketio.bounded_log import BoundedLog
from net.transport.socketio.deadline import Deadline
from net.transport.socketio.framing import (
    FRAMING_BYTES,
    MESSAGE_EVENT,
    NAMESPACE,
    binary_frame,
    message_bytes,
)

# An honest client sends 60 frames a second, and several hundred at once after a stall. Lower limits
# would stop a flood sooner, but drop honest clients on a bad link.
MAX_FRAMES_PER_S = 240
MAX_BURST_FRAMES = 1000
# A client that leaves more than this unread is dropped. It must hold a welcome with a large map.
MAX_UNSENT_BYTES = 8 * 1024 * 1024
# Seconds for a last message to leave before its socket is cut. Longer would slow a shutdown.
FLUSH_S = 0.2

# After reading this many bytes from one peer, the loop runs other tasks. More would read faster,
# but let one peer delay the tick. Each frame counts for some bytes more than its own size.
_TURN_BYTES, _LEAST_FRAME_BYTES = 1024, 32
# Seconds between the messages that restart the silence deadline. Each restart sets a timer.
_RESTART_GAP_S = 0.5
_ENGINE_OPEN = "0"
_ENGINE_CLOSE = "1"
_ENGINE_PONG = "3"


class BadFrameError(Exception):
    """The peer sent something that no honest client sends. The text never quotes the peer."""


class Peer:
    """A WebSocket as Engine.IO drives one (`wait`, `send`, `close`), with our limits on it."""

    def __init__(
        self,
        connection: int,
        request: web.Request,
        max_message_bytes: int,
        deliver: Callable[[int, bytes, float], None],
        log: BoundedLog,
        silence_s: float,
    ) -> None:
        self.connection = connection
        self.request = request
        self.is_admitted = False
        self.is_leaving = False
        # By default aiohttp would answer any number of pings, and compress for browsers.
        self.socket = web.WebSocketResponse(
            max_msg_size=max_message_bytes + FRAMING_BYTES, autoping=False, compress=False
        )
        self._max_message_bytes = max_message_bytes
        self._deliver = deliver
        self._log = log
        self._rate = RateLimit(MAX_FRAMES_PER_S, MAX_BURST_FRAMES, time.perf_counter())
        self._silence_s = silence_s
        self._silence = Deadline(silence_s, self.abort)
        self._next_restart_at = 0.0
        self._turn_bytes = 0
        self._asked_to_join = False
        self._early: list[bytes] | None = []  # These wait until the peer has been admitted.

    async def open(self) -> None:
        """Finish the WebSocket handshake. If the peer has gone, `wait` will say so."""
        try:
            await self.socket.prepare(self.request)
        except ConnectionError:
            self.abort()

    def abort(self) -> None:
        """Cut the socket now. The library's own goodbyes wait on the peer, which may be frozen."""
        self.is_leaving = True
        self._silence.cancel()
        if self.request.transport is not None:
            self.request.transport.abort()

    def abort_soon(self) -> None:
        """Stop listening now, and cut the socket once what is queued has had time to leave."""
        self.is_leaving = True
        asyncio.get_running_loop().call_later(FLUSH_S, self.abort)

    def write(self, payload: bytes) -> None:
        """Put a packet straight on the socket. It never waits: what does not fit is buffered.

        The library's `emit` yields to the event loop once for each client, and collapses under
        load. Even its inner queue wakes a task for each message, which doubles the cost.
        """
        transport = self.request.transport
        if self._early is not None:
            self._early.append(payload)
        elif transport is not None and not transport.is_closing():
            transport.write(binary_frame(payload))
            if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self._drop("it does not read what it is sent")

    async def send(self, frame: bytes | str) -> None:
        """Write one of the library's own frames: its opening, a ping or its answer to a connect."""
        if isinstance(frame, str):
            await self.socket.send_str(self._with_our_timeout(frame))
            return
        await self.socket.send_bytes(frame)
        early, self._early = self._early or [], None
        for payload in early:
            self.write(payload)

    async def close(self) -> None:
        """Cut the socket, because the library has no more to write."""
        self.abort()

    async def wait(self) -> bytes | str | None:
        """Return the next frame that the library should see, or None if the socket is done."""
        frame = None
        try:
            frame = await self._read_until_library_frame()
        except BadFrameError as error:
            self._drop(str(error))
        except ConnectionError:
            pass
        except Exception:
            self._log.exception("Dropped %s: its message caused an error", self.request.remote)
        finally:
            if frame is None:
                self.abort()
            elif not self.is_leaving:
                self._silence.restart()
        return frame

    def _with_our_timeout(self, frame: str) -> str:
        """Make the opening frame tell the client our own deadline, not the library's."""
        if not frame.startswith(_ENGINE_OPEN):
            return frame
        fields = json.loads(frame.removeprefix(_ENGINE_OPEN))
        fields["pingTimeout"] = round(self._silence_s * 1000) - fields["pingInterval"]
        return _ENGINE_OPEN + json.dumps(fields, separators=(",", ":"))

    async def _read_until_library_frame(self) -> bytes | str | None:
        while self.socket.prepared:
            frame: WSMessage = await self.socket.receive()
            now = time.perf_counter()
            await self._take_turns(frame)
            if not self._rate.allow(now):
                raise BadFrameError(f"it sent more than {MAX_FRAMES_PER_S} messages a second")
            match frame.type:
                case WSMsgType.BINARY if not self.is_leaving:
                    if self._take_packet(_unpack(frame.data), now):
                        return bytes(frame.data)
                case WSMsgType.BINARY | WSMsgType.PONG:
                    pass
                case WSMsgType.TEXT if frame.data == _ENGINE_PONG:
                    return _ENGINE_PONG
                case WSMsgType.TEXT if frame.data != _ENGINE_CLOSE:
                    raise BadFrameError("it sent text; Socket.IO clients must use msgpack here")
                case WSMsgType.PING:
                    await self.socket.pong(frame.data)
                case WSMsgType.ERROR if not isinstance(frame.data, OSError):
                    raise BadFrameError("it sent a broken or oversized frame")
                case _:
                    break
        return None

    async def _take_turns(self, frame: WSMessage) -> None:
        """Let other tasks run now and then. `receive` does not, while it has a backlog."""
        self._turn_bytes += _LEAST_FRAME_BYTES + len(
            frame.data if isinstance(frame.data, bytes) else b""
        )
        if self._turn_bytes > _TURN_BYTES:
            self._turn_bytes = 0
            await asyncio.sleep(0)

    def _take_packet(self, fields: Any, now: float) -> bool:
        """Act on one Socket.IO packet. Return True if it is for the library instead."""
        if not isinstance(fields, dict) or fields.get("nsp") != NAMESPACE:
            raise BadFrameError("it sent something other than a packet for the default namespace")
        kind = fields.get("type")
        if kind == packet.CONNECT and not self._asked_to_join:
            self._asked_to_join = True
            return True
        if kind == packet.EVENT and self.is_admitted:
            # A busy client reads each ping late, after older snapshots. But it is not silent.
            if now >= self._next_restart_at:
                self._next_restart_at = now + _RESTART_GAP_S
                self._silence.restart()
            self._deliver(self.connection, self._message_in(fields.get("data")), now)
        elif kind == packet.DISCONNECT:
            self.abort()
        else:
            raise BadFrameError("it sent a packet out of turn")
        return False

    def _message_in(self, event: object) -> bytes:
        if not (isinstance(event, list) and len(event) == 2 and event[0] == MESSAGE_EVENT):
            raise BadFrameError(f"it sent an event other than {MESSAGE_EVENT!r} with one argument")
        message = message_bytes(event[1])
        if message is None:
            raise BadFrameError("it sent a message that is not binary")
        if len(message) > self._max_message_bytes:
            raise BadFrameError(f"it sent a message of more than {self._max_message_bytes} bytes")
        return message

    def _drop(self, reason: str) -> None:
        self._log.warning("Dropped %s: %s", self.request.remote, reason)
        self.abort()


def _unpack(frame: bytes) -> object:
    with contextlib.suppress(ValueError, TypeError, OverflowError, msgpack.UnpackException):
        return msgpack.loads(frame)
    raise BadFrameError("it sent something that is not msgpack")
