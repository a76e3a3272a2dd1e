"""The effects ring: a fixed list that holds the latest shots, and a reader who follows it."""

from collections.abc import Callable
from typing import Any


def write(slots: list[Any], written: int, entry: Any) -> int:
    """Store one more entry, and return the new count.

    slots:    a list whose length never changes
    written:  how many entries have ever been written, so this entry's number
    """
    # Your code goes here, in place of these lines, which use only one slot.
    slots[0] = entry
    return written + 1


def read(
    slots: list[Any], written: int, cursor: int, is_due: Callable[[Any], bool]
) -> tuple[list[Any], int]:
    """Return the entries to play now, oldest first, and the new cursor.

    cursor:  the number of the first entry that this reader has not played
    is_due:  is_due(entry) is true once the screen has reached the moment of that shot
    """
    # Your code goes here, in place of these lines, which play only the last shot.
    if cursor < written:
        return [slots[0]], written
    return [], cursor
