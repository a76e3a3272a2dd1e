"""An asyncio loop on a thread that never holds up the program's exit.

Python waits at exit for the threads of asyncio's usual executor, and a name lookup on one of
them can take half a minute. So here every thread is a daemon, including those for lookups.
"""

import asyncio
import contextlib
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from net.transport.resets import ignore_late_resets

# How many seconds a busy frame loop may keep the interpreter from this thread. Every step of
# reading a message waits that long again, so with the default of 5 ms, messages fall far behind.
# A shorter time costs more switches between threads. On Windows, Python rounds it down to whole
# milliseconds. With zero, a waiting thread would never sleep, and would use a whole core.
SWITCH_INTERVAL_S = 0.001 if sys.platform == "win32" else 0.0005

T = TypeVar("T")


def prioritise_network_threads() -> None:
    """Call this once in a program with a busy frame loop. It affects the whole process."""
    sys.setswitchinterval(SWITCH_INTERVAL_S)


class _DaemonExecutor(ThreadPoolExecutor):
    """Runs each job on a new daemon thread. asyncio requires this base class."""

    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(job(*args, **kwargs))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=run, name="name lookup", daemon=True).start()
        return future


class DaemonLoop:
    """Runs one coroutine to its end, then cancels whatever tasks it left behind."""

    def __init__(self, main: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(_DaemonExecutor())
        ignore_late_resets(self._loop)
        self._thread = threading.Thread(target=self._run, args=[main], name="network", daemon=True)
        self._thread.start()

    def call(self, function: Callable[[], object]) -> None:
        """From any thread, have the loop call a function soon, unless the loop has ended."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function)

    def join(self, timeout_s: float) -> None:
        """Wait for the loop to end, but for no longer than this."""
        self._thread.join(timeout_s)

    def _run(self, main: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            self._loop.run_until_complete(main())
        finally:
            self._loop.run_until_complete(_cancel_other_tasks())
            self._loop.close()


async def _cancel_other_tasks() -> None:
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=0.01)
