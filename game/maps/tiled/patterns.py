"""Finds the maps that a world's patterns match: files beside it, placed by their names.

A pattern is a regular expression that captures two numbers, and some expressions take years to
fail. So the most work that matching could need is counted first, and too much is refused.
"""

import math
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.maps.layout import Point
from game.maps.tiled.fields import Fields, quoted

MAX_PATTERNS = 16
MAX_PATTERN_LENGTH = 200
MAX_FOLDER_FILES = 4096
MAX_MATCHING_STEPS = 50_000_000  # shared equally among the patterns

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
_EXAMPLE = r"part_(\d+)_(\d+)\.tmx"
# A repeated group has no useful bound on its work, and verbose mode could hide one.
_UNBOUNDED = re.compile(r"\)[*+{]|\(\?[a-zA-Z]*x")


class Member(NamedTuple):
    """A map of a world, and where its origin lies."""

    file_name: str
    at_px: Point


def match_patterns(world: Fields, folder: Path) -> list[Member]:
    patterns = world.parts("patterns", MAX_PATTERNS)
    names = _map_files(world, folder) if patterns else []
    members: dict[str, Member] = {}
    for number, listed in enumerate(patterns, start=1):
        pattern = listed.within(world, f"pattern {number}")
        expression = _compile(pattern, names, MAX_MATCHING_STEPS // len(patterns))
        for name in names:
            if name not in members and (match := expression.search(name)):
                at_px = _place(pattern, "X", match[1], name), _place(pattern, "Y", match[2], name)
                members[name] = Member(name, at_px)
    return list(members.values())


def _map_files(world: Fields, folder: Path) -> list[str]:
    try:
        names = [path.name for path in islice(folder.iterdir(), MAX_FOLDER_FILES + 1)]
    except OSError as error:
        raise world.error(f"its folder cannot be read: {error.strerror}") from None
    if len(names) > MAX_FOLDER_FILES:
        raise world.error(f"its folder has over {MAX_FOLDER_FILES:,} files; give it its own")
    # macOS leaves a hidden file beside each file that it copies to a memory stick.
    return sorted(n for n in names if n.lower().endswith(_MAP_SUFFIXES) and not n.startswith("."))


def _compile(pattern: Fields, names: list[str], steps: int) -> re.Pattern[str]:
    text = pattern.text("regexp")
    if (
        len(text) > MAX_PATTERN_LENGTH
        or _UNBOUNDED.search(text)
        or _most_steps(text, names) > steps
    ):
        raise pattern.error(f"its regexp could take too long; use a plain one like {_EXAMPLE}")
    try:
        expression = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", text))  # Tiled's named groups
    except (re.error, OverflowError) as error:
        raise pattern.error(f"its regexp is damaged ({quoted(str(error))}); mend it") from None
    if expression.groups != 2:
        raise pattern.error(f"its regexp must capture two numbers, x and y, like {_EXAMPLE}")
    return expression


def _most_steps(text: str, names: list[str]) -> int:
    """The start and each repeat may fall anywhere in a name, and each choice doubles that."""
    cuts = 1 + sum(map(text.count, "*+{"))
    choices = sum(map(text.count, "?|"))
    return sum(math.comb(len(name) + cuts, cuts) for name in names) << choices


def _place(pattern: Fields, axis: str, captured: str | None, name: str) -> float:
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", captured or ""):
        raise pattern.error(
            f"it captures {quoted(captured)} from {quoted(name)}; make it capture a whole number"
        )
    step_px, offset_px = pattern.number(f"multiplier{axis}", 1), pattern.number(f"offset{axis}", 0)
    return int(captured or "") * step_px + offset_px
