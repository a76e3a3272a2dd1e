"""Turns shots into flashes, tracers and impacts, and shows each once.

Other players' shots come from their rings. Your own shot is shown at once, and claimed. Its entry
comes back in your own ring, and is skipped if it was shown. If the claim is rejected, the effects
are withdrawn and the server's entry plays instead.

Lesson: docs/workshop/lessons/ring.md
"""

import itertools
import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping

from game.client.claims import PendingClaims
from game.client.projectiles import Projectiles
from game.client.scene import DrawnProjectile, Impact, Judged, SceneEvent, ShotFired, Withdrawn
from game.client.techniques import ALL_TECHNIQUES, ReadRing, Techniques
from game.protocol.snapshot import RingTail, Snapshot
from game.rules.claims import HitClaim, Verdict
from game.rules.flight import flights_of
from game.rules.hitboxes import Block
from game.rules.hitscan import trace_shot
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.projectile_data import ProjectileData, flash_of, impact_of
from game.rules.shot import Shot
from game.rules.tuning import Preview
from net.redundancy import skip_repeats
from net.ring import Ring, read_ring

_REMEMBERED_SHOTS = 512  # of your own: more than can be waiting for the server's echo


def effects_of(shooter: int, entries: Iterable[ProjectileData]) -> Iterator[ShotFired | Impact]:
    """Turn ring entries into effects. The lab's view of the server and replays use this too."""
    for pellets in _by_shot(entries):
        yield ShotFired(shooter, pellets)
        yield from (Impact(shooter, entry) for entry in pellets if entry.show_hit_effect)


def _by_shot(entries: Iterable[ProjectileData]) -> list[tuple[ProjectileData, ...]]:
    return [tuple(shot) for _, shot in itertools.groupby(entries, lambda entry: entry.input_number)]


class ShotEffects:
    """The effects of every shot: predicted for your own, and from the rings for the rest."""

    def __init__(self, level: Level, player_id: int, claims: PendingClaims) -> None:
        self.claims = claims
        self.rings = RingReader(player_id, level.tuning.ring_capacity)
        self._projectiles = Projectiles(level, player_id)
        self._level = level
        self._player_id = player_id
        self._techniques = ALL_TECHNIQUES
        # By input number: the shots whose flash and tracers were shown, and whose impacts were.
        self._shown_shots: deque[int] = deque(maxlen=_REMEMBERED_SHOTS)
        self._shown_impacts: deque[int] = deque(maxlen=_REMEMBERED_SHOTS)
        self._withdrawn_shots: deque[int] = deque(maxlen=_REMEMBERED_SHOTS)
        self._claimed_hits: deque[tuple[int, int]] = deque(maxlen=_REMEMBERED_SHOTS)

    def use(self, techniques: Techniques) -> None:
        self._techniques = techniques
        self.rings.read_ring = techniques.read_ring
        self._projectiles.optimistic_hits = techniques.optimistic_hits

    def fire_own(self, shot: Shot, seen: Perception, now: float) -> list[SceneEvent]:
        """Show a predicted shot, traced through what is on the screen. It hurts nobody."""
        self.claims.claim_shot(shot)
        preview = shot.mode(self._level.tuning).preview
        if preview is Preview.RAY:
            return self._preview_rays(shot, seen)
        if preview is Preview.NONE or not self._techniques.optimistic_shots:
            return []
        for flight in flights_of(self._level.tuning, shot, seen.tick):
            self._projectiles.fire_own(flight, now)
        self._shown_shots.append(shot.input_number)
        return [ShotFired(shot.shooter, (flash_of(shot, seen.tick),))]

    def on_snapshot(self, snapshot: Snapshot, now: float) -> list[SceneEvent]:
        self.rings.on_snapshot(snapshot.rings)
        self._projectiles.on_snapshot(snapshot.header.tick, snapshot.flights, snapshot.stops, now)
        events: list[SceneEvent] = []
        for judged in self.claims.settle(snapshot.rulings):
            events += [judged, *self._withdraw_if_rejected(judged)]
        return events

    def advance(
        self, now: float, render_tick: float, seen: Perception
    ) -> tuple[list[DrawnProjectile], list[SceneEvent]]:
        """Return the projectiles to draw, and the effects that have come due."""
        events: list[SceneEvent] = []
        for shooter, entries in self.rings.due(render_tick):
            effects = effects_of(shooter, entries)
            events += self._not_yet_shown(effects) if shooter == self._player_id else effects
        drawn, stops = self._projectiles.advance(now, render_tick, seen.shootable, seen.targets)
        while self._projectiles.hits:
            self._claim_hit(*self._projectiles.hits.pop(0))
        return drawn, events + stops

    def _preview_rays(self, shot: Shot, seen: Perception) -> list[SceneEvent]:
        traced = trace_shot(self._level, shot, seen.shootable, seen.targets)
        contacts = [contact for contact in traced if contact.block is not Block.DODGED]
        entries = tuple(impact_of(shot, contact, seen.tick) for contact in contacts)
        events: list[SceneEvent] = []
        if self._techniques.optimistic_shots:
            self._shown_shots.append(shot.input_number)
            events.append(ShotFired(shot.shooter, entries))
        if self._techniques.optimistic_hits:
            self._shown_impacts.append(shot.input_number)
        for contact, entry in zip(contacts, entries, strict=True):
            if contact.is_hit:
                self._claim_hit(shot.input_number, contact.victim)
            if self._techniques.optimistic_hits and entry.show_hit_effect:
                events.append(Impact(shot.shooter, entry, contact.victim))
        return events

    def _claim_hit(self, input_number: int, victim: int) -> None:
        if (input_number, victim) not in self._claimed_hits:
            self._claimed_hits.append((input_number, victim))
            self.claims.claim_hit(input_number, victim)

    def _not_yet_shown(self, own_effects: Iterable[ShotFired | Impact]) -> Iterator[SceneEvent]:
        for effect in own_effects:
            if isinstance(effect, Impact):
                if effect.entry.input_number not in self._shown_impacts:
                    yield effect
            elif (number := effect.impacts[0].input_number) not in self._shown_shots:
                yield effect._replace(is_repeat=number in self._withdrawn_shots)

    def _withdraw_if_rejected(self, judged: Judged) -> list[SceneEvent]:
        claim, is_rejected = judged.claim, judged.verdict is not Verdict.CONFIRMED
        number = claim.input_number
        if isinstance(claim, HitClaim):
            was_shown = number in self._shown_impacts  # a projectile's is settled by its stop
            return [Withdrawn(number, claim.victim)] if is_rejected and was_shown else []
        self._projectiles.forget_unannounced(number)
        shown = [each for each in (self._shown_shots, self._shown_impacts) if number in each]
        if not (is_rejected and shown):
            return []
        if number in self._shown_shots:
            self._withdrawn_shots.append(number)
        for numbers in shown:
            numbers.remove(number)
        return [Withdrawn(number)]


