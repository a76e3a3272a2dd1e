"""Stops an endless loop in a learner's code, on every system and at no cost to the frame rate.

A second thread looks at this thread's stack many times a second. If it keeps finding the very
same call of a learner's function there, it raises an exception inside that call. It counts looks
and not seconds, so a computer that is busy or asleep is not mistaken for a loop.
"""

import ctypes
import gc
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

# Together these allow one call about 0.6 s. More would let a loop that appends fill the memory.
_LOOK_SECONDS = 0.04
_MOST_LOOKS = 15


class EndlessLoopError(KeyboardInterrupt):
    """It is a `KeyboardInterrupt` so that nothing catches it and calls the same code again."""

    def __str__(self) -> str:
        return "this loop never ends. What should change on each turn of it?"


@contextmanager
def stopping_endless_loops(is_theirs: Callable[[str], bool]) -> Iterator[None]:
    """Watch the calling thread. `is_theirs` says whether a learner wrote the file of this name."""
    watched, is_over = threading.get_ident(), threading.Event()
    # A learner's own script may be what opened the lab. Calls that are under way do not count.
    outside = {frame for frame, _ in traceback.walk_stack(sys._getframe())}

    def their_call() -> FrameType | None:
        call = None
        for frame in _stack_of(watched):
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return None  # An import can be slow.
            if frame in outside:
                break
            if is_theirs(frame.f_code.co_filename):
                call = frame
        return call

    def watch() -> None:
        last, looks = None, 0
        while not is_over.wait(_LOOK_SECONDS):
            call = their_call()
            last, looks = call, looks + 1 if call and call is last else 0
            if looks >= _MOST_LOOKS:  # This repeats, in case the loop catches the exception.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(watched), ctypes.py_object(EndlessLoopError)
                )

    thread = threading.Thread(target=watch, name="watchdog", daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_over.set()


def _stack_of(thread: int) -> list[FrameType]:
    """Return another thread's calls, with the innermost first.

    Python 3.11 may collect garbage in the middle of reading a frame. The other thread can then run
    and free that frame, which crashes the program. So the collector waits.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return [frame for frame, _ in traceback.walk_stack(sys._current_frames()[thread])]
    finally:
        if was_enabled:
            gc.enable()
