"""Calls a mod's function so that nothing it raises reaches the tick.

The first failure is reported with the mod's file and line, and that function is not called again.
Only Ctrl-C passes through.
"""

from collections.abc import Callable
from typing import Any

from game.server.mods.log import ModLog
from game.util.user_code import calling_line, defining_line, describe, failing_line, place

Function = Callable[..., object]


class Callback:
    """A hook, a timer's function, a target's `on_shot` or a shot type."""

    def __init__(self, role: str, function: Function, file: str, log: ModLog) -> None:
        self.is_on = True
        self._role, self._function, self._file, self._log = role, function, file, log
        # For a failure with no frame of the mod's in it, such as a bad return value.
        self._line = defining_line(function, file) or calling_line(file)

    def __call__(self, *arguments: object, check: Callable[[Any], Any] | None = None) -> Any:
        """Call it, and return `check(answer)`. With no check or no answer, return `None`."""
        if not self.is_on:
            return None
        try:
            answer = self._function(*arguments)
            return check(answer) if check and answer is not None else None
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a mod's `exit()` must not stop the server either
            if self.is_on:  # it may have failed already, in a call within this one
                self._switch_off(error)
            return None

    def _switch_off(self, error: BaseException) -> None:
        where = place(self._file, failing_line(error, self._file) or self._line)
        message = f"{where}: {self._role} failed and is switched off. {describe(error)}"
        self._log.report((where, self._role, type(error)), message)
        self.is_on = False
