"""The results file: one line of JSON for each finished match, only ever appended to.

A server that is killed as it writes leaves a torn last line. Reading skips that line, and the next
write begins a new one, so nothing else is lost. A file that holds anything else is left alone.
"""

import json
import os
from datetime import UTC, datetime
from enum import Enum, auto
from pathlib import Path
from typing import Annotated, NamedTuple

from game.rules.modes import ModeState
from game.rules.records import TEAMS
from game.util.validation import Between, build, unbuild

RESULTS_VERSION = 1
MAX_READ_BYTES = 8 * 1024 * 1024  # of the file's end: about 1,500 matches of 64 players
MAX_SCORES = 1024  # in one line

_OPENING = b'{"version":%d,' % RESULTS_VERSION
_PADDING = b"\xef\xbb\xbf\0 \t\r"  # an editor's byte order mark, and the zeros of a power cut

_Count = Annotated[int, Between(-(2**31), 2**31)]


class ForeignFileError(Exception):
    """The file must be left as it is. The text completes a sentence that begins with its name."""


class Kind(Enum):
    MATCH = auto()
    NEW_EVENING = auto()  # the `standings reset` command


class Score(NamedTuple):
    nickname: str
    kills: _Count
    deaths: _Count
    is_bot: bool
    # The first release wrote none of these.
    score: int | None = None
    team: str | None = None
    has_won: bool | None = None


class TeamScore(NamedTuple):
    name: str
    score: _Count


class Entry(NamedTuple):
    kind: Kind
    at: str  # ISO 8601, with its offset from UTC
    map: str = ""
    players: Annotated[tuple[Score, ...], Between(0, MAX_SCORES)] = ()  # best first
    mode: str | None = None  # The first release played only "dm", and did not say so.
    teams: tuple[TeamScore, ...] | None = None

    @property
    def is_bots_only(self) -> bool:
        return self.kind is Kind.MATCH and all(score.is_bot for score in self.players)

    @property
    def unix_seconds(self) -> float:
        return datetime.fromisoformat(self.at).timestamp()


def team_scores(mode: ModeState) -> tuple[TeamScore, ...]:
    teams = TEAMS if mode.has_teams else ()
    return tuple(TeamScore(team.name.lower(), mode.score_of(team)) for team in teams)


def stamp(unix_seconds: float) -> str:
    return datetime.fromtimestamp(unix_seconds, UTC).isoformat(timespec="milliseconds")


def read_entries(path: Path) -> list[Entry]:
    """Return the whole entries, oldest first. Raises `OSError` or `ForeignFileError`."""
    if not path.exists():
        return []
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - MAX_READ_BYTES))
        lines = [line.strip(_PADDING) for line in stream.read(MAX_READ_BYTES).split(b"\n")]
    entries = [entry for line in lines if (entry := _decode(line))]
    is_only_torn = all(_OPENING.startswith(line[: len(_OPENING)]) for line in lines)
    if not entries and not is_only_torn:
        raise ForeignFileError("holds something other than results")
    return entries


def append_entry(path: Path, entry: Entry) -> None:
    """Return once the entry is on the disk, or raise `OSError`."""
    line = json.dumps({"version": RESULTS_VERSION, **unbuild(entry)}, separators=(",", ":"))
    with path.open("a+b", buffering=0) as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(0, size - 1))
        is_torn = stream.read(1) not in (b"", b"\n")
        data = b"\n" * is_torn + line.encode("ascii") + b"\n"
        try:
            while data:
                data = data[stream.write(data) :]
            os.fsync(stream.fileno())
        except OSError:
            stream.truncate(size)  # Otherwise a retry might count the match twice.
            raise


def _decode(line: bytes) -> Entry | None:
    try:
        fields = json.loads(line)
        version = fields.pop("version") if isinstance(fields, dict) else None
        if type(version) is int and version > RESULTS_VERSION:
            raise ForeignFileError("is from a newer Hindsight")
        entry = build(Entry, fields, "entry", strict=False)
        has_a_time = datetime.fromisoformat(entry.at).tzinfo is not None
    except (ValueError, KeyError, RecursionError):
        return None
    return entry if version == RESULTS_VERSION and has_a_time else None
