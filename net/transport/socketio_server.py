"""Serves a `Host` over Socket.IO: WebSocket only, msgpack, on aiohttp.

Each socket lives in one call of `_serve`, which is the only place that tells the host of a
departure. So `leave` is called once, however the socket ends, and never from inside `send`.
Nothing here waits for a client: sending only buffers, and hanging up cuts the socket.
"""

import asyncio
import functools
import inspect
import itertools
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import socketio
from aiohttp import hdrs, web
from socketio import packet

from net.text import printable
from net.transport import Host, Outgoing, RefusedError, deliver
from net.transport.address import MAX_PORT
from net.transport.resets import ignore_late_resets
from net.transport.socketio.bounded_log import BoundedLog
from net.transport.socketio.framing import (
    FRAMING_BYTES,
    MESSAGE_EVENT,
    NAMESPACE,
    as_bytes,
    library_log,
    packed,
)
from net.transport.socketio.listener import Listener, open_sockets
from net.transport.socketio.peer import FLUSH_S, Peer

# Seconds that a socket has to join. Longer would suit slower clients, but let idle sockets pile up.
JOIN_DEADLINE_S = 5.0
# A peer is dropped after this many seconds with no message and no pong. Clients do the same to
# the server. Longer would survive longer stalls, but leave a lost player standing in the match.
SILENCE_S = 4.0
# This must be whole seconds, because the library would advertise a fraction as 0.
_PING_INTERVAL_S = 1
# The library's timeout would count a pause of this process against every client. So it is set too
# long to matter, and each `Peer` keeps a `Deadline` instead.
_LIBRARY_TIMEOUT_S = 24 * 3600
# For how many seconds `stop` lets request handlers notice that their sockets are gone.
_UNWIND_S = 0.05


