"""Loads a bot's file, and calls its `play` so that nothing it raises reaches the client.

A mistake costs the bot one tick, in which it does nothing. Each is reported once, with its line.
Only Ctrl-C passes through.
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.bots.navigator import Trip
from game.bots.own.action import Action
from game.bots.own.actuator import Actuator
from game.bots.own.me import Me, Observer
from game.bots.screen import Screen
from game.rules.intent import Intent
from game.rules.level import Level
from game.rules.perception import Perception, Pilot
from game.rules.records import MatchState
from game.rules.units import TICK_SECONDS
from game.util import user_code
from game.util.validation import choice, must_be

MAX_REPORTS = 20
MAX_REPORT_LENGTH = 400

Play = Callable[[Me], object]
Report = Callable[[str], None]


class BotError(ValueError):
    """A bot that cannot be loaded. The text names its file, the line and the cause."""


def _to_stderr(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def load_bot(path: str | Path, report: Report = _to_stderr, seed: int = 0) -> Pilot:
    """Run a bot's file, or raise `BotError`. `report` hears of the mistakes that it makes later."""
    file = str(path)
    try:
        source = user_code.read_source(Path(path), file, "bot")
        _, names = user_code.run_source(f"hindsight_bot_{Path(path).stem}", file, source)
    except FileNotFoundError:
        hint = "" if file.endswith(".py") else " A server's address goes before --bot."
        raise BotError(f"{file}: there is no such bot file.{hint}") from None
    except ValueError as error:
        raise BotError(str(error)) from None
    if "play" not in names:
        raise BotError(f"{file}: a bot needs a function that starts `def play(me):`.")
    try:
        user_code.check_function("play", names["play"], ["me"])
    except ValueError as error:
        line = user_code.defining_line(names["play"], file)
        raise BotError(f"{user_code.place(file, line)}: {error}") from None
    return _OwnBot(names["play"], file, report, random.Random(seed))


class _OwnBot:
    """A `Pilot` that asks a user's `play` function."""

    def __init__(self, play: Play, file: str, report: Report, rng: random.Random) -> None:
        self._play, self._file, self._report, self._rng = play, file, report, rng
        self._reported: set[object] = set()
        self._memory: dict[Any, Any] = {}
        self._ticks = 0
        self._life: tuple[Level, int] | None = None
        self._angle = 0.0

    def decide(self, level: Level, seen: Perception) -> Intent:
        self._ticks += 1
        if not seen.pawn.is_alive or seen.match.state is MatchState.FINISHED:
            return Intent(aim=self._angle)
        if self._life != (level, seen.pawn.life):
            self._life = level, seen.pawn.life
            self._observer = Observer(level, self._rng, self._memory)
            self._actuator = Actuator(level, self._rng)
        observer, actuator = self._observer, self._actuator
        screen = Screen.of(level, seen.pawn, self._angle)
        me = observer.look(seen, screen, actuator.goal, self._ticks * TICK_SECONDS)
        intent = actuator.carry_out(self._ask(level, me), seen.pawn, seen.tick)
        if actuator.goal and actuator.trip is not Trip.UNDER_WAY:
            observer.end_trip(actuator.goal, has_arrived=actuator.trip is Trip.ARRIVED)
        self._angle = intent.aim
        return intent

    def _ask(self, level: Level, me: Me) -> Action:
        try:
            return _checked(level, self._play(me))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a bot's `exit()` must not end the match either
            self._report_once(error)
            return Action()

    def _report_once(self, error: BaseException) -> None:
        line = user_code.failing_line(error, self._file)
        cause = user_code.describe(error) if line else str(error)
        # A wrong answer has no line of its own, so its first word tells the kinds apart.
        mistake = (line, type(error)) if line else (None, cause.partition(" ")[0])
        if mistake in self._reported or len(self._reported) >= MAX_REPORTS:
            return
        self._reported.add(mistake)
        where = user_code.place(self._file, line or user_code.defining_line(self._play, self._file))
        self._report(f"{where}: {cause[:MAX_REPORT_LENGTH]}")


def _checked(level: Level, answer: object) -> Action:
    if answer is None:
        raise ValueError("play ended without `return Action(...)`. To wait, `return Action()`.")
    if not isinstance(answer, Action):
        raise must_be("what play returns", "an Action(...)", answer)
    if answer.weapon is not None:
        choice("weapon", answer.weapon, [each.name for each in level.tuning.weapons])
    return answer
