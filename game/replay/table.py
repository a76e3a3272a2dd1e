"""Rows of records, and how they are laid out so that they compress.

Each column is stored as the change from the row above, and split into planes: all of the lowest
bytes, then all of the next. Planes of zeros are left out. A player who runs straight, or whose
health stays put, thus makes a run of equal bytes.
"""

import operator
import struct
from array import array
from collections.abc import Iterator
from typing import Any

import numpy as np

from game.replay import ReplayError
from game.replay.columns import TRUTH, Column, Numbers, Pool

MAX_BLOCK_TICKS = 60
COUNTER = Column(0, 2**48)
WHEN, KEY, IS_THERE = range(3)  # the columns that every row starts with

_ROWS = struct.Struct("<H")


class Source:
    """Bytes that are read once, from the front."""

    def __init__(self, data: bytes) -> None:
        self._rest = memoryview(data)

    def take(self, count: int) -> memoryview:
        if count > len(self._rest):
            raise ReplayError("a block is too short")
        taken, self._rest = self._rest[:count], self._rest[count:]
        return taken

    def or_no_rows(self) -> "Source":
        """A block from an older version ends early. The tables that it lacks are empty."""
        return self if self._rest else Source(_ROWS.pack(0))


class Table:
    """How one kind of record is stored.

    `columns` are named for the fields of `record`. `key_field` names a field that is stored as the
    row's key.
    """

    def __init__(
        self,
        record: Any,
        /,
        at_once: int,
        max_rows: int,
        key: Column = COUNTER,
        key_field: str = "",
        **columns: Column,
    ) -> None:
        self.at_once, self.max_rows = at_once, max_rows  # on a tick, and in a block
        self.names = ("when", "key", "is_there", *columns)
        self.columns = (Column(0, MAX_BLOCK_TICKS - 1), key, TRUTH, *columns.values())
        self._record, self._key_field = record, key_field
        # One name is repeated, because with a single name `attrgetter` would not return a tuple.
        self._fields = operator.attrgetter(*columns, next(iter(columns)))
        self._stores = [(at, each.store) for at, each in enumerate(self.columns) if each.store]
        self._steps, lows, highs = np.array([(c.steps, c.low, c.high) for c in self.columns]).T
        self._lows, self._highs = lows * self._steps, highs * self._steps

    def add(
        self, rows: "array[float]", pool: Pool, when: int, key: int, is_there: bool, record: Any
    ) -> None:
        """This runs within the server's tick, so all that can wait is left to `pack`."""
        row = [when, key, is_there, *self._fields(record)[:-1]]
        for at, store in self._stores:
            row[at] = store(row[at], pool)
        rows.fromlist(row)

    def count(self, rows: "array[float]") -> int:
        return len(rows) // len(self.columns)

    def round(self, rows: "array[float]") -> Numbers:
        """Whatever lies outside its range is moved to the edge, and extra rows are dropped."""
        values = np.array(rows).reshape(-1, len(self.columns))[: self.max_rows] * self._steps
        numbers: Numbers = np.nan_to_num(values).round().clip(self._lows, self._highs).astype("<i8")
        return numbers

    def pack(self, numbers: Numbers) -> bytes:
        if not len(numbers):
            return _ROWS.pack(0)
        changes = np.diff(numbers, axis=0, prepend=0).T
        # Zigzag encoding turns 0, -1, 1, -2... into 0, 1, 2, 3..., so small changes have few bytes.
        unsigned = np.ascontiguousarray((changes << 1) ^ (changes >> 63), "<i8")
        planes = unsigned.view(np.uint8).reshape(*changes.shape, 8).transpose(0, 2, 1)
        is_used = planes.any(axis=2)
        masks = np.packbits(is_used, bitorder="little")
        return _ROWS.pack(len(numbers)) + masks.tobytes() + bytes(planes[is_used].tobytes())

    def unpack(self, source: Source, pool: Pool) -> Numbers:
        """Raises `ReplayError` unless every number is in its range."""
        (count,), width = _ROWS.unpack(source.take(_ROWS.size)), len(self.columns)
        if count > self.max_rows:
            raise ReplayError(f"a table has more than {self.max_rows} rows")
        if not count:
            return np.zeros((0, width), np.int64)
        masks = np.frombuffer(source.take(width), np.uint8)
        is_used = np.unpackbits(masks, bitorder="little").reshape(width, 8).astype(bool)
        used = np.frombuffer(source.take(int(is_used.sum()) * count), np.uint8)
        cells = np.zeros((width, count, 8), np.uint8)
        cells.transpose(0, 2, 1)[is_used] = used.reshape(-1, count)
        unsigned = cells.view("<i8")[:, :, 0]
        numbers: Numbers = ((unsigned >> 1) ^ -(unsigned & 1)).cumsum(axis=1).T
        is_in_range = (numbers.min(axis=0) >= self._lows) & (numbers.max(axis=0) <= self._highs)
        for at, column in enumerate(self.columns):
            if not is_in_range[at] or (column.fits and not column.fits(numbers[:, at], pool).all()):
                raise ReplayError(f"a {self._record.__name__}'s {self.names[at]} is out of range")
        return numbers

    def records(self, numbers: Numbers, pool: Pool) -> Iterator[tuple[int, int, Any]]:
        """Yield each row's time, its key, and its record or `None`."""
        columns = [
            [column.load(number, pool) for number in values.tolist()]
            if column.load
            else (values / column.steps if column.steps > 1 else values).tolist()
            for column, values in zip(self.columns, numbers.T, strict=True)
        ]
        names = self.names[IS_THERE + 1 :]
        for when, key, is_there, *values in zip(*columns, strict=True):
            fields = dict(zip(names, values, strict=True))
            if self._key_field:
                fields[self._key_field] = key
            yield when, key, self._record(**fields) if is_there else None
