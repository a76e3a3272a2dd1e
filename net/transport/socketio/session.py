"""A client's conversation with a Socket.IO server, from `/status` to goodbye.

Everything here runs on the network thread's event loop, which the session has to itself.
Whatever goes wrong ends as one `PipeError`, and never as a traceback or a reconnection.
"""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from typing import Any

import aiohttp
import socketio
from engineio.base_client import connected_clients

from net.lan.resolver import Resolver
from net.lan.status_page import fetch_status, plain_http
from net.transport import failures
from net.transport.address import Address
from net.transport.failures import PipeError, Step
from net.transport.resets import ignore_late_resets
from net.transport.socketio.framing import (
    FRAMING_BYTES,
    MESSAGE_EVENT,
    library_log,
    message_bytes,
)

# How many seconds the socket stays open for the server to answer a goodbye. If it closed sooner, a
# server in a long tick would fail to write to it, and would drop it with the goodbye still unread.
GOODBYE_S = 1.0

StatusCheck = Callable[[object], str | None]


class Session:
    """One connection. `deliver` is given each message, and may raise `PipeError` to end it."""

    def __init__(
        self, address: Address, max_message_bytes: int, deliver: Callable[[bytes], None]
    ) -> None:
        self._address = address
        self._max_message_bytes = max_message_bytes
        self._deliver = deliver
        self._answered = asyncio.Event()
        self._ended = asyncio.Event()
        self.was_refused = False
        self.server_address: tuple[Any, ...] | None = None  # as its socket has it, once connected
        self._is_admitted = False
        self._failure: str | None = None
        self._response: aiohttp.ClientResponse | None = None
        self._step = Step.MACHINE  # how far joining has got, if the name needs no lookup
        self._resolver = Resolver()
        self._http = plain_http(
            self._on_port_opened,
            connector=aiohttp.TCPConnector(resolver=self._resolver),
            middlewares=[self._watch_request],
        )
        self._sio = socketio.AsyncClient(
            serializer="msgpack",
            reconnection=False,
            handle_sigint=False,
            http_session=self._http,
            websocket_extra_options={"max_msg_size": max_message_bytes + FRAMING_BYTES},
            logger=library_log,
            engineio_logger=library_log,
        )
        # The library starts a task for each packet. Plain functions keep them in order.
        self._sio.on("connect", self._on_connect)
        self._sio.on("connect_error", self._on_connect_error)
        self._sio.on("disconnect", self._on_disconnect)
        self._sio.on(MESSAGE_EVENT, self._on_message)
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._on_library_error)
        ignore_late_resets(loop)

    async def join(
        self, hello: Mapping[str, object], check_status: StatusCheck | None, timeout_s: float
    ) -> None:
        """Connect and be admitted, or raise `PipeError`."""
        try:
            async with asyncio.timeout(timeout_s):
                if check_status:
                    await self._check_status(check_status)
                await self._sio.connect(
                    f"http://{self._address}", auth=hello, transports=["websocket"], wait=False
                )
                self._step = Step.ADMISSION
                # The "disconnect" event says nothing of a socket that ends before we are admitted.
                self._sio.eio.read_loop_task.add_done_callback(lambda _: self._end(None))
                await self._answered.wait()
        except PipeError:
            raise
        except TimeoutError:
            step = Step.LOOKUP if self._resolver.is_unanswered else self._step
            raise PipeError(failures.no_answer(self._address, step, timeout_s)) from None
        except Exception as error:
            raise PipeError(failures.could_not_connect(self._address, self._step, error)) from error
        if not self._is_admitted:
            raise PipeError(self._failure or failures.lost_before_admission(self._address))

    @property
    def unsent_count(self) -> int:
        """How many messages the library is holding because the socket will take no more."""
        return int(self._sio.eio.queue.qsize())

    async def send(self, message: bytes) -> None:
        """Queue one message, or discard it if the connection has just ended."""
        with contextlib.suppress(socketio.exceptions.BadNamespaceError):
            await self._sio.emit(MESSAGE_EVENT, message)

    async def wait_for_end(self) -> str:
        """Wait until the connection is over, and say why it is."""
        await self._ended.wait()
        return self._failure or failures.lost(self._address)

    async def close(self) -> None:
        """Give what is queued a moment to leave, say goodbye, and close the socket regardless."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_S):
                if self._is_admitted and not self._ended.is_set():
                    await self._sio.eio.queue.join()
                    await self._sio.disconnect()
        if self._response is not None:
            # A polite close would wait until the server had read everything.
            if (connection := self._response.connection) and connection.transport:
                connection.transport.abort()
            self._response.close()
        await self._http.close()
        # The library keeps every client in a global list until it has seen a full goodbye.
        with contextlib.suppress(ValueError):
            connected_clients.remove(self._sio.eio)

    async def _check_status(self, check_status: StatusCheck) -> None:
        status = await fetch_status(self._http, self._address)
        if objection := check_status(status.data):
            self.was_refused = True  # Connecting again would get the same answer.
            raise PipeError(failures.printable(objection))
        self._step = Step.WEBSOCKET

    def _on_port_opened(self) -> None:
        if self._step is Step.MACHINE:
            self._step = Step.SERVER

    async def _watch_request(
        self, request: aiohttp.ClientRequest, fetch: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """Keep hold of the socket, and follow no redirect away from the player's address."""
        response = self._response = await fetch(request)
        if 300 <= response.status < 400:
            raise PipeError(failures.wrong_kind(self._address))
        return response

    def _on_connect(self) -> None:
        self.server_address = self._sio.eio.ws.get_extra_info("peername")
        self._is_admitted = True
        self._answered.set()

    def _on_connect_error(self, details: object = None, *_: object) -> None:
        # The library also reports a socket that would not open this way, but as bare text.
        self.was_refused = isinstance(details, dict)
        self._end(failures.refused(self._address, details))

    def _on_disconnect(self, reason: object = None) -> None:
        was_asked = reason == self._sio.reason.SERVER_DISCONNECT
        self._end(failures.lost(self._address, "the server closed it") if was_asked else None)

    def _on_message(self, *arguments: object) -> None:
        if self._failure is not None:
            return  # Nothing may follow a message that was left out.
        message = message_bytes(arguments[0]) if len(arguments) == 1 else None
        if message is None or len(message) > self._max_message_bytes:
            self._end(failures.lost(self._address, "the server sent an unreadable message"))
            return
        try:
            self._deliver(message)
        except PipeError as error:
            self._end(str(error))

    def _on_library_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """A packet that the library cannot decode surfaces only here, as a task that crashed."""
        library_log.debug("%s", context["message"], exc_info=context.get("exception"))
        if self._is_admitted:
            self._end(failures.lost(self._address, "the server sent an unreadable message"))
        else:
            self._end(failures.wrong_kind(self._address))

    def _end(self, failure: str | None) -> None:
        self._failure = self._failure or failure
        self._answered.set()
        self._ended.set()
