"""A second of a match. A block starts with the whole state, and goes on with what changes.

No block needs another. So seeking reads one block, the same way as playing does, and a file that
is cut off loses only the block in which the cut falls.
"""

import struct
from array import array
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from game.replay import ReplayError
from game.replay.columns import MAX_POINTS, MAX_TEXT_LENGTH, MAX_TEXTS, Numbers, Pool
from game.replay.frame import Frame
from game.replay.schema import EVENTS, FIRST_TABLES, POINTS, STATE, TABLES
from game.replay.table import COUNTER, KEY, MAX_BLOCK_TICKS, WHEN, Source
from game.rules.level import Level
from game.rules.records import with_scores
from net.text import printable

_START = struct.Struct("<QBI")  # the first tick, how many ticks, and the bytes of text


class Block(NamedTuple):
    first_tick: int
    ticks: int
    pool: Pool
    tables: Mapping[str, Numbers]

    @property
    def cells(self) -> int:
        """How many values it holds, which is a measure of the work to unpack it."""
        numbers = sum(each.size for each in self.tables.values())
        return numbers + len(POINTS.columns) * len(self.pool.points) + len(self.pool.texts)

    def pack(self) -> bytes:
        texts = "\n".join(self.pool.texts).encode()
        # Like every row, a point's starts with `WHEN`, `KEY` and `IS_THERE`.
        points = array("d", [n for x, y in self.pool.points for n in (0, 0, 1, x, y)])
        tables = (table.pack(self.tables[name]) for name, table in TABLES.items())
        start = _START.pack(self.first_tick, self.ticks, len(texts))
        return b"".join([start, texts, POINTS.pack(POINTS.round(points)), *tables])

    def frames(self) -> list[Frame]:
        state: dict[str, Any] = {name: {} for name in STATE}
        rows = {name: self._by_tick(name) for name in TABLES}
        frames = []
        for when in range(self.ticks):
            for name, table in STATE.items():
                if changes := rows[name][when]:
                    state[name] = _changed(state[name], changes, table.at_once)
            events: dict[str, Any] = {
                name: [row for row in rows[name][when] if row[1] is not None][: table.at_once]
                for name, table in EVENTS.items()
            }
            if rows["roster"][when] or rows["scores"][when]:
                state["roster"] = with_scores(state["roster"], state["scores"])
            frames.append(Frame(self.first_tick + when, **(events | state)))
        return frames

    def _by_tick(self, name: str) -> list[list[tuple[int, Any]]]:
        rows: list[list[tuple[int, Any]]] = [[] for _ in range(self.ticks)]
        for when, key, record in TABLES[name].records(self.tables[name], self.pool):
            rows[when].append((key, record))
        return rows


class BlockBuilder:
    """Collects a block's frames within the tick. `build` may then run on another thread."""

    def __init__(self, level: Level) -> None:
        self.ticks = 0
        self.is_full = False
        self._pool = Pool(level)
        self._rows: dict[str, array[float]] = {name: array("d") for name in TABLES}
        self._last: Frame | None = None

    def add(self, frame: Frame) -> None:
        pool, when = self._pool, self.ticks
        for name, table in STATE.items():
            old, new = getattr(self._last, name, {}), getattr(frame, name)
            if new != old:
                rows = self._rows[name]
                for key in old.keys() - new.keys():
                    table.add(rows, pool, when, key, False, old[key])
                for key, record in new.items():
                    if record != old.get(key):
                        table.add(rows, pool, when, key, True, record)
                self.is_full |= 2 * table.count(rows) > table.max_rows
        for name, table in EVENTS.items():
            if events := getattr(frame, name):
                for key, record in events[: table.at_once]:
                    table.add(self._rows[name], pool, when, key, True, record)
                self.is_full |= 2 * table.count(self._rows[name]) > table.max_rows
        self._last, self.ticks = frame, when + 1
        self.is_full |= self.ticks == MAX_BLOCK_TICKS or 2 * len(pool.points) > MAX_POINTS

    def build(self) -> Block:
        assert self._last is not None
        tables = {name: table.round(self._rows[name]) for name, table in TABLES.items()}
        for name in (*STATE, "impacts"):  # one player's rows differ little from each other
            tables[name] = tables[name][tables[name][:, KEY].argsort(kind="stable")]
        return Block(self._last.tick - self.ticks + 1, self.ticks, self._pool, tables)


def unpack_block(data: bytes, level: Level) -> Block:
    """Raises `ReplayError`. The `frames` of what it returns cannot fail."""
    source, pool = Source(data), Pool(level)
    first_tick, ticks, text_bytes = _START.unpack(source.take(_START.size))
    if not 0 < ticks <= MAX_BLOCK_TICKS or first_tick > COUNTER.high:
        raise ReplayError("a block's ticks are out of range")
    texts = bytes(source.take(text_bytes)).decode(errors="replace").split("\n", MAX_TEXTS)
    pool.texts = [printable(text[:MAX_TEXT_LENGTH]) for text in texts[:MAX_TEXTS]]
    xs, ys = POINTS.unpack(source, pool)[:, -2:].T / POINTS.columns[-1].steps
    pool.points = list(zip(xs.tolist(), ys.tolist(), strict=True))
    tables = {
        name: table.unpack(source if name in FIRST_TABLES else source.or_no_rows(), pool)
        for name, table in TABLES.items()
    }
    if any(len(each) and each[:, WHEN].max() >= ticks for each in tables.values()):
        raise ReplayError("a row lies outside its block")
    _check_fire_modes(tables["impacts"], level)
    return Block(first_tick, ticks, pool, tables)


def _check_fire_modes(impacts: Numbers, level: Level) -> None:
    slots, modes = (impacts[:, EVENTS["impacts"].names.index(name)] for name in ("slot", "mode"))
    mode_counts = np.array([len(weapon.modes) for weapon in level.tuning.weapons])
    if (modes >= mode_counts[slots]).any():
        raise ReplayError("a shot has a fire mode that its weapon lacks")


def _changed(old: dict[int, Any], changes: list[tuple[int, Any]], most: int) -> dict[int, Any]:
    gone = {key for key, record in changes if record is None}
    new = {key: record for key, record in old.items() if key not in gone}
    for key, record in changes:
        if record is not None and (key in new or len(new) < most):
            new[key] = record
    return new
