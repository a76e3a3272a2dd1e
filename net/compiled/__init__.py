"""Fast writers and readers for the schemas of net/delta.py. Read that file, rather than these.

A schema walks its list of fields for every message. Here that walk is done once, to write the
source of a function that handles exactly those fields, as `dataclasses` does for `__init__`.
The bytes are the same, and tests/net/test_compiled.py checks that.

The fast code only notices that something is wrong. The schema itself then does the work again, to
raise an error that names the field. It also does the work for any kind of field not known here.
"""

import functools
from typing import Any, Generic

from net.compiled.readers import Read, section_reader
from net.compiled.writers import Write, plain_writer, record_writer
from net.delta import Record, Sections
from net.fields import Field
from net.wire import Reader

# What the fast code raises for a value that is out of range, or a message that is cut short.
_FAULTS = (ValueError, OverflowError, StopIteration, IndexError)


class Compiled(Generic[Record]):
    """Writes and reads the same bytes as a `Sections` schema, several times faster.

    Changes are cached, so a value that has been written must never be changed afterwards.
    """

    def __init__(self, schema: Sections[Record]) -> None:
        self._schema = schema

    # Each half is compiled when it is first used, because one side only writes and one only reads.

    @functools.cached_property
    def _write(self) -> Write:
        return record_writer(self._schema)

    @functools.cached_property
    def _readers(self) -> list[tuple[int, Field[Any], Read | None]]:
        names, fields = self._schema.record._fields, self._schema.fields
        return [(names.index(name), field, section_reader(field)) for name, field in fields.items()]

    def write(self, old: Record, new: Record) -> bytes:
        try:
            return self._write(old, new)
        except _FAULTS:
            pass
        return self.write_plainly(old, new)

    def write_plainly(self, old: Record, new: Record) -> bytes:
        return plain_writer(self._schema)(old, new)

    def read(self, data: bytes, old: Record) -> Record:
        try:
            return self._read(data, old)
        except _FAULTS:
            pass
        return self._schema.read(Reader(data), old)

    def _read(self, data: bytes, old: Record) -> Record:
        values, readers = list(old), self._readers
        at, end, previous = 0, len(data), -1
        while at < end:
            tag, size = data[at], data[at + 1]
            at += 2
            if tag | size > 0x7F:  # One of them takes several bytes.
                source = Reader(data[at - 2 :])
                tag, size = source.unsigned(), source.unsigned()
                at = end - len(source.rest())
            section = data[at : at + size]
            at += size
            if tag <= previous or at > end:
                raise ValueError
            previous = tag
            if tag < len(readers):
                index, field, read = readers[tag]
                if read:
                    values[index] = read(iter(section), values[index])
                else:
                    values[index] = field.read(Reader(section), values[index])
        return tuple.__new__(self._schema.record, values)  # type: ignore[no-any-return]


@functools.cache
def compiled(schema: Sections[Record]) -> Compiled[Record]:
    return Compiled(schema)
