"""Plays a session with no window, on the real clock."""

import math
import time

from game.client.session import Session
from game.rules.perception import Pilot
from game.rules.units import TICK_HZ
from net.clock import TickClock


def play_headless(session: Session, pilot: Pilot, seconds: float | None = None) -> None:
    """Run frames until the session fails or the time is up."""
    start = time.perf_counter()
    end = start + (math.inf if seconds is None else seconds)
    frames = TickClock(TICK_HZ, start, max_catch_up_ticks=1)
    while session.failure is None and (now := time.perf_counter()) < end:
        if frames.due(now):
            session.frame(now, pilot)
        time.sleep(max(0.0, frames.next_tick_time - time.perf_counter()))
