"""Saves replays in a folder, in the background.

Whatever goes wrong is reported, and ends that match's recording. What was written still plays,
and the next match is tried afresh.

Bots play day and night, so the replay of a match among bots alone is discarded if the folder is
full. No other file is ever deleted.
"""

import contextlib
import functools
import itertools
import re
import tempfile
import time
from pathlib import Path
from typing import BinaryIO

from game.replay import SUFFIX, ReplayError
from game.replay.block import BlockBuilder
from game.replay.chunks import OPENING, Budget, deflate
from game.replay.header import Header, unpack_header
from game.rules.level import Level
from game.server.recording.replay_recorder import BlockSink
from game.util.background import BackgroundWriter

MAX_WAITING_BLOCKS = 60
MAX_REPLAYS_FOR_BOTS = 100  # a folder with this many is full for bots, but never for people


class _Recording:
    """One match's file or, if it outgrows the limits of one, its files."""

    def __init__(self, folder: Path, header: Header, stem: str) -> None:
        self.is_abandoned = False  # a block was dropped, because the disk was too slow
        self.has_failed = False  # a write failed
        self.has_people = False
        self.saved: list[Path] = []
        self._folder, self._header, self._stem = folder, header, stem
        self._file: BinaryIO | None = None
        self._budget = Budget()

    def write(self, builder: BlockBuilder) -> None:
        block = builder.build()
        chunk = deflate(data := block.pack())
        if self._file and self._budget.spend(chunk, data, block.cells):
            self._file.write(chunk)
            self._file.flush()
        else:
            self._start_file(chunk, data, block.cells)

    def _start_file(self, chunk: bytes, data: bytes, cells: int) -> None:
        """Begin another file, with the header and this first block."""
        self.close()
        header_chunk, self._budget = deflate(header := self._header.pack()), Budget()
        unpack_header(header)  # This raises now if the map is beyond the limits of a replay.
        self._budget.spend(header_chunk, header)
        self._budget.spend(chunk, data, cells)
        path, self._file = self._create()
        try:
            self._file.write(OPENING + header_chunk + chunk)
            self._file.flush()
        except OSError:  # Nothing in the file could be played.
            self.close()
            path.unlink()
            raise
        self.saved.append(path)

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with contextlib.suppress(OSError):  # A failed write has been reported already.
                file.close()

    def _create(self) -> tuple[Path, BinaryIO]:
        self._folder.mkdir(parents=True, exist_ok=True)
        endings = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
        while True:
            path = self._folder / f"{self._stem}{next(endings)}{SUFFIX}"
            with contextlib.suppress(FileExistsError):
                return path, path.open("xb")


class ReplayFiles(BackgroundWriter):
    """Gives the recorder a sink for each match, and writes what it gets on a thread."""

    def __init__(self, folder: Path, server_name: str) -> None:
        super().__init__()
        self._has_said_full = False
        self._folder, self._server_name = folder, server_name
        self.submit(self._check_folder)

    def new_sink(self, level: Level) -> BlockSink:
        now = time.localtime()
        header = Header(level, self._server_name, time.strftime("%Y-%m-%d %H:%M", now))
        words = re.findall(r"[a-z0-9]+", level.arena.layout.name.lower())
        stem = f"{time.strftime('%Y-%m-%d_%H-%M-%S', now)}_{'-'.join(words)[:32] or 'match'}"
        recording = _Recording(self._folder, header, stem)
        return functools.partial(self._post, recording)

    def _post(self, recording: _Recording, block: BlockBuilder | None, has_people: bool) -> None:
        recording.has_people = has_people
        if recording.is_abandoned:
            return
        if block and self.jobs_waiting >= MAX_WAITING_BLOCKS:
            self._report("the disk is not keeping up")
            recording.is_abandoned, block = True, None
        self.submit(lambda: self._write(recording, block))

    def _check_folder(self) -> None:
        """Tell the operator of a bad folder now, and not when a match has begun."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._folder).close()
            self.notes.append(f"Replays are saved in {self._folder}")
        except OSError as error:
            self._report(error)

    def _write(self, recording: _Recording, block: BlockBuilder | None) -> None:
        """Add a block to a recording. `None` ends the recording."""
        if block is None:
            recording.close()
            if not recording.has_people:
                self._discard_if_full(recording)
            part = " in part" if recording.has_failed or recording.is_abandoned else ""
            self.notes.extend(f"Replay saved{part}: {path}" for path in recording.saved)
        elif not recording.has_failed:
            try:
                recording.write(block)
            except OSError as error:
                recording.has_failed = True
                self._report(error)
            except ReplayError as error:
                recording.has_failed = True
                self._report(f"the map is beyond the limits of a replay ({error})")

    def _discard_if_full(self, recording: _Recording) -> None:
        try:
            others = len(list(self._folder.glob(f"*{SUFFIX}"))) - len(recording.saved)
            if others < MAX_REPLAYS_FOR_BOTS:
                return
            while recording.saved:
                recording.saved.pop().unlink(missing_ok=True)
        except OSError as error:
            self._report(error)
            return
        if not self._has_said_full:
            self.problems.append(
                f"{self._folder} holds {MAX_REPLAYS_FOR_BOTS} replays or more, so matches among "
                "bots alone are no longer kept. People's matches still are."
            )
        self._has_said_full = True

    def _report(self, why: OSError | str) -> None:
        if isinstance(why, OSError):
            why = "it is not a folder" if isinstance(why, FileExistsError) else why.strerror or why
        self.problems.append(
            f"A replay cannot be saved in {self._folder}: {why}. "
            "Play goes on, and each new match is tried again."
        )
