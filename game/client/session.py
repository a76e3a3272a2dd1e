"""A client core on the end of a pipe: the handshake, the traffic, and how it all ended.

The window, the headless client and the harness all play through this one class.
"""

from game.client.claim_book import ClaimBook
from game.client.core import ClientCore
from game.client.scene import Scene
from game.client.techniques import ALL_TECHNIQUES, Techniques
from game.protocol.envelope import Kind, kind_of
from game.protocol.handshake import decode_goodbye, decode_welcome
from game.rules.perception import Pilot
from game.rules.world import PlayerData
from net.transport import Arrival, Pipe
from net.wire import WireError

STALLED_SECONDS = 0.5
LOST_SECONDS = 5.0
JOIN_SECONDS = 15.0
# A long frame means that this machine was away, which says nothing about the server.
_LONGEST_COUNTED_FRAME_SECONDS = 0.25


class Session:
    def __init__(self, pipe: Pipe, techniques: Techniques = ALL_TECHNIQUES) -> None:
        self.core: ClientCore | None = None  # until the welcome
        self.failure: str | None = None  # why it ended, in words for a player
        self._pipe = pipe
        self._techniques = techniques
        self._last_frame: float | None = None
        self._silent_seconds = 0.0

    @property
    def is_stalled(self) -> bool:
        return self.core is not None and self._silent_seconds > STALLED_SECONDS

    def frame(self, now: float, pilot: Pilot, *, hurry: bool = False) -> Scene | None:
        """Receive, play and send. Return `None` before joining and after a failure."""
        if self.failure is None:
            self._receive(now)
        if self.failure is not None or self.core is None:
            return None
        scene = self.core.frame(now, pilot, hurry=hurry)
        if message := self.core.take_message(now):
            self._pipe.send(message, now)
        return scene

    def close(self) -> None:
        self._pipe.close()

    def report(self) -> dict[str, object]:
        """Sum up the session. Scores are the current match's; the rest count from joining."""
        core = self.core
        roster = core.snapshot.roster if core else {}
        own = roster.get(core.welcome.player_id if core else 0, PlayerData("", 0))
        claims = core.shots.claims if core else ClaimBook()
        return {
            "player_id": own.player_id,
            "nickname": own.nickname,
            "kills": own.kills,
            "deaths": own.deaths,
            "rtt_ms": own.ping_ms,
            "shots": claims.shots,
            "hits_claimed": claims.hits_claimed,
            "hits_confirmed": claims.hits_confirmed,
            "rejections": {verdict.title: count for verdict, count in claims.rejections.items()},
            "corrections": core.own.corrections if core else 0,
            "state": core.snapshot.match.state.name.title() if core else None,
            "players": [data._asdict() for data in roster.values()],
        }

    def _receive(self, now: float) -> None:
        arrivals = self._pipe.receive(now)
        try:
            for arrival in arrivals:
                self._take(arrival)
        except WireError as error:
            self.failure = f"The server sent something that this client cannot use: {error}."
        self.failure = self.failure or self._pipe.failure or self._check_silence(now, arrivals)
        if self.failure is not None:
            self.close()

    def _take(self, arrival: Arrival) -> None:
        """Act on one message. One of an unknown kind is from a newer server, and is passed over."""
        kind = kind_of(arrival.message)
        if kind == Kind.WELCOME:
            self.core = ClientCore(*decode_welcome(arrival.message), self._techniques)
        elif kind == Kind.GOODBYE:
            self.failure = decode_goodbye(arrival.message) or "The server hung up."
        elif kind == Kind.SNAPSHOT:
            if self.core is None:
                raise WireError("a snapshot came before the welcome")
            self.core.receive_snapshot(arrival.message, arrival.time)

    def _check_silence(self, now: float, arrivals: list[Arrival]) -> str | None:
        elapsed = 0.0 if self._last_frame is None else now - self._last_frame
        self._last_frame = now
        self._silent_seconds += min(elapsed, _LONGEST_COUNTED_FRAME_SECONDS)
        if arrivals:
            self._silent_seconds = 0.0
        limit = LOST_SECONDS if self.core else JOIN_SECONDS
        if self._silent_seconds > limit:
            return f"Lost the server: nothing has come from it for {limit:g} seconds."
        return None
