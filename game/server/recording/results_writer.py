"""Saves each match's results in the background, and adds them to the standings.

A results file belongs to one running server, which holds its lock. Whatever goes wrong with the
file is reported, and play and the standings go on. Unsaved matches are tried again with the next.
"""

import contextlib
import functools
import re
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import filelock

from game.server.core import FinishedMatch
from game.server.recording.results import (
    Entry,
    ForeignFileError,
    Kind,
    Score,
    append_entry,
    read_entries,
    stamp,
    team_scores,
)
from game.server.recording.standings import Standings
from game.util.background import BackgroundWriter
from game.util.folders import data_folder

MAX_UNSAVED = 1000
# Bots play day and night. Their matches are saved only while the file is smaller than this.
MAX_BYTES_FOR_BOTS = 4 * 1024 * 1024

_LOCK_SECONDS = 1.0  # A server that has just been stopped may still hold the lock.


def usual_results_file(bind: str, port: int) -> Path:
    """Name it for the address. Two running servers cannot share one, and a restart keeps it."""
    host = "" if bind in ("", "0.0.0.0") else re.sub(r"[^\w.]", "_", bind) + "-"
    return data_folder() / "results" / f"{host}{port}.jsonl"


class ResultsWriter(BackgroundWriter):
    """Saves results in the first of `files` that it can lock. With none, it only counts them."""

    def __init__(self, files: Sequence[Path]) -> None:
        super().__init__()
        self.standings = Standings()
        self.is_failing = False
        self._has_said_full = False
        self._files = list(files)
        self._lock: filelock.BaseFileLock | None = None  # held on the first of the files
        self._unsaved: deque[Entry] = deque(maxlen=MAX_UNSAVED)
        self.submit(self._save)  # this opens the file, and reads the standings from it

    def add_match(self, match: FinishedMatch) -> None:
        mode = match.mode
        scores = tuple(
            Score(
                p.nickname, p.kills, p.deaths, p.is_bot, p.score, p.team.json_name, mode.has_won(p)
            )
            for p in match.players
        )
        at, teams = stamp(time.time()), team_scores(mode)
        entry = Entry(Kind.MATCH, at, match.map_name, scores, mode.name, teams)
        self.submit(functools.partial(self._add, entry))

    def reset_standings(self) -> None:
        self.submit(functools.partial(self._add, Entry(Kind.NEW_EVENING, stamp(time.time()))))

    def close(self) -> None:
        self.submit(self._finish)
        super().close()

    # Everything below runs on the writer's thread.

    def _add(self, entry: Entry) -> None:
        self.standings = self.standings.after(entry)
        if not (entry.is_bots_only and self._is_full_for_bots()):
            self._unsaved.append(entry)
        self._save()

    def _is_full_for_bots(self) -> bool:
        with contextlib.suppress(OSError):  # `_save` reports it
            if self._files and self._files[0].stat().st_size >= MAX_BYTES_FOR_BOTS:
                if not self._has_said_full:
                    self.problems.append(
                        f"{self._files[0]} is over {MAX_BYTES_FOR_BOTS >> 20} MiB, so matches "
                        "among bots alone are no longer added to it. People's matches still are."
                    )
                self._has_said_full = True
                return True
        return False

    def _finish(self) -> None:
        if self._unsaved:
            self._save()
        if self._lock:
            self._lock.release()

    def _save(self) -> None:
        while self._files:
            try:
                self._lock = self._lock or self._open(self._files[0])
                while self._unsaved:
                    append_entry(self._files[0], self._unsaved[0])
                    self._unsaved.popleft()
            except filelock.Timeout:
                self._give_up_file("is in use by another server")
            except ForeignFileError as error:
                self._give_up_file(str(error))
            except OSError as error:
                self._note_failure(error)
                return
            else:
                self.is_failing = False
                return

    def _open(self, file: Path) -> filelock.BaseFileLock:
        """Lock the file, and count what is in it."""
        if file.exists() and not file.is_file():
            raise ForeignFileError("is not an ordinary file")
        file.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{file.resolve()}.lock", timeout=_LOCK_SECONDS)
        with contextlib.ExitStack() as unlock_on_error:
            unlock_on_error.enter_context(lock)
            entries = [*read_entries(file), *self._unsaved]
            unlock_on_error.pop_all()
        self.standings = functools.reduce(Standings.after, entries, Standings())
        return lock

    def _give_up_file(self, why: str) -> None:
        file = self._files.pop(0)
        self.is_failing = not self._files
        instead = f"go to {self._files[0]}" if self._files else "will not be saved"
        self.problems.append(
            f"{file} {why}, and is left alone. Results {instead}; --results chooses another file."
        )

    def _note_failure(self, error: OSError) -> None:
        if not self.is_failing:
            self.problems.append(
                f"Results cannot be saved in {self._files[0]}: {error.strerror or error}. "
                "Play goes on, and they are tried again after each match."
            )
        self.is_failing = True
