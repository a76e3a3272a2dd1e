"""Reads the words that follow a command: a number, "on" or "off", or a name."""

from collections.abc import Collection

from game.server.commands.server import CommandError
from game.util.suggestions import did_you_mean
from game.util.text import name_key

_MAX_DIGITS = 9


def read_number(words: str, low: int, high: float, usage: str) -> int:
    """Return a whole number from `low` to `high`. Anything else is answered with `usage`."""
    is_number = words.isascii() and words.isdigit() and len(words) <= _MAX_DIGITS
    if not (is_number and low <= int(words) <= high):
        raise CommandError(usage)
    return int(words)


def read_on_or_off(command: str, words: str) -> bool:
    if words.lower() not in ("on", "off"):
        raise CommandError(f"Say '{command} on' or '{command} off'.")
    return words.lower() == "on"


def read_name(kind: str, words: str, names: Collection[str]) -> str:
    """Return the one of `names` that is meant. Anything else is answered with a list of them."""
    for name in names:
        if name_key(name) == name_key(words):
            return name
    problem = f"There is no {kind} {words[:64]!r}.{did_you_mean(words, names)} " if words else ""
    raise CommandError(f"{problem}The {kind}s are: {', '.join(names) or 'none'}.")
