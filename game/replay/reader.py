"""Opens a replay. Every block is checked at once, and kept packed until its frames are wanted.

A file that is cut off or damaged plays up to the last good block.
"""

import bisect
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from game.replay import ReplayError
from game.replay.block import Block, unpack_block
from game.replay.chunks import Budget, check_opening, inflate, read_chunks
from game.replay.columns import Numbers
from game.replay.frame import Frame
from game.replay.header import unpack_header
from game.replay.schema import EVENTS
from game.replay.table import IS_THERE, KEY, WHEN

_KEPT_BLOCKS = 10


class Replay:
    """A sequence of frames, one a tick, and never empty. Raises `ReplayError`."""

    def __init__(self, file: BinaryIO) -> None:
        check_opening(file)
        chunks, self._budget = read_chunks(file), Budget()
        if (first := next(chunks, None)) is None:
            raise ReplayError("the file is cut off")
        self._budget.spend(first, data := inflate(first))
        self.header = unpack_header(data)
        self.level = self.header.level
        self.problem = ""  # why the rest of the file cannot be played, if there is a rest
        self._chunks: list[bytes] = []
        self._starts = [0]  # each block's first frame, and then the end
        self._frames = functools.lru_cache(_KEPT_BLOCKS)(self._read_frames)
        kills, shots = [], []
        try:
            for block in self._checked(chunks):
                kills.append(_event_index(block, "kills", self._starts[-1]))
                shots.append(_event_index(block, "shots", self._starts[-1]))
                self._starts.append(self._starts[-1] + block.ticks)
        except ReplayError as error:
            self.problem = str(error)
        if not self._chunks:
            raise ReplayError(self.problem or "it ends before the match begins")
        # A row for each, in order: the frame, who did it, and its place in the frame's list.
        self.kills: Numbers = np.concatenate(kills)
        self.shots: Numbers = np.concatenate(shots)

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, number: int) -> Frame:
        number = range(len(self))[number]
        block = bisect.bisect_right(self._starts, number) - 1
        return self._frames(block)[number - self._starts[block]]

    def _checked(self, chunks: Iterator[bytes]) -> Iterator[Block]:
        next_tick = None
        for chunk in chunks:
            block = unpack_block(data := inflate(chunk), self.level)
            if not self._budget.spend(chunk, data, block.cells):
                raise ReplayError("the file is beyond the limits of a replay")
            if next_tick not in (None, block.first_tick):
                raise ReplayError("a block is out of order")
            next_tick = block.first_tick + block.ticks
            self._chunks.append(chunk)
            yield block

    def _read_frames(self, block: int) -> list[Frame]:
        return unpack_block(inflate(self._chunks[block]), self.level).frames()


def open_replay(path: Path) -> Replay:
    """Raises `ReplayError`, whose text names the file."""
    try:
        if path.exists() and not path.is_file():  # a pipe would never answer
            raise ReplayError("it is a folder" if path.is_dir() else "it is not an ordinary file")
        with path.open("rb") as file:
            return Replay(file)
    except (OSError, ReplayError) as error:
        why = getattr(error, "strerror", None) or error
        raise ReplayError(f"Cannot play {path}: {why}.") from None


def _event_index(block: Block, name: str, first_frame: int) -> Numbers:
    """Return a row for each event in a block's frames, in the form of `Replay.kills`."""
    rows = block.tables[name]
    rows = rows[rows[:, IS_THERE] == 1]
    whens, keys = rows[rows[:, WHEN].argsort(kind="stable")][:, [WHEN, KEY]].T
    places = np.arange(len(whens)) - whens.searchsorted(whens)
    marks: Numbers = np.column_stack([first_frame + whens, keys, places])
    return marks.compress(places < EVENTS[name].at_once, axis=0)
