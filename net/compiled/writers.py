"""Generates a writer for each record, and caches the changes that many clients are sent alike."""

import itertools
import math
import operator
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from net.compiled.source import Source, block, range_check, variables
from net.delta import Schema, Sections, Series, Table, comparison_of
from net.fields import Angle, Clamped, Field, Fixed, Whole
from net.packing import Packed, Reshaped
from net.wire import Writer

Write = Callable[[Any, Any], bytes]  # takes the old value and the new one

# How many encoded rows a table remembers. It is enough for 64 players and four baselines.
_CACHED_ROWS = 256
_CACHED_BASELINES = 4  # for which a table remembers its whole change
_SMALL_TABLE_ROWS, _LARGE_TABLE_ROWS = 12, 128
_NO_CHANGE = b"\0"  # a record's empty mask, or a table's count of no rows


class _Encoded(dict[int, bytes]):
    """The bytes of any number. Those of the small numbers are kept."""

    def __init__(self, write: Callable[[Writer, int], None]) -> None:
        self._write = write

    def __missing__(self, number: int) -> bytes:
        out = Writer()
        self._write(out, number)
        if len(out) <= 2:
            self[number] = bytes(out)
        return bytes(out)


_UNSIGNED, _SIGNED = _Encoded(Writer.unsigned), _Encoded(Writer.signed)


def _new_source(schema: Schema[Any]) -> Source:
    return Source(schema.record, UNSIGNED=_UNSIGNED, SIGNED=_SIGNED)


def _writer(field: Any) -> Write:
    if type(field) is Schema:
        return record_writer(field)
    if type(field) is Packed:
        return _packed_writer(field)
    if type(field) is Table and type(field.row) is Schema:
        return _shared(_table_writer(field))
    if type(field) is Series:
        return _series_writer(field)
    if type(field) is Reshaped:
        return _reshaped_writer(field)
    return plain_writer(field)


def plain_writer(field: Field[Any]) -> Write:
    def write(old: Any, new: Any) -> bytes:
        out = Writer()
        field.write(out, old, new)
        return bytes(out)

    return write


def record_writer(schema: Schema[Any]) -> Write:
    code, has_sections = _new_source(schema), isinstance(schema, Sections)
    code.lines += [f"{variables(age, schema)} = {age}" for age in ("old", "new")]
    code.lines.append("mask, data = 0, b''")
    for number, (name, field) in enumerate(schema.fields.items()):
        old, new = f"old__{name}", f"new__{name}"
        *lines, change = _write_lines(code, field, old, new)
        has_changed = _has_changed(code, field, old, new)
        add_section = f"data += {_UNSIGNED[number]!r} + UNSIGNED[len(part)] + part"
        if not has_sections:
            lines += [f"mask += {1 << number}", f"data += {change}"]
        elif type(field) is Table:  # Its writer compares the rows, so that is not done twice.
            has_changed = f"{old} is not {new}"
            lines.append(f"if (part := {change}) != {_NO_CHANGE!r}: {add_section}")
        else:
            lines.append(f"if part := {change}: {add_section}")
        code.lines += block(f"if {has_changed}", lines)
    code.lines.append("return data" if has_sections else "return UNSIGNED[mask] + data")
    write: Write = code.function("old, new")
    return write


def _has_changed(code: Source, field: Any, old: str, new: str) -> str:
    test = f"{old} != {new}"
    if hasattr(field, "differs"):  # It is a record or a collection, and is slow to compare.
        test = f"{old} is not {new} and {test}"
    if (differs := comparison_of(field)) is not operator.ne:
        test += f" and {code.name(differs)}({old}, {new})"
    return test


def _write_lines(code: Source, field: Any, old: str, new: str) -> list[str]:
    """Return some statements, and then an expression for the bytes of one field's change."""
    if type(field) is Clamped:
        clamp = code.name(field.field.clamp)
        line = f"{old}, {new} = {clamp}({old}), {clamp}({new})"
        return [line, *_write_lines(code, field.field, old, new)]
    if type(field) is Whole:
        return [range_check(new, field.low, field.high), f"SIGNED[{new} - {old}]"]
    if type(field) is Fixed:
        steps = float(field.steps)
        return [
            f"step = round({new} * {steps})",
            range_check("step", math.ceil(field.low * steps), math.floor(field.high * steps)),
            f"SIGNED[step - round({old} * {steps})]",
        ]
    if type(field) is Angle:
        half, scale = field.steps // 2, f"/ {math.tau} * {float(field.steps)}"
        change = f"round({new} {scale}) - round({old} {scale})"
        return [f"SIGNED[({change} + {half}) % {field.steps} - {half}]"]
    return [f"{code.name(_writer(field))}({old}, {new})"]


