"""Timers in game time. They count ticks, so a match with a mod still replays from its seed."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.rules.tuning import MAX_MATCH_SECONDS
from game.rules.units import ticks
from game.server.mods.callback import Callback, Function
from game.server.mods.context import Context
from game.util import validation
from game.util.user_code import check_function

MAX_TIMERS = 1024  # waiting, for each mod


class Timer:
    """What `game.after` and `game.every` return."""

    __slots__ = ("_waiting",)

    def __init__(self, waiting: "dict[Timer, _Scheduled]") -> None:
        self._waiting = waiting

    def cancel(self) -> bool:
        """Stop it, and say whether it was still waiting."""
        return self._waiting.pop(self, None) is not None


@dataclass
class _Scheduled:
    callback: Callback
    arguments: Sequence[object]
    due_tick: int
    repeat_ticks: int  # 0 for a timer that runs once


class Timers:
    """One mod's waiting timers."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._waiting: dict[Timer, _Scheduled] = {}

    def add(
        self, seconds: float, function: Function, arguments: Sequence[object], *, repeats: bool
    ) -> Timer:
        wait_ticks = max(1, ticks(validation.number("seconds", seconds, 0, MAX_MATCH_SECONDS)))
        check_function("function", function, [f"<{type(each).__name__}>" for each in arguments])
        if len(self._waiting) >= MAX_TIMERS:
            raise RuntimeError(f"a mod may have {MAX_TIMERS} timers waiting")
        callback = self._context.guard("a timer", function)
        timer, due_tick = Timer(self._waiting), self._context.world.tick + wait_ticks
        self._waiting[timer] = _Scheduled(callback, arguments, due_tick, wait_ticks * repeats)
        return timer

    def cancel_all(self) -> None:
        self._waiting.clear()

    def run_due(self) -> None:
        """Run them in the order that they were set. One may set or cancel any other."""
        for timer, scheduled in list(self._waiting.items()):
            if scheduled.due_tick <= self._context.world.tick and timer in self._waiting:
                scheduled.due_tick += scheduled.repeat_ticks
                if not scheduled.repeat_ticks:
                    timer.cancel()
                scheduled.callback(*scheduled.arguments)
                if not scheduled.callback.is_on:
                    timer.cancel()
