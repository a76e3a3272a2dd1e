"""The first code that runs in each of the app's programs. The program's name says what follows.

Like Python itself, each also takes `-m MODULE`. So the game starts a hosted server from
`sys.executable` in the same way in the app as in a clone.
"""

import contextlib
import ctypes
import faulthandler
import multiprocessing
import os
import pkgutil
import runpy
import sys
import time
import tomllib
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import IO

import game
from game.util.folders import data_folder

MAX_LOG_BYTES = 1024 * 1024  # A longer log is begun again.

_PARENT = -1  # Windows takes this for the process that started ours.


def main() -> int:
    multiprocessing.freeze_support()
    _use_parents_console()
    match sys.argv[1:]:
        case ["-m", module, *arguments] | ["-P", "-m", module, *arguments]:
            sys.argv[1:] = arguments
            return run_logged(lambda: _run_module(module), is_watched=True)
    settings = (Path(game.__file__).parents[1] / "pyproject.toml").read_text("utf-8")
    programs = tomllib.loads(settings)["project"]["scripts"]
    entry = programs.get(Path(sys.executable).stem.lower(), programs["hindsight"])
    return run_logged(lambda: pkgutil.resolve_name(entry)(), is_watched=_is_watched())


def run_logged(program: Callable[[], int], *, is_watched: bool) -> int:
    """Log any crash. If nobody watches the error stream, log that too, and report in a dialog."""
    log = _open_log()
    faulthandler.enable(log)  # for a crash in a driver, after which no Python runs
    if not is_watched:
        sys.stderr = log
    try:
        code = program()
    except SystemExit as ending:  # For example, a shortcut gives a wrong flag.
        if ending.code:
            _point_to_the_reason(log, is_watched)
        raise
    except Exception:
        code = 1
        for stream in {log, sys.stderr}:
            traceback.print_exc(file=stream)
        if is_watched:
            print(f"Hindsight has crashed. The details are also in {log.name}", file=sys.stderr)
    if code:
        _point_to_the_reason(log, is_watched)
    return code


def _point_to_the_reason(log: IO[str], is_watched: bool) -> None:
    if not is_watched:
        _show_dialog(f"Hindsight stopped. The reason is at the end of this file:\n\n{log.name}")
    elif _has_own_console():  # It stays open for as long as the dialog does.
        _show_dialog("Hindsight stopped. The reason is in its text window.")


def _run_module(module: str) -> int:
    runpy.run_module(module, run_name="__main__")
    return 0


def _is_watched() -> bool:
    """After a double click there are no arguments, and errors go nowhere or to a system log."""
    return sys.stderr is not None and (sys.stderr.isatty() or len(sys.argv) > 1)


def _use_parents_console() -> None:
    """Windows gives a windowed program no console, even when it was started from one."""
    lacks_stream = sys.stdout is None or sys.stderr is None
    if sys.platform == "win32" and lacks_stream and ctypes.windll.kernel32.AttachConsole(_PARENT):
        console = Path("CONOUT$").open("w", buffering=1, encoding="utf-8")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console


def _has_own_console() -> bool:
    """After a double click on Windows, the server has a console that closes when it ends."""
    if sys.platform == "win32" and sys.stderr is not None and sys.stderr.isatty():
        return ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2) == 1
    return False


def _open_log() -> IO[str]:
    file = data_folder() / "hindsight.log"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if file.exists() and file.stat().st_size > MAX_LOG_BYTES else "a"
        log = file.open(mode, buffering=1, encoding="utf-8", errors="backslashreplace")
        log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Hindsight {game.__version__} started\n")
    except OSError:  # The game can be played without a log.
        return Path(os.devnull).open("w", encoding="utf-8")
    return log


def _show_dialog(text: str) -> None:
    with contextlib.suppress(Exception):  # pygame or the display may be what failed
        import pygame

        pygame.display.message_box("Hindsight", text, message_type="error")


if __name__ == "__main__":
    sys.exit(main())
