"""The snapshot: one viewer's world at one tick, sent as a change from an earlier snapshot.

State is sent as it stands, so a snapshot can be skipped and a late joiner needs no history.
A snapshot holds the events since that earlier one, which is called its baseline.

To send something new, add a section at the end of `Snapshot` and of `SNAPSHOT`, and give it a
feature. "Adding a field to a snapshot" in docs/protocol.md has the exact steps.
"""

import json
import operator
from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from game.protocol import effects, records
from game.protocol.envelope import COUNTER, Kind, decode, encode, kind_of
from game.protocol.features import DROPS, MODES, UDP
from game.protocol.link_settings import (
    DEBUG_OVERRIDES,
    NET_STATS,
    RATES,
    DebugOverrides,
    NetStats,
    Rates,
)
from game.rules.bodies import Bodies
from game.rules.claims import ClaimResult
from game.rules.drops import Drops
from game.rules.events import Banner, Damage, FatalShot, Kill, Noise, PickedUp, WorldEvent
from game.rules.flight import Flight, Stop
from game.rules.level import Level
from game.rules.modes import Markers, ModeState
from game.rules.pawn import Pawn
from game.rules.perception import Perception
from game.rules.projectile_data import ProjectileData
from game.rules.records import Match, Pickup, PlayerData, PlayerScore, Tallies, Vitals, with_scores
from game.rules.shot_reports import ShotReview
from game.rules.targets import Targets
from game.rules.units import NOBODY
from net.delta import Schema, Sections, Series, Table
from net.fields import Clamped, Whole
from net.wire import Reader, WireError

# The most events of one kind in a snapshot. A client that falls further behind must be dropped,
# because no event may be skipped.
MAX_EVENTS = 4096

Event = WorldEvent | ClaimResult | Noise | ShotReview
_SECTION_OF_EVENT = {
    Damage: "damage",
    Kill: "kills",
    PickedUp: "picked_up",
    Stop: "stops",
    ClaimResult: "rulings",
    Noise: "noises",
    FatalShot: "fatal_shots",
    ShotReview: "reviews",
    Banner: "banners",
}
_NO_EVENTS: dict[str, Any] = dict.fromkeys(_SECTION_OF_EVENT.values(), ())
# Events of these are sent until they are acknowledged. A footstep that is lost is not missed.
REPEATED_SECTIONS = [section for section in _NO_EVENTS if section != "noises"]
_events_of = operator.attrgetter(*_NO_EVENTS)


class Header(NamedTuple):
    tick: int
    next_input: int  # Every input before this one has been applied or dropped.
    lead_ticks: int  # See `InputQueue.lead_ticks`.


class RingTail(NamedTuple):
    """The end of a player's ring: its count, and the newest entries that a viewer was sent."""

    written: int
    entries: tuple[ProjectileData, ...]

    def unwrap_ticks(self, snapshot_tick: int) -> "RingTail":
        entries = tuple(effects.unwrap_tick(entry, snapshot_tick) for entry in self.entries)
        return RingTail(self.written, entries)


