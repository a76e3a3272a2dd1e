"""What mods write in the server's log, which holds only so many lines until it is next emptied.

A mod's own lines may fill half of it, and the rest of them are only counted. A report of a
failure is never lost: it waits until there is room.
"""

from collections import deque

from net.text import printable

MAX_LINES_A_SECOND = 50
MAX_LINE_LENGTH = 400

_ROOM_FOR_LINES = 50
_ROOM_FOR_REPORTS = 75  # of the log's 100; the server has things to say too


class ModLog:
    """Limits what all the mods together add to the server's log."""

    def __init__(self, log: deque[str]) -> None:
        self._log = log
        self._reports: deque[str] = deque()
        self._reported: set[object] = set()
        self._written = 0  # in this second
        self._left_out = 0

    def write(self, line: str) -> None:
        if self._written < MAX_LINES_A_SECOND and len(self._log) < _ROOM_FOR_LINES:
            self._written += 1
            self._log.append(_one_line(line))
        else:
            self._left_out += 1

    def report(self, fault: object, line: str) -> None:
        """Report a fault once, however many timers or targets share it."""
        if fault not in self._reported:
            self._reports.append(_one_line(line))
            self._reported.add(fault)
            self.flush_reports()

    def flush_reports(self) -> None:
        while self._reports and len(self._log) < _ROOM_FOR_REPORTS:
            self._log.append(self._reports.popleft())

    def begin_second(self) -> None:
        self._written = 0
        if self._left_out and len(self._log) < _ROOM_FOR_LINES:
            self._log.append(f"Mods logged too much. Lines left out: {self._left_out}.")
            self._left_out = 0


def _one_line(text: str) -> str:
    """Nothing that a mod logs can pose as another line, or steer the terminal."""
    short = text if len(text) <= MAX_LINE_LENGTH else text[: MAX_LINE_LENGTH - 3] + "..."
    return printable(short, " ")