class RingReader:
    """The client's copy of each player's ring, and its cursor into each.

    An entry plays when the render clock reaches its tick, so the flash comes from where the shooter
    is drawn. Your own entries are due at once, because you are not drawn on that clock.
    """

    def __init__(self, player_id: int, ring_capacity: int) -> None:
        self.rings: dict[int, Ring[ProjectileData]] = {}
        self.cursors: dict[int, int] = {}
        self.read_ring: ReadRing = read_ring
        self._player_id = player_id
        self._ring_capacity = ring_capacity

    def on_snapshot(self, tails: Mapping[int, RingTail]) -> None:
        """Bring the copies of the rings up to date."""
        self.rings = {key: self.rings.get(key) or Ring(self._ring_capacity) for key in tails}
        self.cursors = {key: self.cursors.get(key, 0) for key in tails}
        for key, (written, entries) in tails.items():
            ring, first = self.rings[key], written - len(entries)
            if written > ring.written:
                ring.resume_at(max(first, ring.written))  # There is a gap if the ring was lapped.
                for entry in skip_repeats(entries, first, ring.written):
                    ring.write(entry)

    def due(self, render_tick: float) -> Iterator[tuple[int, tuple[ProjectileData, ...]]]:
        """Yield the shooter and the entries of each shot that has come due since the last call."""
        for shooter in self.rings:
            up_to_tick = math.inf if shooter == self._player_id else render_tick
            if entries := self._read(shooter, up_to_tick):
                yield from ((shooter, shot) for shot in _by_shot(entries))

    def _read(self, shooter: int, up_to_tick: float) -> list[ProjectileData]:
        entries, self.cursors[shooter] = self.read_ring(
            self.rings[shooter], self.cursors[shooter], lambda entry: entry.tick <= up_to_tick
        )
        return entries
