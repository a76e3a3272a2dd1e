"""Delta encoding: send only what changed, and by how much.

A record is sent as a mask with one bit for each field, and then the change in each field whose bit
is set. A table of records is sent as only the rows that changed. So a player who stands still costs
nothing, and one who runs costs about five bytes.

The old value is called the baseline. Both sides must use the same one, and net/baselines.py chooses
it: the newest value that the reader is known to have.

This is the version to read. net/compiled/ turns a schema into faster code that does the same.

See "Replication" in docs/netcode.md.

Lesson: docs/workshop/lessons/deltas.md
"""

import functools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar, cast

from net.fields import Field, Value
from net.wire import Reader, WireError, Writer

Record = TypeVar("Record", bound=tuple[Any, ...])

# Says whether two values differ in anything that is sent.
Comparison = Callable[[Any, Any], bool]


def comparison_of(field: Field[Any]) -> Comparison:
    """Return `!=`, unless the field holds records of which a part is not sent."""
    return getattr(field, "differs", operator.ne)


class Schema(Generic[Record]):
    """How a `NamedTuple` crosses the wire. A schema is itself a `Field`, so records can nest.

    The schema alone decides which fields are sent, and in what order. A field that it does not list
    is not sent, and is read as its default. So a record can grow without changing any message.
    """

    def __init__(self, record: type[Record], /, **fields: Field[Any]) -> None:
        self.record = cast(Any, record)  # `typing` has no name for "some NamedTuple class".
        self.fields = fields
        names, defaults = self.record._fields, self.record._field_defaults
        if unknown := [name for name in fields if name not in names]:
            raise TypeError(f"{record.__name__} has no field called {unknown[0]}")
        if missing := [name for name in names if name not in fields and name not in defaults]:
            raise TypeError(f"the schema must list {missing[0]}, which has no default")
        # For each field: its number on the wire, its index in the record, and how it is sent.
        self._sent = [
            (number, names.index(name), fields[name]) for number, name in enumerate(fields)
        ]
        self._make: Callable[[Iterable[Any]], Record] = functools.partial(tuple.__new__, record)
        self.blank: Record = self.record(**{name: field.blank for name, field in fields.items()})
        is_all_sent = len(fields) == len(names) and all(
            comparison_of(field) is operator.ne for field in fields.values()
        )
        self.differs: Comparison = operator.ne if is_all_sent else self._sent_fields_differ

    def write(self, out: Writer, old: Record, new: Record) -> None:
        changed = list(self._changed(old, new))
        out.unsigned(sum(1 << number for number, _, _ in changed))
        for _, index, field in changed:
            try:
                field.write(out, old[index], new[index])
            except WireError as error:
                raise self._name_field(index, error) from None

    def read(self, source: Reader, old: Record) -> Record:
        mask, values = source.unsigned(), list(old)
        if mask >> len(self._sent):
            raise WireError(f"{self.record.__name__} has only {len(self._sent)} fields")
        for number, index, field in self._sent:
            if mask >> number & 1:
                try:
                    values[index] = field.read(source, old[index])
                except WireError as error:
                    raise self._name_field(index, error) from None
        return self._make(values)

    def _changed(self, old: Record, new: Record) -> Iterator[tuple[int, int, Field[Any]]]:
        for number, index, field in self._sent:
            if comparison_of(field)(old[index], new[index]):
                yield number, index, field

    def _sent_fields_differ(self, old: Record, new: Record) -> bool:
        return old != new and any(self._changed(old, new))

    def _name_field(self, index: int, error: WireError) -> WireError:
        return WireError(f"{self.record._fields[index]}: {error}")


