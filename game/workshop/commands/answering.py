"""The commands that work on an answer: start, check, lab and watch."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.workshop.checking import check_file
from game.workshop.commands import Commands, add_command, add_lesson, show_in_a_window, shown
from game.workshop.commands.reading import ask_for_prediction, reveal_prediction
from game.workshop.result import Result, describe
from game.workshop.saves import POLL_SECONDS, SaveWatcher
from game.workshop.teaching.reports import report_progress

if TYPE_CHECKING:
    from game.view.screen import Screen


def add_commands(commands: Commands) -> None:
    add_lesson(add_command(commands, "start", start))
    for run in check, lab, watch:
        parser = add_command(commands, run.__name__, run)
        add_lesson(parser)
        whose = parser.add_mutually_exclusive_group()
        whose.add_argument("--solution", action="store_true", help="use the solution")
        whose.add_argument("--file", type=Path, help="use this file, not your answer")
        if run is not check:
            parser.add_argument("--seconds", type=float, help="stop after this long")
            parser.add_argument("--screenshot", metavar="FILE", type=Path, help="of the last frame")
        if run is watch:
            parser.add_argument("--no-lab", action="store_true", help="open no window")


def start(arguments: Namespace) -> int:
    """Make the file for your answer."""
    if not _make_answer(arguments):
        answer = shown(arguments.answers.answer(arguments.lesson))
        print(f"Your answer is in {answer}. To start afresh, delete that file.")
    return 0


def check(arguments: Namespace) -> int:
    """Check your answer."""
    return 0 if _check_and_tell(arguments, _choose_file(arguments)).has_passed else 1


def lab(arguments: Namespace) -> int:
    """Run your answer in the lab, and again on each save."""
    file = _choose_file(arguments)
    watcher = SaveWatcher(Path(file), partial(check_file, arguments.lesson, file))
    result = watcher.check_now()
    if result.failure and result.failure.status == "broken":
        print(f"{result.failure.detail}\nThe lab opens once that is mended.", file=sys.stderr)
        return 2
    _ask_for_prediction(arguments)
    return _show_lab(arguments, result, watcher.poll)


def watch(arguments: Namespace) -> int:
    """Open the lab. On each save, check your answer and run it there."""
    file = _choose_file(arguments)
    watcher = SaveWatcher(Path(file), partial(_check_and_tell, arguments, file))
    if not arguments.no_lab:
        _ask_for_prediction(arguments)
        return _show_lab(arguments, watcher.check_now(), watcher.poll)
    watcher.check_now()
    print(f"\nWatching {file}. Each save checks it again. Ctrl+C stops.")
    began = time.monotonic()
    while arguments.seconds is None or time.monotonic() - began < arguments.seconds:
        watcher.poll()
        time.sleep(POLL_SECONDS)
    return 0


def _is_own(arguments: Namespace) -> bool:
    return not (arguments.solution or arguments.file)


def _make_answer(arguments: Namespace) -> bool:
    if is_new := bool(arguments.answers.start(arguments.lesson)):
        print(f"Made {shown(arguments.answers.answer(arguments.lesson))}. Write your answer there.")
    return is_new


def _choose_file(arguments: Namespace) -> str:
    lesson = arguments.lesson
    if not _is_own(arguments):
        return shown(arguments.file or lesson.solution)
    answer = arguments.answers.answer(lesson)
    if not _make_answer(arguments) and answer.read_bytes() == lesson.starter.read_bytes():
        print(f"{shown(answer)} is still the starter. If you have changed it, save it.")
    return shown(answer)


def _check_and_tell(arguments: Namespace, file: str) -> Result:
    lesson, folder = arguments.lesson, arguments.answers
    fingerprint = folder.fingerprint(lesson) if _is_own(arguments) and Path(file).exists() else ""
    result = check_file(lesson, file)
    print(f"\n{describe(result)}")
    if fingerprint:
        if result.has_passed and not folder.progress(lesson).has_passed:
            reveal_prediction(lesson, folder)
        elif not result.has_passed:
            print(f"Stuck? `{arguments.program} hint {lesson.name}` gives one hint at a time.")
        folder.record(lesson, result, fingerprint)
        report_progress(folder)
    return result


def _ask_for_prediction(arguments: Namespace) -> None:
    if _is_own(arguments) and arguments.seconds is None:
        ask_for_prediction(arguments.lesson, arguments.answers)


def _show_lab(arguments: Namespace, result: Result, poll: Callable[[], Result | None]) -> int:
    def open_lab() -> "Screen":
        from game.workshop.live_lab import LiveLab

        return LiveLab(arguments.lesson, result, poll)

    print(f"\nRunning {result.file} in the lab. Each save loads it again. Esc leaves.")
    return show_in_a_window(open_lab, arguments.seconds, arguments.screenshot)
