"""A client core on the end of a connection: the handshake, the traffic, and getting back in.

The window, the headless client and the harness all play through this one class. When the
connection is lost, it dials again with the token from its welcome, and gets the same player back.

    From        When                                         To
    JOINING     a welcome arrives                            LOADING
    LOADING     its map is ready: at once, unless it is big  PLAYING
    PLAYING     a welcome arrives, with another map          LOADING
    PLAYING     the connection is lost                       RETURNING
    RETURNING   a welcome arrives                            LOADING
    any         the server refuses, time runs out, `close`   ENDED
"""

from collections import deque
from collections.abc import Callable, Mapping
from enum import Enum, auto

from game.client.announcer import Announcer
from game.client.claims import PendingClaims
from game.client.controls import Controls
from game.client.core import ClientCore
from game.client.lobby import ClientLobby
from game.client.net_samples import NetSampler
from game.client.report import make_report
from game.client.requests import PendingRequests
from game.client.scene import Scene
from game.client.techniques import ALL_TECHNIQUES, Techniques
from game.client.transports import OpenDatagrams, Transports
from game.protocol.art import ArtReceiver
from game.protocol.chat import MAX_CHAT_LENGTH, Notice, Request, decode_notice, encode_request
from game.protocol.envelope import Kind, kind_of
from game.protocol.features import FEATURES, UDP
from game.protocol.handshake import Hello, Welcome, decode_goodbye, decode_welcome, encode_goodbye
from game.protocol.link_settings import DebugOverrides
from game.protocol.lobby import Lobby
from game.protocol.setup import HostChoices, decode_setup
from game.protocol.snapshot import SNAPSHOT
from game.protocol.spectators import decode_spectators
from game.rules.perception import Pilot
from game.util.steps import Job, Steps
from game.util.text import clean_line
from net.transport import Arrival, Pipe
from net.wire import WireError

# After this much silence the screen shows a warning. Any shorter, and Wi-Fi would make it flicker.
STALLED_SECONDS = 0.5
# After this much silence the client dials again. Any shorter, and a stall would cost a life.
LOST_SECONDS = 4.5
# How long to wait for a welcome. It allows for a large map on a slow link.
JOIN_SECONDS = 15.0
# The pause between attempts. Shorter gets back in sooner, but uses up the server's join limit.
REDIAL_SECONDS = 0.5
# A longer frame means that this machine was paused, which says nothing about the server.
_LONGEST_COUNTED_FRAME_SECONDS = 0.25

Dial = Callable[[Mapping[str, object]], Pipe]  # opens a connection with this hello


class SessionState(Enum):
    JOINING = auto()
    LOADING = auto()
    PLAYING = auto()
    RETURNING = auto()
    ENDED = auto()


