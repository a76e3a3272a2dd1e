"""The answer's `write` lays out a client's copy of each ring, and its `read` plays from that."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.client.techniques import Techniques
from game.lab.experiment import Experiment
from game.rules.projectile_data import ProjectileData
from game.workshop.checks import kit
from game.workshop.checks.kit import Answer, Exercise, Options, compare, require
from net.ring import Ring, read_ring

_LETTERS = "abcdefghijklmnop"
_TRIAL_SECONDS = 5.5


def _write(answer: Answer, *arguments: object) -> int:
    return int(answer.ask("write", "the new count", lambda it: isinstance(it, int), *arguments))


def _read(answer: Answer, *arguments: object) -> tuple[list[Any], int]:
    form = "a pair: a list of entries, and the new cursor"
    entries, cursor = answer.ask("read", form, partial(kit.is_pair, list, int), *arguments)
    return entries, cursor


def plug_in(answer: Answer) -> Options:
    def their_read(
        ring: Ring[ProjectileData], cursor: int, is_due: Callable[[ProjectileData], bool]
    ) -> tuple[list[ProjectileData], int]:
        if ring.written - ring.oldest < ring.capacity:  # a joiner's copy has no earlier entries
            cursor = max(cursor, ring.oldest)
        slots: list[ProjectileData | None] = [None] * ring.capacity
        for number in range(ring.oldest, ring.written):
            _write(answer, slots, number, ring[number])
        entries, cursor = _read(answer, slots, ring.written, cursor, lambda it: it and is_due(it))
        return [entry for entry in entries if isinstance(entry, ProjectileData)], cursor

    return {"client_techniques": Techniques(read_ring=their_read)}


def _example(answer: Answer, written: int, cursor: int, not_due: str = "") -> tuple[str, object]:
    """Read a ring of four slots, into which the alphabet is being written."""
    slots: list[str | None] = [None] * 4
    for number in range(written):
        slots[number % 4] = _LETTERS[number]
    given, before = f"slots {slots}, written {written}, cursor {cursor}", list(slots)
    got = _read(answer, slots, written, cursor, lambda entry: entry != not_due)
    require(slots == before, "Reading must leave the slots as they are: others read them too.")
    return given + f"; {not_due!r} is not due" * bool(not_due), got


def writes(answer: Answer) -> None:
    """Entries go round the slots, and the count only grows."""
    slots: list[str | None] = [None] * 4
    counts = [_write(answer, slots, number, letter) for number, letter in enumerate("abcdef")]
    require(len(slots) == 4, "The list must keep its length. Assign to a slot, and do not append.")
    hint = "Entry 0 goes in slot 0, and after the last slot comes the first again."
    mistakes = [
        (list("defc"), "Each is one slot late. Store the entry first, and count it after."),
        (["f", None, None, None], f"Every entry goes in the same slot. {hint}"),
        (list("cdef"), f"Nothing needs to move along. {hint}"),
    ]
    compare("a, b, c, d, e and f, into four slots", slots, list("efcd"), hint, mistakes)
    hint = "The count grows by one. It never wraps: that is how a reader tells it was lapped."
    compare("the counts after each of those", counts, [1, 2, 3, 4, 5, 6], hint)


def catches_up(answer: Answer) -> None:
    """A reader plays each entry that it has missed, once."""
    hint = "Play the entries numbered from `cursor` up to, but not including, `written`."
    mistakes = [
        ((list("bc"), 1), "Return the new cursor, or the same shots play again on every frame."),
        ((list("bc"), 2), "The cursor is the number of the next entry to play, not of the last."),
        ((["b", "c", None], 4), "Entry number `written` does not exist yet. Stop before it."),
        (([None, *"abc"], 3), "The cursor has moved back. Only a lapped one needs moving."),
        ((["b"], 2), "Several shots can arrive at once. Loop until the cursor reaches `written`."),
    ]
    compare(*_example(answer, 3, 1), (list("bc"), 3), hint, mistakes)
    compare(*_example(answer, 3, 3), ([], 3), f"There is nothing new. {hint}")
    compare(*_example(answer, 2, 0), (list("ab"), 2), f"No entry has a number below 0. {hint}")


def wraps(answer: Answer) -> None:
    """A reader follows the writer past the last slot."""
    hint = "Entry number n is in slot n % len(slots). The cursor itself never wraps."
    compare(*_example(answer, 6, 3), (list("def"), 6), hint)
    hint = "A reader who is exactly one ring behind has lost nothing."
    compare(*_example(answer, 6, 2), (list("cdef"), 6), hint)


def is_lapped(answer: Answer) -> None:
    """A reader that was lapped plays what is left."""
    hint = "Only the last four entries still exist, and all four must play."
    mistakes = [
        ((list("jghijghij"), 10), f"Overwritten slots played as if they were old shots. {hint}"),
        ((list("hij"), 10), f"The oldest entry that is left was not played. {hint}"),
        ((list("ghij"), 5), "The entries are right, but the cursor must end after the last."),
        (([], 10), f"Four good entries were thrown away. {hint}"),
    ]
    compare(*_example(answer, 10, 1), (list("ghij"), 10), hint, mistakes)


def waits(answer: Answer) -> None:
    """An entry waits until it is due."""
    hint = "Stop at the first entry that is not due, and leave the cursor on it."
    mistakes = [
        ((list("ac"), 3), f"'b' is skipped, and will never play. {hint}"),
        ((["a"], 3), f"The cursor has passed 'b' and 'c', so they will never play. {hint}"),
    ]
    compare(*_example(answer, 3, 0, not_due="b"), (["a"], 1), hint, mistakes)


def any_ring(answer: Answer) -> None:
    """The same holds for rings of any size, read at random times."""
    for rng in kit.random_cases(40):
        size, written, cursor = rng.randint(1, 20), 0, 0
        slots: list[str | None] = [None] * size
        for _ in range(8):
            for number in range(written, written + rng.choice((0, 1, 3, size, 3 * size))):
                written = _write(answer, slots, number, f"#{number}")
                hint = f"Entry {number} is not where it belongs. This ring has {size} slots."
                require(slots[number % size] == f"#{number}" and written == number + 1, hint)
            first = max(cursor, written - size)
            end = rng.choice((written, rng.randint(first, written)))
            given = f"{size} slots, written {written}, cursor {cursor}; #{end} is not due"
            got = _read(answer, slots, written, cursor, f"#{end}".__ne__)
            hint = f"This ring has {size} slots, and a lapped reader may have to wait too."
            compare(given, got, ([f"#{number}" for number in range(first, end)], end), hint)
            cursor = end


def unwrap(answer: Answer) -> None:
    """The whole count is found again from its last byte."""
    answer.needs("unwrap", "low", "near")
    for rng in kit.random_cases():
        near = rng.randint(130, 99999)
        count = near + rng.randint(-127, 127)
        got = answer.ask("unwrap", "an int", lambda it: isinstance(it, int), count % 256, near)
        hint = "The count can be above `near` or below it, and across a multiple of 256."
        compare(f"low {count % 256}, near {near}", got, count, hint)


def trial(answer: Answer) -> str:
    """In the real client, a stall of three seconds costs Bob only what was overwritten."""
    their_read, agrees = plug_in(answer)["client_techniques"].read_ring, list[bool]()

    def comparing(*given: Any) -> Any:
        entries, cursor = their_read(*given)
        agrees.append(entries == read_ring(*given)[0])
        return entries, cursor

    experiment = Experiment(EXERCISE.scene, client_techniques=Techniques(read_ring=comparing))
    experiment.run(_TRIAL_SECONDS)
    hint = "The game's own reader plays other shots. Keep nothing of your own between calls."
    require(all(agrees), f"{experiment.finding} {hint}")
    return experiment.finding


EXERCISE = Exercise(
    "overflow",
    (
        "Bob's link stalls for three seconds at a time. "
        "Your write() and read() decide which of Ann's shots he sees.",
        "Press O, and watch the ring below.",
    ),
    {"write": ("slots", "written", "entry"), "read": ("slots", "written", "cursor", "is_due")},
    plug_in,
    (writes, catches_up, wraps, is_lapped, waits, any_ring),
    trial,
    unwrap,
    {IndexError: "Numbers grow for ever, and slots do not. An entry's number is not its slot."},
)