class SocketIOServer:
    """The server's transport. Add any other routes to `app` before calling `start`."""

    def __init__(
        self,
        host: Host,
        *,
        max_message_bytes: int = 4096,
        join_deadline_s: float = JOIN_DEADLINE_S,
        silence_s: float = SILENCE_S,
        on_dialled: Callable[[tuple[Any, ...]], None] = lambda local_address: None,
    ) -> None:
        _check_host(host)
        if silence_s <= _PING_INTERVAL_S:
            raise ValueError(f"silence_s must be more than the {_PING_INTERVAL_S} s between pings")
        self.app = web.Application()
        self.app.router.add_get("/socket.io/", self._handle_request, allow_head=False)
        self._host = host
        self._on_dialled = on_dialled  # It is told at which of our addresses each client joined.
        self._max_message_bytes = max_message_bytes
        self._join_deadline_s = join_deadline_s
        self._silence_s = silence_s
        self._log = BoundedLog(logging.getLogger(__name__))
        self._connection_numbers = itertools.count(1)
        self._admitted: dict[int, Peer] = {}
        self._ping_tasks: set[asyncio.Task[None]] = set()
        self._runner: web.AppRunner | None = None
        self._listener: Listener | None = None
        self._accepting: list[asyncio.Task[None]] = []
        self._sio = self._make_library_server()

    async def start(self, bind: str | None, port: int) -> int:
        """Listen, and return the port. None means every interface, and port 0 any free port."""
        if self._runner is not None:
            raise RuntimeError("this server has already been started")
        if not (isinstance(port, int) and 0 <= port <= MAX_PORT):
            raise ValueError(f"port must be a whole number from 0 to {MAX_PORT}, not {port!r}")
        sockets = open_sockets(bind or None, port)
        ignore_late_resets(asyncio.get_running_loop())
        self._runner = web.AppRunner(self.app)
        await self._runner.setup()
        assert self._runner.server is not None
        self._listener = Listener(self._runner.server, self._join_deadline_s)
        self._accepting = [asyncio.create_task(self._listener.accept_from(s)) for s in sockets]
        await asyncio.sleep(0)  # Each task must start, so that it closes its socket if cancelled.
        return int(sockets[0].getsockname()[1])

    async def send(self, outgoing: Iterable[Outgoing]) -> None:
        """Write the host's messages. Those for a connection that has gone are discarded."""
        for connection, message, last in outgoing:
            peer = self._admitted.get(connection)
            if peer is not None and not peer.is_leaving:
                peer.write(packed(packet.EVENT, [MESSAGE_EVENT, as_bytes(message)]))
                if last:
                    self._hang_up(peer)

    def keep_open(self, request: web.Request) -> None:
        """Let a route's answer take longer than the join deadline. It must close the socket."""
        assert self._listener is not None
        self._listener.admit(request)

    async def stop(self) -> None:
        """Hang up on everyone and free the port. This may be called twice, or without `start`."""
        if self._runner is None or self._listener is None:
            return
        runner, self._runner = self._runner, None
        for accepting in self._accepting:
            accepting.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        for peer in list(self._admitted.values()):
            self._hang_up(peer)
        flushed_by = time.perf_counter() + FLUSH_S
        while self._admitted and time.perf_counter() < flushed_by:
            await asyncio.sleep(0.005)
        self._listener.abort_all()
        await self._listener.shutdown(_UNWIND_S)
        for task in self._ping_tasks:
            task.cancel()
        await asyncio.gather(*self._ping_tasks, return_exceptions=True)
        await runner.cleanup()

    def _make_library_server(self) -> Any:
        sio = socketio.AsyncServer(
            async_mode="aiohttp",
            transports=["websocket"],
            serializer="msgpack",
            async_handlers=False,
            max_http_buffer_size=self._max_message_bytes + FRAMING_BYTES,
            ping_interval=_PING_INTERVAL_S,
            ping_timeout=_LIBRARY_TIMEOUT_S,
            monitor_clients=False,
            logger=library_log,
            engineio_logger=library_log,
        )
        sio.on("connect", self._on_connect)
        sio.on("disconnect", self._on_disconnect)
        # These use two undocumented hooks. Our `Peer` takes the place of the library's WebSocket,
        # and the library's ping timers become tasks that `stop` can cancel.
        sio.eio._async = sio.eio._async | {
            "websocket": lambda run_engine, _: functools.partial(self._serve, run_engine)
        }
        sio.eio.start_background_task = self._start_ping_task
        return sio

    def _start_ping_task(self, ping: Callable[[], Any]) -> None:
        task = asyncio.create_task(ping())
        self._ping_tasks.add(task)
        task.add_done_callback(self._ping_tasks.discard)

    async def _handle_request(self, request: web.Request) -> web.StreamResponse:
        # The library would set up a session first, and leak it when the handshake then failed.
        is_plain = "sid" not in request.query and hdrs.SEC_WEBSOCKET_PROTOCOL not in request.headers
        if not (is_plain and web.WebSocketResponse().can_prepare(request)):
            raise web.HTTPBadRequest(text="Connect with Socket.IO, using its WebSocket transport.")
        response: web.StreamResponse = await self._sio.handle_request(request)
        return response

    async def _serve(
        self, run_engine: Callable[[Peer], Awaitable[None]], environ: dict[str, Any]
    ) -> web.StreamResponse:
        """Run one WebSocket from its opening to its end."""
        peer = environ["peer"] = Peer(
            next(self._connection_numbers),
            environ["aiohttp.request"],
            self._max_message_bytes,
            self._on_message,
            self._log,
            self._silence_s,
        )
        try:
            await peer.open()
            await run_engine(peer)
        finally:
            peer.abort()
            if self._admitted.pop(peer.connection, None):
                self._tell_host_of_leaving(peer)
        # aiohttp cannot finish a WebSocket whose client left in the middle of the handshake.
        return peer.socket if peer.socket.prepared else web.Response()

    def _on_connect(self, sid: str, environ: dict[str, Any], auth: object) -> None:
        peer: Peer = environ["peer"]
        try:
            self._ask_host_to_admit(peer, auth)
        except RefusedError as refusal:
            peer.abort_soon()
            raise socketio.exceptions.ConnectionRefusedError(str(refusal)) from None
        assert self._listener is not None
        self._listener.admit(peer.request)
        peer.is_admitted = True
        self._admitted[peer.connection] = peer
        if local_address := peer.request.get_extra_info("sockname"):
            self._on_dialled(local_address)

    def _on_message(self, connection: int, message: bytes, now: float) -> None:
        if (refusal := deliver(self._host, connection, message, now)) is not None:
            peer = self._admitted[connection]
            self._log.warning("Dropped %s: %s", peer.request.remote, printable(refusal))
            peer.write(packed(packet.CONNECT_ERROR, {"message": refusal}))
            peer.abort_soon()

    def _on_disconnect(self, sid: str, reason: str) -> None:
        # The library can forget a client and still leave its socket open.
        self._sio.get_environ(sid, NAMESPACE)["peer"].abort()

    def _ask_host_to_admit(self, peer: Peer, hello: object) -> None:
        if self._runner is None:
            raise RefusedError("The server is shutting down.")
        try:
            self._host.join(peer.connection, hello, time.perf_counter(), peer.request.remote or "")
        except RefusedError:
            raise
        except Exception:
            self._log.exception("Refused %s: its hello caused an error", peer.request.remote)
            raise RefusedError("The server could not handle the request to join.") from None

    def _tell_host_of_leaving(self, peer: Peer) -> None:
        try:
            self._host.leave(peer.connection)
        except Exception:
            self._log.exception("An error occurred as %s left", peer.request.remote)

    def _hang_up(self, peer: Peer) -> None:
        """Ask the client to disconnect, and cut its socket soon after in case it does not."""
        if not peer.is_leaving:
            peer.write(packed(packet.DISCONNECT, None))
            peer.abort_soon()


def _check_host(host: Host) -> None:
    """An `async def` method would never be awaited, and so would silently do nothing."""
    for name in ("join", "receive", "leave"):
        method = getattr(host, name, None)
        if not callable(method) or inspect.iscoroutinefunction(method):
            raise TypeError(f"the host needs a plain method called {name}, with no `async`")
