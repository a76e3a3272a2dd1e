"""The kinds of value that a replay's tables hold. Each is stored as a whole number in a range.

So a file cannot hold NaN, and a whole table is checked at once, before any record is built.
"""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maps.layout import Point
from game.rules.level import Level
from net.text import printable

MAX_TEXTS = 4096  # in a block
MAX_TEXT_LENGTH = 100
MAX_POINTS = 16384  # in a block
_PATH_SPAN = 64  # a path is stored as this times its first point's number, plus its length

Numbers = NDArray[np.int64]


@dataclass
class Pool:
    """What a block's numbers can refer to."""

    level: Level
    texts: list[str] = field(default_factory=lambda: [""])
    points: list[Point] = field(default_factory=lambda: [(0.0, 0.0)])
    _numbers: dict[str, int] = field(default_factory=lambda: {"": 0})

    def number_of(self, text: str) -> int:
        if text not in self._numbers and len(self.texts) < MAX_TEXTS:
            self._numbers[text] = len(self.texts)
            self.texts.append(printable(text[:MAX_TEXT_LENGTH]))
        return self._numbers.get(text, 0)


class Column(NamedTuple):
    """One field's range and precision, and how it is turned into a number and back."""

    low: float
    high: float
    steps: int = 1  # to a unit
    store: Callable[[Any, Pool], float] | None = None  # for what is not a number already
    load: Callable[[int, Pool], Any] | None = None
    fits: Callable[[Numbers, Pool], Any] | None = None  # for a range that depends on the file


def angle(steps: int) -> Column:
    return Column(
        0,
        steps - 1,
        store=lambda radians, _: round(radians / math.tau * steps) % steps,
        load=lambda step, _: step * math.tau / steps,
    )


def choice(kind: type[IntEnum], names: str) -> Column:
    """Numbered by its place among `names`, whatever the rules call it by now. `-` is `None`."""
    members = [None if name == "-" else kind[name] for name in names.split()]
    numbers = {member: number for number, member in enumerate(members)}
    return Column(
        0,
        len(members) - 1,
        store=lambda member, _: numbers.get(member, 0),
        load=lambda number, _: members[number],
    )


def flags(kind: type[IntFlag], names: str) -> Column:
    """A bit for each of `names`, the first lowest."""
    members = [kind[name] for name in names.split()]

    @functools.cache
    def to_bits(held: IntFlag) -> int:
        return sum(1 << bit for bit, member in enumerate(members) if member in held)

    @functools.cache
    def from_bits(bits: int) -> IntFlag:
        return kind(sum(member for bit, member in enumerate(members) if bits >> bit & 1))

    high = 2 ** len(members) - 1
    return Column(0, high, store=lambda held, _: to_bits(held), load=lambda n, _: from_bits(n))


def path(fewest: int, most: int, shape: Callable[[list[Point]], Any] = tuple) -> Column:
    """A few points, kept in the pool. A full pool gives its first point instead."""

    def store(points: Sequence[Point], pool: Pool) -> int:
        first, points = len(pool.points), points[:most]
        if not points or first + len(points) > MAX_POINTS:
            return fewest
        pool.points += points
        return first * _PATH_SPAN + len(points)

    def load(number: int, pool: Pool) -> Any:
        first, length = divmod(number, _PATH_SPAN)
        return shape(pool.points[first : first + length])

    def fits(numbers: Numbers, pool: Pool) -> Any:
        first, length = np.divmod(numbers, _PATH_SPAN)
        return (fewest <= length) & (length <= most) & (first + length <= len(pool.points))

    return Column(0, MAX_POINTS * _PATH_SPAN, store=store, load=load, fits=fits)


def point(*, is_optional: bool) -> Column:
    column = path(0 if is_optional else 1, 1, lambda points: points[0] if points else None)
    store = column.store
    assert store is not None
    return column._replace(store=lambda place, pool: store([place] if place else [], pool))


TRUTH = Column(0, 1, load=lambda number, _: bool(number))
TEXT = Column(
    0,
    MAX_TEXTS - 1,
    store=lambda text, pool: pool.number_of(text),
    load=lambda number, pool: pool.texts[number],
    fits=lambda numbers, pool: numbers < len(pool.texts),
)
