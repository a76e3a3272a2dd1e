"""Finds the line of a learner's own code behind an exception."""

import linecache
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import game
import net
from game.lab.watchdog import EndlessLoopError
from game.util.archives import IS_APP
from game.util.user_code import describe, place

MAX_CAUSE_LENGTH = 400
UNUSABLE_RESULT = "The game could not use what your code returned."
_NOT_THEIRS = [
    *(Path(str(package.__file__)).parent for package in (game, net)),
    *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")),
]


class GivenCodeError(Exception):
    """A learner's function has returned something unusable. The text is "place: cause"."""


class Fault(NamedTuple):
    place: str  # the file and the line
    source: str  # of that line
    cause: str


def fault_of(error: BaseException, given: Iterable[object]) -> Fault | None:
    """`given` is all that was handed to the lab. `None` if a learner wrote none of it."""
    if isinstance(error, GivenCodeError):
        where, _, cause = str(error).partition(": ")
        return Fault(where, "", cause[:MAX_CAUSE_LENGTH])
    cause = str(error) if isinstance(error, EndlessLoopError) else describe(error)
    cause = cause[:MAX_CAUSE_LENGTH]
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_theirs(file := frame.f_code.co_filename):
            return _fault(file, line, cause)
    for each in given:  # their function has returned, and the game has failed on its result
        code = getattr(getattr(each, "decide", each), "__code__", None)
        if code and is_theirs(code.co_filename):
            cause = f"{UNUSABLE_RESULT} {cause}"
            return _fault(code.co_filename, code.co_firstlineno, cause)
    return None


@cache
def is_theirs(file: str) -> bool:
    # In the app, a built-in module's code names no folder: it says "game/lab/lab.py".
    module = ".".join(Path(file).parts).removesuffix(".py").removesuffix(".__init__")
    if IS_APP and module in sys.modules:
        return False
    return not file.startswith("<") and not any(map(Path(file).is_relative_to, _NOT_THEIRS))


def _fault(file: str, line: int, cause: str) -> Fault:
    linecache.checkcache(file)
    return Fault(place(file, line), linecache.getline(file, line).strip()[:MAX_CAUSE_LENGTH], cause)
