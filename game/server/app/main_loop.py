"""Gives the server core what it must not touch itself: a clock, sockets, a page and a disk.

Nothing that the tick calls here waits for a person, a client or a file.
"""

import contextlib
import errno
import secrets
import signal
import socket
import textwrap
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from game.maps.tiled.lint import ART_LEFT_OUT
from game.protocol.chat import MAX_NOTICE_LENGTH
from game.protocol.envelope import MAX_CLIENT_MESSAGE_BYTES
from game.protocol.handshake import Goodbye
from game.rules.records import MatchState
from game.rules.units import TICK_HZ
from game.server.app.addresses import is_cut_off, join_addresses
from game.server.app.announce import announcing
from game.server.app.bootstrap import StandaloneServer
from game.server.app.console import stop_when_window_closes
from game.server.app.downloads import Downloads
from game.server.app.garbage import GarbageCollector
from game.server.app.web import Pages
from game.server.config.options import ServerTable
from game.server.map_loading import load_at_start
from game.server.recording.replay_files import ReplayFiles
from game.server.recording.replay_recorder import ReplayRecorder
from game.server.recording.results_writer import ResultsWriter, usual_results_file
from game.util.background import BackgroundWriter
from net.transport.address import MAX_PORT
from net.transport.daemon_loop import prioritise_network_threads
from net.transport.serving import real_time_ticks
from net.transport.socketio_server import SocketIOServer
from net.transport.udp import UdpServer

STOPPED = "The server was stopped."
HOST_ENDED = "The host ended the game."

_PORT_IS_TAKEN = (errno.EADDRINUSE, errno.EACCES)  # On Windows, a reserved port gives EACCES.


class ListenError(Exception):
    """The server could not open its port. The text says why, and what to do."""


