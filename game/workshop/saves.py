"""Notices that a file has been saved, and checks it without making the caller wait."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from game.util.user_code import MAX_SOURCE_BYTES
from game.workshop.result import Result

POLL_SECONDS = 0.2


class SaveWatcher:
    """It compares the file's contents, as editors save in many ways and file times are coarse."""

    def __init__(self, file: Path, check: Callable[[], Result]) -> None:
        self._file, self._check = file, check
        self._checked = self._seen = self._read()
        self._next_poll = 0.0
        self._thread = threading.Thread()
        self._result: Result | None = None

    def check_now(self) -> Result:
        return self._check()

    def poll(self) -> Result | None:
        """Call this often. It returns each new result once, unless the file has changed again."""
        if self._thread.is_alive() or time.monotonic() < self._next_poll:
            return None
        self._next_poll = time.monotonic() + POLL_SECONDS
        before, self._seen = self._seen, self._read()
        result, self._result = self._result, None
        if self._seen == self._checked:
            return result
        self._checked = None if result else self._checked  # That result was never used.
        if self._seen is not None and self._seen == before:  # The editor has finished writing.
            self._checked = self._seen
            self._thread = threading.Thread(target=self._check_in_background, daemon=True)
            self._thread.start()
        return None

    def _check_in_background(self) -> None:
        self._result = self._check()

    def _read(self) -> bytes | None:
        try:
            with self._file.open("rb") as stream:
                return stream.read(MAX_SOURCE_BYTES + 1)
        except OSError:  # Some editors delete the file, and then write a new one.
            return None
