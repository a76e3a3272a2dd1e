"""A scripted player, for whoever the learner is not playing. It sees only its own screen."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.maps.layout import Point
from game.rules.intent import KEEP_WEAPON, PRIMARY, Intent
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.units import TICK_HZ, TICK_SECONDS, angle_of, ticks


class Sighting(NamedTuple):
    """The nearest other player or dummy, as it is drawn."""

    eye: Point
    place: Point
    velocity: Point
    is_clear: bool

    def after(self, seconds: float) -> Point:
        (x, y), (vx, vy) = self.place, self.velocity
        return x + vx * seconds, y + vy * seconds


# Asked on each tick with a sighting. The answer is where to fire, or `None` to hold fire.
Trigger = Callable[[Level, Perception, Sighting], Point | None]


class Part(NamedTuple):
    """The script of one player: where they walk, and when they fire."""

    route: tuple[Point, ...]  # starts at the first stop, and goes round
    pause_seconds: float = 0.5  # at each
    weapon: str | None = None  # with none, the last that they carry
    trigger: Callable[[], Trigger] | None = None  # makes a new trigger for each actor
    hold_seconds: float = 0.0  # for which each pull is held


class Actor:
    """A `Pilot` that follows a `Part`."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.trigger = part.trigger() if part.trigger else None
        self._stop = 0
        self._heading = (0.0, 0.0)
        self._walking = self._waiting = self._holding = 0  # ticks left
        self._aim = 0.0
        self._last_place: Point | None = None

    def decide(self, level: Level, seen: Perception) -> Intent:
        is_pulled = self._take_aim(level, seen)
        self._holding = self._hold_ticks(level, seen) if is_pulled else max(0, self._holding - 1)
        loadout = seen.pawn.loadout
        loaded = [slot for slot, ammo in loadout.ammo.items() if any(ammo)]
        return Intent(
            *self._walk(level, seen.pawn.position),
            self._aim,
            held=PRIMARY * (self._holding > 0),
            pressed=PRIMARY * is_pulled,
            select=KEEP_WEAPON if self.part.weapon else max(loaded, default=KEEP_WEAPON),
        )

    def _walk(self, level: Level, position: Point) -> Point:
        """Time each leg as it starts. Steering by a screen that lags would overshoot."""
        route = self.part.route
        if not (self._walking or self._waiting) and len(route) > 1:
            self._stop = (self._stop + 1) % len(route)
            (x, y), distance = route[self._stop], math.dist(position, route[self._stop]) or 1
            self._heading = (x - position[0]) / distance, (y - position[1]) / distance
            self._walking = ticks(distance / level.tuning.player.speed)
            self._waiting = ticks(self.part.pause_seconds)
        if self._walking:
            self._walking -= 1
            return self._heading
        self._waiting = max(0, self._waiting - 1)
        return 0.0, 0.0

    def _take_aim(self, level: Level, seen: Perception) -> bool:
        eye = seen.pawn.position
        places = [body.position for body in seen.others.values()]
        places += [(target.x, target.y) for target in seen.targets.values()]
        place = min(places, key=lambda each: math.dist(eye, each), default=None)
        before, self._last_place = self._last_place or place, place
        if place is None or before is None:
            return False
        velocity = (place[0] - before[0]) * TICK_HZ, (place[1] - before[1]) * TICK_HZ
        sighting = Sighting(eye, place, velocity, level.arena.is_clear(eye, place))
        mark = self.trigger(level, seen, sighting) if self.trigger else None
        x, y = mark or place
        self._aim = angle_of(x - eye[0], y - eye[1])
        return mark is not None

    def _hold_ticks(self, level: Level, seen: Perception) -> int:
        charge = level.tuning.weapons[seen.pawn.loadout.slot].charge
        return ticks(charge.seconds + TICK_SECONDS if charge else self.part.hold_seconds)
