"""Finds footsteps, spawns, reloads and taken drops by comparing each scene with the last."""

import math
from collections.abc import Sequence

from game.client.scene import (
    Footstep,
    Scene,
    SceneEvent,
    Spawned,
    StateChanged,
    TookDrop,
    WeaponHandled,
)
from game.maps.layout import Point
from game.rules.bodies import Bodies, Body, Flag
from game.rules.perception import Perception
from game.rules.units import ticks
from game.rules.weapons import WeaponEvent

STRIDE_TILES = 1.9
_SPAWN_TILES = 0.75
_JUST_SPAWNED_TICKS = ticks(0.5)  # a body is drawn a little after the scoreboard shows it alive


class BodyWatcher:
    """Remembers the last frame, to compare the next one with it."""

    def __init__(self, player_id: int, spawns: Sequence[Point]) -> None:
        self._player_id = player_id
        self._bodies: Bodies | None = None
        self._walked: dict[int, float] = {}
        self._spawns = spawns
        self._last_seen: Perception | None = None
        self._spawn_ticks: dict[int, int] = {}  # of those whose new life has not been drawn yet

    def watch(self, scene: Scene) -> list[SceneEvent]:
        """Compare this frame's bodies with the last frame's."""
        bodies = scene.bodies
        events = _taken_drops(scene, self._last_seen or scene.seen)
        self._note_spawns(scene.seen)
        # On joining, the others were there already.
        known = self._bodies
        if known is None:
            known = {key: body for key, body in bodies.items() if key != self._player_id}
        self._bodies = bodies
        self._walked = {key: self._walked.get(key, 0.0) for key in bodies}
        for player_id, body in bodies.items():
            before = known.get(player_id)
            if before is None or before.life != body.life:
                has_just_spawned = self._has_just_spawned(player_id, body)
                if before or player_id == self._player_id or has_just_spawned:
                    events.append(Spawned(player_id, body))
                continue
            events += self._footsteps(player_id, before, body)
            if body.flags != before.flags:
                events.append(StateChanged(player_id, before.flags, body.flags))
            if player_id != self._player_id:  # your own handling comes from prediction
                events += _handling(player_id, before, body)
        return events

    def _note_spawns(self, seen: Perception) -> None:
        """Everyone is sent the scoreboard, so it shows a spawn even if the body is not sent."""
        last, self._last_seen = self._last_seen, seen
        if last is None:
            return
        is_new_match = seen.match.number != last.match.number
        if is_new_match or seen.roster is not last.roster:
            for key, data in seen.roster.items():
                was_alive = key in last.roster and last.roster[key].is_alive
                if data.is_alive and (is_new_match or not was_alive):
                    self._spawn_ticks[key] = seen.tick
        oldest = seen.tick - _JUST_SPAWNED_TICKS
        self._spawn_ticks = {key: at for key, at in self._spawn_ticks.items() if at > oldest}

    def _has_just_spawned(self, player_id: int, body: Body) -> bool:
        """A body also appears when the server starts to send it, somewhere along its way."""
        is_at_a_spawn = any(math.dist(body.position, at) < _SPAWN_TILES for at in self._spawns)
        return is_at_a_spawn and self._spawn_ticks.pop(player_id, None) is not None

    def _footsteps(self, player_id: int, before: Body, body: Body) -> list[Footstep]:
        walked = self._walked[player_id] + math.dist(before.position, body.position)
        self._walked[player_id] = walked % STRIDE_TILES
        return [Footstep(player_id, *body.position)] if walked >= STRIDE_TILES else []


def _taken_drops(scene: Scene, last: Perception) -> list[SceneEvent]:
    return [
        TookDrop(drop.taker, drop.as_pickup(scene.level.tuning))
        for key, drop in scene.seen.drops.items()
        if drop.taker and drop != last.drops.get(key)
    ]


def _handling(player_id: int, before: Body, body: Body) -> list[WeaponHandled]:
    if body.slot != before.slot:
        return [WeaponHandled(player_id, WeaponEvent.SWITCHED)]
    if Flag.RELOADING in body.flags and Flag.RELOADING not in before.flags:
        return [WeaponHandled(player_id, WeaponEvent.RELOAD_STARTED)]
    return []
