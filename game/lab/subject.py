"""One of a scene's two people: both ends of their connection, and the messages between those."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.authority.world import Player
from game.client.techniques import Techniques
from game.harness.participant import Participant
from game.protocol.envelope import Kind, kind_of
from game.protocol.inputs import InputBundle, decode_inputs, decode_repeated
from game.server.claims import ClaimValidator
from game.server.player_slot import PlayerSlot
from game.server.snapshots import SnapshotSender
from net.transport import Arrival
from net.transport.datagrams import body_of
from net.transport.link import DatagramLink

MEMORY_SECONDS = 3.0  # of messages that have arrived
_KINDS = Kind.INPUTS, Kind.SNAPSHOT, Kind.BASED_SNAPSHOT  # that are tapped


class Message(NamedTuple):
    is_input: bool  # on its way to the server; otherwise it is a snapshot
    sent: float
    arrives: float
    has_shot: bool  # a shot's claim, or new entries of a ring
    is_held_up: bool  # by a stall, beyond the link's delay and jitter
    is_lost: bool  # a datagram that never arrives; `arrives` is when it would have


class _Tapped(NamedTuple):
    arrival: Arrival
    is_lost: bool = False


class _TappedLink(DatagramLink[bytes]):
    """One direction of a UDP link. It keeps its last message, as a lost one leaves no trace."""

    def __init__(self, seed: int, *, is_from_client: bool) -> None:
        super().__init__(random.Random(seed))
        self.last: _Tapped | None = None
        self._is_from_client = is_from_client

    def send(self, item: bytes, now: float) -> list[float]:
        times = super().send(item, now)
        if message := body_of(item, is_from_client=self._is_from_client):
            if self._is_from_client:  # The others in the datagram are repeats.
                *_, (_, message) = decode_repeated(message)
            arrives = min(times, default=now + self.profile.rtt_ms / 2000)
            self.last = _Tapped(Arrival(arrives, message), is_lost=not times)
        return times


class ConnectionEnds(NamedTuple):
    """The client, and what the server keeps for it."""

    client: Participant
    slot: PlayerSlot
    claims: ClaimValidator
    snapshots: SnapshotSender


@dataclass(eq=False)
class Subject:
    """Ann or Bob."""

    name: str
    side: int  # 0 for the shooter, 1 for the target
    uses_udp: bool = False
    ends: ConnectionEnds | None = None  # while connected
    hack: Callable[[Techniques], Techniques] | None = None  # what a cheat does to the client
    messages: deque[Message] = field(default_factory=deque)
    _tapped: dict[bool, Arrival] = field(default_factory=dict)  # the last message each way
    _links: dict[bool, _TappedLink] = field(default_factory=dict)
    _ring_entries_sent: int = 0

    @property
    def client(self) -> Participant:
        return self._connected().client

    @property
    def snapshots(self) -> SnapshotSender:
        return self._connected().snapshots

    @property
    def slot(self) -> PlayerSlot:
        return self._connected().slot

    @property
    def claims(self) -> ClaimValidator:
        return self._connected().claims

    @property
    def player(self) -> Player:
        """The player as the server has them."""
        return self.slot.player

    def _connected(self) -> ConnectionEnds:
        if self.ends is None:
            raise RuntimeError(f"{self.name} is not connected")
        return self.ends

    def tap_inputs(self, now: float) -> tuple[InputBundle, Message] | None:
        """Note what this frame has sent, if anything."""
        if tapped := self._newest(True, self.client.pipe.to_server):
            _, bundle = decode_inputs(tapped.arrival.message)
            return bundle, self._note(True, now, tapped, bool(bundle.shot_claims))
        return None

    def tap_snapshot(self, now: float) -> Message | None:
        """Note what this tick has sent, if anything."""
        if tapped := self._newest(False, self.client.pipe.to_client):
            before = self._ring_entries_sent
            self._ring_entries_sent = sum(self.snapshots.cursors.values())
            return self._note(False, now, tapped, self._ring_entries_sent > before)
        return None

    def attach(self, ends: ConnectionEnds) -> None:
        self.ends, self._ring_entries_sent = ends, sum(ends.snapshots.cursors.values())
        datagrams = ends.client.pipe.datagrams
        datagrams.uplink = self._links[True] = _TappedLink(1, is_from_client=True)
        datagrams.downlink = self._links[False] = _TappedLink(2, is_from_client=False)

    def _newest(self, is_input: bool, in_flight: deque[Arrival]) -> _Tapped | None:
        """Return what has just been sent one way: as a datagram, or else on the pipe."""
        link = self._links[is_input]
        datagram, link.last = link.last, None
        if not in_flight or in_flight[-1] is self._tapped.get(is_input):
            return datagram
        self._tapped[is_input] = newest = in_flight[-1]
        return datagram or (_Tapped(newest) if kind_of(newest.message) in _KINDS else None)

    def _note(self, is_input: bool, now: float, tapped: _Tapped, has_shot: bool) -> Message:
        (arrival, is_lost), link = tapped, self.client.pipe.uplink.profile
        is_held_up = (arrival.time - now) * 1000 > link.rtt_ms / 2 + link.jitter_ms + 1
        self.messages.append(Message(is_input, now, arrival.time, has_shot, is_held_up, is_lost))
        while self.messages[0].arrives < now - MEMORY_SECONDS:
            self.messages.popleft()
        return self.messages[-1]
