"""The server's terminal, which may be absent, closed, paused or in the background.

The tick never waits for it. One thread reads and another writes, each by plain blocking calls,
as those are all that a Windows console offers. Both use the raw stream under Python's buffer: a
thread that was left holding the buffer's lock would hang the program's exit.
"""

import contextlib
import ctypes
import errno
import io
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TextIO

MAX_LINE_BYTES = 16384  # the rest of a longer line is dropped
MAX_WAITING_LINES = 16
MAX_WAITING_WRITES = 2000  # beyond these, output is dropped

_RETRY_SECONDS = 0.2
_FLUSH_SECONDS = 0.2
_CTRL_CLOSE_EVENT = 2  # Windows' name. Ctrl-C and Ctrl-Break are below it, and logging off above.
_CLOSING_SECONDS = 5  # Windows waits no longer than this.
_console_handlers: list[object] = []  # Windows keeps only their addresses, so they must stay alive.


class Keyboard:
    """Collects the lines typed on a stream, until it ends."""

    def __init__(self, stream: TextIO | None) -> None:
        self._lines: queue.Queue[str] = queue.Queue(MAX_WAITING_LINES)
        self._thread = threading.Thread(target=self._read, args=[stream], daemon=True)
        self._thread.start()

    @property
    def is_open(self) -> bool:
        return self._thread.is_alive()

    def take_lines(self) -> list[str]:
        return [self._lines.get() for _ in range(self._lines.qsize())]

    def wait_for_line(self) -> str | None:
        """Return the next line, or `None` if the stream ends first."""
        while self.is_open or not self._lines.empty():
            with contextlib.suppress(queue.Empty):
                return self._lines.get(timeout=_RETRY_SECONDS)
        return None

    def _read(self, stream: TextIO | None) -> None:
        if stream is None:
            return
        unfinished = b""
        while chunk := _read_some(_raw(stream)):
            *lines, unfinished = (
                line[:MAX_LINE_BYTES] for line in (unfinished + chunk).split(b"\n")
            )
            for line in lines:
                self._lines.put(_decode(line, stream))
        if unfinished:
            self._lines.put(_decode(unfinished, stream))


class Spool(io.TextIOBase):
    """Stands in for standard output, and never blocks or raises."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._thread = threading.Thread(target=self._write_all, daemon=True)
        self._thread.start()

    def write(self, text: str) -> int:
        if self._waiting.qsize() >= MAX_WAITING_WRITES:
            self._dropped += text.count("\n")
            return len(text)
        if self._dropped:
            self._waiting.put(f"\n({self._dropped} lines were dropped, as nothing was reading.)\n")
            self._dropped = 0
        self._waiting.put(text)
        return len(text)

    def finish(self) -> None:
        """Give what is still waiting a moment to be written."""
        self._waiting.put(None)
        self._thread.join(_FLUSH_SECONDS)

    def _write_all(self) -> None:
        while (text := self._waiting.get()) is not None:
            if self._stream is not None:
                with contextlib.suppress(OSError, ValueError):
                    _write(self._stream, text)


@contextlib.contextmanager
def never_blocking_output() -> Iterator[None]:
    """Spool all that is printed meanwhile, by a mod or a library too."""
    spools: list[Any] = [Spool(sys.stdout), Spool(sys.stderr)]
    try:
        with contextlib.redirect_stdout(spools[0]), contextlib.redirect_stderr(spools[1]):
            yield
    finally:
        for spool in spools:
            spool.finish()


def allow_running_in_background() -> None:
    """A background job that touches its terminal is suspended, unless it ignores these two."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)


def stop_when_window_closes(stop: Callable[[], None]) -> None:
    """Windows ends the process as soon as this handler returns, so it waits for a clean exit."""
    if sys.platform == "win32":

        def handle(event: int) -> bool:
            if event >= _CTRL_CLOSE_EVENT:
                stop()
                time.sleep(_CLOSING_SECONDS)
            return False

        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)


def _raw(stream: TextIO) -> Any:
    return getattr(stream.buffer, "raw", stream.buffer)  # With `python -u`, it is raw already.


def _decode(line: bytes, stream: TextIO) -> str:
    return line.decode(stream.encoding, "replace").strip("\ufeff\r")


def _read_some(raw: Any) -> bytes:
    """Wait for some bytes. An empty result means that the stream has ended."""
    while True:
        try:
            if (chunk := raw.read(4096)) is not None:
                return bytes(chunk)
        except OSError as error:
            if error.errno != errno.EIO:  # A background job gets EIO until `fg`.
                return b""
        except ValueError:
            return b""
        time.sleep(_RETRY_SECONDS)


def _write(stream: TextIO, text: str) -> None:
    if sys.platform == "win32":
        text = text.replace("\n", "\r\n")
    data = text.encode(stream.encoding, "backslashreplace")
    while data:
        if written := _raw(stream).write(data):
            data = data[written:]
        else:
            time.sleep(_RETRY_SECONDS)
