"""Tells the LAN that this server is here, on the interfaces that it is bound to.

Discovery is a convenience, so it has a thread of its own and the game never waits for it. If it
fails, the host is told once of each cause.
"""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable

from game.util.lan import SERVICE, allowed_addresses, interfaces_among
from net.transport.daemon_loop import DaemonLoop

WITHDRAW_S = 0.1  # The first mDNS goodbye leaves at once. Its repeats are not worth waiting for.


@contextlib.asynccontextmanager
async def announcing(
    name: str, server_id: str, bind: str | None, port: int, on_log: Callable[[str], None]
) -> AsyncIterator[None]:
    """Announce for as long as the block lasts. `on_log` is called on the caller's loop."""
    callers_loop = asyncio.get_running_loop()
    must_stop = asyncio.Event()
    told: set[str] = set()

    def on_health(problem: str | None) -> None:
        if problem and problem not in told:
            told.add(problem)
            line = f"This game is not announced on the LAN ({problem}). A typed address works."
            with contextlib.suppress(RuntimeError):  # the caller's loop has closed
                callers_loop.call_soon_threadsafe(on_log, line)

    async def announce() -> None:
        try:
            from net.lan import discovery  # Importing zeroconf is slow, and can fail.

            bound, allowed = await _bound_addresses(bind), allowed_addresses()
            labels = {"name": name, "id": server_id}
            await discovery.announce(
                SERVICE, port, labels, lambda: interfaces_among(bound, allowed), on_health
            )
        except Exception as error:
            on_health(str(error) or type(error).__name__)

    async def announce_until_stopped() -> None:
        task = asyncio.create_task(announce())
        await must_stop.wait()
        task.cancel()
        await asyncio.wait([task])

    thread = DaemonLoop(announce_until_stopped)
    try:
        yield
    finally:
        thread.call(must_stop.set)
        thread.join(WITHDRAW_S)


async def _bound_addresses(bind: str | None) -> list[str] | None:
    """Turn `--bind`, which may be a name, into addresses. `None` is every IPv4 address."""
    if not bind:
        return None
    found = await asyncio.get_running_loop().getaddrinfo(bind, None, type=socket.SOCK_STREAM)
    addresses = [str(address[0]) for *_, address in found]
    return None if "0.0.0.0" in addresses else addresses
