"""A limit on how often something may happen, so that one peer cannot use up the server."""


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
