"""Delta encoding: send what changed, and by how much.

A record goes out as a mask with one bit a field, and then the change in each field whose bit is
set. A table of records goes out as only the rows that changed. Someone standing still costs
nothing, and someone running costs about five bytes.

The old value is whatever was last sent. That is safe on a reliable, ordered pipe. Over UDP it
would have to be the last value that the reader acknowledged.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from net.fields import Field
from net.wire import Reader, WireError, Writer

Record = TypeVar("Record", bound=tuple[Any, ...])


class Schema(Generic[Record]):
    """How a `NamedTuple` crosses the wire. A schema is itself a `Field`, so records can nest."""

    def __init__(self, record: type[Record], /, **fields: Field) -> None:
        self.record: Any = record
        if tuple(fields) != self.record._fields:
            raise TypeError(f"the schema must list {self.record._fields}, in that order")
        self.fields = fields
        self._in_order = tuple(fields.values())
        self.blank: Record = self.record._make(field.blank for field in self._in_order)

    def write(self, out: Writer, old: Record, new: Record) -> None:
        changed = [index for index, value in enumerate(new) if value != old[index]]
        out.unsigned(sum(1 << index for index in changed))
        for index in changed:
            self._in_order[index].write(out, old[index], new[index])

    def read(self, source: Reader, old: Record) -> Record:
        mask = source.unsigned()
        if mask >> len(self.fields):
            raise WireError(f"{self.record.__name__} has only {len(self.fields)} fields")
        values = list(old)
        for index, (name, field) in enumerate(self.fields.items()):
            if mask >> index & 1:
                try:
                    values[index] = field.read(source, values[index])
                except WireError as error:
                    raise WireError(f"{name}: {error}") from None
        new: Record = self.record._make(values)
        return new


class Table(Generic[Record]):
    """A field that holds records by their id. Each changed row is `id * 2 + removed`, a record."""

    def __init__(self, row: Schema[Record], max_rows: int) -> None:
        self.row = row
        self.max_rows = max_rows
        self.blank: Mapping[int, Record] = {}

    def write(self, out: Writer, old: Mapping[int, Record], new: Mapping[int, Record]) -> None:
        removed = sorted(old.keys() - new.keys())
        changed = [key for key, record in new.items() if old.get(key) != record]
        out.unsigned(len(removed) + len(changed))
        for key in removed:
            out.unsigned(key * 2 + 1)
        for key in changed:
            out.unsigned(key * 2)
            self.row.write(out, old.get(key, self.row.blank), new[key])

    def read(self, source: Reader, old: Mapping[int, Record]) -> Mapping[int, Record]:
        new = dict(old)
        for _ in range(_read_count(source, 2 * self.max_rows)):
            key, is_removed = divmod(source.unsigned(), 2)
            if is_removed:
                new.pop(key, None)
            else:
                new[key] = self.row.read(source, new.get(key, self.row.blank))
        if len(new) > self.max_rows:
            raise WireError(f"more than {self.max_rows} rows")
        return new


class Series(Generic[Record]):
    """A field that holds a few records, sent whole: each as a change from the one before it."""

    def __init__(self, item: Schema[Record], max_items: int) -> None:
        self.item = item
        self.max_items = max_items
        self.blank: tuple[Record, ...] = ()

    def write(self, out: Writer, old: object, new: Iterable[Record]) -> None:
        records = tuple(new)
        out.unsigned(len(records))
        for before, record in zip((self.item.blank, *records), records, strict=False):
            self.item.write(out, before, record)

    def read(self, source: Reader, old: object) -> tuple[Record, ...]:
        records = [self.item.blank]
        for _ in range(_read_count(source, self.max_items)):
            records.append(self.item.read(source, records[-1]))
        return tuple(records[1:])


def _read_count(source: Reader, limit: int) -> int:
    count = source.unsigned()
    if count > limit:
        raise WireError(f"{count} items are more than the limit of {limit}")
    return count
