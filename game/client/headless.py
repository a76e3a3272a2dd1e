"""Plays a session with no window, on the real clock."""

import math
import time
from collections.abc import Callable

from game.client.session import Session
from game.rules.perception import Pilot
from game.rules.units import TICK_HZ
from net.clock import TickClock

RETRY_SECONDS = 15.0  # short, because a script is waiting and nobody is there to give up


def play_headless(
    session: Session,
    pilot: Pilot,
    seconds: float | None = None,
    tell: Callable[[str], None] = lambda line: None,
) -> None:
    """Run frames until the session fails or the time is up. `tell` hears of each outage."""
    start = time.perf_counter()
    end = start + (math.inf if seconds is None else seconds)
    frames = TickClock(TICK_HZ, start, max_catch_up_ticks=1)
    while session.failure is None and (now := time.perf_counter()) < end:
        if frames.due(now):
            before = session.trouble
            session.frame(now, pilot)
            if session.trouble and not before:
                tell(f"{' '.join(session.trouble.split())} Trying to get back in.")
            elif before and not (session.trouble or session.failure):
                tell("Back in the game.")
        time.sleep(max(0.0, frames.next_tick_time - time.perf_counter()))