class Snapshot(NamedTuple):
    """All that one client is told about one tick. Each field is a section of the message."""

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
    flights: Mapping[int, Flight]  # in the air, or ended by one of this snapshot's `stops`
    stops: tuple[Stop, ...]
    targets: Targets
    rulings: tuple[ClaimResult, ...]
    noises: tuple[Noise, ...]
    fatal_shots: tuple[FatalShot, ...]
    tallies: Tallies
    reviews: tuple[ShotReview, ...]
    rates: Rates
    imposed: DebugOverrides
    readings: NetStats
    mode: ModeState = ModeState()
    scores: Mapping[int, PlayerScore] = MappingProxyType({})
    markers: Markers = MappingProxyType({})
    banners: tuple[Banner, ...] = ()
    drops: Drops = MappingProxyType({})

    @classmethod
    def of(
        cls,
        header: Header,
        seen: Perception,
        rings: Mapping[int, RingTail],
        events: Iterable[Event],
        link: tuple[Rates, DebugOverrides, NetStats],
        scores: Mapping[int, PlayerScore] = MappingProxyType({}),
    ) -> "Snapshot":
        """Build a snapshot on the server, from what one viewer perceives."""
        rates, overrides, stats = link
        return cls(
            header=header,
            pawn=seen.pawn,
            vitals=seen.vitals,
            others=seen.others,
            roster=seen.roster,
            taken=seen.taken,
            match=seen.match,
            rings=rings,
            flights=seen.flights,
            targets=seen.targets,
            tallies=seen.tallies,
            rates=rates,
            imposed=overrides,
            readings=stats,
            mode=seen.mode,
            scores=scores,
            markers=seen.markers,
            drops=seen.drops,
            **_by_section(events),
        )

    def perception(self) -> Perception:
        """Return what the viewer perceives. On the client, this undoes `of`."""
        stopped = {stop.projectile_id for stop in self.stops}
        return Perception(
            tick=self.header.tick,
            player_id=self.pawn.player_id,
            pawn=self.pawn,
            vitals=self.vitals,
            others=self.others,
            roster=self.roster,
            taken=self.taken,
            match=self.match,
            flights={key: flight for key, flight in self.flights.items() if key not in stopped},
            targets=self.targets,
            tallies=self.tallies,
            mode=self.mode,
            markers=self.markers,
            drops=self.drops,
        )

    def as_baseline(self) -> "Snapshot":
        """Return what the next snapshot is a change from. State carries over, and events do not."""
        if not any(_events_of(self)):
            return self
        sections: list[Any] = list(self)
        for index in _EVENT_INDEXES:
            sections[index] = ()
        return Snapshot(*sections)


_EVENT_INDEXES = [Snapshot._fields.index(section) for section in _NO_EVENTS]


def _by_section(events: Iterable[Event]) -> dict[str, Any]:
    lists: dict[str, list[Event]] = {}
    for event in events:
        lists.setdefault(_SECTION_OF_EVENT[type(event)], []).append(event)
    sections = _NO_EVENTS.copy()
    for section, listed in lists.items():
        sections[section] = tuple(listed)
    return sections


_LEAD = Clamped(Whole(-16, 16))
_ENTRIES = Series(effects.PROJECTILE_DATA, 2048)

SNAPSHOT = Sections(
    Snapshot,
    header=Schema(Header, tick=COUNTER, next_input=COUNTER, lead_ticks=_LEAD),
    pawn=records.PAWN,
    vitals=records.VITALS,
    others=Table(records.BODY, 64),
    roster=Table(records.PLAYER_DATA, 128),
    taken=Table(records.PICKUP, 512),
    match=records.MATCH,
    rings=Table(Schema(RingTail, written=COUNTER, entries=_ENTRIES), 64),
    damage=Series(records.DAMAGE, MAX_EVENTS),
    kills=Series(records.KILL, MAX_EVENTS),
    picked_up=Series(records.PICKED_UP, MAX_EVENTS),
    flights=Table(records.FLIGHT, 5120),
    stops=Series(effects.STOP, MAX_EVENTS),
    targets=Table(records.TARGET, 1024),
    rulings=Series(records.CLAIM_RESULT, MAX_EVENTS),
    noises=Series(records.NOISE, 4),
    fatal_shots=Series(records.FATAL_SHOT, MAX_EVENTS),
    tallies=Table(records.TALLY, 128),
    reviews=Series(records.SHOT_REVIEW, MAX_EVENTS),
    rates=RATES,
    imposed=DEBUG_OVERRIDES,
    readings=NET_STATS,
    mode=records.MODE_STATE,
    scores=Table(records.PLAYER_SCORE, 128),
    markers=Table(records.MARKER, 64),
    banners=Series(records.BANNER, MAX_EVENTS),
    drops=Table(records.DROP, 32),
)

FEATURE_OF_SECTION: dict[str, str] = {
    # Each section after `readings`, and the feature that a client must name to be sent it.
    **dict.fromkeys(["mode", "scores", "markers", "banners"], MODES),
    "drops": DROPS,
}


