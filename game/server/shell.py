"""Gives the server core what it must not touch itself: a clock, sockets and a terminal."""

import asyncio
import errno
import socket
import sys
import time
from collections.abc import Callable

from aiohttp import web

from game.protocol.envelope import MAX_CLIENT_MESSAGE_BYTES
from game.rules.units import TICK_HZ
from game.server.core import ServerCore
from game.server.status import status
from net.clock import TickClock
from net.inputs import BANK_TICKS
from net.transport.socketio_server import SocketIOServer


class ListenError(Exception):
    """The server could not open its port. The text says why, and what to do."""


async def serve(
    core: ServerCore,
    bind: str | None,
    port: int,
    *,
    on_listening: Callable[[int], None],
    on_log: Callable[[str], None],
    should_stop: Callable[[], bool] = lambda: False,
) -> None:
    """Run a server until it is cancelled or told to stop. Either way its clients are told."""

    async def get_status(request: web.Request) -> web.Response:
        return web.json_response(status(core))

    transport = SocketIOServer(core, max_message_bytes=MAX_CLIENT_MESSAGE_BYTES)
    transport.app.router.add_get("/status", get_status)
    try:
        port = await transport.start(bind, port)
    except (OSError, UnicodeError) as error:
        raise ListenError(_explain(error, bind, port)) from None
    try:
        on_listening(port)
        clock = TickClock(TICK_HZ, time.perf_counter(), max_catch_up_ticks=BANK_TICKS)
        while not should_stop():
            for _ in clock.due(time.perf_counter()):
                await transport.send(core.tick(time.perf_counter()))
            while core.lobby.log:
                on_log(core.lobby.log.popleft())
            await _sleep(max(0.0, clock.next_tick_time - time.perf_counter()))
    finally:
        await transport.send(core.farewells("The server was stopped."))
        await transport.stop()


async def _sleep(seconds: float) -> None:
    if sys.platform == "win32":
        # There, asyncio's timers step by 15.6 ms, which is nearly a whole tick. Threads' do not.
        await asyncio.to_thread(time.sleep, seconds)
    else:
        await asyncio.sleep(seconds)


def _explain(error: OSError | UnicodeError, bind: str | None, port: int) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop the other server, or choose another --port."
    if code == errno.EACCES:
        return f"This account may not use port {port}. Choose another --port, above 1023."
    if code in (errno.EADDRNOTAVAIL, None) or isinstance(error, socket.gaierror):
        return f"{bind!r} is not an address of this machine. Check --bind, or leave it out."
    return f"Cannot listen on port {port}: {error}."
