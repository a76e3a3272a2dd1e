"""The snapshot: one viewer's world at one tick, sent as a change from their last snapshot.

State is sent as it stands, so a snapshot can be skipped and a late joiner needs no history.
Events are sent once each, in whichever snapshot next goes out.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.maps.layout import MAX_SPOTS
from game.protocol import records
from game.protocol.envelope import COUNTER, Kind, seal, unseal
from game.rules.bodies import Bodies
from game.rules.events import Damage, Kill, PickedUp, WorldEvent
from game.rules.impacts import ProjectileData
from game.rules.joining import MAX_DEPARTED
from game.rules.level import Level
from game.rules.pawn import Pawn
from game.rules.perception import Perception
from game.rules.tuning import MAX_PELLETS
from game.rules.units import MAX_PLAYERS, TICK_HZ
from game.rules.world import Match, Pickup, PlayerData, Vitals
from net.delta import Schema, Sections, Series, Table
from net.fields import Whole
from net.inputs import BANK_TICKS
from net.wire import WireError

MAX_EVENTS = 4096  # in one snapshot


class Header(NamedTuple):
    tick: int
    next_input: int  # every input before this one has been applied or dropped
    lead_ticks: int  # see `InputQueue.lead_ticks`


class RingTail(NamedTuple):
    """The end of a player's ring: its count, and the entries that were last added for a viewer."""

    written: int
    entries: tuple[ProjectileData, ...]


class Snapshot(NamedTuple):
    header: Header
    pawn: Pawn
    vitals: Vitals
    others: Bodies
    roster: Mapping[int, PlayerData]
    taken: Mapping[int, Pickup]
    match: Match
    rings: Mapping[int, RingTail]
    damage: tuple[Damage, ...]
    kills: tuple[Kill, ...]
    picked_up: tuple[PickedUp, ...]

    @classmethod
    def of(
        cls,
        header: Header,
        seen: Perception,
        rings: Mapping[int, RingTail],
        events: Sequence[WorldEvent],
    ) -> "Snapshot":
        return cls(
            header,
            seen.pawn,
            seen.vitals,
            seen.others,
            seen.roster,
            seen.taken,
            seen.match,
            rings,
            damage=tuple(event for event in events if isinstance(event, Damage)),
            kills=tuple(event for event in events if isinstance(event, Kill)),
            picked_up=tuple(event for event in events if isinstance(event, PickedUp)),
        )

    def perception(self, player_id: int) -> Perception:
        return Perception(
            self.header.tick,
            player_id,
            self.pawn,
            self.vitals,
            self.others,
            self.roster,
            self.taken,
            self.match,
        )

    @property
    def events(self) -> list[WorldEvent]:
        return [*self.damage, *self.kills, *self.picked_up]

    def as_baseline(self) -> "Snapshot":
        """State carries over to the next snapshot. Events do not."""
        return self._replace(damage=(), kills=(), picked_up=())


_LEAD = Whole(-BANK_TICKS - 1, BANK_TICKS + 1)
_ENTRIES = Series(records.PROJECTILE_DATA, MAX_PELLETS * TICK_HZ)

SNAPSHOT = Sections(
    Snapshot,
    header=Schema(Header, tick=COUNTER, next_input=COUNTER, lead_ticks=_LEAD),
    pawn=records.PAWN,
    vitals=records.VITALS,
    others=Table(records.BODY, MAX_PLAYERS),
    roster=Table(records.PLAYER_DATA, MAX_PLAYERS + MAX_DEPARTED),
    taken=Table(records.PICKUP, MAX_SPOTS),
    match=records.MATCH,
    rings=Table(Schema(RingTail, written=COUNTER, entries=_ENTRIES), MAX_PLAYERS),
    damage=Series(records.DAMAGE, MAX_EVENTS),
    kills=Series(records.KILL, MAX_EVENTS),
    picked_up=Series(records.PICKED_UP, MAX_EVENTS),
)


def encode_snapshot(epoch: int, previous: Snapshot, snapshot: Snapshot) -> bytes:
    """The first snapshot's `previous` is `SNAPSHOT.blank`."""
    return seal(Kind.SNAPSHOT, epoch, SNAPSHOT, previous.as_baseline(), snapshot)


def decode_snapshot(previous: Snapshot, message: bytes) -> tuple[int, Snapshot]:
    epoch, snapshot = unseal(Kind.SNAPSHOT, SNAPSHOT, previous.as_baseline(), message)
    if snapshot.header.tick <= previous.header.tick:
        raise WireError("the tick did not advance")
    return epoch, snapshot


def check_references(level: Level, player_id: int, snapshot: Snapshot) -> None:
    """Raise `WireError` if a snapshot names a weapon, pickup or viewer that does not exist."""
    loadout = snapshot.pawn.loadout
    slots = [
        *loadout.ammo,
        *(body.slot for body in snapshot.others.values()),
        *(entry.slot for tail in snapshot.rings.values() for entry in tail.entries),
        *(kill.slot for kill in snapshot.kills),
    ]
    if loadout.slot not in loadout.ammo or max(slots) >= len(level.tuning.weapons):
        raise WireError("a weapon is unknown")
    spots = [*snapshot.taken, *(event.spot for event in snapshot.picked_up)]
    if max(spots, default=-1) >= len(level.arena.layout.pickups):
        raise WireError("a pickup is unknown")
    if player_id not in snapshot.roster:
        raise WireError("this player is not on the roster")