def encode_snapshot(
    epoch: int, previous: Snapshot, snapshot: Snapshot, features: Collection[str] = ()
) -> bytes:
    """Encode the change from `previous`, which is `SNAPSHOT.blank` for the first snapshot.

    `features` are those that both sides named. They must not change between two welcomes.
    Raises `WireError` if a value is out of range.
    """
    baseline = previous.as_baseline()
    if unknown := [name for name, needs in FEATURE_OF_SECTION.items() if needs not in features]:
        # A section that equals its baseline is not written.
        snapshot = snapshot._replace(**{name: getattr(baseline, name) for name in unknown})
    if UDP in features:
        return encode(
            Kind.BASED_SNAPSHOT, epoch, SNAPSHOT, baseline, snapshot, previous.header.tick
        )
    return encode(Kind.SNAPSHOT, epoch, SNAPSHOT, baseline, snapshot)


def read_baseline(message: bytes) -> tuple[int, int | None]:
    """Return a snapshot's epoch, and its baseline's tick if it names one. Raises `WireError`."""
    source = Reader(message)
    kind, epoch = source.unsigned(), source.unsigned()
    return epoch, source.unsigned() if kind == Kind.BASED_SNAPSHOT else None


def decode_snapshot(previous: Snapshot, message: bytes) -> tuple[int, Snapshot]:
    """Return a message's epoch and the snapshot that follows `previous`, or raise `WireError`."""
    kind = Kind.BASED_SNAPSHOT if kind_of(message) == Kind.BASED_SNAPSHOT else Kind.SNAPSHOT
    epoch, snapshot = decode(kind, SNAPSHOT, previous.as_baseline(), message)
    if snapshot.header.tick <= previous.header.tick:
        raise WireError("the tick did not advance")
    rings = {
        key: tail if tail is previous.rings.get(key) else tail.unwrap_ticks(snapshot.header.tick)
        for key, tail in snapshot.rings.items()
    }
    is_same = snapshot.roster is previous.roster and snapshot.scores is previous.scores
    roster = previous.roster if is_same else with_scores(snapshot.roster, snapshot.scores)
    return epoch, snapshot._replace(rings=rings, roster=roster)


def check_references(
    level: Level, player_id: int, snapshot: Snapshot, checked: Snapshot = SNAPSHOT.blank
) -> None:
    """Raise `WireError` if a snapshot names something that does not exist.

    The rings that it shares with an earlier snapshot, which has been `checked`, are passed over.
    """
    loadout = snapshot.pawn.loadout
    tails = [tail for key, tail in snapshot.rings.items() if tail != checked.rings.get(key)]
    entries = [entry for tail in tails for entry in tail.entries]
    slots = [
        *loadout.ammo,
        *(body.slot for body in snapshot.others.values()),
        *(entry.slot for entry in entries),
        *(drop.slot for drop in snapshot.drops.values()),
        *(kill.slot for kill in snapshot.kills),
        *(shot.slot for shot in snapshot.fatal_shots),
    ]
    if loadout.slot not in loadout.ammo or max(slots) >= len(level.tuning.weapons):
        raise WireError("a weapon is unknown")
    spots = [*snapshot.taken, *(event.spot for event in snapshot.picked_up)]
    if max(spots, default=-1) >= len(level.arena.layout.pickups):
        raise WireError("a pickup is unknown")
    if player_id not in (NOBODY, *snapshot.roster) or player_id != snapshot.pawn.player_id:
        raise WireError("this player is not on the roster")
    if any(entry.mode >= len(level.tuning.weapons[entry.slot].modes) for entry in entries):
        raise WireError("a fire mode is unknown")
    _check_flights(snapshot)


def _check_flights(snapshot: Snapshot) -> None:
    if not all(flight.lifetime_ticks for flight in snapshot.flights.values()):
        raise WireError("a projectile has no lifetime")
    for stop in snapshot.stops:
        if stop.projectile_id not in snapshot.flights:
            raise WireError("a projectile is unknown")
        try:
            json.loads(snapshot.flights[stop.projectile_id].data or "null")
        except ValueError:
            raise WireError("a projectile's data is not JSON") from None
