"""One connected client, as the server knows it."""

from collections import deque
from collections.abc import Callable, Set

from game.authority.world import World
from game.protocol.art import ArtSender
from game.protocol.envelope import Kind, kind_of
from game.protocol.features import DECOR, UDP
from game.rules.units import NOBODY
from game.server.admission import SessionToken
from game.server.claims import ClaimValidator
from game.server.datagrams import ClientDatagrams
from game.server.player_slot import PlayerSlot
from game.server.snapshots import SnapshotSender
from net.rate_limit import RateLimit
from net.transport.lag_simulator import LagSimulator
from net.transport.link import LinkProfile
from net.wire import WireError

COMMANDS_PER_SECOND, COMMAND_BURST = 2, 10
# The work of reading a client's messages: one unit for each input, each claim and each 16 bytes.
# An honest client needs about 200 a second, and 1,000 at once after the longest stall. A higher
# limit would let one client take more of the server's time.
WORK_PER_SECOND, WORK_BURST = 2000, 3000
_NEVER_LATE = (Kind.NOTICE, Kind.SPECTATORS, Kind.LOBBY)


class ClientConnection:
    """A connected client. It has a player's slot, or no slot if it is a spectator."""

    epoch: int  # of its newest welcome
    slot: PlayerSlot | None
    claims: ClaimValidator | None
    snapshots: SnapshotSender

    def __init__(
        self, number: int, token: SessionToken, features: Set[str], seed: int, now: float
    ) -> None:
        self.number = number  # the transport's
        self.token = token
        self.features = features  # the additions to the protocol that both sides speak
        self.command_limit = RateLimit(COMMANDS_PER_SECOND, COMMAND_BURST, now)
        self.uplink = LagSimulator(seed + 2 * number)
        self.downlink = LagSimulator(seed + 2 * number + 1)
        self.datagrams = ClientDatagrams(seed + number, now) if UDP in features else None
        self._work_limit = RateLimit(WORK_PER_SECOND, WORK_BURST, now)
        self.kept_reads: deque[Callable[[float], None]] = deque()  # of the inputs from a pause
        self.idle_seconds = self.idle_tick = 0  # See lobby/idle.py.
        self.lobby_told: object = None  # See lobby/sender.py.

    def start_map(
        self, world: World, slot: PlayerSlot | None, delay_seconds: int, epoch: int
    ) -> None:
        """Start with a new baseline and no claims. This goes with each welcome."""
        self.epoch, self.slot = epoch, slot
        self.claims = ClaimValidator(world.level, slot) if slot else None
        self.art = ArtSender(world.level.arena.layout.art if DECOR in self.features else "", epoch)
        # A delayed spectator's snapshots are held back on the reliable pipe.
        features = self.features - {UDP} if delay_seconds else self.features
        self.snapshots = SnapshotSender(slot, world, delay_seconds, features, epoch)

    @property
    def player_id(self) -> int:
        return self.slot.player.player_id if self.slot else NOBODY

    @property
    def is_idle(self) -> bool:
        """Whether this is a player who has been made a spectator. Their token holds their score."""
        return self.slot is None and self.token.player_id != NOBODY

    @property
    def has_inputs_waiting(self) -> bool:
        return self.slot is not None and self.next_input > self.slot.queue.acknowledged + 1

    @property
    def next_input(self) -> int:
        """The number of the first input that has not arrived yet."""
        return self.slot.queue.next_number if self.slot else self.snapshots.spectator_next_input

    def count_work(self, work: int, now: float) -> None:
        """Raise `WireError` if this client is sending more than an honest one could."""
        if not self._work_limit.allow(now, work):
            raise WireError("it is part of a flood")

    def send_datagram(self, snapshot: bytes, now: float) -> bool:
        """Return whether it is likely to arrive. If not, it must go by the reliable pipe."""
        if self.datagrams is None or self.snapshots.delay_seconds:
            return False
        return self.datagrams.send(snapshot, now)

    def hold_back(self, message: bytes, link: LinkProfile, now: float) -> bool:
        """Put an outgoing message into the lag simulator, or return false if it can go at once.

        A delayed spectator gets only its snapshots late. Chat goes ahead of them, and a new
        welcome waits behind them.
        """
        delay_seconds = self.snapshots.delay_seconds
        if delay_seconds and kind_of(message) in _NEVER_LATE:
            return False
        is_late = delay_seconds and kind_of(message) == Kind.SNAPSHOT
        return self.downlink.hold(message, now, link, delay_seconds if is_late else 0)
