"""Runs a server for the menu's Host, and for Play against bots, in a process of its own.

It has its own process because a window can block its thread: on Windows, dragging one does. The
two talk over the child's standard streams, and child_process.py is the other end. The child stops
when its input closes, which also happens if this process is killed. It stays only when asked to.
"""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple, Self

from net.transport.address import Address

KEEP = "keep"
ANSWER_MARK = "answer: "  # sets the child's one answer apart from whatever a library may print

_STOP_SECONDS = 0.45


class HostOptions(NamedTuple):
    name: str = "Hindsight"
    map: str | None = None  # a shipped name or a file's path; `None` is the shipped rotation
    bots: int = 0
    bot_skill: str = "normal"
    match_seconds: float | None = None  # `None` is the usual length
    password: str = ""
    hold: bool = False
    is_private: bool = False  # loopback only, on any free port, unannounced, with no results
    bind: str | None = None  # `None` is every address
    port: int | None = None  # the first to try; `None` is the usual one
    record: bool = False  # save a replay of each match in `replays_folder()`
    # Each of these is the key of that name in a config.
    mode: str = ""
    playlist: tuple[str, ...] = ()
    mods: tuple[str, ...] = ()
    score_limit: int | None = None
    friendly_fire: bool = False
    require_ready: bool = False
    vote: bool = True
    share: str = ""


class HostingError(Exception):
    """The server did not start, or it crashed. The text says why."""


class HostedServer:
    """Starts the server and returns at once. Leaving a `with` block stops it, unless it is kept."""

    def __init__(self, options: HostOptions) -> None:
        self.host_key = secrets.token_urlsafe(24)
        self.join_addresses: list[str] = []  # addresses to tell others, once `poll` has an address
        self._address: Address | None = None
        self._failure: str | None = None
        self._is_released = False  # stopped or kept
        self._child: subprocess.Popen[bytes] | None = None
        try:
            self._child = _spawn()
        except OSError as error:
            self._failure = f"The server's process could not be started: {error}"
            return
        self._tell(json.dumps({"options": options._asdict(), "host_key": self.host_key}))
        threading.Thread(target=self._listen, args=[self._child], daemon=True).start()

    def poll(self) -> Address | None:
        """Return the address to join, or `None` while it starts. Raises `HostingError`."""
        if self._failure is not None:
            raise HostingError(self._failure)
        return self._address

    def stop(self) -> None:
        """End the game for everyone. This does nothing once the server is stopped or kept."""
        if self._child is None or self._is_released:
            return
        self._release()
        try:
            # A server that is still starting has no clients to say goodbye to.
            self._child.wait(_STOP_SECONDS if self._address else 0)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

    def keep_running(self) -> None:
        """Let the server outlive this process, until `stop` is typed or it has long been empty."""
        if self._child is not None and not self._is_released:
            self._tell(KEEP)
            self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _tell(self, line: str) -> None:
        assert self._child and self._child.stdin
        with contextlib.suppress(OSError):  # it has ended, and `_listen` learns why
            self._child.stdin.write(f"{line}\n".encode())

    def _release(self) -> None:
        """Close the child's input. It then stops, unless it was told to keep running."""
        assert self._child and self._child.stdin
        self._is_released = True
        with contextlib.suppress(OSError):
            self._child.stdin.close()

    def _listen(self, child: subprocess.Popen[bytes]) -> None:
        """Read the child's output to its end, so that it can never fill the pipe."""
        assert child.stdout
        last_line = ""
        with child.stdout:
            for raw in child.stdout:
                line = raw.decode(errors="replace").strip()
                if line.startswith(ANSWER_MARK):
                    self._take_answer(line.removeprefix(ANSWER_MARK))
                elif line:
                    last_line = line
        code = child.wait()
        if self._failure is None and not self._is_released and (code or not self._address):
            self._failure = f"The server ended unexpectedly (exit code {code}). {last_line}".strip()

    def _take_answer(self, text: str) -> None:
        answer = json.loads(text)
        if "error" in answer:
            self._failure = answer["error"]
        else:
            self.join_addresses = answer["join_addresses"]
            self._address = Address(*answer["address"])


def _spawn() -> subprocess.Popen[bytes]:
    # A session of its own, or on Windows a hidden console, shields the child from this terminal's
    # Ctrl-C and from its closing.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    # The child imports this very copy of the game, and with -P nothing from the current folder.
    paths = [str(Path(__file__).parents[3]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "game.server.app.child_process"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        creationflags=flags,
    )
