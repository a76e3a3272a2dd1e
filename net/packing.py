"""Two ways to squeeze a record for which a mask and its changes still cost too much."""

from collections.abc import Callable
from typing import Generic

from net.delta import Record, Schema
from net.fields import Value, Whole
from net.wire import MAX_NUMBER_BYTES, Reader, WireError, Writer


class Packed(Schema[Record]):
    """A record of small whole numbers in the bits of one, sent as the bits that have flipped.

    With no mask and no byte for each field, it never takes more than a byte for each seven bits.
    The first field is lowest, so a change to it alone is shortest: put the busiest there.
    """

    def __init__(self, record: type[Record], /, **fields: Whole) -> None:
        super().__init__(record, **fields)
        self._parts = [(name, field, field.high.bit_length()) for name, field in fields.items()]
        self.bits = sum(width for _, _, width in self._parts)
        if any(field.low for field in fields.values()) or self.bits > 7 * MAX_NUMBER_BYTES:
            raise TypeError(f"the fields must start at 0, and fit {7 * MAX_NUMBER_BYTES} bits")

    def write(self, out: Writer, old: Record, new: Record) -> None:
        out.unsigned(self._number(old) ^ self._number(new))

    def read(self, source: Reader, old: Record) -> Record:
        number, values = self._number(old) ^ source.unsigned(), []
        if number >> self.bits:
            raise WireError(f"{self.record.__name__} has only {self.bits} bits")
        for name, field, width in self._parts:
            number, value = divmod(number, 1 << width)
            if value > field.high:
                raise WireError(f"{name}: {value} is outside 0 to {field.high}")
            values.append(field.kind(value))
        return self._make(values)

    def _number(self, record: Record) -> int:
        number = shift = 0
        for value, (name, field, width) in zip(record, self._parts, strict=True):
            if not 0 <= value <= field.high:  # it would spill into its neighbour, unnoticed
                raise WireError(f"{name}: {value} is outside 0 to {field.high}")
            number |= value << shift
            shift += width
        return number


class Reshaped(Generic[Value, Record]):
    """A value that crosses the wire as another record, whose shape costs fewer bytes."""

    def __init__(
        self,
        wire: Schema[Record],
        to_wire: Callable[[Value], Record],
        from_wire: Callable[[Record], Value],
    ) -> None:
        self.wire = wire
        self._to_wire = to_wire
        self._from_wire = from_wire
        self.blank = from_wire(wire.blank)

    def write(self, out: Writer, old: Value, new: Value) -> None:
        self.wire.write(out, self._to_wire(old), self._to_wire(new))

    def read(self, source: Reader, old: Value) -> Value:
        return self._from_wire(self.wire.read(source, self._to_wire(old)))
