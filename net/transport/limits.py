"""Limits on how often something may happen, so that one peer cannot use up the server."""

import logging
import time
from typing import Any

LOG_LINES_PER_S = 0.2
LOG_BURST_LINES = 20


class RateLimit:
    """A token bucket: allows `burst` events at once, and `per_second` in the long run."""

    def __init__(self, per_second: float, burst: int, now: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = float(burst)
        self._counted_at = now

    def allow(self, now: float) -> bool:
        """Count one event, and say whether it is within the limit."""
        earned = (now - self._counted_at) * self._per_second
        self._tokens = min(self._burst, self._tokens + earned)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class BoundedLog(logging.LoggerAdapter[logging.Logger]):
    """A log for things that strangers can cause. Lines over the limit are only counted."""

    def __init__(self, logger: logging.Logger) -> None:
        super().__init__(logger)
        self._limit = RateLimit(LOG_LINES_PER_S, LOG_BURST_LINES, time.perf_counter())
        self._left_out = 0

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        if not self.isEnabledFor(level):
            return
        if not self._limit.allow(time.perf_counter()):
            self._left_out += 1
            return
        if self._left_out:
            msg = f"{msg} ({self._left_out} earlier lines were left out)"
            self._left_out = 0
        super().log(level, msg, *args, **kwargs)