class Sections(Schema[Record]):
    """A schema for a whole message. Each changed field is a section, tagged with its number.

    That costs two bytes more for each field than a mask does. In return, fields can be added at the
    end, and an older reader passes over them.
    """

    def write(self, out: Writer, old: Record, new: Record) -> None:
        for tag, index, field in self._changed(old, new):
            section = Writer()
            try:
                field.write(section, old[index], new[index])
            except WireError as error:
                raise self._name_field(index, error) from None
            out.section(tag, section)

    def read(self, source: Reader, old: Record) -> Record:
        values = list(old)
        for tag, section in source.sections():
            if tag < len(self._sent):
                _, index, field = self._sent[tag]
                try:
                    values[index] = field.read(section, old[index])
                except WireError as error:
                    raise self._name_field(index, error) from None
        return self._make(values)


class Table(Generic[Record]):
    """A field that holds records by their id. Only the rows that changed are sent.

    A changed row is sent as `id * 2` and the record. A removed row is sent as `id * 2 + 1`.
    """

    def __init__(self, row: Schema[Record], max_rows: int) -> None:
        self.row = row
        self.max_rows = max_rows
        self.blank: Mapping[int, Record] = {}
        self.differs: Comparison = operator.ne if row.differs is operator.ne else self._rows_differ

    def write(self, out: Writer, old: Mapping[int, Record], new: Mapping[int, Record]) -> None:
        self._check_size(new)
        removed = sorted(old.keys() - new.keys())
        changed = [key for key in new if key not in old or self.row.differs(old[key], new[key])]
        out.unsigned(len(removed) + len(changed))
        for key in removed:
            out.unsigned(key * 2 + 1)
        for key in changed:
            out.unsigned(key * 2)
            self.row.write(out, old.get(key, self.row.blank), new[key])

    def read(self, source: Reader, old: Mapping[int, Record]) -> Mapping[int, Record]:
        new = dict(old)
        for _ in range(_check_count(source.unsigned(), 2 * self.max_rows)):
            key, is_removed = divmod(source.unsigned(), 2)
            if is_removed:
                new.pop(key, None)
            else:
                new[key] = self.row.read(source, new.get(key, self.row.blank))
        self._check_size(new)
        return new

    def _rows_differ(self, old: Mapping[int, Record], new: Mapping[int, Record]) -> bool:
        if old == new:
            return False
        return old.keys() != new.keys() or any(self.row.differs(old[key], new[key]) for key in new)

    def _check_size(self, rows: Mapping[int, Record]) -> None:
        if len(rows) > self.max_rows:
            raise WireError(f"more than {self.max_rows} rows")


class Series(Generic[Value]):
    """A field that holds a tuple of items. All are sent, each as a change from the one before.

    The first is a change from the last item of the old series, or from the blank if that is empty.
    """

    def __init__(self, item: Field[Value], max_items: int) -> None:
        self.item = item
        self.max_items = max_items
        self.blank: tuple[Value, ...] = ()
        is_all_sent = comparison_of(item) is operator.ne
        self.differs: Comparison = operator.ne if is_all_sent else self._items_differ

    def clamp(self, value: tuple[Value, ...]) -> tuple[Value, ...]:
        return value[: self.max_items]

    def write(self, out: Writer, old: tuple[Value, ...], new: tuple[Value, ...]) -> None:
        out.unsigned(_check_count(len(new), self.max_items))
        previous = old[-1] if old else self.item.blank
        for item in new:
            self.item.write(out, previous, item)
            previous = item

    def read(self, source: Reader, old: tuple[Value, ...]) -> tuple[Value, ...]:
        previous = old[-1] if old else self.item.blank
        items = []
        for _ in range(_check_count(source.unsigned(), self.max_items)):
            previous = self.item.read(source, previous)
            items.append(previous)
        return tuple(items)

    def _items_differ(self, old: tuple[Value, ...], new: tuple[Value, ...]) -> bool:
        return len(old) != len(new) or any(map(comparison_of(self.item), old, new))


def _check_count(count: int, limit: int) -> int:
    if count > limit:
        raise WireError(f"{count} items are more than the limit of {limit}")
    return count
