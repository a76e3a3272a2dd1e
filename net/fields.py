"""The kinds of value that a message can hold, each with its range and its precision.

A field writes the change from an old value to a new one. Only whole numbers cross the wire, so
there is no way to spell NaN, and reading refuses whatever lies outside the range.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from net.wire import Reader, WireError, Writer

Value = TypeVar("Value")


class Field(Protocol[Value]):
    @property
    def blank(self) -> Value:
        """The old value to use when there is none."""

    def write(self, out: Writer, old: Value, new: Value) -> None: ...

    def read(self, source: Reader, old: Value) -> Value: ...


def _outside(value: float, low: float, high: float) -> WireError:
    return WireError(f"{value} is outside {low} to {high}")


@dataclass(frozen=True)
class Whole:
    """A whole number, or with `kind` a bool or a member of an integer enum."""

    low: int
    high: int
    kind: Callable[[int], int] = int
    start: int = 0

    @property
    def blank(self) -> int:
        return self.kind(self.start)

    def write(self, out: Writer, old: int, new: int) -> None:
        out.signed(new - old)

    def read(self, source: Reader, old: int) -> int:
        value = old + source.signed()
        if not self.low <= value <= self.high:
            raise _outside(value, self.low, self.high)
        return self.kind(value)


@dataclass(frozen=True)
class Fixed:
    """A number in steps of `1 / steps`."""

    low: float
    high: float
    steps: int
    blank: float = 0.0

    def write(self, out: Writer, old: float, new: float) -> None:
        out.signed(round(new * self.steps) - round(old * self.steps))

    def read(self, source: Reader, old: float) -> float:
        value = (round(old * self.steps) + source.signed()) / self.steps
        if not self.low <= value <= self.high:
            raise _outside(value, self.low, self.high)
        return value


@dataclass(frozen=True)
class Angle:
    """Radians, in `steps` to a full turn. A change goes the short way round."""

    steps: int
    blank: float = 0.0

    def rounded(self, radians: float) -> float:
        """Return what the other side will read."""
        return self._radians(self._step(radians))

    def write(self, out: Writer, old: float, new: float) -> None:
        half = self.steps // 2
        out.signed((self._step(new) - self._step(old) + half) % self.steps - half)

    def read(self, source: Reader, old: float) -> float:
        change, half = source.signed(), self.steps // 2
        if not -half <= change <= half:
            raise _outside(change, -half, half)
        return self._radians(self._step(old) + change)

    def _step(self, radians: float) -> int:
        return round(radians / math.tau * self.steps)

    def _radians(self, step: int) -> float:
        return step % self.steps * math.tau / self.steps


@dataclass(frozen=True)
class Text:
    """Printable text, sent whole as UTF-8."""

    max_length: int
    blank: str = ""

    def write(self, out: Writer, old: str, new: str) -> None:
        out.blob(new.encode())

    def read(self, source: Reader, old: str) -> str:
        try:
            text = source.blob().decode()
        except UnicodeDecodeError:
            raise WireError("the text is not UTF-8") from None
        if len(text) > self.max_length:
            raise WireError(f"the text is longer than {self.max_length} characters")
        # Whether a rare character counts as printable depends on the Python version, so one
        # that this side does not know is replaced instead of refused.
        return "".join(char if char.isprintable() else "?" for char in text)