class MainLoop:
    """Runs a server core in real time, on a real port."""

    def __init__(
        self,
        core: StandaloneServer,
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
        self._udp = UdpServer(lambda problem: self.warn(f"{problem} Play goes on over Socket.IO."))
        self._transport = SocketIOServer(
            core,
            max_message_bytes=MAX_CLIENT_MESSAGE_BYTES,
            on_dialled=self._udp.listen if table.udp else lambda address: None,
        )
        self._goodbye: Goodbye | None = None
        self._warnings: deque[str] = deque(maxlen=16)  # not yet shown to the host
        self._replays: ReplayFiles | None = None
        self._replay_recorder: ReplayRecorder | None = None

    def stop(self, reason: str = STOPPED, *, may_return: bool = True) -> None:
        """End `serve` after this tick. Clients that may return wait a while for a restart."""
        self._goodbye = self._goodbye or Goodbye(reason, may_return)

    def warn(self, problem: str) -> None:
        """Put a line in the log, and in the chat of a host who plays."""
        self._on_log(problem)
        self._warnings.append(problem)

    def stop_on_signals(self) -> None:
        """Stop as cleanly for a service manager or a closing terminal as for Ctrl-C."""
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under `nohup`
                signal.signal(number, lambda *_: self.stop())
        stop_when_window_closes(self.stop)

    async def serve(
        self,
        on_listening: Callable[[int], None],
        between_ticks: Callable[[], None],
        *,
        spare_ports: int = 0,
    ) -> None:
        """Run until cancelled or stopped. Either way the clients are told."""
        prioritise_network_threads()
        downloads = self._downloads()
        pages = Pages(self._core, self._id, self._transport.app, downloads)
        port = await self._listen(spare_ports)
        load_at_start(self._core.world.level, [choice.level for choice in self._core.maps])
        with (
            self._saving_results(port) as results,
            self._recording_replays(),
            contextlib.closing(GarbageCollector()) as garbage,
            contextlib.closing(self._udp),
        ):
            pages.open(self._table.bind, port, results)
            async with self._announcing(port):
                try:
                    on_listening(port)
                    self._warn_of_address(port)
                    if downloads:
                        downloads.open(join_addresses(self._table.bind, port)[0], self.warn)
                    await self._tick_until_stopped(between_ticks, results, garbage)
                finally:
                    await self._say_goodbye()

    def _downloads(self) -> Downloads | None:
        def is_in_match() -> bool:
            is_running = self._core.world.match.state is MatchState.RUNNING
            return is_running and bool(self._core.clients.connections)

        folder = self._table.share
        return Downloads(Path(folder), self._transport.keep_open, is_in_match) if folder else None

    def _warn_of_address(self, port: int) -> None:
        if self._table.port not in (0, port):
            self.warn(f"Port {self._table.port} is taken, so this game is on port {port}.")
        if is_cut_off(self._table.bind):
            self.warn("This machine has no address on a network. Check its Wi-Fi or its cable.")

    @contextlib.contextmanager
    def _saving_results(self, port: int) -> Iterator[ResultsWriter]:
        results = ResultsWriter(self._results_files(port))
        try:
            yield results
        finally:
            results.close()
            self._show_messages_of(results)

    def _announcing(self, port: int) -> contextlib.AbstractAsyncContextManager[object]:
        table = self._table
        if not table.announce:
            return contextlib.nullcontext()
        return announcing(table.name, self._id, table.bind or None, port, self.warn)

    @contextlib.contextmanager
    def _recording_replays(self) -> Iterator[None]:
        if self._table.record:
            self._replays = ReplayFiles(Path(self._table.record), self._table.name)
            self._replay_recorder = ReplayRecorder(self._core, self._replays.new_sink)
        try:
            yield
        finally:
            if self._replay_recorder and self._replays:
                self._replay_recorder.stop()
                self._replays.close()
                self._show_messages_of(self._replays)

    def _results_files(self, port: int) -> list[Path]:
        chosen = [Path(self._table.results)] if self._table.results else []
        return [*chosen, usual_results_file(self._table.bind, port)] if self._is_recorded else []

    async def _listen(self, spare_ports: int) -> int:
        """Open the port. If it is taken, try the next `spare_ports`, and then any free port."""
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

    async def _tick_until_stopped(
        self, between_ticks: Callable[[], None], results: ResultsWriter, garbage: GarbageCollector
    ) -> None:
        core = self._core
        async for began in real_time_ticks(TICK_HZ):
            if self._goodbye:
                return
            for datagram in self._udp.receive():
                core.receive_datagram(datagram, began)
            outgoing = core.tick(began)
            self._udp.send(core.take_datagrams(began))
            if self._replay_recorder:  # It must run before a command can change the world.
                self._replay_recorder.after_tick()
            await self._transport.send(outgoing)
            core.tick_cost_ms = (time.perf_counter() - began) * 1000
            between_ticks()
            self._save_and_report(results)
            is_finished = core.world.match.state is MatchState.FINISHED
            garbage.after_tick(is_idle=is_finished or not core.clients.connections)

    def _save_and_report(self, results: ResultsWriter) -> None:
        core = self._core
        while core.finished:
            results.add_match(core.finished.popleft())
        if core.wants_standings_reset:
            core.wants_standings_reset = False
            results.reset_standings()
        self._show_messages_of(results)
        if self._replays:
            self._show_messages_of(self._replays)
        self._warn_the_host()
        while core.clients.log:
            line = core.clients.log.popleft()
            if ART_LEFT_OUT in line:
                self.warn(line)
            else:
                self._on_log(line)
        if core.wants_to_stop:
            self.stop(HOST_ENDED, may_return=False)

    def _show_messages_of(self, writer: BackgroundWriter) -> None:
        while writer.problems:
            self.warn(writer.problems.popleft())
        while writer.notes:
            self._on_log(writer.notes.popleft())

    def _warn_the_host(self) -> None:
        """Send the warnings to the host's chat. They wait until a host has joined."""
        clients = self._core.clients
        for number, client in clients.connections.items():
            while client.token.is_host and self._warnings:
                clients.reply(number, textwrap.fill(self._warnings.popleft(), MAX_NOTICE_LENGTH))

    async def _say_goodbye(self) -> None:
        reason, may_return = self._goodbye or Goodbye(STOPPED, may_return=True)
        await self._transport.send(self._core.goodbyes(reason, may_return=may_return))
        await self._transport.stop()


def _explain(error: OSError | UnicodeError, bind: str, port: int) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop the other server, or choose another --port."
    if code == errno.EACCES:
        return f"This account may not use port {port}. Choose another --port, above 1023."
    if code in (errno.EADDRNOTAVAIL, None) or isinstance(error, socket.gaierror):
        return f"{bind!r} is not an address of this machine. Check --bind, or leave it out."
    return f"Cannot listen on port {port}: {error}."
