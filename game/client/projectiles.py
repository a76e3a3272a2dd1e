"""Flies projectiles on the client, from their launch until the stop that the server sends.

Other people's fly on the render clock, among the bodies being drawn. Your own appears the moment
you fire, which is a round trip before the render clock gets to its launch. So it starts slowly,
until the server's copy catches up with it. It is drawn at the greater of the two ages, so it never
jumps and is never drawn twice.

Lesson: docs/workshop/lessons/projectiles.md
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.client.scene import (
    DrawnProjectile,
    ProjectileStopped,
    SceneEvent,
    ShotAt,
    ShotHit,
    Withdrawn,
)
from game.rules.bodies import Bodies
from game.rules.flight import Flight, Stop, sweep, unhindered_stop
from game.rules.hitboxes import Block
from game.rules.level import Level
from game.rules.targets import Targets
from game.rules.units import NOBODY, TICK_HZ
from net.smoothing import Smoother

# Your own projectile starts at this share of its speed. At 150 ms the server's catches up after
# 0.6 s. A lower share ends the guessing sooner, but the shot looks slow.
HEAD_START_SPEED = 0.7
_DOUBT_TICKS = 4  # how far the server's may fly past a guessed hit before it is drawn again
_MERGE_SECONDS = 0.15  # to glide onto the server's line, in the rare case that it differs


@dataclass
class _Track:
    """One projectile, as this client follows it."""

    key: int
    flight: Flight
    end: Stop  # worked out here, until `is_final`
    fired_at: float | None = None  # your own: when it appeared
    is_known: bool = False  # the server has announced it
    is_final: bool = False
    destroyed_tick: float = math.inf
    age: float = 0.0
    guess: Stop | None = None  # your own: where it seemed to stop, before the server has said
    smoother: Smoother = field(default_factory=Smoother)


class Projectiles:
    """Every projectile that this client draws."""

    def __init__(self, level: Level, player_id: int) -> None:
        self.hits: list[tuple[int, int]] = []  # (input number, victim) of your own, to be claimed
        self.optimistic_hits = True
        self._level = level
        self._player_id = player_id
        self._tracks: list[_Track] = []
        self._by_id: dict[int, _Track] = {}  # those in the newest snapshot
        self._bodies: Bodies = {}
        self._last_key = 0

    def fire_own(self, flight: Flight, now: float) -> None:
        self._add(flight).fired_at = now

    def forget_unannounced(self, input_number: int) -> None:
        """The server has judged this shot, so any projectile that it has not sent was not fired."""
        self._tracks = [
            track
            for track in self._tracks
            if track.is_known or track.flight.input_number != input_number
        ]

    def on_snapshot(
        self, tick: int, flights: Mapping[int, Flight], stops: tuple[Stop, ...], now: float
    ) -> None:
        for projectile_id in self._by_id.keys() - flights.keys():
            track = self._by_id.pop(projectile_id)
            track.destroyed_tick = math.inf if track.is_final else tick
        for projectile_id in sorted(flights.keys() - self._by_id.keys()):
            self._by_id[projectile_id] = self._announced(flights[projectile_id], now)
        for stop in stops:
            track = self._by_id[stop.projectile_id]
            track.flight = flights[stop.projectile_id]  # Only this copy's data has been checked.
            track.end, track.is_final = stop, True

    def advance(
        self, now: float, render_tick: float, bodies: Bodies, targets: Targets
    ) -> tuple[list[DrawnProjectile], list[SceneEvent]]:
        """Return where to draw each projectile, and what has happened to any."""
        drawn: list[DrawnProjectile] = []
        events: list[SceneEvent] = []
        tracks, self._tracks = self._tracks, []
        for track in tracks:
            server_age = render_tick - track.flight.start_tick if track.is_known else -math.inf
            own_seconds = -math.inf if track.fired_at is None else now - track.fired_at
            age = max(server_age, own_seconds * TICK_HZ * HEAD_START_SPEED)
            if track.is_final and age >= track.end.age_ticks:
                events += self._settle(track)
            elif render_tick >= track.destroyed_tick:
                events += self._withdraw_guess(track)
            else:
                self._tracks.append(track)
                if age >= 0:
                    if track.fired_at is not None:
                        events += self._guess(track, age, bodies, targets)
                    track.age = age
                    drawn += _draw(track, server_age, now)
        self._bodies = bodies
        return drawn, events

    def _add(self, flight: Flight) -> _Track:
        self._last_key += 1
        self._tracks.append(_Track(self._last_key, flight, unhindered_stop(self._level, flight, 0)))
        return self._tracks[-1]

    def _announced(self, flight: Flight, now: float) -> _Track:
        """Find the predicted copy of a flight that the server has announced, or start one."""
        name = flight.owner, flight.input_number, flight.pellet
        for track in self._tracks if flight.owner == self._player_id else ():
            twin = track.flight
            if not track.is_known and (twin.owner, twin.input_number, twin.pellet) == name:
                (x, y), (new_x, new_y) = twin.position(track.age), flight.position(track.age)
                track.smoother.spread(new_x - x, new_y - y, now, _MERGE_SECONDS)
                track.flight, track.end = flight, unhindered_stop(self._level, flight, 0)
                break
        else:
            track = self._add(flight)
        track.is_known = True
        return track

    def _guess(
        self, track: _Track, age: float, bodies: Bodies, targets: Targets
    ) -> list[SceneEvent]:
        """Stop your own projectile on what it meets on the screen, until the server says."""
        if track.is_final or track.guess:
            return []
        moving = (self._bodies, bodies)
        track.guess, _ = sweep(
            self._level, track.flight, track.end, (track.age, age), moving, targets
        )
        if track.guess is None:
            return []
        self._claim(track.flight, track.guess)
        return [_stopped(track, track.guess)] if self.optimistic_hits else []

    def _settle(self, track: _Track) -> list[SceneEvent]:
        flight, stop, guess = track.flight, track.end, track.guess
        events: list[SceneEvent] = []
        was_right = guess is not None and (guess.victim, guess.block) == (stop.victim, stop.block)
        if not (was_right and self.optimistic_hits):
            events += [*self._withdraw_guess(track), _stopped(track, stop)]
        if guess is None and flight.owner == self._player_id and flight.pellet:
            self._claim(flight, stop)
        data = json.loads(flight.data) if flight.data else None
        if stop.victim == NOBODY:
            return [*events, ShotAt(*flight.position(stop.age_ticks), data)]
        return [*events, ShotHit(stop.victim, data)]

    def _withdraw_guess(self, track: _Track) -> list[SceneEvent]:
        if track.guess is None or not self.optimistic_hits:
            return []
        return [Withdrawn(track.flight.input_number, track.guess.victim)]

    def _claim(self, flight: Flight, stop: Stop) -> None:
        if stop.victim != NOBODY and stop.block is Block.NONE:
            self.hits.append((flight.input_number, stop.victim))


def _draw(track: _Track, server_age: float, now: float) -> list[DrawnProjectile]:
    guess, flight = track.guess, track.flight
    is_held = guess is not None and server_age <= guess.age_ticks + _DOUBT_TICKS
    if is_held or track.age >= track.end.age_ticks:
        return []
    x, y = flight.position(track.age)
    if track.fired_at is not None:
        x, y = track.smoother.drawn(x, y, now)
    return [DrawnProjectile(track.key, x, y, flight)]


def _stopped(track: _Track, stop: Stop) -> ProjectileStopped:
    return ProjectileStopped(track.key, *track.flight.position(stop.age_ticks), track.flight, stop)
