"""The `tournament` command: a server for the learners' bots, and a window for the projector."""

import itertools
import random
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.util.arguments import between
from game.workshop.catalogue import LESSONS
from game.workshop.commands import Commands, add_command, show_in_a_window
from game.workshop.commands.teaching import TIME_LIMIT_SECONDS
from game.workshop.teaching.hand_ins import find_hand_ins
from game.workshop.teaching.marks import mark_all

if TYPE_CHECKING:
    from game.rules.perception import Pilot
    from game.view.screen import Screen

_RESULTS_SECONDS = 10


def add_commands(commands: Commands) -> None:
    add = add_command(commands, "tournament", tournament).add_argument
    add("folder", metavar="FOLDER", type=Path, help="laid out as for `mark`")
    add("--seconds", metavar="S", type=between(float, 1, 3600), default=90, help="of each match")
    add("--map", metavar="NAME|FILE", help="play every match on this map")
    add("--no-window", action="store_true", help="only print the results")


def tournament(arguments: Namespace) -> int:
    """For teachers: play the learners' bots against each other. This runs their code."""
    from game.bots.own import load_bot
    from game.lab.watchdog import stopping_endless_loops
    from game.server.app.bootstrap import START_ERRORS

    files = _files_that_run(arguments.folder)
    if len(files) < 2:
        print(f"A tournament needs two bots that run, and has {len(files)}.", file=sys.stderr)
        return 2

    try:
        with stopping_endless_loops(set(map(str, files.values())).__contains__):
            bots = {
                name: load_bot(file, print, random.getrandbits(32)) for name, file in files.items()
            }
            return _play(bots, arguments)
    except START_ERRORS as error:
        print(error, file=sys.stderr)
        return 2


def _files_that_run(folder: Path) -> dict[str, Path]:
    """Try each bot in a process of its own first, so that one that hangs cannot stop the rest."""
    lesson, (answers, notes) = LESSONS["bot"], find_hand_ins(folder)
    files = {name: each[lesson] for name, each in answers.items() if lesson in each}
    notes += [f"{name} has no {lesson.file_name}." for name in answers if name not in files]
    print(*notes, f"Trying {len(files)} bots.", sep="\n")
    entries = {name: {lesson: file} for name, file in files.items()}
    for name, results in mark_all(entries, TIME_LIMIT_SECONDS, print).items():
        if (failure := results[lesson].failure) and failure.status == "broken":
            print(f"{name} is left out. {failure.detail}")
            del files[name]
    return files


def _play(bots: dict[str, "Pilot"], arguments: Namespace) -> int:
    from game.rules.units import TICK_SECONDS
    from game.server.app.bootstrap import make_core
    from game.server.config.options import Config, ServerTable
    from game.workshop.teaching.tournament import Tournament

    table = ServerTable(maps=(arguments.map,) if arguments.map else (), hold=True, vote=False)
    rules = {"match": {"results_seconds": min(_RESULTS_SECONDS, arguments.seconds)}}
    server = make_core(Config(table, rules, match_seconds=arguments.seconds))
    contest = Tournament(server, bots, random.getrandbits(32), print)
    server.command("start")
    if arguments.no_window:  # Nobody watches, so the ticks do not wait for a clock.
        ticks = itertools.count()
        while not contest.champion:
            server.tick(next(ticks) * TICK_SECONDS)
        return 0

    def open_projector() -> "Screen":
        from game.workshop.teaching.projector import Projector

        return Projector(server, contest)

    return show_in_a_window(open_projector) or (0 if contest.champion else 1)
