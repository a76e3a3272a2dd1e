"""Gives the server core what it must not touch itself: a clock, sockets, a page and a disk.

Nothing that the tick calls here waits for a person, a client or a file.
"""

import asyncio
import errno
import secrets
import signal
import socket
import sys
import time
from collections.abc import Callable

from aiohttp import web

from game.protocol.envelope import MAX_CLIENT_MESSAGE_BYTES
from game.protocol.handshake import Goodbye
from game.rules.units import TICK_HZ
from game.server.assembly import StandaloneCore
from game.server.config import ServerTable
from game.server.status import status
from net.clock import TickClock
from net.inputs import BANK_TICKS
from net.transport.address import MAX_PORT
from net.transport.socketio_server import SocketIOServer

STOPPED = "The server was stopped."
HOST_ENDED = "The host ended the game."


class ListenError(Exception):
    """The server could not open its port. The text says why, and what to do."""


class Shell:
    def __init__(
        self,
        core: StandaloneCore,
        table: ServerTable,
        *,
        on_log: Callable[[str], None],
        is_recorded: bool = True,
    ) -> None:
        self._core = core
        self._table = table
        self._on_log = on_log
        self._is_recorded = is_recorded
        self._id = secrets.token_hex(8)
        self._transport = SocketIOServer(core, max_message_bytes=MAX_CLIENT_MESSAGE_BYTES)
        self._goodbye: Goodbye | None = None

    def stop(self, reason: str = STOPPED, *, may_return: bool = True) -> None:
        """End `serve` after this tick. Clients that may return wait a while for a restart."""
        self._goodbye = self._goodbye or Goodbye(reason, may_return)

    def stop_on_signals(self) -> None:
        """Stop as cleanly for a service manager or a closing terminal as for Ctrl-C."""
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under `nohup`
                signal.signal(number, lambda *_: self.stop())

    async def serve(
        self,
        on_listening: Callable[[int], None],
        between_ticks: Callable[[], None],
        *,
        spare_ports: int = 0,
    ) -> None:
        """Run until cancelled or stopped. Either way the clients are told."""

        async def get_status(request: web.Request) -> web.Response:
            return web.json_response(status(self._core, self._id))

        self._transport.app.router.add_get("/status", get_status)
        port = await self._listen(spare_ports)
        try:
            on_listening(port)
            await self._tick_until_stopped(between_ticks)
        finally:
            await self._say_goodbye()

    async def _listen(self, spare_ports: int) -> int:
        """Open the port. With spares, go on to the next while one is taken, and then to any."""
        bind, first = self._table.bind, self._table.port
        spares = [*range(first + 1, min(first + spare_ports, MAX_PORT) + 1), 0]
        ports = [first, *spares] if first and spare_ports else [first]
        while True:
            port = ports.pop(0)
            try:
                if ports and bind == "":
                    # Windows and macOS would let us listen everywhere beside a server that has
                    # only loopback, and our own player would then join that one.
                    socket.create_server(("127.0.0.1", port)).close()
                return await self._transport.start(bind or None, port)
            except (OSError, UnicodeError) as error:
                if not ports or getattr(error, "errno", None) not in _PORT_IS_TAKEN:
                    raise ListenError(_explain(error, bind, port)) from None

    async def _tick_until_stopped(self, between_ticks: Callable[[], None]) -> None:
        core = self._core
        clock = TickClock(TICK_HZ, time.perf_counter(), max_catch_up_ticks=BANK_TICKS)
        while self._goodbye is None:
            for _ in clock.due(time.perf_counter()):
                await self._transport.send(core.tick(time.perf_counter()))
            between_ticks()
            self._attend_to_core()
            await _sleep(max(0.0, clock.next_tick_time - time.perf_counter()))

    def _attend_to_core(self) -> None:
        core = self._core
        while core.lobby.log:
            self._on_log(core.lobby.log.popleft())
        if core.wants_to_stop:
            self.stop(HOST_ENDED, may_return=False)

    async def _say_goodbye(self) -> None:
        reason, may_return = self._goodbye or Goodbye(STOPPED, may_return=True)
        await self._transport.send(self._core.farewells(reason, may_return=may_return))
        await self._transport.stop()


_PORT_IS_TAKEN = (errno.EADDRINUSE, errno.EACCES)  # Windows says the latter of a reserved port


async def _sleep(seconds: float) -> None:
    if sys.platform == "win32":
        # There, asyncio's timers step by 15.6 ms, which is nearly a whole tick. Threads' do not.
        await asyncio.to_thread(time.sleep, seconds)
    else:
        await asyncio.sleep(seconds)


def _explain(error: OSError | UnicodeError, bind: str, port: int) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop the other server, or choose another --port."
    if code == errno.EACCES:
        return f"This account may not use port {port}. Choose another --port, above 1023."
    if code in (errno.EADDRNOTAVAIL, None) or isinstance(error, socket.gaierror):
        return f"{bind!r} is not an address of this machine. Check --bind, or leave it out."
    return f"Cannot listen on port {port}: {error}."
