"""Calls a mod's function so that nothing it raises reaches the tick.

The first failure is reported with the mod's file and line, and that function is not called again.
Only Ctrl-C passes through.
"""

import inspect
import traceback
from collections.abc import Callable, Iterable, Sequence
from types import FrameType
from typing import Any

from game.server.mods.checks import refusal
from game.server.mods.journal import Journal

Function = Callable[..., object]


class Callback:
    """A hook, a timer's function, a target's `on_shot` or a shot type."""

    def __init__(self, role: str, function: Function, file: str, journal: Journal) -> None:
        self.is_on = True
        self._role, self._function, self._file, self._journal = role, function, file, journal
        # For a failure with no frame of the mod's in it, such as a bad return value.
        self._line = defining_line(function, file) or _calling_line(file)

    def __call__(self, *arguments: object, check: Callable[[Any], Any] | None = None) -> Any:
        """Return the function's answer, as `check` leaves it. `None` if it gave none, or failed."""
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
        news = f"{where}: {self._role} failed and is switched off. {describe(error)}"
        self._journal.report((where, self._role, type(error)), news)
        self.is_on = False


def place(file: str, line: int | None) -> str:
    return f"{file}, line {line}" if line else file


def describe(error: BaseException) -> str:
    return " ".join("".join(traceback.format_exception_only(error)).split())


def failing_line(error: BaseException, file: str) -> int | None:
    """The last line of the mod's own that ran, even if the error came from a call that it made."""
    return _first_in(file, reversed(list(traceback.walk_tb(error.__traceback__))))


def defining_line(function: object, file: str) -> int | None:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code and code.co_filename == file else None


def _calling_line(file: str) -> int | None:
    return _first_in(file, traceback.walk_stack(inspect.currentframe()))


def _first_in(file: str, frames: Iterable[tuple[FrameType, int]]) -> int | None:
    return next((line for frame, line in frames if frame.f_code.co_filename == file), None)


def check_function(name: str, function: Any, parameters: Sequence[str]) -> None:
    """Raise `ValueError` now for a function that could not be called so later."""
    if not callable(function):
        raise refusal(name, "a function", function)
    never_run = inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction
    if any(is_such(function) for is_such in never_run):
        raise ValueError(f"{name} must be a plain function, with no `async` or `yield`")
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions do not say what they take
        return
    if not _fits(signature, parameters):
        wanted, found = ", ".join(parameters), ", ".join(signature.parameters)
        raise ValueError(f"{name} must take ({wanted}), not ({found})")


def _fits(signature: inspect.Signature, parameters: Sequence[str]) -> bool:
    try:
        signature.bind(*parameters)
    except TypeError:
        return False
    # Any names will do, but the usual ones in another order are surely a mistake.
    pairs = zip(signature.parameters, parameters, strict=False)
    return all(found == wanted or found not in parameters for found, wanted in pairs)
