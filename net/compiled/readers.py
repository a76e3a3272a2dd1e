"""Generates readers for what a server reads most: numbers, records, and series of records."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from net.compiled.source import Source, block, range_check, variables
from net.delta import Schema, Series
from net.fields import Angle, Clamped, Fixed, Whole
from net.wire import MAX_NUMBER_BYTES

Read = Callable[[Iterator[int], Any], Any]  # takes the bytes that are left, and the old value

_READ_NUMBER = f"""\
if (number := next(source)) > 0x7F:
    number, shift = number - 0x80, 7
    while (byte := next(source)) > 0x7F:
        number += byte - 0x80 << shift
        shift += 7
        if shift == {7 * MAX_NUMBER_BYTES}: raise ValueError
    number += byte << shift
""".splitlines()
_CHANGE = "(~(number >> 1) if number & 1 else number >> 1)"


def section_reader(field: Any) -> Read | None:
    """Return one function for a whole section. Each field, however deep, is a local variable."""
    item = field.item if type(field) is Series else field
    if type(item) is not Schema or not _is_readable(item):
        return None
    code = Source(item.record, new_tuple=tuple.__new__)
    lines = _read_lines(code, item, "value")
    if item is field:
        code.lines = [*_unpack_lines(item, "value"), *lines, "return value"]
    else:
        code.lines = [
            *_READ_NUMBER,
            range_check("number", 0, field.max_items),
            f"items, value = [], value[-1] if value else {code.name(item.blank)}",
            *_unpack_lines(item, "value"),
            *block("for _ in range(number)", [*lines, "items.append(value)"]),
            "return tuple(items)",
        ]
    read: Read = code.function("source, value")
    return read


def _is_readable(field: Any) -> bool:
    if type(field) is Schema:
        return all(map(_is_readable, field.fields.values()))
    return type(field.field if type(field) is Clamped else field) in (Whole, Fixed, Angle)


def _unpack_lines(schema: Schema[Any], value: str) -> list[str]:
    lines = [f"{variables(value, schema)} = {value}"]
    for name, field in schema.fields.items():
        if type(field) is Schema:
            lines += _unpack_lines(field, f"{value}__{name}")
    return lines


def _read_lines(code: Source, field: Any, value: str) -> list[str]:
    """Return statements that apply one field's change to a variable."""
    if type(field) is Clamped:
        return _read_lines(code, field.field, value)
    if type(field) is Whole:
        lines = [f"{value} += {_CHANGE}", range_check(value, field.low, field.high)]
        if field.kind is not int:
            lines.append(f"{value} = {code.name(field.kind)}({value})")
    elif type(field) is Fixed:
        step = f"round({value} * {float(field.steps)}) + {_CHANGE}"
        in_range = range_check(value, float(field.low), float(field.high))
        lines = [f"{value} = ({step}) / {field.steps}", in_range]
    elif type(field) is Angle:
        steps, half = field.steps, field.steps // 2
        step = f"(round({value} / {math.tau} * {float(steps)}) + change) % {steps}"
        lines = [f"change = {_CHANGE}", range_check("change", -half, half)]
        lines.append(f"{value} = {step} * {math.tau} / {float(steps)}")
    else:
        mask = f"mask_of_{value}"
        lines = [f"if ({mask} := number) >= {1 << len(field.fields)}: raise ValueError"]
        for number, (name, part) in enumerate(field.fields.items()):
            change = _read_lines(code, part, f"{value}__{name}")
            lines += block(f"if {mask} & {1 << number}", change)
        lines.append(f"{value} = new_tuple({code.name(field.record)}, ({variables(value, field)}))")
    return [*_READ_NUMBER, *lines]