class Session:
    """One client's time on one server, across maps and lost connections."""

    def __init__(
        self,
        dial: Dial,
        hello: Hello,
        techniques: Techniques = ALL_TECHNIQUES,
        *,
        retry_seconds: float = 0.0,
        on_token: Callable[[str], None] = lambda token: None,
        open_datagrams: OpenDatagrams | None = None,
    ) -> None:
        self.state = SessionState.JOINING
        self.reason: str | None = None  # why it is returning or has ended, in words for a player
        self.core: ClientCore | None = None  # from the newest welcome
        self.notices: deque[Notice] = deque(maxlen=200)  # whoever shows them empties it
        self.art = ArtReceiver()
        self.spectators: Mapping[int, str] = {}  # their names by number; only a host is told
        self.host_choices: HostChoices | None = None  # likewise
        self.client_lobby = ClientLobby()
        self.wants_diagnostics = False  # set it to get the server's `NetStats` and `ShotReview`s
        self.net_stats = NetSampler()
        self.transport = "socketio"  # or "udp": how snapshots were coming in the last frame
        self._dial = dial
        features = tuple(each for each in FEATURES if open_datagrams or each != UDP)
        self._hello = hello._replace(features=hello.features or features)
        self._open_datagrams = open_datagrams
        self._techniques = techniques
        self._retry_seconds = retry_seconds
        self._on_token = on_token
        self._claims = PendingClaims()
        self._requests = PendingRequests()
        self._loading: Job[None] | None = None
        self._announcer = Announcer()
        self._past_corrections = 0
        self._snapshot = SNAPSHOT.blank  # the newest, even if a new welcome has come since
        self._transports: Transports | None = self._connect()
        self._now: float | None = None
        self._silent_seconds = 0.0
        self._returning_seconds = 0.0

    def frame(self, now: float, pilot: Pilot, *, hurry: bool = False) -> Scene | None:
        """Receive, play and send. Return `None` whenever there is no game to draw."""
        self._count_time(now)
        self._receive(now)
        core, transports = self.core, self._transports
        if not (self.state is SessionState.PLAYING and core and transports):
            return None
        game_time = self.client_lobby.clock.time(now)
        scene = core.frame(game_time, pilot, hurry=hurry and not self.is_paused)
        self._send_inputs(core, transports, game_time, now)
        if scene:
            scene.events.extend(self.client_lobby.announcements(scene.seen.tick, now))
            self._answer_for_a_bot(pilot, scene)
            window = transports.receive_window(now)
            self.transport = "udp" if window else "socketio"
            self.net_stats.read(core, self.corrections, now, window)
        return scene

    @property
    def failure(self) -> str | None:
        """Why the session has ended, unless it was closed on purpose."""
        return self.reason if self.state is SessionState.ENDED else None

    @property
    def trouble(self) -> str | None:
        """Why the session is trying to get back in, while it is."""
        return self.reason if self.state is SessionState.RETURNING else None

    @property
    def loading_progress(self) -> float | None:
        """How much of the map is ready, from 0 to 1, while it loads."""
        return self._loading.progress if self._loading else None

    @property
    def is_stalled(self) -> bool:
        is_silent = self._silent_seconds > STALLED_SECONDS + self._first_snapshot_seconds
        return self.state is SessionState.PLAYING and is_silent

    @property
    def lobby(self) -> Lobby:
        return self.client_lobby.state

    @property
    def is_paused(self) -> bool:
        return self.client_lobby.clock.is_paused(self._now or 0.0)

    @property
    def imposed(self) -> DebugOverrides:
        return self.core.snapshot.imposed if self.core else DebugOverrides()

    @property
    def corrections(self) -> int:
        return self._past_corrections + (self.core.own.corrections if self.core else 0)

    def use(self, techniques: Techniques) -> None:
        """Play with these from now on."""
        self._techniques = techniques
        if self.core:
            self.core.use(techniques)

    def say(self, text: str) -> bool:
        """Chat. Return false if there is no connection to send it on."""
        return self._request(Request(say=clean_line(text, MAX_CHAT_LENGTH)))

    def command(self, line: str) -> bool:
        """Give the server a command. Most are only for the host. Its answer is a notice."""
        return self._request(Request(command=clean_line(line, MAX_CHAT_LENGTH)))

    def close(self) -> None:
        """Leave on purpose, so that the server keeps no place free."""
        self._send(encode_goodbye(0, ""))
        self._hang_up()
        self.state = SessionState.ENDED

    def report(self) -> dict[str, object]:
        """Sum up the session."""
        has_joined = self.core is not None
        return make_report(
            self._snapshot, self._claims, self.corrections, self.transport, has_joined
        )

    @property
    def _first_snapshot_seconds(self) -> float:
        """A delayed spectator has to wait this long after the welcome."""
        core = self.core
        return core.welcome.delay_seconds if core and core.snapshot is SNAPSHOT.blank else 0

    def _connect(self) -> Transports:
        return Transports(self._dial(self._hello.as_auth()), self._open_datagrams)

    def _send(self, message: bytes) -> bool:
        is_joined = self.state in (SessionState.LOADING, SessionState.PLAYING)
        if self._transports and is_joined:
            self._transports.pipe.send(message, self._now or 0.0)
        return is_joined

    def _answer_for_a_bot(self, pilot: Pilot, scene: Scene) -> None:
        if not isinstance(pilot, Controls) and (line := self.client_lobby.bots_answer(scene.seen)):
            self.command(line)

    def _send_inputs(
        self, core: ClientCore, transports: Transports, game_time: float, now: float
    ) -> None:
        if bundle := core.take_bundle(game_time, self.wants_diagnostics):
            next_input = core.snapshot.header.next_input
            try:
                self.net_stats.up_bytes += transports.send_inputs(
                    core.epoch, bundle, next_input, now
                )
            except WireError as error:  # A pilot has returned something that is out of range.
                self._lose(f"An input could not be sent: {error}.", may_return=False)

    def _request(self, request: Request) -> bool:
        if is_sent := self._send(encode_request(0, request)):
            self._requests.add(request)
        return is_sent

    def _count_time(self, now: float) -> None:
        """Run the timers. While returning, dial again or give up when it is time to."""
        elapsed = 0.0 if self._now is None else min(now - self._now, _LONGEST_COUNTED_FRAME_SECONDS)
        self._now = now
        self._silent_seconds += elapsed
        if self.state is not SessionState.RETURNING:
            return
        self._returning_seconds += elapsed
        if self._returning_seconds > self._retry_seconds:
            reason = f"{self.reason} Gave up after {self._retry_seconds:g} seconds."
            self._lose(reason, may_return=False)
        elif self._transports is None and self._silent_seconds > REDIAL_SECONDS:
            self._transports, self._silent_seconds = self._connect(), 0.0

    def _receive(self, now: float) -> None:
        if (transports := self._transports) is None:
            return
        try:
            if self._read_arrivals(transports, now):
                self._check_connection(transports.pipe)
        except WireError as error:
            reason = f"The server sent something that this client cannot use: {error}."
            self._lose(reason, may_return=False)

    def _read_arrivals(self, transports: Transports, now: float) -> bool:
        """Return false if a goodbye, or a map that is still loading, stopped the reading."""
        if not self._load_map():
            return False
        transports.receive(now)
        if self.is_paused and transports.do_datagrams_pass(now):
            self._silent_seconds = 0.0  # A probe's answer is enough, if the pipe stalls.
        while transports.unread:
            arrival, self._silent_seconds = transports.unread.popleft(), 0.0
            self.net_stats.down_bytes += len(arrival.message)
            self._read(arrival)
            if self._transports is None or not self._load_map():
                return False
        return True

    def _check_connection(self, pipe: Pipe) -> None:
        is_playing = self.state is SessionState.PLAYING
        limit = LOST_SECONDS + self._first_snapshot_seconds if is_playing else JOIN_SECONDS
        if pipe.failure is not None:
            self._lose(pipe.failure, may_return=not pipe.was_refused)
        elif self._silent_seconds > limit:
            reason = f"Lost the server: nothing has come from it for {limit:g} seconds."
            self._lose(reason, may_return=True)

    def _read(self, arrival: Arrival) -> None:
        """Act on one message. One of an unknown kind is from a newer server, and is ignored."""
        kind = kind_of(arrival.message)
        if kind == Kind.WELCOME:
            self.state, self.reason = SessionState.LOADING, None
            self._loading, self.art = Job(self._start_map(arrival.message)), ArtReceiver()
        elif kind == Kind.GOODBYE:
            reason, may_return = decode_goodbye(arrival.message)
            self._lose(reason or "The server hung up.", may_return)
        elif kind == Kind.NOTICE:
            self.notices.append(notice := decode_notice(arrival.message))
            if self.core:
                self._requests.on_notice(notice, self.core.welcome.player_id)
        elif kind == Kind.ART:
            self.art.receive(arrival.message)
        elif kind == Kind.SPECTATORS:
            self.spectators = decode_spectators(arrival.message)
        elif kind == Kind.SETUP:
            self.host_choices = decode_setup(arrival.message)
        elif kind == Kind.LOBBY:
            self.client_lobby.receive_state(arrival)
        elif kind == Kind.MAP_PREVIEW:
            self.client_lobby.receive_preview(arrival.message)
        elif kind in (Kind.SNAPSHOT, Kind.BASED_SNAPSHOT):
            if self.core is None or self.state is not SessionState.PLAYING:
                raise WireError("a snapshot came before the welcome")
            self.core.receive_snapshot(arrival.message, self.client_lobby.clock.time(arrival.time))
            self._snapshot = self.core.snapshot

    def _load_map(self) -> bool:
        """Do one step of loading, if a map needs it. Say whether messages can be read now."""
        if self._loading:
            self._silent_seconds = 0.0
            if self._loading.advance():
                self._loading, self.state = None, SessionState.PLAYING
        return self._loading is None

    def _start_map(self, message: bytes) -> Steps[None]:
        """Make a new core. A welcome comes on joining, on getting back in, and with each map."""
        epoch, welcome = decode_welcome(message)
        old = self.core
        if old and _level_text(welcome) == _level_text(old.welcome):
            level = old.level  # as on getting back in, or on coming back from being idle
        else:
            level = yield from welcome.load_level()
        corrections = self.corrections
        self._claims.forget_unanswered()
        self.core = ClientCore(
            epoch, welcome, level, self._techniques, self._claims, self._announcer
        )
        self._past_corrections = corrections
        if self._transports:
            self._transports.on_welcome(welcome)
        if welcome.token != self._hello.token:
            self._hello = self._hello._replace(token=welcome.token)
            self._on_token(welcome.token)

    def _lose(self, reason: str, may_return: bool) -> None:
        self._hang_up()
        self.notices += self._requests.give_up()
        if self.state is SessionState.JOINING or not (may_return and self._retry_seconds):
            self.state, self.reason = SessionState.ENDED, reason
        elif self.state is SessionState.PLAYING:
            self.state, self.reason, self._returning_seconds = SessionState.RETURNING, reason, 0.0

    def _hang_up(self) -> None:
        if self._transports:
            self._transports.close()
        self._transports, self._loading, self._silent_seconds = None, None, 0.0
        self.spectators, self.client_lobby = {}, ClientLobby()


def _level_text(welcome: Welcome) -> tuple[str, str]:
    return welcome.map_json, welcome.tuning_json