def _packed_writer(packed: Packed[Any]) -> Write:
    code, shift = _new_source(packed), 0
    code.lines += [f"{variables(age, packed)} = {age}" for age in ("old", "new")]
    code.lines.append("bits = 0")
    for name, field in packed.fields.items():
        assert isinstance(field, Whole)
        old, new = f"old__{name}", f"new__{name}"
        code.lines.append(range_check(new, 0, field.high))
        code.lines += block(
            f"if {old} != {new}",
            [range_check(old, 0, field.high), f"bits |= ({old} ^ {new}) << {shift}"],
        )
        shift += field.high.bit_length()
    code.lines.append("return UNSIGNED[bits]")
    write: Write = code.function("old, new")
    return write


def _reshaped_writer(reshaped: Reshaped[Any, Any]) -> Write:
    write_wire, to_wire = _writer(reshaped.wire), reshaped.to_wire
    # A new value soon comes back as an old one, so its shape is kept. The key is its identity.
    shapes: dict[int, tuple[Any, Any]] = {}  # (value, shape)

    def write(old: Any, new: Any) -> bytes:
        if len(shapes) > _CACHED_ROWS:
            shapes.clear()
        known_old, known_new = shapes.get(id(old)), shapes.get(id(new))
        if not known_new:
            known_new = shapes[id(new)] = new, to_wire(new)
        return write_wire(known_old[1] if known_old else to_wire(old), known_new[1])

    return write


def _table_writer(table: Table[Any]) -> Write:
    write_row, blank = _writer(table.row), table.row.blank
    # Many readers have the very same old row, so its change is encoded once. An entry is found by
    # that row's identity, so readers with different baselines do not displace each other's.
    cache: dict[int, tuple[int, Any, Any, bytes]] = {}  # (key, old row, new row, change)

    def write(old: Mapping[int, Any], new: Mapping[int, Any]) -> bytes:
        if len(new) > table.max_rows:
            raise ValueError
        if len(cache) > _CACHED_ROWS:
            cache.clear()
        changes, added, keys = [], 0, iter(new)
        if len(old) == len(new) > _SMALL_TABLE_ROWS and list(old) == list(new):
            # The keys are the same, so the rows that are the same can be passed over in one sweep.
            keys = itertools.compress(keys, map(operator.is_not, old.values(), new.values()))
        for key in keys:
            old_row, row = old.get(key), new[key]
            if old_row is row:
                continue
            if old_row is None:
                added += 1
            known = cache.get(identity := id(old_row or row))
            if known and known[2] is row and known[1] is old_row and known[0] == key:
                change = known[3]
            else:
                change = write_row(old_row or blank, row)
                change = b"" if old_row and change == _NO_CHANGE else _UNSIGNED[key * 2] + change
                cache[identity] = key, old_row, row, change
            if change:
                changes.append(change)
        if len(old) + added > len(new):  # Counting shows whether any row has gone.
            changes[:0] = [_UNSIGNED[key * 2 + 1] for key in sorted(old.keys() - new.keys())]
        return _UNSIGNED[len(changes)] + b"".join(changes)

    return write


def _shared(write_table: Write) -> Write:
    """Many readers are sent the very same table, or a large one that is quicker to compare."""
    recent: deque[tuple[object, object, bytes]] = deque(maxlen=_CACHED_BASELINES)

    def write(old: Mapping[int, Any], new: Mapping[int, Any]) -> bytes:
        if len(new) <= _SMALL_TABLE_ROWS:
            return write_table(old, new)
        is_large = len(new) >= _LARGE_TABLE_ROWS
        for known_old, known_new, change in tuple(recent):
            if known_old is old and known_new is new:
                return change
            if is_large and (known_old, known_new) == (old, new):
                return change
        recent.appendleft((old, new, change := write_table(old, new)))
        return change

    return write


def _series_writer(series: Series[Any]) -> Write:
    write_item, blank = _writer(series.item), series.item.blank
    last: tuple[object, bytes] = None, b""

    def write(old: tuple[Any, ...], new: tuple[Any, ...]) -> bytes:
        nonlocal last
        items = (old[-1] if old else blank, *new)
        # Most readers are sent the same events, one after another, so they are encoded only once.
        last_items, change = last
        if items != last_items:
            if len(new) > series.max_items:
                raise ValueError
            change = _UNSIGNED[len(new)] + b"".join(map(write_item, items, new))
            last = items, change
        return change

    return write
