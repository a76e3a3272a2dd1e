"""A second encoder and decoder, which follows "Encoding" in docs/protocol.md.

It shares no code with the game. A record or a table is a dict, and a series is a list. Each kind
of field can `read` a change from a stream, and give the bytes of a `change`.
"""

import io
import math
from dataclasses import dataclass


def unsigned(number):
    rest, low = divmod(number, 128)
    return bytes([low + 128]) + unsigned(rest) if rest else bytes([low])


def signed(number):
    return unsigned(2 * number if number >= 0 else -2 * number - 1)


def blob(data):
    return unsigned(len(data)) + data


def read_unsigned(stream):
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * read_unsigned(stream)


def read_signed(stream):
    half, is_negative = divmod(read_unsigned(stream), 2)
    return -half - 1 if is_negative else half


def read_blob(stream):
    return stream.read(read_unsigned(stream))


@dataclass
class Number:
    """A whole is a fixed with one step."""

    low: int
    high: int
    steps: int
    blank: int = 0

    def read(self, stream, old):
        steps = round(old * self.steps) + read_signed(stream)
        assert self.low * self.steps <= steps <= self.high * self.steps
        return steps if self.steps == 1 else steps / self.steps

    def change(self, old, new):
        return signed(round(new * self.steps) - round(old * self.steps))


@dataclass
class Angle:
    steps: int
    blank = 0

    def read(self, stream, old):
        return (self._in_steps(old) + read_signed(stream)) % self.steps * math.tau / self.steps

    def change(self, old, new):
        turn = (self._in_steps(new) - self._in_steps(old)) % self.steps
        return signed(turn if turn < self.steps / 2 else turn - self.steps)

    def _in_steps(self, radians):
        return round(radians * self.steps / math.tau)


@dataclass
class Text:
    limit: int
    blank = ""

    def read(self, stream, old):
        return read_blob(stream).decode()

    def change(self, old, new):
        return blob(new.encode())


@dataclass
class Record:
    """When writing, a field that is not given keeps its old value."""

    fields: dict

    @property
    def blank(self):
        return {name: field.blank for name, field in self.fields.items()}

    def read(self, stream, old):
        mask = read_unsigned(stream)
        assert mask < 2 ** len(self.fields)
        return {
            name: field.read(stream, old[name]) if mask >> bit & 1 else old[name]
            for bit, (name, field) in enumerate(self.fields.items())
        }

    def change(self, old, new):
        changes = self._changes(old, new)
        return unsigned(sum(2**bit for bit in changes)) + b"".join(changes.values())

    def _changes(self, old, new):
        return {
            number: field.change(old[name], new[name])
            for number, (name, field) in enumerate(self.fields.items())
            if new.get(name, old[name]) != old[name]
        }


class Packed(Record):
    def read(self, stream, old):
        number, new = self._number(old) ^ read_unsigned(stream), {}
        for name, field in self.fields.items():
            number, new[name] = divmod(number, 2 ** field.high.bit_length())
            assert new[name] <= field.high
        assert number == 0
        return new

    def change(self, old, new):
        return unsigned(self._number(old) ^ self._number(old | new))

    def _number(self, values):
        number = 0
        for name, field in reversed(self.fields.items()):
            number = number * 2 ** field.high.bit_length() + values[name]
        return number


@dataclass
class Table:
    row: Record
    limit: int

    @property
    def blank(self):
        return {}

    def read(self, stream, old):
        table = dict(old)
        for _ in range(read_unsigned(stream)):
            key, is_removed = divmod(read_unsigned(stream), 2)
            if is_removed:
                del table[key]
            else:
                table[key] = self.row.read(stream, table.get(key) or self.row.blank)
        return table

    def change(self, old, new):
        changes = [unsigned(2 * key + 1) for key in old if key not in new] + [
            unsigned(2 * key) + self.row.change(old.get(key) or self.row.blank, row)
            for key, row in new.items()
            if row != old.get(key)
        ]
        return unsigned(len(changes)) + b"".join(changes)


@dataclass
class Series:
    item: Record
    limit: int
    carries_over: bool = True  # false for events

    @property
    def blank(self):
        return []

    def read(self, stream, old):
        items = old[-1:] or [self.item.blank]
        for _ in range(read_unsigned(stream)):
            items.append(self.item.read(stream, items[-1]))
        return items[1:]

    def change(self, old, new):
        before = (old[-1:] or [self.item.blank]) + new
        return unsigned(len(new)) + b"".join(map(self.item.change, before, new))


class Message(Record):
    def __init__(self, kind, fields):
        super().__init__(fields)
        self.kind = kind

    def decode(self, data, old=None):
        """Return the epoch and the content."""
        stream, content, names = io.BytesIO(data), self._baseline(old), list(self.fields)
        assert read_unsigned(stream) == self.kind
        epoch = read_unsigned(stream)
        while stream.tell() < len(data):
            tag, section = read_unsigned(stream), io.BytesIO(read_blob(stream))
            if tag < len(names):
                content[names[tag]] = self.fields[names[tag]].read(section, content[names[tag]])
                assert not section.read(), f"{names[tag]} has bytes that the page does not explain"
        return epoch, content

    def encode(self, epoch, new, old=None):
        changes = self._changes(self._baseline(old), new)
        sections = [unsigned(tag) + blob(change) for tag, change in changes.items()]
        return unsigned(self.kind) + unsigned(epoch) + b"".join(sections)

    def _baseline(self, old):
        return {
            name: old[name] if old and getattr(field, "carries_over", True) else field.blank
            for name, field in self.fields.items()
        }
