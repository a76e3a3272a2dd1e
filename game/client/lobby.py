"""The client's side of the "lobby" feature. Its main job is to stop the game's clock for a pause.

The clock stops when the news arrives, and stays stopped for exactly as long as the server's does.
So the client is as far ahead of the server after the pause as it was before.

See "Pausing" in docs/netcode.md.
"""

import math

from game.client.scene import Announcement, Cue
from game.maps.layout import Layout
from game.protocol.lobby import Lobby, decode_lobby, decode_preview
from game.rules.perception import Perception
from game.rules.units import TICK_HZ
from net.clock import PausableClock
from net.transport import Arrival

# If the news of a pause came late, the clock starts again as late, but by no more than this.
_LATEST_RESUME_SECONDS = 1.0
_MAX_PREVIEWS = 3


class ClientLobby:
    """What one connection has been told about the lobby."""

    def __init__(self) -> None:
        self.state = Lobby()
        self.previews: dict[str, Layout] = {}  # of the maps in the vote, by name
        self.clock = PausableClock()
        self._pause_began = 0.0  # It is before the clock stopped, if this client joined during it.
        self._counted = 0  # the last number of a countdown
        self._answer = ""

    def receive_state(self, arrival: Arrival) -> None:
        """Raises `WireError`."""
        was_paused, state = self.state.is_paused, decode_lobby(arrival.message)
        self.state, clock = state, self.clock
        if state.is_paused and not was_paused:
            clock.pause(arrival.time)
            self._pause_began = arrival.time - state.paused_ms / 1000
        if state.is_paused and state.pause_length_ms:
            resumes_at = self._pause_began + state.pause_length_ms / 1000
            clock.resumes_at = max(clock.paused_at, resumes_at)
        elif not state.is_paused:
            clock.resumes_at = min(clock.resumes_at, arrival.time + _LATEST_RESUME_SECONDS)

    def receive_preview(self, message: bytes) -> None:
        """Raises `WireError`."""
        layout = decode_preview(message)
        others = [each for each in self.previews.values() if each.name != layout.name]
        self.previews = {each.name: each for each in [*others, layout][-_MAX_PREVIEWS:]}

    def seconds_left(self, tick: int, now: float) -> int:
        """Return the number in the countdown to a match or to the end of a pause, or else 0."""
        if self.clock.is_paused(now):
            left = self.clock.resumes_at - now
            return 0 if left == math.inf else math.ceil(left)
        return max(0, math.ceil((self.state.start_tick - tick) / TICK_HZ))

    def announcements(self, tick: int, now: float) -> list[Announcement]:
        before, self._counted = self._counted, self.seconds_left(tick, now)
        is_new_number = self._counted > 0 and self._counted != before
        return [Announcement(Cue.COUNTDOWN, self._counted)] if is_new_number else []

    def bots_answer(self, seen: Perception) -> str:
        """Return the command that a bot should give, once. A bot has nobody to press a key."""
        is_awaited = seen.player_id in self.state.unready
        before = self._answer
        self._answer = "play" if self.state.is_idle else "ready" if is_awaited else ""
        return "" if self._answer == before else self._answer
