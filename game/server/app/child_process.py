"""The process that launcher.py starts: a server whose terminal is a pipe from the game.

It reads its options as one line of JSON. It answers with another: where it listens, or what went
wrong. When its input closes it stops, unless it was first told to keep running. Then it stops
once it has been empty for `KEPT_EMPTY_SECONDS`.
"""

import asyncio
import json
import logging
import sys
import time
from collections.abc import Callable

from game.protocol import DEFAULT_PORT
from game.protocol.chat import MAX_CHAT_LENGTH
from game.server.app.addresses import LOOPBACK, join_addresses, own_address
from game.server.app.bootstrap import START_ERRORS, make_core
from game.server.app.console import Keyboard, never_blocking_output
from game.server.app.launcher import ANSWER_MARK, KEEP, HostOptions
from game.server.app.main_loop import HOST_ENDED, ListenError, MainLoop
from game.server.config.options import Config, build_server_table
from game.util.folders import replays_folder
from game.util.text import clean_line
from game.util.validation import DataError

KEPT_EMPTY_SECONDS = 15 * 60
SPARE_PORTS = 20

# These fields of `HostOptions` are also keys of a config's `[server]` table.
_SAME_KEYS = (
    *("name", "password", "bots", "bot_skill", "hold", "mode", "score_limit"),
    *("friendly_fire", "require_ready", "vote", "share"),
)


class ParentWatch:
    """Decides when a hosted server has no more reason to run."""

    def __init__(self, now: float) -> None:
        self.is_kept = False
        self._needed_at = now

    def is_done(self, now: float, *, has_parent: bool, has_people: bool) -> bool:
        if has_parent or (self.is_kept and has_people):
            self._needed_at = now
            return False
        return not self.is_kept or now - self._needed_at >= KEPT_EMPTY_SECONDS


class ErrorsToHost(logging.Handler):
    """Passes on the errors that libraries log, because this process has no terminal."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        super().__init__(logging.ERROR)
        self._warn = warn

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        line = record.getMessage() + (f": {error!r}" if error else "")
        self._warn(clean_line(line, MAX_CHAT_LENGTH))


def config_for(options: HostOptions) -> Config:
    """Raises `DataError`."""
    port = DEFAULT_PORT if options.port is None else options.port
    table = {
        "bind": LOOPBACK if options.is_private else options.bind or "",
        "port": 0 if options.is_private else port,
        "announce": not options.is_private,
        "maps": [options.map] if options.map else [],
        **{key: value for key in _SAME_KEYS if (value := getattr(options, key)) is not None},
    }
    record = str(replays_folder()) if options.record else ""
    try:
        server = build_server_table(table)._replace(
            record=record, playlist=tuple(options.playlist), mods=tuple(options.mods)
        )
        return Config(server, match_seconds=options.match_seconds)
    except DataError as error:
        raise DataError(f"The {str(error).removeprefix('server.')}") from None


def _answer(**fields: object) -> None:
    print(f"\n{ANSWER_MARK}{json.dumps(fields)}", flush=True)


def _serve(options: HostOptions, host_key: str, keyboard: Keyboard) -> None:
    config = config_for(options)
    core, bind = make_core(config, host_key), config.server.bind
    loop = MainLoop(
        core, config.server, on_log=lambda line: None, is_recorded=not options.is_private
    )
    logging.getLogger().addHandler(ErrorsToHost(loop.warn))
    watch = ParentWatch(time.monotonic())

    def report(port: int) -> None:
        others = [] if options.is_private else join_addresses(bind, port)
        _answer(address=own_address(bind, port), join_addresses=others)

    def watch_parent() -> None:
        has_parent = keyboard.is_open  # This is read first, so that no last line is missed.
        watch.is_kept |= KEEP in keyboard.take_lines()
        has_people = bool(core.clients.connections)
        if watch.is_done(time.monotonic(), has_parent=has_parent, has_people=has_people):
            loop.stop(HOST_ENDED, may_return=False)

    loop.stop_on_signals()
    asyncio.run(loop.serve(report, watch_parent, spare_ports=SPARE_PORTS))


def main() -> int:
    keyboard = Keyboard(sys.stdin)
    if (line := keyboard.wait_for_line()) is None:
        return 0
    request = json.loads(line)
    with never_blocking_output():
        try:
            _serve(HostOptions(**request["options"]), request["host_key"], keyboard)
        except (*START_ERRORS, ListenError) as error:
            _answer(error=str(error))
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
