"""The subcommands. A new module here needs an `add_commands`, and a place in command.py's list."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from game.workshop.catalogue import LESSONS, Lesson, lesson_called
from game.workshop.progress import AnswerFolder

if TYPE_CHECKING:
    from game.view.screen import Screen

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Run = Callable[[argparse.Namespace], int]


def add_command(commands: Commands, name: str, run: Run) -> argparse.ArgumentParser:
    """The first line of the function's docstring is the command's help."""
    words = (run.__doc__ or "").partition("\n")[0]
    parser = commands.add_parser(name, help=words, description=words, allow_abbrev=False)
    parser.set_defaults(run=run)
    return parser


def add_lesson(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", type=_lesson, help=", ".join(LESSONS))
    add_answers(parser)


def add_answers(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--answers",
        metavar="FOLDER",
        type=lambda words: AnswerFolder(Path(words)),
        default=argparse.SUPPRESS,
        help="keep your answers in this folder",
    )


def _lesson(words: str) -> Lesson:
    try:
        return lesson_called(words)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def shown(path: Path) -> str:
    """Return a path as it would be typed in the current folder."""
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


def show_in_a_window(
    opener: Callable[[], "Screen"], seconds: float | None = None, screenshot: Path | None = None
) -> int:
    """Return the exit code. `opener` may import pygame, which has been checked by then."""
    from game.view.menu.pygame_check import pygame_problem

    if problem := pygame_problem():
        print(problem, file=sys.stderr)
        return 2
    from game.view.screen import ScreenError
    from game.view.window import WindowError, run_screen

    try:
        run_screen(opener, seconds=seconds, screenshot=screenshot)
    except (ScreenError, WindowError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0
