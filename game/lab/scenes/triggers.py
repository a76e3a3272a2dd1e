"""When an actor fires, and at what."""

import math

from game.lab.scenes.actor import Sighting
from game.maps.layout import Point
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.units import along, angle_of, ticks

_REACTION_SECONDS = 0.2
_RUN_UP_SECONDS = 0.2
_BETWEEN_JUMPS_TICKS = 6  # with no interpolation, a runner is drawn standing for up to this long
_BUFFER_SECONDS = 0.06  # the input queue and interpolation, which a ping leaves out


class Steadily:
    """Straight at the target. With `wide_tiles`, that far beside them."""

    def __init__(self, every_seconds: float, *, wide_tiles: float = 0.0) -> None:
        self._gap, self._wide_tiles = ticks(every_seconds), wide_tiles
        self._waited = 0

    def __call__(self, level: Level, seen: Perception, target: Sighting) -> Point | None:
        self._waited += 1
        if self._waited < self._gap or not target.is_clear:
            return None
        self._waited = 0
        (x, y), eye = target.place, target.eye
        return along((x, y), angle_of(x - eye[0], y - eye[1]) + math.pi / 2, self._wide_tiles)


class AtTheLastMoment:
    """Once, as the target is about to slip behind a wall."""

    def __init__(self) -> None:
        self._is_loaded = True

    def __call__(self, level: Level, seen: Perception, target: Sighting) -> Point | None:
        self._is_loaded |= not target.is_clear
        is_slipping = target.is_clear and not level.arena.is_clear(target.eye, target.after(0.05))
        if not (is_slipping and self._is_loaded):
            return None
        self._is_loaded = False
        return target.place


class OnSight:
    """Once, a human reaction time after the target shows."""

    def __init__(self) -> None:
        self._watched = 0

    def __call__(self, level: Level, seen: Perception, target: Sighting) -> Point | None:
        self._watched = self._watched + 1 if target.is_clear else 0
        return target.place if self._watched == ticks(_REACTION_SECONDS) else None


class InMidRun:
    """At these times into each of the target's runs."""

    def __init__(self, *seconds: float) -> None:
        self._due = [ticks(each) for each in seconds]
        self._running = 0
        self._standing = _BETWEEN_JUMPS_TICKS

    def __call__(self, level: Level, seen: Perception, target: Sighting) -> Point | None:
        self._standing = 0 if any(target.velocity) else self._standing + 1
        self._running = 0 if self._standing > _BETWEEN_JUMPS_TICKS else self._running + 1
        return target.place if self._running in self._due else None


class LeadingEveryOther:
    """Once in each of the target's runs: straight at them, and next time at where they will be."""

    def __init__(self) -> None:
        self._in_mid_run = InMidRun(_RUN_UP_SECONDS)
        self._shots = 0

    def __call__(self, level: Level, seen: Perception, target: Sighting) -> Point | None:
        projectile = level.tuning.weapons[seen.pawn.loadout.slot].primary.projectile
        if not (self._in_mid_run(level, seen, target) and projectile):
            return None
        self._shots += 1
        mark, late = target.place, seen.roster[seen.player_id].ping_ms / 1000 + _BUFFER_SECONDS
        for _ in range(0 if self._shots % 2 else 4):  # each guess at the flight's time is better
            mark = target.after(late + math.dist(target.eye, mark) / projectile.speed)
        return mark
